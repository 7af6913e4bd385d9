"""Futaba's SBUS, with the format as Betaflight reads it.

It has no checksum, its header can occur in the data, and USB hides the gaps between frames. So
the decoder locks on only where two frames in a row fit, and no other alignment does.
"""

from systems.input.radio.frames import RadioFrame, unpack_widths_us

_BYTES = 25
_HEADER = 0x0F
_FOOTERS = (0x00, 0x04, 0x14, 0x24, 0x34)  # SBUS2 counts its telemetry slots here
_UNUSED_FLAGS, _FAILSAFE_FLAG = 0xF0, 0x08
_STICKS_US = (900, 2100)


class SbusDecoder:
    def __init__(self) -> None:
        self.pending = bytearray()
        self._is_locked = False

    def feed(self, data: bytes) -> list[RadioFrame]:
        stream, at, frames = self.pending + data, 0, []
        while len(stream) - at >= (_BYTES if self._is_locked else 3 * _BYTES):
            if not self._is_locked:
                start = _only_start(stream, at)
                self._is_locked = start is not None
                at = at + _BYTES if start is None else start
            elif _fits(stream, at):
                frames.append(_decode(stream, at))
                at += _BYTES
            else:
                self._is_locked = False
        self.pending = stream[at:]
        return frames


def _fits(stream: bytearray, at: int) -> bool:
    flags, footer = stream[at + _BYTES - 2 : at + _BYTES]
    return stream[at] == _HEADER and not flags & _UNUSED_FLAGS and footer in _FOOTERS


def _decode(stream: bytearray, at: int) -> RadioFrame:
    is_failsafe = bool(stream[at + _BYTES - 2] & _FAILSAFE_FLAG)
    return RadioFrame(unpack_widths_us(stream[at + 1 : at + _BYTES]), is_failsafe)


def _only_start(stream: bytearray, first: int) -> int | None:
    places = range(first, first + _BYTES)
    starts = [at for at in places if _fits(stream, at) and _fits(stream, at + _BYTES)]
    if len(starts) > 1:
        starts = [at for at in starts if _has_likely_sticks(_decode(stream, at))]
    return starts[0] if len(starts) == 1 else None


def _has_likely_sticks(frame: RadioFrame) -> bool:
    return all(_STICKS_US[0] <= width_us <= _STICKS_US[1] for width_us in frame.widths_us[:4])
