"""The hangar's camera, in the aircraft's own axes. Nothing here needs a display."""

import math
from dataclasses import dataclass
from functools import cached_property

from components.base.math.scalars import clamp
from components.base.math.vectors import ZERO, Vec, cross, dot, unit
from systems.render.camera.view import NOTCH, direction
from systems.render.shot import Shot

type Pixel = tuple[float, float]

ANGLES_RAD = {
    "3D": (math.radians(142), -0.36),
    "Front": (math.pi, 0.0),
    "Side": (math.pi / 2, 0.0),
    "Top": (0.0, -math.pi / 2),
}
"""The heading and the slope along which each view looks."""
_HEIGHT_RAD = math.radians(34)
_SIZES_AWAY = 2.35


@dataclass(frozen=True)
class Lens:
    """A shot as it lies on the screen."""

    shot: Shot
    middle: Pixel
    height: float
    """The window's, in pixels."""
    flat_depth_m: float | None = None
    """With this it is orthographic: all is drawn as large as it would be that far off."""

    @property
    def focal(self) -> float:
        return self.height / 2 / math.tan(self.shot.height_rad / 2)

    @cached_property
    def axes(self) -> tuple[Vec, Vec]:
        """The screen's right and down."""
        right = unit(cross(self.shot.ahead, self.shot.up))
        return right, cross(self.shot.ahead, right)

    def pixel_of(self, point_m: Vec) -> Pixel | None:
        """None behind the eye."""
        sight_m = point_m - self.shot.eye_m
        depth_m = self.flat_depth_m or dot(sight_m, self.shot.ahead)
        if depth_m < self.shot.near_m:
            return None
        across, down = (dot(sight_m, axis) * self.focal / depth_m for axis in self.axes)
        return self.middle[0] + across, self.middle[1] + down

    def ray(self, pixel: Pixel) -> Vec:
        if self.flat_depth_m:
            return self.shot.ahead
        right, down = self.axes
        aside = right * (pixel[0] - self.middle[0]) + down * (pixel[1] - self.middle[1])
        return unit(self.shot.ahead * self.focal + aside)

    def pixel_m(self, point_m: Vec) -> float:
        """How long a pixel is at that point."""
        return (self.flat_depth_m or dot(point_m - self.shot.eye_m, self.shot.ahead)) / self.focal

    def ray_start_m(self, pixel: Pixel, clear_m: float) -> Vec:
        """With no perspective it is that far behind the eye, which may be inside the aircraft."""
        if not self.flat_depth_m:
            return self.shot.eye_m
        (right, down), aside_m = self.axes, self.flat_m_at(pixel) - self.flat_m(self.shot.eye_m)
        return (
            self.shot.eye_m + right * aside_m.real + down * aside_m.imag - self.shot.ahead * clear_m
        )

    def flat_m(self, point_m: Vec) -> complex:
        """Right of the datum and down from it, with no perspective."""
        right, down = self.axes
        return complex(dot(point_m, right), dot(point_m, down))

    def flat_m_at(self, pixel: Pixel) -> complex:
        aside = complex(*pixel) - complex(*self.middle)
        return self.flat_m(self.shot.eye_m) + aside * self.pixel_m(ZERO)

    def pixel_at(self, flat_m: complex) -> Pixel:
        aside = (flat_m - self.flat_m(self.shot.eye_m)) / self.pixel_m(ZERO)
        return self.middle[0] + aside.real, self.middle[1] + aside.imag


class Orbit:
    def __init__(self) -> None:
        self._middle_m, self._size_m = ZERO, 1.0
        self.look("3D", ZERO, 1.0)

    def look(self, angle: str, middle_m: Vec, size_m: float) -> None:
        """At all of an aircraft."""
        self.angle = angle
        """It is "3D" once it has been swung."""
        self._heading_rad, self._slope_rad = ANGLES_RAD[angle]
        self._middle_m, self._size_m, self._reach = middle_m, size_m, 1.0

    def refit(self, middle_m: Vec, size_m: float) -> None:
        """Only once it has changed a lot, so that a change of size can be seen."""
        if not 0.7 < size_m / self._size_m < 1.2:
            self._middle_m, self._size_m = middle_m, size_m

    def swing(self, right_rad: float, up_rad: float) -> None:
        self.angle = "3D"
        self._heading_rad += right_rad
        self._slope_rad = clamp(self._slope_rad + up_rad, -math.pi / 2, 1.2)

    def zoom(self, notches: float, is_flat: bool = False) -> None:
        """A plan is looked at more closely than an aircraft, and may be far larger."""
        reach = self._reach / math.pow(NOTCH, notches)
        self._reach = clamp(reach, 0.02, 40.0) if is_flat else clamp(reach, 0.08, 4.0)

    def take_in(self, middle_m: Vec, size_m: float) -> None:
        """Something other than the aircraft."""
        self._middle_m, self._reach = middle_m, size_m / self._size_m

    def slide(self, by_m: Vec) -> None:
        self._middle_m += by_m

    @property
    def middle_m(self) -> Vec:
        return self._middle_m

    @property
    def away_m(self) -> float:
        return _SIZES_AWAY * self._reach * self._size_m

    def shot(self) -> Shot:
        away_m = self.away_m
        ahead = direction(self._heading_rad, self._slope_rad)
        up = direction(self._heading_rad, self._slope_rad + math.pi / 2)
        return Shot(self._middle_m - ahead * away_m, ahead, _HEIGHT_RAD, away_m / 12, up)
