"""Checking a bundle's JSON, finding its parts, and changing one value."""

from collections.abc import Callable
from typing import Any

from aircraft.assembly import Placed, assemble
from aircraft.bundle import Bundle
from aircraft.spawn import check_assembly
from aircraft.value_paths import Steps, resolve, written
from components.base.errors import InputError, suggest

type Json = dict[str, Any]


def checked(data: Json, source: str = "the aircraft") -> Bundle:
    bundle = Bundle.parse(data, source)
    check_assembly(bundle)
    return bundle


def places_of(bundle: Bundle, path: str) -> list[tuple[Steps, Any]]:
    """Where `path` leads, and what is there.

    It starts with an entity's id, with `*` for all that have the next key, or with a key of the
    bundle's own, such as `balance`.
    """
    ids = [entity.id for entity in bundle.entities]
    first, _, rest = path.partition(".")
    if found := max((name for name in ids if path.startswith(f"{name}.")), key=len, default=None):
        indices, rest = [ids.index(found)], path[len(found) + 1 :]
    elif first == "*":
        key = rest.partition(".")[0]
        resolve(bundle.entities[0], key)
        indices = [i for i, entity in enumerate(bundle.entities) if getattr(entity, key, None)]
        if not indices:
            raise InputError(f"no part of {bundle.name} has a {key!r}.")
    elif path in ids:
        raise InputError(f"that is a whole part. Name a value, such as {path}.position_m.x.")
    elif first in Bundle.model_fields:
        return [resolve(bundle, path)]
    else:
        raise InputError(f"there is no part {first!r}. {suggest(first, [*ids, 'balance'])}")
    resolved = ((index, resolve(bundle.entities[index], rest)) for index in indices)
    return [(("entities", index, *steps), value) for index, (steps, value) in resolved]


def change_value(data: Json, path: str, change: Callable[[Any], Any]) -> Json:
    """`change` gets the value at `path`, or its default, and gives the new one."""
    bundle = Bundle.parse(data, "the aircraft")
    for steps, value in places_of(bundle, path):
        data = written(data, bundle, steps, change(value))
    return data


def set_value(data: Json, path: str, value: Any) -> Json:
    return change_value(data, path, lambda _: value)


def assembled(data: Json) -> tuple[Bundle, list[Placed]]:
    bundle = Bundle.parse(data, "the aircraft")
    return bundle, assemble(bundle, slot=0)


def set_at(data: Any, steps: Steps, value: Any) -> Any:
    """With `value` at those keys and indices, as a form sets it. The JSON need not be valid.

    None takes the key or the item away, and the index after a list's last adds to it. Defaults
    are not filled in, so set a list that may be left out, such as `position_m`, as a whole.
    """
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if isinstance(step, int):
        items = list(data) if isinstance(data, list) else []
        new = set_at(items[step] if step < len(items) else None, rest, value)
        items[step : step + 1] = [] if new is None else [new]
        return items
    members = data if isinstance(data, dict) else {}
    new = set_at(members.get(step), rest, value)
    return without(members, step) if new is None else members | {step: new}


def without(members: Json, *keys: str) -> Json:
    return {key: value for key, value in members.items() if key not in keys}


def index_of(data: Json, entity_id: str) -> int:
    ids = [str(entity.get("id")) for entity in data["entities"]]
    if entity_id not in ids:
        raise InputError(f"there is no part {entity_id!r}. {suggest(entity_id, ids)}")
    return ids.index(entity_id)


def entity_of(data: Json, entity_id: str) -> Json:
    entity: Json = data["entities"][index_of(data, entity_id)]
    return entity


def with_entity(data: Json, entity: Json) -> Json:
    """In place of the one with its id."""
    changed: Json = set_at(data, ("entities", index_of(data, entity["id"])), entity)
    return changed
