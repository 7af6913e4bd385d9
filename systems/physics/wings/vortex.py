"""Swept and sharp edges: the suction that they lose, and the vortices that give it back as lift.

This is Polhamus's suction analogy (NASA TN D-3767), with Lamar's for tips (NASA TR R-428), and
Carlson's limit on the suction that a round edge can hold (NASA TP-1500).
"""

import math

import numpy as np

from components.aero.strip import Edge, StripRow
from components.base.jit.kernel import kernel
from components.base.math.scalars import TINY, angle_of, clamp, lerp, smoothstep
from components.base.math.vectors import Vec, dot
from systems.packing.planform import Cut, Planform
from systems.physics.fitted import FITTED_BREAKDOWN_DEG, FITTED_SLENDER, FITTED_SWEPT
from systems.physics.wings.sections import Line, roundness

# The sweeps between which separated flow rolls up into a vortex.
LEAST_SWEEP_RAD, _FULL_SWEEP_RAD = math.radians(20), math.radians(50)
_SWEPT_RAD, _SLENDER_RAD = math.radians(45), math.radians(80)
# Between these, the vortex grows strong enough to give back all the suction at the back.
_WEAK_RAD, _STRONG_RAD = math.radians(35), math.radians(60)
_ROLLING_RAD = math.radians(48)
_ROUND_VORTEX = 0.4  # an estimate: a round edge's vortex is weaker
_TIP_CHORDS, _TIP_SUCTION = 0.25, 0.75  # where a tip's vortex lies, and Lamar's share of the ideal
_TIP_ONSET_RAD = 1.0  # for each unit of thickness: an estimate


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


def pack_edge(planform: Planform, cut: Cut, line: Line) -> Edge:
    """All but its `thrust_per_lift2`, which the lattice gives."""
    wing, airfoil, sweep_rad = cut.wing, cut.wing.panel.airfoil, abs(cut.sweep_rad)
    outward, forward = (
        wing.part.axes @ v for v in (wing.panel.outward, wing.panel.forward(cut.middle))
    )
    trail, strake_rad = _trail(planform, cut), _strake_rad(planform, cut)
    cosine = max(math.cos(sweep_rad), 0.1)
    strength = lerp(1.0, smoothstep(_WEAK_RAD, _STRONG_RAD, sweep_rad), min(1.5 * trail, 1.0))
    unrolled = 1.0 - smoothstep(_ROLLING_RAD, _STRONG_RAD, sweep_rad)  # or a vortex takes over
    return Edge(
        downstream=outward * math.copysign(math.cos(sweep_rad), cut.sweep_rad)
        - forward * math.sin(sweep_rad),
        sweep_rad=sweep_rad + strake_rad,
        strake_rad=strake_rad,
        rake=_rake(planform, cut),
        trail=trail,
        # A swept wing's boundary layer drains downstream. That end stalls as simple sweep theory
        # says, and the other much later (Harper and Maki, NASA TN D-2373).
        draining=math.pow(math.cos(min(sweep_rad, _SWEPT_RAD)), (2 * trail - 1) * unrolled),
        most_thrust=line.slope_per_rad * (roundness(airfoil) * line.stall_rad * cosine) ** 2,
        vortex_gain=strength * lerp(1.0, _ROUND_VORTEX, roundness(airfoil) ** 2) / cosine,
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


def _rake(planform: Planform, cut: Cut) -> float:
    """1 for a raked tip: much more swept than the wing inboard of it, and no further forward."""
    cuts = [other for wing in planform.sheet_of(cut.wing) for other in planform.cuts(wing.part)]
    here_m = cut.wing.point(cut.middle, 0).x
    ahead = [cut, *(other for other in cuts if other.wing.point(other.middle, 0).x > here_m)]
    widths_m = [other.width_m for other in ahead]
    usual_rad = float(np.average([abs(other.sweep_rad) for other in ahead], weights=widths_m))
    return smoothstep(math.radians(15), math.radians(35), abs(cut.sweep_rad) - usual_rad)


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
    skew_rad = angle_of(along_m_s, square_m_s) + edge.strake_rad - edge.sweep_rad
    # A strong vortex is one thing from apex to tip, and bursts at much the same angle all along.
    # In a sideslip the windward one is also the stronger, which makes up for part of its bursting.
    strong = smoothstep(_ROLLING_RAD, _STRONG_RAD, edge.sweep_rad)
    sweep_rad = edge.sweep_rad + skew_rad * (1.0 - 0.6 * strong)
    trail = lerp(edge.trail, 0.62, 0.7 * strong)
    sweep_rad = min(sweep_rad, 2.0 * edge.sweep_rad)  # no sideslip gives a straight wing one
    alpha_rad = angle_of(up_m_s, -dot(flow_m_s, strip.forward)) + strip.flap_rad
    slender = clamp((sweep_rad - _SWEPT_RAD) / (_SLENDER_RAD - _SWEPT_RAD), 0.0, 1.0)
    slender *= 2.0 - slender
    apex_deg = lerp(FITTED_SWEPT.apex_deg, FITTED_SLENDER.apex_deg, slender)
    back_deg = lerp(FITTED_SWEPT.back_deg, FITTED_SLENDER.back_deg, slender)
    past_deg = abs(alpha_rad) * (180.0 / math.pi) - lerp(apex_deg, back_deg, trail)
    whole = 1.0 - smoothstep(-FITTED_BREAKDOWN_DEG, FITTED_BREAKDOWN_DEG, past_deg)
    whole *= 1.0 - edge.rake * smoothstep(0.3, 0.7, strip.contagion)
    return whole * smoothstep(LEAST_SWEEP_RAD, _FULL_SWEEP_RAD, sweep_rad)
