"""The stretch that is marked in each recording, kept in one file of the user's folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import orjson
from pydantic import Field

from components.base.definition import Definition, Number, Whole, format_up_to
from components.base.errors import InputError
from components.base.storage.files import write_json
from components.base.storage.folders import user_folder
from engine.recording.file_names import unused_path

CLIPS_FORMAT = 1
_MOST_CLIPS = 200

type Clip = tuple[float, float]
"""From and to, in the recording's own seconds."""


class _Clips(Definition):
    format: Annotated[Whole, format_up_to(CLIPS_FORMAT)] = CLIPS_FORMAT
    clips_s: dict[str, tuple[Number, Number]] = Field(default_factory=dict)
    """By the recording's path, with the last that was marked at the end."""


def _clips_file() -> Path:
    return user_folder() / "clips.json"


def _clips() -> dict[str, Clip]:
    return dict(_Clips.read(_clips_file()).clips_s) if _clips_file().exists() else {}


def set_bad_clips_aside() -> str:
    """So that marking can go on. Returns what to tell the player, if the marks can't be read."""
    try:
        _clips()
    except InputError as error:
        aside = unused_path(user_folder(), "clips.bad", ".json")
        with suppress(OSError):
            _clips_file().rename(aside)
            return f"The clips' marks can't be read, and are kept as {aside.name}. {error}"
        return str(error)
    return ""


def _key(path: Path) -> str:
    return os.fsencode(os.path.realpath(path)).decode(errors="replace")


def clip_of(path: Path) -> Clip | None:
    """What was last marked in that recording."""
    try:
        clip = _clips().get(_key(path))
    except InputError:
        return None
    return clip if clip and clip[0] < clip[1] else None


def mark_clip(path: Path, clip: Clip | None) -> None:
    """It raises `InputError` sooner than write over marks that it can't read."""
    clips = _clips()
    if clips.pop(_key(path), None) is None and clip is None:
        return
    marked = [*clips.items(), *([(_key(path), clip)] if clip else [])][-_MOST_CLIPS:]
    write_json(_clips_file(), orjson.dumps({"format": CLIPS_FORMAT, "clips_s": dict(marked)}))
