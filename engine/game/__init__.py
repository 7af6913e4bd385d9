"""The game: flying and watching in a window.

Each entry imports what it needs when it is called, so that the viewer never loads the physics
and the parts of the game that need no display never load Panda3D.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aircraft.bundle import Bundle
    from components.field import FlyingField
    from engine.recording.reader import Recording


def fly(
    bundle: Bundle,
    field: FlyingField,
    start_mode: str | None,
    view: str,
    record: Path | None,
    seconds: float | None,
    screenshot: Path | None,
    has_damage: bool,
) -> dict[str, float] | None:
    """With `seconds` it flies at once for that long, and returns how fast it drew."""
    from engine.game import flying

    return flying.fly(bundle, field, start_mode, view, record, seconds, screenshot, has_damage)


def watch(recording: Recording, view: str, seconds: float | None, screenshot: Path | None) -> None:
    from engine.game import watching

    watching.watch(recording, view, seconds, screenshot)
