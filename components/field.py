"""A flying field: its definition, and the ground and trees that are made from it."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from components.base.definition import (
    Angle,
    Definition,
    Name,
    Number,
    Seed,
    Whole,
    format_up_to,
    mistake,
    one_of,
)
from components.base.tables import Floats, Row
from components.base.vectors import Vec
from components.contact import Feel, Stuff

FIELD_FORMAT = 1

Distance = Annotated[Number, Field(ge=0, le=1e5)]
Coordinate = Annotated[Number, Field(ge=-1e5, le=1e5)]
Spot = tuple[Coordinate, Coordinate]
"""North and east of the field's datum."""
Cover = Annotated[
    Literal["asphalt", "grass", "dirt", "rough"], one_of("asphalt", "grass", "dirt", "rough")
]
Height = Annotated[Number, Field(ge=0.01, le=300)]


class Patch(Definition):
    """A rectangle of ground with its own cover."""

    centre_m: Spot = (0, 0)
    heading_deg: Angle = 0
    length_m: Distance
    width_m: Distance
    cover: Cover = "asphalt"

    @property
    def direction(self) -> Vec:
        heading_rad = math.radians(self.heading_deg)
        return Vec(math.cos(heading_rad), math.sin(heading_rad), 0.0)


class Slope(Definition):
    """A tilt of the whole field."""

    deg: Annotated[Number, Field(ge=0, le=45)] = 0
    down_toward_deg: Angle = 0


class Pond(Definition):
    centre_m: Spot
    radius_m: Annotated[Number, Field(ge=20, le=1e5)]
    depth_m: Height = 2.5


class Pole(Definition):
    at_m: Spot
    height_m: Height = 6
    diameter_m: Annotated[Number, Field(ge=0.005, le=20)] = 0.08


class Fence(Definition):
    from_m: Spot
    to_m: Spot
    height_m: Height = 1.1

    @model_validator(mode="after")
    def _check_length(self) -> Self:
        if not 0.1 <= math.dist(self.from_m, self.to_m) <= 2000:
            raise mistake("should be from 0.1 to 2000 m away from 'from_m'.", "to_m")
        return self


class Building(Definition):
    centre_m: Spot
    size_m: tuple[Height, Height, Height]
    """Length along its ridge, width, and height to the eaves."""
    heading_deg: Angle = 0
    roof_m: Annotated[Number, Field(ge=0, le=100)] = 1.2
    """How far its ridge is above its eaves."""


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
    slope: Slope = Slope()
    patches: Annotated[tuple[Patch, ...], Field(max_length=16)] = ()
    runways: Annotated[tuple[Patch, ...], Field(max_length=16)] = ()
    """Patches with markings, which are kept clear of trees."""
    water_level_m: Annotated[Number, Field(ge=-5000, le=5000)] | None = None
    """Above the datum. Ground that is lower is under water. With ponds it is -0.4 by default."""
    ponds: Annotated[tuple[Pond, ...], Field(max_length=64)] = ()
    poles: Annotated[tuple[Pole, ...], Field(max_length=2000)] = ()
    fences: Annotated[tuple[Fence, ...], Field(max_length=64)] = ()
    buildings: Annotated[tuple[Building, ...], Field(max_length=500)] = ()
    start_m: Spot = (0, 0)
    """Where an aircraft starts."""
    heading_deg: Angle = 0
    """Which way it faces."""
    pilot_m: Spot = (-5, -5)
    target_m: Spot | None = None
    """Where landings aim; the start by default."""

    @property
    def water_m(self) -> float:
        """The water's height above the datum, which is minus infinity if there is none."""
        if self.water_level_m is None:
            return -0.4 if self.ponds else -math.inf
        return self.water_level_m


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
    kinds: NDArray[np.int64]
    """Each one's place in `CROWNS`."""


class Crown(NamedTuple):
    """In heights of its tree."""

    middle: float
    radius: float
    half_height: float


CROWNS = {
    "oak": Crown(0.57, 0.42, 0.42),
    "spruce": Crown(0.52, 0.2, 0.5),
    "poplar": Crown(0.6, 0.16, 0.52),
}


FOOTING_M = 0.5
"""Feet lie this deep, and a building's four times as deep, so nothing slips under on a slope."""


@dataclass(frozen=True, eq=False)
class Solid:
    """An obstacle: all that lies within `radius_m` of the convex hull of some corners.

    A pole has its foot and its top. A fence's panel has two feet, then two tops. A building has
    four feet, four eaves and the two ends of its ridge.
    """

    stuff: Stuff
    corners_m: tuple[Vec, ...]
    radius_m: float


class NumberRow(Row):
    value: float


class PatchRow(Row):
    """A rectangle of ground. Later rows lie over earlier ones, and the first lies everywhere."""

    centre_m: Vec
    direction: Vec
    half_length_m: float
    half_width_m: float
    feel: Feel
