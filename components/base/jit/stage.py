"""A stage is a list of systems that are called in turn, with the same arguments."""

from collections.abc import Callable
from typing import Any

from components.base.jit.kernel import Function, subroutine, symbol_of
from components.base.tables import Row

STAGES: list["Stage[*tuple[Any, ...]]"] = []
WORKS_ON: dict[Function, type[Row] | None] = {}


def system[F: Function](rows: type[Row] | None = None) -> Callable[[F], F]:
    """A unit that a stage may list. Given `rows`, it is skipped for an aircraft that has none."""

    if not (rows is None or isinstance(rows, type)):
        raise TypeError(f"{rows.__name__}: write @system(SomeRow) or @system(), with brackets")

    def declare(function: F) -> F:
        WORKS_ON[function] = rows
        return subroutine(function)

    return declare


class Stage[*Args]:
    """The second argument, if there is one, is the aircraft."""

    def __init__(self, *systems: Callable[[*Args], None]) -> None:
        for function in systems:
            if function not in WORKS_ON:
                raise TypeError(f"{symbol_of(function)} is in a stage, so it needs @system(...)")
            if _parameters(function) != _parameters(systems[0]):
                pair = " and ".join(map(symbol_of, (systems[0], function)))
                raise TypeError(f"{pair} are in one stage, so they must take the same arguments")
        self.systems: list[tuple[Function, type[Row] | None]] = [
            (function, WORKS_ON[function]) for function in systems
        ]
        STAGES.append(self)

    def __call__(self, *args: *Args) -> None:
        given: tuple[Any, ...] = args
        for function, rows in self.systems:
            if rows is None or len(given[1][rows]):
                function(*args)

    def __repr__(self) -> str:
        return f"Stage({[(symbol_of(function), rows) for function, rows in self.systems]})"


def _parameters(function: Function) -> list[object]:
    return list(function.__annotations__.values())


def unscheduled() -> set[Function]:
    return WORKS_ON.keys() - {function for stage in STAGES for function, _ in stage.systems}
