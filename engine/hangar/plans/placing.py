"""Where a picture lies behind a view.

A place in a view is a complex number: metres right of the aircraft's datum, and metres down. A spot
on a picture is the same from its middle, in its widths.
"""

import cmath
import math
from typing import Annotated, Self

from pydantic import Field

from components.base.definition import Angle, Definition, Flag, Fraction, Number, Offset, Text
from components.base.errors import InputError

LEAST_M, MOST_M = 0.005, 1000.0
"""Of a picture's width."""
_Width = Annotated[Number, Field(ge=LEAST_M, le=MOST_M)]
_LEAST_APART = 0.005  # of the picture's width


class Placing(Definition):
    file: Annotated[str, Field(pattern=r"^[0-9a-f]{16}\.png$")]
    """The copy of the picture, beside the file that holds this."""
    name: Text
    """Of the file that it came from."""
    width_m: _Width
    is_scaled: Flag = False
    """The builder has given that width. Until then it is a guess."""
    paper_m: _Width | None = None
    anchor: tuple[Offset, Offset] = (0, 0)
    """The spot that stays put as it is scaled, turned or mirrored."""
    at_m: tuple[Offset, Offset] = (0, 0)
    """The place of that spot."""
    turn_deg: Angle = 0
    """Clockwise, after it is mirrored."""
    is_mirrored: Flag = False
    strength: Fraction = 0.8
    is_shown: Flag = True

    def place_m(self, spot: complex) -> complex:
        return complex(*self.at_m) + self._mirrored(spot - complex(*self.anchor)) * self._scale_m

    def spot(self, place_m: complex) -> complex:
        own = (place_m - complex(*self.at_m)) / self._scale_m
        return complex(*self.anchor) + self._mirrored(own)

    def changed(self, **values: object) -> Self:
        return self.parse(self.model_dump() | values, self.name)

    def slid(self, by_m: complex) -> Self:
        return self.changed(at_m=_pair(complex(*self.at_m) + by_m))

    def turned(self, turn_deg: float) -> Self:
        return self.changed(turn_deg=round(math.remainder(turn_deg, 360), 4))

    def mirrored(self, axis: complex) -> Self:
        """In the line that runs that way through the anchor."""
        turn_deg = 2 * math.degrees(cmath.phase(axis)) + 180 - self.turn_deg
        return self.turned(turn_deg).changed(is_mirrored=not self.is_mirrored)

    def scaled(self, first: complex, second: complex, apart_m: float) -> Self:
        """So that those two spots are that far apart."""
        return self.sized(apart_m / abs(_between(first, second)))

    def sized(self, width_m: float) -> Self:
        if not LEAST_M <= width_m <= MOST_M:
            raise InputError(
                f"That makes the picture {width_m:.4g} m wide, and it may be from {LEAST_M:g} to "
                f"{MOST_M:g} m. A bare number is in metres: add the unit, as in 1400 mm."
            )
        return self.changed(width_m=width_m, is_scaled=True)

    def lined_up(self, nose: complex, tail: complex, nose_m: complex, aft: complex) -> Self:
        """With the first spot at `nose_m`, and the second straight along `aft` from it."""
        turn_rad = cmath.phase(aft / self._mirrored(_between(nose, tail)))
        placed = self.changed(anchor=_pair(nose), at_m=_pair(nose_m))
        return placed.turned(math.degrees(turn_rad))

    @property
    def _scale_m(self) -> complex:
        return cmath.rect(self.width_m, math.radians(self.turn_deg))

    def _mirrored(self, spot: complex) -> complex:
        return -spot.conjugate() if self.is_mirrored else spot


def _between(first: complex, second: complex) -> complex:
    if abs(second - first) < _LEAST_APART:
        raise InputError("Those points are too close together. Choose two that are far apart.")
    return second - first


def _pair(point: complex) -> tuple[float, float]:
    return round(point.real, 6), round(point.imag, 6)
