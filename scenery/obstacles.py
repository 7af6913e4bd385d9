"""Poles, fences and buildings as convex solids that stand on the terrain."""

import math
from collections.abc import Iterator
from itertools import pairwise

from components.base.vectors import DOWN, Vec, from_euler, norm, rotation
from components.contact import Stuff
from components.field import FOOTING_M, Building, FlyingField, Solid, Terrain
from systems.contact.ground import ground_at, pack_ground

_PANEL_M = 3.0
_SKIN_M = 0.02


def make_solids(field: FlyingField, terrain: Terrain) -> Iterator[Solid]:
    ground = pack_ground(field, terrain)

    def foot_m(north_m: float, east_m: float) -> Vec:
        return Vec(north_m, east_m, ground_at(ground, north_m, east_m).down_m)

    def upright(stuff: Stuff, feet_m: list[Vec], height_m: float, radius_m: float) -> Solid:
        tops_m = (at_m - DOWN * (height_m - radius_m) for at_m in feet_m)
        return Solid(stuff, (*(at_m + DOWN * FOOTING_M for at_m in feet_m), *tops_m), radius_m)

    for pole in field.poles:
        yield upright(Stuff.POLE, [foot_m(*pole.at_m)], pole.height_m, pole.diameter_m / 2)
    for fence in field.fences:
        start_m, run_m = Vec(*fence.from_m, 0), Vec(*fence.to_m, 0) - Vec(*fence.from_m, 0)
        count = math.ceil(norm(run_m) / _PANEL_M)
        posts_m = (foot_m(*(start_m + run_m * (post / count))[:2]) for post in range(count + 1))
        for ends_m in pairwise(posts_m):
            yield upright(Stuff.FENCE, list(ends_m), fence.height_m, _SKIN_M)
    for building in field.buildings:
        yield _house(building, foot_m(*building.centre_m))


def _house(building: Building, floor_m: Vec) -> Solid:
    length_m, width_m, height_m = building.size_m
    outline = ((1, -1), (1, 1), (-1, 1), (-1, -1))
    own_m = [
        *(
            Vec(x * length_m / 2, y * width_m / 2, z_m)
            for z_m in (4 * FOOTING_M, -height_m)
            for x, y in outline
        ),
        *(Vec(x * length_m / 2, 0, -height_m - building.roof_m) for x in (1, -1)),
    ]
    axes = rotation(from_euler(0, 0, math.radians(building.heading_deg)))
    return Solid(Stuff.BUILDING, tuple(floor_m + axes @ at_m for at_m in own_m), _SKIN_M)
