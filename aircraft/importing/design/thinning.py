"""Fewer sections for a shape that is drawn with many."""

import numpy as np

from components.base.tables import Floats


def telling_rows(places: Floats, rows: Floats, most: int, tolerance: float) -> list[int]:
    """The ends, and then each row that straight lines between those kept would miss the most."""
    kept = [0, len(places) - 1]
    while len(kept) < most:
        lines = np.array([np.interp(places, places[kept], column[kept]) for column in rows.T]).T
        misses = np.linalg.norm(rows - lines, axis=1)
        misses[kept] = 0
        if misses.max() <= tolerance:
            break
        kept = sorted([*kept, int(misses.argmax())])
    return kept
