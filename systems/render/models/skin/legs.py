"""A skin's own undercarriage, which springs, steers, folds and bends as the part's does."""

import math

from components.base.math.vectors import DOWN, FORWARD, RIGHT, Vec, compose, turn_by
from systems.render.graphics.axes import quaternion, turn_about, vector
from systems.render.graphics.entity import Entity
from systems.render.models.moving import Bend, Rolling


class SkinGear(Entity):
    """It is at the top of its leg. Its `wheel` is at the axle."""

    def __init__(self, piece: Entity, top_m: Vec, axle_m: Vec, radius_m: float) -> None:
        super().__init__(piece, "leg", position=vector(top_m))
        self.wheel = Entity(self, "wheel", position=vector(axle_m - top_m))
        self._top_m, self._rolling = top_m, Rolling(radius_m)
        self._fold_rad = math.copysign(math.pi / 2, axle_m.y)
        self._bend: Bend | None = None

    def bend(self, bend: Bend | None) -> None:
        self._bend = bend

    def pose(
        self, squash_m: float, steer_rad: float, stowed: float, speed_m_s: float, passed_s: float
    ) -> None:
        angle_rad = self._rolling.advance(squash_m > 0, speed_m_s, passed_s)
        self.wheel.quaternion = turn_about(RIGHT, -angle_rad)
        turn = turn_by(DOWN * (steer_rad * (1 - stowed)) + FORWARD * (self._fold_rad * stowed))
        if self._bend:
            turn = compose(turn_by(self._bend.turn_rad), turn)
        self.set_pos_quat(vector(self._top_m - DOWN * squash_m), quaternion(turn))
        self.visible = stowed < 0.95  # a mesh has no well for it
