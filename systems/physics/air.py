"""The air around each body, with wind as a function of place, time and seed."""

import math
from random import Random

from components.base.kernel import kernel
from components.base.scalars import smoothstep
from components.base.vectors import (
    NULL,
    Vec,
    across,
    cross,
    dot,
    outer,
    rotation,
    transpose,
    turned,
    unit,
)
from components.mass import BodyRow
from components.weather import EddyRow, Wind
from systems.contact.ground import ground_at
from systems.physics.atmosphere import atmosphere
from systems.physics.tables import Tables

GUSTS_M_S = {"none": 0.0, "light": 0.5, "moderate": 1.0, "severe": 2.0}
"""The root mean square of each component."""
_EDDY_COUNT = 16
_SHORTEST_EDDY_M, _LONGEST_EDDY_M = 6.0, 600.0
_TURBULENCE_SCALE_M = 30.0


def steady_wind_m_s(wind: Wind) -> Vec:
    from_rad = math.radians(wind.from_deg)
    return Vec(math.cos(from_rad), math.sin(from_rad), 0.0) * -wind.speed_m_s


def make_eddies(wind: Wind, seed: int) -> list[EddyRow]:
    """Plane waves that add up to Dryden's energy spectrum, and drift with the wind."""
    if not GUSTS_M_S[wind.turbulence]:
        return []
    dice = Random(seed)
    ratio = (_LONGEST_EDDY_M / _SHORTEST_EDDY_M) ** (1 / _EDDY_COUNT)
    waves_per_m = [
        math.tau / (_SHORTEST_EDDY_M * ratio ** (band + dice.random()))
        for band in range(_EDDY_COUNT)
    ]
    scaled = [wave * _TURBULENCE_SCALE_M for wave in waves_per_m]
    energies = [k**5 / (1 + k**2) ** 3 for k in scaled]  # E(k)·k, since the bands are even in log k
    eddies = []
    for wave_per_m, energy in zip(waves_per_m, energies):
        direction = _any_direction(dice)
        speed_m_s = GUSTS_M_S[wind.turbulence] * math.sqrt(6 * energy / sum(energies))
        # An eddy drifts with the wind and also turns over by itself, so calm air is gusty too.
        drift_m_s = dot(direction, steady_wind_m_s(wind)) + GUSTS_M_S[wind.turbulence]
        eddy = EddyRow(
            wave_per_m=direction * wave_per_m,
            amplitude_m_s=unit(cross(direction, _any_direction(dice))) * speed_m_s,
            phase_rad=dice.random() * math.tau,
            frequency_rad_s=wave_per_m * drift_m_s,
        )
        eddies.append(eddy)
    return eddies


def _any_direction(dice: Random) -> Vec:
    down, around_rad = 2 * dice.random() - 1, dice.random() * math.tau
    level = math.sqrt(1 - down**2)
    return Vec(level * math.cos(around_rad), level * math.sin(around_rad), down)


@kernel
def sample_air(tables: Tables, body: BodyRow) -> None:
    position_m = body.motion.position_m
    ground = ground_at(tables.ground, position_m.x, position_m.y)
    body.height_m = ground.down_m - position_m.z
    body.ground_down = ground.inward
    body.air = atmosphere(tables.ground.elevation_m - position_m.z)


@kernel
def sample_wind(tables: Tables, body: BodyRow) -> None:
    time_s = tables.step * tables.step_s
    blocked = 1.0 - smoothstep(0.0, 8.0, body.height_m)  # air can't blow through the ground
    wind_m_s, gradient = tables.wind_m_s, NULL
    for eddy in tables.eddies:
        amplitude_m_s = eddy.amplitude_m_s
        amplitude_m_s += (across(amplitude_m_s, body.ground_down) - amplitude_m_s) * blocked
        phase_rad = dot(eddy.wave_per_m, body.motion.position_m) + eddy.phase_rad
        phase_rad -= eddy.frequency_rad_s * time_s
        wind_m_s += amplitude_m_s * math.sin(phase_rad)
        gradient += outer(amplitude_m_s, eddy.wave_per_m * math.cos(phase_rad))
    body.wind_m_s = wind_m_s
    body.wind_gradient = turned(gradient, transpose(rotation(body.motion.attitude)))
