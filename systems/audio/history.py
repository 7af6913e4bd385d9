"""The last few seconds of a flight, since what is heard now happened a while ago."""

import math
from bisect import bisect_right
from collections import deque
from typing import NamedTuple

from components.base.math.vectors import Vec
from components.flight.frame import Frame, Layout

SOUND_M_S = 340.3
_KEPT_S = 10.0


class Moment(NamedTuple):
    frame: Frame
    time_s: float
    positions_m: list[list[float]]
    """By slot."""
    rotors_rad_s: list[float]
    debris: dict[int, list[int]]
    """By slot, the pieces that had come off."""


class Emission(NamedTuple):
    """An aircraft as it was when it made a sound."""

    position_m: Vec
    velocity_m_s: Vec
    readings: dict[str, float]
    frame: Frame
    rotors_rad_s: list[float]
    """Of every aircraft."""


def velocity_m_s(readings: dict[str, float]) -> Vec:
    speed_m_s = readings.get("ground_speed_m_s", 0.0)
    track_rad = math.radians(readings.get("track_deg", 0.0))
    north, east = math.cos(track_rad), math.sin(track_rad)
    return Vec(speed_m_s * north, speed_m_s * east, -readings.get("climb_m_s", 0.0))


class History:
    def __init__(self, layout: Layout) -> None:
        self._flown = [layout.flown_piece(slot) for slot in range(layout.aircraft_count)]
        self._moments: deque[Moment] = deque()
        self._lags = [0] * len(self._flown)
        """For each slot, how many moments were still on their way when it was last heard."""

    @property
    def now(self) -> Moment:
        return self._moments[-1]

    def forget(self) -> None:
        self._moments.clear()

    def add(self, frame: Frame, time_s: float, debris: dict[int, list[int]]) -> None:
        poses = frame.record["poses"]
        positions_m = [poses[piece, :3].tolist() for piece in self._flown]
        rotors_rad_s = frame.record["rotors_rad_s"].tolist()
        self._moments.append(Moment(frame, time_s, positions_m, rotors_rad_s, debris))
        while self._moments[0].time_s < time_s - _KEPT_S:
            self._moments.popleft()

    def before(self, time_s: float) -> Moment:
        later = bisect_right(self._moments, time_s, key=lambda moment: moment.time_s)
        return self._moments[max(later - 1, 0)]

    def heard_at(self, listener_m: Vec, slot: int) -> Emission:
        """What reaches `listener_m` now. Until anything can have, it is the earliest known."""
        moments, now_s = self._moments, self.now.time_s

        def to_go_m(lag: int) -> float:
            _, time_s, positions_m, *_ = moments[-1 - lag]
            return math.dist(positions_m[slot], listener_m) - SOUND_M_S * (now_s - time_s)

        oldest = len(moments) - 1
        lag = min(self._lags[slot], oldest)
        while (past_m := -to_go_m(lag)) < 0 and lag < oldest:
            lag += 1
        while (short_m := to_go_m(max(lag - 1, 0))) <= 0 < lag:
            lag, past_m = lag - 1, -short_m
        self._lags[slot] = lag

        earlier, later = moments[-1 - lag], moments[-max(lag, 1)]
        share = past_m / (past_m + short_m) if past_m > 0 else 0.0
        readings = earlier.frame.readings(slot)
        return Emission(
            Vec(*_between(earlier.positions_m[slot], later.positions_m[slot], share)),
            velocity_m_s(readings),
            readings,
            earlier.frame,
            _between(earlier.rotors_rad_s, later.rotors_rad_s, share),
        )


def _between(earlier: list[float], later: list[float], share: float) -> list[float]:
    return [a + (b - a) * share for a, b in zip(earlier, later)]
