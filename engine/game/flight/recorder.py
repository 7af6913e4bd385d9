"""One recording for each flight of a session."""

from contextlib import suppress
from pathlib import Path

import esper

from components.base.errors import InputError
from engine.game.flight.components import Steps
from engine.recording import library
from engine.recording.reader import Recording
from engine.recording.writer import Recorder
from engine.sim.simulation import Simulation


class FlightRecorder:
    """The first flight goes to `chosen`, if there is one, and the rest to the user's folder."""

    def __init__(self, simulation: Simulation, aircraft_name: str, chosen: Path | None) -> None:
        self._simulation, self._aircraft_name, self.chosen = simulation, aircraft_name, chosen
        self._recorder: Recorder | None = None
        self._problem, self._named = "", chosen
        self.kept: list[Path] = []
        """The recordings that have ended, in order."""

    @property
    def problem(self) -> str:
        """Why this flight is not being recorded, if it is not."""
        return self._problem or (self._recorder and self._recorder.problem) or ""

    @property
    def path(self) -> Path | None:
        """Of the file that is being written."""
        return self._recorder.path if self._recorder else None

    def begin(self, past: Recording | None = None) -> None:
        """From the simulation's state, which `past` led up to. Only a chosen path may raise."""
        self._problem = ""
        if self.chosen:
            self._recorder = Recorder(self.chosen, self._simulation, past)
            return
        library.tidy()
        try:
            path = library.new_recording_path(self._aircraft_name)
            self._recorder = Recorder(path, self._simulation, past)
        except InputError as error:
            self._problem = str(error)

    def take(self, steps: Steps) -> None:
        """Each stretch leaves `steps` first, so that none is written twice after an error."""
        while steps.stretches:
            stretch = steps.stretches.pop(0)
            if self._recorder:
                self._recorder.append(stretch)

    def flush(self) -> None:
        if self._recorder:
            self._recorder.flush()

    def so_far(self) -> Recording:
        """Raises `InputError` if the flight can't be read back."""
        if self._recorder is None:
            raise InputError(self._problem)
        self._recorder.flush()
        return Recording.open(self._recorder.path)

    def end(self, is_worth_keeping: bool) -> None:
        """A chosen path is always kept, but an uneventful flight doesn't use it up."""
        recorder, self._recorder = self._recorder, None
        if recorder is None:
            return
        recorder.close()
        self._problem = recorder.problem or ""
        self.kept.append(recorder.path)
        if is_worth_keeping:
            self.chosen = None
        else:
            self.drop(recorder.path)

    def drop(self, path: Path) -> None:
        """One that has ended, unless it is the chosen one."""
        if path != self._named:
            self.kept = [each for each in self.kept if each != path]
            with suppress(OSError):
                path.unlink()


class RecordingProcessor(esper.Processor):
    def process(self, elapsed_s: float) -> None:
        for _, (recorder, steps) in esper.get_components(FlightRecorder, Steps):
            recorder.take(steps)
