"""A live flight: its start, pauses and resets. Nothing here needs a display."""

from enum import Enum
from pathlib import Path

from components.channels import Channels
from components.event import Event
from components.start import Start
from engine.clock import Clock
from engine.game.logbook import Logbook
from engine.game.screen import Screen
from engine.game.verdicts import verdict_banner
from engine.simulation import Simulation, Stretch
from systems.input.keys import FLIGHT_LEGEND, Action, Keys
from systems.input.sticks import KeySticks
from systems.render.picture import Banner, Picture
from systems.step import STEP_S

LOW_THROTTLE = 0.05
_RESUME = "Press Space to fly on."
_AFTER_A_CRASH = "R to fly again  ·  Enter to watch the replay"


class Hold(Enum):
    """Why time stands still: a word for the window's title, and a banner."""

    LAUNCH = "ready", Banner("Ready", "Press Space to launch.")
    THROTTLE = "close the throttle", Banner("Close the throttle", "Press X, or hold S.")
    PLAYER = "paused", Banner("Paused", _RESUME)
    FOCUS = "paused: focus lost", Banner("Paused", f"The window lost the focus. {_RESUME}")
    STALL = "paused: fell behind", Banner("Paused", f"The computer fell behind. {_RESUME}")


class Flight(Screen):
    """With `seconds` it waits for nothing, and is over when it has flown that long."""

    def __init__(
        self,
        simulation: Simulation,
        picture: Picture,
        keys: Keys,
        start: Start,
        record: Path | None = None,
        seconds: float | None = None,
    ) -> None:
        super().__init__(simulation.world, picture)
        self.simulation, self.keys = simulation, keys
        self.logbook = Logbook(simulation, picture.name, record)
        self.steps_left = None if seconds is None else round(seconds / STEP_S)
        self.controls: list[Channels] = []
        """For each of this frame's steps."""
        self.stretches: list[Stretch] = []
        """What came of them."""
        self._is_on_ground = start.mode == "ground"
        self.starting_controls = simulation.launch(start)
        self._launch = simulation.snapshot()
        self._begin(self.starting_controls)

    def _begin(self, controls: Channels) -> None:
        self.sticks = KeySticks(STEP_S, controls)
        self.clock = Clock(STEP_S)
        self.previous = self.latest = self.picture.frame = self.simulation.frame()
        self.events: list[Event] = []
        self.picture.events, self.picture.is_wrecked = self.events, False
        self.picture.legend = FLIGHT_LEGEND
        self.stirred_s: float | None = None
        """When something first happened. Until then the aircraft only stood there."""
        self.complaint = ""
        self.hold: Hold | None = None
        if self._is_on_ground and controls.throttle > LOW_THROTTLE:
            self.hold = Hold.THROTTLE
        elif not self._is_on_ground and self.steps_left is None:
            self.hold = Hold.LAUNCH
        self.logbook.begin()

    def close(self) -> None:
        self.logbook.end(is_worth_keeping=self.stirred_s is not None)

    def reset(self) -> None:
        """On the ground the throttle stays where it was left, as a radio's stick does."""
        self.close()
        self.simulation.restore(self._launch)
        controls = self.starting_controls
        if self._is_on_ground:
            controls = controls._replace(throttle=self.sticks.channels.throttle)
        self._begin(controls)

    def pause(self, why: Hold) -> None:
        self.hold = self.hold or why
        self.sticks.let_go()

    def obey(self, action: Action) -> None:
        super().obey(action)
        if action is Action.RESET:
            self.reset()
        elif action is Action.PAUSE and self.hold is None:
            self.pause(Hold.PLAYER)
        elif action is Action.PAUSE and self.hold is not Hold.THROTTLE:
            self.hold = None
        elif self.hold in (None, Hold.THROTTLE) or action is Action.THROTTLE_CUT:
            self.sticks.press(action)

    def note_controls(self) -> None:
        is_moved = any(controls != self.starting_controls for controls in self.controls)
        if self.stirred_s is None and self.controls and (is_moved or not self._is_on_ground):
            self.stirred_s = self.simulation.time_s

    def describe(self) -> None:
        picture = self.picture
        verdict = verdict_banner(self.events, self.simulation.time_s + STEP_S, picture.is_wrecked)
        picture.state, picture.banner = "flying", verdict
        if self.hold:
            picture.state, picture.banner = self.hold.value
        elif picture.is_wrecked and verdict:
            picture.state = "crashed"
            picture.banner = verdict._replace(notes=(*verdict.notes, _AFTER_A_CRASH))
        problem = self.logbook.problem
        picture.notice = self.complaint or (problem and f"Not recording. {problem}")
        if not picture.notice and self.stirred_s is None and self.hold is None:
            picture.notice = "Hold W to open the throttle, then Down to lift off."
        # While it waits, the sticks that are shown are the pilot's and not the aircraft's.
        picture.sticks = self.sticks.channels if self.hold else None
