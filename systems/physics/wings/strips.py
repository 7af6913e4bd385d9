"""Packs panels into strips, in the groups that the lifting line solves together."""

import math

from components.aero.hinged import Control, Slat, Spoiler
from components.aero.strip import GroupRow, InfluenceRow, StripRow
from components.base.math.scalars import GRAVITY_M_S2
from components.base.math.vectors import cross, dot
from components.base.tables import Span
from components.control.servo import ServoRow
from systems.packing.airframe import Airframe, packer
from systems.packing.planform import Cut, Wing, area_m2, centre_m, cluster
from systems.physics.propulsion.swirl import straightening_m
from systems.physics.wings.flaps import pack_flap, slat_lift_per_rad
from systems.physics.wings.hull_flow import hull_flow
from systems.physics.wings.lattice import Lattice
from systems.physics.wings.sections import lift_line, pack_airfoil
from systems.physics.wings.sideslip import pack_windward
from systems.physics.wings.vortex import pack_edge
from systems.world.atmosphere import SEA_LEVEL

_CRUISE_LIFT = 0.45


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
        _join(airframe, all_cuts, all_strips)


def _join(airframe: Airframe, cuts: list[Cut], strips: list[StripRow]) -> None:
    """Fills in all that follows from how the strips feel each other."""
    lattice = Lattice(airframe.planform, cuts, strips)
    first = airframe.packing.extend(InfluenceRow, lattice.influences()).start
    for strip, moments, shares in zip(strips, lattice.moments(), lattice.downwash_shares()):
        strip.lift_lead, strip.pitch_damping = moments
        strip.downwash_share, strip.shelter = shares
        strip.influences = Span(first, first := first + len(strips))
    thrusts = lattice.thrusts([strip.lift_lead for strip in strips])
    for strip, thrust in zip(strips, thrusts):
        strip.edge = strip.edge._replace(thrust_per_lift2=thrust)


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
    strip = StripRow(
        piece=airframe.piece(part, cut.middle),
        sheet=airframe.planform.sheets.index(sheet),
        centre_m=wing.point(cut.middle, 0.25),
        bound=bound_m / math.copysign(cut.width_m, dot(bound_m, spanwise)),
        forward=forward,
        normal=normal,
        spanwise=spanwise,
        chord_m=cut.chord_m,
        straightening_m=straightening_m(airframe.planform, cut),
        width_m=cut.width_m,
        polars=pack_airfoil(airframe.packing, panel.airfoil, aspect_ratio),
        lift_slope_per_rad=line.slope_per_rad,
        zero_lift_rad=line.zero_lift_rad,
        least_drag=line.least_drag,
        edge=pack_edge(airframe.planform, cut, line),
        windward=pack_windward(airframe.planform, cut, spanwise),
        hull_flow=hull_flow(airframe, cut),
    )
    if control := cut.covered_by(Control):
        strip.servo = airframe.index_of(ServoRow, part, control[0])
        strip.flap = pack_flap(cut, control[1], line)
    if spoiler := cut.covered_by(Spoiler):
        strip.spoiler_servo = airframe.index_of(ServoRow, part, spoiler[0])
        strip.spoiler_chord = spoiler[1].chord
    if slat := cut.covered_by(Slat):
        strip.slat_servo = airframe.index_of(ServoRow, part, slat[0])
        strip.slat_rad = math.radians(slat[1].travel_deg)
        strip.slat_gain = slat_lift_per_rad(slat[1]) / (line.slope_per_rad * line.stall_rad)
    return strip
