"""The details of an error, as a text file that can be shared: it names no file or folder."""

import hashlib
import linecache
import platform
import re
import traceback
from collections.abc import Mapping
from datetime import date
from importlib.metadata import version
from pathlib import Path

from components.base.errors import printable
from components.base.storage.files import write_atomically
from components.base.storage.folders import user_folder

_LIBRARIES = ("propwash", "panda3d", "ursina", "numba")
_MOST_CALLS, _MOST_CAUSES, _MOST_LETTERS = 60, 5, 2000
_CLAUSE_ENDS = re.compile(r"(: |\n)")
_SLASH_IN_A_PATH = re.compile(r"[\\/][^\s:]")


def report_of(error: BaseException, facts: Mapping[str, str]) -> str:
    """The facts, and then the error, after any that led to it."""
    versions = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    system = f"Python {platform.python_version()} on {platform.platform()}"
    lines = [versions, system, *(_without_paths(f"{key}: {fact}") for key, fact in facts.items())]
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
    words = _without_paths("".join(traceback.format_exception_only(error)))
    return "".join(["Traceback:\n", *calls[-_MOST_CALLS:], words[:_MOST_LETTERS]])


def _without_paths(text: str) -> str:
    """A path may hold spaces and quotes, so the whole of any clause that may be one goes."""
    clauses = _CLAUSE_ENDS.split(text)
    return printable("".join("<path>" if _SLASH_IN_A_PATH.search(c) else c for c in clauses))
