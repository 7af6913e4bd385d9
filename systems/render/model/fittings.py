"""Propellers, motors and wheels. Each is made about X, with its centre at the origin."""

import math

import numpy as np

from components.base.vectors import FORWARD, ZERO, rotation, turn_by
from components.power import METRES_PER_INCH, Propeller
from systems.render.mesh import Finish, Mesh, cap, joined, lathe, tube
from systems.render.model.livery import CARBON, METAL, RUBBER, WARNING

# Fractions of the radius: the place along a blade, and its chord there.
_BLADE = np.array(
    [(0.05, 0.08), (0.2, 0.11), (0.4, 0.17), (0.65, 0.16), (0.87, 0.11), (0.97, 0.06), (1, 0.01)]
)
_SPINNER = 0.17  # of the propeller's radius


def blades_mesh(propeller: Propeller) -> Mesh:
    """Twisted to their pitch, with their leading edges toward the way they turn."""
    radius_m, chord_m = _BLADE.T[:, :, None] * propeller.radius_m
    twist_rad = np.arctan2(propeller.pitch_in * METRES_PER_INCH, math.tau * radius_m).clip(0, 0.9)
    angles_rad = np.linspace(0, math.tau, 9)
    ahead_m, above_m = chord_m * np.cos(angles_rad) / 2, chord_m * np.sin(angles_rad) / 14
    rings_m = np.broadcast_arrays(
        ahead_m * np.sin(twist_rad) + above_m * np.cos(twist_rad),
        radius_m,
        (ahead_m * np.cos(twist_rad) - above_m * np.sin(twist_rad)) * propeller.handedness,
    )
    finishes = [[WARNING if at >= 0.87 else CARBON] for at in _BLADE[:-1, 0]]
    blade = tube(np.stack(rings_m, -1), finishes)
    turns = (FORWARD * (math.tau * index / propeller.blades) for index in range(propeller.blades))
    return joined(blade.placed(ZERO, rotation(turn_by(turn))) for turn in turns)


def disc_mesh(propeller: Propeller) -> Mesh:
    """In place of a finish, each corner has its place on a disc of radius 1."""
    square = np.array([(0, -1, -1), (0, 1, -1), (0, 1, 1), (0, -1, 1), (0, -1, -1)], float)
    flat = cap(square, FORWARD, CARBON)
    return Mesh(flat.points_m * propeller.radius_m, flat.normals, flat.points_m[..., [1, 2, 0, 0]])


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
