"""Oaks, spruces, poplars and bushes, each one mesh drawn many times."""

import math
from dataclasses import replace

import numpy as np
from panda3d.core import BoundingBox

from components.base.tables import Floats
from components.base.vectors import DOWN, ZERO, Vec
from components.field import Trees
from systems.render import gpu
from systems.render.mesh import Finish, Mesh, axes_along, joined, lathe, units

_BARK = (0.30, 0.23, 0.17, 0.0)
_OAK = (0.23, 0.40, 0.14, 0.0)
_SPRUCE = (0.13, 0.30, 0.17, 0.0)
_POPLAR = (0.31, 0.46, 0.16, 0.0)
_BUSH = (0.27, 0.38, 0.17, 0.0)
_NEAR_M = (260.0, 600.0, 1e5)  # from the datum; by detail; farther trees are plainer
_SECTORS = 12


def draw_trees(parent: gpu.Node, trees: Trees, detail: int) -> None:
    woods = gpu.group(parent, "trees")
    gpu.shade(woods, "tree")
    north_m, east_m, _ = trees.feet_m.T
    is_near = np.hypot(north_m, east_m) < _NEAR_M[detail]
    sectors = np.floor(np.arctan2(east_m, north_m) / math.tau * _SECTORS)
    instances = np.column_stack([gpu.vectors(trees.feet_m), trees.heights_m])
    for kind, shape in enumerate((_oak, _spruce, _poplar, _bush)):
        for is_detailed in (True, False):
            mesh, alike = shape(is_detailed), (trees.kinds == kind) & (is_near == is_detailed)
            for sector in np.unique(sectors[alike]):
                _plant(woods, mesh, instances[alike & (sectors == sector)])


def _plant(parent: gpu.Node, mesh: Mesh, instances: Floats) -> None:
    node = gpu.mesh_node(parent, mesh, instances).node()
    reach_m = instances[:, 3].max() * 1.1
    low_m, high_m = instances[:, :3].min(axis=0) - reach_m, instances[:, :3].max(axis=0) + reach_m
    node.set_bounds(BoundingBox(tuple(low_m), tuple(high_m)))
    node.set_final(True)


def _upright(profile: list[tuple[float, float]], finish: Finish, sides: int) -> Mesh:
    return lathe(profile, finish, sides).placed(ZERO, axes_along(-DOWN))


def _trunk(sides: int) -> Mesh:
    return _upright([(-0.05, 0.04), (0.4, 0.022)], _BARK, sides)


def _crown(centre: Vec, radius: float, height: float, finish: Finish, rings: int) -> Mesh:
    """A lumpy ball of leaves."""
    angles_rad = np.linspace(0, math.pi, rings + 1)
    profile = [(-height * math.cos(at), radius * round(math.sin(at), 9)) for at in angles_rad]
    ball = _upright(profile, finish, rings + 3)
    lumps = np.sin((ball.points_m + centre) @ np.array([(31, 7, 19), (11, 37, 5), (23, 13, 29)]))
    outward = units(ball.points_m / np.array([radius, radius, height]) ** 2)
    points = ball.points_m + 0.13 * radius * lumps
    return replace(ball, points_m=points, normals=units(outward + 0.25 * lumps)).moved(centre)


def _oak(is_detailed: bool) -> Mesh:
    if not is_detailed:
        return joined([_trunk(3), _crown(Vec(0.0, 0.0, -0.57), 0.42, 0.42, _OAK, rings=4)])
    boughs = [
        _crown(Vec(0.21 * math.cos(at), 0.21 * math.sin(at), -up), 0.23, 0.21, _OAK, rings=3)
        for at, up in ((0.0, 0.42), (1.6, 0.55), (3.0, 0.39), (4.6, 0.50))
    ]
    return joined([_trunk(4), _crown(Vec(0.0, 0.0, -0.69), 0.29, 0.30, _OAK, rings=4), *boughs])


def _spruce(is_detailed: bool) -> Mesh:
    if not is_detailed:
        return _upright([(0.0, 0.25), (1.1, 0.0)], _SPRUCE, 5)
    tiers = ((0.12, 0.26, 0.58), (0.34, 0.21, 0.76), (0.56, 0.15, 0.93), (0.77, 0.09, 1.1))
    cones = (_upright([(foot, radius), (top, 0.0)], _SPRUCE, 7) for foot, radius, top in tiers)
    return joined([_trunk(4), *cones])


def _poplar(is_detailed: bool) -> Mesh:
    crown = _crown(Vec(0.0, 0.0, -0.6), 0.16, 0.52, _POPLAR, rings=5 if is_detailed else 3)
    return joined([_trunk(4 if is_detailed else 3), crown])


def _bush(is_detailed: bool) -> Mesh:
    return _crown(Vec(0.0, 0.0, -0.4), 0.7, 0.6, _BUSH, rings=4 if is_detailed else 3)
