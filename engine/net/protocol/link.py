"""One QUIC connection, as a reliable stream and datagrams. Its owner moves the packets."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from aioquic.quic import events
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.connection import QuicConnection
from cryptography.hazmat.primitives.serialization import Encoding

SILENCE_S = 8.0
"""After which the other side counts as gone."""
_PING_S = 1.0
_STREAM = 0
_FAREWELL = 0x5057  # the error code of a close whose reason is for the pilot to read
_MOST_WAITING = 16
_LEAST_WINDOW_BYTES = 12_000

logging.getLogger("quic").addHandler(logging.NullHandler())


class _Steady(RenoCongestionControl):
    """Reno would take random loss for congestion, and hold back what is already rationed."""

    def on_packets_lost(self, **arguments: Any) -> None:
        super().on_packets_lost(**arguments)
        self.congestion_window = max(self.congestion_window, _LEAST_WINDOW_BYTES)


register_congestion_control("steady", _Steady)


def configuration(**options: Any) -> QuicConfiguration:
    return QuicConfiguration(
        alpn_protocols=["propwash"],
        congestion_control_algorithm="steady",
        idle_timeout=SILENCE_S,
        max_datagram_frame_size=1200,
        max_data=2**18,
        max_stream_data=2**18,
        **options,
    )


class Secured(NamedTuple):
    certificate_der: bytes


class Streamed(NamedTuple):
    data: bytes


class Datagram(NamedTuple):
    data: bytes


class Ended(NamedTuple):
    reason: str
    """Empty if the other side gave none."""


type Heard = Secured | Streamed | Datagram | Ended


class Link:
    def __init__(self, quic: QuicConnection, udp: socket.socket, address: Any) -> None:
        self._quic, self._udp, self._address = quic, udp, address
        self._pinged_s = 0.0
        self._is_secured = self._is_closed = self._has_failed = False

    def receive(self, packet: bytes, now_s: float) -> None:
        with self._guarded():
            self._quic.receive_datagram(packet, self._address, now_s)

    def heard(self, now_s: float) -> Iterator[Heard]:
        if self._has_failed:
            yield Ended("")
            return
        with self._guarded():
            if (due_s := self._quic.get_timer()) is not None and due_s <= now_s:
                self._quic.handle_timer(now_s)
        while event := self._quic.next_event():
            match event:
                case events.HandshakeCompleted(peer_certificates=certificates):
                    self._is_secured = True
                    yield Secured(b"".join(c.public_bytes(Encoding.DER) for c in certificates[:1]))
                case events.StreamDataReceived() if event.stream_id == _STREAM:
                    yield Streamed(event.data)
                case events.StreamDataReceived() | events.StopSendingReceived():
                    self.close("A match has one stream, which stays open.")
                case events.DatagramFrameReceived():
                    yield Datagram(event.data)
                case events.ConnectionTerminated():
                    yield Ended(event.reason_phrase[:500] * (event.error_code == _FAREWELL))

    @property
    def is_open(self) -> bool:
        return not (self._is_closed or self._has_failed or self._quic.is_closing())

    def send(self, data: bytes) -> None:
        if self.is_open:
            try:
                self._quic.send_stream_data(_STREAM, data)
            except (AssertionError, RuntimeError, ValueError):  # the other side has reset it
                self.close("A match has one stream, which stays open.")

    def post(self, datagram: bytes) -> None:
        """Nothing is worth sending late, and aioquic's queue has no limit and no public length."""
        if self.is_open and len(self._quic._datagrams_pending) < _MOST_WAITING:
            try:
                self._quic.send_datagram_frame(datagram)
            except (RuntimeError, ValueError):
                self.close("A match needs QUIC's datagrams.")

    def close(self, reason: str) -> None:
        if self.is_open:
            self._quic.close(_FAREWELL, reason_phrase=reason[:500])
        self._is_closed = True

    def flush(self, now_s: float) -> None:
        if self._has_failed:
            return
        if self._is_secured and self.is_open and now_s - self._pinged_s > _PING_S:
            self._pinged_s = now_s
            self._quic.send_ping(0)
        with self._guarded():
            for packet, _ in self._quic.datagrams_to_send(now_s):
                with suppress(OSError):  # as if it were lost
                    self._udp.sendto(packet, self._address)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Whatever the other side's packets do to the library ends this connection alone."""
        try:
            yield
        except Exception:
            self._has_failed = True


def packets(udp: socket.socket, most: int) -> Iterator[tuple[bytes, Any]]:
    """Those that are waiting."""
    for _ in range(most):
        try:
            yield udp.recvfrom(2048)
        except BlockingIOError:
            return
        except OSError:  # Windows reports here that an earlier one found nobody
            continue


def open_socket(address: str, port: int) -> tuple[socket.socket, Any]:
    """One for that address's family, and the address as it takes it. Raises `OSError`."""
    try:
        found = socket.getaddrinfo(address, port, type=socket.SOCK_DGRAM)
    except UnicodeError:
        raise OSError(0, "that is not an address") from None
    family, kind, _, _, place = min(found, key=lambda each: each[0] != socket.AF_INET)
    udp = socket.socket(family, kind)
    udp.setblocking(False)
    return udp, place
