"""One reading of every aircraft at once."""

import numpy as np

from components.flight.frame import Frame


def slots_with(frame: Frame, reading: str) -> set[int]:
    """Those in which that switch is on. A frame that lacks it has none."""
    if reading not in frame.layout.readings:
        return set()
    values = frame.record["readings"][:, frame.layout.readings.index(reading)]
    return set(np.flatnonzero(values > 0.5).tolist())
