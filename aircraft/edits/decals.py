"""Adding, changing and removing a part's decals."""

from aircraft.edits.values import Json, entity_of, with_entity, without
from aircraft.value_paths import json_of
from components.base.errors import InputError
from components.structure.decals import MOST_DECALS, Decals


def put_decal(data: Json, entity_id: str, place: int | None, decal: Json | None) -> Json:
    """In place of the one there. With no place it is added, and with no decal that is removed."""
    entity = entity_of(data, entity_id)
    items = list(map(json_of, Decals.parse(entity.get("decals") or {}, entity_id).items))
    place = len(items) if place is None else place
    items[place : place + 1] = [decal] if decal else []
    if len(items) > MOST_DECALS:
        raise InputError(f"{entity_id!r} has {MOST_DECALS} decals, which is the limit for a part.")
    changed = entity | {"decals": {"items": items}} if items else without(entity, "decals")
    return with_entity(data, changed)
