"""The sending ends of the serial protocols, and a pty to send them down."""

import os
import struct
import time
from binascii import crc_hqx

import pytest


def rcf1(widths_us, sequence=0, valid=1):
    body = f"RCF1,{sequence},{valid},PPM,{len(widths_us)},{','.join(map(str, widths_us))}".encode()
    return b"%s*%04X\r\n" % (body, crc_hqx(body, 0xFFFF))


def ibus(widths_us, sequence=0):
    body = b"\x20\x40" + struct.pack("<14H", *widths_us, *[1500] * (14 - len(widths_us)))
    return body + struct.pack("<H", 0xFFFF - sum(body))


def _packed(widths_us):
    values = [round((width_us - 880) * 8 / 5) for width_us in widths_us]
    return sum(value << 11 * place for place, value in enumerate(values)).to_bytes(22, "little")


def sbus(widths_us, sequence=0, flags=0, footer=0):
    return b"\x0f" + _packed(widths_us) + bytes([flags, footer])


def crsf_frame(body):
    """The CRC by long division, which shares nothing with the decoder's table."""
    rest = int.from_bytes(body) << 8
    while rest.bit_length() > 8:
        rest ^= 0x1D5 << rest.bit_length() - 9
    return bytes([0xC8, len(body) + 1, *body, rest])


def crsf(widths_us, sequence=0):
    return crsf_frame(b"\x16" + _packed(widths_us))


ENCODERS = {"rcf1": rcf1, "ibus": ibus, "sbus": sbus, "crsf": crsf}


def wait_until(condition):
    """For the reader's thread. The deadline only ends a test that has failed."""
    deadline_s = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline_s
        time.sleep(0.001)


class Cable:
    """A pty behind a link, so that it can be unplugged and come back under the same name."""

    def __init__(self, folder):
        if not hasattr(os, "openpty"):
            pytest.skip("needs a pty")
        self.link, self.time_s = folder / "ttyUSB", 0.0
        self.path = str(self.link)
        self.plug()

    def clock(self):
        return self.time_s

    def plug(self):
        self.fd, self._far_fd = os.openpty()
        self.link.symlink_to(os.ttyname(self._far_fd))

    def unplug(self):
        if self.link.is_symlink():
            self.link.unlink()
            os.close(self.fd)
            os.close(self._far_fd)

    def send(self, reader, data):
        wait_until(lambda: not reader._port_problem)
        expected = reader.bytes_read + len(data)
        os.write(self.fd, data)
        wait_until(lambda: reader.bytes_read == expected)
