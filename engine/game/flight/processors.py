"""The stages of a live flight's frame that come before drawing."""

import esper

from engine.game.flight.flight import Flight
from engine.game.flight.holds import Hold
from engine.game.shell.schedule import Schedule
from engine.sim.clock import STALL_S
from systems.input.pilot_input import LOW_THROTTLE


class _Stage(esper.Processor):
    def __init__(self, flight: Flight) -> None:
        self.flight = flight


class InputProcessor(_Stage):
    """Obeys commands, and makes a row of controls for each step that is due."""

    def process(self, elapsed_s: float) -> None:
        flight = self.flight
        flight.heed_controllers()
        was_paused = flight.hold not in (None, Hold.THROTTLE)
        for action in flight.keys.take_presses():
            flight.obey(action)
        flight.pass_held_time(min(elapsed_s, STALL_S))
        if flight.keys.take_focus_loss() and flight.steps_left is None:
            flight.pause(Hold.FOCUS)

        # The time that passed in a pause belongs to the pause.
        steps = 0 if was_paused else self._steps_due(elapsed_s)
        held = flight.keys.held
        flight.controls = [flight.sticks.step(held) for _ in range(steps)]
        if flight.hold is Hold.THROTTLE:
            flight.controls = []
            if flight.sticks.channels.throttle <= LOW_THROTTLE:
                mode = flight.sticks.channels.mode
                flight.sticks.channels = flight.starting_controls._replace(mode=mode)
                flight.hold = None
        flight.note_controls()

    def _steps_due(self, elapsed_s: float) -> int:
        flight = self.flight
        if flight.hold not in (None, Hold.THROTTLE):
            return 0
        if flight.steps_left is not None:
            steps = min(flight.clock.advance(min(elapsed_s, STALL_S)) or 0, flight.steps_left)
            flight.steps_left -= steps
            flight.is_over |= flight.steps_left == 0
            return steps
        due = flight.clock.advance(elapsed_s, flight.picture.speed)
        if due is None and flight.stirred_s is not None and not flight.picture.is_wrecked:
            flight.pause(Hold.STALL)
        return due or 0


class PhysicsProcessor(_Stage):
    """Takes the steps, and shows the moment that lies between the last two."""

    def process(self, elapsed_s: float) -> None:
        flight = self.flight
        if flight.controls:
            for part in (flight.controls[:-1], flight.controls[-1:]):
                if part:
                    flight.stretches.append(flight.run(part))
                    flight.previous, flight.latest = flight.latest, flight.simulation.frame()
        flight.picture.frame = flight.previous.toward(flight.latest, flight.clock.fraction)


class ContactProcessor(_Stage):
    """Turns what the steps reported into debris and a verdict."""

    def process(self, elapsed_s: float) -> None:
        flight = self.flight
        events = [event for stretch in flight.stretches for event in stretch.events]
        flight.events += events
        kinds = {event.kind for event in events}
        for fault in (event for event in events if event.kind == "fault"):
            flight.pause(Hold.PLAYER)
            flight.complain(fault.describe())
            flight.logbook.flush()
        if kinds & {"break", "release"}:
            flight.simulation.mark_debris()
        is_rewinding = flight.hold is Hold.REWIND
        flight.picture.is_wrecked = flight.simulation.outcome() == "crashed" and not is_rewinding
        flight.is_first &= "takeoff" not in kinds
        if kinds & {"takeoff", "crash", "break"} and flight.stirred_s is None:
            flight.stirred_s = 0.0


class RecordingProcessor(_Stage):
    """Writes the steps down, and tells the pilot how things stand."""

    def process(self, elapsed_s: float) -> None:
        self.flight.record()
        self.flight.describe()


def schedule_flight(flight: Flight, drawing: Schedule) -> None:
    with flight.world:
        drawing._replace(
            input=InputProcessor(flight),
            physics=PhysicsProcessor(flight),
            contact=ContactProcessor(flight),
            recording=RecordingProcessor(flight),
        ).install()
