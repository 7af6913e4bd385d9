"""Putting a skin on an aircraft's JSON, fitting it and taking it off."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aircraft.assembly import assemble
from aircraft.bundle import Bundle
from aircraft.edits.values import Json, checked, set_at, without
from aircraft.skins.attaching import attach_meshes
from components.base.errors import InputError
from components.base.math.vectors import ZERO, Vec
from components.structure.skin import Skin
from systems.skins.bones import Bone, is_winged, size_of_m
from systems.skins.carving import Carving, carved
from systems.skins.facets import joined
from systems.skins.fitting import UNITS_M, fitted, gap_to_skin_m, misfit_m, overhang_m
from systems.skins.limbs import limbs_of
from systems.skins.model import model_of

_POOR_FIT, _OTHER_PLANFORM, _ABSENT = 0.035, 0.07, 0.015  # of the aircraft's size


def bones_of(bundle: Bundle) -> tuple[Bone, ...]:
    parts = assemble(bundle, slot=0)
    return tuple(Bone.of(p.part, [p.panel, *p.entity.components()]) for p in parts)


def carving_of(bundle: Bundle) -> Carving:
    if (skin := bundle.get(Skin)) is None:
        raise InputError(f"{bundle.name} has no skin.")
    return carved(model_of(skin.file), skin, bones_of(bundle))


def take_off(data: Json) -> Json:
    return data | {"entities": [without(entity, "skin") for entity in data["entities"]]}


def put_on(data: Json, skin: Json) -> Json:
    """In place of any other, with all that it leaves out fitted and written in."""
    bundle = checked(bare := take_off(data))
    given = Skin.parse(skin, "the skin")
    whole = fitted(model_of(given.file), given, bones_of(bundle))
    wearers = [number for number, entity in enumerate(bundle.entities) if not entity.mirror]
    if (number := max(wearers, key=lambda n: "skin" in data["entities"][n], default=None)) is None:
        raise InputError("A skin needs a part that has no 'mirror'. Add a hull or a battery.")
    written = whole.model_dump(mode="json", exclude_defaults=True)
    changed: Json = set_at(bare, ("entities", number, "skin"), written)
    return changed


def _worn(data: Json) -> Json:
    """Its skin, with every value written out."""
    return carving_of(checked(data)).skin.model_dump(mode="json", exclude_defaults=True)


def change(data: Json, values: Json) -> Json:
    """None has that value fitted again. Nodes that were moved keep their places on the mesh."""
    old = _worn(data)
    new = {key: value for key, value in (old | values).items() if value is not None}
    if isinstance(scale := new.get("scale"), int | float) and scale != old["scale"]:
        new["nodes"] = {
            name: node | {"shift_m": [round(by_m * scale / old["scale"], 5) for by_m in shift_m]}
            if (shift_m := node.get("shift_m"))
            else node
            for name, node in old["nodes"].items()
        }
    return put_on(data, new)


def refit(data: Json, given: Json | None = None) -> Json:
    """All is fitted afresh but what is `given`. Nodes keep their roles."""
    old = _worn(data)
    data = put_on(data, {key: old[key] for key in ("file", "keep") if key in old} | (given or {}))
    nodes = _worn(data)["nodes"]
    for name, node in old["nodes"].items():
        if "role" in node:
            nodes[name] = nodes.get(name, {}) | {"role": node["role"]}
    return change(data, {"nodes": nodes})


def turn(data: Json, key: str, axis: str) -> Json:
    """Sets `forward` or `up`, and keeps the other unless that is the same axis."""
    other = "up" if key == "forward" else "forward"
    kept = _worn(data)[other]
    return refit(data, {key: axis} | ({} if kept[1] == axis[1] else {other: kept}))


def change_node(data: Json, name: str, node: Json) -> Json:
    return change(data, {"nodes": _worn(data)["nodes"] | {name: node}})


def move(data: Json, name: str | None, by_m: Vec) -> Json:
    """One node, or with no name the whole skin."""
    skin = _worn(data)
    owner, key = (skin["nodes"].get(name, {}), "shift_m") if name else (skin, "position_m")
    moved = {key: [round(at_m, 4) for at_m in Vec(*owner.get(key, ZERO)) + by_m]}
    return change_node(data, name, owner | moved) if name else change(data, moved)


def dressed(data: Json, paths: Sequence[Path]) -> tuple[Json, list[str]]:
    """With those meshes on it, and what was dropped or guessed."""
    reference, warnings = attach_meshes(paths)
    data = put_on(data, {"file": reference})
    return data, [*warnings, *guesses(checked(data))]


def guesses(bundle: Bundle) -> list[str]:
    skin = carving_of(bundle).skin
    unit = next((name for name, unit_m in UNITS_M.items() if unit_m == skin.scale), None)
    size = f"its unit to be {unit}" if unit else f"it is scaled by {skin.scale:g} to fit"
    found = [
        f"Its nose is taken to point along {skin.forward} and its top along {skin.up}, and {size}."
    ]
    if moved := [name for name, node in (skin.nodes or {}).items() if any(node.shift_m)]:
        found.append(f"These lay apart, and are placed by their names: {', '.join(moved[:20])}.")
    return [*found, *mismatches(bundle, " Compare the two in the hangar's Skin tab.")]


def mismatches(bundle: Bundle, advice: str = "") -> Iterator[str]:
    """Where what is seen is not what flies."""
    carving, bones = carving_of(bundle), bones_of(bundle)
    if not len(body := joined(portion.facets for portion in carving.portions)):  # with no blades
        return
    size_m, parts = size_of_m(bones), assemble(bundle, slot=0)
    if carving.has_idle_disc:
        yield "Its propeller is a flat disc, which isn't drawn. The aircraft has no motor there."
    lacking = dict.fromkeys(
        name
        for limb in carving.lacking
        if gap_to_skin_m(body, limb.bones) > _ABSENT * size_m
        for bone in limb.bones
        if (name := parts[bone.index].entity.id) not in carving.skin.keep
    )
    if lacking:
        yield (
            f"It has nothing for these parts, which fly unseen: {', '.join(list(lacking)[:20])}. "
            "To see them, pick them under 'Parts that are still drawn' in the Skin tab."
        )
    wings = [limb.bones for limb in limbs_of(bones) if limb.bones[0].is_wing and is_winged(bones)]
    wing = [bone for pair in wings[:2] for bone in pair if bone.is_wing]
    why = f"and it is they that fly and hit the ground.{advice}"
    if (gap_m := misfit_m(body, bones)) > _POOR_FIT * size_m:
        yield f"It lies {1000 * gap_m:.0f} mm from the parts on average, {why}"
    elif wing and (gap_m := overhang_m(body, wing)) > _OTHER_PLANFORM * size_m:
        yield f"Its wing has another outline. The parts stick out by {1000 * gap_m:.0f} mm, {why}"
