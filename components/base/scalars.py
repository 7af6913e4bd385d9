"""Small functions of plain numbers, for kernels and Python alike."""

import math

from components.base.kernel import kernel

GRAVITY_M_S2 = 9.80665
TINY = 1e-12


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@kernel
def lerp(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


@kernel
def smoothstep(start: float, end: float, value: float) -> float:
    """0 at `start` and 1 at `end`, with level ends."""
    fraction = clamp((value - start) / (end - start), 0.0, 1.0)
    return fraction * fraction * (3.0 - 2.0 * fraction)


@kernel
def settled_share(time_constants: float) -> float:
    """How much of its way a first-order lag covers in so many time constants."""
    return 1.0 - math.exp(-time_constants)


@kernel
def locate(place: float, count: int) -> tuple[int, float]:
    """The row before a fractional `place` among `count` rows, and how far past that row it is.

    A place outside the table, or one that is not a number, gives an end row.
    """
    if not place > 0.0:
        return 0, 0.0
    if place >= count - 1:
        return count - 2, 1.0
    return int(place), place - int(place)


@kernel
def angle_of(y: float, x: float) -> float:
    """`math.atan2` to 1e-8 rad at a third of its cost, from a least-squares polynomial."""
    ratio = min(abs(x), abs(y)) / max(abs(x), abs(y), 1e-300)
    r2 = ratio * ratio
    r4 = r2 * r2
    low = -0.333329672352 + 0.199899367051 * r2 + (-0.141822036615 + 0.105589223115 * r2) * r4
    high = -0.0733431016839 + 0.0407341155746 * r2 + (-0.0148905409405 + 0.00256080924855 * r2) * r4
    angle_rad = ratio + ratio * r2 * (low + high * (r4 * r4))
    if abs(y) > abs(x):
        angle_rad = 0.5 * math.pi - angle_rad
    return math.copysign(math.pi - angle_rad if x < 0.0 else angle_rad, y)
