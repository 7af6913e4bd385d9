"""Small functions of plain numbers, for kernels and Python alike.

None of them branches or calls a maths library, so they also take numbers that have lanes.
"""

import math

from components.base.jit.kernel import kernel
from components.base.lanes import pick

GRAVITY_M_S2 = 9.80665
TINY = 1e-12
_ROUNDER = 1.5 * 2.0**52  # adding it leaves no bits for a fraction


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return pick(value < low, low, pick(value > high, high, value))


@kernel
def squared(value: float) -> float:
    return value * value


@kernel
def lerp(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


@kernel
def smoothstep(start: float, end: float, value: float) -> float:
    """0 at `start` and 1 at `end`, with level ends."""
    fraction = clamp((value - start) * (1.0 / (end - start)), 0.0, 1.0)
    return fraction * fraction * (3.0 - 2.0 * fraction)


@kernel
def settled_share(time_constants: float) -> float:
    """How much of its way a first-order lag covers in so many time constants, to 1e-5."""
    x = time_constants * 0.125
    growth = 1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))))
    growth *= growth
    growth *= growth
    return 1.0 - 1.0 / (growth * growth)


@kernel
def locate(place: float, count: int) -> tuple[int, float]:
    """The row before a fractional `place` among `count` rows, and how far past that row it is.

    A place outside the table, or one that is not a number, gives an end row.
    """
    inside = pick(place > 0.0, min(place, count - 1.0), 0.0)
    index = min(int(inside), count - 2)
    return index, inside - index


@kernel
def angle_of(y: float, x: float) -> float:
    """`math.atan2` to 1e-8 rad at a third of its cost, from a least-squares polynomial."""
    ratio = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-300)
    r2 = ratio * ratio
    r4 = r2 * r2
    low = -0.333329672352 + 0.199899367051 * r2 + (-0.141822036615 + 0.105589223115 * r2) * r4
    high = -0.0733431016839 + 0.0407341155746 * r2 + (-0.0148905409405 + 0.00256080924855 * r2) * r4
    angle_rad = ratio + ratio * r2 * (low + high * (r4 * r4))
    angle_rad = pick(abs(y) > abs(x), 0.5 * math.pi - angle_rad, angle_rad)
    return math.copysign(pick(x < 0.0, math.pi - angle_rad, angle_rad), y)


@kernel
def sine_and_cosine(angle_rad: float) -> tuple[float, float]:
    """To 1e-8: Taylor's series for a quarter of the angle, which is then doubled twice."""
    turns = angle_rad * (1.0 / math.tau)
    x = (turns - ((turns + _ROUNDER) - _ROUNDER)) * (0.5 * math.pi)
    x2 = x * x
    sine = x * _series(x2, (6.0, 20.0, 42.0, 72.0, 110.0))
    cosine = _series(x2, (2.0, 12.0, 30.0, 56.0, 90.0))
    sine, cosine = 2.0 * sine * cosine, (cosine - sine) * (cosine + sine)
    return 2.0 * sine * cosine, (cosine - sine) * (cosine + sine)


@kernel
def _series(x2: float, divisors: tuple[float, float, float, float, float]) -> float:
    a, b, c, d, e = divisors
    tail = 1.0 - x2 * (1.0 / d) * (1.0 - x2 * (1.0 / e))
    return 1.0 - x2 * (1.0 / a) * (1.0 - x2 * (1.0 / b) * (1.0 - x2 * (1.0 / c) * tail))


@kernel
def logarithm(ratio: float) -> float:
    """`math.log` to 5e-6 for ratios from 1/10 to 10, and still rising steadily outside them."""
    root = math.sqrt(ratio)
    z = (root - 1.0) / (root + 1.0)
    z2 = z * z
    z4 = z2 * z2
    low = 1.0 + z2 * (1.0 / 3.0) + (1.0 / 5.0 + z2 * (1.0 / 7.0)) * z4
    high = 1.0 / 9.0 + z2 * (1.0 / 11.0) + (1.0 / 13.0 + z2 * (1.0 / 15.0)) * z4
    return 4.0 * z * (low + high * (z4 * z4))
