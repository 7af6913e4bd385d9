"""Wings, tails and fins: their definition and their geometry."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from components.aero.airfoil import (
    Airfoil,
    NamedAirfoil,
)
from components.aero.hinged import Control, Hinged, Slat, Spoiler
from components.aero.outline import Point, Rib, along, rib_at, ribs_of
from components.base.component import Component
from components.base.definition import (
    Fraction,
    Length,
    Name,
    Number,
    mistake,
)
from components.base.math.scalars import clamp, lerp
from components.base.math.vectors import FORWARD, Vec

MOST_SWEEP_DEG = 85

Incidence = Annotated[Number, Field(ge=-45, le=45)]
Aft = Annotated[Number, Field(ge=-100, le=100)]


class Surface(Component, key="surface", example={"span_m": 0.25, "root_chord_m": 0.15}):
    """One flat panel. The entity's position is its root leading edge."""

    span_m: Length
    """Along the panel."""
    root_chord_m: Length | None = None
    """Needed unless the panel continues another."""
    tip_chord_m: Annotated[Number, Field(ge=0, le=200)] | None = None
    """The root's by default."""
    sweep_deg: Annotated[Number, Field(ge=-MOST_SWEEP_DEG, le=MOST_SWEEP_DEG)] = 0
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
    """On the leading edge. They may share their span with controls and spoilers."""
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
    def devices(self) -> tuple[Hinged | Slat, ...]:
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
