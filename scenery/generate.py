"""A field's terrain and trees, from its seed."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random

import numpy as np

from components.field import FlyingField
from components.landform import CROWNS, Terrain, Trees
from scenery.relief import REACH_M, relief_m
from systems.contact.ground import Ground, ground_at, pack_ground
from systems.noise import noise_at

GRID_LINES = 193
_GROWTH = 6.4  # cells are 13 m wide at the datum, and farther out a fifteenth of their distance
_STEEPEST = math.cos(math.radians(32))  # for a tree
_BUSH = list(CROWNS).index("bush")
_MOST_HEDGE_BUSHES = 5000

type Plant = tuple[float, float, float, float, int]
"""North, east, down, height and kind."""


def make_terrain(field: FlyingField) -> Terrain:
    ticks_m = np.sinh(np.linspace(-_GROWTH, _GROWTH, GRID_LINES)) * (REACH_M / np.sinh(_GROWTH))
    # To the micrometre, so that the last bits of a machine's maths don't reach the physics.
    return Terrain(ticks_m, relief_m(field, ticks_m).round(6), partial(relief_m, field))


def make_trees(field: FlyingField, terrain: Terrain) -> Trees:
    ground = pack_ground(field, terrain)
    plants = [
        *islice(_woods(field, ground), field.woods.trees),
        *islice(_hedges(field, ground), _MOST_HEDGE_BUSHES),
    ]
    columns = np.array(plants).reshape(-1, 5)
    return Trees(columns[:, :3], columns[:, 3], columns[:, 4].astype(np.int64))


def _woods(field: FlyingField, ground: Ground) -> Iterator[Plant]:
    """Copses that thin out with distance, clear of the runways and their approaches."""
    woods, dice = field.woods, Random(field.seed + 1)
    out, around = np.array([dice.random() for _ in range(woods.trees * 16)]).reshape(2, -1)
    distance_m = woods.clear_radius_m + (woods.radius_m - woods.clear_radius_m) * out**1.3
    north_m, east_m = distance_m * np.cos(around * math.tau), distance_m * np.sin(around * math.tau)
    keep = noise_at(north_m, east_m, 300.0, dice) > 0.6
    for runway in field.runways:
        north, east, _ = runway.direction
        off_north_m, off_east_m = north_m - runway.centre_m[0], east_m - runway.centre_m[1]
        is_beside = np.abs(off_east_m * north - off_north_m * east) > runway.width_m / 2 + 35
        keep &= is_beside | (np.hypot(off_north_m, off_east_m) > runway.length_m / 2 + 250)
    kinds = [list(CROWNS).index(kind) for kind in woods.kinds]
    for at_m in zip(north_m[keep].tolist(), east_m[keep].tolist()):
        foot = ground_at(ground, *at_m)
        if -foot.down_m > field.water_m + 0.3 and foot.inward.z > _STEEPEST:
            stand = math.sin(at_m[0] / 83) + math.sin(at_m[1] / 107) + dice.uniform(-1, 1)
            kind = kinds[int((0.5 + 0.499 * math.tanh(0.7 * stand)) * len(kinds))]
            height_m = dice.uniform(1, 2.6) if kind == _BUSH else dice.uniform(7, 16)
            yield *at_m, foot.down_m, height_m, kind


def _hedges(field: FlyingField, ground: Ground) -> Iterator[Plant]:
    dice = Random(field.seed + 3)
    for hedge in field.hedges:
        count = 1 + math.ceil(math.dist(hedge.from_m, hedge.to_m) / max(0.9 * hedge.height_m, 0.5))
        for north_m, east_m in np.linspace(hedge.from_m, hedge.to_m, count).tolist():
            down_m = ground_at(ground, north_m, east_m).down_m
            yield north_m, east_m, down_m, hedge.height_m * dice.uniform(0.85, 1.15), _BUSH
