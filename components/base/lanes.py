"""Loops that take eight rows at once, written as if they took one.

    for place in abreast(strips):
        strip = strips[place]
        strip.speed_m_s = math.sqrt(dot(strip.flow_m_s, strip.flow_m_s))

Compiled, each number of `strip` has a lane for each of eight rows, and arithmetic works on all of
them in one instruction. As Python, the rows come one at a time. The table's rows must be
`ColumnRow`s. Another such table can be indexed by the same place, and any table by a whole number
that has lanes, for reading. Lanes can't branch apart, so `pick` and `any_of` stand in for `if`.
"""

from collections.abc import Iterator
from typing import Any

from components.base.tables import Row, Table

LANES = 8
"""On every processor, since the order of a sum decides its last bit."""


def abreast(table: Table[Any]) -> Iterator[int]:
    return iter(range(len(table)))


def abreast_on(table: Table[Any], body: int) -> Iterator[int]:
    """Only the rows whose `body` is that one."""
    return (place for place, row in enumerate(table) if row.body == body)


def pick[T: (float, int)](condition: bool, if_true: T, if_false: T) -> T:
    return if_true if condition else if_false


def any_of(row: Row, condition: bool) -> bool:
    """Whether it holds in any of the row's lanes, to skip work that none of them needs."""
    return condition


def sum_of[T](row: Row, value: T) -> T:
    """Over the row's lanes."""
    return value
