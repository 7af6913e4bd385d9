"""The linear model's step: derivatives, and a correction that the full model renews now and then.

The derivatives give the quick answer to sticks and gusts. The correction gives all that they miss,
such as thrust, induced drag and Mach effects.
"""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.math.scalars import GRAVITY_M_S2
from components.base.math.vectors import (
    DOWN,
    NO_LOAD,
    Mat,
    Quat,
    Vec,
    Wrench,
    compose,
    dot,
    norm,
    normalised,
    rotation,
    transpose,
)
from components.control.servo import ServoRow
from components.flight.level_of_detail import LevelOfDetailRow
from components.structure.body import BodyRow, Motion
from components.tables import Tables
from systems.physics.dynamics.airflow import Airflow, airflow_of
from systems.physics.dynamics.rigid_body import angular_acceleration

_FOLLOWING_S = 0.15  # the lag with which it takes up a new correction or a new wind


@kernel
def derived_load(
    tables: Tables, aircraft: AircraftRow, lod: LevelOfDetailRow, airflow: Airflow
) -> Wrench:
    velocity_m_s, rate_rad_s = airflow
    speed_m_s, by_servos = norm(velocity_m_s), NO_LOAD
    for servo in aircraft[ServoRow]:
        by_servos += servo.effect * servo.angle_rad
    by_motion = Wrench(
        lod.force_by_velocity @ velocity_m_s + lod.force_by_rate @ rate_rad_s,
        lod.moment_by_velocity @ velocity_m_s + lod.moment_by_rate @ rate_rad_s,
    )
    return (by_motion + by_servos * speed_m_s) * (lod.density_kg_m3 * speed_m_s)


@kernel
def fly_linear_model(
    tables: Tables, aircraft: AircraftRow, lod: LevelOfDetailRow, body: BodyRow
) -> None:
    """By the symplectic Euler method, with each axis's own damping taken implicitly."""
    dt, share = tables.step_s, min(tables.step_s / _FOLLOWING_S, 1.0)
    body.wind_m_s += (lod.wind_m_s - body.wind_m_s) * share
    lod.correction = lod.correction * (1.0 - share) + lod.shortfall * share
    airflow = airflow_of(body, body.motion)
    lod.load = derived_load(tables, aircraft, lod, airflow) + lod.correction
    body.load_g = lod.load.force_n * (1.0 / (body.mass_kg * GRAVITY_M_S2))

    position_m, attitude, velocity_m_s, rate_rad_s = body.motion
    gained_m_s = (rotation(attitude) @ body.load_g + DOWN) * (GRAVITY_M_S2 * dt)
    spin_up = angular_acceleration(body, rate_rad_s, lod.load.moment_n_m)
    damping = lod.moment_by_rate * (-0.5 * dt * lod.density_kg_m3 * norm(airflow.velocity_m_s))
    rate_rad_s += _damped(spin_up * dt, body.inverse_inertia, transpose(damping))
    half_turn = rate_rad_s * (0.5 * dt)
    body.motion = Motion(
        position_m + (velocity_m_s + gained_m_s * 0.5) * dt,
        normalised(compose(attitude, Quat(1.0, half_turn.x, half_turn.y, half_turn.z))),
        velocity_m_s + gained_m_s,
        rate_rad_s,
    )


@kernel
def _damped(change_rad_s: Vec, inverse_inertia: Mat, damping: Mat) -> Vec:
    return Vec(
        change_rad_s.x / (1.0 + max(dot(inverse_inertia.x, damping.x), 0.0)),
        change_rad_s.y / (1.0 + max(dot(inverse_inertia.y, damping.y), 0.0)),
        change_rad_s.z / (1.0 + max(dot(inverse_inertia.z, damping.z), 0.0)),
    )
