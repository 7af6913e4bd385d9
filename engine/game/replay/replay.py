"""Playing a recording back. Nothing here needs a display, and playing needs no physics."""

import math
from typing import TYPE_CHECKING

import esper

from components.base.errors import InputError
from components.base.math.scalars import clamp
from components.base.storage.locks import is_locked
from components.flight.event import events_between
from engine.game.hud.verdicts import verdict_banner
from engine.game.replay.clipping import CLIP_KEYS, Clipper
from engine.game.replay.plotting import Plotter
from engine.game.replay.scrubbing import MARKED, Scrubber
from engine.game.shell.schedule import Schedule
from engine.game.shell.screen import Screen
from engine.recording.format import is_away
from engine.recording.reader import Recording
from engine.sim.clock import STALL_S
from engine.sim.world import World
from systems.input.actions import Action
from systems.input.keys import REPLAY_LEGEND, Keys
from systems.render.hud.replay import layout
from systems.render.picture import Mouse, Picture, Timeline

if TYPE_CHECKING:
    from engine.game.replay.resimulation import Resimulation

SPEEDS = (0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
SEEK_S = 1.0
"""For a tap, at normal speed. In slow motion it is shorter, to step through a crash."""
_HOLD_S = 0.3  # after which a held key scrubs, or goes on stepping
_SCRUB_PER_S = 6.0  # taps
_SAID_S = 4.0
_FRAME_S = 1 / 30  # of the track
_HAIR_S = 1e-6

# Nothing is flown in a replay, so the keys that fly have other work.
_SEEKS = {Action.LEFT: -1, Action.RIGHT: 1}
_STEPS = {Action.TRIM_LEFT: -1, Action.TRIM_RIGHT: 1}
_JUMPS = {Action.RUDDER_LEFT: -1, Action.RUDDER_RIGHT: 1}
_PLOT_KEYS = (Action.THROTTLE_10, Action.THROTTLE_20, Action.THROTTLE_30)
_BACKWARDS, _FORCES, _PLOTS, _FOLLOW = Action.BRAKES, Action.FLAPS, Action.GEAR, Action.AIRBRAKE
_FOLLOW_LEGEND = ("{AIRBRAKE}", "next aircraft")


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
        self.keys, self.recording = keys, recording
        self.time_s = recording.start_s
        self.speed = 1.0
        self.is_playing = True
        self.is_backwards = self.shows_forces = False
        self.plotter = Plotter(recording)
        self.clipper = Clipper(recording)
        self.has_physics = True
        """If not, a key that needs it ends the screen's turn, and is left in `deferred`."""
        self.deferred: Action | None = None
        self._resimulation: Resimulation | InputError | None = None
        self._stepped_s: float | None = None
        """The time that a step of the physics came to."""
        self._left_s = seconds
        self._held_s = 0.0
        self._scrubber = Scrubber(recording.start_s, recording.seconds)
        self._said, self._said_s = "", 0.0
        picture.events = tuple(recording.events)
        several = (_FOLLOW_LEGEND,) * (len(recording.bundles) > 1)
        picture.legend = keys.legend((*several, *REPLAY_LEGEND))
        # A file that is still being written looks cut short.
        damage = None if is_locked(recording.path) else recording.damage
        picture.notice = damage or self.clipper.problem
        picture.pilots = recording.header.pilots
        self.follow(recording.header.own_slot)

    @property
    def idle_after_s(self) -> float:
        return math.inf if self.is_playing and not self._has_ended else 2.0

    def schedule(self, drawing: Schedule) -> None:
        with self.world:
            drawing._replace(input=_Playback(self)).install()

    def close(self) -> None:
        if self._resimulation and not isinstance(self._resimulation, InputError):
            self._resimulation.close()
        self._resimulation = None

    def say(self, text: str) -> None:
        self._said, self._said_s = text, _SAID_S

    def obey(self, action: Action) -> None:
        super().obey(action)
        if (action in _STEPS or action is _FORCES) and not self.has_physics:
            self.deferred, self.wants_switch = action, True
        elif action in _STEPS:
            self._held_s = 0.0
            self.step(_STEPS[action])
        elif action is Action.REWIND:
            self.wants_switch = self.wants_to_fly = True
        elif action is _FORCES:
            self._toggle_forces()
        elif action is _PLOTS:
            self.plotter.toggle()
        elif action in _PLOT_KEYS:
            self.plotter.choose_next(_PLOT_KEYS.index(action))
        elif action is _FOLLOW:
            self.follow((self.picture.slot + 1) % len(self.recording.bundles))
        elif action in CLIP_KEYS:
            self.say(self.clipper.obey(action, self.time_s))
        else:
            self._work_transport(action)

    def _work_transport(self, action: Action) -> None:
        if action is Action.RESET or (action is Action.PAUSE and self._has_ended):
            self.time_s, self.is_playing, self.is_backwards = self.recording.start_s, True, False
        elif action is Action.PAUSE:
            self.is_playing = not self.is_playing
        elif action is _BACKWARDS:
            self.is_backwards, self.is_playing = not self.is_backwards, True
        elif action in _SEEKS:
            self._held_s = 0.0
            self.seek(self.time_s + _SEEKS[action] * SEEK_S * self.speed)
        elif action in _JUMPS:
            self._jump(_JUMPS[action])
        elif action in (Action.PUSH, Action.PULL):
            notch = SPEEDS.index(self.speed) + (1 if action is Action.PUSH else -1)
            self.speed = SPEEDS[min(max(notch, 0), len(SPEEDS) - 1)]

    def seek(self, time_s: float) -> None:
        self.time_s = clamp(time_s, self.recording.start_s, self.recording.seconds)

    def step(self, way: int) -> None:
        """By one step of the physics if that is the recording's, or else by one of its frames."""
        is_exact = not isinstance(self._resimulate(), InputError)
        each_s = self.recording.header.step_s if is_exact else _FRAME_S
        self.seek((round(self.time_s / each_s) + way) * each_s)
        self.is_playing, self._stepped_s = False, self.time_s if is_exact else None

    def follow(self, slot: int) -> None:
        self._chosen_slot = slot
        self.picture.slot, self.picture.name = slot, self.recording.bundles[slot].name
        if pilots := self.recording.header.pilots:
            self.picture.name = pilots[slot]
        self._events = tuple(event for event in self.recording.events if event.slot == slot)
        self._marks = tuple(event for event in self._events if event.kind in MARKED)
        self._fates = [
            event for event in self._events if event.kind in ("crash", "takeoff", "launch")
        ]

    def _jump(self, way: int) -> None:
        """To the next mark that way, or the end, and it waits there."""
        ends_s = (self.recording.start_s, self.recording.seconds)
        times_s = (*ends_s, *(event.at_s for event in self._marks), *(self.clipper.clip_s or ()))
        onward_s = [at_s for at_s in times_s if (at_s - self.time_s) * way > _HAIR_S]
        self.seek(min(onward_s, key=lambda at_s: at_s * way, default=self.time_s))
        self.is_playing = False

    def _resimulate(self) -> "Resimulation | InputError":
        if self._resimulation is None:
            from engine.game.replay.resimulation import Resimulation

            try:
                self._resimulation = Resimulation(self.recording)
            except InputError as error:
                self._resimulation = error
        return self._resimulation

    def _toggle_forces(self) -> None:
        again = self._resimulate()
        if isinstance(again, InputError):
            reason = str(again).removeprefix(f"{self.recording.path}: ")
            self.say(f"There are no force arrows, since this recording {reason}")
        elif not (self.shows_forces or again.has_strips(self.picture.slot)):
            self.say("There are no force arrows, since this aircraft has no wing strips.")
        else:
            self.shows_forces = not self.shows_forces
            self.say("The air's force for each metre of span. Red is stalled." * self.shows_forces)

    def follow_mouse(self, mouse: Mouse) -> None:
        if mouse.at and mouse.is_clicked:
            self.plotter.click(mouse.at, mouse.size)
            if layout.play_button(mouse.size).holds(mouse.at):
                self.obey(Action.PAUSE)
        if (time_s := self._scrubber.follow(mouse, self._marks)) is not None:
            self.seek(time_s)

    def advance(self, elapsed_s: float) -> None:
        elapsed_s = min(elapsed_s, STALL_S)
        self._said_s -= elapsed_s
        if self._left_s is not None:
            elapsed_s = min(elapsed_s, self._left_s)
            self._left_s -= elapsed_s
            self.is_over |= self._left_s <= 0
        seeking, stepping = (
            sum(ways.get(a, 0) for a in self.keys.held) for ways in (_SEEKS, _STEPS)
        )
        self._held_s = self._held_s + elapsed_s if seeking or stepping else 0.0
        way = -1 if self.is_backwards else 1
        rate = way if self.is_playing and not self._scrubber.is_dragging else 0.0
        if self._held_s > _HOLD_S:
            rate = seeking * SEEK_S * _SCRUB_PER_S
            if stepping and self.has_physics:
                self.step(stepping)
        self.seek(self.time_s + rate * self.speed * elapsed_s)
        if self.is_backwards and self.time_s <= self.recording.start_s:
            self.is_backwards = self.is_playing = False

    def describe(self) -> None:
        picture, recording, time_s = self.picture, self.recording, self.time_s
        self._show_moment()
        self._follow_one_who_is_here()
        picture.flown_s, picture.sticks = time_s, recording.sticks_at(time_s, picture.slot)
        if recording.last_step == recording.first_step:  # it has no controls, as a client's hasn't
            picture.sticks = None
        fates = events_between(self._fates, -1.0, time_s)
        picture.is_wrecked = bool(fates) and fates[-1].kind == "crash"
        picture.banner = verdict_banner(self._events, time_s, picture.is_wrecked, picture.slot)
        picture.toast = picture.toast or self._said * (self._said_s > 0)
        picture.plots = self.plotter.plots(time_s, picture)
        picture.timeline = Timeline(
            time_s,
            recording.start_s,
            recording.seconds,
            self.speed,
            self.is_backwards,
            self.is_playing and not self._has_ended,
            self._marks,
            self.clipper.clip_s,
            self._scrubber.pointed,
        )
        picture.state = "replay" if self.is_playing else "replay paused"
        if self._has_ended:
            picture.state = "replay ended"

    def _follow_one_who_is_here(self) -> None:
        """In a match, the chosen aircraft may have left, or be yet to come."""
        picture, chosen = self.picture, self._chosen_slot
        if picture.pilots and (frame := picture.frame):
            slots = (*range(chosen, len(picture.pilots)), *range(chosen))
            slot = next((slot for slot in slots if not is_away(frame, slot)), None)
            if slot is None:
                picture.frame = None
            elif slot != picture.slot:
                self.follow(slot)
                self._chosen_slot = chosen

    def _show_moment(self) -> None:
        picture, again = self.picture, self._resimulation
        picture.frame, picture.forces = self.recording.frame_at(self.time_s), None
        if again is None or isinstance(again, InputError):
            return
        step = round(self.time_s / self.recording.header.step_s)
        try:
            if self.shows_forces:
                picture.forces = again.forces(step, picture.slot)
            if self._stepped_s == self.time_s:
                picture.frame = again.frame(step)
        except InputError as error:
            self.close()
            self._resimulation, self.shows_forces = error, False
            self.say(str(error))

    @property
    def _has_ended(self) -> bool:
        return self.time_s >= self.recording.seconds and not self.is_backwards


class _Playback(esper.Processor):
    def __init__(self, replay: Replay) -> None:
        self._replay = replay

    def process(self, elapsed_s: float) -> None:
        replay = self._replay
        replay.advance(elapsed_s)
        replay.follow_mouse(replay.picture.mouse)
        for action in replay.keys.take_presses():
            replay.obey(action)
        replay.describe()
