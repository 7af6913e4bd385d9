"""A card that chooses a file to read or write, by walking the folders or by typing its path."""

import os
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from imgui_bundle import imgui

from components.base.errors import InputError
from components.base.storage.folders import browsing_start
from engine.recording.file_names import unused_path
from systems.render.hangar import widgets
from systems.render.hangar.theme import TITLE_SIZE, px
from systems.render.ui.inks import AMBER

_MOST_ENTRIES = 20_000  # that are looked at in one folder
_MOST_ROWS = 200


class Picker:
    """With `new_name` it is for saving. If `choose` raises `InputError`, it says why and stays."""

    last_folder: Path | None = None

    def __init__(
        self, title: str, help: str, choose: Callable[[Path], object], new_name: str = ""
    ) -> None:
        self._title, self._help, self._choose = title, help, choose
        self._is_saving, self._typed = bool(new_name), new_name
        self._new_name, self._offered = Path(new_name), new_name
        self._problem = ""
        self._to_replace: Path | None = None
        self._entries: list[tuple[bool, str]] = []
        self._is_open = True
        usual = (Picker.last_folder, browsing_start())
        self._folder = next(each for each in usual if each and each.is_dir())
        self._open(self._folder)

    def show(self) -> bool:
        """Returns whether it stays open."""
        widgets.text(self._title, size=TITLE_SIZE, is_bold=True)
        widgets.note(self._help)
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        self._typed, is_entered = widgets.live_box("path", self._typed, "Type a name or a path")
        widgets.heading(self._folder.name or "Top folder")
        widgets.tip(str(self._folder))
        with widgets.scrolled("files", px(250).x):
            self._list()
        if self._problem:
            widgets.note(self._problem, AMBER)
        path = self._path()
        verb = "Replace" if path == self._to_replace else "Save" if self._is_saving else "Choose"
        if widgets.button(verb, is_lit=True, is_enabled=bool(self._typed)) or is_entered:
            self._open(path)
        imgui.same_line()
        return not widgets.button("Cancel") and self._is_open

    def _path(self) -> Path:
        """It may come in quotes, as file managers copy it."""
        return self._folder / os.path.expanduser(self._typed.strip().strip("\"'"))  # noqa: PTH111

    def _list(self) -> None:
        wanted = "" if self._is_saving else self._typed.casefold()
        entries = [entry for entry in self._entries if wanted in entry[1].casefold()]
        if widgets.row("Up one folder"):
            self._open(self._folder.parent)
        for is_file, name in entries[:_MOST_ROWS]:
            if widgets.row(name, "" if is_file else "Folder"):
                if is_file and self._is_saving:
                    self._typed = name
                else:
                    self._open(self._folder / name)
        if len(entries) > _MOST_ROWS:
            widgets.note(f"These are the first {_MOST_ROWS}.")

    def _open(self, path: Path) -> None:
        self._problem = ""
        try:
            if path.is_dir():
                self._enter(path.resolve())
            elif self._is_saving and os.path.lexists(path) and path != self._to_replace:
                self._to_replace, self._problem = path, f"{path.name} is there already."
            else:
                self._choose(path)
                Picker.last_folder, self._is_open = path.parent, False
        except OSError as error:
            self._problem = f"{path}: can't be read: {error.strerror}."
        except InputError as error:
            self._problem = str(error)

    def _enter(self, folder: Path) -> None:
        with os.scandir(folder) as entries:
            found = [
                (not os.path.isdir(entry), entry.name)  # noqa: PTH112 (never raises)
                for entry in islice(entries, _MOST_ENTRIES)
                if not entry.name.startswith(".")
            ]
        if not self._is_saving:
            self._typed = ""
        elif self._typed == self._offered or self._path().is_dir():
            offer = unused_path(folder, self._new_name.stem, self._new_name.suffix)
            self._typed = self._offered = offer.name
        self._folder = folder
        self._entries = sorted(found, key=lambda each: (each[0], each[1].casefold()))
