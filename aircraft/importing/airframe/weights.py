"""Shares an airframe's weight among its surfaces, and keeps its centre and inertia exactly.

Mass is handled as the sum of m·(1, x, y, z)ᵀ(1, x, y, z), which adds and subtracts.
"""

import math
from collections.abc import Mapping
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from aircraft.assembly import assemble
from aircraft.bundle import Bundle
from aircraft.importing.result import Json, tidied, unused_id
from aircraft.mass_names import STRUCTURE
from components.base.math.vectors import Vec
from components.base.tables import Floats
from components.structure.hull import Hull
from components.structure.mass import Mass
from systems.packing.solids import plate_spread, solid_gyration_m2

CUBE_LOADING_KG_M3 = 6.0  # mass over wing area to the power 1.5, for a trainer
CUBE_LOADINGS_KG_M3 = (0.2, 120.0)  # from an indoor model to beyond a fighter
_MOST_ITEMS = 60
_SHARES = 0.8 ** np.arange(1, 20)
_LEAST_M2 = 1e-10
_FLAT = 2e-4
_SHAPE = ("id", "position_m", "rotation_deg", "mirror", "surface", "hull")


class Item(NamedTuple):
    name: str
    kg: float
    centre_m: Floats
    inertia_kg_m2: Floats


def balance_m(items: list[Item]) -> Vec:
    return Vec(*np.average([i.centre_m for i in items], axis=0, weights=[i.kg for i in items]))


def moments(kg: float, centre_m: ArrayLike, inertia_kg_m2: ArrayLike) -> Floats:
    place, tensor = np.array([1.0, *np.asarray(centre_m)]), np.asarray(inertia_kg_m2)
    found: Floats = kg * np.outer(place, place)
    found[1:, 1:] += np.trace(tensor) / 2 * np.eye(3) - tensor
    return found


def _spread_m2(total: Floats) -> Floats:
    """The covariance of its places."""
    centre_m = total[0, 1:] / total[0, 0]
    return np.asarray(total[1:, 1:] / total[0, 0] - np.outer(centre_m, centre_m))


def _is_real(total: Floats) -> bool:
    """A body could have it. One that is drawn quite flat has no spread to spare in its height."""
    least_m2, _, most_m2 = np.linalg.eigvalsh(_spread_m2(total))
    return bool(least_m2 > -_FLAT * most_m2)


def add_masses(
    entities: list[Json],
    items: list[Item],
    span_m: float,
    source: str,
    warnings: list[str],
    others_m2: Mapping[str, float] | None = None,
) -> int:
    """Weights along the fuselage stay parts, which can be moved. The rest are the structure,
    and their number is returned."""
    weights = [
        item
        for item in items
        if item.kg > 0 and not item.inertia_kg_m2.any() and abs(item.centre_m[1]) < 0.05 * span_m
    ][:_MOST_ITEMS]
    if sum(item.kg for item in items) - sum(item.kg for item in weights) < 1e-6:
        weights = []
    rest = [item for item in items if not any(item is weight for weight in weights)]
    add_structure(
        entities, np.sum([moments(*item[1:]) for item in rest], axis=0), source, warnings, others_m2
    )
    holder = entities[0]["id"]
    for name, kg, centre_m, _ in weights:
        mass = {"kg": kg, "size_m": [0.003 * span_m] * 3}
        entities.append(
            {
                "id": unused_id(name or "weight", entities),
                "parent": holder,
                "position_m": centre_m,
                "mass": mass,
            }
        )
    return len(rest)


def add_structure(
    entities: list[Json],
    total: Floats,
    source: str,
    warnings: list[str],
    others_m2: Mapping[str, float] | None = None,
) -> None:
    """Gives the surfaces as much of `total` as they can carry, and the rest to one new entity.

    A surface with no mass could never break off. Other parts, by id, share as if they had the
    areas in `others_m2`.
    """
    least = {"id": unused_id("least", entities), "mass": {"kg": 1}}
    plates, areas_m2 = np.zeros((4, 4)), dict(others_m2 or {})
    sharing = (each for each in tidied(entities) if "surface" in each or each["id"] in areas_m2)
    shapes = [least, *({key: each[key] for key in _SHAPE if key in each} for each in sharing)]
    for placed in assemble(Bundle.parse({"format": 1, "name": "-", "entities": shapes}, source), 0):
        if placed.panel:
            spread = plate_spread(placed.part, placed.panel, 0, 1)
            area_m2 = areas_m2[placed.entity.id] = placed.panel.area_m2()
            plates += area_m2 * moments(1, spread.centre_m, spread.gyration_m2)
        elif area_m2 := areas_m2.get(placed.entity.id, 0.0):
            hull = placed.entity.get(Hull)
            gyration_m2 = solid_gyration_m2(placed.part, Mass(kg=0), hull)
            plates += area_m2 * moments(1, placed.part.origin_m, gyration_m2)
    densities_kg_m2 = _SHARES * total[0, 0] / plates[0, 0] if areas_m2 else ()
    fitting = (d for d in densities_kg_m2 if _is_real(total - d * plates))
    if density_kg_m2 := next(fitting, 0.0):
        for entity in entities:
            if entity["id"] in areas_m2:
                entity["mass"] = {"kg": density_kg_m2 * areas_m2[entity["id"]]}
    elif areas_m2:
        warnings.append("The masses leave no share for the surfaces, so those can't break off.")
    rest = lump(total - density_kg_m2 * plates, warnings)
    name = unused_id(STRUCTURE, entities)
    entities.insert(bool(entities and "hull" in entities[0]), {"id": name} | rest)


def lump(total: Floats, warnings: list[str]) -> Json:
    spreads_m2, axes = np.linalg.eigh(_spread_m2(total))
    if spreads_m2[0] < -1e-3 * spreads_m2[-1]:
        warnings.append("No real body has the inertias given, so the nearest possible are used.")
    spreads_m2 = np.maximum(spreads_m2, _LEAST_M2)
    # Each principal axis takes the name of the body axis that it lies nearest.
    order = max(permutations(range(3)), key=lambda order: np.abs(axes[:, order].diagonal()).sum())
    spreads_m2, axes = spreads_m2[list(order)], axes[:, order]
    axes = axes * np.where(axes.diagonal() < 0, -1, 1)
    axes[:, 2] = np.cross(axes[:, 0], axes[:, 1])
    euler_rad = (
        math.atan2(axes[2, 1], axes[2, 2]),
        -math.asin(axes[2, 0]),
        math.atan2(axes[1, 0], axes[0, 0]),
    )
    kg = total[0, 0]
    return {
        "position_m": total[0, 1:] / kg,
        "rotation_deg": np.degrees(euler_rad).round(6),
        "mass": {"kg": kg, "inertia_kg_m2": kg * (spreads_m2.sum() - spreads_m2)},
    }
