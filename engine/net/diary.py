"""A client's own recording: the track and the events, as the host told them.

It has no one's controls and no snapshots, so it plays but can't be flown again.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from components.base.errors import InputError
from components.flight.event import Event
from components.flight.frame import Frame
from engine.net.pictures import Sight
from engine.recording.format import Header, encode_header
from engine.recording.journal import Journal
from engine.recording.library import new_recording_path
from engine.recording.writer import Spool

_FLUSH_STEPS = 120


class Diary:
    """The file is made with the first picture, in the user's folder unless a path is chosen."""

    def __init__(self, path: Path | None, header: Header) -> None:
        self.path = path or new_recording_path(f"match {header.pilots[header.own_slot]}")
        self._header = header
        self._spool: Spool | None = None
        self._sights: list[Sight] = []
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
            self._write(self._spool.journal)
            encoded = encode_header(header, self.path)
            self._spool.journal.add_header(header, encoded, self._last_step)

    def add_events(self, events: Sequence[Event]) -> None:
        if not self.problem:
            self._events += events

    def add(self, sight: Sight) -> None:
        if self.problem or sight.step <= self._last_step:
            return
        record = sight.frame.record.copy()
        firing = sight.frame.layout.readings.index("firing")
        record["readings"][:, firing] = sight.bursts[:, 1] > max(self._last_step, 0)
        self._sights.append(sight._replace(frame=Frame(sight.frame.layout, record)))
        self._last_step = sight.step
        if self._spool is None:
            self._begin(sight.step)
        elif sight.step - self._sights[0].step >= _FLUSH_STEPS:
            self._write(self._spool.journal)
            self._spool.flush()

    def close(self) -> None:
        if self._spool and not self._spool.is_closed:
            self._write(self._spool.journal)
            self._spool.close()

    def _begin(self, step: int) -> None:
        try:
            journal = Journal(self._header, encode_header(self._header, self.path), step)
            self._spool = Spool(self.path, journal, lambda _: self._write(journal))
        except InputError as error:
            self._problem = str(error)

    def _write(self, journal: Journal) -> None:
        if self._sights:
            journal.add_frames(np.array([sight.frame.record for sight in self._sights]))
        journal.add_events(self._events)
        self._sights, self._events = [], []
