"""Playing a recording back. Nothing here needs a display, or the physics."""

import math

import esper

from components.base.scalars import clamp
from components.event import events_between
from engine.clock import STALL_S
from engine.game.screen import Screen
from engine.game.verdicts import verdict_banner
from engine.recording.reader import Recording
from engine.schedule import Schedule
from engine.world import World
from systems.input.keys import REPLAY_LEGEND, Action, Keys
from systems.render.picture import Picture, Timeline

SPEEDS = (0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
SEEK_S = 1.0
"""For a tap, at normal speed. In slow motion it is shorter, to step through a crash."""
_HOLD_S = 0.3  # after which a held key scrubs
_SCRUB_PER_S = 6.0  # taps
_SEEKS = {Action.LEFT: -1, Action.RIGHT: 1}


class Replay(Screen):
    """With `seconds` it is over when it has been watched for that long."""

    def __init__(
        self,
        world: World,
        picture: Picture,
        keys: Keys,
        recording: Recording,
        seconds: float | None = None,
    ) -> None:
        super().__init__(world, picture)
        self.keys = keys
        self.time_s = 0.0
        self.speed = 1.0
        self.is_playing = True
        self._recording = recording
        self._left_s = seconds
        self._held_s = 0.0
        self._events = tuple(recording.events)
        self._fates = [e for e in self._events if e.kind in ("crash", "takeoff") and e.slot == 0]
        picture.events = self._events
        picture.legend = keys.legend(REPLAY_LEGEND)
        picture.notice = recording.damage or ""

    @property
    def idle_after_s(self) -> float:
        return math.inf if self.is_playing and not self._has_ended else 2.0

    def schedule(self, drawing: Schedule) -> None:
        with self.world:
            drawing._replace(input=_Playback(self)).install()

    def obey(self, action: Action) -> None:
        super().obey(action)
        match action:
            case Action.PAUSE if self._has_ended:
                self.time_s, self.is_playing = 0.0, True
            case Action.PAUSE:
                self.is_playing = not self.is_playing
            case Action.REWIND:
                self.wants_switch = self.wants_to_fly = True
            case Action.RESET:
                self.time_s, self.is_playing = 0.0, True
            case Action.LEFT | Action.RIGHT:
                self._held_s = 0.0
                self.seek(self.time_s + _SEEKS[action] * SEEK_S * self.speed)
            case Action.PUSH | Action.PULL:
                notch = SPEEDS.index(self.speed) + (1 if action is Action.PUSH else -1)
                self.speed = SPEEDS[min(max(notch, 0), len(SPEEDS) - 1)]

    def seek(self, time_s: float) -> None:
        self.time_s = clamp(time_s, 0.0, self._recording.seconds)

    def advance(self, elapsed_s: float) -> None:
        elapsed_s = min(elapsed_s, STALL_S)
        if self._left_s is not None:
            elapsed_s = min(elapsed_s, self._left_s)
            self._left_s -= elapsed_s
            self.is_over |= self._left_s <= 0
        way = sum(_SEEKS.get(action, 0) for action in self.keys.held)
        self._held_s = self._held_s + elapsed_s if way else 0.0
        rate = way * SEEK_S * _SCRUB_PER_S if self._held_s > _HOLD_S else float(self.is_playing)
        self.seek(self.time_s + rate * self.speed * elapsed_s)

    def describe(self) -> None:
        picture, length_s = self.picture, self._recording.seconds
        picture.frame = self._recording.frame_at(self.time_s)
        picture.flown_s = self.time_s
        fates = events_between(self._fates, -1.0, self.time_s)
        picture.is_wrecked = bool(fates) and fates[-1].kind == "crash"
        picture.banner = verdict_banner(self._events, self.time_s, picture.is_wrecked)
        picture.timeline = Timeline(self.time_s, length_s, self.speed, self._events)
        picture.state = "replay" if self.is_playing else "replay paused"
        if self._has_ended:
            picture.state = "replay ended"

    @property
    def _has_ended(self) -> bool:
        return self.time_s >= self._recording.seconds


class _Playback(esper.Processor):
    def __init__(self, replay: Replay) -> None:
        self._replay = replay

    def process(self, elapsed_s: float) -> None:
        replay = self._replay
        replay.advance(elapsed_s)
        for action in replay.keys.take_presses():
            replay.obey(action)
        replay.describe()
