"""The sketch, built by its Makefile and run in simavr, and the signals that radios give it."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.systems.input.wires import Cable, wait_until

HERE = Path(__file__).parent
FIRMWARE = HERE.parents[1] / "firmware"
NEEDED_FILES = {
    "arduino-core-avr": "/usr/share/arduino/hardware/arduino/avr/cores/arduino/Arduino.h",
    "libsimavr-dev": "/usr/include/simavr/sim_avr.h",
}
IDLE = 0b11111100


def build(folder, *options):
    missing = [tool for tool in ("make", "cc", "avr-gcc") if not shutil.which(tool)]
    missing += [package for package, path in NEEDED_FILES.items() if not Path(path).exists()]
    if missing:
        pytest.skip(f"needs {', '.join(missing)}")
    make = ["make", "-C", FIRMWARE, f"BUILD={folder}", *options]
    made = subprocess.run(make, capture_output=True, text=True)
    assert made.returncode == 0, made.stderr
    assert "radio_bridge.ino" not in made.stderr  # no warnings
    subprocess.run(["cc", "-O1", HERE / "board.c", "-lsimavr", "-o", folder / "board"], check=True)
    return folder


class Board:
    def __init__(self, built, folder):
        self.cable, self.reader = Cable(folder), None
        command = [built / "board", built / "radio_bridge.elf", str(self.cable.fd)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = subprocess.Popen(command, pass_fds=[self.cable.fd], **pipes)

    def connect(self, reader):
        self.reader = reader
        wait_until(lambda: reader.take().is_open)

    def close(self):
        self._process.communicate()
        self.cable.unplug()

    def tell(self, *words):
        print(*words, file=self._process.stdin, flush=True)
        return int(self._process.stdout.readline())

    def run(self, ms):
        """The reader's clock is the board's."""
        for _ in range(ms // 10):
            self.cable.time_s += 0.01
            sent = self.tell("run", 10)
            wait_until(lambda sent=sent: self.reader.bytes_read == sent)

    def pulses(self, pulses, period_us=20_000, inverted=0):
        """Each is a pin, a start and a width. Pins with none are left to their pull-ups."""
        used = sum({1 << pin for pin, _, _ in pulses})
        times_us = {0, *(at for _, start, width in pulses for at in (start, start + width))}
        words = []
        for at in sorted(times_us):
            high = sum({1 << pin for pin, start, width in pulses if start <= at < start + width})
            words += [at, (IDLE & ~used | high) ^ inverted]
        self.tell("wave", period_us, *words)

    def ppm(self, widths_us, is_inverted=False):
        starts_us = [sum(widths_us[:count]) for count in range(len(widths_us) + 1)]
        period_us = max(22_500, starts_us[-1] + 4000)
        self.pulses([(2, start, 300) for start in starts_us], period_us, is_inverted << 2)

    def pwm(self, widths_us, is_staggered=False):
        """Some receivers start all their pulses together, and some send them in turn."""
        starts_us = [is_staggered * sum(widths_us[:count]) for count in range(len(widths_us))]
        self.pulses(list(zip(range(2, 8), starts_us, widths_us)))

    def silence(self):
        self.pulses([])
