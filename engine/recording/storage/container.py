"""Reads the records of an MCAP file, trusting none of its lengths.

The `mcap` package's readers unpack a chunk to whatever size it claims, and can't come back to a
message in a file that has no index yet.
"""

import os
import struct
import weakref
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

import zstandard
from mcap.data_stream import ReadDataStream
from mcap.exceptions import McapError
from mcap.opcode import Opcode
from mcap.records import Metadata

from components.base.errors import InputError
from components.base.storage.guard import note_input
from engine.recording.format import ATTACHMENT, MOST_BYTES, DamageError

_MAGIC = b"\x89MCAP0\r\n"
_RECORD = struct.Struct("<BQ")  # opcode, length
_CHUNK = struct.Struct("<9x16xQII")  # unpacked size, its CRC, length of the compression's name
_CHANNEL = struct.Struct("<H2xI")  # id, length of the topic
_MESSAGE = struct.Struct("<HI16x")  # channel, sequence
_FOOTER = struct.Struct("<BQQQI")  # opcode, length, start of the summary and of its offsets, CRC
_GROUP = struct.Struct("<9xBQ8x")  # a summary offset: opcode, start
_CRC = struct.Struct("<I")
_MOST_EXPANSION = 100  # a parked aircraft's chunks, which pack best, grow about tenfold
_SMALL_BYTES = 16 * 2**20
_MOST_TOPIC_BYTES = 200
_MOST_METADATA_BYTES = 4096


class Place(NamedTuple):
    """Where a message's data lie: their record in the file, and their bytes within its contents."""

    record: int
    start: int
    stop: int


class Message(NamedTuple):
    topic: str
    step: int
    data: bytes
    place: Place


def inflate(packed: bytes, size: int) -> bytes:
    """Exactly `size` bytes from zstd data, without ever making more."""
    try:
        if 0 < size <= MOST_BYTES and zstandard.frame_content_size(packed) in (size, -1):
            data = zstandard.decompress(packed, max_output_size=size)
            if len(data) == size:
                return data
    except zstandard.ZstdError:
        pass
    raise DamageError


class Container:
    """It holds on to the file, and so reads on if that is renamed, replaced or deleted."""

    def __init__(self, path: Path) -> None:
        try:
            if path.exists() and not (path.is_file() or path.is_dir()):
                raise InputError(f"{path}: is a pipe or a device. Name a file.")
            self._file: IO[bytes] = path.open("rb")
        except OSError as error:
            raise InputError(f"{path}: can't be read: {error.strerror}. Check the path.") from None
        note_input(path)
        self._close = weakref.finalize(self, self._file.close)
        self._size = os.fstat(self._file.fileno()).st_size
        self._latest = (-1, b"")

    def release_if_small(self) -> None:
        """Reads it all and closes it, since Windows can't rename or delete a file that is open."""
        if self._size <= _SMALL_BYTES:
            self._file = BytesIO(self._read(0, self._size))
            self._close()

    def messages(self) -> Iterator[Message]:
        """In the file's order. Ends in `DamageError` unless it is whole to its last byte."""
        topics: dict[int, str] = {}
        unpacked = 0
        for offset, record in self._records():
            if record[0] in (Opcode.CHUNK, Opcode.CHANNEL, Opcode.MESSAGE):
                contents = _contents(record)
                unpacked += len(contents)
                if unpacked > MOST_BYTES + _MOST_EXPANSION * offset:
                    raise DamageError
                yield from _messages(offset, contents, topics)
            elif record[0] == Opcode.ATTACHMENT:
                yield _attachment(offset, record)

    def read(self, place: Place) -> bytes:
        if self._latest[0] != place.record:
            self._latest = (place.record, _contents(self._record(place.record)))
        return self._latest[1][place.start : place.stop]

    def metadata(self) -> dict[str, str]:
        """A closed file's first metadata, found from its end. Empty if there are none."""
        footer_at = self._size - len(_MAGIC) - _FOOTER.size
        try:
            tail = self._read(footer_at, _FOOTER.size + len(_MAGIC))
            groups_at = _FOOTER.unpack_from(tail)[3]
            if not tail.endswith(_MAGIC) or footer_at - groups_at > len(Opcode) * _GROUP.size:
                return {}
            groups = dict(_GROUP.iter_unpack(self._read(groups_at, footer_at - groups_at)))
            (offset,) = struct.unpack_from("<9xQ", self._record(groups[Opcode.METADATA_INDEX]))
            body = self._record(offset)[_RECORD.size : _MOST_METADATA_BYTES]
            return dict(Metadata.read(ReadDataStream(BytesIO(body))).metadata)
        except (DamageError, KeyError, McapError, UnicodeDecodeError, struct.error):
            return {}

    def _records(self) -> Iterator[tuple[int, bytes]]:
        """A chunk has its own checksum. Two more cover the data as a whole, and the summary."""
        if self._read(0, len(_MAGIC)) != _MAGIC:
            raise DamageError
        offset, crc = len(_MAGIC), zlib.crc32(_MAGIC)
        while (record := self._record(offset))[0] != Opcode.FOOTER:
            if record[0] == Opcode.DATA_END:
                _require_crc(record[_RECORD.size :], crc)
                crc = 0
            else:
                crc = zlib.crc32(record, crc)
                yield offset, record
            offset += len(record)
        _require_crc(record[-_CRC.size :], zlib.crc32(record[: -_CRC.size], crc))
        if self._read(offset + len(record), len(_MAGIC)) != _MAGIC:
            raise DamageError

    def _record(self, offset: int) -> bytes:
        opcode, length = _RECORD.unpack(self._read(offset, _RECORD.size))
        if opcode == 0:
            raise DamageError
        return self._read(offset, _RECORD.size + length)

    def _read(self, offset: int, count: int) -> bytes:
        if not (0 <= count <= MOST_BYTES and 0 <= offset <= self._size - count):
            raise DamageError
        try:
            self._file.seek(offset)
            data = self._file.read(count)
        except OSError:
            raise DamageError from None
        if len(data) < count:
            raise DamageError
        return data


def _require_crc(stored: bytes, crc: int) -> None:
    if stored not in (_CRC.pack(crc), bytes(_CRC.size)):  # 0 stands for none
        raise DamageError


def _contents(record: bytes) -> bytes:
    """The records in a chunk, or any other record as it is."""
    if record[0] != Opcode.CHUNK:
        return record
    if len(record) < _CHUNK.size:
        raise DamageError
    size, crc, name_length = _CHUNK.unpack_from(record)
    name, data = record[_CHUNK.size :][:name_length], record[_CHUNK.size + name_length + 8 :]
    if name == b"zstd":
        data = inflate(data, size)
    elif name:
        raise DamageError
    _require_crc(_CRC.pack(crc), zlib.crc32(data))
    return data


def _attachment(offset: int, record: bytes) -> Message:
    start = _RECORD.size + 16  # past its two times
    try:
        for _ in ("name", "media type"):
            start += 4 + struct.unpack_from("<I", record, start)[0]
    except struct.error:
        raise DamageError from None
    place = Place(offset, start + 8, len(record) - _CRC.size)
    return Message(ATTACHMENT, 0, record[place.start : place.stop], place)


def _messages(offset: int, contents: bytes, topics: dict[int, str]) -> Iterator[Message]:
    stop = 0
    try:
        while stop < len(contents):
            opcode, length = _RECORD.unpack_from(contents, stop)
            start = stop + _RECORD.size
            stop = start + length
            if opcode == 0 or stop > len(contents):
                raise DamageError
            if opcode == Opcode.MESSAGE:
                channel, step = _MESSAGE.unpack_from(contents, start)
                start += _MESSAGE.size
                place = Place(offset, start, stop)
                yield Message(topics[channel], step, contents[start:stop], place)
            elif opcode == Opcode.CHANNEL:
                channel, length = _CHANNEL.unpack_from(contents, start)
                start += _CHANNEL.size
                topics[channel] = contents[start : start + min(length, _MOST_TOPIC_BYTES)].decode()
    except (KeyError, UnicodeDecodeError, struct.error):
        raise DamageError from None
