"""Seeded hills and woods."""

import math
from itertools import islice
from random import Random

import numpy as np

from components.base.tables import Floats
from components.field import FlyingField, Terrain, Trees
from systems.contact.ground import ground_at, pack_ground

GRID_LINES = 129
REACH_M = 9000.0
_GROWTH = 4.0  # cells are 21 m wide at the datum and cosh(4) times that at the edge
_WAVES = 24


def make_terrain(field: FlyingField) -> Terrain:
    ticks_m = np.sinh(np.linspace(-_GROWTH, _GROWTH, GRID_LINES)) * (REACH_M / np.sinh(_GROWTH))
    north_m, east_m = np.meshgrid(ticks_m, ticks_m, indexing="ij")
    hills = field.hills
    beyond = np.maximum(np.hypot(north_m, east_m) - hills.level_radius_m, 0) / hills.wavelength_m
    swell = _noise(north_m, east_m, hills.wavelength_m, Random(field.seed))
    # Hills rise out of the level ground with no crease, and grow with distance to make a skyline.
    heights_m = hills.height_m * np.tanh(beyond) ** 2 * (0.55 + 0.3 * swell) * np.sqrt(1 + beyond)
    toward_rad = math.radians(field.slope.down_toward_deg)
    downhill_m = north_m * math.cos(toward_rad) + east_m * math.sin(toward_rad)
    heights_m = heights_m.round(3) - downhill_m * math.tan(math.radians(field.slope.deg))
    for pond in field.ponds:
        out = np.hypot(north_m - pond.centre_m[0], east_m - pond.centre_m[1]) / pond.radius_m
        bed_m = field.water_m + pond.depth_m * (out**2 - 1)
        heights_m = np.where(out < 3, np.minimum(heights_m, bed_m), heights_m)
    return Terrain(ticks_m, heights_m)


def make_trees(field: FlyingField, terrain: Terrain) -> Trees:
    """Copses that thin out with distance, clear of the runways and their approaches."""
    woods, dice = field.woods, Random(field.seed + 1)
    draws = np.array([dice.random() for _ in range(woods.trees * 24)]).reshape(3, -1)
    distance_m = woods.clear_radius_m + (woods.radius_m - woods.clear_radius_m) * draws[0] ** 1.3
    north_m, east_m = (
        distance_m * np.cos(draws[1] * math.tau),
        distance_m * np.sin(draws[1] * math.tau),
    )
    keep = _noise(north_m, east_m, 260.0, dice) > 0.7
    for runway in field.runways:
        north, east, _ = runway.direction
        off_north_m, off_east_m = north_m - runway.centre_m[0], east_m - runway.centre_m[1]
        is_beside = np.abs(off_east_m * north - off_north_m * east) > runway.width_m / 2 + 35
        keep &= is_beside | (np.hypot(off_north_m, off_east_m) > runway.length_m / 2 + 250)
    ground = pack_ground(field, terrain)
    spots_m = np.column_stack([north_m, east_m])[keep].tolist()
    feet_m = ((north, east, ground_at(ground, north, east).down_m) for north, east in spots_m)
    dry_m = islice((foot_m for foot_m in feet_m if -foot_m[2] > field.water_m + 0.2), woods.trees)
    planted_m = np.array(list(dry_m)).reshape(-1, 3)
    heights_m = 7 + 9 * draws[2][: len(planted_m)]
    # Kinds grow in stands, with strays among them.
    stand = np.sin(planted_m[:, 0] / 83) + np.sin(planted_m[:, 1] / 107) + np.sin(heights_m * 40)
    return Trees(planted_m, heights_m, np.select([stand > 0.8, stand < -1.5], [1, 2], 0))


def _noise(north_m: Floats, east_m: Floats, wavelength_m: float, dice: Random) -> Floats:
    """Smooth noise with a standard deviation of 1, as a sum of waves in random directions."""
    total, power = np.zeros_like(north_m), 0.0
    for _ in range(_WAVES):
        scale = 2 ** (3 * dice.random() - 1.5)
        heading_rad, phase_rad = dice.random() * math.tau, dice.random() * math.tau
        along_m = north_m * np.cos(heading_rad) + east_m * np.sin(heading_rad)
        total += scale * np.sin(along_m * math.tau / (wavelength_m * scale) + phase_rad)
        power += scale**2 / 2
    return total / float(np.sqrt(power))
