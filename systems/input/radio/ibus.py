"""FlySky's iBUS servo output, with the format as Betaflight reads it. It has no failsafe flag."""

import struct

from systems.input.radio.frames import RadioFrame, are_pulses

_CHANNELS = struct.Struct("<14H")
_HEADER, _BYTES = b"\x20\x40", 32
_IA6_HEADER, _IA6_BYTES = b"\x55", 31  # the older FS-iA6 receiver


class IbusDecoder:
    def __init__(self) -> None:
        self.pending = bytearray()

    def feed(self, data: bytes) -> list[RadioFrame]:
        """USB hides the gaps between frames, so this slides along until a checksum fits."""
        stream, at, frames = self.pending + data, 0, []
        while len(stream) - at >= (size := self._size(stream, at)):
            frame = _decode(stream[at : at + size])
            at += size if frame else 1
            frames += [frame] if frame else []
        self.pending = stream[at:]
        return frames

    @staticmethod
    def _size(stream: bytearray, at: int) -> int:
        return _IA6_BYTES if stream.startswith(_IA6_HEADER, at) else _BYTES


def _decode(frame: bytearray) -> RadioFrame | None:
    if frame.startswith(_HEADER):
        words = _CHANNELS.unpack_from(frame, len(_HEADER))
        checksum = 0xFFFF - sum(frame[:-2])
    elif frame.startswith(_IA6_HEADER):
        words = _CHANNELS.unpack_from(frame, len(_IA6_HEADER))
        checksum = sum(words) & 0xFFFF
    else:
        return None
    widths_us = tuple(float(word & 0x0FFF) for word in words)
    if checksum != int.from_bytes(frame[-2:], "little") or not are_pulses(widths_us[:4]):
        return None
    return RadioFrame(widths_us)
