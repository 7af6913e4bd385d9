"""Packing and looking up figures that are tabulated against two quantities."""

import numpy as np
from numpy.typing import ArrayLike

from components.base.grid import Grid, NumberRow
from components.base.jit.kernel import kernel, subroutine
from components.base.math.scalars import clamp, lerp
from components.base.tables import Span, Table
from components.tables import Tables
from systems.packing.packing import Packing


def pack_grid(packing: Packing, rows: ArrayLike, columns: ArrayLike, values: ArrayLike) -> Grid:
    def pack(numbers: ArrayLike) -> Span:
        return packing.extend(NumberRow, Table(NumberRow, np.asarray(numbers, float)))

    return Grid(pack(rows), pack(columns), pack(values))


@kernel
def _between(places: Table[NumberRow], at: float) -> tuple[int, int, float]:
    """The places on either side, and the way from one to the other. The ends are held."""
    if len(places) == 1:
        return 0, 0, 0.0
    index = 0
    while index < len(places) - 2 and places[index + 1].value < at:
        index += 1
    low, high = places[index].value, places[index + 1].value
    return index, index + 1, clamp((at - low) / (high - low), 0.0, 1.0)


@subroutine
def look_up(tables: Tables, grid: Grid, row_at: float, column_at: float) -> float:
    columns, values = tables[NumberRow][grid.columns], tables[NumberRow][grid.values]
    top, bottom, down = _between(tables[NumberRow][grid.rows], row_at)
    left, right, across = _between(columns, column_at)
    top, bottom = top * len(columns), bottom * len(columns)
    return lerp(
        lerp(values[top + left].value, values[top + right].value, across),
        lerp(values[bottom + left].value, values[bottom + right].value, across),
        down,
    )
