"""Where the user's files live, and how a name becomes a path."""

import os
import re
import unicodedata
from pathlib import Path

import platformdirs

from components.base.definition import respelled
from components.base.errors import InputError, suggest

LONGEST_NAME = 50
_DEVICES = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³])(?= *\.|$)", re.I)


def user_folder() -> Path:
    return Path(os.environ.get("PROPWASH_HOME") or platformdirs.user_data_dir("propwash", False))


def cache_folder() -> Path:
    return Path(os.environ.get("PROPWASH_CACHE") or platformdirs.user_cache_dir("propwash", False))


def safe_name(name: str, otherwise: str) -> str:
    """One that every system takes for a plain file in the folder that it is put in."""
    name = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))
    name = " ".join(re.sub(r'[<>:"/\\|?*]', " ", name).split())
    name = name.lstrip(". ")[:LONGEST_NAME].rstrip(". ")
    return (f"_{name}" if _DEVICES.match(name) else name) or otherwise


def json_files(folder: Path) -> dict[str, Path]:
    """By their names, with no suffix."""
    return {path.stem: path for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]"))}


class Shelf:
    """The JSON files of one kind: the bundled ones and the user's, which win on a shared name."""

    def __init__(self, noun: str, bundled: Path, user_subfolder: str) -> None:
        self._noun = noun
        self._bundled = bundled
        self._user_subfolder = user_subfolder

    def users_folder(self) -> Path:
        return user_folder() / self._user_subfolder

    def bundled_paths(self) -> dict[str, Path]:
        return json_files(self._bundled)

    def paths(self) -> dict[str, Path]:
        return self.bundled_paths() | json_files(self.users_folder())

    def names(self) -> list[str]:
        return sorted(self.paths())

    def find(self, name_or_path: str | Path) -> Path:
        paths = self.paths()
        text = str(name_or_path)
        if isinstance(name_or_path, str) and text in paths:
            return paths[text]
        path = Path(text)
        if path.suffix or len(path.parts) > 1 or os.path.isfile(path):  # noqa: PTH113 (never raises)
            return path
        if (name := respelled(text, paths)) in paths:
            return paths[name]
        raise InputError(f"There is no {self._noun} named {text!r}. {suggest(text, paths)}")
