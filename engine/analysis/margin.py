"""One static margin for an aircraft, whatever speed it is asked about."""

import math

import numpy as np

from engine.analysis.bench import Bench
from engine.analysis.derivatives import Condition, coefficients
from systems.bench.tunnel import Stall

_STALL_SPEEDS = 1.5  # which sets the Reynolds number
# Shares of the greatest lift.
_WIDE_SHARES = (0.1, 0.75)  # from 3.2 down to 1.15 times the stall speed
_CRUISE_SHARES = (0.2, 0.45)  # from 2.2 down to 1.5 times, where even a thin wing's flow is on


def static_margin(bench: Bench, stall: Stall) -> float:
    """The slope of a straight line through moment against lift, controls neutral and motors off.

    The slope at any one angle follows every bend of the sections' curves, which at a model's
    Reynolds numbers can move it by a tenth of the chord. Of two lines, the less stable counts.
    The wide one takes in a strake's pitch-up. But it flatters a thin wing, whose lift moves aft
    from about half of its greatest, as the flow parts from the sharp edge.
    """

    def lift_and_moment(alpha_rad: float) -> tuple[float, float]:
        at = Condition(alpha=alpha_rad)
        found = coefficients(bench, _STALL_SPEEDS * stall.speed_m_s, bench.tunnel.neutral, at)
        return found["CL"], found["Cm"]

    alphas_rad = np.linspace(stall.negative_alpha_rad, stall.alpha_rad, 61).tolist()
    lifts, moments = np.array([lift_and_moment(alpha_rad) for alpha_rad in alphas_rad]).T
    if not np.ptp(lifts) > 0:
        return math.nan

    def margin(shares: tuple[float, float]) -> float:
        # Even steps of lift, so that the answer doesn't jump as a sample enters the range.
        usual = np.linspace(*shares, 27) * lifts.max()
        usual_moments = np.interp(usual, np.maximum.accumulate(lifts), moments)
        return -float(np.polyfit(usual, usual_moments, 1)[0])

    return min(margin(_WIDE_SHARES), margin(_CRUISE_SHARES))
