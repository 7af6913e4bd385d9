"""Keeps the pictures that are slow to paint in the cache folder, from one start to the next."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from components.base.errors import InputError
from components.base.files import write_atomically
from components.base.folders import cache_folder, keep_newest
from components.base.tables import Floats
from systems.render.pixels import Pixels, pixels_of

_PICTURES_KEPT = 12
_ROOT = Path(__file__).parents[3]
_PAINTERS = (
    "components/landform.py",
    "scenery/*.py",
    "systems/noise.py",
    "systems/render/land/*.py",
    "systems/render/light.py",
    "systems/render/pixels.py",
)


def stored_picture(subject: str, paint: Callable[[], Floats]) -> Pixels:
    """`subject` must say all that the picture depends on, other than the code that paints it."""
    name = hashlib.sha256(_painters_hash() + subject.encode()).hexdigest()[:16]
    path = cache_folder() / "pictures" / f"{name}.npy"
    with suppress(OSError, ValueError, EOFError):
        os.utime(path)
        return np.asarray(np.load(path), np.uint8)
    pixels = pixels_of(paint())
    with suppress(InputError), write_atomically(path) as file:
        np.save(file, pixels)
    keep_newest(path.parent, _PICTURES_KEPT)
    return pixels


@cache
def _painters_hash() -> bytes:
    paths = sorted(path for pattern in _PAINTERS for path in _ROOT.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).digest()
