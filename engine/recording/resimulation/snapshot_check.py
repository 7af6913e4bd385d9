"""Whether a snapshot from a file is one that a flight could have left."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

import numpy as np

from components.base.tables import WORD_BYTES, Floats, Row, members
from components.tables import Tables
from systems.stepping.snapshots import stateful

_LARGEST = 1e12
_LARGEST_COUNT = 2**31


def is_possible(state: bytes, tables: Tables, step: int) -> bool:
    """It is of that step, its numbers are finite, and its flags and choices are ones that exist."""
    return is_within(state, bounds_of_state(tables), step)


def bounds_of_state(tables: Tables) -> Floats:
    """For each word of a snapshot: whether it is a float, and its least and greatest value."""
    return np.vstack([np.tile(_bounds(row), (count, 1)) for row, count in _rows(tables)])


def is_within(state: bytes, bounds: Floats, step: int) -> bool:
    if len(state) != WORD_BYTES * len(bounds):
        return False
    is_float, low, high = bounds.T
    wholes = np.frombuffer(state, np.int64)
    values = np.where(is_float, np.frombuffer(state, np.float64), wholes)
    return bool(wholes[0] == step and ((low <= values) & (values <= high)).all())


def _rows(tables: Tables) -> Iterator[tuple[type[Row], int]]:
    """In a snapshot's order."""
    yield Tables, 1
    yield from ((kind, len(tables[kind])) for kind in stateful(tables))


def _bounds(row: type[Row]) -> Floats:
    words = [
        bounds
        for column in row.columns.values()
        if column.is_state
        for bounds in _bounds_of(column.kind, column.default)
    ]
    return np.array(words, float).reshape(-1, 3)


def _bounds_of(kind: Any, default: object) -> Iterator[tuple[bool, float, float]]:
    if kind is float:
        yield True, -_LARGEST, max(_LARGEST, default if isinstance(default, float) else 0.0)
    elif kind is bool:
        yield False, 0, 1
    elif issubclass(kind, IntEnum):
        yield False, min(kind), max(kind)
    elif kind is int:
        yield False, min(default if isinstance(default, int) else 0, 0), _LARGEST_COUNT
    else:
        for member in members(kind):
            yield from _bounds_of(member, None)
