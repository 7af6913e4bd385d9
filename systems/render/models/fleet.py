"""Poses the models of all the aircraft, at a cost that a crowd of them hardly raises."""

from itertools import cycle

import esper
import numpy as np

from components.base.tables import Floats
from components.debris import Debris
from components.flight.frame import POSE_WORDS, Frame, Layout
from systems.render.graphics.axes import quaternion, vector, vectors
from systems.render.graphics.entity import Entity
from systems.render.graphics.shaders import load_shader
from systems.render.models.builder import Builder
from systems.render.models.rig import Rig
from systems.render.models.shadow import Ball

_MOST_ANIMATED = 3
_NEAR_SIZES = 40.0  # beyond this nobody can see a surface move


_WORDS = np.eye(POSE_WORDS)
_INTO_SCENE = np.column_stack(
    [vectors(_WORDS[:, :3]), _WORDS[:, 3], -vectors(_WORDS[:, 4:7]), -vectors(_WORDS[:, 7:])]
)
"""From a pose to its body's place and turn in the scene, and its datum's place on that body."""


class Models(Entity):
    """Of the current world's aircraft."""

    def __init__(self, parent: Entity, layout: Layout) -> None:
        super().__init__(parent, "aircraft", shader=load_shader("paint"))
        built = Builder(self, layout)
        self.rigs, self.pieces = built.rigs, built.pieces
        self._slots = [piece.slot for piece in layout.pieces]
        self._flown = np.array([layout.flown_piece(rig.slot) for rig in self.rigs])
        self._sizes_m = np.array(
            [2 * max(ball.radius_m for ball in rig.balls) for rig in self.rigs]
        )
        self._debris: set[int] = set()
        self._in_turn = cycle(self.rigs)
        self._near = self.rigs[:1]
        self._unposed = self.rigs

    @property
    def balls(self) -> list[Ball]:
        """Of the followed aircraft and those near it, which alone cast shadows."""
        return [ball for rig in self._near for ball in rig.balls]

    def pose(self, frame: Frame, followed: int = 0) -> None:
        """In their own world, whose `Debris` says which pieces go their own way."""
        flown = frame.record["poses"][self._flown].astype(float)
        self._place_bodies(flown)
        self._place_debris(frame)
        if len(self.rigs) > 1:
            self._near = self._nearest(flown, followed)
        # The far ones take turns, so that their gear still goes up and their propellers still stop.
        for rig in {*self._near, next(self._in_turn), *self._unposed}:
            rig.pose(frame)
        self._unposed = []

    def _nearest(self, poses: Floats, followed: int) -> list[Rig]:
        sizes_away = np.linalg.norm(poses[:, :3] - poses[followed, :3], axis=1) / self._sizes_m
        sizes_away[followed] = -1
        nearest = np.argsort(sizes_away)[:_MOST_ANIMATED].tolist()
        return [self.rigs[slot] for slot in nearest if sizes_away[slot] < _NEAR_SIZES]

    def _place_bodies(self, poses: Floats) -> None:
        placed = poses @ _INTO_SCENE
        placed[:, 3:7] /= np.linalg.norm(placed[:, 3:7], axis=1, keepdims=True)
        for rig, words in zip(self.rigs, placed.tolist()):
            rig.set_pos_quat(tuple(words[:3]), tuple(words[3:7]))
            rig.datum.set_pos(*words[7:])

    def _place_debris(self, frame: Frame) -> None:
        debris = {piece for _, each in esper.get_component(Debris) for piece in each.pieces}
        for piece in self._debris - debris:
            self.pieces[piece].parent = self.rigs[self._slots[piece]].datum
            self.pieces[piece].clear_transform()
        for piece in debris - self._debris:
            self.pieces[piece].parent = self
        self._debris = debris
        for piece in debris:
            pose = frame.pose(piece)
            self.pieces[piece].set_pos_quat(vector(pose.datum_m), quaternion(pose.attitude))
