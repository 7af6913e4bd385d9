"""Handing meshes, pictures and shaders to Panda3D, which draws for Ursina."""

import math
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    InternalName,
    LMatrix4f,
    LQuaternionf,
    LVecBase4f,
    LVector3f,
    NodePath,
    OmniBoundingVolume,
    PTA_LVecBase4f,
    SamplerState,
    Shader,
    Texture,
    look_at,
)

from components.base.tables import Floats
from components.base.vectors import Quat, Vec
from systems.render.graphics.axes import to_ursina, turn_to_ursina
from systems.render.mesh import Mesh
from systems.render.pixels import Pixels, pixels_of

type Node = Any
"""A Panda3D `NodePath`, which comes with no types."""

CORNER_COLUMNS = {"vertex": 3, "normal": 3, "finish": 4}
SHADERS = Path(__file__).with_name("shaders")
_UNIFORMS = re.compile(r"^uniform (\w+) ([^;]+);", re.MULTILINE)
_NAMES = re.compile(r"(\w+)(?:\[(\w+)\])?")  # with an array's length
_BELOW_ANY_INPUT = -1


def vector(ned: Vec) -> Any:
    return LVector3f(*to_ursina(*ned))


def quaternion(turn: Quat) -> Any:
    return LQuaternionf(*turn_to_ursina(turn))


def turn_about(axis: Any, angle_rad: float) -> Any:
    """`axis` is a unit `vector`. A reflection reverses the sense of a turn."""
    return LQuaternionf(math.cos(angle_rad / 2), axis * -math.sin(angle_rad / 2))


def vectors(ned: Floats) -> Floats:
    return np.stack(to_ursina(ned[..., 0], ned[..., 1], ned[..., 2]), -1)


def shade(node: Node, shader: str, priority: int = 0, **constants: int) -> None:
    """Has that file of shaders/ draw the node, and all that is under it.

    Panda refuses to draw a frame in which any shader lacks an input. So each input that the file
    declares is zero until it is given a value, on this node, above it or below it.
    """
    program, zeros = _program(shader, **constants)
    node.set_state(zeros.compose(node.get_state()))
    node.set_shader(program, priority)


@cache
def _program(shader: str, **constants: int) -> tuple[Any, Any]:
    """One file holds both stages, under `#ifdef VERTEX` and its `#else`."""
    defines = "".join(f"#define {key} {value}\n" for key, value in constants.items())
    source = "".join((SHADERS / f"{part}.glsl").read_text("utf-8") for part in ("common", shader))
    stages = (f"#version 150\n#define {stage}\n{defines}{source}" for stage in ("VERTEX", "PIXEL"))
    zeros = NodePath("zeros")
    for kind, names in _UNIFORMS.findall(source):
        for name, length in _NAMES.findall(names):
            if not name.startswith("p3d_"):  # which Panda gives itself
                zero = _zero(kind, int(constants.get(length, length or 0)))
                zeros.set_shader_input(name, zero, priority=_BELOW_ANY_INPUT)
    return Shader.make(Shader.SL_GLSL, *stages), zeros.get_state()


def _zero(kind: str, array_length: int) -> Any:
    if kind.startswith("sampler"):
        return pixel_texture(np.zeros((1, 1, 4), np.uint8), is_fine=False, shrinks=False)
    if kind == "mat4":
        return LMatrix4f.zeros_mat()
    return PTA_LVecBase4f([LVecBase4f()] * array_length) if array_length else LVecBase4f()


def mesh_node(parent: Node, mesh: Mesh, instances: Floats | None = None) -> Node:
    """With `instances`, it is drawn once for each of its rows.

    Shaders read a row's first four numbers as `instance`, and any more as `variety`.
    """
    points_m = mesh.points_m
    facing = np.cross(points_m[:, 1] - points_m[:, 0], points_m[:, 2] - points_m[:, 0])
    is_backward = np.sum(facing * mesh.normals.sum(axis=1), axis=1) < 0
    corners = np.concatenate([vectors(points_m), vectors(mesh.normals), mesh.finishes], -1)
    corners[is_backward] = corners[is_backward, ::-1]
    # Shared corners are shaded once, which is most of a software renderer's work on a small mesh.
    rows = np.ascontiguousarray(corners, np.float32).reshape(-1, 10)
    _, firsts, indices = np.unique(rows.view("V40"), return_index=True, return_inverse=True)

    arrays = [(CORNER_COLUMNS, rows[firsts], 0)]
    if instances is not None:
        more = instances.shape[1] - 4
        columns = {"instance": 4} | ({"variety": more} if more else {})
        arrays.append((columns, instances.astype(np.float32), 1))
    geom = Geom(vertex_data(arrays))
    geom.add_primitive(triangles(indices))
    node = parent.attach_new_node(GeomNode("mesh"))
    node.node().add_geom(geom)
    if instances is not None:
        node.set_instance_count(len(instances))
    return node


def change_instance(node: Node, place: int, instance: Floats) -> None:
    row = instance.astype(np.float32).tobytes()
    rows = node.node().modify_geom(0).modify_vertex_data().modify_array_handle(1)
    rows.set_subdata(place * len(row), len(row), row)


def vertex_data(arrays: list[tuple[dict[str, int], Any, int]]) -> Any:
    whole = GeomVertexFormat()
    for columns, _, divisor in arrays:
        layout = GeomVertexArrayFormat()
        for name, width in columns.items():
            contents = {"vertex": Geom.C_point, "normal": Geom.C_normal}.get(name, Geom.C_other)
            layout.add_column(InternalName.make(name), width, Geom.NT_float32, contents)
        layout.set_divisor(divisor)
        whole.add_array(layout)
    data = GeomVertexData("mesh", GeomVertexFormat.register_format(whole), Geom.UH_static)
    for index, (_, rows, _) in enumerate(arrays):
        data.modify_array_handle(index).set_data(rows.tobytes())
    return data


def triangles(indices: Any) -> Any:
    primitive = GeomTriangles(Geom.UH_static)
    primitive.set_index_type(Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().set_data(indices.astype(np.uint32).tobytes())
    return primitive


def group(parent: Node | None, name: str) -> Node:
    return NodePath(name) if parent is None else parent.attach_new_node(name)


def texture(picture: Floats, is_fine: bool, shrinks: bool = True) -> Any:
    """A picture by row, column and channel, from 0 to 1."""
    return pixel_texture(pixels_of(picture), is_fine, shrinks)


def pixel_texture(rgba: Pixels, is_fine: bool, shrinks: bool = True) -> Any:
    """It repeats. One that is never seen much smaller than it is needs no mipmaps."""
    image = Texture()
    image.setup_2d_texture(rgba.shape[1], rgba.shape[0], Texture.T_unsigned_byte, Texture.F_rgba8)
    image.set_ram_image_as(rgba.tobytes(), "RGBA")
    image.wrap_u = image.wrap_v = SamplerState.WM_repeat
    image.magfilter = SamplerState.FT_linear
    image.minfilter = SamplerState.FT_linear_mipmap_nearest if shrinks else SamplerState.FT_linear
    if is_fine:
        image.minfilter = SamplerState.FT_linear_mipmap_linear
    return image


def live_input(node: Node, name: str, count: int = 1) -> Any:
    """A shader's array of vec4, which is changed in place at no cost to the scene graph."""
    values = PTA_LVecBase4f.empty_array(count)
    node.set_shader_input(name, values)
    return values


def never_cull(node: Node) -> None:
    """For geometry that its shader moves."""
    node.node().set_bounds(OmniBoundingVolume())
    node.node().set_final(True)


def make_veil(node: Node, order: int) -> None:
    """It is blended in after all that is solid, and hides nothing that comes later."""
    node.set_transparency(True)
    node.set_two_sided(True)
    node.set_depth_write(False)
    node.set_bin("fixed", order)
    never_cull(node)


def set_visible(node: Node, is_visible: bool) -> None:
    if is_visible:
        node.show()
    else:
        node.hide()


def facing(ahead: Vec, up: Vec) -> Any:
    """The attitude of a node that looks along `ahead`."""
    attitude = LQuaternionf()
    look_at(attitude, vector(ahead), vector(up))
    return attitude
