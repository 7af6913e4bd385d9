"""Shares an airframe's weight among its surfaces, and keeps its centre and inertia exactly.

Mass is handled as the sum of m·(1, x, y, z)ᵀ(1, x, y, z), which adds and subtracts.
"""

import math
from itertools import permutations

import numpy as np
from numpy.typing import ArrayLike

from aircraft.assembly import assemble
from aircraft.bundle import Bundle
from aircraft.importing.result import Json, tidied, unused_id
from components.base.tables import Floats
from systems.packing.solids import plate_spread

_SHARES = 0.8 ** np.arange(1, 20)
_LEAST_M2 = 1e-10


def moments(kg: float, centre_m: ArrayLike, inertia_kg_m2: ArrayLike) -> Floats:
    place, tensor = np.array([1.0, *np.asarray(centre_m)]), np.asarray(inertia_kg_m2)
    found: Floats = kg * np.outer(place, place)
    found[1:, 1:] += np.trace(tensor) / 2 * np.eye(3) - tensor
    return found


def _spread_m2(total: Floats) -> Floats:
    """The covariance of its places."""
    centre_m = total[0, 1:] / total[0, 0]
    return np.asarray(total[1:, 1:] / total[0, 0] - np.outer(centre_m, centre_m))


def add_structure(entities: list[Json], total: Floats, source: str, warnings: list[str]) -> None:
    """Gives the surfaces as much of `total` as they can carry, and the rest to one new entity.

    A surface with no mass could never break off.
    """
    least = {"id": "least", "mass": {"kg": 1}}
    shapes = [least, *(entity for entity in tidied(entities) if "surface" in entity)]
    shapes = [{key: item for key, item in shape.items() if key != "parent"} for shape in shapes]
    plates, areas_m2 = np.zeros((4, 4)), {}
    for placed in assemble(Bundle.parse({"format": 1, "name": "-", "entities": shapes}, source), 0):
        if placed.panel:
            spread = plate_spread(placed.part, placed.panel, 0, 1)
            area_m2 = areas_m2[placed.entity.id] = placed.panel.area_m2()
            plates += area_m2 * moments(1, spread.centre_m, spread.gyration_m2)
    densities_kg_m2 = _SHARES * total[0, 0] / plates[0, 0] if areas_m2 else ()
    fitting = (
        d for d in densities_kg_m2 if np.linalg.eigvalsh(_spread_m2(total - d * plates))[0] > 0
    )
    if density_kg_m2 := next(fitting, 0.0):
        for entity in entities:
            if "surface" in entity:
                entity["mass"] = {"kg": density_kg_m2 * areas_m2[entity["id"]]}
    elif areas_m2:
        warnings.append("The masses leave no share for the surfaces, so those can't break off.")
    rest = _lump(total - density_kg_m2 * plates, warnings)
    name = unused_id("structure", entities)
    entities.insert(bool(entities and "hull" in entities[0]), {"id": name} | rest)


def _lump(total: Floats, warnings: list[str]) -> Json:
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
