"""A section's polars from what NeuralFoil predicts for it, corrected to what tunnels measure."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from aircraft.airfoils.prediction import DRAG_STATIONS, REYNOLDS, Prediction, Side
from components.base.math.scalars import clamp
from components.base.tables import Floats


class Correction(NamedTuple):
    """Empirical, and the same for every section."""

    camber_loss: float
    """The share of the middle's lift that is lost, since boundary layers undo some camber."""
    suction_loss: float
    """The lift that a stall falls short by, over the square of that which the nose carries."""
    delay_deg: float
    """How much later a symmetric section stalls than its straight line reaches the same lift."""
    cambered_delay_deg: float
    """What is added to that, over thickness times camber."""


# Fitted to the UIUC low-speed tests of seven sections, by benchmarks/validation/fit_sections.py.
FITTED = Correction(camber_loss=0.084, suction_loss=0.093, delay_deg=2.3, cambered_delay_deg=700)

_STEEPEST_PER_DEG = math.radians(2 * math.pi)  # thin-airfoil theory's
_FLATTEST_PER_DEG = 0.02
# A sharp nose stalls at a fixed peak of speed, which XFOIL misses above a Reynolds number of about
# a million. These two give Abbott and von Doenhoff's maximum lift of the NACA 0009 and 0006.
_NOSE_LIFT_PER_THICKNESS, _PLATE_LIFT = 14.5, 0.85
_FITTED_REYNOLDS = 2e5  # at which the loss of camber and the delays are given
_LEAST_DELAY_DEG, _MOST_DELAY_DEG = 1.0, 7.0
_LEAST_RISE = 0.1


class Shape(NamedTuple):
    thickness: float
    camber: float


def table_airfoil(
    shape: Shape, predicted: Sequence[Prediction], correction: Correction = FITTED
) -> dict[str, Any]:
    """The keys of a `TableAirfoil`."""
    polars = [
        {"reynolds": reynolds, "points": points(shape, reynolds, prediction, correction).tolist()}
        for reynolds, prediction in zip(REYNOLDS, predicted, strict=True)
    ]
    return shape._asdict() | {"polars": polars}


def points(shape: Shape, reynolds: float, prediction: Prediction, correction: Correction) -> Floats:
    """At each whole degree between the two stalls, and at those. The physics does the rest."""
    laminar_scale = math.sqrt(_FITTED_REYNOLDS / reynolds)  # as Blasius's layer thickens
    lift = prediction.lift * (1 - correction.camber_loss * laminar_scale)
    slope = clamp(prediction.lift_per_deg, _FLATTEST_PER_DEG, _STEEPEST_PER_DEG)
    halves = []
    for sign, side in ((-1, prediction.below), (1, prediction.above)):
        facing = Shape(shape.thickness, sign * shape.camber)
        rise = _stall_lift(facing, sign * side.stall_lift, correction) - sign * lift
        straight_deg = max(rise, _LEAST_RISE) / slope
        delay_deg = _delay_deg(facing, reynolds, correction)
        reach_deg = straight_deg + delay_deg
        alphas_deg = sign * _angles_deg(sign * prediction.middle_deg, reach_deg)
        offsets_deg = alphas_deg - prediction.middle_deg
        shares = np.abs(offsets_deg) / reach_deg
        # Spera's AERODAS curve (NASA CR-2008-215434), which is level at the stall.
        lifts = lift + slope * (offsets_deg - sign * delay_deg * shares ** (reach_deg / delay_deg))
        moments = prediction.moment + prediction.moment_per_deg * offsets_deg
        halves.append(np.c_[alphas_deg, lifts, _drags(side, shares, reach_deg), moments])
    rows: Floats = np.concatenate(halves).round(4) + 0.0  # with no -0.0
    return rows[np.unique(rows[:, 0], return_index=True)[1]]


def _stall_lift(shape: Shape, predicted: float, correction: Correction) -> float:
    """XFOIL is right about camber's lift, but lets the nose hold too much suction.

    That suction goes as the square of the lift beyond the ideal, which is 4π times an arc's camber.
    """
    ideal = min(4 * math.pi * max(shape.camber, 0), predicted)
    nose = predicted - ideal
    most = max(_NOSE_LIFT_PER_THICKNESS * shape.thickness, _PLATE_LIFT)
    return ideal + min(nose - correction.suction_loss * nose * nose, most)


def _delay_deg(shape: Shape, reynolds: float, correction: Correction) -> float:
    """A thick, cambered section separates gradually, from its trailing edge.

    That is taken to shrink as a turbulent boundary layer's thickness does.
    """
    delay_deg = (
        correction.delay_deg + correction.cambered_delay_deg * shape.thickness * shape.camber
    )
    scale = math.pow(_FITTED_REYNOLDS / reynolds, 1 / 7)
    return clamp(delay_deg * scale, _LEAST_DELAY_DEG, _MOST_DELAY_DEG)


def _angles_deg(middle_deg: float, reach_deg: float) -> Floats:
    stall_deg = middle_deg + reach_deg
    return np.append(np.arange(math.ceil(middle_deg), stall_deg - 0.3), round(stall_deg, 2))


def _drags(side: Side, shares: Floats, reach_deg: float) -> Floats:
    """That of the same angle in the middle of the curve, and the predicted stall's at the stall."""
    stretch = reach_deg / side.reach_deg
    stations = shares * (stretch + (1 - stretch) * shares)
    return np.exp(np.interp(stations, DRAG_STATIONS, side.log_drags))
