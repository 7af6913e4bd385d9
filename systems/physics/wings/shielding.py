"""The slow air behind stalled strips, which blankets a tail in a deep stall and a fin in a spin.

The wake's width and depth follow Silverstein and Katzoff (NACA Report 651).
"""

import math

from components.aero.strip import StripRow
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.lanes import abreast_on, any_of, pick
from components.base.math.scalars import TINY, smoothstep
from components.base.math.vectors import Vec, cross, dot, unit
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.dynamics.airflow import Airflow, flow_at

_LEAST_SEPARATION = 0.02
_DEEPEST = 0.6  # an estimate: the most of its dynamic pressure that a wake loses


@system(StripRow)
def shield_strips(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow, step_s: float
) -> None:
    if body.index != aircraft.pieces.start:
        return
    strips = aircraft[StripRow]
    for source in strips:
        if source.body == body.index and source.separation > _LEAST_SEPARATION:
            downstream = unit(flow_at(airflow, source.centre_m - body.cg_m))
            for place in abreast_on(strips, body.index):
                _shield(strips[place], source, downstream, body, airflow)


@kernel
def _shield(
    strip: StripRow, source: StripRow, downstream: Vec, body: BodyRow, airflow: Airflow
) -> None:
    offset_m = _middle_m(strip) - _middle_m(source)
    is_own = (strip.sheet == source.sheet) & (abs(dot(strip.normal, source.normal)) > 0.7)
    behind = pick(is_own, 0.0, dot(offset_m, downstream) / source.chord_m)
    if any_of(strip, behind > 0.0):
        slowing = _slowing(source, downstream, offset_m, max(behind, 0.0)) * (1.0 - strip.shielding)
        strip.breeze_m_s -= flow_at(airflow, strip.centre_m - body.cg_m) * slowing
        strip.shielding += slowing


@kernel
def _middle_m(strip: StripRow) -> Vec:
    return strip.centre_m - strip.forward * (0.25 * strip.chord_m)


@kernel
def _slowing(source: StripRow, downstream: Vec, offset_m: Vec, behind: float) -> float:
    """The share of its speed that the air has lost, so many chords behind a strip."""
    steepness = abs(dot(downstream, source.normal))
    drag = (source.separation - _LEAST_SEPARATION) * steepness * (0.5 + 0.7 * steepness)
    half_height = math.sqrt((0.55 * steepness) ** 2 + 0.46 * drag * behind + 0.01)
    depth = min(1.1 * drag / half_height, _DEEPEST) * smoothstep(0.0, 0.25, behind)
    upward = unit(cross(downstream, source.spanwise) + source.normal * TINY)
    half_width_m = source.width_m + half_height * source.chord_m
    lost = depth * _bump(dot(offset_m, upward) / (half_height * source.chord_m))
    aside = _bump(dot(offset_m, cross(upward, downstream)) / half_width_m)
    # Strips share the wake that they make together. The bump's area is 16/15.
    return -0.5 * _log_left(lost) * aside * source.width_m / half_width_m * (15 / 16)


@kernel
def _log_left(lost: float) -> float:
    """ln(1 - lost), roughly, so that neighbours' shares multiply up to the whole."""
    return -lost / math.sqrt(1.0 - lost)


@kernel
def _bump(place: float) -> float:
    inside = max(1.0 - place * place, 0.0)
    return inside * inside
