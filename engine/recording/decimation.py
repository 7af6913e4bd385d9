"""Fewer points for a plot, with the peaks kept."""

import math

import numpy as np

from components.base.tables import Floats


def thinned(times_s: Floats, columns: Floats, most_points: int) -> tuple[Floats, Floats]:
    """Each stretch of rows gives two: its extremes, in the order in which they came."""
    if len(times_s) <= most_points:
        return times_s, columns
    size = math.ceil(len(times_s) / max(most_points // 2, 1))
    rows = np.arange(math.ceil(len(times_s) / size) * size).clip(max=len(times_s) - 1)
    rows = rows.reshape(-1, size)
    stretches = columns[rows]
    extremes = np.sort(np.stack([stretches.argmin(axis=1), stretches.argmax(axis=1)], 1), axis=1)
    ends_s = times_s[rows[:, [0, -1]]].ravel()
    values = np.take_along_axis(stretches, extremes, axis=1)
    return ends_s, values.reshape(len(ends_s), columns.shape[1])
