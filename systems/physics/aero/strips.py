"""Packs panels into strips, in the groups that the lifting line solves together."""

import math

from components.aero.surface import (
    NO_FLAP,
    Control,
    Flap,
    GroupRow,
    InfluenceRow,
    Spoiler,
    StripRow,
)
from components.base.math.scalars import GRAVITY_M_S2
from components.base.math.vectors import across, cross, dot, norm, unit
from components.base.tables import Span
from components.control.servo import ServoRow
from systems.packing.airframe import Airframe, packer
from systems.packing.planform import Cut, Wing, area_m2, centre_m, cluster
from systems.physics.aero.lattice import Lattice
from systems.physics.aero.sections import lift_line, pack_airfoil
from systems.physics.propulsion.swirl import straightening_m
from systems.world.atmosphere import SEA_LEVEL

_CRUISE_LIFT = 0.45
_SPLIT_EFFECT = 0.8  # of a plain flap's lift and moment: an estimate


@packer(StripRow)
def pack_strips(airframe: Airframe) -> None:
    packing = airframe.packing
    weight_n = airframe.mass_kg * GRAVITY_M_S2
    lifting_m2 = _CRUISE_LIFT * area_m2(airframe.planform.main)
    cruise_m_s = math.sqrt(2 * weight_n / (SEA_LEVEL.density_kg_m3 * (lifting_m2 or 1.0)))

    groups = [
        [wing for sheet in sheets for wing in sheet]
        for sheets in cluster(airframe.planform.sheets, _are_abreast)
    ]
    all_cuts: list[Cut] = []
    all_strips: list[StripRow] = []
    for wings in groups:
        cuts = [cut for wing in wings for cut in airframe.planform.cuts(wing.part)]
        strips = [_strip(airframe, cut, cruise_m_s) for cut in cuts]
        neighbour = max((g for g in groups if g is not wings), key=area_m2, default=wings)
        distance_m = max(abs((centre_m(neighbour) - centre_m(wings)).x), wings[0].mean_chord_m)
        rows = packing.extend(StripRow, strips)
        targets = Span(len(all_strips), len(all_strips) + len(strips))
        airframe.add(GroupRow(strips=rows, targets=targets, wake_distance_m=distance_m))
        all_cuts += cuts
        all_strips += strips
    if all_strips:
        lattice = Lattice(airframe.planform, all_cuts, all_strips)
        first = packing.extend(InfluenceRow, lattice.influences()).start
        for strip, moments in zip(all_strips, lattice.moments()):
            strip.lift_lead, strip.pitch_damping = moments
            strip.influences = Span(first, first := first + len(all_strips))


def _are_abreast(one: list[Wing], other: list[Wing]) -> bool:
    """Whether neither sheet lies clearly behind the other."""
    xs_m = [
        [w.point(s, c).x for w in sheet for s in (0, 1) for c in (0, 1)] for sheet in (one, other)
    ]
    return min(xs_m[0]) < max(xs_m[1]) and min(xs_m[1]) < max(xs_m[0])


def _strip(airframe: Airframe, cut: Cut, cruise_m_s: float) -> StripRow:
    wing, part, panel = cut.wing, cut.wing.part, cut.wing.panel
    forward, normal = part.axes @ panel.forward(cut.middle), cut.normal
    spanwise = cross(forward, normal)
    bound_m = wing.point(cut.stop, 0.25) - wing.point(cut.start, 0.25)
    sheet = airframe.planform.sheet_of(wing)
    aspect_ratio = airframe.planform.span_of_m(sheet) ** 2 / area_m2(sheet)
    reynolds = cruise_m_s * wing.mean_chord_m / SEA_LEVEL.viscosity_m2_s
    line = lift_line(panel.airfoil, reynolds)
    control, spoiler = cut.covered_by(Control), cut.covered_by(Spoiler)
    return StripRow(
        piece=airframe.piece(part, cut.middle),
        centre_m=wing.point(cut.middle, 0.25),
        bound_m=bound_m * math.copysign(1, dot(bound_m, spanwise)),
        forward=forward,
        normal=normal,
        spanwise=spanwise,
        chord_m=cut.chord_m,
        width_m=(cut.stop - cut.start) * panel.span_m,
        straightening_m=straightening_m(airframe.planform, cut),
        polars=pack_airfoil(airframe.packing, panel.airfoil, aspect_ratio),
        lift_slope_per_rad=line.slope_per_rad,
        zero_lift_rad=line.zero_lift_rad,
        servo=airframe.index_of(ServoRow, part, control[0]) if control else -1,
        flap=_flap(cut, control[1]) if control else NO_FLAP,
        spoiler_servo=airframe.index_of(ServoRow, part, spoiler[0]) if spoiler else -1,
        spoiler_chord=spoiler[1].chord if spoiler else 0.0,
    )


def _flap(cut: Cut, control: Control) -> Flap:
    """Glauert's thin-airfoil flap, with McCormick's drag.

    A split flap leaves the upper skin where it was, so it turns the chord line only half as far.
    """
    panel = cut.wing.panel
    chord, effect = panel.moving_share(control, cut.middle), _SPLIT_EFFECT if control.split else 1.0
    hinge_rad = math.acos(2 * chord - 1)
    hinge = unit(panel.hinge_point(control, 1) - panel.hinge_point(control, 0))
    return Flap(
        chord=chord / 2 if control.split else chord,
        streamwise=1.0 if chord == 1 else norm(across(hinge, panel.forward(0.5))),
        lift=effect * (1 - (hinge_rad - math.sin(hinge_rad)) / math.pi),
        moment_per_rad=-0.5 * effect * math.sin(hinge_rad) * (1 - math.cos(hinge_rad)),
        drag=1.7 * chord**1.38 * (1 - chord),
    )
