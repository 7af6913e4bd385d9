"""The pictures that colour the world, made from the field's seed."""

from typing import Any

import numpy as np

from components.base.tables import Floats
from components.field import FlyingField, Terrain, Trees
from systems.render.light import SUN

NOISE_SIZE = 512
LAND_SIZE = 1024

_MEADOW = (0.36, 0.52, 0.20)
COVER_COLOURS = {
    "asphalt": (0.40, 0.40, 0.405),
    "grass": (0.39, 0.56, 0.21),
    "dirt": (0.56, 0.46, 0.33),
    "rough": (0.47, 0.50, 0.23),
}
_FOREST = (0.15, 0.29, 0.15)
_CROPS = np.array(
    [
        _MEADOW,
        (0.31, 0.48, 0.19),
        (0.43, 0.56, 0.22),
        (0.27, 0.44, 0.20),
        (0.50, 0.58, 0.25),
        (0.38, 0.53, 0.24),
        (0.70, 0.64, 0.33),
        (0.33, 0.50, 0.17),
        (0.60, 0.60, 0.29),
        (0.47, 0.41, 0.28),
    ],
    np.float32,
)
_PLOT_M = (170.0, 250.0)
_HEDGE_M = 3.5


def make_noise(seed: int) -> Floats:
    """A tile of grass blades or gravel, and one of broad patches, as two channels."""
    dice = np.random.default_rng(seed)
    channels = _fractal(dice, lowest=12, roughness=0.55), _fractal(dice, lowest=3, roughness=0.95)
    return 0.5 + 0.15 * np.stack(channels, -1)


def make_clouds(seed: int) -> Floats:
    """A tile of the clouds' cover and of their light. Cover counts from one third to two."""
    clouds = _fractal(np.random.default_rng(seed + 1), lowest=5, roughness=1.7)
    # Thick cloud is grey underneath, and brighter on the side where it thins toward the sun.
    slope = clouds - np.roll(clouds, (round(-5 * SUN.x), round(-5 * SUN.y)), (0, 1))
    return np.stack([0.12 + 0.45 * clouds, 1.3 - 0.42 * clouds + 0.45 * slope], -1)


def _fractal(dice: np.random.Generator, lowest: float, roughness: float) -> Floats:
    """Noise that wraps round, with a standard deviation of 1 and little below `lowest` waves."""
    waves = np.hypot(np.fft.fftfreq(NOISE_SIZE)[:, None], np.fft.rfftfreq(NOISE_SIZE)) * NOISE_SIZE
    strength = np.minimum(waves / lowest, 1) ** 2 / np.maximum(waves, lowest) ** roughness
    noise = np.fft.irfft2(strength * np.exp(2j * np.pi * dice.random(waves.shape)))
    return noise / float(noise.std())


def land_fraction(terrain: Terrain, at_m: Floats) -> Floats:
    """The land picture follows the terrain's grid, so it is finest where the flying is."""
    return np.interp(at_m, terrain.ticks_m, np.linspace(0, 1, len(terrain.ticks_m)))


def make_land(field: FlyingField, terrain: Terrain, trees: Trees) -> Floats:
    """The whole field from above, by north and then east: meadow, farms, forest and shade."""
    centres = (np.arange(LAND_SIZE) + 0.5) / LAND_SIZE
    lines = np.linspace(0, 1, len(terrain.ticks_m))
    # Single precision halves the time that this adds to every start.
    at_m: Any = np.interp(centres, lines, terrain.ticks_m).astype(np.float32)
    cover = _farms(field, at_m) if field.cover == "grass" else np.array(COVER_COLOURS[field.cover])
    return cover * _tree_shade(terrain, trees, at_m)[..., None]


def _farms(field: FlyingField, at_m: Floats) -> Floats:
    north_m, east_m = at_m[:, None], at_m[None, :]
    # Plots lie askew and their rows are staggered, so that no grid shows.
    rows = (0.92 * north_m + 0.39 * east_m + 45 * np.sin(east_m / 310)) / _PLOT_M[0] + 0.5
    row = np.floor(rows)
    columns = (0.92 * east_m - 0.39 * north_m + 55 * np.sin(north_m / 370)) / _PLOT_M[1]
    columns += np.sin(row * 2.4)
    column = np.floor(columns)
    luck = np.random.default_rng(field.seed).integers(0, 1000, (64, 64), np.int16)
    plot = luck[row.astype(np.int32) & 63, column.astype(np.int32) & 63]

    distance_m = np.hypot(north_m, east_m)
    runway_ends_m = (np.hypot(*r.centre_m) + r.length_m / 2 for r in field.runways)
    club_m = max(runway_ends_m, default=0.0) + 70
    is_forest = (plot > 800) & (distance_m > field.woods.radius_m) & (field.woods.trees > 0)
    crops = np.vstack([_CROPS, _FOREST]).astype(np.float32)
    colours = crops[np.where(is_forest, len(_CROPS), plot % len(_CROPS))]

    to_hedge_m = np.minimum(
        (0.5 - np.abs(rows - row - 0.5)) * _PLOT_M[0],
        (0.5 - np.abs(columns - column - 0.5)) * _PLOT_M[1],
    )
    hedge = (1 - to_hedge_m / (_HEDGE_M + distance_m / 120)).clip(0, 1)
    colours += (crops[-1] - colours) * (0.7 * hedge[..., None])
    farmed = ((distance_m - club_m) / 60).clip(0, 1)[..., None]
    mixed: Floats = crops[0] + (colours - crops[0]) * farmed
    return mixed


def _tree_shade(terrain: Terrain, trees: Trees, at_m: Floats) -> Floats:
    cast_m = trees.feet_m[:, :2] + np.outer(trees.heights_m, SUN[:2]) * (0.4 / SUN.z)
    row, column = (land_fraction(terrain, cast_m.T) * LAND_SIZE).astype(int).clip(1, LAND_SIZE - 2)
    texel_m = np.gradient(at_m)
    share = 0.5 * trees.heights_m**2 / (texel_m[row] * texel_m[column])
    shade = np.zeros((LAND_SIZE, LAND_SIZE), np.float32)
    for north, north_weight in zip((-1, 0, 1), (0.27, 0.46, 0.27)):
        for east, east_weight in zip((-1, 0, 1), (0.27, 0.46, 0.27)):
            np.add.at(shade, (row + north, column + east), share * north_weight * east_weight)
    light: Floats = 1 - 0.45 * np.minimum(shade, 1)
    return light
