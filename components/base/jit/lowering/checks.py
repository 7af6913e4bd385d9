"""Refuses what a kernel may not do, in plainer words than numba would."""

import builtins
import dis
from collections.abc import Iterator

from components.base import lanes
from components.base.jit.kernel import KERNELS, UNITS, Function
from components.base.jit.stage import Stage

_COLLECTIONS = ("BUILD_LIST", "BUILD_MAP", "BUILD_SET", "BUILD_CONST_KEY_MAP")


class KernelError(Exception):
    """A mistake in code that is to be compiled."""


def check_kernel(function: Function) -> None:
    for line, mistake in _mistakes(function):
        raise KernelError(f"{function.__code__.co_filename}:{line}: {function.__name__} {mistake}")


def _mistakes(function: Function) -> Iterator[tuple[int | None, str]]:
    instructions = list(dis.get_instructions(function))
    has_star = any(each.opname == "CALL_FUNCTION_EX" for each in instructions)  # which makes a list
    for each in instructions:
        line = each.positions.lineno if each.positions else None
        if each.opname in _COLLECTIONS and not has_star:
            yield line, "is compiled, so it can't allocate. Use a tuple, or a table's rows."
        if each.opname == "LOAD_GLOBAL":
            named = function.__globals__.get(each.argval, vars(builtins).get(each.argval))
            if named is print:
                yield line, "is compiled, so it can't print. NUMBA_DISABLE_JIT=1 runs it as Python."
            elif _is_plain_function(named):
                yield line, f"calls {each.argval}, which therefore needs @kernel."


def _is_plain_function(named: object) -> bool:
    """One of numba's own making counts too, since the cache would miss a change to it."""
    if not callable(named) or isinstance(named, type | Stage) or named in KERNELS | UNITS:
        return False
    return named.__module__ not in ("builtins", "math", lanes.__name__)
