"""A section's polars from its shape, by NeuralFoil, which the `airfoils` extra installs."""

from typing import Any

import numpy as np

from components.base.tables import Floats

REYNOLDS = (30e3, 60e3, 100e3, 200e3, 400e3, 1e6, 3e6, 10e6)
ALPHAS_DEG = np.arange(-22.0, 23.0)
# XFOIL's figure for an average tunnel is 9. Built wings are rougher, and their bubbles shorter.
N_CRIT = 7.0
# XFOIL's lift and moment jump where transition does. On a real wing that is spread along the span.
_SMOOTHING_DEG = 1.5


def neuralfoil_polars(coordinates: Floats) -> list[dict[str, Any]]:
    """For points in Selig's order. Without the extra, it raises `ImportError`."""
    import aerosandbox

    shape = aerosandbox.Airfoil("section", coordinates=coordinates)
    return [_polar(shape, reynolds) for reynolds in REYNOLDS]


def _polar(shape: Any, reynolds: float) -> dict[str, Any]:
    """From the negative stall to the positive one; the simulator supplies what lies beyond."""
    import neuralfoil

    result = neuralfoil.get_aero_from_airfoil(
        shape, alpha=ALPHAS_DEG, Re=reynolds, n_crit=N_CRIT, model_size="xxxlarge"
    )
    rows = np.column_stack([ALPHAS_DEG, result["CL"], result["CD"], result["CM"]])
    level = len(rows) // 2
    first = level - _stall(-result["CL"][level::-1], result["CD"][level::-1])
    last = level + _stall(result["CL"][level:], result["CD"][level:])
    alphas_deg, lifts, drags, moments = rows[first : last + 1].T
    points = np.column_stack([alphas_deg, _smoothed(lifts), drags, _smoothed(moments)])
    return {"reynolds": reynolds, "points": points.round(4).tolist()}


def _smoothed(values: Floats) -> Floats:
    """Its ends, at the stalls, stay where they are, and so does a straight line."""
    from scipy.ndimage import gaussian_filter1d

    reach = round(4 * _SMOOTHING_DEG)
    carried_on = np.pad(values, reach, mode="reflect", reflect_type="odd")
    return np.asarray(gaussian_filter1d(carried_on, _SMOOTHING_DEG)[reach:-reach])


def _stall(lift: Any, drag: Any) -> int:
    """The first peak of lift past the wiggles that laminar bubbles make, or else a leap in drag."""
    for index in range(5, len(lift) - 2):
        if lift[index] >= lift[index : index + 3].max() or drag[index + 1] > drag[0] + 0.1:
            return index
    return len(lift) - 1
