"""Reshaping an airfoil's lift and drag curves by hand."""

import numpy as np

from aircraft.edits.values import Json
from components.aero.airfoil import Airfoil
from systems.physics.wings.sections import polars_of

LIFT, DRAG = 1, 2
"""Their columns in a polar."""
_LEAST_DRAG, _MOST = 1e-4, 5.0


def bent(
    airfoil: Airfoil, column: int, alpha_deg: float, by: float, reach_deg: float, only: int | None
) -> Json:
    """As a table, with a curve raised at `alpha_deg` and less so out to `reach_deg` each side.

    That is done in the polar numbered `only`, or else in all of them.
    """
    polars = []
    for index, polar in enumerate(polars_of(airfoil)):
        points = np.array(polar.points)
        if only in (None, index):
            away = np.minimum(abs(points[:, 0] - alpha_deg) / max(reach_deg, 1e-6), 1)
            raised = (points[:, column] + by * np.cos(away * np.pi / 2) ** 2).round(5)
            raised = raised.clip(_LEAST_DRAG if column == DRAG else -_MOST, _MOST)
            points[away < 1, column] = raised[away < 1]
        polars.append({"reynolds": polar.reynolds, "points": points.tolist()})
    return {"thickness": airfoil.thickness, "camber": airfoil.camber, "polars": polars}
