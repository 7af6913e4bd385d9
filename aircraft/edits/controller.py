"""The flight controller's settings, wherever it is on the aircraft."""

from typing import Any

from aircraft.edits.values import Json, set_at, without
from components.base.errors import InputError

_KEY = "flight_controller"


def set_controller(data: Json, settings: Json | None) -> Json:
    """Changes those keys of `FlightController`, fitting one if there is none. None takes it out."""
    if settings is None:
        return data | {"entities": [without(entity, _KEY) for entity in data["entities"]]}
    index = next((i for i, e in enumerate(data["entities"]) if e.get(_KEY) is not None), 0)
    return _merged(data, ("entities", index, _KEY), data["entities"][index].get(_KEY), settings)


def set_transition(data: Json, settings: Json | None) -> Json:
    """The same for the keys of `Transition`, which makes a winged multirotor a VTOL."""
    if settings is not None and not any(entity.get("surface") for entity in data["entities"]):
        raise InputError("it has no wing to fly forward on. Add one first.")
    fitted = [entity[_KEY] for entity in data["entities"] if entity.get(_KEY) is not None]
    if settings is None:
        return set_controller(data, {"transition": None}) if fitted else data
    old = fitted[0].get("transition") if fitted else None
    return set_controller(data, {"transition": _merged({}, (), old, settings)})


def _merged(data: Json, steps: tuple[str | int, ...], old: Any, settings: Json) -> Json:
    """A setting of None goes back to its default."""
    members = {key: value for key, value in ((old or {}) | settings).items() if value is not None}
    changed: Json = set_at(data, steps, members)
    return changed
