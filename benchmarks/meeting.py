"""A host and a bad network as real processes on loopback, with scripted pilots in this one."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import orjson

from aircraft.bundle import Bundle
from components.control.channels import Channels
from components.flight.event import Event
from components.world.field import FlyingField
from engine.net.client.client import Client
from engine.net.client.recorder import ClientRecorder
from engine.net.host.process import HostProcess
from engine.net.protocol.datagrams import Feed, Update
from engine.net.protocol.join_code import JoinCode
from engine.net.protocol.messages import Departure

LOOPBACK = "127.0.0.1"
_RELAY = Path(__file__).parents[1] / "tests" / "relay.py"
_FRAME_S = 1 / 60
_PATIENCE_S = 120.0


class Pilot(Client):
    """`moves` are set on top of the launch's controls."""

    def __init__(
        self, code: JoinCode, name: str, bundle: Bundle, start: Departure, record: Path
    ) -> None:
        super().__init__(code, name, bundle, start, record)
        self.events: list[Event] = []
        self.moves: Callable[[float], dict[str, float]] = lambda _: {}
        self.heard_s: list[float] = []
        """When pictures came."""
        self.longest_listen_s = 0.0

    def make_frame(self) -> None:
        began_s, had_roster = time.thread_time(), self.header is not None
        self.events += self.listen()
        if had_roster:
            self.longest_listen_s = max(self.longest_listen_s, time.thread_time() - began_s)
        self.fly(time.monotonic(), self.sticks)

    def _take(self, update: Update, at_s: float, recorder: ClientRecorder) -> None:
        self.heard_s += [at_s] * (update.feed is Feed.PICTURE)
        super()._take(update, at_s, recorder)

    @property
    def time_s(self) -> float:
        return self.prediction.simulation.time_s if self.prediction else 0.0

    def sticks(self) -> Channels:
        return self.starting_controls._replace(**self.moves(self.time_s))


class Meeting:
    def __init__(self, field: FlyingField, folder: Path) -> None:
        self.folder, self.record = folder, folder / "host.mcap"
        self.pilots: list[Pilot] = []
        self._joined = 0
        self.host = HostProcess(field, LOOPBACK, 0, f"--record={self.record}")
        self.until(lambda: self.host.code or self.host.failure)
        if self.host.code is None:
            raise RuntimeError(self.host.failure)
        self.direct_code = self.host.code
        command = [sys.executable, str(_RELAY), str(self.direct_code.port)]
        self._relay = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._relay.stdout
        self.code = self.direct_code._replace(port=int(self._relay.stdout.readline()))

    def join(
        self, name: str, bundle: Bundle, start: Departure = "air", code: JoinCode | None = None
    ) -> Pilot:
        self._joined += 1
        record = self.folder / f"{self._joined}.mcap"
        self.pilots.append(Pilot(code or self.code, name, bundle, start, record))
        return self.pilots[-1]

    def launch(self, *pilots: Pilot) -> None:
        self.until(lambda: all(pilot.header or pilot.ending for pilot in pilots))
        lives = [pilot.life for pilot in pilots]
        for pilot in pilots:
            if pilot.ending:
                raise RuntimeError(pilot.ending)
            pilot.launch()
        self.until(
            lambda: all(p.life > n and p.is_flying and p.frame for p, n in zip(pilots, lives))
        )

    def until(self, is_done: Callable[[], object]) -> None:
        """Makes every pilot's frames, and asks after each."""
        deadline_s = time.monotonic() + _PATIENCE_S
        while not is_done():
            if (began_s := time.monotonic()) > deadline_s:
                raise TimeoutError([self.host.failure, *(pilot.ending for pilot in self.pilots)])
            for pilot in self.pilots:
                pilot.make_frame()
            time.sleep(max(began_s + _FRAME_S - time.monotonic(), 0.001))

    def fly(self, pilot: Pilot, seconds: float) -> None:
        """Of the match's own time."""
        stop_s = pilot.time_s + seconds
        self.until(lambda: pilot.time_s >= stop_s)

    def sent_bytes(self) -> list[int]:
        """To each client so far, with the UDP and IP headers."""
        assert self._relay.stdin and self._relay.stdout
        self._relay.stdin.write(b"\n")
        self._relay.stdin.flush()
        counts: list[int] = orjson.loads(self._relay.stdout.readline())
        return counts

    def close(self) -> None:
        for pilot in self.pilots:
            pilot.close()
        self.host.close()
        self._relay.communicate()
