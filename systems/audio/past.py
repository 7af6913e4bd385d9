"""The last few seconds of a flight, since what is heard now happened a while ago."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from components.base.vectors import Vec
from components.frame import Frame, Layout

SOUND_M_S = 340.3
_KEPT_S = 10.0


class Moment(NamedTuple):
    frame: Frame
    time_s: float
    positions_m: list[list[float]]
    """By slot."""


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


def _between(earlier: Sequence[float], later: Sequence[float], fraction: float) -> list[float]:
    return [a + (b - a) * fraction for a, b in zip(earlier, later)]


class Past:
    def __init__(self, layout: Layout) -> None:
        self._flown = [layout.flown_piece(slot) for slot in range(layout.aircraft_count)]
        self._moments: deque[Moment] = deque()

    @property
    def now(self) -> Moment:
        return self._moments[-1]

    def forget(self) -> None:
        self._moments.clear()

    def add(self, frame: Frame, time_s: float) -> None:
        poses = frame.record["poses"]
        positions_m = [poses[piece, :3].tolist() for piece in self._flown]
        self._moments.append(Moment(frame, time_s, positions_m))
        while self._moments[0].time_s < time_s - _KEPT_S:
            self._moments.popleft()

    def before(self, time_s: float) -> Moment:
        later = bisect_right(self._moments, time_s, key=lambda moment: moment.time_s)
        return self._moments[max(later - 1, 0)]

    def heard_at(self, ear_m: Vec, slot: int) -> Emission:
        """What reaches `ear_m` now. Until anything has had time to, it is the earliest known."""
        moments, now_s = self._moments, self.now.time_s

        def to_go_m(moment: Moment) -> float:
            return math.dist(moment.positions_m[slot], ear_m) - SOUND_M_S * (now_s - moment.time_s)

        index = bisect_right(moments, 0.0, key=to_go_m)
        earlier, later = moments[max(index - 1, 0)], moments[min(index, len(moments) - 1)]
        past_m, short_m = -to_go_m(earlier), to_go_m(later)
        fraction = past_m / (past_m + short_m) if past_m > 0 and short_m > 0 else 0.0
        readings = earlier.frame.readings(slot)
        speeds_rad_s = (moment.frame.record["rotors_rad_s"].tolist() for moment in (earlier, later))
        return Emission(
            Vec(*_between(earlier.positions_m[slot], later.positions_m[slot], fraction)),
            velocity_m_s(readings),
            readings,
            earlier.frame,
            _between(next(speeds_rad_s), next(speeds_rad_s), fraction),
        )
