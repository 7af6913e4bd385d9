"""What a list of recordings shows of each."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from components.flight.event import Event
from engine.recording.format import MOST_STEPS, Header
from engine.recording.reader import Recording
from engine.recording.storage.container import Container

_LONGEST_NAME = 120


class Summary(NamedTuple):
    aircraft: str
    field: str
    seconds: float
    """Its length, which for a clip is less than the time at which it ends."""
    verdict: str | None
    """The last of the aircraft whose recording it is: `smooth`, `rough`, `crash` or None."""
    is_whole: bool

    def as_metadata(self) -> dict[str, str]:
        texts = {"aircraft": self.aircraft, "field": self.field, "verdict": self.verdict or ""}
        return texts | {"seconds": repr(self.seconds)}


def summarise(path: Path) -> Summary:
    """A closed file has it at its end, and is read no further. Raises `InputError`."""
    stored = {key: text[:_LONGEST_NAME] for key, text in Container(path).metadata().items()}
    with suppress(KeyError, ValueError):
        seconds, verdict = float(stored["seconds"]), stored["verdict"] or None
        if 0 <= seconds <= MOST_STEPS:
            return Summary(stored["aircraft"], stored["field"], seconds, verdict, is_whole=True)
    recording = Recording.open(path)
    return Summary(
        title_of(recording.header),
        recording.field.name,
        recording.seconds - recording.start_s,
        last_verdict(recording.events, recording.header.own_slot),
        is_whole=recording.damage is None,
    )


def title_of(header: Header) -> str:
    if header.pilots:
        return f"Match of {len(set(header.pilots))}"
    return header.bundles[0].name


def last_verdict(events: Sequence[Event], slot: int = 0) -> str | None:
    """A crash counts even if the flight was left before the wreck came to rest."""
    for event in reversed(events):
        if event.slot == slot and (event.verdict or event.kind == "crash"):
            return event.verdict or "crash"
    return None
