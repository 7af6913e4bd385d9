"""Heights that web maps' tiles spell in red, green and blue."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.world.landform import Encoding
from scenery.height_maps.raster import Mask, Singles
from scenery.height_maps.voids import DEEPEST_M, HIGHEST_M, extremes

_LOWEST_LAND_M = -500
_MOST_ROUGHNESS = 16  # a code's is about 1, and that of an ordinary picture about 256
_SAMPLED_LINES = 64


class ColourCode(NamedTuple):
    """The three bytes are one number, with red first."""

    black_m: float
    step_m: float

    def decode(self, colours: NDArray[np.uint8], is_known: Mask) -> tuple[Singles, Mask]:
        """Black stands for no height."""
        numbers = colours.astype(np.float32) @ np.array([65536, 256, 1], np.float32)
        return numbers * np.float32(self.step_m) + self.black_m, is_known & (numbers > 0)


COLOUR_CODES: dict[Encoding, ColourCode] = {
    "terrain-rgb": ColourCode(-10_000, 0.1),
    "terrarium": ColourCode(-32_768, 1 / 256),
}


def code_of(colours: NDArray[np.uint8], is_known: Mask) -> Encoding | None:
    """The one that gives heights that Earth has. No colour does so in both."""
    for name, code in COLOUR_CODES.items():
        heights_m, has_height = code.decode(colours, is_known)
        low_m, high_m = extremes(heights_m, has_height)
        if low_m >= DEEPEST_M and _LOWEST_LAND_M <= high_m <= HIGHEST_M:
            return name if _carries(colours, has_height) else None
    return None


def _carries(colours: NDArray[np.uint8], is_known: Mask) -> bool:
    """Red changes only as green runs over, as the digits of a number do."""
    number_change = green_change = 0
    for lines, known in ((colours, is_known), (colours.swapaxes(0, 1), is_known.T)):
        every = max(len(lines) // _SAMPLED_LINES, 1)
        is_pair = known[::every, 1:] & known[::every, :-1]
        red, green, _ = np.diff(lines[::every].astype(int), axis=1)[is_pair].T
        number_change += int(np.abs(256 * red + green).sum())
        green_change += int(np.abs(green).sum())
    return number_change <= _MOST_ROUGHNESS * green_change
