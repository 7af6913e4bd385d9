"""One pass through a recording: checks it, keeps its events, and notes where the rest lies."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from components.base.errors import InputError
from components.base.storage import attachments
from engine.recording.format import ATTACHMENT, DamageError, Header, Topic, decode_header, has_room
from engine.recording.storage.container import Container, Message, Place
from engine.recording.storage.envelopes import unwrap
from engine.recording.storage.event_store import EventStore
from engine.recording.storage.packing import block_steps


class Entry(NamedTuple):
    """A message, by the steps that it has rows for."""

    topic: str
    steps: range
    place: Place


class Contents:
    """All that comes before the first damage."""

    def __init__(self, path: Path) -> None:
        self.container = Container(path)
        self.controls: list[Entry] = []
        self.track: list[Entry] = []
        self.snapshots: list[Entry] = []
        self.is_whole = True
        self._sound_messages, self._attached, self._events = 0, 0, EventStore()
        messages = self.container.messages()
        try:
            self.container.release_if_small()
            self.header: Header = self._find_header(messages, path)
            self._format = self.header.format
            for message in messages:
                self._add(message)
                self._sound_messages += 1
        except DamageError:
            self.is_whole = False
        if not self.track:
            raise unreadable(path)
        self.events = self._events.in_order()

    def messages(self) -> Iterator[Message]:
        for message in islice(self.container.messages(), self._sound_messages):
            yield message._replace(data=unwrap(message.topic, message.data, self._format))

    def read(self, entry: Entry) -> bytes:
        return unwrap(entry.topic, self.container.read(entry.place), self._format)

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
        if topic != Topic.SNAPSHOT:
            data = unwrap(topic, data, self._format)
        if topic == Topic.TRACK:
            self._note(self.track, Entry(topic, block_steps(step, data), place))
        elif topic == Topic.CONTROLS:
            steps = block_steps(step, data)
            if steps.step != 1 or (self.controls and self.controls[-1].steps.stop != step):
                raise DamageError
            self._note(self.controls, Entry(topic, steps, place))
        elif topic == Topic.SNAPSHOT:
            self._note(self.snapshots, Entry(topic, range(step, step + 1), place))
        elif topic == Topic.HEADER:
            self._admit(data)
        elif topic == Topic.EVENTS:
            self._events.add(data, len(self.header.roster))
        elif topic == ATTACHMENT:
            self._attached += 1
            if self._attached > attachments.MOST_FILES or len(data) > attachments.MOST_BYTES:
                raise DamageError
            attachments.add(data)

    def _admit(self, data: bytes) -> None:
        """A later header, which a match writes when its roster grows."""
        try:
            header = decode_header(data, Path())
        except InputError:
            raise DamageError from None
        if not header.extends(self.header):
            raise DamageError
        self.header = header

    def _note(self, entries: list[Entry], entry: Entry) -> None:
        count = len(self.track) + len(self.controls) + len(self.snapshots)
        if not has_room(count, entry.steps) or (
            entries and entry.steps[0] <= entries[-1].steps[-1]
        ):
            raise DamageError
        entries.append(entry)


def read_header(path: Path) -> Header:
    """The first one, and nothing after it. Raises `InputError`."""
    with suppress(DamageError):
        for message in Container(path).messages():
            if message.topic == Topic.HEADER:
                return decode_header(message.data, path)
    raise unreadable(path)


def unreadable(path: Path) -> InputError:
    return InputError(f"{path}: is not a Propwash recording, or is damaged from its start.")
