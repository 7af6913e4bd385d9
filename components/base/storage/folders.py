"""Where the user's files live, and how a name becomes a path."""

import atexit
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

from components.base.errors import InputError, complain, complain_once, respelled, suggest

LONGEST_NAME = 50
_DEVICES = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³])(?= *\.|$)", re.I)


def user_folder() -> Path:
    return _folder("PROPWASH_HOME", platformdirs.user_data_dir, "Nothing will be remembered")


def cache_folder() -> Path:
    return _folder("PROPWASH_CACHE", platformdirs.user_cache_dir, "Each start will be slow")


def _folder(variable: str, usual: Callable[[str, Any], str], loss: str) -> Path:
    try:
        return Path(os.environ.get(variable) or usual("propwash", False))
    except RuntimeError:
        return stand_in(variable, f"There is no home folder. {loss}")


def stand_in(variable: str, warning: str) -> Path:
    """A temporary folder, for this process and those that it starts."""
    try:
        folder = os.environ[variable] = tempfile.mkdtemp(prefix="propwash-")
    except OSError:
        raise InputError(f"No folder can be written. Set {variable} to one that can.") from None
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    complain(f"{warning} until {variable} names a folder that can be written.")
    return Path(folder)


def browsing_start() -> Path:
    """Where a file that was just fetched is likely to be."""
    places = (os.path.expanduser(place) for place in ("~/Downloads", "~"))  # noqa: PTH111
    return Path(next(filter(os.path.isdir, places), ".")).absolute()


def safe_name(name: str, otherwise: str) -> str:
    """One that every system takes for a plain file in the folder that it is put in."""
    name = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))
    name = " ".join(re.sub(r'[<>:"/\\|?*]', " ", name).split())
    name = name.lstrip(". ")[:LONGEST_NAME].rstrip(". ")
    return (f"_{name}" if _DEVICES.match(name) else name) or otherwise


def json_files(folder: Path) -> dict[str, Path]:
    """By their names, with no suffix."""
    return {path.stem: path for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]"))}


class Registry:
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

    def is_bundled(self, path: Path) -> bool:
        return os.path.realpath(path.parent) == os.path.realpath(self._bundled)

    def has_bundled(self, name: str) -> bool:
        return name in self.bundled_paths()

    def hidden_names(self) -> list[str]:
        """Of the bundled files that have one of the user's in their place."""
        return sorted(filter(self.has_bundled, json_files(self.users_folder())))

    def find(self, name_or_path: str | Path) -> Path:
        paths = self.paths()
        text = str(name_or_path)
        if isinstance(name_or_path, str) and text in paths:
            return self._announced(paths[text])
        path = Path(text)
        if path.suffix or len(path.parts) > 1 or os.path.isfile(path):  # noqa: PTH113 (never raises)
            return path
        if (name := respelled(text, paths)) in paths:
            return self._announced(paths[name])
        if text and os.path.isdir(path):  # noqa: PTH112 (likewise)
            raise InputError(f"{text}: is a folder. Give the {self._noun}'s file, or its name.")
        raise InputError(f"There is no {self._noun} named {text!r}. {suggest(text, paths)}")

    def _announced(self, path: Path) -> Path:
        if path.parent != self._bundled and self.has_bundled(path.stem):
            complain_once(f"Using your own {path}, in place of the bundled {self._noun}.")
        return path
