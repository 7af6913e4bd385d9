"""Dihedral effect from lift: a wing's load moves toward the tip that meets the air first."""

import math

from components.aero.strip import Windward
from systems.packing.planform import Cut, Planform
from systems.physics.fitted import FITTED_GENTLE_DIHEDRAL, FITTED_GENTLE_SPANS

_WINDWARD_CHORDS = 0.75  # the chord behind the lifting line, which a sideslip skews
_SKEWED_WAKE = 0.05  # in spans, the other way


def windward_m(planform: Planform, cut: Cut) -> Windward:
    """For each radian of sideslip, in attached and in separated flow.

    The first is Polhamus and Sleeman's (NASA TN D-209). The second is an estimate: a plate's
    pressure centres toward its upwind edge, but on a swept wing that side also stalls deeper.
    """
    span_m = planform.span_of_m(planform.sheet_of(cut.wing))
    skewed_m = _WINDWARD_CHORDS * cut.chord_m
    unswept = max(math.cos(2 * cut.sweep_rad), 0.0)
    hard_m = max(skewed_m - _SKEWED_WAKE * span_m, 0.0)
    gentle_m = min(FITTED_GENTLE_DIHEDRAL * hard_m, FITTED_GENTLE_SPANS * span_m)
    return Windward(gentle_m, hard_m, skewed_m * unswept)
