"""What NeuralFoil, which the `airfoils` extra installs, predicts for a section's shape."""

from typing import NamedTuple

import numpy as np

from components.base.tables import Floats

REYNOLDS = (30e3, 60e3, 100e3, 200e3, 400e3, 1e6, 3e6, 10e6)
# XFOIL's figure for an average tunnel is 9. Built wings are rougher, and their bubbles shorter.
N_CRIT = 7.0
DRAG_STATIONS = np.linspace(0, 1, 11)
"""Shares of the way from the middle of the lift curve to a stall."""

_FROM_MIDDLE_DEG = np.arange(-25, 25.5, 0.5)
_MIDDLE = len(_FROM_MIDDLE_DEG) // 2
# Camber moves the range of attached flow up, by about this angle for a camber of a whole chord.
_MIDDLE_DEG_PER_CAMBER = 40.0
_STRAIGHT_DEG = 5.0
# So much more drag means separated flow, though a thin section's lift may go on rising in it.
_STALLED_DRAG = 0.08
_LEAST_STEPS = 6


class Side(NamedTuple):
    """From the middle of the lift curve to one of its two stalls."""

    reach_deg: float
    """How far that is."""
    stall_lift: float
    log_drags: Floats
    """At `DRAG_STATIONS`."""


class Prediction(NamedTuple):
    """At one Reynolds number. Lift and moment are straight lines through the curves' middle.

    XFOIL's own curves wave about those lines as laminar bubbles come and go, with slopes of up to
    11 a radian. Tunnels show far less of it, and a real wing spreads it along its span.
    """

    middle_deg: float
    lift: float
    lift_per_deg: float
    moment: float
    moment_per_deg: float
    below: Side
    above: Side


def predictions(coordinates: Floats, camber: float) -> list[Prediction]:
    """At `REYNOLDS`, for points in Selig's order. Without the extra, it raises `ImportError`."""
    import aerosandbox
    import neuralfoil

    middle_deg = _MIDDLE_DEG_PER_CAMBER * camber
    reynolds, alphas_deg = np.meshgrid(REYNOLDS, middle_deg + _FROM_MIDDLE_DEG, indexing="ij")
    result = neuralfoil.get_aero_from_airfoil(
        aerosandbox.Airfoil("section", coordinates=coordinates),
        alpha=alphas_deg.ravel(),
        Re=reynolds.ravel(),
        n_crit=N_CRIT,
        model_size="xxxlarge",
    )
    curves = (result[key].reshape(reynolds.shape) for key in ("CL", "CD", "CM"))
    return [_prediction(middle_deg, *each) for each in zip(*curves, strict=True)]


def _prediction(middle_deg: float, lifts: Floats, drags: Floats, moments: Floats) -> Prediction:
    below = _side(lifts[_MIDDLE::-1], drags[_MIDDLE::-1], -1)
    above = _side(lifts[_MIDDLE:], drags[_MIDDLE:], 1)

    def line(values: Floats, low_deg: float, high_deg: float) -> list[float]:
        is_used = (-low_deg <= _FROM_MIDDLE_DEG) & (high_deg >= _FROM_MIDDLE_DEG)
        slope, value = np.polyfit(_FROM_MIDDLE_DEG[is_used], values[is_used], 1)
        return [float(value), float(slope)]

    reaches_deg = below.reach_deg, above.reach_deg
    lift, lift_per_deg = line(lifts, *(min(reach, _STRAIGHT_DEG) for reach in reaches_deg))
    moment, moment_per_deg = line(moments, *(0.8 * reach for reach in reaches_deg))
    return Prediction(middle_deg, lift, lift_per_deg, moment, moment_per_deg, below, above)


def _side(lifts: Floats, drags: Floats, sign: int) -> Side:
    angles_deg = _FROM_MIDDLE_DEG[_MIDDLE:]
    is_attached = np.maximum.accumulate(drags) < drags[0] + _STALLED_DRAG
    last = max(int(is_attached.sum()) - 1, _LEAST_STEPS)
    stall = _LEAST_STEPS + int((sign * lifts[_LEAST_STEPS : last + 1]).argmax())
    log_drags = np.interp(angles_deg[stall] * DRAG_STATIONS, angles_deg, np.log(drags))
    return Side(float(angles_deg[stall]), float(lifts[stall]), log_drags)
