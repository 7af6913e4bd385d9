"""Going back in a flight, and the count that leads into flying on. It needs no display."""

import math
from typing import NamedTuple

from components.control.channels import Channels
from engine.recording.reader import Recording
from systems.render.picture import Banner
from systems.render.units import Unit

COUNTDOWN_S = 3.0
_LEAST_S = 3.0  # what a tap goes back
_WRECK_S = 1.0
_FIRST_SPEED, _DOUBLING_S = 4.0, 1.5
_PERCENT = Unit("%", 0.01)


class Moment(NamedTuple):
    recording: Recording
    time_s: float

    @property
    def step(self) -> int:
        return round(self.time_s / self.recording.header.step_s)


class Rewind:
    """It shows the track, faster the longer that its key is held. The physics stands still."""

    def __init__(self, recording: Recording, is_wrecked: bool) -> None:
        """From a wreck, it goes back from the crash, however long ago that was."""
        crashes_s = [e.at_s for e in recording.events if (e.kind, e.slot) == ("crash", 0)]
        self._from_s = crashes_s[-1] if is_wrecked and crashes_s else recording.seconds
        self.moment = Moment(recording, min(self._from_s + _WRECK_S, recording.seconds))
        self._held_s = 0.0

    @property
    def gone_back_s(self) -> float:
        return self.moment.recording.seconds - self.moment.time_s

    def advance(self, elapsed_s: float, is_held: bool) -> bool:
        """Returns whether it has come to a stop."""
        recording, time_s = self.moment
        earliest_s = recording.start_s
        if not is_held:
            earliest_s = min(time_s, max(self._from_s - _LEAST_S, earliest_s))
        self._held_s = min(self._held_s + elapsed_s, 10 * _DOUBLING_S)
        time_s -= _FIRST_SPEED * 2 ** (self._held_s / _DOUBLING_S) * elapsed_s
        self.moment = Moment(recording, max(time_s, earliest_s))
        return not is_held and time_s <= earliest_s


def countdown_banner(left_s: float, sticks: Channels) -> Banner:
    axes = ", ".join(
        f"{axis} {_PERCENT.figure(getattr(sticks, axis), is_signed=True)}%"
        for axis in ("roll", "pitch", "yaw")
    )
    return Banner(
        str(math.ceil(left_s)),
        f"The sticks were at throttle {sticks.throttle:.0%}, {axes}.",
        ("{REWIND} to go further back  ·  {PAUSE} to wait",),
    )
