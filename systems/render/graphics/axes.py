"""From the simulation's north-east-down axes to Ursina's, which are x east, y up and z north.

The mapping is a reflection, so cross products are taken before it, never after.
"""

from components.base.tables import Floats
from components.base.vectors import Quat


def to_ursina[T: (float, Floats)](north: T, east: T, down: T) -> tuple[T, T, T]:
    """One vector, or an array for each axis. Forward, right and down convert the same way."""
    return east, -down, north


def turn_to_ursina(turn: Quat) -> tuple[float, float, float, float]:
    """A reflection also reverses the sense of a turn."""
    return (turn.w, *to_ursina(-turn.x, -turn.y, -turn.z))
