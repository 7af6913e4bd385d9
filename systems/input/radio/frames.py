"""What every wire format comes down to."""

from typing import NamedTuple, Protocol

SHORTEST_US, LONGEST_US = 800, 2200
PACKED_BYTES = 22


class RadioFrame(NamedTuple):
    widths_us: tuple[float, ...]
    is_failsafe: bool = False


class Decoder(Protocol):
    pending: bytearray
    """The start of a frame. It stays short, whatever is fed."""

    def feed(self, data: bytes) -> list[RadioFrame]:
        """The frames that these bytes complete, oldest first."""


def are_pulses(widths_us: tuple[float, ...]) -> bool:
    return all(SHORTEST_US <= width_us <= LONGEST_US for width_us in widths_us)


def unpack_widths_us(packed: bytes | bytearray) -> tuple[float, ...]:
    """Sixteen channels of 11 bits, as SBUS and CRSF both send them."""
    bits = int.from_bytes(packed[:PACKED_BYTES], "little")
    return tuple(880 + (bits >> 11 * channel & 0x7FF) * 5 / 8 for channel in range(16))
