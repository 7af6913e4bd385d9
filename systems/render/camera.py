"""The views: where the eye is and what it looks at. Nothing here needs a display."""

import math
from collections.abc import Callable
from typing import Protocol

import esper

from components.base.scalars import clamp
from components.base.vectors import DOWN, FORWARD, ZERO, Vec, dot, norm, rotation, unit
from components.field import FlyingField, Terrain
from components.frame import Frame
from components.hull import Hull
from components.part import Part
from components.propeller import Propeller
from components.surface import Panel
from systems.contact.ground import Ground, ground_at, pack_ground
from systems.render.picture import Picture, Shot

EYE_HEIGHT_M = 1.7
_WIDE_RAD = math.radians(42)
_CUT_S = 0.5  # a jump in time larger than this, or backward, is a cut, and nothing eases over it


class View(Protocol):
    def shot(self, frame: Frame, passed_s: float | None, is_wrecked: bool) -> Shot:
        """`passed_s` is the flight's time since the last shot, or None after a cut."""


def _direction(heading_rad: float, elevation_rad: float) -> Vec:
    level = Vec(math.cos(heading_rad), math.sin(heading_rad), 0.0)
    return level * math.cos(elevation_rad) - DOWN * math.sin(elevation_rad)


def _easing(passed_s: float | None, lag_s: float) -> float:
    return 1.0 if passed_s is None else 1 - math.exp(-passed_s / lag_s)


class PilotView:
    """It zooms in more slowly than the aircraft shrinks, so that distance can still be judged."""

    def __init__(self, field: FlyingField, ground: Ground, size_m: float) -> None:
        self._eye_m = Vec(*field.pilot_m, ground_at(ground, *field.pilot_m).down_m - EYE_HEIGHT_M)
        self._size_m = size_m

    def shot(self, frame: Frame, passed_s: float | None, is_wrecked: bool) -> Shot:
        sight_m = frame.pose(frame.layout.flown_piece(0)).position_m - self._eye_m
        elevation_rad = math.atan2(-sight_m.z, math.hypot(sight_m.x, sight_m.y))
        seen_rad = self._size_m / max(norm(sight_m), 0.1)
        closest_rad = _WIDE_RAD * min(seen_rad / 0.25, 1) ** 0.5
        # Wider where that keeps the horizon in sight, as long as the aircraft stays readable.
        wanted_rad = max(closest_rad, abs(elevation_rad) / 0.62)
        height_rad = clamp(min(wanted_rad, seen_rad / 0.055), math.radians(1.5), _WIDE_RAD)
        off_centre_rad = 0.24 * height_rad * math.tanh(elevation_rad / (0.3 * height_rad))
        ahead = _direction(math.atan2(sight_m.y, sight_m.x), elevation_rad - off_centre_rad)
        return Shot(self._eye_m, ahead, height_rad)


class ChaseView:
    """It swings in behind the nose, and holds its side while that points up.

    After a crash it stands back, so that the pieces stay in sight.
    """

    def __init__(self, field: FlyingField, ground: Ground, size_m: float) -> None:
        self._ground, self._size_m = ground, size_m
        self._heading_rad = math.radians(field.heading_deg)
        self._slope_rad = 0.0
        self._sizes_away = 1.0
        self._subject_m, self._behind_m = ZERO, 0.0

    def shot(self, frame: Frame, passed_s: float | None, is_wrecked: bool) -> Shot:
        pose = frame.pose(frame.layout.flown_piece(0))
        nose = rotation(pose.attitude) @ FORWARD
        level = math.hypot(nose.x, nose.y)
        swing_rad = math.remainder(math.atan2(nose.y, nose.x) - self._heading_rad, math.tau)
        following = 1.0 if passed_s is None else 0.0 if is_wrecked else level**2
        self._heading_rad += swing_rad * following * _easing(passed_s, 0.4)
        slope_rad = -0.29 if is_wrecked else max(-0.23 - 0.65 * nose.z, -0.8)
        self._slope_rad += (slope_rad - self._slope_rad) * _easing(passed_s, 0.45)
        self._sizes_away += ((4.0 if is_wrecked else 2.3) - self._sizes_away) * _easing(passed_s, 1)
        if is_wrecked and passed_s is not None:
            onward_m = dot(pose.position_m - self._subject_m, _direction(self._heading_rad, 0.0))
            self._behind_m = clamp(self._behind_m + onward_m / 2, 0.0, 5 * self._size_m)
        else:
            self._behind_m = 0.0
        self._subject_m = pose.position_m

        away_m = _direction(self._heading_rad, self._slope_rad) * (self._sizes_away * self._size_m)
        eye_m = pose.position_m - away_m - _direction(self._heading_rad, -0.15) * self._behind_m
        floor_m = min(ground_at(self._ground, eye_m.x, eye_m.y).down_m, self._ground.water_down_m)
        lowest_m = floor_m - 0.25 * max(self._size_m, 1)
        eye_m = eye_m._replace(z=min(eye_m.z, lowest_m))
        return Shot(eye_m, unit(pose.position_m - DOWN * (0.21 * self._size_m) - eye_m), _WIDE_RAD)


VIEWS: dict[str, Callable[[FlyingField, Ground, float], View]] = {
    "pilot": PilotView,
    "chase": ChaseView,
}


def next_view(view: str) -> str:
    names = list(VIEWS)
    return names[(names.index(view) + 1) % len(names)]


def aircraft_size_m(slot: int) -> float:
    """The longest side of the box round that aircraft of the current world."""
    points_m: list[Vec] = []
    for entity, part in esper.get_component(Part):
        if part.slot != slot:
            continue
        own_m = [Vec(0.0, 0.0, 0.0)]
        if hull := esper.try_component(entity, Hull):
            own_m += [Vec(*hull.size_m) * side for side in (-0.5, 0.5)]
        if panel := esper.try_component(entity, Panel):
            own_m += [panel.point(span, chord) for span in (0, 1) for chord in (0, 1)]
        if propeller := esper.try_component(entity, Propeller):
            own_m += [Vec(0.0, side, side) * propeller.radius_m for side in (-1, 1)]
        points_m += map(part.place, own_m)
    return max(0.1, *(max(axis) - min(axis) for axis in zip(*points_m)))


class CameraProcessor(esper.Processor):
    """Made in the world whose field and aircraft it is to film."""

    def __init__(self) -> None:
        _, (field, terrain) = esper.get_components(FlyingField, Terrain)[0]
        ground, size_m = pack_ground(field, terrain), aircraft_size_m(0)
        self._views = {name: kind(field, ground, size_m) for name, kind in VIEWS.items()}
        pilot_m = Vec(*field.pilot_m, ground_at(ground, *field.pilot_m).down_m - EYE_HEIGHT_M)
        self._empty = Shot(pilot_m, _direction(math.radians(field.heading_deg), 0.05), _WIDE_RAD)
        self._last = ("", 0.0)

    def process(self, elapsed_s: float) -> None:
        for _, picture in esper.get_component(Picture):
            if picture.frame is None:
                picture.shot = self._empty
                continue
            view, time_s = self._last
            passed_s = picture.frame.time_s - time_s
            is_cut = view != picture.view or not 0 <= passed_s < _CUT_S
            self._last = (picture.view, picture.frame.time_s)
            picture.shot = self._views[picture.view].shot(
                picture.frame, None if is_cut else passed_s, picture.is_wrecked
            )
