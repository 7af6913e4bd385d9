"""Copies state out of the tables and back in, bit for bit."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from components.aircraft import AircraftRow
from components.base.tables import Span, Table, state_words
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
        super().__init__([Table(Tables, tables.memory), *tables_by_name(tables).values()])


def tables_by_name(tables: Tables) -> dict[str, Table[Any]]:
    return {
        name: getattr(tables, name) for name, column in Tables.columns.items() if column.is_table
    }


class AircraftState(StateCopier):
    """The tables have to be rebuilt after it is loaded."""

    def __init__(self, tables: Tables, slot: int) -> None:
        aircraft, named = tables.aircraft[slot], tables_by_name(tables)
        super().__init__(table[own_rows(aircraft, name)] for name, table in named.items())


def own_rows(aircraft: AircraftRow, table: str) -> Span:
    """Bodies go with pieces. A table that an aircraft has no span of has one row for each."""
    only_row = Span(aircraft.slot, aircraft.slot + 1)
    span: Span = getattr(aircraft, "pieces" if table == "bodies" else table, only_row)
    return span
