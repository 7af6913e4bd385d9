"""The entities that move on their piece: hinged surfaces, propellers and wheels."""

import math
from copy import copy
from typing import NamedTuple

from components.aero.surface import Panel
from components.base.math.scalars import clamp
from components.base.math.vectors import (
    DOWN,
    FORWARD,
    RIGHT,
    ZERO,
    Vec,
    compose,
    cross,
    dot,
    norm,
    rotation,
    turn_by,
    unit,
)
from components.gear.wheel import Wheel
from components.propulsion.propeller import Propeller
from components.structure.part import Part
from systems.render.graphics.axes import aim, quaternion, turn_about, vector
from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import model_of, unshared
from systems.render.graphics.shaders import load_shader
from systems.render.mesh import Finish, Mesh, axes_along, card, lathe
from systems.render.models.fittings import (
    Drive,
    blades_mesh,
    fairing_mesh,
    stubs_mesh,
    wheel_mesh,
)
from systems.render.models.livery import METAL
from systems.render.models.panels import Flap

_BLUR_RAD_S = (25.0, 110.0)  # from where the eye starts to lose the blades to where they are gone
_SMEAR_RAD_S = 17.0  # a disc turns no faster than this, or it would strobe against the frames
_COASTING_S = 1.5
_FOLD_RAD = 1.45
_SCENE_AXES = tuple(map(vector, (RIGHT, -DOWN, FORWARD)))
_KNEE = 0.3  # of the way down a leg, where it kinks


class Bend(NamedTuple):
    turn_rad: Vec
    pivot_m: Vec


class Hinge(Entity):
    """`axis` is the one about which a positive angle turns the trailing edge down."""

    swings_freely = True
    """Once nothing drives it."""

    def __init__(self, piece: Entity, mesh: Mesh | None, pivot_m: Vec, axis: Vec) -> None:
        model = model_of(mesh.moved(-pivot_m)) if mesh else None
        super().__init__(piece, "hinge", model=model, position=vector(pivot_m))
        self.pivot_m, self._axis = pivot_m, axis

    def pose(self, angle_rad: float) -> None:
        self.quaternion = turn_about(self._axis, angle_rad)


class Track(Hinge):
    """A hinge that also slides as its angle rises above zero, each end by its own `slide_m`.

    On a tapered wing those differ. So it is sheared, which keeps its ends in line with the ribs.
    """

    swings_freely = False

    def __init__(
        self,
        piece: Entity,
        mesh: Mesh,
        hinge_m: tuple[Vec, Vec],
        axis: Vec,
        slide_m: tuple[Vec, Vec],
        outward: Vec,
    ) -> None:
        super().__init__(piece, mesh, hinge_m[0], axis)
        self._pivot_m, self._slide_m = vector(hinge_m[0]), vector(slide_m[0])
        self._gain_m = vector(slide_m[1] - slide_m[0])
        self._out_per_m = vector(outward / dot(hinge_m[1] - hinge_m[0], outward))

    def pose(self, angle_rad: float) -> None:
        out_rad, turn = max(angle_rad, 0.0), turn_about(self._axis, angle_rad)
        matrix = copy(self.get_mat())
        for row, direction in enumerate(_SCENE_AXES):
            shear = self._gain_m * (out_rad * self._out_per_m[row])
            matrix.set_row(row, turn.xform(direction) + shear)
        matrix.set_row(3, self._pivot_m + self._slide_m * out_rad)
        self.set_mat(matrix)


def hinge_for(holder: Entity, part: Part, panel: Panel, flap: Flap, mesh: Mesh) -> Hinge:
    inner_m, outer_m = map(part.place, flap.hinge_m)
    # Found from where the trailing edge must go, since a twin's axes are a reflection.
    axis, aft = unit(outer_m - inner_m), part.axes @ -FORWARD
    axis *= math.copysign(1, dot(cross(axis, aft), part.axes @ flap.opening))
    if flap.slide_m is None:
        return Hinge(holder, mesh, inner_m, axis)
    slide_m = part.axes @ flap.slide_m[0], part.axes @ flap.slide_m[1]
    return Track(holder, mesh, (inner_m, outer_m), axis, slide_m, part.axes @ panel.outward)


class Airscrew(Entity):
    def __init__(
        self, piece: Entity, propeller: Propeller, hub_m: Vec, thrust: Vec, drive: Drive
    ) -> None:
        super().__init__(piece, "rotor", position=vector(hub_m))
        self._propeller, self._axes = propeller, axes_along(thrust)
        self._look = look = drive.blades

        def add(name: str, mesh: Mesh) -> Entity:
            return Entity(self, name, model=model_of(mesh.placed(ZERO, self._axes)))

        if drive.bell:
            add("bell", drive.bell)
        self._blades = add("blades", blades_mesh(propeller, look))
        self._stubs = add("stubs", stubs_mesh(propeller, look))
        self._folded = None
        if propeller.folding:
            self._folded = add("folded", blades_mesh(propeller, look, _FOLD_RAD))
        self.disc = add("disc", card(propeller.radius_m))
        """The blur of blades that turn too fast to see."""
        self.disc.shader, self.disc.unlit = load_shader("blur"), True
        self.disc.shader_input = {"blade_tone": look.finish[:3], "tip_tone": look.tip[:3]}
        self.disc.set_shader_input("radius_m", propeller.radius_m)
        self.disc.make_translucent(order=10)
        self._spin = thrust * propeller.handedness
        self._angle_rad, self._left = 0.6, 1.0
        self._can_chip = True

    def swap_blades(self, radius_m: float) -> Entity:
        """Gives an empty entity in place of its blades, for others of that radius to go on."""
        for drawn in filter(None, (self._blades, self._folded)):
            drawn.destroy()
        self._blades, self._folded, self._can_chip = Entity(self, "blades"), None, False
        self.disc.scale = self._stubs.scale = radius_m / self._propeller.radius_m
        self._angle_rad = 0.0
        return self._blades

    def pose(self, speed_rad_s: float, left: float, passed_s: float) -> None:
        """`left` is 1 if it is whole, 0 if it is broken, and between if it is chipped."""
        is_whole = left > 0
        slow_rad_s, fast_rad_s = _BLUR_RAD_S
        blur = clamp((abs(speed_rad_s) - slow_rad_s) / (fast_rad_s - slow_rad_s), 0.0, 1.0)
        seen_rad_s = speed_rad_s if blur < 1 else math.copysign(_SMEAR_RAD_S, speed_rad_s)
        self._angle_rad = (self._angle_rad + seen_rad_s * passed_s) % math.tau
        self.quaternion = turn_about(self._spin, self._angle_rad)
        self.disc.set_shader_input(
            "blur", (blur * is_whole, self._propeller.blades, (1 + left) / 2)
        )
        is_folded = self._folded is not None and blur == 0
        self._blades.visible = is_whole and blur < 1 and not is_folded
        self._stubs.visible = not is_whole
        if self._folded is not None:
            self._folded.visible = is_whole and is_folded
        if is_whole and blur < 1 and left != self._left and self._can_chip:
            self._chip(left)

    def _chip(self, left: float) -> None:
        self._left = left
        for entity, fold_rad in ((self._blades, 0.0), (self._folded, _FOLD_RAD)):
            if entity is not None:
                mesh = blades_mesh(self._propeller, self._look, fold_rad, left)
                entity.model = unshared(mesh.placed(ZERO, self._axes)).model()


class Rolling:
    """How far a wheel has turned. Off the ground it coasts."""

    def __init__(self, radius_m: float) -> None:
        self._radius_m, self._angle_rad, self._speed_rad_s = radius_m, 0.0, 0.0

    def advance(self, is_down: bool, speed_m_s: float, passed_s: float) -> float:
        if is_down:
            self._speed_rad_s = speed_m_s / self._radius_m
        else:
            self._speed_rad_s *= math.exp(-passed_s / _COASTING_S)
        self._angle_rad = (self._angle_rad + self._speed_rad_s * passed_s) % math.tau
        return self._angle_rad


class Gear:
    """A wheel on a leg that reaches to `mount_m`, on its parent."""

    def __init__(
        self, piece: Entity, wheel: Wheel, paint: Finish, axle_m: Vec, mount_m: Vec
    ) -> None:
        self._fork, radius_m = Entity(piece, "fork"), wheel.radius_m
        if wheel.fairing:
            Entity(self._fork, "fairing", model=model_of(fairing_mesh(radius_m, paint)))
        self._wheel = Entity(
            self._fork, model=model_of(wheel_mesh(radius_m, paint).placed(ZERO, axes_along(RIGHT)))
        )
        wire_m = 0.1 * radius_m
        leg = lathe([(0, 0), (0, 1.5 * wire_m), (1, wire_m)], METAL, sides=8)
        self._leg = Entity(piece, model=model_of(leg), position=vector(mount_m))
        # The leg meets the axle beside the tyre, on the side that it comes from.
        self._stub_m = RIGHT * math.copysign(0.34 * radius_m, mount_m.y - axle_m.y)
        stub = lathe([(0, wire_m), (0.4 * radius_m, wire_m), (0.42 * radius_m, 0)], METAL, sides=8)
        Entity(self._fork, model=model_of(stub.placed(ZERO, axes_along(self._stub_m))))
        self._rolling, self._axle_m, self._mount_m = Rolling(radius_m), axle_m, mount_m
        self._fold_rad = math.copysign(math.pi / 2, axle_m.y) if axle_m.y else 0.0
        self._set = math.nan, math.nan, math.nan
        self._bend: Bend | None = None
        self._shin: Entity | None = None
        """The leg below its kink."""

    def bend(self, bend: Bend | None) -> None:
        if bend == self._bend:
            return
        if self._shin is None:
            self._shin = Entity(self._leg.parent, "shin", model=copy(self._leg.model.get_child(0)))
        self._bend, self._shin.visible = bend, bend is not None
        self._set = math.nan, math.nan, math.nan

    def pose(
        self, squash_m: float, steer_rad: float, stowed: float, speed_m_s: float, passed_s: float
    ) -> None:
        angle_rad = self._rolling.advance(squash_m > 0, speed_m_s, passed_s)
        self._wheel.quaternion = turn_about(RIGHT, -angle_rad)
        if (squash_m, steer_rad, stowed) != self._set:
            self._set = squash_m, steer_rad, stowed
            self._set_leg(*self._set)

    def _set_leg(self, squash_m: float, steer_rad: float, stowed: float) -> None:
        # A retract swings in flat against whatever carries it.
        turn = turn_by(DOWN * (steer_rad * (1 - stowed)) + FORWARD * (self._fold_rad * stowed))
        axle_m, stub_m = self._axle_m, self._stub_m
        if self._bend:
            bent, pivot_m = turn_by(self._bend.turn_rad * (1 - stowed)), self._bend.pivot_m
            axle_m = pivot_m + rotation(bent) @ (axle_m - pivot_m)
            turn, stub_m = compose(bent, turn), rotation(bent) @ stub_m
        axle_m += (self._mount_m - axle_m) * stowed - DOWN * squash_m
        self._fork.set_pos_quat(vector(axle_m), quaternion(turn))
        foot_m = axle_m + stub_m
        if self._bend and self._shin:
            knee_m = self._bend.pivot_m + (self._axle_m + self._stub_m - self._bend.pivot_m) * _KNEE
            knee_m += (self._mount_m - knee_m) * stowed
            reach(self._shin, knee_m, foot_m)
            self._shin.scale_x = self._shin.scale_y = 0.8
            foot_m = knee_m
        reach(self._leg, self._mount_m, foot_m)


def reach(leg: Entity, from_m: Vec, to_m: Vec, up: Vec = FORWARD) -> None:
    """For a rod of unit length along X. `up` is any way that it never lies."""
    aim(leg, from_m, to_m - from_m, up)
    leg.scale_z = max(norm(to_m - from_m), 1e-4)
