"""Adding, copying, mirroring, renaming and removing parts and their components."""

import re
from collections.abc import Iterable
from itertools import count

from aircraft.assembly import Placed
from aircraft.bundle import SIDES
from aircraft.edits.geometry import move_part
from aircraft.edits.templates import PART_KINDS
from aircraft.edits.values import Json, assembled, entity_of, index_of, with_entity, without
from aircraft.edits.weights import settle_balance
from components.base.component import all_components
from components.base.errors import InputError, suggest
from components.base.math.vectors import Vec
from components.propulsion.propeller import Propeller

_WHOLE_AIRCRAFT = (
    "flight_controller",
    "coefficients",
    "transonic",
    "fly_by_wire",
    "flybarless",
    "skin",
)
_LINKS = (("surface", "continues"), ("motor", "battery"))
_ON_CENTRELINE_M = 1e-3
_BESIDE_M = Vec(-0.05, 0.0, 0.0)
_GUARD_CLEARANCE, _GUARD_KG_M2 = 1.08, 0.6  # in its propeller's diameters, and for its own squared

type Names = dict[str, str | None]
"""The new name for each old one, or None for a part that has gone."""


def free_id(data: Json, stem: str, also_taken: Iterable[str] = ()) -> str:
    """`stem`, numbered if a part has it. It is the id that `add_part` or `copy_part` will give."""
    taken = {*(str(entity.get("id")) for entity in data["entities"]), *also_taken}
    bare = re.sub(r"-\d+$", "", stem)[:100]
    ids = (stem if number == 1 else f"{bare}-{number}" for number in count(1))
    return next(each for each in ids if each not in taken)


def family(data: Json, entity_id: str) -> list[str]:
    """Its id, and then those of the parts that hang from nothing else."""
    index_of(data, entity_id)
    parts, ids = assembled(data)[1], [entity_id]
    for placed in parts:
        parents = {parts[index].entity.id for index in placed.part.parents}
        if parents and parents <= set(ids) and placed.entity.id not in ids:
            ids.append(placed.entity.id)
    return ids


def add_part(
    data: Json, kind: str, parent: str | None = None, position_m: Vec | None = None
) -> Json:
    """One of `PART_KINDS`, at the end of the list, and by default where its parent is.

    With no parent the JSON need not be valid, so a missing battery can be added.
    """
    if kind not in PART_KINDS:
        raise InputError(f"there is no kind of part {kind!r}. {suggest(kind, PART_KINDS)}")
    entity: Json = {"id": free_id(data, kind), "position_m": list(position_m or (0, 0, 0))}
    if parent is not None:
        index_of(data, parent)
        entity["parent"] = parent
        if position_m is None:
            part = next(p.part for p in assembled(data)[1] if p.entity.id == parent)
            entity["position_m"] = [round(at_m, 6) for at_m in part.origin_m]
    entity |= PART_KINDS[kind]
    if kind == "guard" and parent is not None:
        entity |= _guard_round(parent, assembled(data)[1])
    return data | {"entities": [*data["entities"], entity]}


def _guard_round(motor_id: str, parts: list[Placed]) -> Json:
    """What fits a new guard round a propeller and its twin. It goes on what holds the motor."""
    motor = next(placed for placed in parts if placed.entity.id == motor_id)
    if not (propeller := motor.entity.get(Propeller)):
        return {}
    diameter_m = 2 * propeller.radius_m * _GUARD_CLEARANCE
    return {
        "parent": parts[(*motor.part.parents, motor.part.index)[0]].entity.id,
        "position_m": list(motor.entity.position_m),
        "rotation_deg": list(motor.entity.rotation_deg),
        "mass": {"kg": round(_GUARD_KG_M2 * diameter_m**2, 4)},
        "guard": {"diameter_m": round(diameter_m, 4)},
    } | ({"mirror": True} if motor.side else {})


def copy_part(data: Json, entity_id: str, by_m: Vec = _BESIDE_M) -> Json:
    """With all that hangs from it, moved by `by_m`. The copy's id is `free_id(data, entity_id)`."""
    data = settle_balance(data)
    parts, ids = assembled(data)[1], family(data, entity_id)
    if not next(p for p in parts if p.entity.id == entity_id).part.parents:
        ids = [entity_id]  # everything hangs from the first part
    new_ids: dict[str, str] = {}
    for old in ids:
        new_ids[old] = free_id(data, old, new_ids.values())
    names, joined = _with_sides(dict(new_ids)), _joined(data, ids)
    driven = _with_sides(dict.fromkeys(placed.entity.id for placed in parts))  # each has a gearbox
    copies: list[Json] = [
        without(_geared(_relinked(entity_of(joined, old), names), driven), *_WHOLE_AIRCRAFT)
        | {"id": new}
        for old, new in new_ids.items()
    ]
    data = data | {"entities": [*data["entities"], *copies]}
    is_fixed = copies[0].get("surface", {}).get("continues")
    return data if is_fixed else move_part(data, new_ids[entity_id], by_m)


def mirror_part(data: Json, entity_id: str, mirrored: bool = True) -> Json:
    """Gives it a twin on the other side, or takes that away, and so for what hangs from it."""
    data = settle_balance(data)
    parts, ids = assembled(data)[1], family(data, entity_id)
    aside = {p.entity.id for p in parts if abs(p.part.origin_m.y) > _ON_CENTRELINE_M}
    entity = entity_of(data, entity_id)
    if mirrored and entity_id not in aside and not entity.get("surface"):
        raise InputError(f"{entity_id!r} is on the centreline, where its twin would be. Move it.")
    was_twinned = {p.entity.id for p in parts if p.side}
    if not mirrored and (inner := (entity.get("surface") or {}).get("continues")) in was_twinned:
        raise InputError(f"{entity_id!r} carries on both halves of {inner!r}. Change that panel.")
    ids = [each for each in ids if each == entity_id or each in aside]
    for each in ids:
        entity = entity_of(data, each)
        if not mirrored:
            data = with_entity(data, without(entity, "mirror"))
        elif each not in was_twinned:
            data = with_entity(data, entity | {"mirror": True})
    twins: Names = {f"{each}.{side}": each for each in ids for side in SIDES if not mirrored}
    return data | {"entities": [_relinked(entity, twins) for entity in data["entities"]]}


def rename_part(data: Json, entity_id: str, new_id: str) -> Json:
    """What refers to it follows. The JSON need not be valid."""
    entity = entity_of(data, entity_id)
    if new_id != entity_id and (not new_id.strip() or free_id(data, new_id) != new_id):
        raise InputError(f"the id {new_id!r} is empty or taken. Choose another.")
    entities = [e | {"id": new_id} if e is entity else e for e in data["entities"]]
    return _renamed(data, entities, {entity_id: new_id})


def remove_part(data: Json, entity_id: str) -> Json:
    """With all that hangs from it: see `family`.

    If that is the whole aircraft, or the JSON isn't valid, the part goes alone.
    """
    index_of(data, entity_id)
    try:
        data, ids = settle_balance(data), family(data, entity_id)
    except InputError:
        ids = [entity_id]
    if len(ids) == len(data["entities"]):
        ids = [entity_id]
    entities = [entity for entity in data["entities"] if entity.get("id") not in ids]
    if not entities:
        raise InputError("an aircraft needs one part at least. Add another first.")
    return _renamed(data, entities, dict.fromkeys(ids))


def add_component(data: Json, entity_id: str, key: str) -> Json:
    """With any other that it needs. A gearbox replaces a propeller. The JSON need not be valid."""
    if (kind := all_components().get(key)) is None:
        raise InputError(f"there is no component {key!r}. {suggest(key, all_components())}")
    entity = without(entity_of(data, entity_id), *["propeller"] * (key == "gearbox"))
    needed = () if any(entity.get(each.key) is not None for each in kind.needs) else kind.needs[:1]
    missing = (each for each in (kind, *needed) if entity.get(each.key) is None)
    return with_entity(data, entity | {each.key: each.example for each in missing})


def remove_component(data: Json, entity_id: str, key: str) -> Json:
    """With those that can't do without it. The JSON need not be valid."""
    needs = {name: [each.key for each in kind.needs] for name, kind in all_components().items()}
    dependents = (name for name, keys in needs.items() if key in keys)
    data = with_entity(data, without(entity_of(data, entity_id), key, *dependents))
    gone, wiring = _with_sides({entity_id: None}), ("motor", "battery")
    if key == "rotor":
        return data | {"entities": [_geared(entity, gone) for entity in data["entities"]]}
    if key != "battery":
        return data
    return data | {"entities": [_linked(entity, *wiring, gone) for entity in data["entities"]]}


def _joined(data: Json, ids: list[str]) -> Json:
    """With those parts' parents written out, where they were left to nearness."""
    parts = assembled(data)[1]
    for placed in parts:
        entity = placed.entity
        parents = list(dict.fromkeys(parts[index].entity.id for index in placed.part.parents))
        if entity.id in ids and parents and not entity.parent and not entity.continues:
            parent = parents[0] if len(parents) == 1 else parents[:2]
            data = with_entity(data, entity_of(data, entity.id) | {"parent": parent})
    return data


def _with_sides(names: Names) -> Names:
    twins = {f"{old}.{s}": new and f"{new}.{s}" for old, new in names.items() for s in SIDES}
    return twins | names


def _renamed(data: Json, entities: list[Json], names: Names) -> Json:
    data = data | {"entities": [_relinked(entity, _with_sides(names)) for entity in entities]}
    if not isinstance(data.get("provenance"), dict):
        return data
    provenance = {}
    for label, source in data["provenance"].items():
        old = next((old for old in names if f"{label}.".startswith(f"{old}.")), None)
        if old is None:
            provenance[label] = source
        elif new := names[old]:
            provenance[new + label.removeprefix(old)] = source
    return data | {"provenance": provenance}


def _relinked(entity: Json, names: Names) -> Json:
    if parent := entity.get("parent"):
        olds = parent if isinstance(parent, list) else [parent]
        news = list(dict.fromkeys(filter(None, (names.get(str(old), old) for old in olds))))
        if news != olds:
            written = news[0] if len(news) == 1 else news
            entity = entity | {"parent": written} if news else without(entity, "parent")
    for component, key in _LINKS:
        entity = _linked(entity, component, key, names)
    return _geared(entity, names)


def _geared(entity: Json, names: Names) -> Json:
    gearbox = entity.get("gearbox")
    if not (isinstance(gearbox, dict) and isinstance(drives := gearbox.get("drives"), dict)):
        return entity
    drives = {new: ratio for old, ratio in drives.items() if (new := names.get(old, old))}
    return entity | {"gearbox": gearbox | {"drives": drives}}


def _linked(entity: Json, component: str, key: str, names: Names) -> Json:
    members = entity.get(component)
    if not isinstance(members, dict) or str(members.get(key)) not in names:
        return entity
    new = names[str(members[key])]
    return entity | {component: members | {key: new} if new else without(members, key)}
