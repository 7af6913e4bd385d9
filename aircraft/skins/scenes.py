"""One mesh file as trimesh reads it: named shapes, each with its place and its look."""

import logging
import re
import warnings
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import trimesh

from aircraft.skins import dae
from aircraft.skins.neighbours import Neighbours, Reads
from components.base.errors import InputError
from components.base.storage.files import decode_text
from components.base.tables import Floats
from components.structure.skin import Axis
from systems.skins.roles import most_telling

_KINDS = {"glb": "GLB", "gltf": "glTF", "dae": "Collada", "obj": "OBJ", "ply": "PLY", "stl": "STL"}
_MESHOPT = re.compile(rb'"extensionsRequired"[^]]*_meshopt_compression')
_MOST_SHAPES, _DEEPEST = 20_000, 100

logging.getLogger("trimesh").setLevel(logging.CRITICAL)


class Shape(NamedTuple):
    name: str
    mesh: Any
    """trimesh's, which has few types."""
    matrix: Floats
    """Four by four. It takes a Collada file's unit to metres."""


class Scene(NamedTuple):
    shapes: list[Shape]
    up: Axis | None
    is_linear: bool
    """Its colours are, as glTF's."""
    missing: list[str]
    """The files that it names and that weren't found."""


def read_scene(path: Path, reads: Reads) -> Scene:
    kind, data, neighbours = path.suffix.lower()[1:], reads.read(path), Neighbours(path, reads)
    if not data:
        raise InputError(f"{path}: is empty. Export or download it again.")
    if data.startswith(b"version https://git-lfs"):
        raise InputError(f"{path}: is only Git LFS's pointer to a mesh. Download the file itself.")
    kind = "glb" if data.startswith(b"glTF") else kind
    if kind in ("glb", "gltf") and _MESHOPT.search(data):
        raise InputError(
            f"{path}: is compressed by meshopt, which can't be read. Open it in Blender, and "
            "export it as glTF with no compression."
        )
    if kind == "gltf" and re.search(rb'"version"\s*:\s*"?1', data) and b'"techniques"' in data:
        raise InputError(f"{path}: is glTF 1, which can't be read. Export it as glTF 2.")
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            scene = _scene(path, kind, data, neighbours)
    except InputError:
        raise
    except Exception:  # trimesh checks little, so damage may raise anything
        scene = Scene([], None, False, [])
    if not scene.shapes:
        if kind == "gltf" and (lacking := [n for n in neighbours.missing if n.endswith(".bin")]):
            raise InputError(f"{path}: needs {lacking[0]}. Put that in the same folder.")
        raise InputError(
            f"{path}: has no triangles that can be read as {_KINDS[kind]}. It may be damaged or "
            "cut short. Export or download it again."
        )
    return scene


def _scene(path: Path, kind: str, data: bytes, neighbours: Neighbours) -> Scene:
    names: dict[str, str] = {}
    up: Axis | None = "+y" if kind in ("glb", "gltf") else None
    options: dict[str, Any] = {}
    unit_m = 1.0
    is_ascii_stl = kind == "stl" and len(data) != 84 + 50 * int.from_bytes(data[80:84], "little")
    if is_ascii_stl and b"\0" in data[:4096] and data[:2] not in (b"\xff\xfe", b"\xfe\xff"):
        data, is_ascii_stl = data[: 84 + 50 * int.from_bytes(data[80:84], "little")], False
    if kind in ("obj", "gltf") or is_ascii_stl:
        data = data if data.isascii() and b"\0" not in data else decode_text(data, path).encode()
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if kind == "obj":
        data = re.sub(rb"(?m)^ +| +#.*$", b"", data.replace(b"\t", b" "))
        if _is_cut_short(data):
            raise InputError(f"{path}: is cut short. Export or download it again.")
        options = {"split_objects": True, "split_groups": True}
    elif kind == "dae":
        data, names, up, unit_m = dae.tidied(data, path)
    loaded = trimesh.load_scene(BytesIO(data), kind, neighbours, process=False, **options)
    graph, shapes = loaded.graph, []
    if len(graph.nodes) > _MOST_SHAPES:
        raise InputError(f"{path}: has more than {_MOST_SHAPES:,} nodes, the limit. Join some.")
    for node in sorted(graph.nodes_geometry, key=str):
        line = [node]
        while (parent := graph.transforms.parents.get(line[-1])) not in (None, graph.base_frame):
            line.append(parent)
            if len(line) > _DEEPEST:
                raise RecursionError
        matrix, key = graph[node][0], str(graph[node][1])
        mesh = loaded.geometry[key]
        if isinstance(mesh, trimesh.Trimesh) and len(mesh.faces):
            if not mesh.faces.any() and b"KHR_draco" in data:  # trimesh leaves zeros for it
                raise InputError(f"{path}: is damaged. Export or download it again.")
            own = names.get(key) or names.get(key.rpartition("_")[0])
            name = own or most_telling([*map(str, line), key])
            is_nameless = kind in ("stl", "ply") or (kind == "obj" and name.startswith("geometry"))
            scaling = np.diag([unit_m, unit_m, unit_m, 1])
            shapes.append(Shape(path.stem if is_nameless else name, mesh, scaling @ matrix))
    return Scene(shapes, up, kind in ("glb", "gltf"), neighbours.missing)


def _is_cut_short(obj: bytes) -> bool:
    """It stops within a line, and that is too short or no face has reached its last points."""
    words = obj[obj.rfind(b"\n") + 1 :].split()
    if not words or words[0] not in (b"f", b"v", b"vn", b"vt"):
        return False
    if words[0] != b"vt" and len(words) < 4:
        return True
    count = obj.count(b"\nv ") + obj.startswith(b"v ")
    last_points = rb"(?m)^[flp](?: .*)? (?:-\d+|%d|%d|%d)\b" % (count, count - 1, count - 2)
    return not re.search(last_points, obj)
