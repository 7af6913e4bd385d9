"""Teaches numba our rows, tables, vectors and lanes, through its extension interface."""

import operator
import pickle
from collections.abc import Callable
from typing import Any, get_type_hints

import llvmlite
import numba
from numba import extending
from numba.core import event, serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from components.base.jit import kernel
from components.base.jit.lowering import lane_rows as lane_rows
from components.base.jit.lowering.linking import ENTRY_OPTIONS, KERNEL_OPTIONS
from components.base.jit.lowering.rows import numba_type
from components.base.storage.cache import Cache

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


def _for_this_machine(key: str) -> str:
    processor = cpu_target.target_context.codegen().magic_tuple()
    return f"{key} {numba.__version__} {llvmlite.__version__} {processor}"


def fetch_entry(cache: Cache, key: str) -> Any:
    """numba's own cache runs damaged code, and first imports all that it knows how to compile."""
    with global_compiler_lock:
        if (data := cache.load(_for_this_machine(key))) is None:
            return None
        _owners.append(CompileResult._rebuild(cpu_target.target_context, *pickle.loads(data)))
        return _owners[-1].entry_point


def compile_entry(function: Callable[..., Any], cache: Cache, key: str) -> Any:
    """Its signature is its annotations."""
    _register_new_kernels()
    *arguments, result = map(numba_type, get_type_hints(function).values())
    _owners.append(dispatcher := numba.njit(**ENTRY_OPTIONS)(function))
    with event.install_listener("numba:compile", _Progress()), global_compiler_lock:
        compiled = dispatcher.get_compile_result(result(*arguments))
        cache.store(_for_this_machine(key), serialize.dumps(compiled._reduce()))
    return compiled.entry_point
