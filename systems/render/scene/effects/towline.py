"""The line of a bungee, or of whatever else pulls an aircraft toward the ground."""

from components.base.vectors import Vec, norm
from components.frame import Frame
from systems.render import gpu
from systems.render.mesh import lathe

_ORANGE = (1.0, 0.5, 0.1, 0.0)
_LONGEST_M = 300.0
_ASKEW = Vec(1.0, 0.3, -1.0)  # any direction that a line never has


class Line:
    def __init__(self, parent: gpu.Node) -> None:
        # It thickens toward the far end, to stay in sight.
        self._node = gpu.mesh_node(parent, lathe([(0, 0.003), (1, 0.04)], _ORANGE, sides=4))
        gpu.shade(self._node, "paint")

    def show(self, frame: Frame, slot: int = 0) -> None:
        readings = frame.readings(slot)
        pull_n = Vec(*(readings.get(f"pull_{way}_n", 0.0) for way in ("north", "east", "down")))
        gpu.set_visible(self._node, pull_n.z > 0)
        if pull_n.z > 0:
            hook_m = frame.pose(frame.layout.flown_piece(slot)).position_m
            self._node.set_pos_quat(gpu.vector(hook_m), gpu.facing(pull_n, _ASKEW))
            self._node.set_sz(min(1.5 * readings["height_m"] * norm(pull_n) / pull_n.z, _LONGEST_M))
