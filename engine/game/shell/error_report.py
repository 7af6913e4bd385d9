"""The details of an error, as a text file that can be shared: it names no file or folder."""

import hashlib
import linecache
import platform
import traceback
from collections.abc import Mapping
from datetime import date
from importlib.metadata import version
from pathlib import Path

from components.base.errors import printable
from components.base.storage.files import write_atomically
from components.base.storage.folders import user_folder
from engine.redaction import without_paths

_LIBRARIES = ("propwash", "panda3d", "ursina", "numba")
_MOST_CALLS, _MOST_CAUSES, _MOST_LETTERS = 60, 5, 2000


def report_of(error: BaseException, facts: Mapping[str, str]) -> str:
    """The facts, and then the error, after any that led to it."""
    versions = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    system = f"Python {platform.python_version()} on {platform.platform()}"
    lines = [versions, system, *(_shareable(f"{key}: {fact}") for key, fact in facts.items())]
    chain = [error]
    while len(chain) < _MOST_CAUSES and (cause := chain[0].__cause__ or chain[0].__context__):
        chain.insert(0, cause)
    return "\n\n".join(["\n".join(lines), *map(_traceback, chain)])


def save_report(report: str) -> Path:
    """An error that comes again on the same day has the same file. It may raise `InputError`."""
    data = report.encode()
    name = f"error-{date.today()}-{hashlib.sha256(data).hexdigest()[:6]}.txt"
    with write_atomically(path := user_folder() / "reports" / name) as file:
        file.write(data)
    return path


def _traceback(error: BaseException) -> str:
    """With the names of modules, in place of their files."""
    calls = [
        f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_qualname}\n"
        f"    {linecache.getline(frame.f_code.co_filename, line).strip()}\n"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    words = _shareable("".join(traceback.format_exception_only(error)))
    return "".join(["Traceback:\n", *calls[-_MOST_CALLS:], words[:_MOST_LETTERS]])


def _shareable(text: str) -> str:
    return printable(without_paths(text))
