"""Many puffs in one draw. A shader turns each to face the eye."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import Geom, GeomNode

from systems.render import gpu
from systems.render.scene.textures import make_puffs

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_TRIANGLES = np.array([0, 1, 2, 0, 2, 3])


class Sprites:
    """A corner has its puff's place, in `p3d_Normal` its own corner and picture, and a `finish`."""

    def __init__(
        self, parent: gpu.Node, count: int, shader: str, order: int, **constants: int
    ) -> None:
        self._rows = np.zeros((count, 4, 10), np.float32)
        self._rows[..., 3:5] = _CORNERS
        self._rows[..., 5] = np.arange(count)[:, None] % 4
        self._is_stale = False
        self._geom = Geom(gpu.vertex_data([(gpu.CORNER_COLUMNS, self._rows, 0)]))
        self._geom.add_primitive(gpu.triangles(np.arange(0)))
        self.node = parent.attach_new_node(GeomNode("sprites"))
        self.node.node().add_geom(self._geom)
        gpu.shade(self.node, shader, **constants)
        self.node.set_shader_input("puffs", gpu.pixel_texture(make_puffs(), is_fine=False))
        gpu.make_veil(self.node, order)

    def write(
        self, first: int, places_m: ArrayLike, finishes: ArrayLike, mark: float | None = None
    ) -> None:
        """Places are in the window's axes. A mark goes in place of the picture's number."""
        places_m = np.reshape(places_m, (-1, 1, 3))
        rows = self._rows[first : first + len(places_m)]
        rows[..., :3], rows[..., 6:] = places_m, np.reshape(finishes, (-1, 1, 4))
        if mark is not None:
            rows[..., 5] = mark
        self._is_stale = True

    def draw(self, order: NDArray[np.intp]) -> None:
        if self._is_stale:
            self._geom.modify_vertex_data().modify_array_handle(0).set_data(self._rows.tobytes())
        self._is_stale = False
        self._geom.set_primitive(0, gpu.triangles(4 * order[:, None] + _TRIANGLES))
