"""A live flight: its start, pauses and resets. Nothing here needs a display."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from components.base.errors import InputError
from components.control.channels import Channels
from components.control.flight_controller import Mode
from components.flight.event import Event, events_between
from components.flight.start import Start
from engine.game.flight.announcer import Announcer
from engine.game.flight.ghost import Ghost
from engine.game.flight.holds import Hold
from engine.game.flight.overspeed import manoeuvring_speed_m_s
from engine.game.flight.recorder import FlightRecorder
from engine.game.flight.rewind import COUNTDOWN_S, Moment, Rewind
from engine.game.shell.screen import Screen
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import seek
from engine.sim.clock import Clock
from engine.sim.simulation import Simulation, Stretch
from systems.input.actions import THROTTLE_SETTINGS, Action
from systems.input.controllers import Controllers
from systems.input.keys import Keys
from systems.input.menu_input import MenuInput
from systems.input.pilot_input import LOW_THROTTLE, PilotInput
from systems.render.picture import Picture
from systems.stepping.step import STEP_S

_HEARD_IN_A_PAUSE = {Action.THROTTLE_CUT, *THROTTLE_SETTINGS}


class Flight(Screen):
    """It begins with a launch, or at a moment of a recording of this simulation's aircraft.

    With `seconds` it waits for nothing, and is over when it has flown that long.
    """

    def __init__(
        self,
        simulation: Simulation,
        picture: Picture,
        keys: Keys,
        start: Start | Moment,
        record: Path | None = None,
        seconds: float | None = None,
        controllers: Controllers | None = None,
    ) -> None:
        super().__init__(simulation.world, picture)
        self.simulation, self.keys = simulation, keys
        self.controllers = controllers or Controllers(keys, MenuInput())
        self.logbook = FlightRecorder(simulation, picture.name, record)
        self.steps_left = None if seconds is None else round(seconds / STEP_S)
        self.controls: list[Channels] = []
        """For each of this frame's steps."""
        self.stretches: list[Stretch] = []
        """What came of them, until it is recorded."""
        self.is_first = True
        """The player has never taken off, and is told how."""
        self.announcer = Announcer(self)
        self.ghost: Ghost | None = None
        self.others: list[Channels] = []
        """The sticks of the aircraft after the player's."""
        self.after_frame: Callable[[], None] | None = None
        self._start = start
        self.starts_on_ground = isinstance(start, Start) and start.mode == "ground"
        picture.overspeed_m_s = manoeuvring_speed_m_s(simulation)
        if isinstance(start, Moment):
            self.carry_on(start)
        else:
            self.starting_controls = simulation.launch(start)
            self._launch = simulation.snapshot()
            self._begin(self.starting_controls)

    def _begin(self, controls: Channels, past: Recording | None = None) -> None:
        bundle = self.simulation.bundles[0]
        self.sticks = PilotInput(STEP_S, controls, self.controllers, bundle.name, bundle.response)
        self.controller_news = ""
        self.clock = Clock(STEP_S)
        self.previous = self.latest = self.picture.frame = self.simulation.frame()
        self.events: list[Event] = []
        self.picture.events, self.picture.is_wrecked = self.events, False
        self.stirred_s: float | None = None
        """When something first happened. Until then the aircraft only stood there."""
        self.complain("")
        self.hold: Hold | None = None
        if self.starts_on_ground and self.sticks.channels.throttle > LOW_THROTTLE:
            self.hold = Hold.THROTTLE
        elif not self.starts_on_ground and self.steps_left is None:
            self.hold = Hold.LAUNCH
        self.rewind: Rewind | None = None
        self.countdown_s, self.old_sticks = 0.0, controls
        self._first_step = self.simulation.step_count
        self.logbook.begin(past)

    def carry_on(self, moment: Moment) -> None:
        """In a new recording, which begins with all that led up to the moment."""
        past = moment.recording
        self.logbook.end(is_worth_keeping=True)
        seek(self.simulation, past, moment.step)
        sticks, *others = (past.sticks_at(moment.time_s, slot) for slot in range(len(past.bundles)))
        self.others = [each._replace(mode=max(each.mode, Mode.HOLD)) for each in others]
        self._begin(sticks, past)
        self.events += events_between(past.events, -1.0, self.simulation.time_s - STEP_S / 2)
        self.hold, self.countdown_s, self.stirred_s = Hold.COUNTDOWN, COUNTDOWN_S, past.start_s

    @property
    def is_taken_over(self) -> bool:
        """A reset then goes back to that moment of the recording."""
        return isinstance(self._start, Moment)

    @property
    def idle_after_s(self) -> float:
        return math.inf if self.hold in (None, Hold.REWIND, Hold.COUNTDOWN) else 2.0

    def process(self, elapsed_s: float) -> None:
        super().process(elapsed_s)
        if self.after_frame:
            self.after_frame()

    def record(self) -> None:
        while self.stretches:
            self.logbook.append(self.stretches.pop(0))

    def close(self) -> None:
        has_flown = self.simulation.step_count > self._first_step
        try:
            self.record()  # an error may have cut the frame short
        finally:
            self.logbook.end(is_worth_keeping=self.stirred_s is not None and has_flown)

    def reset(self) -> None:
        """On the ground the throttle stays where it was left, as a radio's stick does."""
        self.close()
        if isinstance(self._start, Moment):
            self.carry_on(self._start)
            return
        self.simulation.restore(self._launch)
        controls = self.starting_controls
        if self.starts_on_ground:
            controls = controls._replace(throttle=self.sticks.channels.throttle)
        self._begin(controls)

    def complain(self, text: str) -> None:
        self.announcer.complain(text)

    def pause(self, why: Hold) -> None:
        self.hold = why if self.hold in (None, Hold.COUNTDOWN) else self.hold
        self.sticks.let_go()

    def _start_rewinding(self) -> None:
        try:
            self.rewind = Rewind(self.logbook.so_far(), self.picture.is_wrecked)
            self.hold = Hold.REWIND
        except InputError as error:
            self.complain(f"There is nothing to rewind. {error}")

    def pass_held_time(self, elapsed_s: float) -> None:
        """Rewinds, or counts down."""
        if self.rewind:
            has_stopped = self.rewind.advance(elapsed_s, Action.REWIND in self.keys.held)
            moment = self.rewind.moment
            self.previous = self.latest = moment.recording.frame_at(moment.time_s)
            if has_stopped:
                self._stop_rewinding(moment)
        elif self.hold is Hold.COUNTDOWN:
            self.countdown_s -= elapsed_s
            self.hold = Hold.COUNTDOWN if self.countdown_s > 0 else None

    def _stop_rewinding(self, moment: Moment) -> None:
        stirred_s = self.stirred_s or 0.0
        has_flown = self.simulation.step_count > self._first_step
        self.carry_on(moment)
        if not has_flown:  # since the last rewind, so that its file holds nothing new
            self.logbook.drop(moment.recording.path)
        self.stirred_s = min(stirred_s, moment.time_s)

    def heed_controllers(self) -> None:
        """A lost controller holds the flight, and one that is back or new waits for the pilot."""
        change, loss = self.sticks.take_change(), self.sticks.loss
        if self.steps_left is not None:
            return
        if loss:
            self.hold, self.controller_news = Hold.LOST, loss
            self.sticks.let_go()
        elif self.hold is Hold.LOST:
            self.hold, self.controller_news = Hold.CONTROLLER, change or "The controller is back."
        elif change and self.stirred_s is not None:
            self.controller_news = change
            self.pause(Hold.CONTROLLER)
        elif change:
            self.check_throttle()

    def check_throttle(self) -> None:
        """For when a throttle stick may have been opened while nothing was flying."""
        if self.hold in (None, Hold.THROTTLE):
            self._fly_on()

    def _fly_on(self) -> None:
        """An aircraft that still stands on the runway waits for a closed throttle."""
        is_waiting = self.starts_on_ground and self.stirred_s is None
        self.hold = Hold.THROTTLE if is_waiting and not self.computer_has_throttle else None

    def obey(self, action: Action) -> None:
        super().obey(action)
        if action is Action.RESET:
            self.reset()
        elif action is Action.COMPUTER:
            self.swap_pilots()
        elif self.rewind:
            pass
        elif action is Action.REWIND and self.stirred_s is not None:
            self._start_rewinding()
        elif action is Action.PAUSE and self.hold in (None, Hold.COUNTDOWN):
            self.pause(Hold.PLAYER)
        elif action is Action.PAUSE and self.hold not in (Hold.THROTTLE, Hold.LOST):
            self._fly_on()
        elif self.hold in (None, Hold.THROTTLE, Hold.COUNTDOWN) or action in _HEARD_IN_A_PAUSE:
            self.sticks.press(action)
            if self.hold is Hold.THROTTLE:
                self._fly_on()

    def swap_pilots(self) -> None:
        """The computer flies at once, whatever the flight waited for, or else gives it back."""
        if self.rewind:
            self._stop_rewinding(self.rewind.moment)
        elif self.is_spent:
            self.reset()
        elif self.is_handed_over:
            self._take_back()
            return
        self.hand_over()

    def hand_over(self) -> None:
        if not self.is_handed_over:
            self.sticks.press(Action.COMPUTER)
        if self.hold is not Hold.LOST:
            self._fly_on()

    def _take_back(self) -> None:
        """A keyboard's throttle is where the computer left it, so the aircraft doesn't drop."""
        if self.computer_has_throttle and self.stirred_s is not None:
            throttle = self.latest.readings()["throttle"]
            self.sticks.channels = self.sticks.channels._replace(throttle=throttle)
        self.sticks.press(Action.COMPUTER)

    def note_controls(self) -> None:
        is_moved = self.sticks.is_moved
        if self.stirred_s is None and self.controls and (is_moved or not self.starts_on_ground):
            self.stirred_s = self.simulation.time_s

    @property
    def is_handed_over(self) -> bool:
        return self.sticks.channels.mode == Mode.FIGHT

    @property
    def is_spent(self) -> bool:
        """Nothing is left to fly."""
        return self.picture.is_wrecked

    @property
    def hovers(self) -> bool:
        tables = self.simulation.tables
        return len(tables.controllers[tables.aircraft[0].controllers]) > 0

    @property
    def computer_has_throttle(self) -> bool:
        """The autopilot takes an aeroplane off the ground only for a circuit."""
        mode = self.sticks.channels.mode
        if mode <= Mode.HOLD:
            return False
        is_aloft = self.simulation.tables.arrivals[0].airborne_s > 0
        return is_aloft or self.hovers or mode == Mode.CIRCUIT

    def run(self, sticks: Sequence[Channels]) -> Stretch:
        """Takes a step for each of the player's sticks."""
        controls = np.tile([sticks[0], *self.others], (len(sticks), 1, 1))
        controls[:, 0] = sticks
        return self.simulation.run(controls)

    def describe(self) -> None:
        self.announcer.describe()
        now_s = (self.picture.frame or self.latest).time_s
        since_s = 0.0 if self.stirred_s is None else max(now_s - self.stirred_s, 0.0)
        self.picture.ghost = self.ghost.at(since_s) if self.ghost else None
