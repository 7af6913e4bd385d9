"""One aircraft's share of a snapshot, which fits the same aircraft in any slot of any tables."""

import numpy as np
from numpy.typing import NDArray

from components.base.tables import Span, state_words
from components.part import AircraftRow
from systems.physics.tables import Tables


def _own_rows(aircraft: AircraftRow, table: str) -> Span:
    """Bodies go with pieces. A table that an aircraft has no span of has one row for each."""
    only_row = Span(aircraft.slot, aircraft.slot + 1)
    span: Span = getattr(aircraft, "pieces" if table == "bodies" else table, only_row)
    return span


class AircraftState:
    def __init__(self, tables: Tables, slot: int) -> None:
        aircraft = tables.aircraft[slot]
        self._parts: list[tuple[NDArray[np.int64], list[int]]] = []
        for name, column in Tables.columns.items():
            if column.is_table and (words := state_words(getattr(tables, name).row_class)):
                rows = getattr(tables, name)[_own_rows(aircraft, name)]
                self._parts.append((rows.words.view(np.int64), words))
        self.size_bytes = len(self.save())

    def save(self) -> bytes:
        return b"".join(rows[:, words].tobytes() for rows, words in self._parts)

    def load(self, state: bytes) -> None:
        """The tables have to be rebuilt afterwards."""
        if len(state) != self.size_bytes:
            raise ValueError("the state is of another aircraft, or of other physics")
        rest = np.frombuffer(state, np.int64)
        for rows, words in self._parts:
            count = len(rows) * len(words)
            rows[:, words], rest = rest[:count].reshape(len(rows), len(words)), rest[count:]
