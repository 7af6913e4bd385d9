"""A client's two clocks: the step that it flies, ahead of the host, and the one that it watches.

Its controls have to reach the host before their step. The host's pictures come after theirs, and
are shown later still, so that there is nearly always one on each side of the moment.
"""

import math
from collections import deque

from components.base.math.scalars import clamp
from components.flight.rate import STEP_S
from engine.net.protocol.datagrams import NO_NEWS
from engine.net.protocol.timing import steps_of

_WATCHED_STEPS = steps_of(
    0.085
)  # behind the quickest picture: the wait for the next one, and jitter
_SPARE_STEPS = steps_of(0.017)  # so that controls whose datagram is lost come in time with the next
_USUAL_STEPS = steps_of(0.1)
_MOST_STEPS = steps_of(1.67)
_HEARD = 20  # pictures over which the host's clock is judged
_JUDGED = 40
_SLEW = 0.1  # the most by which a clock runs fast or slow
_SLEW_S = 0.5
_JUMP_STEPS = steps_of(0.25)
_SLACK_STEPS = 0.0125 / STEP_S


class Pacing:
    def __init__(self) -> None:
        self.flown_step = 0.0
        self.lag_steps = 0.0
        """How far behind that the others are shown. It settles on whole numbers."""
        self._wanted_lag_steps = 0
        self._offsets: deque[float] = deque(maxlen=_HEARD)
        self._lateness: deque[int] = deque(maxlen=_JUDGED)
        self._now_s: float | None = None

    @property
    def is_set(self) -> bool:
        return bool(self._offsets)

    def hear(self, step: int, lateness_steps: int, at_s: float) -> None:
        self._offsets.append(step - at_s / STEP_S)
        if lateness_steps != NO_NEWS:
            self._lateness.append(lateness_steps)

    def heard_step(self, now_s: float) -> float:
        """That of a picture that came now, by the quickest way."""
        return now_s / STEP_S + max(self._offsets)

    def advance(self, now_s: float) -> None:
        last_s, self._now_s = self._now_s, now_s
        elapsed_s = 0.0 if last_s is None else now_s - last_s
        ahead_steps = self._ahead_steps()
        self.flown_step += elapsed_s / STEP_S
        self.flown_step = _nearer(self.flown_step, self.heard_step(now_s) + ahead_steps, elapsed_s)
        if abs(ahead_steps + _WATCHED_STEPS - self._wanted_lag_steps) > _SLACK_STEPS:
            self._wanted_lag_steps = ahead_steps + _WATCHED_STEPS
        error_steps = self._wanted_lag_steps - self.lag_steps
        most_steps = _SLEW * elapsed_s / STEP_S
        is_far = last_s is None or abs(error_steps) > _JUMP_STEPS
        self.lag_steps += error_steps if is_far else clamp(error_steps, -most_steps, most_steps)

    def _ahead_steps(self) -> int:
        """Enough for nine in ten of the worst that the host has told of lately."""
        if not self._lateness:
            return _USUAL_STEPS
        lateness = sorted(self._lateness)[math.floor(0.9 * (len(self._lateness) - 1))]
        return min(max(lateness, 0) + _SPARE_STEPS, _MOST_STEPS)


def _nearer(step: float, wanted: float, elapsed_s: float) -> float:
    if abs(wanted - step) > _JUMP_STEPS:
        return wanted
    return step + clamp((wanted - step) * STEP_S / _SLEW_S, -_SLEW, _SLEW) * elapsed_s / STEP_S
