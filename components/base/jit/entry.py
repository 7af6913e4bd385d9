"""The doors from Python into compiled code."""

import ctypes
import os
import threading
from collections.abc import Callable
from typing import Any, get_type_hints

from components.base.errors import InternalError
from components.base.jit.kernel import Function, subroutine, symbol_of
from components.base.tables import assemble, codes_of, flatten

_WORDS: dict[str, Any] = {"d": ctypes.c_double, "q": ctypes.c_int64}
_RETURNED = (0, -2)  # numba's statuses for a value and for None
_linking = threading.Lock()


def is_interpreted() -> bool:
    """The whole step then runs as Python, for a debugger."""
    return os.environ.get("NUMBA_DISABLE_JIT") == "1"


class Entry[**P, R]:
    """A unit that runs as machine code when Python calls it."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.unit = subroutine(function)
        self._call: Callable[P, R] | None = None

    def load(self) -> Callable[P, R]:
        with _linking:
            if self._call is None:
                self._call = self.unit if is_interpreted() else _native(self.unit)
        return self._call

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return (self._call or self.load())(*args, **kwargs)


def _native(unit: Function) -> Function:
    """By numba's convention: a place for the result, one for an error, and then each word."""
    from components.base.jit.units import link  # commands that fly nothing never load LLVM

    *parameters, returned = get_type_hints(unit).values()
    words = [_WORDS[code] for kind in parameters for code in codes_of(kind)]
    pointer, is_void = ctypes.c_void_p, returned is type(None)
    function = ctypes.PYFUNCTYPE(ctypes.c_int32, pointer, pointer, *words)(link(unit))
    (code,) = set(codes := "q" if is_void else codes_of(returned))
    room, error = _WORDS[code] * len(codes), ctypes.byref(pointer())

    def call(*args: Any) -> Any:
        if function(result := room(), error, *flatten(args)) not in _RETURNED:
            raise InternalError(f"{symbol_of(unit)} failed in compiled code")
        return None if is_void else assemble(returned, iter(result))

    return call


entry = Entry
