"""The first-person view, through the aircraft's camera."""

import math
from contextlib import suppress
from typing import NamedTuple

import esper

from components.base.errors import InputError
from components.base.math.scalars import clamp
from components.base.math.vectors import (
    DOWN,
    FORWARD,
    Mat,
    Vec,
    across,
    dot,
    from_euler,
    norm,
    rotation,
)
from components.control.camera import ROTORCRAFT_TILT_DEG, Camera
from components.flight.frame import Frame, Layout
from components.gear.guard import Guard
from components.structure.part import Part
from components.structure.skin import Skin
from systems.render.airframe import (
    aircraft_box_m,
    disc_radius_m,
    has_lift_rotor,
    has_wing,
    main_hull,
)
from systems.render.camera.view import Moment, Site, bearing, direction, easing
from systems.render.shot import CORNER, WIDE, Shot
from systems.skins.world import clear_of_skin

_EDGE = WIDE / 2 / CORNER  # how far a picture's side is from its middle, where a corner is 1
_MOST_BARREL = 0.6
_OVER_GUARDS = 0.45  # of their radius
_ABOVE_GROUND = 1.5  # times the near plane's distance
# An estimate of how a camera's mount shakes, for each m/s of a chip's share times its tip speed.
_SHAKE_RAD_S_M, _MOST_SHAKE_RAD = 8e-4, 0.025


class Mount(NamedTuple):
    """In the aircraft's axes."""

    lens_m: Vec
    axes: Mat
    camera: Camera
    part: int = 0
    room_m: float = math.inf
    """From the lens to the nearest guard or duct."""


def find_mount(slot: int, size_m: float) -> Mount:
    """Of that aircraft of the current world."""
    cameras = [pair for _, pair in esper.get_components(Part, Camera) if pair[0].slot == slot]
    if not cameras:
        return _outside_skin(_among_guards(_on_the_nose(slot, size_m), slot), slot, size_m, True)
    part, camera = min(cameras, key=lambda pair: pair[0].index)
    own = Mount(part.origin_m, part.axes, camera, part.index)
    mount = _on_the_nose(slot, size_m) if camera.on_nose else own
    mount = _outside_skin(_among_guards(mount, slot), slot, size_m, camera.on_nose)
    return refitted(mount, camera)


def _outside_skin(mount: Mount, slot: int, size_m: float, is_on_nose: bool) -> Mount:
    for _, (part, skin) in esper.get_components(Part, Skin):
        if part.slot == slot:
            with suppress(InputError):  # a skin that is missing hides nothing
                may_rise = is_on_nose and has_wing(slot)
                lens_m = clear_of_skin(mount.lens_m, skin, slot, 0.02 * size_m, may_rise)
                return mount._replace(lens_m=lens_m)
    return mount


def _among_guards(mount: Mount, slot: int) -> Mount:
    """A lens that they hem in would see little else, so it looks over them, as a whoop's does."""
    guards = [pair for _, pair in esper.get_components(Part, Guard) if pair[0].slot == slot]
    lens_m = mount.lens_m
    for part, guard in guards:
        ahead_m, _, below_m = mount.lens_m - part.origin_m
        clear_m = guard.length_m / 2 + _OVER_GUARDS * guard.radius_m
        is_abreast = abs((part.axes @ FORWARD).z) > 0.7 and abs(below_m) < clear_m
        if is_abreast and max(ahead_m, _gap_m(mount.lens_m, part, guard)) < guard.radius_m:
            lens_m = lens_m._replace(z=min(lens_m.z, part.origin_m.z - clear_m))
    room_m = min((_gap_m(lens_m, *pair) for pair in guards), default=math.inf)
    return mount._replace(lens_m=lens_m, room_m=room_m)


def _gap_m(lens_m: Vec, part: Part, guard: Guard) -> float:
    offset_m, axis = lens_m - part.origin_m, part.axes @ FORWARD
    beyond_m = max(abs(dot(offset_m, axis)) - guard.length_m / 2, 0.0)
    return math.hypot(norm(across(offset_m, axis)) - guard.radius_m, beyond_m)


def _on_the_nose(slot: int, size_m: float) -> Mount:
    low_m, high_m = aircraft_box_m(slot)
    lens_m = Vec(high_m.x, 0.0, low_m.z)
    has_wings = has_wing(slot)
    if fuselage := main_hull(slot):
        part, hull = fuselage
        length_m, _, height_m = hull.size_m
        lens_m = part.place(Vec(length_m * (0.27 if has_wings else 0.5), 0.0, -height_m / 2))
    tilt_rad = 0.0 if has_wings or has_lift_rotor(slot) else math.radians(ROTORCRAFT_TILT_DEG)
    return Mount(lens_m - DOWN * (0.03 * size_m), rotation(from_euler(0, tilt_rad, 0)), Camera())


def refitted(mount: Mount, camera: Camera) -> Mount:
    """With that camera's lens, and its tilt if it has one."""
    if camera.tilt_deg is None:
        return mount._replace(camera=camera)
    heading_rad, _ = bearing(mount.axes @ FORWARD)
    roll_rad = math.atan2(mount.axes.z.y, mount.axes.z.z)
    attitude = from_euler(roll_rad, math.radians(camera.tilt_deg), heading_rad)
    return mount._replace(camera=camera, axes=rotation(attitude))


def _optics(wide_deg: float, is_fisheye: bool) -> tuple[float, float]:
    """Half the width of the flat picture that is drawn, at unit distance; and the barrel."""
    half_rad = math.radians(wide_deg) / 2
    # Stereographic, as far as the drawn picture's sharpness allows.
    barrel = min((math.tan(half_rad / 2) / _EDGE) ** 2, _MOST_BARREL) if is_fisheye else 0.0
    return math.tan(half_rad) * (1 - barrel * _EDGE**2) / (1 - barrel), barrel


def tall_deg(wide_deg: float, is_fisheye: bool) -> float:
    """What a lens takes in from bottom to top."""
    half_width, barrel = _optics(wide_deg, is_fisheye)
    shrinking = (1 - barrel) / (1 - barrel * (_EDGE / WIDE) ** 2)
    return 2 * math.degrees(math.atan(half_width / WIDE * shrinking))


def lens_shot(mount: Mount, size_m: float) -> Shot:
    """Straight through its lens, in the aircraft's axes."""
    half_width, barrel = _optics(mount.camera.field_of_view_deg, mount.camera.fisheye)
    # A small aircraft flies closer to things, but a nearer plane leaves less depth for far ones.
    near_m = max(min(0.1 * size_m, 0.04), 0.03 * size_m)
    uncut_m = mount.room_m / math.hypot(1, half_width / _EDGE)  # even at the picture's corners
    near_m = clamp(min(near_m, uncut_m), 0.008, 0.4)
    ahead, up = mount.axes @ FORWARD, mount.axes @ -DOWN
    return Shot(mount.lens_m, ahead, 2 * math.atan(half_width / WIDE), near_m, up, barrel=barrel)


class OnboardView:
    """Made in the aircraft's world. Looking about turns the camera, which then springs back."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._mount = self._own = find_mount(site.slot, site.size_m)
        self._lens = lens_shot(self._mount, site.size_m)
        self._piece: tuple[Layout, int] | None = None
        self._pan_rad = self._tilt_rad = 0.0
        parts = esper.get_component(Part)
        self._radii_m = {(part.slot, part.index): disc_radius_m(entity) for entity, part in parts}

    def shot(self, moment: Moment) -> Shot:
        if (camera := moment.camera or self._own.camera) != self._mount.camera:
            self._mount = refitted(self._own, camera)
            self._lens = lens_shot(self._mount, self._site.size_m)
        layout, mount, gaze = moment.frame.layout, self._mount, moment.gaze
        if self._piece is None or self._piece[0] is not layout:
            self._piece = layout, self._carrying_piece(layout)
        kept = 1.0 if gaze.is_looking else 1 - easing(moment.elapsed_s, 0.15)
        self._pan_rad = clamp(self._pan_rad + gaze.right_rad, -2.8, 2.8) * kept
        self._tilt_rad = clamp(self._tilt_rad + gaze.up_rad, -1.4, 1.4) * kept

        pose = moment.frame.pose(self._piece[1])
        turn = rotation(pose.attitude)
        eye_m = pose.datum_m + turn @ mount.lens_m
        # A wreck may lie on its camera.
        floor_m = self._site.floor_m(eye_m.x, eye_m.y) - _ABOVE_GROUND * self._lens.near_m
        right_rad, up_rad = self._shake_rad(moment.frame)
        own_ahead = direction(self._pan_rad + right_rad, self._tilt_rad + up_rad)
        ahead, up = (turn @ (mount.axes @ own) for own in (own_ahead, -DOWN))
        eye_m = eye_m._replace(z=min(eye_m.z, floor_m))
        return self._lens._replace(eye_m=eye_m, ahead=ahead, up=up)

    def _shake_rad(self, frame: Frame) -> tuple[float, float]:
        """A chipped propeller turns far faster than frames come, so each catches it anywhere."""
        shaking_m_s, record = 0.0, frame.record
        rotors = zip(
            frame.layout.rotors, record["blades"].tolist(), record["rotors_rad_s"].tolist()
        )
        for ref, left, speed_rad_s in rotors:
            if 0 < left < 1 and ref.slot == self._site.slot:
                radius_m = self._radii_m.get((ref.slot, ref.part), 0.0)
                shaking_m_s = math.hypot(shaking_m_s, (1 - left) * speed_rad_s * radius_m)
        if not shaking_m_s > 0:
            return 0.0, 0.0
        size_rad = min(shaking_m_s * _SHAKE_RAD_S_M, _MOST_SHAKE_RAD)
        return size_rad * math.sin(1009 * frame.time_s), size_rad * math.sin(1277 * frame.time_s)

    def _carrying_piece(self, layout: Layout) -> int:
        refs = [(piece.slot, piece.part) for piece in layout.pieces]
        own = (self._site.slot, self._mount.part)
        return refs.index(own) if own in refs else layout.flown_piece(self._site.slot)
