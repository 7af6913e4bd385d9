"""Many puffs in one draw. A shader turns each to face the eye."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from systems.render.graphics.entity import Entity
from systems.render.graphics.instancing import never_cull
from systems.render.graphics.meshes import CORNER_WORDS, empty_model, fill
from systems.render.graphics.shaders import Shader
from systems.render.graphics.textures import texture_of
from systems.render.scene.textures import make_puffs

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_TRIANGLES = np.array([0, 1, 2, 0, 2, 3])


class Sprites(Entity):
    """A corner has its puff's place, in `p3d_Normal` its own corner and picture, and a `finish`."""

    def __init__(self, parent: Entity, count: int, shader: Shader, order: int) -> None:
        super().__init__(parent, "sprites", model=empty_model(), shader=shader)
        self.texture = texture_of(make_puffs(), "mipmap")
        self.make_translucent(order)
        never_cull(self)
        self._rows = np.zeros((count, 4, CORNER_WORDS), np.float32)
        self._rows[..., 3:5] = _CORNERS
        self._rows[..., 5] = np.arange(count)[:, None] % 4
        self._drawn: NDArray[np.intp] | None = None

    def write(
        self, first: int, places_m: ArrayLike, finishes: ArrayLike, mark: float | None = None
    ) -> None:
        """Places are in the window's axes. A mark goes in place of the picture's number."""
        places_m = np.reshape(places_m, (-1, 1, 3))
        rows = self._rows[first : first + len(places_m)]
        rows[..., :3], rows[..., 6:] = places_m, np.reshape(finishes, (-1, 1, 4))
        if mark is not None:
            rows[..., 5] = mark
        self._drawn = None

    def draw(self, order: NDArray[np.intp]) -> None:
        """Only those, and in that order."""
        if self._drawn is None or not np.array_equal(order, self._drawn):
            self._drawn = order
            fill(self.model, self._rows[order], 4 * np.arange(len(order))[:, None] + _TRIANGLES)
