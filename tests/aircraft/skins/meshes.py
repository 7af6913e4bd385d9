"""A small aeroplane of our own, in each format. It has the trainer's span, and a plain shape."""

import re
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import trimesh
import zstandard
from PIL import Image

from aircraft.edits.skins import dressed
from aircraft.edits.values import checked
from aircraft.skins.reading import read_meshes
from tests.support import source_of

GLTF = np.array([[0, -1, 0], [0, 0, -1], [1, 0, 0]])
"""From forward, right and down to glTF's left, up and forward."""
_CHORDS = (1 - np.cos(np.linspace(0, np.pi, 7))) / 2


def _loft(rings):
    rings = np.array(rings, float)
    return trimesh.Trimesh(rings.reshape(-1, 3)).convex_hull.subdivide()


def _sheet(root, tip, across, start=0.0, stop=1.0):
    """Each end is its leading edge and its chord."""
    at = start + (stop - start) * _CHORDS
    half = 0.16 * np.sqrt(at) * (1.02 - at)
    return _loft(
        [
            np.add(front, (-chord * x, 0, 0)) + np.multiply(across, side * chord * z)
            for front, chord in (root, tip)
            for x, z in zip(at, half)
            for side in (-1, 1)
        ]
    )


def parts():
    """In the aircraft's axes. The ailerons are nodes of their own, and the elevator is not."""
    ends = ((0.22, 0.03), (0.05, 0.06), (-0.25, 0.06), (-0.78, 0.012))
    box = [(x, y * size, z * size) for x, size in ends for y in (-0.8, 0.8) for z in (-1, 1)]
    found = {
        "body": _loft(box),
        "fin": _sheet(((-0.62, 0, 0), 0.17), ((-0.7, 0, -0.2), 0.09), (0, 1, 0)),
    }
    for name, side in (("Right", 1), ("Left", -1)):
        root, kink, tip = (((0, side * y, -0.066), 0.22) for y in (0, 0.35, 0.695))
        found[f"inner{name}"] = _sheet(root, kink, (0, 0, 1))
        found[f"outer{name}"] = _sheet(kink, tip, (0, 0, 1), stop=0.75)
        found[f"Aileron{name}"] = _sheet(kink, tip, (0, 0, 1), start=0.751)
        found[f"tail{name}"] = _sheet(
            ((-0.64, 0, 0), 0.15), ((-0.67, side * 0.25, 0), 0.11), (0, 0, 1)
        )
    found["blades"] = trimesh.creation.box((0.006, 0.24, 0.02)).apply_translation((0.24, 0, 0))
    return found


def scene(turn=GLTF, scale=1.0, is_textured=False):
    whole, matrix = trimesh.Scene(), np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = np.array(turn) * scale, np.array((3, -2, 1)) * scale
    picture = Image.new("RGB", (8, 8), "#ff0000")
    picture.paste("#0000ff", (0, 0, 8, 4))
    material = trimesh.visual.material.SimpleMaterial(picture, diffuse=(255, 255, 255, 255))
    for name, mesh in parts().items():
        if is_textured:  # blue on the right, and red on the left
            uv = np.column_stack([0.5 + 0 * mesh.vertices[:, 0], 0.5 + mesh.vertices[:, 1] / 2])
            mesh.visual = trimesh.visual.TextureVisuals(uv, material)
        whole.add_geometry(mesh.apply_transform(matrix), name, name)
    return whole


def written(path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    whole = scene(**options)
    if path.suffix == ".dae":
        with warnings.catch_warnings(action="ignore"):  # pycollada's, of numpy's future
            path.write_bytes(trimesh.exchange.dae.export_collada(list(whole.geometry.values())))
    else:
        (whole.to_mesh() if path.suffix in (".stl", ".ply") else whole).export(path)
    return path


def wedge_files():
    """Four triangles, in each of the formats that are text."""
    wedge = trimesh.Trimesh([(1, 0, 0), (-1, 2, 0), (-1, -2, 0), (-1, 0, 0.3)]).convex_hull
    with warnings.catch_warnings(action="ignore"):
        collada = re.sub(rb"<(created|modified)>[^<]*</\1>", b"", wedge.export(file_type="dae"))
    gltf = trimesh.exchange.gltf.export_gltf(wedge.scene(), embed_buffers=True)["model.gltf"]
    return [wedge.export(file_type="obj"), wedge.export(file_type="stl_ascii"), collada, gltf]


def wedge_unpacked():
    with TemporaryDirectory() as folder:
        (path := Path(folder, "a.obj")).write_text(wedge_files()[0])
        return zstandard.decompress(read_meshes([path]).model.packed())


def skinned(aircraft, *paths):
    return checked(dressed(source_of(aircraft), paths)[0])
