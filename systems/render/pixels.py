"""Pictures as the graphics driver takes them."""

import numpy as np
from numpy.typing import NDArray

from components.base.tables import Floats

type Pixels = NDArray[np.uint8]
"""By row and column: red, green, blue and alpha. Four are a software renderer's fast path."""


def pixels_of(picture: Floats) -> Pixels:
    """From values of 0 to 1. Channels that it lacks are full."""
    rgba = np.full((*picture.shape[:2], 4), 255, np.uint8)
    rgba[..., : picture.shape[2]] = picture.clip(0, 1) * 255 + 0.5
    return rgba
