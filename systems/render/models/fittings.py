"""Propellers, motors, wheels and booms. What turns is made about X, centred on the origin."""

import math

import numpy as np

from components.base.math.vectors import DOWN, FORWARD, RIGHT, ZERO, Vec, norm, rotation, turn_by
from components.base.tables import Floats
from components.propulsion.propeller import Propeller
from components.structure.mass import Mass
from systems.packing.solids import box_size_m
from systems.render.mesh import Finish, Mesh, axes_along, joined, lathe, tube
from systems.render.models.livery import CARBON, METAL, RUBBER, WARNING

# Fractions of the radius: the place along a blade, and its chord there.
_BLADE = np.array(
    [(0.05, 0.08), (0.2, 0.11), (0.4, 0.17), (0.65, 0.16), (0.87, 0.11), (0.97, 0.06), (1, 0.01)]
)
# How far ahead of the axle, in the tyre's radii, and the share of its greatest section there.
_FAIRING = (
    *((1.6, 0), (1.54, 0.22), (1.35, 0.52), (1.0, 0.79), (0.5, 0.96), (0, 1)),
    *((-0.6, 0.95), (-1.2, 0.77), (-1.9, 0.45), (-2.5, 0.1), (-2.55, 0)),
)
_SPINNER = 0.17  # of the propeller's radius
_BALSA_KG_M3 = 120.0


def drawn_size_m(mass: Mass) -> Vec:
    """A box far lighter than balsa stands for an inertia, not a thing, and is drawn as a weight."""
    size_m = box_size_m(mass)
    if 0 < mass.kg < _BALSA_KG_M3 / 2 * math.prod(size_m):
        return box_size_m(Mass(kg=mass.kg))
    return size_m


def boom_mesh(start_m: Vec, end_m: Vec, radius_m: float) -> Mesh:
    length_m = norm(end_m - start_m)
    profile_m = [(-radius_m, 0), (0, radius_m), (length_m, radius_m), (length_m + radius_m, 0)]
    return lathe(profile_m, CARBON, sides=8).placed(start_m, axes_along(end_m - start_m))


def stubs_mesh(propeller: Propeller) -> Mesh:
    return blades_mesh(propeller, outline=np.array([*_BLADE[:2], (0.3, 0.14), (0.33, 0.01)]))


def blades_mesh(propeller: Propeller, fold_rad: float = 0.0, outline: Floats = _BLADE) -> Mesh:
    """Twisted to their pitch, with their leading edges toward the way they turn."""
    radius_m, chord_m = outline.T[:, :, None] * propeller.radius_m
    twist_rad = np.arctan2(propeller.pitch_m, math.tau * radius_m).clip(0, 0.9)
    angles_rad = np.linspace(0, math.tau, 9)
    ahead_m, above_m = chord_m * np.cos(angles_rad) / 2, chord_m * np.sin(angles_rad) / 14
    rings_m = np.broadcast_arrays(
        ahead_m * np.sin(twist_rad) + above_m * np.cos(twist_rad),
        radius_m,
        (ahead_m * np.cos(twist_rad) - above_m * np.sin(twist_rad)) * propeller.handedness,
    )
    finishes = [[WARNING if at >= 0.87 else CARBON] for at in outline[:-1, 0]]
    blade = tube(np.stack(rings_m, -1), finishes)
    if fold_rad:
        hinge_m = RIGHT * (_SPINNER * propeller.radius_m)
        blade = blade.placed(hinge_m, rotation(turn_by(DOWN * fold_rad)))
    turns = (FORWARD * (math.tau * index / propeller.blades) for index in range(propeller.blades))
    return joined(blade.placed(ZERO, rotation(turn_by(turn))) for turn in turns)


def motor_mesh(propeller: Propeller, spinner: Finish, mount_m: float) -> Mesh:
    """A spinner ahead of the hub, and behind it a motor that reaches back `mount_m` at least."""
    size_m = _SPINNER * propeller.radius_m
    cone = [(1.7, 0), (1.55, 0.24), (1.1, 0.6), (0.4, 0.92), (-0.35, 1), (-0.37, 0.97), (-0.37, 0)]
    can = [(-0.4, 0), (-0.42, 0.76), (-0.5, 0.8), (-1.6, 0.8), (-1.7, 0.76), (-1.72, 0.45)]
    back = max(mount_m / size_m, 1.8)
    return joined(
        [
            lathe(np.array(cone) * size_m, spinner),
            lathe(np.array([*can, (-back, 0.45), (-back, 0)]) * size_m, METAL),
        ]
    )


def duct_mesh(propeller: Propeller, outside: Finish) -> Mesh:
    ring = [
        (0.8, 1.1),
        (0.7, 1.18),
        (-0.4, 1.2),
        (-2.2, 1.0),
        (-2.2, 0.95),
        (0.6, 1.03),
        (0.8, 1.1),
    ]
    return lathe(np.array(ring) * propeller.radius_m, [*[outside] * 3, CARBON, CARBON, outside])


def fairing_mesh(radius_m: float, finish: Finish) -> Mesh:
    """A flattened teardrop along X, which leaves the foot of its tyre showing."""
    ahead, girth = np.array(_FAIRING).T[:, :, None]
    angles_rad = np.linspace(0, math.tau, 17)
    rings = np.broadcast_arrays(
        ahead, 0.56 * girth * np.cos(angles_rad), 0.92 * girth * np.sin(angles_rad) - 0.28
    )
    return tube(np.stack(rings, -1) * radius_m, finish)


def wheel_mesh(radius_m: float, hub: Finish) -> Mesh:
    half = [(0.2, 0), (0.2, 0.16), (0.14, 0.48), (0.24, 0.56), (0.3, 0.74), (0.23, 0.92), (0.08, 1)]
    profile = [*half, *((-x, radius) for x, radius in reversed(half))]
    sides = 20
    side = [METAL, hub, RUBBER, RUBBER, RUBBER, RUBBER]
    wheel = lathe(np.array(profile) * radius_m, [*side, RUBBER, *reversed(side)], sides)
    # Dark spokes, without which nobody could see it roll.
    cells = wheel.finishes.reshape(len(profile) - 1, sides, 6, 4)
    cells[[1, -2], ::4] = CARBON
    return wheel
