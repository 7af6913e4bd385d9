"""From the player's choices to the aircraft, the field and the start that they stand for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from components.field import FlyingField
from components.start import Start, StartMode
from engine.game.settings import Choices, Places
from scenery.spawn import load_field


@dataclass(frozen=True)
class Outing:
    """A flight has to begin again if any of this changes."""

    bundle: Bundle
    field: FlyingField
    """With the weather and the places that the player chose."""
    start: Start
    has_damage: bool
    seed: int


class Library:
    """Files by name or path, each read once, so that a menu can ask in every frame."""

    def __init__(self) -> None:
        self._bundles: dict[str, Bundle | str] = {}
        self._fields: dict[str, FlyingField | str] = {}
        self._last: tuple[Choices, Outing] | None = None

    def bundle(self, name: str) -> Bundle:
        return _once(self._bundles, name, load_bundle)

    def field(self, name: str) -> FlyingField:
        return _once(self._fields, name, load_field)

    def forget_failures(self) -> None:
        """So that a file that has been mended is read again."""
        self._bundles = {k: v for k, v in self._bundles.items() if not isinstance(v, str)}
        self._fields = {k: v for k, v in self._fields.items() if not isinstance(v, str)}

    def outing(self, choices: Choices) -> Outing:
        if self._last is None or self._last[0] != choices:
            bundle = self.bundle(choices.aircraft)
            field = _as_chosen(self.field(choices.field), choices)
            start = Start(
                mode=_suitable(bundle, field) if choices.start == "auto" else choices.start
            )
            self._last = choices, Outing(bundle, field, start, choices.damage, choices.day)
        return self._last[1]


def _suitable(bundle: Bundle, field: FlyingField) -> StartMode:
    if any(entity.wheel or entity.flight_controller for entity in bundle.entities):
        return "ground"
    return (
        "hand" if field.ridge or any(entity.propeller for entity in bundle.entities) else "bungee"
    )


def _once[T](read: dict[str, T | str], name: str, load: Callable[[str | Path], T]) -> T:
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
