"""Seeded hills and woods."""

import math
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
    return Terrain(ticks_m, heights_m.round(3))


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
    spots_m = np.column_stack([north_m, east_m])[keep][: woods.trees]
    ground = pack_ground(field, terrain)
    feet_m = [(north, east, ground_at(ground, north, east).down_m) for north, east in spots_m]
    return Trees(np.array(feet_m).reshape(-1, 3), 7 + 9 * draws[2][keep][: woods.trees])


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
