"""Where a sweep's results go when the user hasn't said. Only an earlier sweep's are replaced."""

import os
import re
from itertools import count
from pathlib import Path

from components.base.errors import complain

SIGNATURE = "Propwash sweep"
"""In the metadata of its plots."""
_HEAD_BYTES = 2**14
_SIGNS = {
    ".csv": re.compile(rb"\Acase,[^\n]*,status,reason,"),
    ".png": re.compile(b"tEXtCreator\0" + SIGNATURE.encode()),
}


def own_or_unused(usual: Path) -> Path:
    """`usual`, or the first like it with a number, that is not a file of the user's."""
    numbered = (usual if n == 1 else usual.with_stem(f"{usual.stem}-{n}") for n in count(1))
    path = next(path for path in numbered if not os.path.lexists(path) or _is_own(path))
    if path != usual:
        complain(f"{usual} is not from a sweep, so it is left alone, and {path} is used.")
    return path


def _is_own(path: Path) -> bool:
    try:
        if path.is_symlink() or not path.is_file():
            return False
        with path.open("rb") as file:
            return _SIGNS[path.suffix].search(file.read(_HEAD_BYTES)) is not None
    except OSError:
        return False
