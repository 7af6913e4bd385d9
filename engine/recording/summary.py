"""What a list of recordings shows of each."""

from pathlib import Path
from typing import NamedTuple

from engine.recording.reader import Recording


class Summary(NamedTuple):
    aircraft: str
    field: str
    seconds: float
    """Its length, which for a clip is less than the time at which it ends."""
    verdict: str | None
    """The first aircraft's last: `smooth`, `rough` or `crash`. None if it never came down."""
    is_whole: bool


def summarise(path: Path) -> Summary:
    """Raises `InputError` for a file that is no recording."""
    recording = Recording.open(path)
    verdicts = [event.verdict for event in recording.events if event.verdict and event.slot == 0]
    return Summary(
        recording.bundles[0].name,
        recording.field.name,
        recording.seconds - recording.start_s,
        verdicts[-1] if verdicts else None,
        recording.damage is None,
    )
