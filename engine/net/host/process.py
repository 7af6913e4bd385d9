"""A host in a process of its own, so that no slow frame of the game holds up the other pilots."""

import subprocess
import tempfile
import threading
from collections import deque
from pathlib import Path

import orjson

from components.world.field import FlyingField
from engine.net.protocol.join_code import JoinCode
from engine.processes import start_main

_STOP_S = 20.0


class HostProcess:
    """It ends when it is closed, or when this process does."""

    def __init__(self, field: FlyingField, address: str, port: int, *options: str) -> None:
        self.code: JoinCode | None = None
        """Once it is listening."""
        self.news: deque[str] = deque(maxlen=100)
        self._complaint = ""
        self._folder = tempfile.TemporaryDirectory(prefix="propwash-")
        path = Path(self._folder.name, "field.json")
        path.write_bytes(orjson.dumps(field.model_dump()))
        where = (f"--field={path}", f"--address={address}", f"--port={port}")
        self.process = start_main(
            "engine.cli",
            *("host", "--attached", *where, *options),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl-C is for the game, which then closes it
        )
        self._reader = threading.Thread(target=self._read, name="host", daemon=True)
        self._reader.start()

    @property
    def failure(self) -> str:
        """Why it is no longer running, if it is not."""
        return "" if self._reader.is_alive() else self._complaint or "The host has stopped."

    def close(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        try:
            self.process.wait(_STOP_S if self.code else 0)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._folder.cleanup()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                if not line.startswith(b'{"'):
                    self._complaint = line.decode(errors="replace").strip()
                elif "code" in (said := orjson.loads(line)):
                    self.code = JoinCode.parse(said["code"])
                    self._folder.cleanup()
                else:
                    self.news.append(said["news"])
