"""From the player's choices to the aircraft, the field and the start that they stand for."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from aircraft.bundle import Bundle
from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle, loaded_kg
from components.base.errors import InputError
from components.flight.start import Start, StartMode
from components.world.field import FlyingField
from engine.game.shell.settings import Choices, Places
from engine.hangar.storage import Stamp, stamp
from engine.lessons.course import Course
from engine.recording.format import Header
from scenery.registry import FIELDS
from scenery.spawn import load_field
from systems.world.starting_place import HEAVIEST_MODEL_KG, has_room_to_take_off, starting_place

_PILOT_AWAY_M, _PILOT_BEARING_DEG = 60.0, 35.0  # to the left of its nose


@dataclass(frozen=True)
class FlightSetup:
    """A flight has to begin again if any of this changes."""

    bundle: Bundle
    field: FlyingField
    """With the weather and the places that the player chose."""
    start: Start
    has_damage: bool
    seed: int
    course: Course | None = None

    @classmethod
    def of(cls, course: Course) -> "FlightSetup":
        damage, seed = course.challenge.damage, course.challenge.seed
        return cls(course.bundles[0], course.field, course.starts[0], damage, seed, course)

    @classmethod
    def recorded(cls, header: Header) -> "FlightSetup":
        """To be looked at: a recording doesn't say how it began."""
        bundle = header.bundles[header.own_slot]
        field = _laid_out_for(loaded_kg(bundle), header.field)
        field = field.model_copy(update={"wind": header.wind})
        return cls(bundle, field, Start(), header.damage, header.seed)


class _Followed:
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


class Library:
    """Files by name or path, each read once, so that a menu can ask in every frame.

    An aircraft is read again when its file changes.
    """

    def __init__(self) -> None:
        self._bundles: dict[str, _Followed] = {}
        self._fields: dict[str, FlyingField | str] = {}
        self._doubts: dict[str, list[str]] = {}
        self._last: tuple[Choices, FlightSetup] | None = None

    def bundle(self, name: str) -> Bundle:
        """As it last was valid: see `problem_with`."""
        followed = self._bundles.get(name) or self._bundles.setdefault(name, _Followed(name))
        followed.refresh()
        if followed.bundle is None:
            raise InputError(followed.problem)
        return followed.bundle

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
        """The name on the shelf of the field whose own name is `title`."""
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
            mass_kg = loaded_kg(bundle)
            field = _as_chosen(_laid_out_for(mass_kg, self.field(choices.field)), choices)
            mode = _suitable(bundle, mass_kg, field) if choices.start == "auto" else choices.start
            start = Start(mode=mode, spot_m=field.start_m, heading_deg=field.heading_deg)
            self._last = choices, FlightSetup(bundle, field, start, choices.damage, choices.day)
        return self._last[1]


def _laid_out_for(mass_kg: float, field: FlyingField) -> FlyingField:
    """The pilot of a full-size aircraft stands beside its runway, a little way down."""
    if mass_kg <= HEAVIEST_MODEL_KG or not has_room_to_take_off(field, mass_kg):
        return field
    spot_m, heading_deg, *_ = starting_place(field, mass_kg)
    bearing_rad = math.radians(heading_deg - _PILOT_BEARING_DEG)
    pilot_m = (
        spot_m[0] + _PILOT_AWAY_M * math.cos(bearing_rad),
        spot_m[1] + _PILOT_AWAY_M * math.sin(bearing_rad),
    )
    places = {"start_m": spot_m, "heading_deg": heading_deg, "pilot_m": pilot_m}
    return field.model_copy(update=places)


def _suitable(bundle: Bundle, mass_kg: float, field: FlyingField) -> StartMode:
    if not has_room_to_take_off(field, mass_kg):
        return "air"
    if any(entity.wheel or entity.flight_controller for entity in bundle.entities):
        return "ground"
    return (
        "hand" if field.ridge or any(entity.propeller for entity in bundle.entities) else "bungee"
    )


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


def _as_chosen(field: FlyingField, choices: Choices) -> FlyingField:
    places = choices.places.get(choices.field, Places()).model_dump(exclude_none=True)
    weather = choices.weather.model_dump(exclude_none=True)
    wind, sky = (
        usual.model_copy(update={key: weather[key] for key in weather.keys() & vars(usual).keys()})
        for usual in (field.wind, field.sky)
    )
    return field.model_copy(update={**places, "wind": wind, "sky": sky})
