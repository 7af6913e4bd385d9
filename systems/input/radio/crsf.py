"""Crossfire and ExpressLRS, after Team BlackSheep's specification. In failsafe, frames stop."""

from systems.input.radio.frames import PACKED_BYTES, RadioFrame, unpack_widths_us

_ADDRESSES = (0xC8, 0x00, 0xEA, 0xEC, 0xEE)
_LENGTHS = range(2, 63)  # of the type, the payload and the CRC
_CHANNELS_TYPE = 0x16


def _divided(byte: int) -> int:
    for _ in range(8):
        byte = (byte << 1 ^ (0xD5 if byte & 0x80 else 0)) & 0xFF
    return byte


_CRC_TABLE = bytes(map(_divided, range(256)))


def _crc(data: bytearray) -> int:
    crc = 0
    for byte in data:
        crc = _CRC_TABLE[crc ^ byte]
    return crc


class CrsfDecoder:
    def __init__(self) -> None:
        self.pending = bytearray()

    def feed(self, data: bytes) -> list[RadioFrame]:
        stream, at, frames = self.pending + data, 0, []
        while len(stream) - at >= 2:
            if stream[at] not in _ADDRESSES or stream[at + 1] not in _LENGTHS:
                at += 1
                continue
            end = at + 2 + stream[at + 1]
            if end > len(stream):
                break
            body = stream[at + 2 : end - 1]
            if _crc(body) != stream[end - 1]:
                at += 1
                continue
            if body[0] == _CHANNELS_TYPE and len(body) > PACKED_BYTES:
                frames.append(RadioFrame(unpack_widths_us(body[1:])))
            at = end
        self.pending = stream[at:]
        return frames
