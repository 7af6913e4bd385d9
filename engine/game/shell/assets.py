"""The aircraft and the fields that the game has read."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from aircraft.bundle import Bundle
from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from components.world.field import FlyingField
from engine.game.shell.flight_setup import FlightSetup
from engine.game.shell.settings import Choices
from engine.hangar.storage import Stamp, stamp
from scenery.registry import FIELDS
from scenery.spawn import load_field


class _WatchedAircraft:
    """An aircraft and its file. The user's folder is watched too, for a file that would win."""

    def __init__(self, name: str) -> None:
        self.bundle: Bundle | None = None
        self.problem = ""
        self._name = name
        self._stamps: dict[Path, Stamp] = {}

    def refresh(self) -> None:
        if self._stamps and all(stamp(path) == old for path, old in self._stamps.items()):
            return
        folder = AIRCRAFT.users_folder()
        self._stamps = {folder: stamp(folder)}
        try:
            path = AIRCRAFT.find(self._name)
            self._stamps[path] = stamp(path)
            bundle, self.problem = load_bundle(path), ""
        except InputError as error:
            self.problem = str(error)
        else:
            self.bundle = self.bundle if bundle == self.bundle else bundle


class Assets:
    """Files by name or path, each read once, so that a menu can ask in every frame.

    An aircraft is read again when its file changes.
    """

    def __init__(self) -> None:
        self._bundles: dict[str, _WatchedAircraft] = {}
        self._fields: dict[str, FlyingField | str] = {}
        self._doubts: dict[str, list[str]] = {}
        self._last: tuple[Choices, FlightSetup] | None = None

    def bundle(self, name: str) -> Bundle:
        """As it last was valid: see `problem_with`."""
        watched = self._bundles.get(name) or self._bundles.setdefault(name, _WatchedAircraft(name))
        watched.refresh()
        if watched.bundle is None:
            raise InputError(watched.problem)
        return watched.bundle

    def problem_with(self, name: str) -> str:
        """Why that aircraft's file, as it is now, was not taken."""
        return self._bundles[name].problem if name in self._bundles else ""

    def field(self, name: str) -> FlyingField:
        return _once(self._fields, name, self._load_field)

    def _load_field(self, name: str) -> FlyingField:
        self._doubts[name] = []
        return load_field(name, self._doubts[name].append)

    def doubts_about(self, field: str) -> list[str]:
        """What its height map left open when it was read."""
        return self._doubts.get(field, [])

    def field_called(self, title: str) -> str | None:
        """The registered name of the field whose own name is `title`."""
        for name in FIELDS.names():
            with suppress(InputError):
                if self.field(name).name == title:
                    return name
        return None

    def forget_failures(self) -> None:
        """So that a file that has been mended is read again."""
        self._bundles = {k: v for k, v in self._bundles.items() if v.bundle}
        self._fields = {k: v for k, v in self._fields.items() if not isinstance(v, str)}

    def setup(self, choices: Choices) -> FlightSetup:
        bundle = self.bundle(choices.aircraft)
        if self._last is None or self._last[0] != choices or self._last[1].bundle is not bundle:
            self._last = choices, FlightSetup.chosen(bundle, self.field(choices.field), choices)
        return self._last[1]


def _once[T](read: dict[str, T | str], name: str, load: Callable[[str], T]) -> T:
    if name not in read:
        try:
            read[name] = load(name)
        except InputError as error:
            read[name] = str(error)
    found = read[name]
    if isinstance(found, str):
        raise InputError(found)
    return found
