"""Shaders by name. Each is a file in a shaders/ folder, beside the code that uses it."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import ursina

from systems.render.graphics.instancing import vec4_array
from systems.render.graphics.textures import panda_texture, texture_of

_RENDER = Path(__file__).parents[1]
_UNIFORMS = re.compile(r"^uniform (\w+) ([^;]+);", re.MULTILINE)
_NAMES = re.compile(r"(\w+)(?:\[(\w+)\])?")  # with an array's length
_BELOW_ANY_INPUT = -1


class Shader(ursina.Shader):  # type: ignore[misc]
    """One file holds both stages, under `#ifdef VERTEX` and its `#else`."""

    def __init__(self, name: str, constants: dict[str, int]) -> None:
        defines = "".join(f"#define {key} {value}\n" for key, value in constants.items())
        source = "".join(_files()[part].read_text("utf-8") for part in ("common", name))
        vertex, fragment = (
            f"#version 150\n#define {stage}\n{defines}{source}" for stage in ("VERTEX", "PIXEL")
        )
        super().__init__(name, vertex=vertex, fragment=fragment)
        self.compile(shader_includes=False)
        self.zeros = _zero_inputs(source, constants)
        """A render state in which each input is zero until any entity gives it a value.

        A frame fails if a shader lacks an input, and Ursina's `default_input` would hide the
        values that an entity's parents give.
        """


@cache
def load_shader(name: str, **constants: int) -> Shader:
    return Shader(name, constants)


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in _RENDER.rglob("shaders/*.glsl")}


def _zero_inputs(source: str, constants: dict[str, int]) -> Any:
    holder = ursina.Mesh()
    holder.clear_render_mode()
    for kind, names in _UNIFORMS.findall(source):
        for name, length in _NAMES.findall(names):
            if not name.startswith("p3d_"):  # which Panda gives itself
                zero = _zero(kind, int(constants.get(length, length or 0)))
                holder.set_shader_input(name, zero, priority=_BELOW_ANY_INPUT)
    return holder.get_state()


def _zero(kind: str, array_length: int) -> Any:
    if kind.startswith("sampler"):
        return panda_texture(texture_of(np.zeros((1, 1, 4), np.uint8), "bilinear"))
    if kind == "mat4":
        return ursina.Mat4.zeros_mat()
    return vec4_array(array_length) if array_length else ursina.Vec4(0, 0, 0, 0)
