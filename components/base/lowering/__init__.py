"""Teaches numba our rows, tables, vectors and lanes, through its extension interface."""

import operator
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, get_type_hints

import numba
from numba import extending
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from components.base import kernel
from components.base.lowering import lane_rows as lane_rows
from components.base.lowering.linking import ENTRY_OPTIONS, KERNEL_OPTIONS
from components.base.lowering.rows import numba_type

_OPERATORS = ("add", "sub", "mul", "truediv", "matmul", "neg")
_owners: list[Any] = []  # of the machine code


def _register_operator(named_tuple: type, name: str) -> None:
    method = vars(named_tuple)[f"__{name}__"]

    def choose(*operands: Any) -> Any:
        return method if getattr(operands[0], "instance_class", None) is named_tuple else None

    # Left unregistered, `+=` on tuples would join them end to end.
    for operation in filter(None, (getattr(operator, name), getattr(operator, f"i{name}", None))):
        extending.overload(operation, jit_options=KERNEL_OPTIONS, strict=False)(choose)


def _register_new_kernels() -> None:
    while kernel.unregistered_kernels:
        function, is_inlined = kernel.unregistered_kernels.pop()
        extending.register_jitable(forceinline=is_inlined, **KERNEL_OPTIONS)(function)
    while kernel.unregistered_values:
        named_tuple = kernel.unregistered_values.pop()
        for name in _OPERATORS:
            if f"__{name}__" in vars(named_tuple):
                _register_operator(named_tuple, name)


class _Progress(event.Listener):  # type: ignore[misc]
    def on_start(self, _: Any) -> None:
        pass

    def on_end(self, ended: Any) -> None:
        if (function := ended.data["dispatcher"].py_func) in kernel.is_compiled:
            kernel.is_compiled[function] = True


def _dispatcher_for(function: Callable[..., Any], cache: Path) -> tuple[Any, Any]:
    """And the signature, from its annotations."""
    *arguments, result = map(numba_type, get_type_hints(function).values())
    others_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache)
    try:
        return numba.njit(cache=True, **ENTRY_OPTIONS)(function), result(*arguments)
    finally:
        numba.config.CACHE_DIR = others_cache


def fetch_entry[F: Callable[..., Any]](function: F, cache: Path) -> F | None:
    """numba's own way to the cache would first import all that it knows how to compile."""
    dispatcher, signature = _dispatcher_for(function, cache)
    try:
        with global_compiler_lock:
            found = dispatcher._cache._load_overload(signature, dispatcher.targetctx)
    except (OSError, EOFError, UnpicklingError):  # a power cut has left it half written
        with suppress(OSError):
            dispatcher._cache.flush()
        return None
    _owners.append(found)
    return found.entry_point if found else None


def compile_entry[F: Callable[..., Any]](function: F, cache: Path) -> F:
    _register_new_kernels()
    dispatcher, signature = _dispatcher_for(function, cache)
    _owners.append(dispatcher)
    # If only the saving fails, as on a full disk, the code is there.
    with event.install_listener("numba:compile", _Progress()), suppress(OSError):
        dispatcher.compile(signature)
    compiled: F = dispatcher.compile(signature)
    return compiled
