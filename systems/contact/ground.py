"""The height, slope and grip of the ground."""

import math
from typing import NamedTuple

from components.base.kernel import kernel
from components.base.scalars import clamp
from components.base.tables import Row, Table
from components.base.vectors import FORWARD, ZERO, Vec, cross, dot, unit
from components.field import FlyingField, NumberRow, PatchRow, Terrain

# Estimates for small foam or rubber tyres, and for foam or wood sliding.
_COVERS = {
    "asphalt": {"tyre_grip": 0.8, "sliding_grip": 0.55, "rolling_resistance": 0.025},
    "grass": {"tyre_grip": 0.55, "sliding_grip": 0.45, "rolling_resistance": 0.1},
}


class Ground(Row):
    elevation_m: float
    ticks_m: Table[NumberRow]
    heights_m: Table[NumberRow]
    patches: Table[PatchRow]


class GroundPoint(NamedTuple):
    down_m: float
    """Its world Z."""
    inward: Vec
    """The unit normal that points into the ground."""


def pack_ground(field: FlyingField, terrain: Terrain) -> Ground:
    everywhere = PatchRow(
        centre_m=ZERO,
        direction=FORWARD,
        half_length_m=math.inf,
        half_width_m=math.inf,
        **_COVERS[field.cover],
    )
    runways = [
        PatchRow(
            centre_m=Vec(*runway.centre_m, 0.0),
            direction=runway.direction,
            half_length_m=runway.length_m / 2,
            half_width_m=runway.width_m / 2,
            **_COVERS[runway.cover],
        )
        for runway in field.runways
    ]
    return Ground(
        elevation_m=field.elevation_m,
        ticks_m=Table(NumberRow, terrain.ticks_m),
        heights_m=Table(NumberRow, terrain.heights_m),
        patches=Table.of(PatchRow, [everywhere, *runways]),
    )


@kernel
def _cell(ticks_m: Table[NumberRow], at_m: float) -> tuple[int, float, float]:
    """The grid line before `at_m`, the way on to the next, and that fraction's slope per metre."""
    low, high = 0, len(ticks_m) - 1
    while high - low > 1:
        middle = (low + high) // 2
        if ticks_m[middle].value <= at_m:
            low = middle
        else:
            high = middle
    per_m = 1.0 / (ticks_m[high].value - ticks_m[low].value)
    fraction = (at_m - ticks_m[low].value) * per_m
    return low, clamp(fraction, 0.0, 1.0), per_m if 0.0 <= fraction <= 1.0 else 0.0


@kernel
def _height_m(ground: Ground, north_line: int, east_line: int) -> float:
    return ground.heights_m[north_line * len(ground.ticks_m) + east_line].value


@kernel
def ground_at(ground: Ground, north_m: float, east_m: float) -> GroundPoint:
    row, north, north_per_m = _cell(ground.ticks_m, north_m)
    column, east, east_per_m = _cell(ground.ticks_m, east_m)
    south_west_m = _height_m(ground, row, column)
    north_east_m = _height_m(ground, row + 1, column + 1)
    if north > east:
        north_west_m = _height_m(ground, row + 1, column)
        north_rise_m, east_rise_m = north_west_m - south_west_m, north_east_m - north_west_m
    else:
        south_east_m = _height_m(ground, row, column + 1)
        north_rise_m, east_rise_m = north_east_m - south_east_m, south_east_m - south_west_m
    return GroundPoint(
        -(south_west_m + north * north_rise_m + east * east_rise_m),
        unit(Vec(north_rise_m * north_per_m, east_rise_m * east_per_m, 1.0)),
    )


@kernel
def patch_at(ground: Ground, position_m: Vec) -> PatchRow:
    top = ground.patches[0]
    for patch in ground.patches:
        offset_m = position_m - patch.centre_m
        along_m, beside_m = dot(offset_m, patch.direction), cross(patch.direction, offset_m).z
        if abs(along_m) <= patch.half_length_m and abs(beside_m) <= patch.half_width_m:
            top = patch
    return top
