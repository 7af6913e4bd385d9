"""Two-dimensional wing sections, as users give them and as the strips look them up."""

from __future__ import annotations

from itertools import pairwise
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from components.base.definition import Definition, Number, mistake, rising
from components.base.jit.kernel import arithmetic
from components.base.tables import Row, Span

Coefficient = Annotated[Number, Field(ge=-5, le=5)]
Drag = Annotated[Number, Field(ge=0, le=5)]
Alpha = Annotated[Number, Field(ge=-180, le=180)]


class _Shape(Definition):
    thickness: Annotated[Number, Field(gt=0, le=0.5)] = 0.1
    """As a fraction of the chord. Under 0.09 the leading edge counts as more and more sharp."""
    camber: Annotated[Number, Field(ge=-0.2, le=0.2)] = 0
    """As a fraction of the chord. It is drawn, and makes no force."""


class SimpleAirfoil(_Shape):
    """A section described by five figures."""

    lift_slope_per_rad: Annotated[Number, Field(ge=0.5, le=10)] = 6.0
    """The section's, not the finite wing's."""
    zero_lift_deg: Annotated[Number, Field(ge=-15, le=15)] = 0
    """Negative for a cambered section."""
    stall_deg: Annotated[Number, Field(ge=3, le=45)] = 12
    """The angle of attack of maximum lift. Upside down it stalls as far below zero lift."""
    cd0: Annotated[Number, Field(ge=0, le=1)] = 0.015
    """The least drag coefficient."""
    cm: Annotated[Number, Field(ge=-1, le=1)] = 0
    """About the quarter chord; positive is nose up."""

    @model_validator(mode="after")
    def _check_stall(self) -> Self:
        if self.stall_deg < self.zero_lift_deg + 2:
            raise mistake("should be at least 2° above zero_lift_deg.", "stall_deg")
        return self


class Polar(Definition):
    """A section's curves at one Reynolds number. They may stop at the stall or go right round."""

    reynolds: Annotated[Number, Field(ge=1e3, le=1e9)] = 2e5
    """At which they hold."""
    points: Annotated[
        tuple[tuple[Alpha, Coefficient, Drag, Coefficient], ...],
        Field(min_length=3, max_length=1500),
        rising("angles"),
    ]
    """Rows of angle of attack in degrees, cl, cd and cm about the quarter chord."""


class TableAirfoil(_Shape):
    """A section described by its curves. Beyond their ends it becomes a stalled plate."""

    polars: Annotated[tuple[Polar, ...], Field(min_length=1, max_length=24)]
    """With rising Reynolds numbers."""

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if any(after.reynolds <= before.reynolds for before, after in pairwise(self.polars)):
            raise mistake("the Reynolds numbers should rise from polar to polar.", "polars")
        return self


def _has(value: object, key: str) -> bool:
    return isinstance(value, dict) and key in map(str.lower, value)


def _from_rows(value: object) -> object:
    """Bare rows, or one polar, stand for a table with that polar alone."""
    if isinstance(value, list):
        value = {"points": value}
    return {"polars": [value]} if _has(value, "points") else value


def _form(value: object) -> str:
    if isinstance(value, str):
        return "<name>"
    is_table = _has(value, "polars") or isinstance(value, TableAirfoil)
    return "<table>" if is_table else "<simple>"


type Airfoil = SimpleAirfoil | TableAirfoil
NamedAirfoil = Annotated[
    Annotated[str, Tag("<name>")]
    | Annotated[SimpleAirfoil, Tag("<simple>")]
    | Annotated[TableAirfoil, Tag("<table>")],
    Discriminator(_form),
    BeforeValidator(_from_rows),
]


@arithmetic
class Coefficients(NamedTuple):
    lift: float
    drag: float
    moment: float

    def __add__(self, other: Coefficients) -> Coefficients:  # type: ignore[override]
        return Coefficients(
            self.lift + other.lift, self.drag + other.drag, self.moment + other.moment
        )

    def __mul__(self, factor: float) -> Coefficients:  # type: ignore[override]
        return Coefficients(self.lift * factor, self.drag * factor, self.moment * factor)


NO_COEFFICIENTS = Coefficients(0.0, 0.0, 0.0)


class SectionRow(Row):
    """A section at one angle of attack. A polar has a row for each degree from -180 to 180."""

    attached: Coefficients
    separated: Coefficients
    """Its lift is square to the chord, and its drag along it."""


class Stall(NamedTuple):
    """How a section stalls at one Reynolds number, in radians."""

    low: float = 0.0
    high: float = 0.0
    """The angles of its least and its greatest lift."""
    low_burst: float = 0.0
    high_burst: float = 0.0
    """Beyond those, where the flow leaves its leading edge."""
    width: float = 1.0
    """In which it leaves."""
    hysteresis: float = 0.0
    """How far the angle must come back before it returns."""


class Range(NamedTuple):
    low: float
    high: float


NO_RANGE = Range(0.0, -1.0)


class PolarRow(Row):
    reynolds: float
    log_reach: float
    """Of the next polar's Reynolds number over its own; 0 for the last."""
    sections: Span
    covered_rad: Range
    """By the data."""
    stall: Stall
