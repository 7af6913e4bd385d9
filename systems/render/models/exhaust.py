"""A jet engine: its casing, the nozzle that swings, and the afterburner's flame."""

import math
from dataclasses import replace

import numpy as np

from components.base.vectors import DOWN, FORWARD, RIGHT, ZERO, turn_by
from components.part import Part
from components.turbofan import Turbofan
from systems.render import gpu
from systems.render.mesh import Mesh, lathe
from systems.render.models.livery import CARBON, SOOT
from systems.render.models.shadow import cast_no_shadow

_BURNT_METAL = (0.36, 0.34, 0.33, 0.6)
# In the engine's radii, from the nozzle's pivot.
_NOZZLE = ((0.3, 0.9), (0, 1.0), (-0.6, 0.98), (-1.5, 0.8), (-1.5, 0.76), (-0.4, 0.7), (-0.38, 0))
_NOZZLE_LENGTH = 1.5
_FLAME_LENGTH = 11.0


class Exhaust:
    def __init__(self, piece: gpu.Node, part: Part, turbofan: Turbofan) -> None:
        radius_m, half_m = turbofan.diameter_m / 2, turbofan.length_m / 2
        pivot_m = _NOZZLE_LENGTH * radius_m - half_m
        casing = [(half_m, 0), (half_m, 0.7 * radius_m), (pivot_m, 0.9 * radius_m), (pivot_m, 0)]
        gpu.mesh_node(piece, lathe(casing, _BURNT_METAL).placed(part.origin_m, part.axes))

        self._nozzle = gpu.group(piece, "nozzle")
        self._nozzle.set_pos(gpu.vector(part.place(FORWARD * pivot_m)))
        finishes = [*[_BURNT_METAL] * 3, CARBON, SOOT, SOOT]
        petals = lathe(np.array(_NOZZLE) * radius_m, finishes)
        gpu.mesh_node(self._nozzle, petals.placed(ZERO, part.axes))

        self._flame = gpu.mesh_node(self._nozzle, _flame_mesh(radius_m).placed(ZERO, part.axes))
        gpu.shade(self._flame, "flame")
        self._flame.set_transparency(True)
        self._flame.set_two_sided(True)
        self._flame.set_depth_write(False)
        self._flame.set_bin("fixed", 10)
        cast_no_shadow(self._flame)
        self._has_afterburner = turbofan.afterburner_n is not None
        self._can_swing = turbofan.nozzle is not None
        self.show({}, 0.0)

    def show(self, readings: dict[str, float], time_s: float) -> None:
        up_rad, right_rad = (
            math.radians(readings.get(f"nozzle_{way}_deg", 0.0)) * self._can_swing
            for way in ("up", "right")
        )
        self._nozzle.set_quat(gpu.quaternion(turn_by(RIGHT * -up_rad - DOWN * right_rad)))
        burning = readings.get("afterburner", 0.0) * self._has_afterburner
        self._flame.set_shader_input("flame", (burning, time_s % 100))
        gpu.set_visible(self._flame, burning > 0.01)


def _flame_mesh(radius_m: float) -> Mesh:
    """In place of a finish, each corner has how far along the flame it is."""
    along = np.linspace(0, 1, 13)
    x_m = -radius_m * (0.5 + _FLAME_LENGTH * along)
    girth_m = 0.74 * radius_m * np.sqrt(1 - along**2) * (1 + 0.5 * along * (1 - along))
    cone = lathe(np.column_stack([x_m, girth_m]), SOOT)
    places = (x_m[0] - cone.points_m[..., [0, 0, 0, 0]]) / (x_m[0] - x_m[-1])
    return replace(cone, finishes=places)
