"""A left-hand circuit of the club field, whose runway points east, for any aircraft."""

import math

import numpy as np

from aircraft.spawn import load_bundle
from components.base.math.scalars import GRAVITY_M_S2, clamp
from tests.flying.pilot import GLANCE_S, Pilot, report_of, wrapped_deg

_START_EAST_M, _AIM_EAST_M = -22.0, -45.0
_UPWIND_EAST_M, _BASE_EAST_M = 45.0, -90.0
_GRASS_NORTH_M = 14.0
_PATTERN_HEIGHT_M = 18.0
_BANK_DEG = 30.0
_FLARE_S = 1.8  # the height left shrinks with this time constant
_SETTLING_M_S = 0.2


class Circuit:
    """The elevator holds the path, and the throttle or else the airbrake holds the speed."""

    def __init__(self, name, **options):
        report = report_of(name)
        self.has_wheels = any(entity.wheel for entity in load_bundle(name).entities)
        is_powered = report.thrust_to_weight > 0
        self._cruise_m_s = 1.7 * report.stall_speed_m_s
        self._approach_m_s = 1.5 * report.stall_speed_m_s
        self._route_m = self._route()
        self._left_m = np.cumsum(np.hypot(*np.diff(self._route_m, axis=0).T)[::-1])[::-1]
        self._left_m -= self._route_m[-1, 1] - _AIM_EAST_M
        self._place, self._has_flared = 0, False
        # Shallower than the glide if there is a throttle to close, and otherwise steeper.
        self._slope = (0.7 if is_powered else 1.5) / report.best_glide.ratio
        self._top_m = _PATTERN_HEIGHT_M if is_powered else self._slope * self._left_m[0]

        start = {"mode": "ground" if self.has_wheels else "hand"}
        # A glider is let go at the height that a winch would give it.
        start |= {} if is_powered else {"height_m": self._top_m}
        self.pilot = Pilot(name, start, "club", **options)
        self._standing_m = self.pilot.sees.height_m if self.has_wheels else 0.05
        self._power = 0.5 if is_powered else 0.0
        self._alpha_deg = report.alpha_deg

    def _route(self):
        """North and east, about a metre apart. With no wheels it ends beside the runway."""
        radius_m = self._cruise_m_s**2 / (GRAVITY_M_S2 * math.tan(math.radians(_BANK_DEG)))
        radius_m = max(radius_m, 25.0)
        lane_m = 0.0 if self.has_wheels else _GRASS_NORTH_M
        turn_rad = np.linspace(0, math.pi, 100)
        half = np.column_stack([1 - np.cos(turn_rad), np.sin(turn_rad)])
        first_m = half * (radius_m + lane_m / 2) + (0, _UPWIND_EAST_M)
        second_m = (lane_m + 2 * radius_m, _BASE_EAST_M) - half * radius_m
        return np.vstack(
            [
                np.linspace((0, _START_EAST_M), first_m[0], 70),
                first_m,
                np.linspace(first_m[-1], second_m[0], 140),
                second_m,
                np.linspace(second_m[-1], (lane_m, 200), 300),
            ]
        )

    def fly(self):
        if self.has_wheels:
            self._take_off()
        for _ in self.pilot.until(lambda _: self._has_touched_down(), 150):
            self._follow()
        self.touchdown = self.pilot.sees
        for _ in self.pilot.until(lambda sees: sees.ground_speed_m_s < 0.05, 30):
            # Once it is too slow to balloon, the stick comes back to hold the tail down.
            is_slow = self.pilot.sees.airspeed_m_s < 0.8 * self.pilot.report.stall_speed_m_s
            self._roll(pitch=0.5 * is_slow, throttle=0, brakes=0.3)
        return self

    def _has_touched_down(self):
        return self.pilot.flight.outcome != "flying" and self._place > 70

    def _take_off(self):
        pilot = self.pilot
        throttle = min(0.85 / math.sqrt(pilot.report.thrust_to_weight), 1)
        for _ in pilot.until(lambda s: s.airspeed_m_s > 1.25 * pilot.report.stall_speed_m_s, 10):
            self._roll(throttle=throttle)
        for _ in pilot.until(lambda sees: sees.height_m > 1.5, 6):
            pilot.steer(0, 12, throttle=throttle)

    def _roll(self, **channels):
        sees = self.pilot.sees
        off_deg = wrapped_deg(self._bearing_deg() - sees.yaw_deg)
        yaw = clamp(0.04 * off_deg - 0.008 * sees.r_deg_s, -1, 1)
        self.pilot.move(roll=clamp(-0.03 * sees.roll_deg, -1, 1), yaw=yaw, **channels)

    def _bearing_deg(self):
        """Of a point that runs ahead along the route."""
        sees = self.pilot.sees
        offsets_m = self._route_m[self._place : self._place + 60] - (sees.north_m, sees.east_m)
        ranges_m = np.hypot(*offsets_m.T)
        nearest = int(ranges_m.argmin())
        self._place += nearest
        ahead = nearest + np.abs(ranges_m[nearest:] - 1.8 * self._cruise_m_s).argmin()
        return math.degrees(math.atan2(offsets_m[ahead, 1], offsets_m[ahead, 0]))

    def _follow(self):
        sees = self.pilot.sees
        height_m = sees.height_m - self._standing_m
        off_deg = wrapped_deg(self._bearing_deg() - sees.track_deg)
        most_deg = clamp(20 * height_m, 3, 45)
        bank_deg = clamp(0.1 * sees.ground_speed_m_s * off_deg, -most_deg, most_deg)

        slope_m = self._slope * self._left_m[self._place]
        sink_m_s = self._slope * sees.ground_speed_m_s * (slope_m <= self._top_m)
        climb_m_s = clamp(0.6 * (min(slope_m, self._top_m) - height_m), -1, 2.5) - sink_m_s
        flare_m_s = -_SETTLING_M_S - height_m / _FLARE_S
        is_flaring = climb_m_s < flare_m_s and self._left_m[self._place] < 25
        path_deg = math.degrees(max(climb_m_s, flare_m_s) / sees.airspeed_m_s)
        self._alpha_deg += clamp(path_deg - sees.path_deg, -3, 3) * GLANCE_S
        pitch_deg = path_deg + self._alpha_deg + 0.5 * (path_deg - sees.path_deg)

        slow_m_s = (self._approach_m_s if sink_m_s else self._cruise_m_s) - sees.airspeed_m_s
        self._power = clamp(self._power + 0.08 * slow_m_s * GLANCE_S, -1, 1)
        self._has_flared |= is_flaring
        power = clamp(self._power + 0.15 * slow_m_s, -1, 0 if self._has_flared else 1)
        self.pilot.steer(bank_deg, pitch_deg, throttle=max(power, 0), airbrake=max(-power, 0))
