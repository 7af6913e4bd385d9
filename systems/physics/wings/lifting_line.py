"""How strips feel each other.

Within a group the answer is immediate and linear, from a matrix solved whenever the shape changes.
Between groups it comes from the real circulation, late by the time the wake takes to arrive.
"""

import math

from components.aero.airfoil import Coefficients
from components.aero.strip import GroupRow, InfluenceRow, StripRow
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.lanes import abreast_on
from components.base.math.scalars import TINY, clamp, settled_share
from components.base.math.vectors import dot, norm, rotation
from components.base.tables import Table
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.dynamics.airflow import Airflow

_STALL_LOSS = 0.5  # about the share of its ideal lift that a stalled strip lacks


@kernel
def _on_group(tables: Tables, group: GroupRow, strip: StripRow) -> Table[InfluenceRow]:
    """A strip's influences on the strips of one group."""
    return tables[InfluenceRow][strip.influences][group.targets]


@kernel
def _gain_m(strip: StripRow) -> float:
    """Circulation for each m/s of flow through the strip."""
    return 0.5 * strip.chord_m * strip.lift_slope_per_rad


@kernel
def solve_group(tables: Tables, group: GroupRow) -> None:
    """With Γ = source - K·w and w = A·Γ, the downwash is w = K⁻¹·(1 - (1 + K·A)⁻¹)·source."""
    strips = tables[StripRow][group.strips]
    for column, source in enumerate(strips):
        for row, influence in enumerate(_on_group(tables, group, source)):
            coupling = influence.lattice if source.body == strips[row].body else 0.0
            influence.solved = (row == column) + _gain_m(strips[row]) * coupling
    _invert(tables, group)
    for column, source in enumerate(strips):
        for row, influence in enumerate(_on_group(tables, group, source)):
            influence.solved = ((row == column) - influence.solved) / _gain_m(strips[row])


@kernel
def _invert(tables: Tables, group: GroupRow) -> None:
    """Gauss and Jordan's elimination, in place. The diagonal dominates, so it needs no pivoting."""
    strips = tables[StripRow][group.strips]
    for pivot, pivot_strip in enumerate(strips):
        pivot_row = _on_group(tables, group, pivot_strip)
        scale = 1.0 / pivot_row[pivot].solved
        pivot_row[pivot].solved = 1.0
        for influence in pivot_row:
            influence.solved *= scale
        for index, strip in enumerate(strips):
            row = _on_group(tables, group, strip)
            factor = row[pivot].solved
            if index != pivot and factor != 0.0:
                row[pivot].solved = 0.0
                for influence, pivots in zip(row, pivot_row):
                    influence.solved -= factor * pivots.solved


@kernel
def downwash_m_s(tables: Tables, group: GroupRow, place: int) -> float:
    """At a place in the group, from the group itself."""
    total_m_s = 0.0
    for source in tables[StripRow][group.strips]:
        total_m_s += _on_group(tables, group, source)[place].solved * source.source_m2_s
    return total_m_s


@kernel
def feel_stall(tables: Tables, group: GroupRow, place: int) -> None:
    """What the group's stalled strips do to the strip at a place in it."""
    strips, relief_m_s, contagion = tables[StripRow][group.strips], 0.0, 0.0
    for source in strips:
        if source.separation > 0.0:
            influence = _on_group(tables, group, source)[place]
            relief_m_s += influence.solved * (_STALL_LOSS * source.separation * source.source_m2_s)
            contagion += influence.nearness * source.separation
    strips[place].relief_m_s, strips[place].contagion = relief_m_s, contagion


@kernel
def spread_flaps(tables: Tables, group: GroupRow, place: int) -> None:
    """A flap's lift spreads along the span, and what it adds to the greatest lift spreads with it.

    Otherwise the wing beside a flap would stall at once, and the flap's own ends never.
    """
    strips, downwash_rad = tables[StripRow][group.strips], 0.0
    for source in strips:
        if source.felt_rad != 0.0:
            peak_m = _gain_m(source) * _peak_rad(source)
            downwash_rad += _on_group(tables, group, source)[place].solved * peak_m
    strip = strips[place]
    own_rad = _peak_rad(strip)
    moved_rad = (own_rad - downwash_rad) / (1.0 - strip.downwash_share) - own_rad
    strip.flap_rad -= moved_rad
    strip.extra += Coefficients(strip.lift_slope_per_rad * moved_rad, 0.0, 0.0)


@kernel
def _peak_rad(strip: StripRow) -> float:
    """The angle of attack that is worth what its flap adds to its greatest lift."""
    hinged_rad = strip.flap.peak_lift * strip.felt_rad
    return hinged_rad + strip.extension * (hinged_rad + strip.stall.high - strip.zero_lift_rad)


@kernel
def _wing_height_m(aircraft: AircraftRow, body: BodyRow) -> float:
    below_m = dot(rotation(body.motion.attitude) @ (aircraft.wing_m - body.cg_m), body.ground_down)
    return max(body.height_m - below_m, 0.0)


@kernel
def _left_by_ground(spans: float) -> float:
    """The share of its downwash that the wing keeps near the ground (Hoerner and Borst's fit)."""
    power = 33.0 * spans * math.sqrt(spans)
    return power / (1.0 + power)


@system(StripRow)
def shed_wakes(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow, step_s: float
) -> None:
    """Carry the last step's circulation to the strips that it acts on."""
    height_m, airspeed_m_s = _wing_height_m(aircraft, body), norm(airflow.velocity_m_s)
    kept = _left_by_ground(height_m / aircraft.wing_span_m)
    for group in aircraft[GroupRow]:
        arrived = settled_share(step_s * max(airspeed_m_s, 1.0) / group.wake_distance_m)
        strips = tables[StripRow][group.strips]
        for place in abreast_on(strips, body.index):
            strip = strips[place]
            trailing_m_s, wake_m_s = _felt_m_s(tables, aircraft, body, group, place)
            trailing_m_s, wake_m_s = trailing_m_s * strip.attachment, wake_m_s * strip.attachment
            strip.wake_m_s += (wake_m_s * kept - strip.wake_m_s) * arrived
            # A step in the loading, as at the edge of a stall, would make it as large as it liked.
            trailing_m_s = clamp(trailing_m_s, -0.5 * strip.speed_m_s, 0.5 * strip.speed_m_s)
            strip.trailing_m_s = trailing_m_s
            # The ground's image of the wake is an upwash, which adds lift and takes away drag.
            # It is twice the height away, so it can't be as sharp as a narrow strip's own downwash.
            most_m_s = abs(strip.circulation_m2_s) * (1.0 / (math.tau * height_m + TINY))
            upwash_m_s = clamp(trailing_m_s * (1.0 - kept), -most_m_s, most_m_s)
            strip.breeze_m_s += strip.normal * (upwash_m_s - strip.wake_m_s)


@kernel
def _felt_m_s(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, own: GroupRow, place: int
) -> tuple[float, float]:
    """The downwash from the trailing vortices of its own group, and that from all other groups."""
    trailing_m_s, wake_m_s = 0.0, 0.0
    for group in aircraft[GroupRow]:
        for source in tables[StripRow][group.strips]:
            if source.body == body.index:
                influence = _on_group(tables, own, source)[place]
                if group.strips.start == own.strips.start:
                    trailing_m_s += influence.trailing * source.circulation_m2_s
                else:
                    wake_m_s += influence.lattice * source.circulation_m2_s
    return trailing_m_s, wake_m_s


@system()
def resolve_wings(tables: Tables, aircraft: AircraftRow) -> None:
    aircraft.is_reshaped = False
    for group in aircraft[GroupRow]:
        solve_group(tables, group)


@system()
def resolve_if_reshaped(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    if aircraft.is_reshaped:
        resolve_wings(tables, aircraft)
