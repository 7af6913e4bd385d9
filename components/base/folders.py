"""Where the user's files live, and how a name becomes a path."""

import os
from pathlib import Path

import platformdirs

from components.base.errors import InputError, suggest


def user_folder() -> Path:
    return Path(os.environ.get("PROPWASH_HOME") or platformdirs.user_data_dir("propwash", False))


def cache_folder() -> Path:
    return Path(os.environ.get("PROPWASH_CACHE") or platformdirs.user_cache_dir("propwash", False))


class Shelf:
    """The JSON files of one kind: the bundled ones and the user's, which win on a shared name."""

    def __init__(self, noun: str, bundled: Path, user_subfolder: str) -> None:
        self._noun = noun
        self._bundled = bundled
        self._user_subfolder = user_subfolder

    def paths(self) -> dict[str, Path]:
        folders = (self._bundled, user_folder() / self._user_subfolder)
        found = (
            path for folder in folders for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]"))
        )
        return {path.stem: path for path in found}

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
        raise InputError(f"There is no {self._noun} named {text!r}. {suggest(text, paths)}")
