"""Reading a serial port on a thread of its own, so that no frame of the game waits for it."""

import time
from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import NamedTuple

import serial

from systems.input.radio.frames import RadioFrame
from systems.input.radio.ports import explain, path_of
from systems.input.radio.protocols import PROTOCOLS

STALE_S = 0.25
GUARD_US = 1700
_RETRY_S = 0.3
_WAIT_S = 0.05  # for a byte, and so for the thread to see that it is closed
_MOST_BYTES = 4096


class Reception(NamedTuple):
    widths_us: tuple[float, ...]
    """Of the newest good frame, however old."""
    problem: str
    """Why they can't be flown by, with the cure."""
    is_open: bool


class SerialReader:
    """It opens the port, and opens it again whenever it comes back."""

    def __init__(
        self,
        port: str,
        protocol: str,
        baud: int | None = None,
        guard_channel: int = 0,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.path = port
        self.bytes_read = 0
        self._port, self._format, self._clock = port, PROTOCOLS[protocol], clock
        self._baud, self._guard_channel = baud or self._format.baud, guard_channel
        self._lock, self._is_closed = Lock(), Event()
        self._widths_us: tuple[float, ...] = ()
        self._port_problem = f"Opening {port}."
        self._failsafe = self._unseen_failsafe = ""
        self._frame_s = self._byte_s = float("-inf")
        self._thread = Thread(target=self._run, name=f"serial {port}", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Waits a little, so that the port is free for the next reader."""
        self._is_closed.set()
        self._thread.join(4 * _WAIT_S)

    def take(self) -> Reception:
        """A failsafe since the last call is reported even if it is over."""
        with self._lock:
            failsafe, self._unseen_failsafe = self._failsafe or self._unseen_failsafe, ""
            problem = self._port_problem or self._staleness() or failsafe
            return Reception(self._widths_us, problem, not self._port_problem)

    def _staleness(self) -> str:
        now_s, wire = self._clock(), self._format
        if now_s - self._frame_s <= STALE_S:
            return ""
        if now_s - self._byte_s <= STALE_S / 2:
            return f"{self.path} is sending no {wire.title} channels. {wire.when_garbled}"
        return f"Nothing is arriving on {self.path}. {wire.when_silent}"

    def _run(self) -> None:
        while not self._is_closed.is_set():
            try:
                port = self._open()
            except Exception as error:  # pyserial lets termios and ValueError through as well
                self._port_problem = explain(error, self.path)
            else:
                try:
                    with port:
                        self._listen(port)
                except OSError:
                    self._port_problem = f"{self.path} was unplugged. Plug it in again."
            self._is_closed.wait(_RETRY_S)

    def _open(self) -> serial.Serial:
        self.path, wire = path_of(self._port), self._format
        return serial.Serial(
            self.path,
            self._baud,
            parity=wire.parity,
            stopbits=wire.stop_bits,
            timeout=_WAIT_S,
            exclusive=True,
        )

    def _listen(self, port: serial.Serial) -> None:
        decoder = self._format.decoder()
        self._port_problem = ""
        while not self._is_closed.is_set():
            if data := port.read(min(max(port.in_waiting, 1), _MOST_BYTES)):
                frames = decoder.feed(data)
                with self._lock:
                    self._byte_s = self._clock()
                    for frame in frames:
                        self._accept(frame)
                    self.bytes_read += len(data)

    def _accept(self, frame: RadioFrame) -> None:
        self._frame_s, self._failsafe = self._byte_s, ""
        guard = self._guard_channel
        if frame.is_failsafe:
            self._failsafe = self._format.when_failsafe
        elif guard and not any(us > GUARD_US for us in frame.widths_us[guard - 1 : guard]):
            self._failsafe = f"The guard is low. Switch the radio on and turn channel {guard} up."
        else:
            self._widths_us = frame.widths_us
        self._unseen_failsafe = self._failsafe or self._unseen_failsafe
