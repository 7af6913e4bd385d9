"""Attaches mesh files. What they come to is remembered, since a bundle names them at every load."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from aircraft.skins.files import meshes_among
from components.base.storage import attachments
from components.base.storage.cache import Cache
from components.base.storage.guard import note_input

_CACHE = Cache("meshes", most_files=200)
_READER = 2  # raise it when a file would be read differently


class Attached(NamedTuple):
    reference: str
    warnings: list[str]


def attach_meshes(paths: Sequence[Path]) -> Attached:
    """Files, or folders of them. Raises `InputError` for one that is broken."""
    meshes, warnings = meshes_among(paths)
    name = name_for(paths)
    key = ascii([_READER, name, *map(os.path.abspath, meshes)])
    if known := _CACHE.load(key):
        reference, said, stamps = orjson.loads(known)
        files = [Path(os.fsdecode(bytes.fromhex(stamp[0]))) for stamp in stamps]
        if stamps == _stamps(files) and attachments.is_at_hand(reference):
            for file in files:
                note_input(file)
            return Attached(reference, warnings + said)
    from aircraft.skins.reading import read_meshes  # trimesh is slow to import

    read = read_meshes(meshes)
    reference = attachments.attach(name, read.model.packed())
    if read.is_complete:
        _CACHE.store(key, orjson.dumps([reference, read.warnings, _stamps(read.files)]))
    return Attached(reference, warnings + read.warnings)


def name_for(paths: Sequence[Path]) -> str:
    """The file's or the folder's. Several files go by the first, as their folder may be a home."""
    first = Path(os.path.abspath(paths[0] if len(paths) == 1 else meshes_among(paths)[0][0]))  # noqa: PTH100
    return "".join(filter(str.isprintable, first.name)) or "mesh"


def _stamps(files: Sequence[Path]) -> list[list[str | int]]:
    try:
        found = [(os.fsencode(file.absolute()).hex(), file.stat()) for file in files]
    except OSError:
        return []
    return [[name, status.st_mtime_ns, status.st_size] for name, status in found]
