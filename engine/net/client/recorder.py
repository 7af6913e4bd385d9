"""A client's own recording: the track and the events, as the host told them.

It has no one's controls and no snapshots, so it plays but can't be flown again.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from components.base.errors import InputError
from components.flight.event import Event
from components.flight.frame import Frame
from engine.net.protocol.quantising import Sample
from engine.net.protocol.timing import steps_of
from engine.recording.encoder import Encoder
from engine.recording.format import Header, encode_header
from engine.recording.library import new_recording_path
from engine.recording.writer import Spool

_FLUSH_STEPS = steps_of(1.0)


class ClientRecorder:
    """The file is made with the first picture, in the user's folder unless a path is chosen."""

    def __init__(self, path: Path | None, header: Header) -> None:
        self.path = path or new_recording_path(f"match {header.pilots[header.own_slot]}")
        self._header = header
        self._spool: Spool | None = None
        self._samples: list[Sample] = []
        self._events: list[Event] = []
        self._last_step = -1
        self._problem = ""

    @property
    def problem(self) -> str:
        return self._problem or (self._spool and self._spool.problem) or ""

    @property
    def has_begun(self) -> bool:
        return self._spool is not None

    def admit(self, header: Header) -> None:
        self._header = header
        if self._spool and not self._spool.is_closed:
            self._write(self._spool.encoder)
            encoded = encode_header(header, self.path)
            self._spool.encoder.add_header(header, encoded, self._last_step)

    def add_events(self, events: Sequence[Event]) -> None:
        if not self.problem:
            self._events += events

    def add(self, sample: Sample) -> None:
        if self.problem or sample.step <= self._last_step:
            return
        record = sample.frame.record.copy()
        firing = sample.frame.layout.readings.index("firing")
        record["readings"][:, firing] = sample.bursts[:, 1] > max(self._last_step, 0)
        self._samples.append(sample._replace(frame=Frame(sample.frame.layout, record)))
        self._last_step = sample.step
        if self._spool is None:
            self._begin(sample.step)
        elif sample.step - self._samples[0].step >= _FLUSH_STEPS:
            self._write(self._spool.encoder)
            self._spool.flush()

    def close(self) -> None:
        if self._spool and not self._spool.is_closed:
            self._write(self._spool.encoder)
            self._spool.close()

    def _begin(self, step: int) -> None:
        try:
            encoder = Encoder(self._header, encode_header(self._header, self.path), step)
            self._spool = Spool(self.path, encoder, lambda _: self._write(encoder))
        except InputError as error:
            self._problem = str(error)

    def _write(self, encoder: Encoder) -> None:
        if self._samples:
            encoder.add_frames(np.array([sample.frame.record for sample in self._samples]))
        encoder.add_events(self._events)
        self._samples, self._events = [], []
