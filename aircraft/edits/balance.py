"""Putting the centre of gravity where it is wanted, as a builder would."""

from contextlib import suppress

import numpy as np

from aircraft.assembly import Placed
from aircraft.edits.geometry import move_part
from aircraft.edits.parts import remove_part
from aircraft.edits.values import Json, assembled, entity_of, with_entity
from aircraft.edits.weights import settle_balance
from aircraft.mass_names import BALLAST, bare_masses, masses_called
from aircraft.spawn import loaded_kg, masses_of_kg
from components.aero.surface import Surface
from components.base.errors import InputError
from components.base.math.vectors import Vec
from components.propulsion.battery import Battery
from components.propulsion.tank import Tank
from components.structure.hull import Hull
from components.structure.mass import Mass
from systems.packing.solids import centre_of_mass_m

_NOSE_WEIGHT, _TAIL_WEIGHT = "nose-weight", "tail-weight"
_INSET = 0.04  # of the airframe's length, which leaves room for the lead inside it
_PROBE_M = 0.01


def centre_of_gravity_m(data: Json) -> Vec:
    """With its fuel, from the datum."""
    bundle, parts = assembled(data)
    fuel_kg = [tank.fuel_kg if (tank := placed.entity.get(Tank)) else 0.0 for placed in parts]
    masses_kg = np.add(masses_of_kg(parts, bundle.balance), fuel_kg)
    centres_m = np.array([centre_of_mass_m(placed.part, placed.panel) for placed in parts])
    return Vec(*map(float, np.average(centres_m, axis=0, weights=masses_kg)))


def balance_with_battery(data: Json, cg_x_m: float, entity_id: str | None = None) -> Json:
    """Slides the heaviest battery, or any part that is named, no further than the airframe goes.

    If there is none, or it can't reach, a mass that is called a battery or `ballast` slides.
    """
    data = settle_balance(data)
    if entity_id is not None:
        return _slid(data, cg_x_m, entity_id)
    bundle = assembled(data)[0]
    packs = [
        e
        for e in bundle.entities
        if e.get(Battery) and e.get(Mass) and not (e.get(Hull) or e.get(Surface))
    ]
    names = [max(packs, key=lambda pack: pack.mass_kg).id] if packs else []
    names += [each["id"] for each in masses_called(data["entities"], "battery")]
    names += [each["id"] for each in bare_masses(data["entities"]) if each["id"] == BALLAST]
    if not names:
        raise InputError(f"{bundle.name} has no battery that can slide. Add weight instead.")
    for name in names[:-1]:
        with suppress(InputError):
            return _slid(data, cg_x_m, name)
    return _slid(data, cg_x_m, names[-1])


def _slid(data: Json, cg_x_m: float, entity_id: str) -> Json:
    parts = assembled(data)[1]
    now_m = centre_of_gravity_m(data).x
    probed = move_part(data, entity_id, Vec(_PROBE_M, 0.0, 0.0))
    share = (centre_of_gravity_m(probed).x - now_m) / _PROBE_M
    if share < 1e-6:
        raise InputError(f"{entity_id!r} has no mass, so moving it changes nothing.")
    at_m = next(placed.part.origin_m.x for placed in parts if placed.entity.id == entity_id)
    ends_m = [at_m, *(x_m for x_m, _ in _extremities(parts))]
    aft_m, forward_m = (now_m + (end_m - at_m) * share for end_m in (min(ends_m), max(ends_m)))
    if not aft_m - 1e-9 <= cg_x_m <= forward_m + 1e-9:
        raise InputError(
            f"inside the airframe, {entity_id!r} can only balance it between {aft_m:.3f} and "
            f"{forward_m:.3f} m. Add weight instead."
        )
    return move_part(data, entity_id, Vec((cg_x_m - now_m) / share, 0.0, 0.0))


def balance_with_weight(data: Json, cg_x_m: float) -> Json:
    """With the least lead that does it, as the part `nose-weight` or else `tail-weight`.

    One that is there already keeps its place and changes its mass, or goes if it isn't needed.
    """
    data = settle_balance(data)
    weights = {e["id"]: e for e in data["entities"] if e["id"] in (_NOSE_WEIGHT, _TAIL_WEIGHT)}
    for weight in weights.values():
        data = with_entity(data, weight | {"mass": {"kg": 0}})
    bundle, parts = assembled(data)
    short_m = cg_x_m - centre_of_gravity_m(data).x
    name = _NOSE_WEIGHT if short_m > 0 else _TAIL_WEIGHT
    if abs(short_m) > 1e-9:
        if name not in weights:
            data = data | {"entities": [*data["entities"], _weight(name, parts)]}
        twins = [placed for placed in assembled(data)[1] if placed.entity.id == name]
        arm_m = twins[0].part.origin_m.x - cg_x_m
        if arm_m * short_m <= 0 or abs(arm_m) < abs(short_m) / 2:
            raise InputError(f"no sensible weight balances it at {cg_x_m:.3f} m. Check the datum.")
        kg = loaded_kg(bundle) * short_m / arm_m / len(twins)
        data = with_entity(data, entity_of(data, name) | {"mass": {"kg": round(kg, 9)}})
    for unused in (each for each in weights if not entity_of(data, each)["mass"]["kg"]):
        data = remove_part(data, unused)
    return data


def _weight(name: str, parts: list[Placed]) -> Json:
    ends = _extremities(parts)
    if not ends:
        raise InputError("there is no hull or surface to carry a weight. Add one.")
    tail, nose = (pick(ends, key=lambda end: end[0]) for pick in (min, max))
    inset_m = _INSET * (nose[0] - tail[0])
    (x_m, carrier), inward_m = (nose, -inset_m) if name == _NOSE_WEIGHT else (tail, inset_m)
    position_m = [round(x_m + inward_m, 4), 0, round(carrier.part.origin_m.z, 4)]
    return {"id": name, "position_m": position_m, "parent": carrier.entity.id}


def _extremities(parts: list[Placed]) -> list[tuple[float, Placed]]:
    """How far forward each hull's ends are, and each panel's at its root."""
    ends = []
    for placed in parts:
        points_m = [placed.panel.point(0, chord) for chord in (0, 1)] if placed.panel else []
        if hull := placed.entity.get(Hull):
            points_m += [Vec(way * hull.size_m[0] / 2, 0.0, 0.0) for way in (-1, 1)]
        if not placed.entity.continues:
            ends += [(placed.part.place(point_m).x, placed) for point_m in points_m]
    return ends
