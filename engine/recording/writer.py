"""Appends a flight to a file as it goes."""

import re
from datetime import datetime
from importlib.metadata import version
from io import BytesIO
from itertools import count
from pathlib import Path

import numpy as np
import orjson
from mcap.writer import Writer

from components.base.files import unwritable, write_atomically
from components.base.folders import user_folder
from engine.recording.format import RECORDING_FORMAT, SUFFIX, Header, Topic
from engine.recording.locks import claim
from engine.recording.reader import Recording
from engine.simulation import Simulation, Stretch, hash_state
from systems.step import PHYSICS_VERSION

_FLUSH_S = 1.0
_SNAPSHOT_S = 5.0


def new_recording_path(aircraft_name: str) -> Path:
    label = re.sub(r"\W+", "-", aircraft_name.lower()).strip("-")[:40]
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{label}"
    paths = (
        user_folder() / "recordings" / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1)
    )
    return next(path for path in paths if not path.exists())


class Recorder:
    """Starts from the simulation's present state. A disk that fails later stops only the file."""

    def __init__(self, path: Path, simulation: Simulation, past: Recording | None = None) -> None:
        """With `past`, the file begins with that flight, up to the simulation's present step."""
        self.path = path
        self.problem: str | None = None
        self._simulation = simulation
        self._waiting: list[Stretch] = []
        self._flushed_s = self._snapshot_s = self._track_s = simulation.time_s
        # An older file of that name gives way only to one that is already a whole recording.
        self._sink = _Sink()
        self._begin(past)
        with write_atomically(path) as file:
            file.write(self._sink.take())
        try:
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise unwritable(path, error) from None
        claim(self._file)

    def _begin(self, past: Recording | None) -> None:
        simulation = self._simulation
        self._writer = Writer(self._sink)
        self._writer.start(profile="propwash")
        self._channels = {
            topic: self._writer.register_channel(topic, _encoding(topic), schema_id=0)
            for topic in Topic
        }
        header = Header(
            format=RECORDING_FORMAT,
            program=version("propwash"),
            physics=PHYSICS_VERSION,
            step_s=simulation.tables.step_s,
            bundles=tuple(bundle.self_contained() for bundle in simulation.bundles),
            field=simulation.field,
            wind=simulation.wind,
            seed=simulation.seed,
            damage=simulation.tables.has_damage,
            layout=simulation.layout,
        )
        self._write(Topic.HEADER, simulation.step_count, orjson.dumps(header.model_dump()))
        if past:
            self._write_past(past)
        self._write(Topic.TRACK, simulation.step_count, simulation.frame().record.tobytes())
        self._write_snapshot()
        self._writer.flush()

    def _write_past(self, past: Recording) -> None:
        now, now_s = self._simulation.step_count, self._simulation.time_s
        first = past.snapshots[0].step
        frames = (frame.record.tobytes() for frame in past.frames() if frame.time_s < now_s)
        events = [e.model_dump(exclude_none=True) for e in past.events if e.at_s <= now_s + 1e-6]
        self._write(Topic.CONTROLS, first, past.controls[: now - first].tobytes())
        self._write(Topic.TRACK, first, b"".join(frames))
        self._write(Topic.EVENTS, first, orjson.dumps(events))
        for step, state_hash, state in past.snapshots:
            if step < now:
                self._write(Topic.SNAPSHOT, step, state_hash.encode() + state)

    def append(self, stretch: Stretch) -> None:
        """Add the steps that the simulation has just taken."""
        if self._file.closed:
            return
        self._waiting.append(stretch)
        if self._simulation.time_s - self._flushed_s >= _FLUSH_S - 1e-9:
            self.flush()

    def flush(self) -> None:
        """Put all that has been appended on the disk."""
        if self._file.closed:
            return
        self._write_waiting()
        if self._simulation.time_s - self._snapshot_s >= _SNAPSHOT_S - 1e-9:
            self._write_snapshot()
        self._writer.flush()
        self._save()

    def close(self) -> None:
        """Call it before the simulation is restored or runs on: it takes the last snapshot."""
        if self._file.closed:
            return
        simulation = self._simulation
        self._write_waiting()
        if simulation.time_s > self._track_s:
            self._write(Topic.TRACK, simulation.step_count, simulation.frame().record.tobytes())
        if simulation.time_s > self._snapshot_s:
            self._write_snapshot()
        self._writer.finish()
        self._save()
        self._file.close()

    def _write_waiting(self) -> None:
        stretches, self._waiting = self._waiting, []
        self._flushed_s = self._simulation.time_s
        if not stretches:
            return
        step = stretches[0].first_step
        self._write(Topic.CONTROLS, step, np.concatenate([s.controls for s in stretches]).tobytes())
        if frames := [frame for stretch in stretches for frame in stretch.frames]:
            self._write(Topic.TRACK, step, b"".join(frame.record.tobytes() for frame in frames))
            self._track_s = frames[-1].time_s
        if events := [
            event.model_dump(exclude_none=True) for stretch in stretches for event in stretch.events
        ]:
            self._write(Topic.EVENTS, step, orjson.dumps(events))

    def _write_snapshot(self) -> None:
        snapshot = self._simulation.snapshot()
        self._write(
            Topic.SNAPSHOT, self._simulation.step_count, hash_state(snapshot).encode() + snapshot
        )
        self._snapshot_s = self._simulation.time_s

    def _write(self, topic: Topic, step: int, data: bytes) -> None:
        time_ns = round(step * self._simulation.tables.step_s * 1e9)
        self._writer.add_message(self._channels[topic], time_ns, data, time_ns, sequence=step)

    def _save(self) -> None:
        data = self._sink.take()
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            self.problem = f"{self.path}: recording stopped: {error.strerror}."
            self._file.close()


class _Sink(BytesIO):
    """Holds what the MCAP writer has written until it is taken, and keeps counting from there."""

    _taken = 0

    def tell(self) -> int:
        return self._taken + super().tell()

    def take(self) -> bytes:
        data = self.getvalue()
        self._taken += len(data)
        self.seek(0)
        self.truncate()
        return data


def _encoding(topic: Topic) -> str:
    return "json" if topic in (Topic.HEADER, Topic.EVENTS) else "propwash"
