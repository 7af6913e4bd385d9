"""An aircraft flown through a log's stretches, each from where the log has it."""

import math
from typing import NamedTuple

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.spatial.transform import Rotation

from components.base.math.scalars import GRAVITY_M_S2
from components.base.math.vectors import LEVEL, Quat
from components.base.tables import Floats, Table
from components.control.servo import ServoRow
from components.flight.rate import STEP_S
from components.propulsion.battery import BatteryRow, VoltageRow
from components.propulsion.motor import MotorRow
from engine.analysis.bench import Bench
from engine.lab.fit.evidence.measured import ANGLES, FORCES, RATES, resampled
from engine.lab.fit.evidence.stretches import HELD_S, Indices, Stretches
from systems.bench.following import HeldRow, ReleaseRow, SensedRow, SignalRow, follow

_LARGEST = 1e4  # of anything that is sensed, should a trial's numbers run away
_LEAST_CHARGE = 0.15  # a long log may have had more than one pack


class Conditions(NamedTuple):
    """What belongs to a log and its day, but can only be found with the aircraft."""

    delay_s: float = 0.0
    """From a logged command to its servo, and from the motion to its logging."""
    roll_trim: float = 0.0
    pitch_trim: float = 0.0
    yaw_trim: float = 0.0
    throttle_trim: float = 0.0
    """What is added at a third of the throttle, since speed controllers differ in their curves."""
    tilt_rad: float = 0.0
    """The sensors point so far above the aircraft's X."""
    gyro_tilt_rad: float = 0.0
    """The gyro points so much higher still, as it seems to if the logged pitch has a bias."""
    ax_bias_m_s2: float = 0.0
    """What is left of it after the calibration."""
    ahead_m: float = 0.0
    below_m: float = 0.0
    """The accelerometer's place, from the centre of gravity."""


class Flown(NamedTuple):
    errors: Floats
    """By stretch, time and name: what was flown, less what was logged."""
    currents_a: Floats
    """Each stretch's mean."""


def fly(
    bench: Bench, stretches: Stretches, which: Indices, day: Conditions, charges: Floats | None
) -> Flown:
    """`charges` has the packs' at the start of each of the log's stretches."""
    tunnel, firsts = bench.tunnel, stretches.rows[which, 0]
    logged_s = stretches.step_s * np.arange(stretches.rows.shape[1])
    held_count, free_count = round(HELD_S / STEP_S), math.ceil(logged_s[-1] / STEP_S) + 1
    ends_s = stretches.times_s[firsts, None] + STEP_S * np.arange(1 - held_count, free_count + 1)
    commands = stretches.commands(ends_s - STEP_S / 2 - day.delay_s)
    commands += np.array([day.roll_trim, day.pitch_trim, day.yaw_trim]) @ stretches.rigging.trims
    throttles = stretches.rigging.throttles
    commands[..., throttles] += day.throttle_trim * _part_open(commands[..., throttles])
    mount = Rotation.from_rotvec([0, day.tilt_rad, 0])
    held = _held(stretches, ends_s[:, :held_count], mount)
    attitudes = (stretches.measured.attitude[firsts] * mount.inv()).as_quat(scalar_first=True)
    release = ReleaseRow(position_m=tunnel.position_m, attitude=LEVEL)
    if stretches.has_wings and stretches.stall:
        release.least_sine = math.sin(stretches.stall.negative_alpha_rad)
        release.most_sine = math.sin(stretches.stall.alpha_rad)
    servos = tunnel.tables[ServoRow]
    as_packed = servos.words.copy()  # the next log on this bench may have sticks, not angles
    for servo in (servos[index] for index in stretches.rigging.by_angle):
        servo.positive_rad, servo.negative_rad, servo.full_travel_pa = 1.0, 1.0, 0.0
    sensed = Table.blank(SensedRow, len(which) * (free_count + 1))
    for place, words in enumerate(np.split(sensed.words, len(which))):
        tunnel.reset()
        if charges is not None:
            tunnel.tables[BatteryRow].column("charge")[:] = charges[which[place]]
        release.attitude = Quat(*attitudes[place])
        signals = Table(SignalRow, commands[place])
        follow(
            tunnel.tables, release, Table(HeldRow, held[place]), signals, Table(SensedRow, words)
        )
    servos.words[:] = as_packed
    sensed.words[:] = np.nan_to_num(sensed.words).clip(-_LARGEST, _LARGEST)
    felt = _as_sensors_feel(sensed, len(which), day, mount)
    if "height_m" in stretches.names:
        felt["height_m"] += stretches.first_heights_m[which, None]
    steps, shares = np.divmod(logged_s / STEP_S, 1)
    flown = np.stack([felt[name] for name in stretches.names], axis=-1)
    early, late = flown[:, steps.astype(int)], flown[:, steps.astype(int) + 1]
    errors = early + (late - early) * shares[:, None] - stretches.logged[which]
    angles = np.isin(stretches.names, ANGLES)
    errors[..., angles] = (errors[..., angles] + 180) % 360 - 180
    return Flown(errors, felt["current_a"].mean(axis=1))


def _part_open(throttles: Floats) -> Floats:
    """Nothing when they are closed or full, and 1 at a third."""
    throttles = throttles.clip(0, 1)
    return np.minimum(3 * throttles, 1.5 * (1 - throttles))


def _held(stretches: Stretches, times_s: Floats, mount: Rotation) -> Floats:
    measured = stretches.measured
    force_m_s2 = measured.force_m_s2
    if force_m_s2 is None:  # as in a steady turn or pull-up
        gravity_m_s2 = measured.attitude.apply([0, 0, GRAVITY_M_S2], inverse=True)
        ahead_m_s = np.linalg.norm(stretches.air_m_s, axis=1, keepdims=True) * (1, 0, 0)
        force_m_s2 = (np.cross(measured.rates_rad_s, ahead_m_s) - gravity_m_s2) * (0, 0, 1)
    vectors = (stretches.air_m_s, measured.rates_rad_s, force_m_s2)
    columns = np.concatenate([each @ mount.as_matrix().T for each in vectors], axis=1).T
    return np.stack([np.interp(times_s, stretches.times_s, each) for each in columns], axis=-1)


def _as_sensors_feel(
    sensed: Table[SensedRow], count: int, day: Conditions, mount: Rotation
) -> dict[str, Floats]:
    """By the log's names, and then by stretch and step."""
    felt = {n: sensed.column(n).reshape(count, len(sensed) // count, -1) for n in SensedRow.columns}
    rates, arm_m = felt["rate_rad_s"], np.array([day.ahead_m, 0, day.below_m])
    force_m_s2 = felt["force_m_s2"] + np.cross(np.gradient(rates, STEP_S, axis=1), arm_m)
    force_m_s2 += np.cross(rates, np.cross(rates, arm_m))
    force_m_s2 = force_m_s2 @ mount.as_matrix() + (day.ax_bias_m_s2, 0, 0)
    gyro = mount * Rotation.from_rotvec([0, day.gyro_tilt_rad, 0])
    gained_m = cumulative_trapezoid(felt["climb_m_s"][..., 0], dx=STEP_S, initial=0)
    roll_rad, pitch_rad = np.unwrap(felt["angles_rad"][..., 0]), felt["angles_rad"][..., 1]
    angles_deg = np.degrees([roll_rad, pitch_rad + day.tilt_rad * np.cos(roll_rad)])
    return {
        **dict(zip(RATES, np.moveaxis(np.degrees(rates @ gyro.as_matrix()), -1, 0))),
        **dict(zip(FORCES, np.moveaxis(force_m_s2, -1, 0))),
        **dict(zip(ANGLES, angles_deg)),
        "height_m": gained_m,
        **{name: felt[name][..., 0] for name in ("airspeed_m_s", "climb_m_s", "current_a")},
    }


def pack_charges(
    bench: Bench, stretches: Stretches, which: Indices, currents_a: Floats
) -> Floats | None:
    """At the start of each stretch: by the logged voltage, or else by what has been drawn."""
    tables, times_s = bench.tunnel.tables, stretches.times_s
    if not len(tables[MotorRow]):
        return None
    bench.tunnel.reset()
    pack, capacity_a_s = tables[BatteryRow][0], tables[BatteryRow].column("capacity_a_s").sum()
    throttles = stretches.commands(times_s)[:, [motor.command for motor in tables[MotorRow]]]
    efforts = (throttles.clip(0, 1) ** 3).mean(axis=1)  # as a propeller's power goes
    drawn_a = efforts * currents_a.mean() / max(efforts[stretches.rows[which]].mean(), 1e-3)
    curve_v = tables[VoltageRow][pack.curve].words[:, 0]
    used = cumulative_trapezoid(drawn_a, times_s, initial=0)[stretches.rows[:, 0]] / capacity_a_s
    charges: Floats = (pack.charge - used).clip(min(_LEAST_CHARGE, pack.charge))
    if (voltages_v := resampled(stretches.log, "voltage_v", times_s)) is not None:
        loads_a = drawn_a[stretches.rows].mean(axis=1)
        loads_a[which] = currents_a
        sags_v = loads_a * pack.resistance_ohm * pack.capacity_a_s / capacity_a_s
        resting_v = voltages_v[stretches.rows].mean(axis=1) + sags_v
        by_voltage = np.interp(resting_v, curve_v, np.linspace(0, 1, len(curve_v)))
        is_this_pack = (curve_v[0] < resting_v) & (resting_v < 1.1 * curve_v[-1])
        charges = np.where(is_this_pack, by_voltage, charges)
    return charges
