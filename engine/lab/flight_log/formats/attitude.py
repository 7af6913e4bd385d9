"""An attitude that is logged as a quaternion."""

import numpy as np

from components.base.tables import Floats


def euler_deg(w: Floats, x: Floats, y: Floats, z: Floats) -> Floats:
    """A line each for roll, pitch and yaw."""
    roll = np.arctan2(2 * (w * x + y * z), 1 - 2 * (x**2 + y**2))
    pitch = np.arcsin((2 * (w * y - x * z)).clip(-1, 1))
    yaw = np.arctan2(2 * (w * z + x * y), 1 - 2 * (y**2 + z**2))
    return np.degrees([roll, pitch, yaw])
