"""The user's flights: those that were recorded by themselves, and those that are kept."""

import os
import re
import secrets
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import orjson

from aircraft.bundle import Bundle
from aircraft.registry import AIRCRAFT
from components.base.errors import InputError, complain
from components.base.storage import attachments
from components.base.storage.files import write_atomically, write_json
from components.base.storage.folders import safe_name, user_folder
from components.base.storage.locks import is_locked
from engine.recording.clips import Clip, clip_of, mark_clip
from engine.recording.file_names import slug, unused_path
from engine.recording.format import SUFFIX
from engine.recording.reader import Recording
from engine.recording.summary import summarise

AUTOMATIC_BYTES = 500 * 10**6
"""The cap on the flights that aren't kept."""
_AUTOMATIC_NAME = re.compile(rf"\d{{4}}-\d\d-\d\d-\d{{6}}-[0-9a-f]{{6}}-([\w-]*)\{SUFFIX}")


class RecordingFile(NamedTuple):
    path: Path
    changed_s: float
    size_bytes: int

    @property
    def is_kept(self) -> bool:
        return self.path.parent == kept_folder()

    @property
    def is_automatic(self) -> bool:
        return self.path.parent == automatic_folder()

    @property
    def has_automatic_name(self) -> bool:
        return bool(_AUTOMATIC_NAME.fullmatch(self.path.name))


def automatic_folder() -> Path:
    return user_folder() / "recordings"


def kept_folder() -> Path:
    return user_folder() / "kept"


def exports_folder() -> Path:
    return user_folder() / "exports"


def flown(path: Path) -> RecordingFile:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}.") from None
    return RecordingFile(path, status.st_mtime, status.st_size)


def flights_in(folder: Path) -> list[RecordingFile]:
    """The newest first."""
    found = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # another copy of the game may have just removed it
                if entry.name.lower().endswith(SUFFIX) and entry.name[0] != "." and entry.is_file():
                    status = entry.stat()
                    found.append(
                        RecordingFile(folder / entry.name, status.st_mtime, status.st_size)
                    )
    return sorted(found, key=lambda flight: flight.changed_s, reverse=True)


def new_recording_path(aircraft_name: str) -> Path:
    """Its random middle parts it from that of a game that starts in the same second."""
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}-{_label(aircraft_name)}"
    return automatic_folder() / f"{stem}{SUFFIX}"


def _label(aircraft_name: str) -> str:
    return slug(aircraft_name)[:24]


def tidy(cap_bytes: int = AUTOMATIC_BYTES) -> None:
    """Removes the oldest automatic recordings, but never the latest, until within the cap.

    A file that the user has named, or has added a word to, is theirs.
    """
    named = [f for f in flights_in(automatic_folder()) if f.has_automatic_name]
    excess_bytes, removed = sum(flight.size_bytes for flight in named) - cap_bytes, 0
    for flight in reversed(named[1:]):
        if excess_bytes <= 0:
            break
        with suppress(InputError):
            if not _is_relabelled(flight.path):
                delete(flight.path)
                removed += 1
            excess_bytes -= flight.size_bytes
    if removed:
        complain(
            f"Removed the oldest {removed} of the automatic recordings in {automatic_folder()}, "
            f"which may take {cap_bytes // 10**6} MB. Keep a flight to save it from this."
        )


def _is_relabelled(path: Path) -> bool:
    label = _AUTOMATIC_NAME.sub(r"\1", path.name)
    try:
        if label == _label(summarise(path).aircraft):
            return False
        header = Recording.open(path).header
    except InputError:
        return False
    names = ("match", *(f"match {pilot}" for pilot in header.pilots))
    return label not in map(_label, (*names, *(bundle.name for bundle in header.bundles)))


def delete(path: Path) -> None:
    _require_finished(path)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: can't be deleted: {error.strerror}.") from None
    with suppress(InputError):
        mark_clip(path, None)


def keep(path: Path, name: str) -> Path:
    """Under that name, or one like it. A file from outside the library is copied, not moved."""
    _require_finished(path)
    flight, stem, clip = flown(path), safe_name(name, "flight"), clip_of(path)
    if flight.is_kept and stem == path.stem:
        return path
    kept = unused_path(kept_folder(), stem, SUFFIX, own=path)
    try:
        if flight.is_kept or flight.is_automatic:
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, kept)
        else:
            with path.open("rb") as original, write_atomically(kept) as copy:
                shutil.copyfileobj(original, copy)
    except OSError as error:
        raise InputError(f"{path}: can't be kept: {error.strerror}.") from None
    with suppress(InputError):
        mark_clip(kept, clip)
    return kept


def export_path(path: Path, suffix: str, clip: Clip | None) -> Path:
    """In the folder of exports, where it replaces nothing."""
    return unused_path(
        exports_folder(), safe_name(path.stem, "flight") + (" clip" if clip else ""), suffix
    )


def export(recording: Recording, suffix: str, clip: Clip | None = None) -> Path:
    from engine.recording import export as exporter  # it may load the physics

    path = export_path(recording.path, suffix, clip)
    exporter.export(recording, path, *clip or (0.0, recording.seconds))
    return path


def save_aircraft(bundle: Bundle) -> Path:
    """Among the user's own, under a name that hides no other."""
    stem = safe_name(slug(bundle.name), "aircraft")
    taken = {name.casefold() for name in AIRCRAFT.names()}
    path = unused_path(AIRCRAFT.users_folder(), stem, ".json", taken)
    data = bundle.model_dump(mode="json", exclude_defaults=True)
    attachments.keep(orjson.dumps(data))
    write_json(path, orjson.dumps(data, option=orjson.OPT_INDENT_2) + b"\n")
    return path


def _require_finished(path: Path) -> None:
    if is_locked(path):
        raise InputError(f"{path.name} is still being recorded. End that flight first.")
