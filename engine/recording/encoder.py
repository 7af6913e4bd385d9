"""Lays a flight out as MCAP messages, for a recorder or a clip."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import IO

import numpy as np
import orjson
from mcap.well_known import MessageEncoding, SchemaEncoding
from mcap.writer import Writer
from numpy.typing import NDArray

from components.base.errors import InputError
from components.base.storage import attachments
from components.flight.event import Event, events_between
from engine.recording.format import (
    MOST_BYTES,
    MOST_STEPS,
    TELEMETRY_TOPICS,
    DamageError,
    Header,
    Topic,
    has_room,
)
from engine.recording.reader import Recording
from engine.recording.storage.container import Message
from engine.recording.storage.envelopes import schema_of, wrap
from engine.recording.storage.packing import (
    MOST_ROWS,
    Singles,
    Snapshot,
    block_steps,
    pack_controls,
    pack_event,
    pack_frames,
    tamed,
    unpack_events,
)
from engine.recording.summary import Summary, last_verdict, title_of

_CHUNK_BYTES = 128 * 2**10
_MOST_MESSAGE_BYTES = MOST_BYTES // 2  # so that it fits in base 64, and with the rest of its chunk
_FRAMES_AT_ONCE = 32
_CHARTED_PER_S = 10
_CHARTED_DECIMALS = 4


class Encoder:
    """What it makes waits in memory until it is taken."""

    def __init__(self, header: Header, encoded: bytes, step: int) -> None:
        self._sink = _Sink()
        self._first_frame_step: int | None = None
        self.last_frame_step = self.last_snapshot_step = -1
        self.limit: str | None = None
        """The reader's that it has reached. It then takes nothing more, and can be finished."""
        self._entry_count = 0
        self._verdict: str | None = None
        self._writer = writer = Writer(self._sink, _CHUNK_BYTES, enable_data_crcs=True)
        writer.start(profile="propwash")
        self._channels: dict[str, int] = {}
        self._schemas: dict[str, int] = {}
        self._attached: set[str] = set()
        self._charted = ("time_s", *header.layout.readings)
        self.add_header(header, encoded, step)

    def add_header(self, header: Header, encoded: bytes, step: int) -> None:
        """The first, or one that `extends` the last."""
        self._header, self._telemetry_topics = header, TELEMETRY_TOPICS[: len(header.roster)]
        self._write(Topic.HEADER, step, encoded)
        for digest, data in attachments.named_in(encoded):
            if digest not in self._attached and len(self._attached) < attachments.MOST_FILES:
                self._attached.add(digest)
                self.flush()  # the header comes first, for those who read only that
                self._writer.add_attachment(0, 0, digest, "application/octet-stream", data)

    def add_controls(self, first_step: int, controls: Singles) -> None:
        for start in range(0, len(controls), MOST_ROWS):
            rows, step = controls[start : start + MOST_ROWS], first_step + start
            steps = range(step, step + len(rows))
            self._write_entry(Topic.CONTROLS, steps, pack_controls(steps, rows))

    def add_frames(self, records: NDArray[np.void]) -> None:
        all_steps = np.rint(records["time_s"] / self._header.step_s).astype(int).tolist()
        for steps in _even_runs(all_steps):
            block, records = records[: len(steps)], records[len(steps) :]
            self._chart(steps, block)
            self._write_track(steps, pack_frames(steps, block))

    def add_events(self, events: Sequence[Event]) -> None:
        for event in events:
            step = min(max(round(event.at_s / self._header.step_s), 0), MOST_STEPS)
            self._write(Topic.EVENTS, step, pack_event(event))
        self._verdict = last_verdict(events, self._header.own_slot) or self._verdict

    def add_snapshot(self, snapshot: Snapshot) -> None:
        self._write_entry(Topic.SNAPSHOT, range(snapshot.step, snapshot.step + 1), snapshot.pack())
        self.last_snapshot_step = snapshot.step

    def copy(self, past: Recording, shown: range, flown: range, file: IO[bytes]) -> None:
        """Its frames and snapshots at the steps `shown`, and its controls for the steps `flown`.

        Whole blocks go over as they are packed, since a rewind waits for this.
        """
        try:
            for message in past.messages():
                self._copy(past, message, shown, flown)
                file.write(self.take())
        except DamageError:
            raise changed_while_open(past.path) from None

    def _copy(self, past: Recording, message: Message, shown: range, flown: range) -> None:
        topic, step, data, _ = message
        step_s = self._header.step_s
        is_alike = past.header.layout.readings == self._header.layout.readings
        if topic in self._telemetry_topics:
            if is_alike and step in shown:
                self._write(topic, step, data)
        elif topic == Topic.SNAPSHOT and flown.start <= step < shown.stop:
            self._write_entry(topic, range(step, step + 1), data)
            self.last_snapshot_step = step
        elif topic == Topic.EVENTS:
            # Their times are rounded, so the bounds lie between steps.
            events, shown_s = unpack_events(data), (shown.start - 0.5) * step_s
            # Like the controls, a failure is needed to fly from the snapshot to what is shown.
            unseen = events_between(events, (flown.start + 0.5) * step_s, shown_s)
            self.add_events([event for event in unseen if event.kind == "failure"])
            self.add_events(events_between(events, shown_s, (flown.stop + 0.5) * step_s))
        elif topic == Topic.CONTROLS:
            steps = block_steps(step, data)
            first, stop = max(steps.start, flown.start), min(steps.stop, flown.stop)
            if range(first, stop) == steps:
                self._write_entry(topic, steps, data)
                return
            for controls in past.controls_between(first, stop):
                self.add_controls(first, controls)
        elif topic == Topic.TRACK:
            steps = block_steps(step, data)
            if is_alike and steps[0] in shown and steps[-1] in shown:
                self._write_track(steps, data)
            elif steps[0] < shown.stop and steps[-1] >= shown.start:
                self._repack(past, steps, shown, is_charted=is_alike)

    def _repack(self, past: Recording, steps: range, shown: range, is_charted: bool) -> None:
        """The part of a block that is `shown`, with this encoder's readings."""
        kept = steps[bisect_left(steps, shown.start) : bisect_left(steps, shown.stop)]
        step_s, layout = self._header.step_s, self._header.layout
        frames = list(past.frames(kept[0] * step_s, kept[-1] * step_s)) if kept else []
        if not frames:
            return
        found, records = np.array([f.record for f in frames]), np.zeros(len(frames), layout.dtype)
        columns = [past.layout.readings.index(name) for name in layout.readings]
        for name in layout.dtype.names or ():
            records[name] = found[name][..., columns] if name == "readings" else found[name]
        if not is_charted:
            self._chart(kept, records)
        self._write_track(kept, pack_frames(kept, records))

    def flush(self) -> None:
        self._writer.flush()

    def finish(self) -> None:
        header = self._header
        seconds = (self.last_frame_step - (self._first_frame_step or 0)) * header.step_s
        summary = Summary(title_of(header), header.field.name, seconds, self._verdict, True)
        self.flush()
        self._writer.add_metadata("summary", summary.as_metadata())
        self._writer.finish()

    def take(self) -> bytes:
        return self._sink.take()

    def _chart(self, steps: range, records: NDArray[np.void]) -> None:
        step_s = self._header.step_s
        every = max(round(1 / (_CHARTED_PER_S * step_s)), 1)
        readings = tamed(records["readings"][:, : len(self._telemetry_topics)])
        for step, fleet in zip(steps, readings.astype(float).round(_CHARTED_DECIMALS)):
            for topic, values in zip(self._telemetry_topics, fleet if step % every == 0 else ()):
                row = dict(zip(self._charted, (round(step * step_s, 6), *values.tolist())))
                self._write(topic, step, orjson.dumps(row))

    def _write_track(self, steps: range, block: bytes) -> None:
        self._write_entry(Topic.TRACK, steps, block)
        if self.limit:
            return
        if self._first_frame_step is None:
            self._first_frame_step = steps[0]
        self.last_frame_step = steps[-1]

    def _write_entry(self, topic: str, steps: range, data: bytes) -> None:
        if not has_room(self._entry_count, steps):
            self.limit = "it is as long as a recording can be"
        elif len(data) > _MOST_MESSAGE_BYTES:
            self.limit = "its aircraft are more than a recording can hold"
        self._entry_count += 1
        self._write(topic, steps[0], data)

    def _write(self, topic: str, step: int, data: bytes) -> None:
        if not self.limit:
            channel, time_ns = self._channel(topic), round(step * self._header.step_s * 1e9)
            self._writer.add_message(channel, time_ns, wrap(topic, data), time_ns, sequence=step)

    def _channel(self, topic: str) -> int:
        """Made for its first message, since PlotJuggler can throw on one that has none."""
        if topic not in self._channels:
            writer, (name, schema) = self._writer, schema_of(topic, self._charted)
            if name not in self._schemas:
                self._schemas[name] = writer.register_schema(
                    name, SchemaEncoding.JSONSchema, schema
                )
            channel = writer.register_channel(topic, MessageEncoding.JSON, self._schemas[name])
            self._channels[topic] = channel
        return self._channels[topic]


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


def changed_while_open(path: Path) -> InputError:
    return InputError(f"{path}: has changed since it was opened. Open it again.")


def _even_runs(steps: list[int]) -> Iterator[range]:
    """Rising steps, cut into blocks that are each evenly spaced."""
    run = range(0)
    for step in steps:
        if len(run) == 1 and step - run[0] <= MOST_ROWS:
            run = range(run[0], 2 * step - run[0], step - run[0])
        elif 1 < len(run) < _FRAMES_AT_ONCE and step == run.stop:
            run = range(run.start, step + run.step, run.step)
        else:
            if run:
                yield run
            run = range(step, step + 1)
    if run:
        yield run
