"""A jet engine: its casing, the nozzle that swings, and the afterburner's flame."""

import math
from dataclasses import replace

import numpy as np

from components.base.math.vectors import DOWN, FORWARD, RIGHT, ZERO, turn_by
from components.propulsion.turbofan import Turbofan
from components.structure.part import Part
from systems.render.graphics.axes import quaternion, vector
from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import model_of
from systems.render.graphics.shaders import load_shader
from systems.render.mesh import Mesh, lathe
from systems.render.models.livery import CARBON, SOOT

_BURNT_METAL = (0.36, 0.34, 0.33, 0.6)
# In the engine's radii, from the nozzle's pivot.
_NOZZLE = ((0.3, 0.9), (0, 1.0), (-0.6, 0.98), (-1.5, 0.8), (-1.5, 0.76), (-0.4, 0.7), (-0.38, 0))
_NOZZLE_LENGTH = 1.5
_FLAME_LENGTH = 11.0


class Exhaust:
    def __init__(self, piece: Entity, part: Part, turbofan: Turbofan, is_hidden: bool) -> None:
        """Under a skin it is hidden, but for its flame."""
        radius_m, half_m = turbofan.diameter_m / 2, turbofan.length_m / 2
        pivot_m = _NOZZLE_LENGTH * radius_m - half_m
        casing = [(half_m, 0), (half_m, 0.7 * radius_m), (pivot_m, 0.9 * radius_m), (pivot_m, 0)]
        body = lathe(casing, _BURNT_METAL).placed(part.origin_m, part.axes)
        Entity(piece, model=model_of(body), visible=not is_hidden)

        self._nozzle = Entity(piece, "nozzle", position=vector(part.place(FORWARD * pivot_m)))
        finishes = [*[_BURNT_METAL] * 3, CARBON, SOOT, SOOT]
        petals = lathe(np.array(_NOZZLE) * radius_m, finishes)
        Entity(self._nozzle, model=model_of(petals.placed(ZERO, part.axes)), visible=not is_hidden)

        flame = model_of(_flame_mesh(radius_m).placed(ZERO, part.axes))
        self._flame = Entity(self._nozzle, model=flame, shader=load_shader("flame"), unlit=True)
        self._flame.make_translucent(order=10)
        self._has_afterburner = turbofan.afterburner_n is not None
        self._can_swing = turbofan.nozzle is not None
        self.pose({}, 0.0)

    def pose(self, readings: dict[str, float], time_s: float) -> None:
        up_rad, right_rad = (
            math.radians(readings.get(f"nozzle_{way}_deg", 0.0)) * self._can_swing
            for way in ("up", "right")
        )
        self._nozzle.quaternion = quaternion(turn_by(RIGHT * -up_rad - DOWN * right_rad))
        burning = readings.get("afterburner", 0.0) * self._has_afterburner
        self._flame.set_shader_input("flame", (burning, time_s % 100))
        self._flame.visible = burning > 0.01


def _flame_mesh(radius_m: float) -> Mesh:
    """In place of a finish, each corner has how far along the flame it is."""
    along = np.linspace(0, 1, 13)
    x_m = -radius_m * (0.5 + _FLAME_LENGTH * along)
    girth_m = 0.74 * radius_m * np.sqrt(1 - along**2) * (1 + 0.5 * along * (1 - along))
    cone = lathe(np.column_stack([x_m, girth_m]), SOOT)
    places = (x_m[0] - cone.points_m[..., [0, 0, 0, 0]]) / (x_m[0] - x_m[-1])
    return replace(cone, finishes=places)
