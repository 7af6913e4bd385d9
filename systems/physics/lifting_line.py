"""How strips feel each other.

Within a group the answer is immediate and linear, from a matrix solved whenever the shape changes.
Between groups it comes from the real circulation, late by the time the wake takes to arrive.
"""

import math

from components.base.kernel import kernel
from components.base.scalars import settled_share
from components.base.tables import Span, Table
from components.base.vectors import dot, rotation
from components.mass import BodyRow
from components.part import AircraftRow
from components.surface import GroupRow, InfluenceRow, StripRow
from systems.physics.tables import Tables


@kernel
def _from_group(
    tables: Tables, aircraft: AircraftRow, group: GroupRow, strip: StripRow
) -> Table[InfluenceRow]:
    """A strip's influences from the strips of one group."""
    first = aircraft.strips.start
    columns = Span(group.strips.start - first, group.strips.stop - first)
    return tables.influences[strip.influences][columns]


@kernel
def _share_a_body(tables: Tables, one: StripRow, other: StripRow) -> bool:
    return tables.pieces[one.piece].body == tables.pieces[other.piece].body


@kernel
def _gain_m(strip: StripRow) -> float:
    """Circulation for each m/s of flow through the strip."""
    return 0.5 * strip.chord_m * strip.lift_slope_per_rad


@kernel
def solve_group(tables: Tables, aircraft: AircraftRow, group: GroupRow) -> None:
    """With Γ = source - K·w and w = A·Γ, the downwash is w = K⁻¹·(1 - (1 + K·A)⁻¹)·source."""
    strips = tables.strips[group.strips]
    for row, strip in enumerate(strips):
        for column, influence in enumerate(_from_group(tables, aircraft, group, strip)):
            coupling = influence.lattice if _share_a_body(tables, strip, strips[column]) else 0.0
            influence.solved = (row == column) + _gain_m(strip) * coupling
    _invert(tables, aircraft, group)
    for row, strip in enumerate(strips):
        for column, influence in enumerate(_from_group(tables, aircraft, group, strip)):
            influence.solved = ((row == column) - influence.solved) / _gain_m(strip)


@kernel
def _invert(tables: Tables, aircraft: AircraftRow, group: GroupRow) -> None:
    """Gauss and Jordan's elimination, in place. The diagonal dominates, so it needs no pivoting."""
    strips = tables.strips[group.strips]
    for pivot, pivot_strip in enumerate(strips):
        pivot_row = _from_group(tables, aircraft, group, pivot_strip)
        scale = 1.0 / pivot_row[pivot].solved
        pivot_row[pivot].solved = 1.0
        for influence in pivot_row:
            influence.solved *= scale
        for index, strip in enumerate(strips):
            row = _from_group(tables, aircraft, group, strip)
            factor = row[pivot].solved
            if index != pivot and factor != 0.0:
                row[pivot].solved = 0.0
                for influence, pivots in zip(row, pivot_row):
                    influence.solved -= factor * pivots.solved


@kernel
def downwash_m_s(tables: Tables, aircraft: AircraftRow, group: GroupRow, strip: StripRow) -> float:
    total_m_s = 0.0
    strips = tables.strips[group.strips]
    for index, influence in enumerate(_from_group(tables, aircraft, group, strip)):
        total_m_s += influence.solved * strips[index].source_m2_s
    return total_m_s * strip.attachment


@kernel
def _left_by_ground(aircraft: AircraftRow, body: BodyRow) -> float:
    """The share of its downwash that the wing keeps near the ground (Hoerner and Borst's fit)."""
    below_m = dot(rotation(body.motion.attitude) @ (aircraft.wing_m - body.cg_m), body.ground_down)
    spans = max(body.height_m - below_m, 0.0) / aircraft.wing_span_m
    power = 33.0 * spans * math.sqrt(spans)
    return power / (1.0 + power)


@kernel
def shed_wakes(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airspeed_m_s: float, step_s: float
) -> None:
    """Carry the last step's circulation to the strips that it acts on."""
    if aircraft.strips.start == aircraft.strips.stop:
        return
    kept = _left_by_ground(aircraft, body)
    for group in tables.groups[aircraft.groups]:
        arrived = settled_share(step_s * max(airspeed_m_s, 1.0) / group.wake_distance_m)
        for strip in tables.strips[group.strips]:
            if tables.pieces[strip.piece].body != body.index:
                continue
            trailing_m_s, wake_m_s = _felt_m_s(tables, aircraft, group, strip)
            strip.wake_m_s += (wake_m_s * kept - strip.wake_m_s) * arrived
            strip.trailing_m_s = trailing_m_s
            # The ground's image of the wake is an upwash, which adds lift and takes away drag.
            strip.breeze_m_s += strip.normal * (trailing_m_s * (1.0 - kept) - strip.wake_m_s)


@kernel
def _felt_m_s(
    tables: Tables, aircraft: AircraftRow, own: GroupRow, strip: StripRow
) -> tuple[float, float]:
    """The downwash from the trailing vortices of its own group, and that from all other groups."""
    trailing_m_s, wake_m_s = 0.0, 0.0
    for group in tables.groups[aircraft.groups]:
        strips = tables.strips[group.strips]
        is_own = group.strips.start == own.strips.start
        for index, influence in enumerate(_from_group(tables, aircraft, group, strip)):
            other = strips[index]
            if _share_a_body(tables, strip, other):
                if is_own:
                    trailing_m_s += influence.trailing * other.circulation_m2_s
                else:
                    wake_m_s += influence.lattice * other.circulation_m2_s
    return trailing_m_s * strip.attachment, wake_m_s * strip.attachment
