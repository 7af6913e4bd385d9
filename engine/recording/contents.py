"""One pass through a recording: checks it, keeps its events, and notes where the rest lies."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from components.base.errors import InputError
from components.event import Event
from engine.recording.container import Container, Message, Place
from engine.recording.format import MOST_STEPS, DamageError, Header, Topic, decode_header
from engine.recording.packing import block_steps, unpack_events

_MOST_ENTRIES = 500_000
_MOST_EVENTS = 100_000
_MOST_EVENT_BYTES = 16 * 2**20


class Entry(NamedTuple):
    """A message, by the steps that it has rows for."""

    steps: range
    place: Place


class Contents:
    """All that comes before the first damage."""

    def __init__(self, path: Path) -> None:
        self.container = Container(path)
        self.controls: list[Entry] = []
        self.track: list[Entry] = []
        self.snapshots: list[Entry] = []
        self.events: list[Event] = []
        self.is_whole = True
        self._sound_messages = self._event_bytes = 0
        messages = self.container.messages()
        try:
            self.container.release_if_small()
            self.header: Header = self._find_header(messages, path)
            for message in messages:
                self._add(message)
                self._sound_messages += 1
        except DamageError:
            self.is_whole = False
        if not self.track:
            raise unreadable(path)
        self.events.sort(key=lambda event: event.at_s)

    def messages(self) -> Iterator[Message]:
        return islice(self.container.messages(), self._sound_messages)

    def end_before(self, step: int) -> None:
        """For damage that only shows when a message is unpacked. The first frames stay."""
        self.is_whole = False
        for entries, fewest in ((self.track, 1), (self.controls, 0), (self.snapshots, 0)):
            while len(entries) > fewest and entries[-1].steps[0] >= step:
                entries.pop()

    def _find_header(self, messages: Iterator[Message], path: Path) -> Header:
        for message in messages:
            self._sound_messages += 1
            if message.topic == Topic.HEADER:
                return decode_header(message.data, path)
        raise DamageError

    def _add(self, message: Message) -> None:
        """Topics that this version doesn't know are passed over."""
        topic, step, data, place = message
        if topic == Topic.TRACK:
            self._note(self.track, block_steps(step, data), place)
        elif topic == Topic.CONTROLS:
            steps = block_steps(step, data)
            if steps.step != 1 or (self.controls and self.controls[-1].steps.stop != step):
                raise DamageError
            self._note(self.controls, steps, place)
        elif topic == Topic.SNAPSHOT:
            self._note(self.snapshots, range(step, step + 1), place)
        elif topic == Topic.HEADER:
            self._admit(data)
        elif topic == Topic.EVENTS:
            self._event_bytes += len(data)
            if self._event_bytes > _MOST_EVENT_BYTES or len(self.events) > _MOST_EVENTS:
                raise DamageError
            events = unpack_events(data)
            if any(event.slot >= len(self.header.roster) for event in events):
                raise DamageError
            self.events += events

    def _admit(self, data: bytes) -> None:
        """A later header, which a match writes when its roster grows."""
        try:
            header = decode_header(data, Path())
        except InputError:
            raise DamageError from None
        if not header.extends(self.header):
            raise DamageError
        self.header = header

    def _note(self, entries: list[Entry], steps: range, place: Place) -> None:
        is_full = len(self.track) + len(self.controls) + len(self.snapshots) >= _MOST_ENTRIES
        if is_full or steps[0] > MOST_STEPS or (entries and steps[0] <= entries[-1].steps[-1]):
            raise DamageError
        entries.append(Entry(steps, place))


def read_header(path: Path) -> Header:
    """The first one, and nothing after it. Raises `InputError`."""
    with suppress(DamageError):
        for message in Container(path).messages():
            if message.topic == Topic.HEADER:
                return decode_header(message.data, path)
    raise unreadable(path)


def unreadable(path: Path) -> InputError:
    return InputError(f"{path}: is not a Propwash recording, or is damaged from its start.")
