"""Wings, tails and fins: their definition, their geometry and the strips they are cut into."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from components.aero.airfoil import NO_COEFFICIENTS, NO_RANGE, Airfoil, Coefficients, NamedAirfoil, Range, Stall
from components.aero.outline import Point, Rib, along, rib_at, ribs_of
from components.base.component import Component
from components.base.definition import (
    Definition,
    Flag,
    Fraction,
    Length,
    Name,
    Number,
    Signed,
    mistake,
)
from components.base.math.scalars import clamp, lerp
from components.base.math.vectors import FORWARD, NO_LOAD, ZERO, Vec, Wrench
from components.base.tables import NO_ROWS, ColumnRow, Row, Span, State
from components.control.channels import Mix
from components.control.servo import Servo

Incidence = Annotated[Number, Field(ge=-45, le=45)]
Aft = Annotated[Number, Field(ge=-100, le=100)]


class Spanned(Definition):
    span: tuple[Fraction, Fraction] = (0, 1)
    """Where it starts and ends, as fractions of the panel from root to tip."""

    @model_validator(mode="after")
    def _check_span(self) -> Self:
        if self.span[1] - self.span[0] < 0.01:
            raise mistake("should run from a smaller fraction to a larger one.", "span")
        return self


class Hinged(Spanned):
    mix: Mix
    chord: Annotated[Number, Field(ge=0.02, le=1)] = 0.25
    """The fraction of the chord that moves; 1 is all-moving."""
    travel_deg: Annotated[Number, Field(ge=0, le=90)] = 20
    """To each side."""
    differential: Signed = 0
    """The share of travel taken away when it goes down; if negative, when it goes up."""
    split: Flag = False
    """Only the lower skin moves, and only down."""
    servo: Servo = Servo()


class Control(Hinged):
    """A hinged part of a surface. Positive is trailing edge down, turning with the dihedral."""

    slotted: Flag = False
    """Going down opens a slot ahead of it, which keeps the flow on to a larger angle."""
    fowler: Flag = False
    """A slotted flap that also runs aft, by its own chord at full travel. It only goes down."""

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if self.split and (self.slotted or self.fowler):
            raise mistake("can't go with 'slotted' or 'fowler'. Choose one kind of flap.", "split")
        if (self.slotted or self.fowler) and self.chord > 0.5:
            raise mistake("should be at most 0.5 for a slotted or a Fowler flap.", "chord")
        return self


class Slat(Spanned):
    """A slotted leading edge, which puts off the stall to a higher angle."""

    chord: Annotated[Number, Field(ge=0.05, le=0.3)] = 0.15
    """As a fraction of the panel's."""
    travel_deg: Annotated[Number, Field(ge=1, le=45)] = 25
    """How far it droops when it is out."""
    mix: Mix | None = None
    """What puts it out. With none it is fixed, and always out."""
    servo: Servo = Servo()


class Spoiler(Hinged):
    """A plate that rises from the top of a wing. It takes away lift and adds drag."""

    mix: Mix = Mix(airbrake=1)
    span: tuple[Fraction, Fraction] = (0.2, 0.6)
    """Where it starts and ends, as fractions of the panel from root to tip."""
    chord: Annotated[Number, Field(ge=0.02, le=0.5)] = 0.15
    """Its width, as a fraction of the panel's chord."""
    travel_deg: Annotated[Number, Field(ge=0, le=90)] = 70
    """When it is fully up."""


class Surface(Component, key="surface", example={"span_m": 0.25, "root_chord_m": 0.15}):
    """One flat panel. The entity's position is its root leading edge."""

    span_m: Length
    """Along the panel."""
    root_chord_m: Length | None = None
    """Needed unless the panel continues another."""
    tip_chord_m: Annotated[Number, Field(ge=0, le=200)] | None = None
    """The root's by default."""
    sweep_deg: Annotated[Number, Field(ge=-85, le=85)] = 0
    """Of the leading edge; positive is aft."""
    dihedral_deg: Annotated[Number, Field(ge=-180, le=180)] = 0
    """90 is a fin."""
    incidence_deg: Incidence | None = None
    """At the root; 0 by default, or that of the tip that it continues."""
    twist_deg: Incidence = 0
    """The tip's incidence minus the root's."""
    airfoil: NamedAirfoil | None = None
    """A flat plate by default, or the section of the panel it continues."""
    controls: Annotated[tuple[Control, ...], Field(max_length=8)] = ()
    """Its hinged parts, whose spans may not overlap."""
    spoilers: Annotated[tuple[Spoiler, ...], Field(max_length=8)] = ()
    """They may share their span with controls."""
    slats: Annotated[tuple[Slat, ...], Field(max_length=4)] = ()
    """So may these."""
    continues: Name | None = None
    """Starts it at that panel's tip, with its chord and incidence."""
    outline: (
        Annotated[tuple[tuple[Fraction, Aft], ...], Field(min_length=3, max_length=256)] | None
    ) = None
    """Corners traced from a plan, in place of taper and sweep: how far out, as a fraction of the
    span, and how far aft of the entity's position, in root chords."""
    hinge: tuple[tuple[Aft, Aft], tuple[Aft, Aft]] | None = None
    """Two such points. The controls move what lies behind the line through them."""

    @model_validator(mode="after")
    def _check_tracing(self) -> Self:
        if self.hinge and abs(self.hinge[0][0] - self.hinge[1][0]) < 0.01:
            raise mistake("should run along the span. Move its points apart.", "hinge")
        if self.hinge and not self.controls:
            raise mistake("has nothing to move. Add 'controls', or remove it.", "hinge")
        if not self.outline:
            return self
        if self.tip_chord_m is not None or self.sweep_deg:
            raise mistake(
                "gives the taper and sweep. Remove 'tip_chord_m' and 'sweep_deg'.", "outline"
            )
        ribs = ribs_of(self.outline)
        if not ribs or ribs[0].out > 0 or ribs[-1].out < 1:
            raise mistake("should reach from the root, at 0, to the tip, at 1.", "outline")
        for inner, outer in pairwise(ribs):
            if max(inner.back - inner.front, outer.back - outer.front) < 1e-9:
                message = f"has no chord at {inner.out:g} of the span. List its corners in order."
                raise mistake(message, "outline")
        return self

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.root_chord_m is None and self.continues is None:
            raise mistake("is missing. Add it, or name the panel it 'continues'.", "root_chord_m")
        for key in ("controls", "spoilers", "slats"):
            for inner, outer in pairwise(sorted(hinged.span for hinged in getattr(self, key))):
                if outer[0] < inner[1]:
                    message = (
                        f"the spans {list(inner)} and {list(outer)} overlap. "
                        "For one surface with two jobs, put both channels in one mix."
                    )
                    raise mistake(message, key)
        return self


@dataclass(frozen=True)
class Panel:
    """A surface with every default worked out. Spawning adds it beside the `Surface`.

    Places are fractions, of the span from the root and of the chord from the leading edge, and
    vectors are in the entity's own axes.
    """

    span_m: float
    root_chord_m: float
    tip_chord_m: float
    sweep_rad: float
    dihedral_rad: float
    root_incidence_rad: float
    tip_incidence_rad: float
    airfoil: Airfoil
    controls: tuple[Control, ...]
    spoilers: tuple[Spoiler, ...] = ()
    slats: tuple[Slat, ...] = ()
    ribs_m: tuple[Rib, ...] = ()
    """Of a traced shape, which then stands for the chords and the sweep."""
    hinge_m: tuple[Point, Point] | None = None
    """Both go out in fractions of the span, and aft in metres."""

    @property
    def hinged(self) -> tuple[Hinged, ...]:
        return self.controls + self.spoilers

    @property
    def devices(self) -> tuple[Spanned, ...]:
        """In the order that their servos are numbered."""
        return self.hinged + self.slats

    @property
    def outward(self) -> Vec:
        return Vec(0.0, math.cos(self.dihedral_rad), -math.sin(self.dihedral_rad))

    @property
    def upward(self) -> Vec:
        """Toward the side that lifts, before incidence."""
        return Vec(0.0, -math.sin(self.dihedral_rad), -math.cos(self.dihedral_rad))

    def chord_m(self, span: float) -> float:
        if self.ribs_m:
            rib_m = rib_at(self.ribs_m, span)
            return rib_m.back - rib_m.front
        return lerp(self.root_chord_m, self.tip_chord_m, span)

    def setback_m(self, span: float) -> float:
        """How far aft of the entity's position the leading edge lies."""
        if self.ribs_m:
            return rib_at(self.ribs_m, span).front
        return math.tan(self.sweep_rad) * (span * self.span_m)

    def stretches(self, start: float = 0.0, stop: float = 1.0) -> list[tuple[float, float]]:
        """The straight-edged stretches that make up this part of the span."""
        corners = {rib.out for rib in self.ribs_m if start < rib.out < stop}
        return list(pairwise([start, *sorted(corners), stop]))

    def moving_share(self, control: Control, span: float) -> float:
        """The fraction of the chord that a control moves here."""
        if not self.hinge_m:
            return control.chord
        fixed_m = along(*self.hinge_m, span) - self.setback_m(span)
        return clamp(1 - fixed_m / max(self.chord_m(span), 1e-9), 0.0, 1.0)

    def hinge_point(self, control: Control, span: float) -> Vec:
        if not self.hinge_m:
            return self.point(span, 1 - control.chord)
        fixed_m = along(*self.hinge_m, span) - self.setback_m(span)
        return self.point(span, 0) - self.forward(span) * fixed_m

    def area_m2(self, start: float = 0.0, stop: float = 1.0) -> float:
        stretches = self.stretches(start, stop)
        return sum(self.chord_m((a + b) / 2) * (b - a) for a, b in stretches) * self.span_m

    def incidence_rad(self, span: float) -> float:
        return lerp(self.root_incidence_rad, self.tip_incidence_rad, span)

    def forward(self, span: float) -> Vec:
        """Along the chord, toward the leading edge."""
        angle_rad = self.incidence_rad(span)
        return FORWARD * math.cos(angle_rad) + self.upward * math.sin(angle_rad)

    def normal(self, span: float) -> Vec:
        angle_rad = self.incidence_rad(span)
        return self.upward * math.cos(angle_rad) - FORWARD * math.sin(angle_rad)

    def point(self, span: float, chord: float) -> Vec:
        leading_edge_m = self.outward * (span * self.span_m) - FORWARD * self.setback_m(span)
        return leading_edge_m - self.forward(span) * (chord * self.chord_m(span))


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
    trail: float = 0.0
    """How far behind the apex it is, from 0 to 1."""
    draining: float = 1.0
    strake: float = 0.0
    """The sweep that a strake's vortex lends to it, in radians."""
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
    bound_m: Vec
    """That line from edge to edge, pointing the way of `spanwise`."""
    forward: Vec
    normal: Vec
    spanwise: Vec
    """A nose-up moment turns about it."""
    chord_m: float
    width_m: float
    straightening_m: float
    """The radius of the slipstream whose swirl it would half take out."""
    out_m: float
    """From the middle of its sheet, along `spanwise`."""
    polars: Span
    lift_slope_per_rad: float
    zero_lift_rad: float
    least_drag: float
    stall_scale: float = 1.0
    """Its stalling angles over its section's, from the sweep."""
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
    flap_rad: float = 0.0
    """The angle of attack that its flap adds in attached flow."""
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
