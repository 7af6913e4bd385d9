"""The entities of a flight with no physics behind them, for screens that only show them."""

from collections.abc import Sequence

from aircraft.bundle import Bundle
from aircraft.spawn import spawn_aircraft
from components.world.field import FlyingField
from components.world.weather import Wind
from engine.recording.format import Header
from engine.sim.world import World
from scenery.spawn import spawn_field


def still_world(
    bundles: Sequence[Bundle], field: FlyingField, wind: Wind | None = None, seed: int = 0
) -> World:
    with World() as world:
        spawn_field(field, wind or field.wind, seed)
        for slot, bundle in enumerate(bundles):
            spawn_aircraft(bundle, slot)
    return world


def recorded_world(header: Header) -> World:
    return still_world(header.bundles, header.field, header.wind, header.seed)
