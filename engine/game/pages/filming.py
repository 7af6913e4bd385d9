"""The page that waits for a video. Another process films it, since each can have one window."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from engine.recording.clips import Clip
from systems.render.menu.rows import Button, Page, Row, Text

_ROOT = Path(__file__).parents[3]
_PROPWASH = (sys.executable, "-P", "-c", "from engine.cli import main; main()")


class _Filming:
    def __init__(self, recording: Path, video: Path, clip: Clip | None, view: str) -> None:
        self._video = video
        part = ("--from", str(clip[0]), "--to", str(clip[1])) if clip else ()
        paths = os.pathsep.join(filter(None, (str(_ROOT), os.environ.get("PYTHONPATH"))))
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 (`stop` closes it)
        self._process = subprocess.Popen(
            [*_PROPWASH, "export", recording.absolute(), video.absolute(), "--view", view, *part],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=self._complaints,
            env=os.environ | {"PYTHONPATH": paths},
        )

    def rows(self, leave: Callable[[], object]) -> list[Row]:
        if self._process.poll() is None:
            return [Text("It is being filmed in a window of its own."), Button("Cancel", leave)]
        news = Text(f"Saved as {self._video.name} in {self._video.parent}.")
        if self._process.returncode:
            self._complaints.seek(0)
            said = self._complaints.read(2000).decode(errors="replace").strip()
            news = Text(said or "The filming was stopped.", is_warning=True)
        return [news, Button("Back", leave)]

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()
        self._complaints.close()


def filming_page(
    recording: Path, video: Path, clip: Clip | None, view: str, leave: Callable[[], object]
) -> Page:
    filming = _Filming(recording, video, clip, view)
    return Page("Video", lambda: filming.rows(leave), on_close=filming.stop, backdrop="aircraft")
