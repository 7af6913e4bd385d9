"""What travels on the reliable stream. Whatever arrives is checked before anything uses it."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated, Any, Literal, NamedTuple

import orjson
import zstandard
from pydantic import Field

from components.base.definition import Definition, Flag, Name, Number, Whole
from components.base.errors import InputError
from components.control.channels import Channels
from components.flight.frame import Index
from engine.recording.format import MOST_SEATS

PROTOCOL_VERSION = 2
MOST_PILOTS = 8
MOST_LETTERS = 20
"""Of a pilot's name."""
MOST_GREETING_BYTES = 512
MOST_BUNDLE_BYTES = 2**20
MOST_NEWS_BYTES = 16 * 2**20
"""From the host, whose largest message is the header of its recording."""
_PREFIX = struct.Struct("<BII")  # kind, packed bytes, unpacked bytes
_PACKING_BYTES = 64  # the most that zstd adds to a short message

Count = Annotated[Whole, Field(ge=0, lt=2**31)]
type Departure = Literal["ground", "hand", "bungee", "air"]


class BadMessageError(Exception):
    """The other side has broken the protocol. The text says how, and ends the connection."""


class Kind(IntEnum):
    # From a client.
    HELLO = 1
    BUNDLE = 2
    LAUNCH = 3
    # From the host.
    ROSTER = 16
    SEATED = 17
    LAUNCHED = 18
    EVENTS = 19
    SCORES = 20


class Hello(Definition):
    protocol: Whole
    physics: Whole
    secret: Annotated[str, Field(pattern="^[0-9a-f]{2,64}$")]
    name: Name
    start: Departure


class Seated(Definition):
    slot: Index


class Launched(Definition):
    life: Count
    """How many times it has been launched, which tells this flight's datagrams from the last's."""
    controls: Annotated[
        tuple[Annotated[Number, Field(ge=-1, le=1)], ...],
        Field(min_length=len(Channels._fields), max_length=len(Channels._fields)),
    ]


class Score(Definition):
    name: Name
    slot: Index
    is_here: Flag = True
    downs: Count = 0
    """Crashes of others that followed its hits."""
    hits: Count = 0
    hits_taken: Count = 0
    crashes: Count = 0


class Scores(Definition):
    scores: Annotated[tuple[Score, ...], Field(max_length=MOST_SEATS)]


def plain_name(text: str) -> str:
    """On one line, with nothing that a terminal or a font would obey."""
    words = "".join(letter if letter.isprintable() else " " for letter in text[:200]).split()
    return " ".join(words)[:MOST_LETTERS].strip() or "Pilot"


def pack(kind: Kind, content: Definition | bytes = b"{}", after: bytes = b"") -> bytes:
    """What it shares with `after`, which the reader must have, takes no room."""
    if isinstance(content, Definition):
        content = orjson.dumps(content.model_dump(exclude_defaults=True))
    packed = zstandard.ZstdCompressor(dict_data=_dictionary(after)).compress(content)
    return _PREFIX.pack(kind, len(packed), len(content)) + packed


class Message(NamedTuple):
    kind: int
    packed: bytes
    size_bytes: int

    def data(self, after: bytes = b"") -> bytes:
        try:
            if zstandard.frame_content_size(self.packed) == self.size_bytes:
                unpacker = zstandard.ZstdDecompressor(dict_data=_dictionary(after))
                return unpacker.decompress(self.packed)
        except zstandard.ZstdError:
            pass
        raise BadMessageError("A message was damaged.")

    def value(self) -> Any:
        try:
            return orjson.loads(self.data())
        except orjson.JSONDecodeError:
            raise BadMessageError("A message was not JSON.") from None

    def read[D: Definition](self, model: type[D]) -> D:
        try:
            return model.parse(self.value(), "A message was wrong")
        except InputError as error:
            raise BadMessageError(str(error)) from None


class MessageReader:
    """Cuts a stream into messages. One that is too large is refused before it has arrived."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[Message]:
        self._buffer += data
        while len(self._buffer) >= _PREFIX.size:
            kind, packed_bytes, size_bytes = _PREFIX.unpack_from(self._buffer)
            if max(packed_bytes - _PACKING_BYTES, size_bytes) > self.most_bytes:
                what = "The aircraft" if kind == Kind.BUNDLE else "A message"
                raise BadMessageError(f"{what} is over the limit of {self.most_bytes:,} bytes.")
            if len(self._buffer) < (stop := _PREFIX.size + packed_bytes):
                return
            message = Message(kind, bytes(self._buffer[_PREFIX.size : stop]), size_bytes)
            del self._buffer[:stop]
            yield message


def _dictionary(data: bytes) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(data, zstandard.DICT_TYPE_RAWCONTENT) if data else None
