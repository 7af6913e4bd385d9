"""Giving equipment parts of its own, where an imported aircraft's weight already counts it."""

from collections.abc import Sequence

import numpy as np

from aircraft.importing.airframe.weights import lump, moments
from aircraft.importing.result import Json, tidied, unused_id
from aircraft.mass_names import BALLAST, STRUCTURE, bare_masses, masses_called
from components.base.math.vectors import Vec, diagonal, from_euler, radians, rotation, turned
from components.base.tables import Floats

CELL_V = 3.7
_PACK_WH_KG = 130.0
_MOST_SHARE = 0.6  # of the mass that gives the weight up


def rough(value: float) -> float:
    return float(f"{value:.2g}")


def with_pack(
    entities: list[Json], cells: int, capacity_mah: float, place_m: Vec
) -> tuple[list[Json], Json]:
    """And the pack. A mass that is called a battery becomes it, with the capacity of that weight.

    Otherwise it is cut from the ballast or the structure or, with neither, added at `place_m`.
    """
    mah_kg = 1000 * _PACK_WH_KG / (cells * CELL_V)
    for old in masses_called(entities, "battery"):
        capacity_mah = rough(min(max(old["mass"]["kg"] * mah_kg, 10), 1e7))
        pack = old | {"battery": {"cells": cells, "capacity_mah": capacity_mah}}
        return [pack if each is old else each for each in entities], pack
    kg = capacity_mah / mah_kg
    pack = {"id": unused_id("battery", entities), "position_m": tidied(place_m)}
    if spare := max(_spares(entities), key=lambda each: _affords(each, kg), default=None):
        kg = min(kg, _MOST_SHARE * spare["mass"]["kg"] / 2) if not _affords(spare, kg) else kg
        pack |= {key: spare[key] for key in ("position_m", "parent") if key in spare}
    pack |= {"mass": {"kg": rough(kg)}, "battery": {"cells": cells, "capacity_mah": capacity_mah}}
    return exchanged(entities, [pack]), pack


def exchanged(entities: list[Json], new: Sequence[Json], old: Sequence[Json] = ()) -> list[Json]:
    """With `new` in place of `old`. The ballast or the structure makes up the difference, if it
    can, so that the total and the balance stay. The structure keeps the inertia too."""
    gain = sum(map(_moments, new), np.zeros((4, 4))) - sum(map(_moments, old), np.zeros((4, 4)))
    kept = [each for each in entities if each not in old]
    spare = next((each for each in _spares(kept) if _affords(each, gain[0, 0])), None)
    if spare is None or np.abs(gain).max() < 1e-12:
        return [*kept, *new]
    rest = _moments(spare) - gain
    if spare["mass"].get("inertia_kg_m2"):
        changed = lump(rest, [])
    else:  # it slides along the hull, and so stays inside
        position_m = [rest[0, 1] / rest[0, 0], *spare.get("position_m", (0, 0, 0))[1:]]
        changed = {"position_m": position_m, "mass": spare["mass"] | {"kg": rest[0, 0]}}
    return [*(each | tidied(changed) if each is spare else each for each in kept), *new]


def _spares(entities: list[Json]) -> list[Json]:
    masses = {each["id"]: each for each in bare_masses(entities)}
    return [masses[name] for name in (BALLAST, STRUCTURE) if name in masses]


def _affords(spare: Json, kg: float) -> bool:
    return bool(kg <= _MOST_SHARE * spare["mass"]["kg"])


def _moments(entity: Json) -> Floats:
    mass, (x_m, y_m, z_m) = entity["mass"], entity.get("position_m", (0, 0, 0))
    axes = rotation(from_euler(*radians(entity.get("rotation_deg", (0, 0, 0)))))
    inertia_kg_m2 = turned(diagonal(Vec(*mass.get("inertia_kg_m2") or (0, 0, 0))), axes)
    ways = (1, -1) if entity.get("mirror") else (1,)
    each = [moments(mass["kg"], (x_m, way * y_m, z_m), inertia_kg_m2) for way in ways]
    return np.asarray(np.sum(each, axis=0))
