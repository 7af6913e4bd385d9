"""A flying field: its definition, and the ground and trees that are made from it."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from components.base.definition import (
    Angle,
    Definition,
    Name,
    Number,
    Seed,
    Whole,
    format_up_to,
    one_of,
)
from components.base.tables import Floats, Row
from components.base.vectors import Vec

FIELD_FORMAT = 1

Distance = Annotated[Number, Field(ge=0, le=1e5)]
Coordinate = Annotated[Number, Field(ge=-1e5, le=1e5)]
Spot = tuple[Coordinate, Coordinate]
"""North and east of the field's datum."""
Cover = Annotated[Literal["asphalt", "grass"], one_of("asphalt", "grass")]


class Runway(Definition):
    centre_m: Spot = (0, 0)
    heading_deg: Angle = 0
    length_m: Distance
    width_m: Distance
    cover: Cover = "asphalt"

    @property
    def direction(self) -> Vec:
        heading_rad = math.radians(self.heading_deg)
        return Vec(math.cos(heading_rad), math.sin(heading_rad), 0.0)


class Hills(Definition):
    height_m: Annotated[Number, Field(ge=0, le=5000)] = 0
    wavelength_m: Annotated[Number, Field(ge=50, le=1e5)] = 900
    level_radius_m: Distance = 200
    """The ground is level this far from the datum."""


class Woods(Definition):
    trees: Annotated[Whole, Field(ge=0, le=20_000)] = 0
    clear_radius_m: Distance = 120
    radius_m: Distance = 1200


class FlyingField(Definition):
    format: Annotated[Whole, format_up_to(FIELD_FORMAT)]
    name: Name
    seed: Seed = 0
    elevation_m: Annotated[Number, Field(ge=-500, le=9000)] = 0
    latitude_deg: Annotated[Number, Field(ge=-89, le=89)] = 0
    longitude_deg: Angle = 0
    cover: Cover = "grass"
    hills: Hills = Hills()
    woods: Woods = Woods()
    runways: Annotated[tuple[Runway, ...], Field(max_length=16)] = ()
    start_m: Spot = (0, 0)
    """Where an aircraft starts."""
    heading_deg: Angle = 0
    """Which way it faces."""
    pilot_m: Spot = (-5, -5)


@dataclass(frozen=True, eq=False)
class Terrain:
    """Heights above the datum on a grid whose cells grow toward its edge.

    Each cell is two triangles, split from its south-west corner to its north-east one, both for
    drawing and for contact. Past the edge the ground goes on at the edge's height.
    """

    ticks_m: Floats
    """The grid's lines, rising: the same to the north as to the east."""
    heights_m: Floats
    """By north, then by east."""


@dataclass(frozen=True, eq=False)
class Trees:
    feet_m: Floats
    """North, east and down, a line for each tree."""
    heights_m: Floats


class NumberRow(Row):
    value: float


class PatchRow(Row):
    """A rectangle of ground. Later rows lie over earlier ones, and the first lies everywhere."""

    centre_m: Vec
    direction: Vec
    half_length_m: float
    half_width_m: float
    tyre_grip: float
    sliding_grip: float
    rolling_resistance: float
