"""Lining a picture up with the aircraft, from two clicks on it."""

from typing import NamedTuple

from aircraft.assembly import Placed
from components.base.math.vectors import FORWARD, RIGHT, ZERO, Vec
from components.structure.hull import Hull
from engine.hangar.plans.placing import Placing
from systems.render.hangar.orbit import Lens


class Sighting(NamedTuple):
    first: str
    second: str
    way: Vec
    """From the first to the second."""


SIGHTINGS = {
    "Top": Sighting("the nose", "the tail, on the centreline", -FORWARD),
    "Side": Sighting("the nose", "the tail, on the level line through the nose", -FORWARD),
    "Front": Sighting("the nose", "any point straight above it", Vec(0.0, 0.0, -1.0)),
}


def nose_m(parts: list[Placed]) -> Vec:
    """The front of the foremost hull, or else of the foremost root, brought to the centreline."""
    hulls = ((placed.part, placed.entity.get(Hull)) for placed in parts)
    fronts_m = [part.place(hull.point(hull.stations[0], 0, 0)) for part, hull in hulls if hull]
    fronts_m += [p.part.place(p.panel.point(0, 0)) for p in parts if p.panel]
    front_m = max(fronts_m, default=ZERO)
    return front_m - RIGHT * front_m.y


def lined_up(
    placing: Placing, view: str, lens: Lens, spots: list[complex], parts: list[Placed]
) -> Placing:
    """A side view that faces the other way is mirrored, since a turn would put it on its back."""
    way = lens.flat_m(SIGHTINGS[view].way)
    seen = placing.place_m(spots[1]) - placing.place_m(spots[0])
    if view == "Side" and (seen / way).real < -abs(seen) / 2:
        placing = placing.mirrored(1j)
    return placing.lined_up(spots[0], spots[1], lens.flat_m(nose_m(parts)), way)
