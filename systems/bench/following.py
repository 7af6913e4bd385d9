"""An aircraft that is held to a log for a moment, and then let go with the log's commands."""

import math

from components.aircraft import AircraftRow
from components.base.jit.entry import entry
from components.base.jit.kernel import kernel
from components.base.math.scalars import TINY, clamp
from components.base.math.vectors import (
    NO_LOAD,
    ZERO,
    Quat,
    Vec,
    norm,
    rotation,
    to_euler,
    unit,
)
from components.base.tables import Row, Span, Table
from components.control.channels import CommandRow
from components.propulsion.battery import BatteryRow
from components.structure.body import BodyRow, Motion
from components.structure.mass import PieceRow
from components.tables import Tables
from systems.physics.dynamics.airflow import Airflow, airflow_of
from systems.schedule import ACTUATE, POWER
from systems.stepping.integrate import air_load, integrate, meet_air
from systems.stepping.level_of_detail import settle_full_model

_SETTLING_S, _SETTLINGS = 2.0, 12
_PROBE_M_S = 0.1
# The share of its error that each step takes out. Sideways an accelerometer says less.
_SIDEWAYS_GAIN, _DOWNWARD_GAIN = 0.15, 0.4
_DOUBT_PER_S2 = 0.04  # an accelerometer's error over a gust's speed, squared
_MOST_SIDESLIP = 0.4


class ReleaseRow(Row):
    position_m: Vec
    attitude: Quat
    least_sine: float = 0.0
    most_sine: float = 0.0
    """Of the angle of attack between its stalls. With no room, its airflow is taken as logged."""


class HeldRow(Row):
    """The log at one step before the release, in body axes."""

    velocity_m_s: Vec
    """Through the air. Gusts are missing from it, so its direction is only a first guess."""
    rate_rad_s: Vec
    force_m_s2: Vec


class SignalRow(Row):
    """One actuator's command in one step."""

    value: float


class SensedRow(Row):
    rate_rad_s: Vec
    force_m_s2: Vec
    airspeed_m_s: float
    climb_m_s: float
    angles_rad: Vec
    current_a: float


@entry
def follow(
    tables: Tables,
    release: ReleaseRow,
    held: Table[HeldRow],
    signals: Table[SignalRow],
    sensed: Table[SensedRow],
) -> None:
    """`signals` has every command for each step, held or free. The first `sensed` is the release.

    The air is calm, since a steady wind changes nothing that the aircraft can feel.
    """
    aircraft = tables.aircraft[0]
    body = tables.bodies[aircraft.pieces.start]
    _hold(tables, aircraft, body, release, held, signals)
    _sense(aircraft, body, sensed[0])
    for step in range(1, len(sensed)):
        _actuate(tables, aircraft, signals, len(held) + step - 1, tables.step_s)
        POWER(tables, aircraft, tables.step_s)
        meet_air(tables, aircraft, body)
        integrate(tables, aircraft, body, tables.step_s)
        _sense(aircraft, body, sensed[step])


@kernel
def _hold(
    tables: Tables,
    aircraft: AircraftRow,
    body: BodyRow,
    release: ReleaseRow,
    held: Table[HeldRow],
    signals: Table[SignalRow],
) -> None:
    """Servos, propellers and wakes catch up, and the airflow turns until the load is as logged."""
    gust_m_s, slopes_per_s = ZERO, ZERO
    _place(body, release, held[0], gust_m_s)
    for _ in range(_SETTLINGS):
        _actuate(tables, aircraft, signals, 0, _SETTLING_S)
        settle_full_model(tables, aircraft, body, _SETTLING_S)
    has_room = release.most_sine > release.least_sine
    if has_room:
        slopes_per_s = _slopes_per_s(tables, aircraft, body)
    for step in range(len(held)):
        logged = held[step]
        _place(body, release, logged, gust_m_s)
        _actuate(tables, aircraft, signals, step, tables.step_s)
        POWER(tables, aircraft, tables.step_s)
        meet_air(tables, aircraft, body)
        force_n = air_load(tables, aircraft, body, airflow_of(body, body.motion)).force_n
        if has_room:
            excess_m_s2 = force_n / body.mass_kg - logged.force_m_s2
            _, side_m_s, down_m_s = logged.velocity_m_s + Vec(
                0.0,
                _nudged(gust_m_s.y, excess_m_s2.y, slopes_per_s.y, _SIDEWAYS_GAIN),
                _nudged(gust_m_s.z, excess_m_s2.z, slopes_per_s.z, _DOWNWARD_GAIN),
            )
            speed_m_s = norm(logged.velocity_m_s)
            side_m_s = clamp(side_m_s, -_MOST_SIDESLIP * speed_m_s, _MOST_SIDESLIP * speed_m_s)
            down_m_s = clamp(
                down_m_s, release.least_sine * speed_m_s, release.most_sine * speed_m_s
            )
            gust_m_s = Vec(logged.velocity_m_s.x, side_m_s, down_m_s) - logged.velocity_m_s


@kernel
def _nudged(gust_m_s: float, excess_m_s2: float, slope_per_s: float, gain: float) -> float:
    """Toward the least squares of the load's error and of the gust that would explain it."""
    pull = slope_per_s * excess_m_s2 - _DOUBT_PER_S2 * gust_m_s
    return gust_m_s + gain * pull / (slope_per_s**2 + _DOUBT_PER_S2)


@kernel
def _slopes_per_s(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> Vec:
    """How hard the air pushes back on a drift sideways or down, for each kilogram and m/s."""
    velocity_m_s, rate_rad_s = airflow_of(body, body.motion)
    level_m_s = Vec(norm(velocity_m_s), 0.0, 0.0)
    drifting_m_s = level_m_s + Vec(0.0, _PROBE_M_S, _PROBE_M_S)
    change_n = air_load(tables, aircraft, body, Airflow(level_m_s, rate_rad_s)).force_n
    change_n -= air_load(tables, aircraft, body, Airflow(drifting_m_s, rate_rad_s)).force_n
    slopes_per_s = change_n / (_PROBE_M_S * body.mass_kg)
    return Vec(0.0, math.fabs(slopes_per_s.y), math.fabs(slopes_per_s.z))


@kernel
def _place(body: BodyRow, release: ReleaseRow, logged: HeldRow, gust_m_s: Vec) -> None:
    velocity_m_s = logged.velocity_m_s
    if norm(velocity_m_s) > TINY:
        velocity_m_s = unit(velocity_m_s + gust_m_s) * norm(velocity_m_s)
    velocity_m_s = rotation(release.attitude) @ velocity_m_s
    body.motion = Motion(release.position_m, release.attitude, velocity_m_s, logged.rate_rad_s)


@kernel
def _actuate(
    tables: Tables, aircraft: AircraftRow, signals: Table[SignalRow], step: int, step_s: float
) -> None:
    commands = aircraft[CommandRow]
    count = len(commands)
    for command, signal in zip(commands, signals[Span(step * count, (step + 1) * count)]):
        command.value = signal.value
    ACTUATE(tables, aircraft, step_s)


@kernel
def _sense(aircraft: AircraftRow, body: BodyRow, sensed: SensedRow) -> None:
    load = NO_LOAD
    for piece in aircraft[PieceRow]:
        load += piece.load
    _, attitude, velocity_m_s, rate_rad_s = body.motion
    sensed.rate_rad_s, sensed.force_m_s2 = rate_rad_s, load.force_n / body.mass_kg
    sensed.airspeed_m_s, sensed.climb_m_s = norm(velocity_m_s), -velocity_m_s.z
    sensed.angles_rad, sensed.current_a = to_euler(attitude), 0.0
    for battery in aircraft[BatteryRow]:
        sensed.current_a += battery.current_a
