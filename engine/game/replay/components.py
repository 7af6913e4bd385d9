"""The components that several of a replay's processors share.

The entity also has the `Recording`, a `Picture`, a `Plotter` and a `Clipper`. One that the player
works has `Keys` and a `Scrubber`; one that is being filmed has neither.
"""

from dataclasses import dataclass

from components.base.math.scalars import clamp
from components.flight.event import Event
from systems.input.actions import Action

_MESSAGE_S = 4.0


@dataclass
class Playhead:
    start_s: float
    end_s: float
    time_s: float
    speed: float = 1.0
    is_playing: bool = True
    is_backwards: bool = False
    held_s: float = 0.0
    """For how long a key that seeks or steps has been down."""

    @property
    def has_ended(self) -> bool:
        return self.time_s >= self.end_s and not self.is_backwards

    @property
    def is_running(self) -> bool:
        return self.is_playing and not self.has_ended

    def seek(self, time_s: float) -> None:
        self.time_s = clamp(time_s, self.start_s, self.end_s)


@dataclass
class Followed:
    """The events of the aircraft that the picture follows."""

    chosen_slot: int
    """In a match another stands in, while that one is away."""
    events: tuple[Event, ...]
    marks: tuple[Event, ...]
    """Those that the timeline shows."""
    fates: tuple[Event, ...]
    """Those that make it a wreck, or no longer one."""


@dataclass
class WatchLimit:
    """The replay is over when it has been watched for this long."""

    left_s: float


@dataclass
class Message:
    text: str
    left_s: float = _MESSAGE_S


@dataclass
class PhysicsNotLoaded:
    """A key that needs it ends the screen's turn, and waits here."""

    deferred: Action | None = None
