"""A round's path, from one table that serves every gun.

Drag acts along the line of fire, and gravity is a small disturbance of that, as in Siacci's method.
Scaled by the round's drag and the air's density, what is left depends only on the Mach number at
which it started and on how long it has flown.
"""

import math
from functools import cache

import numpy as np

from components.base.jit.kernel import kernel
from components.base.math.scalars import GRAVITY_M_S2, TINY, lerp, locate
from components.base.math.vectors import DOWN, Vec, norm
from components.base.tables import Floats, Table
from components.tables import Tables
from components.weapons.gun import GunRow, PathRow, RoundRow
from systems.world.atmosphere import atmosphere, mach_of

# The G7 standard projectile, of the US Army's Ballistic Research Laboratory.
_G7_MACHS = (0, 0.7, 0.8, 0.85, 0.9, 0.95, 1, 1.05, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 4, 5)
_G7_DRAGS = (
    *(0.1198, 0.1202, 0.1242, 0.1306, 0.1464, 0.2054, 0.3803, 0.4043, 0.4014),
    *(0.3884, 0.3580, 0.3315, 0.3117, 0.2980, 0.2697, 0.2424, 0.1935, 0.1618),
)
_MACHS, _TOP_MACH = 121, 6.0
_TIMES, _LAST_TIME = 97, 36.0  # spaced by their square roots
_SUBSTEPS = 4
_SCALE_HEIGHT_M = 9500.0


def standard_drag(machs: Floats) -> Floats:
    return np.interp(machs, _G7_MACHS, _G7_DRAGS)


@cache
def path_table() -> Table[PathRow]:
    """By Mach number and time. Speeds are over the first, and time is in 1/`slowing_per_s`."""
    machs = np.linspace(0, _TOP_MACH, _MACHS)

    def slowing(speeds: Floats) -> Floats:
        return standard_drag(machs * speeds) * speeds**2

    def rates(state: Floats) -> Floats:
        speed, across, along = state[:3]
        stiffness = (slowing(speed * 1.01) - slowing(speed * 0.99)) / (0.02 * speed)
        losses = slowing(speed), slowing(speed) / speed * across, stiffness * along
        return np.array([-losses[0], 1 - losses[1], 1 - losses[2], speed, across, along])

    state, shares = np.zeros((6, _MACHS)), np.ones((_MACHS, _TIMES, 3))
    state[0], times = 1, np.linspace(0, 1, _TIMES) ** 2 * _LAST_TIME
    for column, time in enumerate(times[1:], 1):
        dt = (time - times[column - 1]) / _SUBSTEPS
        for _ in range(_SUBSTEPS):
            state += dt * rates(state + 0.5 * dt * rates(state))
        shares[:, column] = state[3:].T / (time, time**2 / 2, time**2 / 2)
    return Table(PathRow, shares)


@kernel
def prepare_round(tables: Tables, gun: GunRow, shot: RoundRow) -> None:
    air = atmosphere(tables.ground.elevation_m - shot.origin_m.z, tables.ground.warming_k)
    speed_m_s = norm(shot.velocity_m_s - tables.weather.wind_m_s)
    shot.mach = mach_of(air, speed_m_s)
    shot.slowing_per_s = air.density_kg_m3 * gun.drag_m2_kg * speed_m_s


@kernel
def place_m(tables: Tables, shot: RoundRow, age_s: float) -> Vec:
    """It drifts with the steady wind, and feels no gust."""
    wind_m_s = tables.weather.wind_m_s
    velocity_m_s = shot.velocity_m_s - wind_m_s
    # The air a third of the way along stands for all of it.
    density = max(1.0 + velocity_m_s.z * age_s * (0.3 / _SCALE_HEIGHT_M), 0.1)
    onward, across, along = shares_left(tables, shot.mach, shot.slowing_per_s * density * age_s)
    fall_m = 0.5 * GRAVITY_M_S2 * age_s * age_s
    sideways_m2_s2 = velocity_m_s.x**2 + velocity_m_s.y**2
    steepness_s_m = velocity_m_s.z / (sideways_m2_s2 + velocity_m_s.z**2 + TINY)
    onward_s = age_s * onward + fall_m * (along - across) * steepness_s_m
    return shot.origin_m + wind_m_s * age_s + velocity_m_s * onward_s + DOWN * (fall_m * across)


@kernel
def shares_left(tables: Tables, mach: float, time: float) -> Vec:
    line, between_lines = locate(mach * ((_MACHS - 1) / _TOP_MACH), _MACHS)
    column, between_columns = locate(math.sqrt(time / _LAST_TIME) * (_TIMES - 1), _TIMES)
    slower = _along_line(tables, line, column, between_columns)
    faster = _along_line(tables, line + 1, column, between_columns)
    return slower + (faster - slower) * between_lines


@kernel
def _along_line(tables: Tables, line: int, column: int, fraction: float) -> Vec:
    first = line * _TIMES + column
    early, late = tables[PathRow][first], tables[PathRow][first + 1]
    return Vec(
        lerp(early.onward, late.onward, fraction),
        lerp(early.falling_across, late.falling_across, fraction),
        lerp(early.falling_along, late.falling_along, fraction),
    )


def life_s(drag_m2_kg: float, muzzle_m_s: float) -> float:
    """Four seconds, or for a light round until the table ends, by when it is spent."""
    return min(4.0, _LAST_TIME / (1.6 * drag_m2_kg * muzzle_m_s))
