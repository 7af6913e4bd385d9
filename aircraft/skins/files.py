"""Which files are meshes. It loads no library, so that any command can ask."""

import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from components.base.errors import InputError

SUFFIXES = (".glb", ".gltf", ".dae", ".obj", ".ply", ".stl")
"""With those that say most first."""
MOST_FILES = 100
_MOST_ENTRIES = 5000
_COMPANIONS = (".mtl", ".bin", ".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp", ".dds", ".tif")


def is_mesh(path: Path) -> bool:
    """Or a folder of them."""
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        return any(each.suffix.lower() in SUFFIXES for each in _listed(path))
    return path.suffix.lower() in SUFFIXES


def meshes_among(paths: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """Those files, and those in any folder among them; and a warning for what is passed over."""
    files = [f for path in paths for f in (_listed(path) if os.path.isdir(path) else [path])]  # noqa: PTH112
    meshes = [file for file in files if file.suffix.lower() in SUFFIXES]
    if not meshes:
        kinds = "glTF, GLB, OBJ, STL, PLY or Collada"
        raise InputError(f"{paths[0]}: is no mesh that can be read. Export it as {kinds}.")
    best: dict[Path, Path] = {}
    for mesh in sorted(meshes, key=lambda each: SUFFIXES.index(each.suffix.lower())):
        best.setdefault(mesh.with_suffix(""), mesh)  # a download may hold one model in each format
    if len(best) > MOST_FILES:
        raise InputError(f"{paths[0]}: a skin can be made of at most {MOST_FILES} files.")
    kept = sorted(best.values())
    passed = [f.name for f in files if f not in kept and f.suffix.lower() not in _COMPANIONS]
    return kept, [f"These files are not used: {', '.join(passed[:20])}."] * bool(passed)


def _listed(folder: Path) -> list[Path]:
    try:
        entries = sorted(islice(folder.iterdir(), _MOST_ENTRIES))
    except OSError as error:
        raise InputError(f"{folder}: can't be read: {error.strerror}.") from None
    return [each for each in entries if os.path.isfile(each) and each.name[0] != "."]  # noqa: PTH113
