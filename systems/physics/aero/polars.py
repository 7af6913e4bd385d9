"""Looks a strip's section up, by Reynolds number, angle of attack and separation."""

import math

from components.aero.airfoil import Coefficients, PolarRow, Range, SectionRow
from components.aero.surface import StripRow
from components.base.jit.kernel import kernel
from components.base.lanes import any_of, pick
from components.base.math.scalars import TINY, clamp, lerp, locate, logarithm
from components.tables import Tables
from systems.physics.aero.sections import ALPHAS_DEG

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
    strip.reynolds = Range(slower.reynolds, faster.reynolds)
    strip.per_log_reynolds = pick(slower.log_reach > 0.0, 1.0 / (slower.log_reach + TINY), 0.0)
    strip.serves = Range(
        pick(index > first, slower.reynolds, -1.0),
        pick(index + 1 < last, faster.reynolds, math.inf),
    )


@kernel
def _degree_of(strip: StripRow) -> tuple[int, float]:
    return locate((strip.alpha_rad + math.pi) * _ROWS_PER_RAD, _DEGREES)


@kernel
def steady_separation(tables: Tables, strip: StripRow) -> float:
    """Where separation would settle."""
    degree, fraction = _degree_of(strip)
    slower = _settled(tables, strip.slower + degree, fraction, strip.separation)
    faster = _settled(tables, strip.faster + degree, fraction, strip.separation)
    return lerp(slower, faster, strip.polar_blend)


@kernel
def _settled(tables: Tables, row: int, fraction: float, separation: float) -> float:
    """Between the two curves it stays as it is: the hysteresis."""
    below, above = tables[SectionRow][row], tables[SectionRow][row + 1]
    least = lerp(below.stalling, above.stalling, fraction)
    return clamp(separation, least, lerp(below.recovering, above.recovering, fraction))


@kernel
def section_of(tables: Tables, strip: StripRow) -> Coefficients:
    degree, fraction = _degree_of(strip)
    if any_of(strip, degree != strip.degree):
        strip.degree = degree
        strip.below, strip.above = _at(tables, strip, degree), _at(tables, strip, degree + 1)
    return _blend(strip.below, strip.above, fraction)


@kernel
def _at(tables: Tables, strip: StripRow, degree: int) -> Coefficients:
    slower, faster = (
        tables[SectionRow][strip.slower + degree],
        tables[SectionRow][strip.faster + degree],
    )
    found = _blend(slower.attached, faster.attached, strip.polar_blend)
    if any_of(strip, strip.separation != 0.0):
        separated = _blend(slower.separated, faster.separated, strip.polar_blend)
        found = _blend(found, separated, strip.separation)
    return found


@kernel
def _blend(start: Coefficients, end: Coefficients, fraction: float) -> Coefficients:
    return start * (1.0 - fraction) + end * fraction
