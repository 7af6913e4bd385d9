"""Many straight lines on the screen, as one mesh that can change in every frame."""

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import Geom, GeomNode

from components.base.tables import Floats
from systems.render import gpu

_FRINGE = 0.0015  # room for the soft edge
_SIDES = np.array([-1.0, 1.0, -1.0, 1.0])
_ENDS = [0, 0, 1, 1]
_TRIANGLES = np.array([0, 1, 2, 2, 1, 3])


class Strokes:
    def __init__(self, parent: gpu.Node) -> None:
        self.node = parent.attach_new_node(GeomNode("strokes"))
        gpu.shade(self.node, "stroke")
        gpu.never_cull(self.node)

    def draw(self, starts: Floats, ends: Floats, widths: ArrayLike, inks: ArrayLike) -> None:
        """`widths` are at a line's start and its end. They and `inks` may be one for all."""
        self.node.node().remove_all_geoms()
        if not len(starts):
            return
        along = ends - starts
        across = along[:, ::-1] * (-1, 1) / (np.hypot(*along.T)[:, None] + 1e-12)
        halves = np.broadcast_to(widths, starts.shape)[:, _ENDS] / 2
        offsets = (halves + _FRINGE) * _SIDES
        corners = np.zeros((len(starts), 4, sum(gpu.CORNER_COLUMNS.values())), np.float32)
        places = np.stack([starts, ends], 1)[:, _ENDS]
        corners[..., :2] = places + across[:, None] * offsets[..., None]
        corners[..., 3], corners[..., 4] = offsets, halves
        corners[..., 6:] = np.reshape(inks, (-1, 1, 4))
        geom = Geom(gpu.vertex_data([(gpu.CORNER_COLUMNS, corners, 0)]))
        geom.add_primitive(gpu.triangles(4 * np.arange(len(starts))[:, None] + _TRIANGLES))
        self.node.node().add_geom(geom)
