"""The match itself: the simulation that rules, its recording and its scores. It has no network."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from components.base.errors import InputError
from components.control.channels import HANDS_OFF
from components.flight.event import Event
from components.flight.telemetry import ReadingRow
from engine.net.host.admission import Entry, Lineup
from engine.net.host.scoring import Scorer
from engine.net.protocol.timing import steps_of
from engine.recording.resimulation.roster import park
from engine.recording.writer import Recorder
from systems.stepping.snapshots import AircraftState
from systems.stepping.step import observe, rebuild

TICK_STEPS = steps_of(1 / 60)


class Match:
    """It keeps clear of esper, which belongs to the thread that builds the next lineup."""

    def __init__(self, lineup: Lineup, path: Path) -> None:
        self.lineup, self.simulation = lineup, lineup.simulation
        self.scorer = Scorer()
        self.bursts = np.zeros((1, 2), np.int32)
        """As a `Sample` has them."""
        self._placings: list[Event] = []
        self._problem = ""
        self._recorder: Recorder | None = None
        try:
            self._recorder = Recorder(path, self.simulation, pilots=lineup.header.pilots)
        except InputError as error:
            self._problem = str(error)

    @property
    def problem(self) -> str:
        """Why it is not being recorded, if it is not."""
        return self._problem or (self._recorder and self._recorder.problem) or ""

    @property
    def may_place(self) -> bool:
        """Never at a step that has a frame, which would show it neither before nor after."""
        return self.simulation.step_count % self.simulation.steps_per_frame != 0

    def tick(self, controls: Mapping[int, NDArray[np.float16]]) -> list[Event]:
        """Takes `TICK_STEPS` steps, with the rows of controls that are given for each slot."""
        tables = self.simulation.tables
        rows = np.tile(np.array(HANDS_OFF), (TICK_STEPS, len(tables.aircraft), 1))
        for slot, own in controls.items():
            rows[:, slot] = own
        stretch = self.simulation.run(rows)
        if self._recorder:
            self._recorder.append(stretch, may_flush=not self.may_place)
        self.scorer.note(stretch.events)
        observe(tables)
        is_firing = tables[ReadingRow].column("firing")[:, 0] > 0
        self.bursts[is_firing & (self.bursts[:, 1] < stretch.first_step), 0] = stretch.first_step
        self.bursts[is_firing, 1] = tables.step
        return stretch.events

    def grow(self, lineup: Lineup) -> None:
        """Carries on in a simulation of one more aircraft."""
        old, new = self.simulation.tables, lineup.simulation.tables
        for slot in range(len(old.aircraft)):
            AircraftState(new, slot).load(AircraftState(old, slot).save())
        new.step = old.step
        self.lineup, self.simulation = lineup, lineup.simulation
        self.bursts = np.vstack([self.bursts, np.zeros(2, np.int32)])
        if self._recorder:
            self._recorder.admit(self.simulation, lineup.header, lineup.encoded)

    def place(self, kind: str, slot: int, entry: Entry) -> None:
        """At its start for a `launch`, and otherwise out of the way. Then `settle`."""
        tables = self.simulation.tables
        self.scorer.end_flight(tables, slot)
        AircraftState(tables, slot).load(entry.launched if kind == "launch" else entry.parked)
        if kind != "launch":
            park(tables, slot)
        self._placings.append(Event(at_s=round(self.simulation.time_s, 6), kind=kind, slot=slot))

    def settle(self) -> Sequence[Event]:
        events, self._placings = self._placings, []
        if events:
            rebuild(self.simulation.tables)
            if self._recorder:
                self._recorder.placed(events)
        return events

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()
