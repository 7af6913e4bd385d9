"""Figures tabulated against two quantities."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from components.base.definition import Number, mistake
from components.base.tables import Row, Span

Figure = Annotated[Number, Field(ge=-1e9, le=1e9)]


def _check_rising(places: tuple[float, ...]) -> tuple[float, ...]:
    if list(places) != sorted(set(places)):
        raise mistake("should rise from each figure to the next.")
    return places


def _as_rows(value: object) -> object:
    """A lone figure, or a lone row, is a table of one row."""
    row = value if isinstance(value, list | tuple) else [value]
    return row if row and isinstance(row[0], list | tuple) else [row]


Places = Annotated[
    tuple[Figure, ...], Field(min_length=1, max_length=200), AfterValidator(_check_rising)
]
Values = Annotated[tuple[tuple[Figure, ...], ...], BeforeValidator(_as_rows)]


def check_shape(values: Values, rows: int, columns: int, key: str) -> None:
    if len(values) != rows or any(len(row) != columns for row in values):
        raise mistake(f"should be {rows} by {columns} figures, one for each place.", key)


class Grid(NamedTuple):
    """Where its places and its values, row by row, lie in the table of numbers."""

    rows: Span
    columns: Span
    values: Span


class NumberRow(Row):
    value: float
