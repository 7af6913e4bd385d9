"""Thermals: columns of rising air in rings of sink, which drift, grow and die."""

import math
from collections.abc import Iterator
from itertools import product
from random import Random

from components.base.jit.kernel import kernel
from components.base.math.scalars import clamp, smoothstep
from components.base.math.vectors import DOWN, ZERO, Vec, dot, unit
from components.world.weather import ThermalRow, Weather

CORES_M_S = {"none": 0.0, "weak": 1.5, "moderate": 2.5, "strong": 4.0}
TILE_M = 1600.0  # after which the pattern repeats
_A_SIDE = 4
_LIFE_S = 900.0
_FIRST_M = 140.0
_TOP_M = 1200.0


def make_thermals(core_m_s: float, wind_m_s: Vec, dice: Random) -> Iterator[ThermalRow]:
    """The first is in its prime upwind of the datum, or to the north if there is no wind."""
    first_m = (unit(wind_m_s) if any(wind_m_s) else Vec(-1.0, 0.0, 0.0)) * -_FIRST_M
    for row, column in product(range(_A_SIDE if core_m_s else 0), repeat=2):
        chance = 1.0 if row or column else 0.0
        stray = Vec(dice.random() - 0.5, dice.random() - 0.5, 0) * (0.6 * chance)
        cell = Vec(row, column, 0) + stray
        yield ThermalRow(
            centre_m=first_m + cell * (TILE_M / _A_SIDE),
            radius_m=dice.uniform(60, 90),
            rise_m_s=core_m_s * (1 + chance * dice.uniform(-0.35, 0.25)),
            phase_rad=0.6 + chance * dice.random() * math.tau,
        )


@kernel
def vigour(thermal: ThermalRow, time_s: float) -> float:
    return clamp(0.5 + math.sin(thermal.phase_rad + math.tau * time_s / _LIFE_S), 0.0, 1.0)


@kernel
def from_core_m(weather: Weather, thermal: ThermalRow, position_m: Vec, time_s: float) -> Vec:
    """Level, and from the nearest of its repeats."""
    north_m, east_m, _ = position_m - thermal.centre_m - weather.wind_m_s * time_s
    half_m = 0.5 * TILE_M
    return Vec((north_m + half_m) % TILE_M - half_m, (east_m + half_m) % TILE_M - half_m, 0.0)


@kernel
def rise_at(weather: Weather, position_m: Vec, height_m: float, time_s: float) -> tuple[Vec, Vec]:
    """The air's velocity, and the gradient of its downward part.

    Gedeon's profile, (1 - r²)·exp(-r²), whose ring takes down just what its core brings up.
    """
    grown = smoothstep(0.0, 25.0, height_m) * smoothstep(_TOP_M, 0.75 * _TOP_M, height_m)
    width = 0.6 + 0.4 * smoothstep(0.0, 300.0, height_m)
    rise_m_s, slope_per_s = 0.0, ZERO
    for thermal in weather.thermals:
        radius_m = thermal.radius_m * width
        out = from_core_m(weather, thermal, position_m, time_s) / radius_m
        r2 = dot(out, out)
        if r2 < 12.0:
            bell_m_s = thermal.rise_m_s * grown * vigour(thermal, time_s) * math.exp(-r2)
            rise_m_s += bell_m_s * (1.0 - r2)
            slope_per_s += out * (2.0 * bell_m_s * (2.0 - r2) / radius_m)
    return DOWN * -rise_m_s, slope_per_s
