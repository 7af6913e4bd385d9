"""The polars of any NACA four-digit section, from NeuralFoil's predictions for a grid of them.

A prediction's figures are those of the curve's middle and of its stalls, so between two sections
the stalls move, and are not blurred.
"""

from bisect import bisect_left
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from aircraft.airfoils.curves import Shape, table_airfoil
from aircraft.airfoils.prediction import Prediction, Side, predictions
from aircraft.naca import THICKEST, THINNEST, Digits, coordinates
from components.base.tables import Floats

_PATH = Path(__file__).with_name("naca.npz")
_AXES = (
    (0, 2, 4, 6, 9),
    (1, 2, 3, 4, 5, 7, 9),
    (THINNEST, 4, 6, 8, 10, 12, 15, 18, 21, 25, 30, THICKEST),
)
"""In the order of `Digits`."""
# Each figure is stored as a 16-bit number of these steps.
_SIDE_STEPS = (0.5, 1e-3, *[2e-3] * 11)
_STEPS = np.array([0.01, 1e-3, 1e-4, 1e-4, 1e-5, *_SIDE_STEPS, *_SIDE_STEPS])


def naca_airfoil(digits: Digits) -> dict[str, Any]:
    """The keys of a `TableAirfoil`."""
    block = _grid()
    for axis, digit in zip(_AXES, digits, strict=True):
        upper = max(bisect_left(axis, digit), 1)
        share = max(digit - axis[upper - 1], 0) / (axis[upper] - axis[upper - 1])
        block = block[upper - 1] * (1 - share) + block[upper] * share
    return table_airfoil(shape_of(digits), [_prediction(row) for row in block * _STEPS])


def shape_of(digits: Digits) -> Shape:
    return Shape(digits.thickness / 100, digits.camber / 100)


def remake_grid() -> None:
    """It needs NeuralFoil."""
    sections = (Digits(*digits) for digits in product(*_AXES))
    rows = [
        [_row(each) for each in predictions(coordinates(digits), shape_of(digits).camber)]
        for digits in sections
    ]
    steps = np.rint(np.array(rows) / _STEPS).astype("<i2")
    np.savez_compressed(_PATH, steps=steps.reshape(*map(len, _AXES), *steps.shape[1:]))


@cache
def _grid() -> Floats:
    with np.load(_PATH) as file:
        return np.asarray(file["steps"], float)


def _row(prediction: Prediction) -> Floats:
    return np.hstack([prediction[:5], *prediction.below, *prediction.above])


def _prediction(row: Floats) -> Prediction:
    middle_deg, lift, lift_per_deg, moment, moment_per_deg = row[:5].tolist()
    below, above = (Side(float(side[0]), float(side[1]), side[2:]) for side in np.split(row[5:], 2))
    return Prediction(middle_deg, lift, lift_per_deg, moment, moment_per_deg, below, above)
