"""One aircraft as the packers see it: sorted queries, and the rows packed so far."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, cast

import esper

from components.aero.surface import Panel
from components.base.math.vectors import ZERO, Vec
from components.base.tables import Row, Span, Table
from components.flight.frame import PartRef, PieceRef, ServoRef
from components.structure.hull import Hull
from components.structure.mass import PieceRow
from components.structure.part import Part
from systems.packing.solids import nearest_point_m


class Packing:
    """The rows of all tables as they are gathered, and what the drawn ones belong to."""

    def __init__(self) -> None:
        self._rows: dict[type[Row], list[Any]] = defaultdict(list)
        self._shared: dict[Hashable, Span] = {}
        self.pieces: list[PieceRef] = []
        self.servos: list[ServoRef] = []
        self.rotors: list[PartRef] = []
        self.wheels: list[PartRef] = []

    def rows[R: Row](self, row_class: type[R]) -> list[R]:
        return cast(list[R], self._rows[row_class])

    def add(self, row: Row) -> int:
        rows = self.rows(type(row))
        rows.append(row)
        return len(rows) - 1

    def extend[R: Row](self, row_class: type[R], rows: Iterable[R]) -> Span:
        start = len(self.rows(row_class))
        self.rows(row_class).extend(rows)
        return Span(start, len(self.rows(row_class)))

    def share[R: Row](
        self, key: Hashable, row_class: type[R], make: Callable[[], Iterable[R]]
    ) -> Span:
        """Rows that are packed once, however many parts use them."""
        if key not in self._shared:
            self._shared[key] = self.extend(row_class, make())
        return self._shared[key]

    def table[R: Row](self, row_class: type[R]) -> Table[R]:
        return Table.of(row_class, self.rows(row_class))


class Airframe:
    def __init__(self, slot: int, packing: Packing) -> None:
        self.slot = slot
        self.packing = packing
        found = sorted(
            (part.index, e, part) for e, part in esper.get_component(Part) if part.slot == slot
        )
        self._entities = [entity for _, entity, _ in found]
        self.parts = [part for _, _, part in found]
        self.pieces: list[list[int]] = [[] for _ in self.parts]
        """The rows of each part's pieces, from root to tip."""

    def get[C](self, part: Part, component: type[C]) -> C | None:
        return esper.try_component(self._entities[part.index], component)

    def having[C](self, component: type[C]) -> list[tuple[Part, C]]:
        pairs = ((part, self.get(part, component)) for part in self.parts)
        return [(part, found) for part, found in pairs if found is not None]

    def piece(self, part: Part, span: float = 0.0) -> int:
        """The row of the part's piece at a fraction of its span."""
        rows = self.pieces[part.index]
        return next((row for row in rows if span < self.packing.pieces[row].span[1]), rows[-1])

    def mount_m(self, part: Part) -> Vec:
        """The point of its first parent that is closest to it."""
        if not part.parents:
            return part.origin_m
        parent = self.parts[part.parents[0]]
        return nearest_point_m(
            part.origin_m, parent, self.get(parent, Hull), self.get(parent, Panel)
        )

    def piece_rows(self) -> list[PieceRow]:
        return [self.packing.rows(PieceRow)[row] for rows in self.pieces for row in rows]

    @cached_property
    def mass_kg(self) -> float:
        return sum(piece.mass_kg for piece in self.piece_rows())

    @cached_property
    def cg_m(self) -> Vec:
        moments = (piece.centre_m * piece.mass_kg for piece in self.piece_rows())
        return sum(moments, ZERO) / self.mass_kg
