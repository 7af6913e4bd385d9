"""Copies state out of the tables and back in, bit for bit."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from components.base.tables import Row, Table, state_words
from components.tables import Tables


class StateCopier:
    def __init__(self, tables: Iterable[Table[Any]]) -> None:
        kinds: list[tuple[Table[Any], type]] = [(table, table.row_class) for table in tables]
        parts = ((table.words.view(np.int64), state_words(kind)) for table, kind in kinds)
        self._parts = [(rows, np.array(words)) for rows, words in parts if len(rows) and words]
        self.size_bytes = len(self.save())

    def save(self) -> bytes:
        return b"".join(rows[:, words].tobytes() for rows, words in self._parts)

    def load(self, state: bytes) -> None:
        """State holds no row numbers, so none can point a kernel outside its tables."""
        if len(state) != self.size_bytes:
            raise ValueError("the snapshot is of other aircraft, or of other physics")
        rest = np.frombuffer(state, np.int64)
        for rows, words in self._parts:
            count = len(rows) * len(words)
            rows[:, words], rest = rest[:count].reshape(len(rows), len(words)), rest[count:]


class Snapshots(StateCopier):
    """All of it."""

    def __init__(self, tables: Tables) -> None:
        super().__init__(
            [Table(Tables, tables.memory), *(tables[kind] for kind in stateful(tables))]
        )


class AircraftState(StateCopier):
    """One aircraft's share, which fits the same aircraft in any slot of any tables.

    The tables have to be rebuilt after it is loaded.
    """

    def __init__(self, tables: Tables, slot: int) -> None:
        own = tables.aircraft[slot].by_class
        super().__init__(own[kind] for kind in stateful(tables))


def stateful(tables: Tables) -> list[type[Row]]:
    """The tables of a snapshot, in order."""
    return sorted(filter(state_words, tables.by_class), key=lambda kind: kind.__name__)
