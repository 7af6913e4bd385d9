"""Opens a recording, whole or cut short. Playing it needs no physics."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
import orjson
from mcap.records import Channel, Message
from mcap.stream_reader import StreamReader
from numpy.typing import NDArray

from aircraft.assembly import assemble
from aircraft.bundle import Bundle
from components.base.errors import InputError
from components.channels import HANDS_OFF, Channels
from components.event import Event
from components.field import FlyingField
from components.frame import Frame, Layout
from engine.recording.format import Header, Topic

_HASH_LENGTH = 16
_MAX_RECORD_BYTES = 64 * 2**20


class Snapshot(NamedTuple):
    step: int
    state_hash: str
    state: bytes


@dataclass
class _Contents:
    controls: list[NDArray[np.float32]] = field(default_factory=list)
    track: list[NDArray[np.void]] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    snapshots: list[Snapshot] = field(default_factory=list)

    def add(self, header: Header, topic: str, message: Message) -> None:
        """Topics that this version doesn't know are passed over."""
        data = message.data
        if topic == Topic.CONTROLS:
            shape = (-1, len(header.bundles), len(Channels._fields))
            self.controls.append(np.frombuffer(data, "<f4").reshape(shape))
        elif topic == Topic.TRACK:
            self.track.append(np.frombuffer(data, header.layout.dtype))
        elif topic == Topic.EVENTS:
            self.events += [Event.model_validate(event) for event in orjson.loads(data)]
        elif topic == Topic.SNAPSHOT:
            state_hash, state = data[:_HASH_LENGTH].decode(), data[_HASH_LENGTH:]
            self.snapshots.append(Snapshot(message.sequence, state_hash, state))


class Recording:
    def __init__(self, path: Path, header: Header, contents: _Contents, is_whole: bool) -> None:
        self.path, self.header = path, header
        self.bundles: tuple[Bundle, ...] = header.bundles
        self.field: FlyingField = header.field
        self.layout: Layout = header.layout
        self.events, self.snapshots = contents.events, contents.snapshots
        no_controls = np.zeros((0, len(header.bundles), len(Channels._fields)), np.float32)
        self.controls = np.concatenate([no_controls, *contents.controls])
        """From the first snapshot on, by step, aircraft and channel."""
        self._track = np.concatenate(contents.track)
        self._times_s = self._track["time_s"].copy()
        self.start_s, self.seconds = float(self._times_s[0]), float(self._times_s[-1])
        """The flight's times at the first and the last frame. Only a clip starts after 0."""
        self.damage = (
            None if is_whole else f"{path}: is cut short or damaged after {self.seconds:.1f} s."
        )

    @classmethod
    def open(cls, path: Path) -> "Recording":
        header, contents, is_whole = None, _Contents(), True
        try:
            with path.open("rb") as file:
                for topic, message in _messages(file):
                    if header is not None:
                        contents.add(header, topic, message)
                    elif topic == Topic.HEADER:
                        header = _parse_header(message.data, path)
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
            raise InputError(f"{path}: can't be read: {error.strerror}. Check the path.") from None
        except InputError:
            raise
        except Exception:  # damage shows as any of a dozen errors, of mcap, zstandard and numpy
            is_whole = False
        if header is None or not sum(map(len, contents.track)):
            raise InputError(f"{path}: is not a Propwash recording, or is damaged from its start.")
        return cls(path, header, contents, is_whole)

    def frames(self) -> Iterator[Frame]:
        return map(self._frame, range(len(self._track)))

    def frame_at(self, time_s: float) -> Frame:
        later = int(np.searchsorted(self._times_s, time_s))
        if not 0 < later < len(self._track):
            return self._frame(min(later, len(self._track) - 1))
        start_s, stop_s = self._times_s[later - 1 : later + 1]
        return self._frame(later - 1).toward(
            self._frame(later), (time_s - start_s) / (stop_s - start_s)
        )

    def series(
        self,
        names: Sequence[str],
        slot: int = 0,
        most_points: int = 2000,
        start_s: float = 0.0,
        stop_s: float = math.inf,
    ) -> dict[str, NDArray[np.float64]]:
        """Those readings and `time_s`, thinned for a plot. One that the file lacks is NaN."""
        track = self._track[(start_s <= self._times_s) & (self._times_s <= stop_s)]
        track = track[:: max(math.ceil(len(track) / most_points), 1)]
        found = dict(zip(self.layout.readings, track["readings"][:, slot].T.astype(float)))
        absent = np.full(len(track), np.nan)
        return {name: found.get(name, absent) for name in names} | {"time_s": track["time_s"]}

    def sticks_at(self, time_s: float, slot: int = 0) -> Channels:
        """What the pilot asked for in the step that ended then."""
        if not len(self.controls):
            return HANDS_OFF
        index = round((time_s - self.start_s) / self.header.step_s) - 1
        return Channels(*self.controls[min(max(index, 0), len(self.controls) - 1), slot].tolist())

    def _frame(self, index: int) -> Frame:
        return Frame(self.layout, self._track[index, ...])


def _messages(file: IO[bytes]) -> Iterator[tuple[str, Message]]:
    topics: dict[int, str] = {}
    for record in StreamReader(
        file, validate_crcs=True, record_size_limit=_MAX_RECORD_BYTES
    ).records:
        if isinstance(record, Channel):
            topics[record.id] = record.topic
        elif isinstance(record, Message):
            yield topics[record.channel_id], record


def _parse_header(data: bytes, path: Path) -> Header:
    header = Header.parse(orjson.loads(data), str(path))
    counts = [len(assemble(bundle, slot)) for slot, bundle in enumerate(header.bundles)]
    layout = header.layout
    for ref in (*layout.pieces, *layout.servos, *layout.rotors, *layout.wheels):
        if ref.slot >= len(counts) or ref.part >= counts[ref.slot]:
            raise InputError(f"{path}: is damaged: its track is not of its own aircraft.")
    return header
