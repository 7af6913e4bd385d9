"""A client's connection. It has a thread, so that it lives through the game's slow frames."""

import select
import ssl
import threading
import time
from collections import deque
from collections.abc import Iterator

from aioquic.quic.connection import QuicConnection

from engine.net.protocol.join_code import JoinCode, pin_of
from engine.net.protocol.link import (
    Ended,
    Heard,
    Link,
    Secured,
    configuration,
    open_socket,
    packets,
)

_POLL_S = 0.02
_PACKETS_AT_ONCE = 100
_MOST_UNREAD = 20_000
_IMPOSTOR = "The host is not the one that made this code. Ask for the code again."


class Connection:
    """`greeting` holds the secret, and is sent only to a host that has the code's fingerprint."""

    def __init__(self, code: JoinCode, greeting: bytes) -> None:
        self._code, self._greeting = code, greeting
        self._link: Link | None = None
        """Once the host is known to be the right one."""
        self._lock, self._leaving = threading.Lock(), threading.Event()
        self._unread: deque[tuple[float, Heard]] = deque()
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def heard(self) -> Iterator[tuple[float, Heard]]:
        """Each with the time at which it came."""
        for _ in range(len(self._unread)):
            yield self._unread.popleft()

    def send(self, data: bytes) -> None:
        with self._lock:
            if self._link:
                self._link.send(data)
                self._link.flush(time.monotonic())

    def post(self, datagram: bytes) -> None:
        with self._lock:
            if self._link:
                self._link.post(datagram)
                self._link.flush(time.monotonic())

    def close(self) -> None:
        self._leaving.set()
        self._thread.join(1.0)

    def _run(self) -> None:
        reason = ""
        try:
            reason = self._call()
        except OSError as error:
            reason = f"{self._code.place} can't be reached: {error.strerror}. Check the code."
        finally:
            with self._lock:
                self._link = None
            self._unread.append((time.monotonic(), Ended(reason)))

    def _call(self) -> str:
        """Returns why it ended."""
        udp, address = open_socket(self._code.address, self._code.port)
        # The fingerprint stands in for an authority. TLS still proves that the host has the key.
        quic = QuicConnection(configuration=configuration(verify_mode=ssl.CERT_NONE))
        link = Link(quic, udp, address)
        quic.connect(address, time.monotonic())
        link.flush(time.monotonic())
        with udp:
            while True:
                select.select([udp], [], [], _POLL_S)
                with self._lock:
                    now_s = time.monotonic()
                    for packet, _ in packets(udp, _PACKETS_AT_ONCE):
                        link.receive(packet, now_s)
                    if (reason := self._listen(link, now_s)) is not None:
                        link.close("")
                    link.flush(now_s)
                if reason is not None:
                    return reason

    def _listen(self, link: Link, now_s: float) -> str | None:
        for heard in link.heard(now_s):
            if isinstance(heard, Ended):
                return heard.reason or self._silence()
            if isinstance(heard, Secured):
                if pin_of(heard.certificate_der) != self._code.pin:
                    return _IMPOSTOR
                self._link = link
                link.send(self._greeting)
            elif self._link:
                self._unread.append((now_s, heard))
        if len(self._unread) > _MOST_UNREAD:
            return "This computer fell too far behind the host."
        return "" if self._leaving.is_set() else None

    def _silence(self) -> str:
        if self._link:
            return "The host has stopped answering."
        return f"Nobody answers at {self._code.place}. Check the code, and the host's firewall."
