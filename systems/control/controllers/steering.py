"""Flying on the wings: from a bank and a climb to rates of turn, and from those to sticks."""

import math
from typing import NamedTuple

from components.base.jit.kernel import kernel, subroutine
from components.base.math.scalars import GRAVITY_M_S2, TINY, angle_of, clamp, smoothstep
from components.base.math.vectors import Vec, norm, to_euler
from components.control.autopilot import AutopilotRow, HandlingRow
from components.structure.body import BodyRow
from systems.physics.dynamics.airflow import airflow_of

_MOST_PULL_G = 2.5


class NavState(NamedTuple):
    """What a pilot's instruments show."""

    roll_rad: float
    pitch_rad: float
    yaw_rad: float
    speed_m_s: float
    alpha_rad: float
    beta_rad: float
    climb_m_s: float
    ground_m_s: float
    track_rad: float
    thinness: float
    """Its airspeed over that of the same dynamic pressure where its handling was measured."""


@subroutine
def nav_state(body: BodyRow, handling: HandlingRow) -> NavState:
    roll_rad, pitch_rad, yaw_rad = to_euler(body.motion.attitude)
    air_m_s = airflow_of(body, body.motion).velocity_m_s
    north, east, down = body.motion.velocity_m_s
    speed_m_s = max(norm(air_m_s), 0.5)
    alpha_rad, beta_rad = angle_of(air_m_s.z, air_m_s.x), air_m_s.y / speed_m_s
    ground_m_s = math.sqrt(north**2 + east**2)
    track_rad = angle_of(east, north) if ground_m_s > 0.5 else yaw_rad
    thinness = math.sqrt(handling.density_kg_m3 / body.air.density_kg_m3) + TINY
    return NavState(
        roll_rad,
        pitch_rad,
        yaw_rad,
        speed_m_s,
        alpha_rad,
        beta_rad,
        -down,
        ground_m_s,
        track_rad,
        thinness,
    )


@kernel
def wrapped(angle_rad: float) -> float:
    return (angle_rad + math.pi) % math.tau - math.pi


@subroutine
def wing_rates_rad_s(
    handling: HandlingRow,
    memory: AutopilotRow,
    nav: NavState,
    bank_rad: float,
    climb_m_s: float,
    step_s: float,
) -> Vec:
    """It rolls upright before it pulls, and never pulls into a stall or past a few g."""
    roll_per_s, pitch_per_s, _ = handling.angle_gains_per_s
    path_rad = math.asin(clamp(climb_m_s / nav.speed_m_s, -0.6, 0.6))
    short_rad = path_rad - math.asin(clamp(nav.climb_m_s / nav.speed_m_s, -1.0, 1.0))
    memory.alpha_rad += clamp(short_rad, -0.05, 0.05) * 0.25 * pitch_per_s * step_s
    memory.alpha_rad = clamp(memory.alpha_rad, -0.15, handling.stall_rad)
    low_rad = path_rad + memory.alpha_rad + 0.5 * short_rad - nav.pitch_rad
    low_rad *= smoothstep(0.0, 0.6, math.cos(nav.roll_rad))
    low_rad = min(low_rad, 0.85 * handling.stall_rad - nav.alpha_rad)
    turn_rad_s = GRAVITY_M_S2 / nav.speed_m_s * math.tan(clamp(nav.roll_rad, -1.0, 1.0))
    turn_rad_s *= smoothstep(0.0, 0.4, math.cos(nav.roll_rad))
    most_rad_s = min(_MOST_PULL_G * GRAVITY_M_S2 / nav.speed_m_s, 2.0)
    return Vec(
        roll_per_s * clamp(wrapped(bank_rad - nav.roll_rad), -0.6, 0.6),
        clamp(
            pitch_per_s * low_rad + turn_rad_s * math.sin(nav.roll_rad),
            -0.6 * most_rad_s,
            most_rad_s,
        ),
        turn_rad_s * math.cos(nav.roll_rad),
    )


@kernel
def _stick(
    wanted_rad_s: float,
    rate_rad_s: float,
    power_rad_s2: float,
    full_rad_s: float,
    gain_per_s: float,
) -> tuple[float, float]:
    """The stick for a rate, and for its error alone. With no control there is neither."""
    if not full_rad_s > 0.02:
        return 0.0, 0.0
    error_rad_s = wanted_rad_s - rate_rad_s
    urging = error_rad_s * gain_per_s / power_rad_s2
    return wanted_rad_s / full_rad_s + urging, error_rad_s / full_rad_s + urging


@subroutine
def sticks_for(
    handling: HandlingRow,
    memory: AutopilotRow,
    nav: NavState,
    wanted_rad_s: Vec,
    rate_rad_s: Vec,
    learning_s: float,
) -> Vec:
    """The rudder takes out sideslip, unless it is all that there is to bank with."""
    speed = max(nav.speed_m_s / (nav.thinness * handling.cruise_m_s), 0.6)
    powers, rates = handling.powers_rad_s2 * speed**2, handling.rates_rad_s * speed
    gains, angle_gains = handling.rate_gains_per_s, handling.angle_gains_per_s
    roll, roll_error = _stick(wanted_rad_s.x, rate_rad_s.x, powers.x, rates.x, gains.x)
    pitch, pitch_error = _stick(wanted_rad_s.y, rate_rad_s.y, powers.y, rates.y, gains.y)
    roll, pitch, yaw = roll + memory.sticks.x, pitch + memory.sticks.y, 0.0
    more_roll = roll_error * 0.3 * angle_gains.x * learning_s * (abs(roll) < 1)
    more_pitch = pitch_error * 0.5 * angle_gains.y * learning_s * (abs(pitch) < 1.5)
    memory.sticks = _within_travel(memory.sticks + Vec(more_roll, more_pitch, 0.0))
    if handling.slip_rad > 0.0:
        yaw = (
            0.7 * nav.beta_rad / handling.slip_rad + 0.5 * (wanted_rad_s.z - rate_rad_s.z) / rates.z
        )
    if handling.banks_by_yaw:
        roll, yaw = 0.0, roll
    return _within_travel(Vec(roll, pitch, yaw))


@kernel
def _within_travel(sticks: Vec) -> Vec:
    return Vec(clamp(sticks.x, -1.0, 1.0), clamp(sticks.y, -1.0, 1.0), clamp(sticks.z, -1.0, 1.0))
