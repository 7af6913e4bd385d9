"""Swept and sharp edges: the suction that they lose, and the vortices that give it back as lift.

This is Polhamus's suction analogy (NASA TN D-3767), with Lamar's for tips (NASA TR R-428), and
Carlson's limit on the suction that a round edge can hold (NASA TP-1500).
"""

import math

from components.aero.surface import Edge, StripRow
from components.base.jit.kernel import kernel
from components.base.math.scalars import TINY, angle_of, clamp, lerp, smoothstep
from components.base.math.vectors import Vec, dot, unit
from systems.packing.planform import Cut, Planform
from systems.physics.aero.sections import Line, roundness

# The sweeps between which separated flow rolls up into a vortex.
LEAST_SWEEP_RAD, _FULL_SWEEP_RAD = math.radians(20), math.radians(50)
_SIDESLIP = 0.9
_ROUND_VORTEX = 0.4  # an estimate: a round edge's vortex is weaker
_TIP_CHORDS, _TIP_SUCTION = 0.25, 0.75  # where a tip's vortex lies, and Lamar's share of the ideal
_TIP_ONSET_RAD = 1.0  # for each unit of thickness: an estimate
_MOST_DRAINING_RAD = math.radians(45)


def _trail(planform: Planform, cut: Cut) -> float:
    """From 0 at the most forward point of its sheet's leading edge to 1 at the most aft."""
    xs_m = [
        wing.point(end, 0).x
        for wing in planform.sheet_of(cut.wing)
        for stretch in wing.panel.stretches()
        for end in stretch
        if wing is cut.wing or abs(dot(wing.upward, cut.wing.upward)) > 0.7
    ]
    behind_m = max(xs_m) - cut.wing.point(cut.middle, 0).x
    return clamp(behind_m / (max(xs_m) - min(xs_m) + TINY), 0.0, 1.0)


def stall_scale(planform: Planform, cut: Cut) -> float:
    """A swept wing's boundary layer drains downstream. That end stalls as simple sweep theory
    says, and the other much later (Harper and Maki, NASA TN D-2373)."""
    cosine = math.cos(min(abs(cut.sweep_rad), _MOST_DRAINING_RAD))
    return math.pow(cosine, 2 * _trail(planform, cut) - 1)


def pack_edge(planform: Planform, cut: Cut, line: Line) -> Edge:
    """All but its `thrust_per_lift2`, which the lattice gives."""
    wing, airfoil = cut.wing, cut.wing.panel.airfoil
    along = unit(wing.point(cut.stop, 0) - wing.point(cut.start, 0))
    cosine = max(math.cos(cut.sweep_rad), 0.1)
    held_rad = roundness(airfoil) * line.stall_rad * cosine
    rolled_up = smoothstep(math.radians(35), math.radians(60), abs(cut.sweep_rad))
    return Edge(
        downstream=along * math.copysign(1, cut.sweep_rad),
        sweep_rad=abs(cut.sweep_rad),
        trail=_trail(planform, cut),
        draining=stall_scale(planform, cut),
        strake=_strake_rad(planform, cut),
        thrust_per_lift2=0.0,
        most_thrust=line.slope_per_rad * held_rad**2,
        vortex_gain=lerp(1.0, rolled_up, min(1.5 * _trail(planform, cut), 1.0)) * lerp(1.0, _ROUND_VORTEX, roundness(airfoil) ** 2) / cosine,
        tip_gain=sum(_tip_gain(cut, end) for end in planform.free_ends(wing)),
        tip_onset_rad=_TIP_ONSET_RAD * airfoil.thickness,
    )


def _strake_rad(planform: Planform, cut: Cut) -> float:
    """A more swept edge ahead sends its vortex over the wing beside it. An estimate."""
    here_m, lent_rad = cut.wing.point(cut.middle, 0), 0.0
    for wing in planform.sheet_of(cut.wing):
        for other in planform.cuts(wing.part):
            ahead_m = wing.point(other.middle, 0) - here_m
            if ahead_m.x > 0 and abs(dot(wing.upward, cut.wing.upward)) > 0.7:
                nearness = max(1 - math.hypot(ahead_m.y, ahead_m.z) / ahead_m.x, 0.0)
                more_rad = abs(other.sweep_rad) - abs(cut.sweep_rad)
                lent_rad = max(lent_rad, more_rad * math.sqrt(nearness))
    return lent_rad


def _tip_gain(cut: Cut, end: float) -> float:
    """Where the circulation grows as k√s from a tip, the tip's suction is ρπk²/16 a metre."""
    wing = cut.wing
    span_m, chord_m = wing.panel.span_m, wing.panel.chord_m(abs(end - 0.02))
    reach_m = min(_TIP_CHORDS * chord_m, span_m)
    near_m, far_m = sorted(abs(end - edge) * span_m for edge in (cut.start, cut.stop))
    share = max(min(far_m, reach_m) - near_m, 0.0) / (reach_m + TINY)
    from_tip_m = abs(end - cut.middle) * span_m + TINY
    return _TIP_SUCTION * math.pi / 32 * cut.chord_m * chord_m * share / (from_tip_m * cut.width_m)


@kernel
def steady_vortex(strip: StripRow, flow_m_s: Vec) -> float:
    """It bursts first at the back, and that moves to the apex as the angle of attack grows.

    More sweep puts it off, so in a sideslip the windward wing's bursts first.
    """
    edge = strip.edge
    up_m_s, along_m_s = dot(flow_m_s, strip.normal), dot(flow_m_s, edge.downstream)
    level_m2_s2 = max(dot(flow_m_s, flow_m_s) - up_m_s * up_m_s, 0.0)
    square_m_s = math.sqrt(max(level_m2_s2 - along_m_s * along_m_s, 0.0))
    sweep_rad = lerp(edge.sweep_rad, angle_of(along_m_s, square_m_s), _SIDESLIP) + edge.strake
    sweep_rad = min(sweep_rad, 2.0 * (edge.sweep_rad + edge.strake))
    alpha_rad = angle_of(up_m_s, -dot(flow_m_s, strip.forward)) + strip.flap_rad
    slender = clamp((sweep_rad - math.radians(45)) / math.radians(35), -1.0, 1.0)
    slender *= 2.0 - abs(slender)
    apex_rad = lerp(math.radians(42), math.radians(53), max(slender, 0.0))
    back_rad = lerp(math.radians(-13), math.radians(42), max(slender, 0.0))
    past_rad = abs(alpha_rad) - lerp(apex_rad, back_rad, edge.trail)
    whole = 1.0 - smoothstep(-math.radians(17), math.radians(17), past_rad)
    return whole * smoothstep(LEAST_SWEEP_RAD, _FULL_SWEEP_RAD, sweep_rad)
