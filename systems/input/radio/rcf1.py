"""RCF1, the text protocol of RCForge's bridge and of ours. docs/controllers.md has the format."""

import re
from binascii import crc_hqx

from systems.input.radio.frames import RadioFrame, are_pulses

_LONGEST_LINE = 160
_LINE = re.compile(
    rb"(RCF1,(\d{1,5}),([01]),(?:PPM|PWM),([4-8])((?:,\d{3,4})+))\*([0-9A-Fa-f]{4})\r?"
)
_WRAP = 2**16
_RESTART_LINES = 3


class Rcf1Decoder:
    def __init__(self) -> None:
        self.pending = bytearray()
        self._last: int | None = None
        self._stray, self._strays = 0, 0

    def feed(self, data: bytes) -> list[RadioFrame]:
        *lines, rest = bytes(self.pending + data).split(b"\n")
        # What is kept of an overlong line is still too long to match, so all of it is dropped.
        self.pending = bytearray(rest[: _LONGEST_LINE + 1])
        return [frame for line in lines if (frame := self._decode(line))]

    def _decode(self, line: bytes) -> RadioFrame | None:
        match = _LINE.fullmatch(line)
        if not match:
            return None
        body, sequence, valid, count, channels, crc = match.groups()
        widths_us = tuple(float(digits) for digits in channels[1:].split(b","))
        is_sound = crc_hqx(body, 0xFFFF) == int(crc, 16) and int(sequence) < _WRAP
        if not (is_sound and len(widths_us) == int(count) and are_pulses(widths_us)):
            return None
        return RadioFrame(widths_us, valid == b"0") if self._is_news(int(sequence)) else None

    def _is_news(self, sequence: int) -> bool:
        """An old line is dropped, but a run of them that counts upward is a board that rebooted."""
        if self._last is not None and not _follows(sequence, self._last):
            self._strays = self._strays + 1 if _follows(sequence, self._stray) else 1
            self._stray = sequence
            if self._strays < _RESTART_LINES:
                return False
        self._last, self._strays = sequence, 0
        return True


def _follows(sequence: int, earlier: int) -> bool:
    return 0 < (sequence - earlier) % _WRAP < _WRAP // 2
