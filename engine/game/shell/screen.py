"""What a flight and a replay share: a world, a picture of it, and the keys that work in both."""

import math
from collections.abc import Sequence

import esper

from aircraft.bundle import Bundle
from aircraft.spawn import spawn_aircraft
from components.world.field import FlyingField
from components.world.weather import Wind
from engine.game.shell.view_controls import SWITCHES
from engine.recording.format import Header
from engine.sim.world import World
from scenery.spawn import spawn_field
from systems.input.actions import Action
from systems.render.picture import Picture


def still_world(
    bundles: Sequence[Bundle], field: FlyingField, wind: Wind | None = None, seed: int = 0
) -> World:
    """The entities of a flight, with no physics behind them."""
    with World() as world:
        spawn_field(field, wind or field.wind, seed)
        for slot, bundle in enumerate(bundles):
            spawn_aircraft(bundle, slot)
    return world


def recorded_world(header: Header) -> World:
    return still_world(header.bundles, header.field, header.wind, header.seed)


class Screen:
    def __init__(self, world: World, picture: Picture) -> None:
        self.world = world
        self.picture = picture
        self.is_over = False
        """The player has quit, or the time that was asked for is up."""
        self.wants_switch = False
        """Between the flight and its replay, or to and from the menu."""
        self.wants_menu = False
        self.wants_to_fly = False
        """From the moment of a replay that it shows."""
        self.switches: list[Action] = []
        """Keys that change a setting, for the loop to obey."""
        with world:
            esper.create_entity(picture)

    @property
    def idle_after_s(self) -> float:
        """How long it may be left alone before it is drawn less often."""
        return math.inf

    def process(self, elapsed_s: float) -> None:
        """Makes one frame."""
        with self.world:
            esper.process(elapsed_s)

    def obey(self, action: Action) -> None:
        match action:
            case Action.REPLAY:
                self.wants_switch = True
            case Action.MENU:
                self.wants_switch = self.wants_menu = True
            case Action.FIND:
                self.picture.gaze = self.picture.gaze._replace(is_finding=True)
            case _ if action in SWITCHES:
                self.switches.append(action)
