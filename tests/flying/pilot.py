"""A test pilot, who reads the telemetry and moves the sticks, and touches nothing else."""

import math
from functools import cache
from types import SimpleNamespace

import numpy as np

from aircraft.spawn import load_bundle
from components.base.math.scalars import GRAVITY_M_S2, clamp
from components.base.math.vectors import from_euler, rotation
from engine.analysis.report import inspect_aircraft
from systems.world.atmosphere import SEA_LEVEL
from tests.support import Flight

GLANCE_S = 1 / 30
_ANGLE_PER_S = 4.0  # how briskly an error in attitude is taken out
_RATE_PER_S = 9.0  # and one in rate; much more would fight the servos
_LEARNING_PER_S = 2.0
_FASTEST_RAD_S = 2.5


@cache
def report_of(name):
    return inspect_aircraft(load_bundle(name))


def attitude(roll_deg, pitch_deg, yaw_deg):
    """A matrix from body axes to north, east and down."""
    return np.array(rotation(from_euler(*np.radians([roll_deg, pitch_deg, yaw_deg]).tolist())))


def wrapped_deg(angle_deg):
    return (angle_deg + 180) % 360 - 180


class Pilot:
    """All that the pilot knows of the aircraft beforehand is what `inspect` says."""

    def __init__(self, name, start, field="flat", **options):
        self.report = report = report_of(name)
        self.flight = Flight(name, start, field, **options)
        self.move()

        span_m, chord_m = report.reference["span_m"], report.reference["chord_m"]
        lengths_m = np.array([span_m, chord_m, span_m])
        force_n = 0.5 * SEA_LEVEL.density_kg_m3 * report.speed_m_s**2 * report.reference["area_m2"]
        turning_per_s2 = force_n * lengths_m / np.diag(report.inertia_kg_m2)
        powers = [report.derivatives[name] for name in ("Cl_roll", "Cm_pitch", "Cn_yaw")]
        dampings = [report.derivatives[name] for name in ("Cl_p", "Cm_q", "Cn_r")]
        self._power_per_s2 = turning_per_s2 * powers
        self._damping_per_s = -turning_per_s2 * dampings * lengths_m / (2 * report.speed_m_s)
        self._held = np.zeros(3)

    def move(self, **channels):
        """Set some channels, and look again a moment later."""
        self.sees = SimpleNamespace(**self.flight.fly(GLANCE_S, **channels).log[-1])

    def during(self, seconds):
        """For a loop that moves the sticks once each time round."""
        return range(round(seconds / GLANCE_S))

    def until(self, is_done, most_s):
        for _ in self.during(most_s):
            if is_done(self.sees):
                return
            yield
        raise AssertionError(f"not done in {most_s} s: {self.sees}")

    def new_page(self):
        """So that the flight's history begins here."""
        del self.flight.log[:-1]

    @property
    def attitude(self):
        return attitude(self.sees.roll_deg, self.sees.pitch_deg, self.sees.yaw_deg)

    @property
    def velocity_m_s(self):
        track_rad, speed_m_s = math.radians(self.sees.track_deg), self.sees.ground_speed_m_s
        north_m_s, east_m_s = speed_m_s * math.cos(track_rad), speed_m_s * math.sin(track_rad)
        return np.array([north_m_s, east_m_s, -self.sees.climb_m_s])

    def turn_at(self, wanted_rad_s, **channels):
        """Move the sticks for these rates of roll, pitch and yaw. `channels` overrule them."""
        sees = self.sees
        error_rad_s = wanted_rad_s - np.radians([sees.p_deg_s, sees.q_deg_s, sees.r_deg_s])
        speed = sees.airspeed_m_s / self.report.speed_m_s
        # When slow, the propeller's wash keeps the controls alive.
        power_per_s2 = self._power_per_s2 * max(speed, 0.6) ** 2
        gains = np.divide(1, power_per_s2, where=power_per_s2 > 0.5, out=np.zeros(3))
        damping_per_s = self._damping_per_s * speed
        learnt = error_rad_s * (_RATE_PER_S + damping_per_s) * gains * _LEARNING_PER_S * GLANCE_S
        is_mine = [name not in channels for name in ("roll", "pitch", "yaw")]
        self._held = np.clip(self._held + learnt, -1, 1) * is_mine
        sticks = self._held + (error_rad_s * _RATE_PER_S + wanted_rad_s * damping_per_s) * gains
        roll, pitch, yaw = np.clip(sticks, -1, 1).tolist()
        self.move(**{"roll": roll, "pitch": pitch, "yaw": yaw} | channels)

    def point(self, wanted, **channels):
        """Toward an attitude, by the shortest way."""
        error = self.attitude.T @ wanted
        sines = (error - error.T)[[2, 0, 1], [1, 2, 0]] / 2
        self.turn_at(np.clip(_ANGLE_PER_S * sines, -_FASTEST_RAD_S, _FASTEST_RAD_S), **channels)

    def steer(self, bank_deg, pitch_deg, **channels):
        """Upright flight, with the rudder against the sideslip."""
        sees = self.sees
        roll_rad = math.radians(sees.roll_deg)
        turn_rad_s = GRAVITY_M_S2 * math.tan(clamp(roll_rad, -1, 1)) / max(sees.airspeed_m_s, 3)
        rates_rad_s = (
            _ANGLE_PER_S * math.radians(wrapped_deg(bank_deg - sees.roll_deg)),
            _ANGLE_PER_S * math.radians(pitch_deg - sees.pitch_deg)
            + turn_rad_s * math.sin(roll_rad),
            0.0,
        )
        rudder = {"yaw": clamp(0.04 * sees.beta_deg, -1, 1)}
        self.turn_at(np.clip(rates_rad_s, -_FASTEST_RAD_S, _FASTEST_RAD_S), **rudder | channels)
