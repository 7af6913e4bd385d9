"""The strips that panels are cut into, as the step reads them."""

import math
from typing import NamedTuple

from components.aero.airfoil import NO_COEFFICIENTS, NO_RANGE, Coefficients, Range, Stall
from components.base.math.vectors import NO_LOAD, ZERO, Vec, Wrench
from components.base.tables import NO_ROWS, ColumnRow, Row, Span, State


class Flap(NamedTuple):
    """A hinged trailing edge, as its strip feels it. `pack_flap` says where each comes from."""

    chord: float = 0.0
    streamwise: float = 0.0
    """The angle that the air meets for each radian about a swept hinge."""
    per_knee_rad: float = 0.0
    """Over the angle at which the flow leaves its upper side."""
    upper: float = 0.0
    lower: float = 0.0
    """What each side does at small angles, as shares of thin-airfoil theory."""
    lift: float = 0.0
    """The angle of attack that each radian is worth, in that theory."""
    peak_lift: float = 0.0
    """The part of that which raises the greatest lift. The rest brings the stall nearer."""
    stalled_lift: float = 0.0
    """The angle of attack that each radian is worth in separated flow."""
    moment_per_rad: float = 0.0
    drag: float = 0.0
    extension_per_rad: float = 0.0
    """Of the strip's chord."""


class Turn(NamedTuple):
    angle_rad: float = 0.0
    sine: float = 0.0
    cosine: float = 1.0


class Windward(NamedTuple):
    """How far a strip's lift moves toward the wind for each radian of sideslip."""

    gentle_m: float = 0.0
    hard_m: float = 0.0
    """At low and at high lift."""
    stalled_m: float = 0.0
    drift: float = 0.0
    """And the share by which it stalls earlier."""


class HullFlow(NamedTuple):
    """What hulls do to the air at a strip."""

    upwash: float = 0.0
    """Along its normal, for each m/s of air that crosses them to the right."""
    slowing: float = 0.0
    """The share of the airspeed that is lost in their boundary layers."""
    lee: float = 0.0
    """The share of a sideslip that their vortices keep from it; negative if it is below them."""
    corner: float = 0.0
    """The share by which it stalls early, next to one."""


class Edge(NamedTuple):
    """A strip's leading edge and tip. Suctions are coefficients, and `cl` is that of its angle."""

    downstream: Vec = ZERO
    """Along the leading edge, away from the apex."""
    sweep_rad: float = 0.0
    strake_rad: float = 0.0
    """The part of that which a strake's vortex lends to it."""
    rake: float = 0.0
    """How far its vortex depends on a straighter wing ahead of it, and goes when that stalls."""
    trail: float = 0.0
    """How far behind the apex it is, from 0 to 1."""
    draining: float = 1.0
    """What the flow along the span multiplies its stalling angle and its stalled lift by."""
    thrust_per_lift2: float = 0.0
    """The forward pull of the edge's suction in ideal flow, over cl²."""
    most_thrust: float = 0.0
    """What it can hold before the flow leaves it."""
    vortex_gain: float = 0.0
    """The normal force that a vortex makes of each unit of thrust lost."""
    tip_gain: float = 0.0
    """The normal force of a vortex along the tip, over cl²."""
    tip_onset_rad: float = 0.0


class StripRow(ColumnRow):
    """A spanwise slice of a panel, with its own airflow."""

    piece: int
    sheet: int
    """The same for strips whose panels join up."""
    centre_m: Vec
    """On the quarter-chord line."""
    bound: Vec
    """That line from edge to edge, over its width, pointing the way of `spanwise`."""
    forward: Vec
    normal: Vec
    spanwise: Vec
    """A nose-up moment turns about it."""
    chord_m: float
    width_m: float
    straightening_m: float
    """The radius of the slipstream whose swirl it would half take out."""
    polars: Span
    lift_slope_per_rad: float
    zero_lift_rad: float
    least_drag: float
    edge: Edge = Edge()
    windward: Windward = Windward()
    hull_flow: HullFlow = HullFlow()
    servo: int = -1
    flap: Flap = Flap()
    spoiler_servo: int = -1
    spoiler_chord: float = 0.0
    slat_servo: int = -1
    slat_rad: float = 0.0
    """The droop of a fixed slat."""
    slat_gain: float = 0.0
    """The share by which each radian of droop puts off the stall."""
    lift_lead: float = 0.0
    """How far ahead of the quarter chord its attached lift acts, in chords."""
    pitch_damping: float = math.pi / 8
    """-cm for each unit of q·c/V. A stubby surface has less than this, a thin airfoil's."""
    downwash_share: float = 0.0
    """Of its angle of attack, what its own sheet's downwash takes."""
    shelter: float = 0.0
    """How much greater its sheet's mean angle is than its own, as a share. A tip has much."""
    influences: Span = NO_ROWS
    """How it acts on each strip of its aircraft."""
    body: int = 0
    """That of its piece."""

    separation: State[float] = 0.0
    vortex: State[float] = 0.0
    """How whole the vortex along a swept leading edge is here, from 0 to 1."""
    circulation_m2_s: State[float] = 0.0
    """What it sheds into the wake."""
    wake_m_s: State[float] = 0.0
    """The downwash from other groups, which takes time to arrive."""
    alpha_rad: State[float] = 0.0
    """In its section's table, if the whole wing were unstalled. This decides the stall."""
    is_off_table: State[bool] = False
    """Its angle or its Reynolds number is outside its section's data."""
    attachment: State[float] = 0.0
    """How far the lifting line holds: 1 in forward flow, 0 broadside or backwards."""

    # Written in each step.
    breeze_m_s: Vec = ZERO
    """The air's motion here beyond the body's wind: gusts across the span, slipstream, wake."""
    trailing_m_s: float = 0.0
    """The downwash from its own group's trailing vortices, which tilts its lift back."""
    shielding: float = 0.0
    """The share of its airspeed that it loses in the wakes of stalled strips."""
    relief_m_s: float = 0.0
    """The downwash that the stalled strips of its group no longer make."""
    shortfall_rad: float = 0.0
    """The downwash that is lacking because its section's lift curve bends below its line."""
    contagion: float = 0.0
    """How far the flow has separated near it."""
    felt_rad: float = 0.0
    """The angle of an ideal flap that would do as much as its own."""
    flap_rad: float = 0.0
    """The angle of attack that flaps add in attached flow."""
    turn: Turn = Turn()
    """Of its chord line, by its flap."""
    stalled_flap_rad: float = 0.0
    """The angle of attack that its flap adds beyond that in separated flow."""
    extra: Coefficients = NO_COEFFICIENTS
    """What its flap, spoiler and slat add beyond that while the flow is attached."""
    extension: float = 0.0
    squeeze: Range = Range(1.0, 1.0)
    """From its angle of attack to its section's, when negative and when positive."""
    stall: Stall = Stall()
    polar_blend: float = 0.0
    """Its way from the slower polar to the faster."""
    degree: int = 0
    below: Coefficients = NO_COEFFICIENTS
    above: Coefficients = NO_COEFFICIENTS
    """Its section at the whole degrees around its angle, kept while it stays between them."""

    # The two polars around its Reynolds number, looked up anew when it leaves what they serve.
    serves: Range = NO_RANGE
    reynolds: Range = NO_RANGE
    per_log_reynolds: float = 0.0
    slower: int = 0
    faster: int = 0
    """The first section of each."""
    slower_rad: Range = NO_RANGE
    faster_rad: Range = NO_RANGE
    slower_stall: Stall = Stall()
    faster_stall: Stall = Stall()

    # Written in each stage.
    flow_m_s: Vec = ZERO
    speed_m_s: State[float] = 0.0
    """The part of that flow which lies in the plane of its section."""
    source_m2_s: State[float] = 0.0
    """The circulation it would have with no downwash and no stall."""
    load: Wrench = NO_LOAD
    """About its body's centre of gravity."""


class GroupRow(Row):
    """Strips near enough to feel each other at once, such as a wing or a tail with its fin."""

    strips: Span
    targets: Span
    """The same strips, counted from their aircraft's first."""
    wake_distance_m: float
    """How far the wake of the other groups travels to reach it."""


class InfluenceRow(ColumnRow):
    """The downwash at a strip for each unit of circulation on the one that owns it, per metre."""

    lattice: float
    """At its three-quarter chord, less its own two-dimensional part."""
    trailing: float
    """At its bound vortex, from the wake alone."""
    nearness: float
    """The share of the flow round it that the owner makes up, if the two are of one sheet."""
    solved: float = 0.0
    """For each unit of `source_m2_s`, once the group's strips have all answered each other."""
