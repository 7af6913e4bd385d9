"""Looks a strip's section up, by Reynolds number and angle of attack."""

import math

from components.aero.airfoil import Coefficients, PolarRow, Range, SectionRow, Stall
from components.aero.strip import StripRow
from components.base.jit.kernel import kernel
from components.base.lanes import any_of, pick
from components.base.math.scalars import TINY, clamp, lerp, locate, logarithm
from components.tables import Tables
from systems.physics.wings.sections import ALPHAS_DEG

_DEGREES = len(ALPHAS_DEG)
_ROWS_PER_RAD = 180.0 / math.pi


@kernel
def choose_polars(tables: Tables, strip: StripRow, reynolds: float) -> None:
    """The two around a Reynolds number, and the way from one to the other. The ends are held."""
    if any_of(strip, (reynolds <= strip.serves.low) | (reynolds > strip.serves.high)):
        _find_polars(tables, strip, reynolds)
    held = clamp(reynolds, strip.reynolds.low, strip.reynolds.high)
    strip.polar_blend = logarithm(held / strip.reynolds.low) * strip.per_log_reynolds
    strip.degree = -1

    slower, faster, blend = strip.slower_stall, strip.faster_stall, strip.polar_blend
    strip.stall = Stall(
        lerp(slower.low, faster.low, blend),
        lerp(slower.high, faster.high, blend),
        lerp(slower.low_burst, faster.low_burst, blend),
        lerp(slower.high_burst, faster.high_burst, blend),
        lerp(slower.width, faster.width, blend),
        lerp(slower.hysteresis, faster.hysteresis, blend),
    )

    is_faster = strip.polar_blend > 0.5
    lowest_rad = pick(is_faster, strip.faster_rad.low, strip.slower_rad.low)
    highest_rad = pick(is_faster, strip.faster_rad.high, strip.slower_rad.high)
    is_beyond = (strip.alpha_rad < lowest_rad) | (strip.alpha_rad > highest_rad)
    strip.is_off_table = is_beyond | ((strip.per_log_reynolds > 0.0) & (held != reynolds))


@kernel
def _find_polars(tables: Tables, strip: StripRow, reynolds: float) -> None:
    first, last = strip.polars.start, strip.polars.stop - 1
    index = first
    while True:
        is_passed = (index + 1 < last) & (
            tables[PolarRow][min(index + 1, last)].reynolds < reynolds
        )
        if not any_of(strip, is_passed):
            break
        index += is_passed
    slower, faster = tables[PolarRow][index], tables[PolarRow][min(index + 1, last)]
    strip.slower, strip.faster = slower.sections.start, faster.sections.start
    strip.slower_rad, strip.faster_rad = slower.covered_rad, faster.covered_rad
    strip.slower_stall, strip.faster_stall = slower.stall, faster.stall
    strip.reynolds = Range(slower.reynolds, faster.reynolds)
    strip.per_log_reynolds = pick(slower.log_reach > 0.0, 1.0 / (slower.log_reach + TINY), 0.0)
    strip.serves = Range(
        pick(index > first, slower.reynolds, -1.0),
        pick(index + 1 < last, faster.reynolds, math.inf),
    )


@kernel
def _degree_of(alpha_rad: float) -> tuple[int, float]:
    return locate((alpha_rad + math.pi) * _ROWS_PER_RAD, _DEGREES)


@kernel
def attached_section(tables: Tables, strip: StripRow, alpha_rad: float) -> Coefficients:
    degree, fraction = _degree_of(alpha_rad)
    if any_of(strip, degree != strip.degree):
        strip.degree = degree
        strip.below = _attached(tables, strip, degree)
        strip.above = _attached(tables, strip, degree + 1)
    return _blend(strip.below, strip.above, fraction)


@kernel
def _attached(tables: Tables, strip: StripRow, degree: int) -> Coefficients:
    sections = tables[SectionRow]
    slower, faster = sections[strip.slower + degree], sections[strip.faster + degree]
    return _blend(slower.attached, faster.attached, strip.polar_blend)


@kernel
def separated_section(tables: Tables, strip: StripRow, alpha_rad: float) -> Coefficients:
    degree, fraction = _degree_of(alpha_rad)
    below, above = _separated(tables, strip, degree), _separated(tables, strip, degree + 1)
    return _blend(below, above, fraction)


@kernel
def _separated(tables: Tables, strip: StripRow, degree: int) -> Coefficients:
    sections = tables[SectionRow]
    slower, faster = sections[strip.slower + degree], sections[strip.faster + degree]
    return _blend(slower.separated, faster.separated, strip.polar_blend)


@kernel
def _blend(start: Coefficients, end: Coefficients, fraction: float) -> Coefficients:
    return start * (1.0 - fraction) + end * fraction
