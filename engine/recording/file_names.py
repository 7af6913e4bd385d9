"""Names for new files."""

import re
from itertools import count
from pathlib import Path


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")


def unused_path(
    folder: Path, stem: str, suffix: str, taken: set[str] | None = None, own: Path | None = None
) -> Path:
    """Names that differ only in case are the same one, as they are on Windows and macOS."""
    others = (path for path in folder.glob(f"*{suffix}", case_sensitive=False) if path != own)
    used = {path.stem.casefold() for path in others} | (taken or set())
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return folder / f"{next(each for each in stems if each.casefold() not in used)}{suffix}"
