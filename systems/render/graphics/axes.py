"""From the simulation's north-east-down axes to Ursina's, which are x east, y up and z north.

The mapping is a reflection, so cross products are taken before it, never after.
"""

import math
from typing import Any

import numpy as np
import ursina

from components.base.math.vectors import Quat, Vec
from components.base.tables import Floats


def to_ursina[T: (float, Floats)](north: T, east: T, down: T) -> tuple[T, T, T]:
    """One vector, or an array for each axis. Forward, right and down convert the same way."""
    return east, -down, north


def vector(ned: Vec) -> Any:
    return ursina.Vec3(*to_ursina(*ned))


def vectors(ned: Floats) -> Floats:
    return np.stack(to_ursina(ned[..., 0], ned[..., 1], ned[..., 2]), -1)


def quaternion(turn: Quat) -> Any:
    """A reflection also reverses the sense of a turn."""
    return ursina.Quat(turn.w, *to_ursina(-turn.x, -turn.y, -turn.z))


def turn_about(axis: Vec, angle_rad: float) -> Any:
    """The `quaternion` of a turn about a unit axis."""
    (x, y, z), sine = axis, -math.sin(angle_rad / 2)
    return ursina.Quat(math.cos(angle_rad / 2), *to_ursina(x * sine, y * sine, z * sine))


def aim(entity: Any, from_m: Vec, ahead: Vec, up: Vec) -> None:
    """Ursina's own `look_at` can't be told which way is up."""
    entity.set_pos(0, 0, 0)  # where adding `ahead` to its place loses no precision
    entity.lookAt(vector(ahead), vector(up))
    entity.position = vector(from_m)
