"""The line of a bungee, or of whatever else pulls an aircraft toward the ground."""

from components.base.math.vectors import Vec, norm
from components.flight.frame import Frame
from systems.render.graphics.axes import aim
from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import model_of
from systems.render.graphics.shaders import load_shader
from systems.render.mesh import lathe

_ORANGE = (1.0, 0.5, 0.1, 0.0)
_LONGEST_M = 300.0
_ASKEW = Vec(1.0, 0.3, -1.0)  # any direction that a line never has


class Towline:
    def __init__(self, parent: Entity) -> None:
        # It thickens toward the far end, to stay in sight.
        rope = lathe([(0, 0.003), (1, 0.04)], _ORANGE, sides=4)
        self._entity = Entity(parent, "towline", model=model_of(rope), shader=load_shader("paint"))

    def show(self, frame: Frame, slot: int = 0) -> None:
        readings = frame.readings(slot)
        pull_n = Vec(*(readings.get(f"pull_{way}_n", 0.0) for way in ("north", "east", "down")))
        self._entity.visible = pull_n.z > 0
        if pull_n.z > 0:
            hook_m = frame.pose(frame.layout.flown_piece(slot)).position_m
            aim(self._entity, hook_m, pull_n, _ASKEW)
            length_m = 1.5 * readings["height_m"] * norm(pull_n) / pull_n.z
            self._entity.scale_z = min(length_m, _LONGEST_M)
