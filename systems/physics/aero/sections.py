"""Airfoil data blended into tables over the whole circle."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.aero.airfoil import (
    Airfoil,
    Polar,
    PolarRow,
    Range,
    SectionRow,
    SimpleAirfoil,
)
from components.base.math.scalars import clamp, logarithm
from components.base.tables import Floats, Span, Table
from systems.packing.packing import Packing

ALPHAS_DEG = np.arange(-180.0, 181.0)
# Estimates. The flow takes this angle to separate past maximum lift, and reattaches this late.
_STALL_WIDTH_DEG = 6.0
_HYSTERESIS_DEG = 3.0
_FADE_DEG = 15.0


class Line(NamedTuple):
    """The straight line that best describes a section's lift."""

    slope_per_rad: float
    zero_lift_rad: float


def pack_airfoil(packing: Packing, airfoil: Airfoil, aspect_ratio: float) -> Span:
    """Its rows in the table of polars. A stalled wing's drag depends on its aspect ratio."""
    broadside_drag = round(1.11 + 0.018 * min(aspect_ratio, 50), 1)  # Viterna and Corrigan

    polars = polars_of(airfoil)

    def row(polar: Polar, following: Polar) -> PolarRow:
        sections = full_circle(polar, broadside_drag)
        return PolarRow(
            reynolds=polar.reynolds,
            log_reach=logarithm(following.reynolds / polar.reynolds),
            sections=packing.extend(SectionRow, sections),
            covered_rad=Range(math.radians(polar.points[0][0]), math.radians(polar.points[-1][0])),
        )

    rows = map(row, polars, (*polars[1:], polars[-1]))
    return packing.share((airfoil, broadside_drag), PolarRow, lambda: rows)


def polars_of(airfoil: Airfoil) -> tuple[Polar, ...]:
    if not isinstance(airfoil, SimpleAirfoil):
        return airfoil.polars
    reach_deg = airfoil.stall_deg - airfoil.zero_lift_deg
    points = []
    for share in np.linspace(-1, 1, 41).tolist():
        lift = clamp(airfoil.lift_slope_per_rad * math.radians(share * reach_deg), -5, 5)
        drag = airfoil.cd0 + 0.02 * lift**2 * share**4  # an estimate of the rise toward the stall
        points.append((airfoil.zero_lift_deg + share * reach_deg, lift, drag, airfoil.cm))
    return (Polar(points=tuple(points)),)


@lru_cache(256)
def lift_line(airfoil: Airfoil, reynolds: float) -> Line:
    polar = min(polars_of(airfoil), key=lambda polar: abs(math.log(polar.reynolds / reynolds)))
    alphas_deg, lifts = np.array(polar.points).T[:2]
    low_deg, high_deg = _stall_angles_deg(alphas_deg, lifts)
    # Evenly about the middle, or a symmetric fin would pull to one side.
    margin_deg = 0.175 * (high_deg - low_deg)
    samples_deg = np.linspace(low_deg + margin_deg, high_deg - margin_deg, 20)
    slope, intercept = np.polyfit(
        np.radians(samples_deg), np.interp(samples_deg, alphas_deg, lifts), 1
    )
    slope = clamp(float(slope), 0.5, 10.0)
    return Line(slope, -float(intercept) / slope)


def _stall_angles_deg(alphas_deg: Floats, lifts: Floats) -> tuple[float, float]:
    """Those of the least and the greatest lift. A plate's second peak, near 45°, is no stall."""
    is_near = (np.abs(alphas_deg) <= 30) | (np.abs(alphas_deg).max() <= 75)
    if is_near.sum() < 2:
        return -10.0, 10.0
    low_deg = float(alphas_deg[is_near][lifts[is_near].argmin()])
    return low_deg, max(float(alphas_deg[is_near][lifts[is_near].argmax()]), low_deg + 2)


@lru_cache(256)
def full_circle(polar: Polar, broadside_drag: float) -> Table[SectionRow]:
    alphas_deg, *curves = np.array(polar.points).T
    data = np.array([np.interp(ALPHAS_DEG, alphas_deg, curve) for curve in curves])
    low_deg, high_deg = _stall_angles_deg(alphas_deg, curves[0])
    past_stall_deg = np.maximum(ALPHAS_DEG - high_deg, low_deg - ALPHAS_DEG)
    past_data_deg = np.maximum(ALPHAS_DEG - alphas_deg[-1], alphas_deg[0] - ALPHAS_DEG)

    level_lift = float(np.interp(0, alphas_deg, curves[0]))
    plate = _stalled_plate(broadside_drag, level_lift, float(curves[1].min()))
    # Where the data themselves go on well past the stall, they are the separated curve.
    is_measured = _ease((past_stall_deg - np.maximum(past_data_deg, 0)) / _STALL_WIDTH_DEG)
    separated = plate + (data - plate) * is_measured * (1 - _ease(past_data_deg / _FADE_DEG))
    is_forced = _ease((past_stall_deg - _STALL_WIDTH_DEG) / _FADE_DEG)
    attached = data + (separated - data) * is_forced

    hysteresis_deg = min(_HYSTERESIS_DEG, (high_deg - low_deg) / 8)
    table = Table.blank(SectionRow, len(ALPHAS_DEG))
    table.column("attached")[:] = attached.T
    table.column("separated")[:] = separated.T
    table.column("stalling").flat = _ease(past_stall_deg / _STALL_WIDTH_DEG)
    table.column("recovering").flat = _ease((past_stall_deg + hysteresis_deg) / _STALL_WIDTH_DEG)
    return table


def _stalled_plate(broadside_drag: float, level_lift: float, friction: float) -> Floats:
    """Lift, drag and moment of a force normal to the chord, whose centre moves aft with angle."""
    sin, cos = np.sin(np.radians(ALPHAS_DEG)), np.cos(np.radians(ALPHAS_DEG))
    camber = 0.5 * level_lift * np.maximum(cos, 0) ** 2
    normal = broadside_drag * sin / (0.35 + 0.65 * np.abs(sin)) + camber
    centre = 0.5 - 0.25 * cos * (1 - 0.9 * np.sqrt(np.abs(sin)))
    drag = np.maximum(normal * sin, 0) + 2 * friction * cos**2
    return np.array([normal * cos, drag, normal * (0.25 - centre)])


def _ease(fractions: Floats) -> Floats:
    inside: Floats = np.clip(fractions, 0, 1)
    return inside**2 * (3 - 2 * inside)
