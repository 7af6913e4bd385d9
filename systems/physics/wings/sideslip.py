"""Dihedral effect from lift: a wing's load moves toward the tip that meets the air first."""

import math

from components.aero.strip import Windward
from components.base.math.vectors import Vec, dot
from systems.packing.planform import Cut, Planform, centre_m
from systems.physics.fitted import FITTED_GENTLE_DIHEDRAL, FITTED_GENTLE_SPANS

_WINDWARD_CHORDS = 0.75  # the chord behind the lifting line, which a sideslip skews
_DRIFT = 0.6  # at a tip
_SKEWED_WAKE = 0.05  # in spans, the other way


def pack_windward(planform: Planform, cut: Cut, spanwise: Vec) -> Windward:
    """In attached flow it is Polhamus and Sleeman's (NASA TN D-209). The rest is an estimate.

    The boundary layer drifts to the leeward tip, which stalls first, and a stalled plate's pressure
    centres toward its upwind edge. Sweep works against both.
    """
    sheet = planform.sheet_of(cut.wing)
    span_m = planform.span_of_m(sheet)
    out = dot(cut.wing.point(cut.middle, 0.25) - centre_m(sheet), spanwise) / (0.5 * span_m)
    skewed_m = _WINDWARD_CHORDS * cut.chord_m
    unswept = max(math.cos(2 * cut.sweep_rad), 0.0)
    hard_m = max(skewed_m - _SKEWED_WAKE * span_m, 0.0)
    gentle_m = min(FITTED_GENTLE_DIHEDRAL * hard_m, FITTED_GENTLE_SPANS * span_m)
    return Windward(gentle_m, hard_m, skewed_m * unswept, _DRIFT * out * unswept)
