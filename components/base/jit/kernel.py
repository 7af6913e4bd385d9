"""The decorators that mark what numba compiles, and the cache that can never go stale.

A `@kernel` is compiled into whichever `@entry` calls it. Called from Python it is an ordinary
function, so one source serves both. Nothing here imports numba until an entry is first needed.
"""

import hashlib
import inspect
import math
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from components.base.storage.cache import Cache

_ROOT = Path(__file__).resolve().parents[3]
# numba's cache misses a change in a called function or a constant that lives in another file
# (numba #9483), so the cache is keyed on every file that a kernel may draw on.
_KERNEL_FOLDERS = (
    "components",
    *(
        f"systems/{x}"
        for x in (
            "physics",
            "contact",
            "control",
            "world",
            "packing",
            "weapons",
            "stepping",
            "sensors",
            "structure",
        )
    ),
)
_KERNEL_FILES = ("systems/stepping/step.py",)
_MACHINE_CODE = Cache("kernels", most_files=24)

unregistered_kernels: list[tuple[Callable[..., Any], bool]] = []
"""Each with whether it is inlined."""
unregistered_values: list[type] = []
is_compiled: dict[Callable[..., Any], bool] = {}
"""Of each kernel, in this process."""


def compiled_share() -> float:
    """A rough one, for showing progress. The last kernels are the largest."""
    return math.pow(sum(is_compiled.values()) / max(len(is_compiled), 1), 1.3)


def kernel_sources() -> list[Path]:
    found = [path for folder in _KERNEL_FOLDERS for path in (_ROOT / folder).rglob("*.py")]
    return sorted(found + [_ROOT / name for name in _KERNEL_FILES if (_ROOT / name).exists()])


def _hash_of(paths: list[Path]) -> str:
    digest = hashlib.sha256(sys.version.encode())
    for path in paths:
        digest.update(path.relative_to(_ROOT).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


# Taken at import, so that it describes the code that is running even if a file is edited later.
_SOURCES = kernel_sources()
_SOURCE_HASH = _hash_of(_SOURCES)


@cache
def _is_hashed(file: str) -> bool:
    return Path(file).resolve() in _SOURCES


def _check_is_hashed(thing: Any) -> None:
    if not _is_hashed(inspect.getfile(thing)):
        raise TypeError(f"{thing.__name__} must live in a file that keys the cache: see {__file__}")


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Let compiled code call `function`. It may not allocate."""
    _check_is_hashed(function)
    unregistered_kernels.append((function, True))
    is_compiled[function] = False
    return function


def subroutine[F: Callable[..., Any]](function: F) -> F:
    """A kernel that is large and has several callers. Copying it into each would slow compiling."""
    _check_is_hashed(function)
    unregistered_kernels.append((function, False))
    is_compiled[function] = False
    return function


def arithmetic[T: type](named_tuple: T) -> T:
    """Let compiled code use the operators that a NamedTuple defines."""
    _check_is_hashed(named_tuple)
    unregistered_values.append(named_tuple)
    return named_tuple


class Entry[**P, R]:
    """A door from Python into compiled code. Its annotations are its signature."""

    def __init__(self, function: Callable[P, R]) -> None:
        _check_is_hashed(function)
        self._function = function
        self._key = f"{_SOURCE_HASH} {function.__module__}.{function.__qualname__}"
        self._compiled: Callable[P, R] | None = None

    def fetch(self) -> Callable[P, R] | None:
        """The machine code, if the cache has it."""
        if os.environ.get("NUMBA_DISABLE_JIT") == "1":
            return self._function
        if self._compiled is None:
            from components.base.jit.lowering import fetch_entry

            _MACHINE_CODE.open()
            self._compiled = fetch_entry(_MACHINE_CODE, self._key)
        return self._compiled

    def load(self) -> Callable[P, R]:
        """The machine code, compiled if need be."""
        if fetched := self.fetch():
            return fetched
        from components.base.jit.lowering import compile_entry

        compiled: Callable[P, R] = compile_entry(self._function, _MACHINE_CODE, self._key)
        self._compiled = compiled
        return compiled

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return (self._compiled or self.load())(*args, **kwargs)


entry = Entry
