"""Appends a flight to a file as it goes."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import IO

import numpy as np

from aircraft.bundle import Bundle
from components.base.errors import InputError
from components.base.storage.files import unwritable, write_atomically
from components.base.storage.locks import Lock
from components.flight.event import Event
from components.flight.frame import Frame
from engine.recording.encoder import Encoder
from engine.recording.format import MOST_AIRCRAFT, RECORDING_FORMAT, Header, encode_header
from engine.recording.reader import Recording
from engine.recording.storage.packing import Snapshot
from engine.sim.simulation import Simulation, Stretch, hash_state
from systems.stepping.step import PHYSICS_VERSION

_FLUSH_S = 1.0
_SNAPSHOT_S = 5.0


class Spool:
    """An encoder's bytes on their way to a file. A disk that fails later stops only the file."""

    def __init__(self, path: Path, encoder: Encoder, begin: Callable[[IO[bytes]], None]) -> None:
        """An older file of that name gives way only once `begin` has made a whole recording."""
        self.path, self.encoder = path, encoder
        self.problem: str | None = None
        with ExitStack() as opened:
            with write_atomically(path, opened.enter_context(Lock(path))) as file:
                begin(file)
                if encoder.limit:
                    raise InputError(f"{path}: this flight can't be recorded: {encoder.limit}.")
                encoder.flush()
                file.write(encoder.take())
            try:
                self._file = opened.enter_context(path.open("ab", buffering=0))
            except OSError as error:
                raise unwritable(path, error) from None
            self._opened = opened.pop_all()

    @property
    def is_closed(self) -> bool:
        return self._file.closed

    def flush(self) -> None:
        if self.encoder.limit:
            self.close()
        else:
            self.encoder.flush()
            self._save()

    def close(self) -> None:
        self.encoder.finish()
        self._save()
        if self.encoder.limit and not self.problem:
            self._stop(self.encoder.limit)
        self._opened.close()

    def _save(self) -> None:
        data = self.encoder.take()
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            self._stop(error.strerror or "the disk failed")

    def _stop(self, cause: str) -> None:
        self.problem = f"{self.path}: recording stopped: {cause}."
        self._opened.close()


class Recorder:
    """Starts from the simulation's present state. A disk that fails later stops only the file."""

    def __init__(
        self,
        path: Path,
        simulation: Simulation,
        past: Recording | None = None,
        pilots: Sequence[str] = (),
    ) -> None:
        """With `past`, the file begins with that flight, up to the simulation's present step."""
        self.path = path
        self._simulation = simulation
        self._waiting: list[Stretch] = []
        self._flushed_s = simulation.time_s
        self._appended_step = now = simulation.step_count
        if past and not past.first_step <= now <= past.last_step:
            raise InputError(f"{past.path}: doesn't reach {simulation.time_s:.2f} s.")
        if past and past.layout.pieces != simulation.layout.pieces:
            raise InputError(f"{past.path}: is a flight of other aircraft.")
        first = past.first_step if past else now
        if len(simulation.bundles) > MOST_AIRCRAFT:
            raise InputError(f"{path}: a recording can hold at most {MOST_AIRCRAFT} aircraft.")
        header = header_of(simulation, pilots)
        self._encoder = Encoder(header, encode_header(header, path), first)

        def begin(file: IO[bytes]) -> None:
            if past:
                flown = range(past.snapshot_step(first) or 0, now)
                self._encoder.copy(past, range(first, now), flown, file)
            self._add_snapshot()
            self._add_frames([simulation.frame()])

        self._spool = Spool(path, self._encoder, begin)

    @property
    def problem(self) -> str | None:
        return self._spool.problem

    @property
    def _has_every_step(self) -> bool:
        """Or some are yet to be appended, or an error has lost them. No snapshot may pass them."""
        return self._appended_step == self._simulation.step_count

    def append(self, stretch: Stretch, may_flush: bool = True) -> None:
        """Add the steps that the simulation has just taken.

        A flush may take the step's snapshot, so there can be none before aircraft are `placed`.
        """
        if self._spool.is_closed:
            return
        self._waiting.append(stretch)
        self._appended_step = stretch.first_step + len(stretch.controls)
        is_due = self._simulation.time_s - self._flushed_s >= _FLUSH_S - 1e-9
        if may_flush and is_due and self._has_every_step:
            self.flush()

    def flush(self) -> None:
        """Put all that has been appended on the disk."""
        if self._spool.is_closed:
            return
        self._add_waiting()
        steps = self._simulation.step_count - self._encoder.last_snapshot_step
        if steps * self._simulation.tables.step_s >= _SNAPSHOT_S - 1e-9:
            self._add_snapshot()
        self._spool.flush()

    def admit(self, simulation: Simulation, header: Header, encoded: bytes) -> None:
        """Goes on with a simulation of more aircraft, which are `placed` next."""
        if not self._spool.is_closed:
            self._add_waiting()
            self._encoder.add_header(header, encoded, simulation.step_count)
        self._simulation = simulation

    def placed(self, events: Sequence[Event]) -> None:
        """After the last `append`, the aircraft of these events were put where they now are."""
        if not self._spool.is_closed:
            self._add_waiting()
            self._encoder.add_events(events)
            if self._simulation.step_count > self._encoder.last_snapshot_step:
                self._add_snapshot()
            self._spool.flush()

    def close(self) -> None:
        """Call it before the simulation is restored or runs on: it takes the last snapshot."""
        if self._spool.is_closed:
            return
        simulation, encoder = self._simulation, self._encoder
        self._add_waiting()
        if self._has_every_step:
            if simulation.step_count > encoder.last_snapshot_step:
                self._add_snapshot()
            if simulation.step_count > encoder.last_frame_step:
                self._add_frames([simulation.frame()])
        self._spool.close()

    def _add_waiting(self) -> None:
        stretches, self._waiting = self._waiting, []
        self._flushed_s = self._simulation.time_s
        if stretches:
            controls = np.concatenate([stretch.controls for stretch in stretches])
            self._encoder.add_controls(stretches[0].first_step, controls)
            self._encoder.add_events([event for stretch in stretches for event in stretch.events])
            self._add_frames([frame for stretch in stretches for frame in stretch.frames])

    def _add_frames(self, frames: Sequence[Frame]) -> None:
        data = b"".join(frame.record.tobytes() for frame in frames)
        self._encoder.add_frames(np.frombuffer(data, self._simulation.layout.dtype))

    def _add_snapshot(self) -> None:
        state = self._simulation.snapshot()
        self._encoder.add_snapshot(Snapshot(self._simulation.step_count, hash_state(state), state))


def header_of(simulation: Simulation, pilots: Sequence[str] = ()) -> Header:
    designs: list[Bundle] = []
    for bundle in simulation.bundles:
        if bundle not in designs:
            designs.append(bundle)
    return Header(
        format=RECORDING_FORMAT,
        program=version("propwash"),
        physics=PHYSICS_VERSION,
        step_s=simulation.tables.step_s,
        designs=tuple(design.self_contained() for design in designs),
        roster=tuple(map(designs.index, simulation.bundles)),
        field=simulation.field,
        wind=simulation.wind,
        seed=simulation.seed,
        damage=simulation.tables.has_damage,
        layout=simulation.layout,
        pilots=tuple(pilots),
    )
