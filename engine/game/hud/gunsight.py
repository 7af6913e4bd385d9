"""Where an aircraft's guns point."""

import esper

from components.base.math.vectors import ZERO, Vec
from components.structure.part import Part
from components.weapons.gun import Gun

_SIGHTED_S = 0.25  # of a round's flight


def sighted_m(slot: int) -> Vec | None:
    """In its own axes, if that aircraft of the current world has any."""
    places_m = [
        part.place(Vec(*gun.muzzle_m) + gun.aim * (gun.muzzle_m_s * _SIGHTED_S))
        for _, (part, gun) in esper.get_components(Part, Gun)
        if part.slot == slot
    ]
    return sum(places_m, ZERO) / len(places_m) if places_m else None
