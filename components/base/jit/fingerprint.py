"""A hash of all that a unit's machine code depends on, and of nothing else.

It covers the bytecode of the unit and of the kernels that are copied into it, the constants and the
rows' layouts that they name, and the signatures of the units that they call. Comments, docstrings
and line numbers are no part of it. numba's own cache won't do, since it misses a change in another
file (numba #9483).
"""

import dis
import hashlib
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np

from components.base.jit.kernel import KERNELS, UNITS, Function, operators_of, symbol_of
from components.base.jit.stage import Stage
from components.base.tables import Row, members

_TAKES_A_CONSTANT = frozenset(dis.hasconst)


class Fingerprint(NamedTuple):
    digest: str
    callees: tuple[Function, ...]
    """The other units that it calls."""


class _Facts(NamedTuple):
    """What matters of one thing, and the things that it leads to."""

    text: str
    uses: tuple[Any, ...] = ()
    names: tuple[str, ...] = ()


@cache
def fingerprint(unit: Function) -> Fingerprint:
    own = _code_facts(unit)
    found: dict[Any, _Facts] = {}
    names, waiting = set(own.names), [unit, *own.uses]
    while waiting:
        while waiting:
            if (thing := waiting.pop()) not in found:
                found[thing] = facts = _facts(thing)
                waiting += facts.uses
                names.update(facts.names)
        # A row leads to other tables, but only through those of its fields that some code names.
        rows = [thing for thing in found if isinstance(thing, type) and issubclass(thing, Row)]
        kinds = (row.columns[name].kind for row in rows for name in names & row.columns.keys())
        waiting = [kind for kind in kinds if kind not in found]
    text = "\n".join([own.text, *sorted(facts.text for facts in found.values())])
    callees = sorted((UNITS & found.keys()) - {unit}, key=symbol_of)
    return Fingerprint(hashlib.sha256(text.encode()).hexdigest(), tuple(callees))


def code_text(code: CodeType, docstring: str | None = None) -> str:
    """Constants stand in place of their numbers, which a docstring would shift."""
    constants = [_constant_text(constant) for constant in code.co_consts]
    instructions = [
        (operation, constants[argument] if operation in _TAKES_A_CONSTANT else argument)
        for operation, argument in zip(code.co_code[::2], code.co_code[1::2])
        if operation  # or it is room for the interpreter's own cache
    ]
    listed = sorted(set(constants) - {repr(docstring), repr(None)})
    return f"{code.co_argcount} {code.co_names} {listed} {instructions}"


def _constant_text(constant: object) -> str:
    if isinstance(constant, frozenset):
        return repr(sorted(map(repr, constant)))
    return code_text(constant) if isinstance(constant, CodeType) else repr(constant)


@cache
def _code_facts(function: FunctionType) -> _Facts:
    code, scope = function.__code__, function.__globals__
    named = dict(_named_in(scope, code.co_names))
    named |= zip(code.co_freevars, (cell.cell_contents for cell in function.__closure__ or ()))
    values = {name: _name_of(value) for name, value in named.items()}
    text = f"{symbol_of(function)} {code_text(code, function.__doc__)} {values}"
    uses = (used for value in named.values() for used in _used_by(value))
    return _Facts(text, tuple(uses), code.co_names)


def _named_in(scope: dict[str, Any], names: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """Also through modules, as in `math.pi`."""
    for name in names:
        if name in scope:
            yield name, scope[name]
            if isinstance(scope[name], ModuleType):
                inner = _named_in(vars(scope[name]), tuple(n for n in names if n != name))
                yield from ((f"{name}.{member}", value) for member, value in inner)


def _name_of(value: Any) -> str:
    """A constant is all in its text. What has code or fields is described once, elsewhere."""
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, np.ndarray):  # whose own text leaves most of it out
        return f"{value.dtype} {value.tolist()}"
    return symbol_of(value) if hasattr(value, "__qualname__") else repr(value)


def _used_by(value: Any) -> Iterator[Any]:
    if isinstance(value, type | FunctionType):
        yield value
    elif isinstance(value, Stage):
        yield from (function for function, _ in value.systems)
    elif isinstance(value, tuple | IntEnum):
        yield type(value)
        for member in value if isinstance(value, tuple) else ():
            yield from _used_by(member)


@cache
def _facts(thing: Any) -> _Facts:
    if get_origin(thing):
        return _Facts(str(thing), get_args(thing))
    if thing in UNITS:
        hints = get_type_hints(thing)
        return _Facts(f"{symbol_of(thing)} {list(hints.values())}", tuple(hints.values()))
    if isinstance(thing, FunctionType):
        return _code_facts(thing) if _is_compiled(thing) else _Facts(symbol_of(thing))
    if issubclass(thing, Row):
        layout = [(name, column.kind, column.codes) for name, column in thing.columns.items()]
        return _Facts(f"{thing.__mro__} {layout}")
    if issubclass(thing, IntEnum):
        return _Facts(f"{thing} {list(thing)}")
    if hasattr(thing, "_fields"):
        text = f"{thing} {thing._fields} {members(thing)} {thing._field_defaults}"
        return _Facts(text, (*members(thing), *operators_of(thing).values()))
    return _Facts(str(thing))


def _is_compiled(function: FunctionType) -> bool:
    """From its own source, as kernels and operators are. The compiler itself knows the others."""
    return function in KERNELS or function.__name__.startswith("__")
