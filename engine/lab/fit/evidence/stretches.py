"""A log cut into short stretches of flight."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from components.base.errors import InputError
from components.base.math.scalars import GRAVITY_M_S2
from components.base.tables import Floats
from engine.analysis.bench import Bench
from engine.lab.fit.evidence import sensors
from engine.lab.fit.evidence.measured import (
    ANGLES,
    FORCES,
    RATES,
    measure,
    resampled,
    samples,
    smoothed,
)
from engine.lab.fit.evidence.rigging import rig
from engine.lab.flight_log.checks.timestamps import usual_step
from engine.lab.flight_log.parsed_log import known
from engine.lab.flight_log.reader import FlightLog

type Indices = NDArray[np.intp]

WINGED_S, HOVERING_S = 2.0, 0.6  # with no controller, a multirotor soon falls over
HELD_S = 0.3
"""Before each, in which the aircraft is held to the log."""
_CLEAR_M = 1.5
_BLOW_G = 25
_LEAST_MOTOR = 0.08
_STALL_MARGIN = 0.9  # of the greatest lift


class Stretches:
    """All those in which the aircraft is flying, clear of the ground and of the stall."""

    def __init__(self, log: FlightLog, bench: Bench) -> None:
        self.log, self.stall = log, bench.tunnel.stall
        self.measured = measured = measure(log)
        self.times_s, self.step_s = measured.times_s, measured.step_s
        self.rigging = rig(bench, log, measured)
        self.has_wings = not self.rigging.motors
        self.seconds = WINGED_S if self.has_wings else HOVERING_S
        self._heights_m = resampled(log, "height_m", self.times_s)
        self._signals = {name: samples(log, name) for name in self.rigging.quantities}
        if self.has_wings:
            self._require_airflow()
        self.air_m_s = sensors.air_velocity_m_s(measured, None, self.has_wings)
        """In body axes."""
        self.calibration = sensors.calibrate(measured, self._is_aloft(0.5), self.has_wings)
        self.measured = measured = sensors.corrected(measured, self.calibration)
        self.air_m_s = sensors.air_velocity_m_s(measured, self.calibration.wind_m_s, self.has_wings)
        logged = self._logged()
        self.names = list(logged)
        columns = np.column_stack(list(logged.values()))
        is_whole = measured.is_sound & np.isfinite(np.c_[columns, self.air_m_s]).all(axis=1)
        is_aloft = self._is_aloft(1.0)
        is_usable = is_whole & is_aloft & self._is_unstalled()
        self._require_accelerometer(is_aloft)
        losses = {
            "gaps in the log": ~is_whole,
            "being on or near the ground, or too slow": is_whole & ~is_aloft,
            "stalls and blows": is_whole & is_aloft & ~is_usable,
        }
        self.chief_loss = (
            max(losses, key=lambda cause: losses[cause].sum()) if not is_usable.all() else ""
        )
        """What spoils the most of the log."""
        self.rows = self._cut(is_usable)
        """Each one's places in `times_s`."""
        self.logged: Floats = columns[self.rows]
        """By stretch, time and name, with the sensors' errors taken out."""

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def speed_m_s(self) -> float:
        return float(np.median(np.linalg.norm(self.air_m_s[self.rows], axis=-1)))

    @cached_property
    def first_heights_m(self) -> Floats:
        heights_m = np.nan_to_num(
            self._heights_m if self._heights_m is not None else 0 * self.times_s
        )
        return smoothed(heights_m, HELD_S, self.step_s)[self.rows[:, 0]]

    @property
    def command_step_s(self) -> float:
        """Between the samples of its roll, pitch and yaw controls, or of its motors."""
        names = [name for each in self.rigging.axes.values() for name in each]
        return max(
            usual_step(self._signals[name][0])
            for name in names or self._signals
            if name in self._signals
        )

    def commands(self, times_s: Floats) -> Floats:
        """For each of the aircraft's actuators, along a new last axis."""
        logged = [np.interp(times_s, *self._signals[name]) for name in self.rigging.quantities]
        commands: Floats = np.stack(logged, axis=-1) @ self.rigging.gains() + self.rigging.biases
        return commands

    @cached_property
    def movements(self) -> Floats:
        """How far each command moves in each stretch, as a share of its travel."""
        commands = smoothed(self.commands(self.times_s), 0.1, self.step_s)
        if motors := self.rigging.commands_of("motor"):
            commands[:, motors] -= commands[:, motors].mean(axis=1, keepdims=True)
        shares: Floats = np.ptp(commands[self.rows], axis=1) / self.rigging.travels
        return shares

    def _require_airflow(self) -> None:
        measured = self.measured
        if not measured.has_attitude:
            lack, cure = "roll and pitch angles", "roll_deg"
        elif measured.airspeed_m_s is None and measured.ground_m_s is None:
            lack, cure = "airspeed, nor a speed and direction over the ground", "airspeed_m_s"
        else:
            return
        raise InputError(
            f"{self.log.name}: has no {lack}, so no stretch of it can be started. Name the "
            f"columns, as in --column {cure}=NAME."
        )

    def _require_accelerometer(self, is_aloft: NDArray[np.bool_]) -> None:
        """Many loggers have Y to the left and Z up, and some count in g."""
        force_m_s2, bias_m_s2 = self.measured.force_m_s2, self.calibration.accelerometer_bias_m_s2
        if force_m_s2 is None:
            return
        is_upright = self.measured.attitude.as_matrix()[:, 2, 2] > 0.7
        logged_m_s2 = known(force_m_s2[is_aloft & is_upright, 2])
        logged_m_s2 += 0 if bias_m_s2 is None else bias_m_s2[2]
        usual_m_s2 = float(np.median(logged_m_s2)) if len(logged_m_s2) else -GRAVITY_M_S2
        if not -6 * GRAVITY_M_S2 < usual_m_s2 < -0.3 * GRAVITY_M_S2:
            raise InputError(
                f"{self.log.name}: its az_m_s2 is usually {usual_m_s2:.3g} in upright flight, and "
                "should be about -9.8. The axes are forward, right and down. Give each its sign "
                "and unit, as in --column az_m_s2=-NAME --column ay_m_s2=-NAME, or NAME*9.81."
            )

    def _logged(self) -> dict[str, Floats]:
        measured = self.measured
        logged = dict(zip(RATES, np.degrees(measured.rates_rad_s).T))
        if measured.force_m_s2 is not None:
            logged |= zip(FORCES, measured.force_m_s2.T)
        if self.has_wings:
            speeds_m_s = measured.airspeed_m_s
            along_m_s = np.linalg.norm(self.air_m_s, axis=1)
            logged["airspeed_m_s"] = along_m_s if speeds_m_s is None else speeds_m_s
            if measured.climb_m_s is not None:
                logged["climb_m_s"] = measured.climb_m_s
            elif self._heights_m is not None:
                logged["height_m"] = self._heights_m
        if measured.has_attitude:
            angles_deg = measured.attitude.as_euler("ZYX", degrees=True, suppress_warnings=True)
            logged |= zip(ANGLES, angles_deg.T[:0:-1])
        return logged

    def _is_aloft(self, least_stalls: float) -> NDArray[np.bool_]:
        """A wing must be going at so many times its stalling speed."""
        is_aloft = self.measured.is_sound & np.isfinite(self.air_m_s).all(axis=1)
        heights_m = self._heights_m
        if heights_m is not None and np.nanmax(np.abs(heights_m), initial=0) > 2 * _CLEAR_M:
            is_aloft &= ~(np.abs(heights_m) < _CLEAR_M)  # off a slope, it may fly below its start
        if self.has_wings and self.stall:
            is_aloft &= np.linalg.norm(self.air_m_s, axis=1) > least_stalls * self.stall.speed_m_s
        else:
            motors = self.commands(self.times_s)[:, self.rigging.commands_of("motor")]
            is_aloft &= motors.mean(axis=1) > _LEAST_MOTOR
        return is_aloft

    def _is_unstalled(self) -> NDArray[np.bool_]:
        if (force_m_s2 := self.measured.force_m_s2) is None:
            return np.full(len(self.times_s), True)
        is_unstalled: NDArray[np.bool_] = np.abs(force_m_s2).max(axis=1) < _BLOW_G * GRAVITY_M_S2
        if self.has_wings and self.stall:
            most_g = (self.air_m_s**2).sum(axis=1) / self.stall.speed_m_s**2
            loads_g = np.abs(smoothed(force_m_s2[:, 2], 0.2, self.step_s)) / GRAVITY_M_S2
            is_unstalled &= loads_g < _STALL_MARGIN * most_g
        return is_unstalled

    def _cut(self, is_usable: NDArray[np.bool_]) -> Indices:
        length, lead = round(self.seconds / self.step_s), round(HELD_S / self.step_s) + 1
        edges = np.flatnonzero(np.diff(is_usable, prepend=False, append=False)).reshape(-1, 2)
        starts = [
            row for start, stop in edges for row in range(start + lead, stop - length, length)
        ]
        return np.array(starts, np.intp)[:, None] + np.arange(length + 1)
