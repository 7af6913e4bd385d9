"""The turning of a slipstream, which carries away the propeller's torque."""

import math

from components.aero.strip import StripRow
from components.base.jit.kernel import kernel
from components.base.math.scalars import TINY, smoothstep
from components.base.math.vectors import FORWARD, ZERO, Vec, across, cross, dot, norm
from components.propulsion.propeller import Propeller, RotorRow
from components.structure.hull import Hull
from components.structure.part import Part
from systems.packing.airframe import Airframe
from systems.packing.planform import Cut, Planform, area_m2

# Blades carry a nearly even circulation, so the swirl is a free vortex with Scully's core.
_CORE = 0.35  # of the tube's radius: an estimate
_MOMENTUM = 1 - _CORE**2 * math.log(1 + _CORE**-2)  # that shape's mean of speed times radius
# By strip theory, the share of the torque that a surface across the tube would take out if it never
# ran short of air, for each radius of its chord and at a lift slope of 2π.
_STRAIGHTENING = 2 * (1 - _CORE * math.atan(1 / _CORE)) / _MOMENTUM
_HALVING_ASPECT_RATIO = 5.0  # of that slope. Each side lifts as a wing by itself, after Helmbold.
# Estimates of the angles between a hull and the tube across which the swirl is blown off the hull.
_CLINGING_COSINE, _SHED_COSINE = math.cos(math.radians(18)), math.cos(math.radians(40))


def guide_m(airframe: Airframe, part: Part, propeller: Propeller) -> Vec:
    """From the hub to the far end of the hulls that lie along its slipstream, if any do."""
    aft, ends_m = part.axes @ -FORWARD, [ZERO]
    for other, hull in airframe.having(Hull):
        own_m = [
            other.place(hull.point(hull.stations[end], 0, 0)) - part.origin_m for end in (0, -1)
        ]
        near_m, far_m = sorted(own_m, key=lambda end_m: dot(end_m, aft))
        is_along = dot(far_m - near_m, aft) > _CLINGING_COSINE * norm(far_m - near_m)
        if is_along and norm(across(near_m, aft)) < 0.75 * propeller.radius_m:
            ends_m.append(far_m)
    return max(ends_m, key=lambda end_m: dot(end_m, aft))


def straightening_m(planform: Planform, cut: Cut) -> float:
    """A strip's. A fin counts apart from a tailplane that it stands on."""
    upward = cut.wing.part.axes @ cut.wing.panel.upward
    level = [
        wing
        for wing in planform.sheet_of(cut.wing)
        if abs(dot(wing.part.axes @ wing.panel.upward, upward)) > 0.5
    ]
    aspect_ratio = sum(wing.panel.span_m for wing in level) ** 2 / area_m2(level)
    return _STRAIGHTENING * cut.chord_m * aspect_ratio / (aspect_ratio + _HALVING_ASPECT_RATIO)


@kernel
def lean(rotor: RotorRow, downstream: Vec) -> Vec:
    """How far the swirl's centre leaves the tube's, for each metre along the hull.

    Air can't cross a hull, so the hub's vortex stays wrapped round it, though a crossflow carries
    the tube aside. A fin then stands wholly on one side of the swirl, even with the tail down.
    """
    length_m = dot(rotor.guide_m, downstream)
    clinging = smoothstep(_SHED_COSINE, _CLINGING_COSINE, length_m / (norm(rotor.guide_m) + TINY))
    return across(rotor.guide_m, downstream) * (clinging / max(length_m, TINY))


@kernel
def swirl_m_s(rotor: RotorRow, aside_m: Vec, radius_m: float, through_m_s: float) -> Vec:
    """In a tube of this radius and speed, whose flow of angular momentum is then the torque."""
    flow_m3_s = math.pi * radius_m * radius_m * through_m_s
    spread_m2 = dot(aside_m, aside_m) + _CORE**2 * radius_m * radius_m
    return cross(rotor.axis, aside_m) * (rotor.swirl_m5_s2 / (_MOMENTUM * flow_m3_s * spread_m2))


@kernel
def felt_share(strip: StripRow, radius_m: float) -> float:
    """The front of a chord straightens the air for its back, so none takes out more than there is.

    What a surface does take out reaches those behind it as its wake, through the lifting line.
    """
    return radius_m / (radius_m + strip.straightening_m)
