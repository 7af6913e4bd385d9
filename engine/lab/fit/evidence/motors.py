"""Firmwares number a multirotor's motors differently, so each is known by how it tips it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from aircraft.assembly import assemble
from components.base.errors import InputError
from components.base.tables import Floats
from components.propulsion.motor import MotorRow
from components.propulsion.propeller import RotorRow
from engine.analysis.bench import Bench
from engine.lab.fit.evidence.measured import Measured, on_times, samples, smoothed
from engine.lab.flight_log.headers import MOTORS
from engine.lab.flight_log.reader import FlightLog

_MOTOR_LAG_S, _MOTOR_TREND_S = 0.04, 0.5


class Match(NamedTuple):
    quantity: str
    part: str
    command: int
    turns: Floats
    """How it rolls, pitches and yaws the aircraft, from -1 to 1."""


def logged_motors(log: FlightLog) -> list[str]:
    return [name for name in MOTORS if name in log.trace and np.nanmax(log.trace[name]) > 0]


def match_motors(bench: Bench, log: FlightLog, measured: Measured) -> Iterator[Match]:
    simulation, names = bench.simulation, logged_motors(log)
    rotors = simulation.tables[RotorRow]
    lifters = [motor for motor in simulation.tables[MotorRow] if rotors[motor.rotor].axis.z < -0.7]
    if len(names) != len(lifters) or len(names) < 3:
        raise InputError(
            f"{log.name}: has the outputs of {len(names)} motors, and "
            f"{simulation.bundles[0].name} has {len(lifters)} that lift it. Its sticks only show "
            "the flight controller, so a fit needs each motor, as in --column motor_1=NAME."
        )
    discs = [rotors[motor.rotor] for motor in lifters]
    arms_m = np.array([disc.centre_m - bench.tunnel.body.cg_m for disc in discs])
    turns = np.column_stack([-arms_m[:, 1], arms_m[:, 0], [disc.handedness for disc in discs]])
    turns /= np.abs(turns).max(axis=0) + 1e-12
    seen = _turns_seen(log, names, measured)
    logged, placed = linear_sum_assignment(seen @ (turns * (1, 1, 0.1)).T, maximize=True)
    if seen[logged, 2] @ turns[placed, 2] < -0.1 * len(names):
        raise InputError(
            f"{log.name}: its motors yaw it the other way. Change each propeller's 'spin'."
        )
    parts = assemble(simulation.bundles[0], slot=0)
    for column, place in zip(logged, placed):
        motor = lifters[place]
        part = parts[simulation.layout.rotors[motor.rotor].part].part
        yield Match(names[column], part.name, motor.command, turns[place])


def _turns_seen(log: FlightLog, names: list[str], measured: Measured) -> Floats:
    """How each motor's lead over the others goes with the acceleration about each axis."""
    times_s, step_s = measured.times_s, measured.step_s
    outputs = np.column_stack([on_times(*samples(log, n), times_s - _MOTOR_LAG_S) for n in names])
    leads = outputs - outputs.mean(axis=1, keepdims=True)
    leads -= smoothed(leads, _MOTOR_TREND_S, step_s)
    turning = np.gradient(measured.rates_rad_s, step_s, axis=0)
    leads, turning = (np.nan_to_num(smoothed(each, 0.06, step_s)) for each in (leads, turning))
    together = leads.T @ (turning / (np.linalg.norm(turning, axis=0) + 1e-12))
    found: Floats = together / (np.linalg.norm(leads, axis=0)[:, None] + 1e-12)
    return found
