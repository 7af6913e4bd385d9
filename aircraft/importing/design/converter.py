"""From a design to a bundle that can be flown."""

from dataclasses import replace

import numpy as np

from aircraft.bundle import BUNDLE_FORMAT
from aircraft.importing.airframe.equipment import with_pack
from aircraft.importing.airframe.panels import add_panels
from aircraft.importing.airframe.weights import add_masses, balance_m
from aircraft.importing.design.controls import with_controls
from aircraft.importing.design.filling import body_skin
from aircraft.importing.design.hulls import add_hulls, guessed_fuselage, outer_bodies
from aircraft.importing.design.masses import HULL_DENSITY, Weighing
from aircraft.importing.design.model import Body, Design, Wing, reflection, transform
from aircraft.importing.design.power import add_power, useful_airscrews
from aircraft.importing.design.surfaces import Side, sides_of
from aircraft.importing.result import Imported, Json, listed, tidied
from aircraft.importing.source import Source

SPANS_M = (0.02, 150.0)
_FURTHEST_M = 500
_SAILPLANE_ASPECT = 12
_MOTORS_SHARE = 0.15  # of the wings' and the hulls' mass


def convert(design: Design, unit_m: float, source: Source, warnings: list[str]) -> Imported:
    design = design.moved(np.diag([-unit_m, unit_m, -unit_m, 1.0]))
    design = _whole(_facing_forward(design, warnings), warnings)
    _check_size(design, source)
    sides = sides_of(design.wings, source, warnings)
    bodies = outer_bodies(design.bodies, design.size if sides else np.inf, warnings)
    design.airscrews = useful_airscrews(design.airscrews, bool(sides), warnings)
    if not sides and not (bodies and len(design.airscrews) > 2):
        raise _no_wing(design, source)
    if not bodies and (fuselage := guessed_fuselage(sides, _foremost_mass_m(design))):
        warnings.append("It has no body, so a slim 'fuselage' is guessed, to join wing and tail.")
        bodies = [fuselage]
    items = Weighing(design, sides, bodies, warnings).items()
    kg, cg_m = sum(item.kg for item in items), balance_m(items)

    entities: list[Json] = []
    hulls = add_hulls(entities, bodies)
    add_panels(
        entities, with_controls(_inner_first(sides, bodies), cg_m, warnings) if sides else []
    )
    _order_hulls(entities, sides)
    needs = add_power(entities, design.airscrews, kg, cg_m, _is_sailplane(design), warnings)
    shares_m2 = {name: HULL_DENSITY * body_skin(body).mass for name, body in hulls.items()}
    motors = [entity["id"] for entity in entities if "propeller" in entity]
    whole_m2 = sum(shares_m2.values()) + sum(side.area_m2 for side in sides)
    shares_m2 |= {name: _MOTORS_SHARE * whole_m2 / len(motors) for name in motors}
    shared = add_masses(entities, items, design.size, str(source.path), warnings, shares_m2)
    if pack := needs.pop("battery", None):
        entities = with_pack(tidied(entities), pack["cells"], pack["capacity_mah"], cg_m)[0]
    entities[0] |= needs
    if shared > 1:
        warnings.append(
            f"{shared} of the masses are shared between the parts and 'structure', with the same "
            "total, centre and inertia."
        )
    lacks = "landing gear" if motors else "motor or landing gear"
    warnings.append(
        f"Colours and settings for analysis are dropped, and it has no {lacks}. Add, in the "
        "hangar, fits what it lacks."
    )
    bundle = {
        "format": BUNDLE_FORMAT,
        "name": design.name[:120] or source.path.stem[:120],
        "description": f"Imported from {design.program}. {design.description}"[:4000].strip(),
        "entities": entities,
    }
    return Imported("aircraft", bundle, warnings)


def _facing_forward(design: Design, warnings: list[str]) -> Design:
    if sum(wing.area * wing.facing for wing in design.wings) < 0:
        warnings.append("It is drawn facing backwards, and is turned round.")
        design = design.moved(transform(0, (0, 0, 180)))
    if names := [wing.name for wing in design.wings if wing.facing < 0]:
        warnings.append(f"These are drawn trailing edge first, and turned round: {listed(names)}.")
    wings = [
        replace(wing, noses=wing.tails, tails=wing.noses, hand=-wing.hand)
        if wing.facing < 0
        else wing
        for wing in design.wings
    ]
    return replace(design, wings=wings)


def _whole(design: Design, warnings: list[str]) -> Design:
    """Half a model is enough for some analyses."""
    rights_m = np.concatenate([[0.0], *(wing.noses[:, 1] for wing in design.wings)])
    short_m, long_m = sorted((-rights_m.min(), rights_m.max()))
    largest = max(design.wings, key=lambda wing: wing.area, default=None)
    if not largest or short_m > 0.02 * long_m or np.ptp(largest.noses[:, 1]) <= 0.7 * long_m:
        return design
    warnings.append("It is half of an aircraft, so the rest is mirrored, with the same total mass.")
    image = design.moved(reflection(1))
    return replace(
        design,
        wings=design.wings + image.wings,
        bodies=design.bodies + image.bodies,
        airscrews=design.airscrews + image.airscrews,
        weights=[weight.times(0.5) for weight in design.weights + image.weights],
    )


def _is_sailplane(design: Design) -> bool:
    return design.size**2 > _SAILPLANE_ASPECT * 2 * max(
        (w.area for w in design.wings), default=np.inf
    )


def _no_wing(design: Design, source: Source) -> Exception:
    return source.error(
        "has no wing with any span, nor a body with three propellers that point up. Export the "
        f"whole aircraft from {design.program}."
    )


def _check_size(design: Design, source: Source) -> None:
    if not (design.wings or design.airscrews[2:]):
        raise _no_wing(design, source)
    low_m, high_m = SPANS_M
    if not low_m <= design.size <= high_m:
        raise source.error(
            f"has a span of {design.size:.3g} m, and the limits are {low_m:g} and {high_m:g} m. "
            "Check its unit of length."
        )
    parts: list[Wing | Body] = [*design.wings, *design.bodies]
    for part in parts:
        if (reach_m := np.abs(part.points).max()) > _FURTHEST_M:
            raise source.error(
                f"{part.name!r} reaches {reach_m:.3g} m from the datum, and the limit is "
                f"{_FURTHEST_M} m. Check its place and its size."
            )


def _foremost_mass_m(design: Design) -> float:
    weights = (weight for weight in design.weights if weight.mass > 0)
    return max((weight.moments[3, 0] / weight.mass for weight in weights), default=-np.inf)


def _inner_first(sides: list[Side], bodies: list[Body]) -> list[Side]:
    """A part is held by the closest earlier one, so a T-tail must follow its fin."""
    waiting = sorted(sides, key=lambda side: (side.place != "wing", -side.area_m2))
    ordered = [waiting.pop(0)]
    shares = np.linspace(0, 1, 20)[:, None, None]
    cores = [body.points.reshape(4, -1, 3).mean(axis=0) for body in bodies]
    held = [(core[:-1] + shares * np.diff(core, axis=0)).reshape(-1, 3) for core in cores]
    gaps_m = np.full(len(waiting), np.inf)
    while waiting:
        points = np.vstack([*held, (ordered[-1].wing.noses + ordered[-1].wing.tails) / 2])
        roots_m = np.array([(s.wing.noses[0] + s.wing.tails[0]) / 2 for s in waiting])
        gaps_m = np.minimum(gaps_m, np.linalg.norm(roots_m[:, None] - points, axis=2).min(axis=1))
        nearest = int(gaps_m.round(6).argmin())
        ordered.append(waiting.pop(nearest))
        gaps_m, held = np.delete(gaps_m, nearest), []
    return ordered


def _order_hulls(entities: list[Json], sides: list[Side]) -> None:
    """Booms and nacelles hang on the wing, so they follow it. A hull on the centre line leads."""
    hulls = [entity for entity in entities if "hull" in entity]
    central = [hull for hull in hulls if abs(hull["position_m"][1]) < hull["hull"]["size_m"][1] / 2]
    names = tuple(side.wing.name.replace(".", "-") for side in sides if side.place == "wing")

    def rank(entity: Json) -> int:
        if "hull" in entity:
            return 0 if any(entity is hull for hull in central) else 2
        return 1 if entity["id"].startswith(names) else 3

    entities.sort(key=rank)
