"""A flight, or a stretch of it, as a file for other people and other programs."""

import math
from pathlib import Path

from components.base.errors import InputError
from components.base.files import write_atomically
from engine.recording.reader import Recording
from engine.telemetry import TelemetryWriter

SUFFIXES = (".mcap", ".csv", ".png", ".svg")


def export(
    recording: Recording, path: Path, start_s: float = 0.0, stop_s: float = math.inf
) -> None:
    """The suffix of `path` chooses the kind of file."""
    if path.suffix.lower() != ".csv":
        raise InputError(f"{path}: should end in .csv.")
    with write_atomically(path) as file:
        frames = (frame for frame in recording.frames() if start_s <= frame.time_s <= stop_s)
        TelemetryWriter(file, recording.layout, recording.field).add(frames)
