"""The decorators that mark what is compiled. Called from Python, each is an ordinary function.

A `@kernel` is copied into its callers. A `@subroutine` is a *unit*: it is compiled and cached by
itself, so an edit to it leaves its callers alone. None of them may allocate.
"""

from collections.abc import Callable
from typing import Any

type Function = Callable[..., Any]

KERNELS: set[Function] = set()
UNITS: set[Function] = set()
ARITHMETIC: set[type] = set()
OPERATORS = ("add", "sub", "mul", "truediv", "matmul", "neg")


def kernel[F: Function](function: F) -> F:
    """It is compiled for whatever it is called with, so it may take numbers that have lanes."""
    KERNELS.add(function)
    return function


def subroutine[F: Function](function: F) -> F:
    """For a kernel that is large or has several callers. Its annotations are its signature."""
    UNITS.add(function)
    return function


def arithmetic[T: type](named_tuple: T) -> T:
    """Let compiled code use the operators that a NamedTuple defines."""
    ARITHMETIC.add(named_tuple)
    return named_tuple


def operators_of(named_tuple: type) -> dict[str, Function]:
    methods = vars(named_tuple) if named_tuple in ARITHMETIC else {}
    return {name: methods[f"__{name}__"] for name in OPERATORS if f"__{name}__" in methods}


def symbol_of(unit: Function) -> str:
    """Its name in machine code."""
    return f"{unit.__module__}:{unit.__qualname__}"
