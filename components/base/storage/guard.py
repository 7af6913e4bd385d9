"""Keeps a command from writing over any file that it has read, linked ones included.

Every reader notes its file here. A command declares its outputs before it starts work, and they
are checked then, and again before each is first written, since more may have been read by then.
"""

import os
from pathlib import Path

from components.base.errors import InputError
from components.base.storage.locks import Lock

_inputs: set[str] = set()
_unwritten: dict[str, Path] = {}


def begin_command() -> None:
    _inputs.clear()
    _unwritten.clear()


def note_input(path: Path) -> None:
    _inputs.add(os.path.realpath(path))  # `Path.resolve` raises for a link that leads to itself


def declare_outputs(*paths: Path | None) -> None:
    for path in filter(None, paths):
        if (real := os.path.realpath(path)) in _unwritten:
            raise _in_use(path)
        # Writing puts a new file in its place, which the old one's permissions don't prevent.
        if os.path.isfile(real) and not os.access(real, os.W_OK):  # noqa: PTH113 (never raises)
            raise InputError(f"{path}: is read-only. Choose another name, or make it writable.")
        Lock(path).release()
        _unwritten[real] = path
    check_outputs()


def check_outputs() -> None:
    for real, path in _unwritten.items():
        if any(_is_same(real, each) for each in tuple(_inputs)):
            raise _in_use(path)


def check_before_writing(path: Path) -> None:
    """All are checked, so that a command that is refused has written none of them."""
    if (real := os.path.realpath(path)) in _unwritten:
        check_outputs()
        del _unwritten[real]


def _is_same(one: str, other: str) -> bool:
    """Even by a name in another letter case, where the system takes that for the same."""
    try:
        return os.path.isfile(one) and Path(one).samefile(other)  # noqa: PTH113 (never raises)
    except OSError:
        return False


def _in_use(path: Path) -> InputError:
    return InputError(f"{path}: this command already uses that file. Choose another name.")
