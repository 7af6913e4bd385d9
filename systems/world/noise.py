"""Smooth noise that never repeats, for shaping and colouring the land."""

import math
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from components.base.tables import Floats

_WAVES = 20


def ramp(start: float, end: float, values: ArrayLike) -> Floats:
    """0 at `start` and 1 at `end`, with level ends."""
    fractions: Floats = ((np.asarray(values) - start) / (end - start)).clip(0, 1)
    return fractions * fractions * (3 - 2 * fractions)


def _waves(wavelength_m: float, dice: Random) -> tuple[Floats, Floats, Floats]:
    """Wave numbers to the north and to the east, and phases."""
    size, heading, phase = np.array([dice.random() for _ in range(3 * _WAVES)]).reshape(3, -1)
    per_m = math.tau / (wavelength_m * 2 ** (1.4 * size - 0.7))
    heading_rad = (heading + np.arange(_WAVES)) * math.pi / _WAVES
    return per_m * np.cos(heading_rad), per_m * np.sin(heading_rad), phase * math.tau


def noise_at(north_m: Floats, east_m: Floats, wavelength_m: float, dice: Random) -> Floats:
    """A sum of waves in all directions, with a standard deviation of 1."""
    north_per_m, east_per_m, phases_rad = _waves(wavelength_m, dice)
    angles_rad = np.outer(north_m, north_per_m) + np.outer(east_m, east_per_m) + phases_rad
    total: Floats = np.sin(angles_rad).sum(axis=1)
    return total * math.sqrt(2 / _WAVES)


def grid_noise(ticks_m: Floats, wavelength_m: float, dice: Random) -> Floats:
    """The same on a square grid, fading where that is too coarse for it.

    sin(a + b) = sin a cos b + cos a sin b makes it one product of two thin matrices.
    """
    north_per_m, east_per_m, phases_rad = _waves(wavelength_m, dice)
    north_rad, east_rad = np.outer(ticks_m, north_per_m) + phases_rad, np.outer(ticks_m, east_per_m)
    held = ramp(1.5, 3.5, wavelength_m / np.gradient(ticks_m))[:, None]
    rows = np.hstack([np.sin(north_rad), np.cos(north_rad)]) * held * math.sqrt(2 / _WAVES)
    columns = np.hstack([np.cos(east_rad), np.sin(east_rad)]) * held
    total: Floats = rows.astype(ticks_m.dtype) @ columns.astype(ticks_m.dtype).T
    return total
