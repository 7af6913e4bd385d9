"""One aircraft's entities, and how a frame moves them."""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

from components.flight.frame import Frame
from systems.render.graphics.entity import Entity
from systems.render.models.exhaust import Exhaust
from systems.render.models.helicopter.head import Head
from systems.render.models.moving import Airscrew, Bend, Hinge
from systems.render.models.shadow import Ball

_LONGEST_TURN_S = 0.25  # a longer gap between frames is a seek, across which nothing spins
_SLACKENING_S = 0.08


class Surface(NamedTuple):
    """Pieces are counted from the aircraft's first."""

    piece: int
    servo: int | None
    hinge: Hinge


class Slack(NamedTuple):
    """A surface that has been torn from its servo, and swings to that angle."""

    servo: int
    hinge: Hinge
    angle_rad: float
    since_s: float


class Leg(Protocol):
    def bend(self, bend: Bend | None) -> None: ...
    def pose(
        self, squash_m: float, steer_rad: float, stowed: float, speed_m_s: float, passed_s: float
    ) -> None: ...


class Wheeled(NamedTuple):
    piece: int
    wheel: int
    steering: int | None
    retract: int | None
    gear: Leg


class Rig(Entity):
    """It is at the centre of gravity. Each moving part is listed with its number in a frame."""

    def __init__(self, parent: Entity, slot: int) -> None:
        super().__init__(parent, "body")
        self.slot = slot
        self.datum = Entity(self, "datum")
        """It carries all the pieces that are still joined."""
        self.surfaces: list[Surface] = []
        self.slack: list[Slack] = []
        self.hinges: list[tuple[int, Hinge]] = []
        self.mounts: list[tuple[int, Hinge]] = []
        self.rotors: list[tuple[int, Airscrew]] = []
        self.heads: list[tuple[int, Head]] = []
        self.gears: list[Wheeled] = []
        self.exhausts: list[Exhaust] = []
        self.crumples: list[tuple[int, Callable[[float], None]]] = []
        """Each crushes some of a skin on that piece, by that many metres."""
        self.balls: list[Ball] = []
        self._time_s = 0.0

    def pose(self, frame: Frame) -> None:
        passed_s, self._time_s = frame.time_s - self._time_s, frame.time_s
        passed_s = passed_s if 0 < passed_s < _LONGEST_TURN_S else 0.0
        record, readings = frame.record, frame.readings(self.slot)
        angle_rad = record["servos_rad"].item
        for servo, hinge in (*self.hinges, *self.mounts):
            hinge.pose(angle_rad(servo))
        for servo, hinge, slack_rad, since_s in self.slack:
            held = math.exp(min(since_s - frame.time_s, 0) / _SLACKENING_S)
            hinge.pose(slack_rad + (angle_rad(servo) - slack_rad) * held)
        for index, rotor in self.rotors:
            rotor.pose(record["rotors_rad_s"].item(index), record["blades"].item(index), passed_s)
        for index, head in self.heads:
            speed_rad_s, left = record["rotors_rad_s"].item(index), record["blades"].item(index)
            head.pose(speed_rad_s, left, frame.disc(index), angle_rad, passed_s)
        for _, wheel, *servos, gear in self.gears:
            steer_rad, stowed = (0.0 if servo is None else angle_rad(servo) for servo in servos)
            speed_m_s = readings.get("ground_speed_m_s", 0.0)
            gear.pose(record["wheels_m"].item(wheel), steer_rad, stowed, speed_m_s, passed_s)
        for exhaust in self.exhausts:
            exhaust.pose(readings, frame.time_s)
