"""The rows of all tables, as they are gathered."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, cast

from components.base.tables import NumberedRow, Row, Span, Table
from components.flight.frame import PartRef, PieceRef, ServoRef


class Packing:
    """It also lists the part that each drawn row belongs to."""

    def __init__(self, step_s: float) -> None:
        self.step_s = step_s
        self._rows: dict[type[Row], list[Any]] = defaultdict(list)
        self._shared: dict[Hashable, Span] = {}
        self.pieces: list[PieceRef] = []
        self.servos: list[ServoRef] = []
        self.rotors: list[PartRef] = []
        self.wheels: list[PartRef] = []

    def rows[R: Row](self, row_class: type[R]) -> list[R]:
        return cast(list[R], self._rows[row_class])

    def add(self, row: Row) -> int:
        return self.extend(type(row), [row]).start

    def extend[R: Row](self, row_class: type[R], rows: Iterable[R]) -> Span:
        new, packed = list(rows), self.rows(row_class)
        for index, row in enumerate(new, len(packed)):
            if isinstance(row, NumberedRow):
                row.index = index
        packed += new
        return Span(len(packed) - len(new), len(packed))

    def share[R: Row](
        self, key: Hashable, row_class: type[R], make: Callable[[], Iterable[R]]
    ) -> Span:
        """Rows that are packed once, however many parts use them."""
        if key not in self._shared:
            self._shared[key] = self.extend(row_class, make())
        return self._shared[key]

    def counts(self) -> dict[type[Row], int]:
        return {row_class: len(rows) for row_class, rows in self._rows.items()}

    def tables(self) -> dict[type[Row], Table[Any]]:
        return {row_class: Table.of(row_class, rows) for row_class, rows in self._rows.items()}
