"""What marks each kind of goal on the field, as rods. Nothing here needs a display."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from components.base.vectors import DOWN, Vec
from engine.school.course import way
from engine.school.tasks import Holding, Landing, Rounding, Task, Threading
from systems.render.picture import Prop, Rod

_THIN_M = 0.035
_PAINT_M = 0.06  # above the ground
_PATH_M = (25.0, 55.0, 85.0, 115.0)  # from the spot to each frame of a glide path


def prop_for(task: Task) -> Prop | None:
    rods = tuple(_rods(task))
    return Prop(rods) if rods else None


def _rods(task: Task) -> Iterator[Rod]:
    match task:
        case Threading():
            yield from _gate(task)
        case Rounding():
            yield from _pylon(task)
        case Landing():
            yield from _landing(task)
        case Holding() if task.foot_m:
            for height_m in (_PAINT_M, *(task.hold.height_m or ())):
                yield from _ring(task.foot_m - DOWN * height_m, task.hold.within_m, 0.015)


def _chain(corners_m: Sequence[Vec], radius_m: float) -> Iterator[Rod]:
    return (Rod(from_m, to_m, radius_m) for from_m, to_m in pairwise(corners_m))


def _ring(centre_m: Vec, radius_m: float, thickness_m: float) -> Iterator[Rod]:
    return _chain([centre_m + way(deg) * radius_m for deg in range(0, 361, 10)], thickness_m)


def _frame(foot_m: Vec, half_m: Vec, bottom_m: float, top_m: float, rod_m: float) -> Iterator[Rod]:
    """One that reaches the ground has no sill."""
    places = ((-1, bottom_m), (-1, top_m), (1, top_m), (1, bottom_m), (-1, bottom_m))
    corners_m = [foot_m + half_m * side - DOWN * height_m for side, height_m in places]
    return _chain(corners_m if bottom_m else corners_m[:-1], rod_m)


def _gate(task: Threading) -> Iterator[Rod]:
    gate = task.gate
    half_m = way(gate.heading_deg + 90) * (gate.width_m / 2)
    yield from _frame(task.foot_m, half_m, *gate.height_m, 0.06 + 0.003 * gate.width_m)
    for side in (-1, 1) if gate.height_m[0] else ():  # legs, which show how far away it is
        leg_m = task.foot_m + half_m * side
        yield Rod(leg_m, leg_m - DOWN * gate.height_m[0], 0.01)


def _pylon(task: Rounding) -> Iterator[Rod]:
    """With an arrow that shows which way round."""
    pylon = task.pylon
    top_m, ahead = task.foot_m - DOWN * pylon.height_m, way(pylon.heading_deg)
    yield Rod(task.foot_m, top_m, 0.2)
    outward = way(pylon.heading_deg + 90) * task.outward
    turns_rad = [math.radians(deg) for deg in range(-90, 91, 30)]
    arc_m = [top_m + (outward * math.cos(rad) + ahead * math.sin(rad)) * 3.0 for rad in turns_rad]
    yield from _chain(arc_m, 2 * _THIN_M)
    barbs_m = [arc_m[-1] + outward * 1.2 + DOWN * side for side in (-0.8, 0.8)]
    yield from _chain([barbs_m[0], arc_m[-1], barbs_m[1]], 2 * _THIN_M)


def _landing(task: Landing) -> Iterator[Rod]:
    land, spot_m = task.land, task.foot_m - DOWN * _PAINT_M
    size_m = min(0.2 * land.within_m, 3.0)
    yield from _ring(spot_m, size_m, 0.015 * size_m)
    for arm in (way(land.heading_deg + 45), way(land.heading_deg - 45)):
        yield Rod(spot_m - arm * size_m, spot_m + arm * size_m, 0.025 * size_m)
    if land.glide_deg is None:
        return
    slope, back = math.tan(math.radians(land.glide_deg)), way(land.heading_deg + 180)
    for away_m in _PATH_M:
        half_m, height_m = 2.0 + 0.03 * away_m, slope * away_m
        band_m = (max(height_m - 0.4 * half_m, _PAINT_M), height_m + 0.4 * half_m)
        across_m = way(land.heading_deg + 90) * half_m
        yield from _frame(task.foot_m + back * away_m, across_m, *band_m, _THIN_M)
    for away_m in range(5, round(_PATH_M[-1]), 5):  # dashes, for those who see it from the side
        up_m = back - DOWN * slope
        yield Rod(task.foot_m + up_m * away_m, task.foot_m + up_m * (away_m + 1.5), 0.01)
