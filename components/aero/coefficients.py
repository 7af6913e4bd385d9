"""Tables for a whole aircraft, where strips can't describe it."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from components.base.component import Component
from components.base.definition import Definition, Length, Offset, Positive, mistake, one_of
from components.base.grid import Grid, Places, Values, check_shape
from components.base.math.vectors import Vec, Wrench
from components.base.tables import Row, Span

_Quantity = Literal[
    "alpha_deg", "beta_deg", "mach", "p", "q", "r", "roll", "pitch", "yaw", "flaps", "airbrake"
]
_Coefficient = Literal["CX", "CY", "CZ", "Cl", "Cm", "Cn"]
QUANTITIES: tuple[str, ...] = get_args(_Quantity)
COEFFICIENTS: tuple[str, ...] = get_args(_Coefficient)
Quantity = Annotated[_Quantity, one_of(*QUANTITIES)]


_EXAMPLE = {
    "area_m2": 0.3,
    "span_m": 1.4,
    "chord_m": 0.22,
    "about_m": [0, 0, 0],
    "terms": [{"adds_to": "CZ", "by": ["alpha_deg"], "at": [[-10, 10]], "values": [0.8, -0.8]}],
}


class Term(Definition):
    """One part of a coefficient, in body axes. Its ends are held."""

    adds_to: Annotated[_Coefficient, one_of(*COEFFICIENTS)]
    """A force or a moment."""
    times: Quantity | None = None
    """A quantity that multiplies it. Rates are scaled by b/2V and c/2V. A control is the stick that
    puts it where it is."""
    by: Annotated[tuple[Quantity, ...], Field(max_length=2)] = ()
    """The quantities that it is looked up by."""
    at: tuple[Places, ...] = ()
    """The places of each quantity in `by`."""
    values: Values
    """One figure, a row of them, or a row for each place of the first quantity."""

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        if len(self.at) != len(self.by):
            raise mistake("should have one list of places for each quantity in 'by'.", "at")
        rows, columns = (1, 1, *map(len, self.at))[-2:]
        check_shape(self.values, rows, columns, "values")
        return self


class CoefficientTables(Component, key="coefficients", example=_EXAMPLE, is_unique=True):
    """They stand for all the surfaces and hulls of the aircraft, but not for its stores."""

    area_m2: Positive
    """What the forces are scaled by."""
    span_m: Length
    """What the rolling and yawing moments are scaled by."""
    chord_m: Length
    """What the pitching moment is scaled by."""
    about_m: tuple[Offset, Offset, Offset]
    """The point that the moments are about, from the aircraft's datum."""
    terms: Annotated[tuple[Term, ...], Field(min_length=1, max_length=200)]
    """Those for each coefficient are summed."""


class CoefficientRow(Row):
    piece: int
    about_m: Vec
    rate_lengths_m: Vec
    """Half the span, half the chord and half the span."""
    lowest_rad: float
    highest_rad: float
    widest_rad: float
    """The angles of attack, and the sideslip, that all the terms cover."""
    terms: Span
    gauges: Span
    covers: Span
    strip_shares: Span


class TermRow(Row):
    grid: Grid
    row_quantity: int
    column_quantity: int
    times: int
    """Places in `QUANTITIES`. The one after them all is the number 1."""
    load_per_pa: Wrench


class GaugeRow(Row):
    """What a servo at full travel adds to the sticks that the tables are looked up with."""

    servo: int
    sticks: Vec
    flaps: float
    airbrake: float


class CoverRow(Row):
    """A piece that the tables stand for."""

    piece: int
    share: float
    """Of the area of all their surfaces."""


class StripShareRow(Row):
    """A strip's part in the tables, which is taken out of them once it has gone."""

    strip: int
    lift_m2: float
    """Its area times its surface's lift slope."""
    downwash: float
    """The share of the angle of attack that the wing takes from it."""
