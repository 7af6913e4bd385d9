"""Many straight lines on the screen, as one mesh that can change in every frame."""

import numpy as np
from numpy.typing import ArrayLike

from components.base.tables import Floats
from systems.render.graphics.entity import Entity
from systems.render.graphics.instancing import never_cull
from systems.render.graphics.meshes import CORNER_WORDS, empty_model, fill
from systems.render.graphics.shaders import load_shader

_FRINGE = 0.0015  # room for the soft edge
_SIDES = np.array([-1.0, 1.0, -1.0, 1.0])
_ENDS = [0, 0, 1, 1]
_TRIANGLES = np.array([0, 1, 2, 2, 1, 3])


class Strokes(Entity):
    def __init__(self, parent: Entity) -> None:
        super().__init__(parent, "strokes", model=empty_model(), shader=load_shader("stroke"))
        never_cull(self)

    def draw(self, starts: Floats, ends: Floats, widths: ArrayLike, inks: ArrayLike) -> None:
        """`widths` are at a line's start and its end. They and `inks` may be one for all."""
        along = ends - starts
        across = along[:, ::-1] * (-1, 1) / (np.hypot(*along.T)[:, None] + 1e-12)
        halves = np.broadcast_to(widths, starts.shape)[:, _ENDS] / 2
        offsets = (halves + _FRINGE) * _SIDES
        corners = np.zeros((len(starts), 4, CORNER_WORDS), np.float32)
        places = np.stack([starts, ends], 1)[:, _ENDS]
        corners[..., :2] = places + across[:, None] * offsets[..., None]
        corners[..., 3], corners[..., 4] = offsets, halves
        corners[..., 6:] = np.reshape(inks, (-1, 1, 4))
        fill(self.model, corners, 4 * np.arange(len(starts))[:, None] + _TRIANGLES)
