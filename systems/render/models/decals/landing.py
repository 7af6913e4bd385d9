"""Where a decal comes to rest on a mesh. All is in the aircraft's axes."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from components.base.math.vectors import DOWN, FORWARD, Vec, across, cross, dot, norm, unit
from components.base.tables import Floats
from components.structure.decals import SIDES, Decal
from systems.render.models.wreck.geometry import facing

_LEAST_COSINE = 0.2  # as in the shader: skin that is more nearly edge on is left bare
_MARGIN, _LEAST_MARGIN_M = 0.25, 0.002  # of its shorter side, for bumps between the samples


class Aim(NamedTuple):
    """One copy of a decal, as it is asked for."""

    at_m: Vec
    outward: Vec
    turn_rad: float
    is_mirrored: bool = False


class Landing(NamedTuple):
    """A box, which holds the skin that takes the decal."""

    middle_m: Vec
    right: Vec
    down: Vec
    outward: Vec
    size_m: Vec
    """Along those three."""

    @property
    def rows(self) -> Floats:
        """Each takes a point and a 1 to its place in the box, from -0.5 to 0.5."""
        ways = np.array([self.right, self.down, self.outward]) / np.array(self.size_m)[:, None]
        return np.column_stack([ways, -ways @ np.array(self.middle_m)])

    def meets(self, triangles_m: Floats) -> bool:
        """Or nearly does."""
        corners = triangles_m @ self.rows[:, :3].T + self.rows[:, 3]
        return bool(((corners.min(axis=1) < 0.5) & (corners.max(axis=1) > -0.5)).all(axis=1).any())


def aims_of(decal: Decal, origin_m: Vec, centre_y_m: float) -> Iterator[Aim]:
    at_m, outward = origin_m + Vec(*decal.at_m), SIDES[decal.side]
    yield (first := Aim(at_m, outward, math.radians(decal.turn_deg)))
    if decal.both_sides and (outward.y or abs(at_m.y - centre_y_m) > decal.height_m / 100):
        at_m, outward = at_m._replace(y=2 * centre_y_m - at_m.y), outward._replace(y=-outward.y)
        yield Aim(at_m, outward, -first.turn_rad, decal.mirror_copy and bool(decal.picture))


def land(aim: Aim, width_m: float, height_m: float, triangles_m: Floats) -> Landing | None:
    """Square to the skin under it, so that it isn't stretched on a slope. None if it misses."""
    box = _box(aim, aim.at_m, aim.outward, width_m, height_m)
    heights_m, normals = _sample(box, 5, 0.6, triangles_m)
    if not len(heights_m):
        heights_m, normals = _sample(box, 9, 1.0, triangles_m)
    if not len(heights_m):
        return None
    middle_m = aim.at_m + aim.outward * float(heights_m[0])
    box = _box(aim, middle_m, unit(Vec(*normals.mean(axis=0).tolist())), width_m, height_m)
    heights_m = np.append(_sample(box, 9, 1.0, triangles_m)[0], 0.0)
    heights_m = heights_m[abs(heights_m) < math.hypot(width_m, height_m) / 2]
    low_m, high_m = float(heights_m.min()), float(heights_m.max())
    margin_m = _MARGIN * min(width_m, height_m) + _LEAST_MARGIN_M
    return box._replace(
        middle_m=middle_m + box.outward * ((low_m + high_m) / 2),
        size_m=Vec(width_m, height_m, high_m - low_m + 2 * margin_m),
    )


def right_side_out(triangles_m: Floats) -> Floats:
    """A mesh that was mirrored before it was exported is often wound the wrong way."""
    middle_m = triangles_m.sum(axis=(0, 1)) / max(3 * len(triangles_m), 1)
    return triangles_m[:, ::-1] if np.linalg.det(triangles_m - middle_m).sum() < 0 else triangles_m


def side_at(at_m: Vec, sight: Vec, triangles_m: Floats) -> str:
    """That which the skin faces, where it was seen along `sight`."""
    right = unit(cross(sight, DOWN if abs(sight.z) < 0.9 else FORWARD))
    box = Landing(at_m, right, cross(sight, right), -sight, Vec(1.0, 1.0, 1.0))
    normals = _sample(box, 1, 0.0, triangles_m, least_cosine=1e-3)[1]
    normal = Vec(*normals[0].tolist()) if len(normals) else -sight
    normal -= sight * 0.6  # on a rounded shoulder, the side that is in view is meant
    normal = normal._replace(x=normal.x / 2)  # and a leading edge or a cowl seldom is
    return max(SIDES, key=lambda side: dot(SIDES[side], normal))


def _box(aim: Aim, middle_m: Vec, outward: Vec, width_m: float, height_m: float) -> Landing:
    head = across(FORWARD if aim.outward.z else -DOWN, outward)
    down = -head / norm(head)
    right = cross(outward, down)
    cosine, sine = math.cos(aim.turn_rad), math.sin(aim.turn_rad)
    right, down = right * cosine + down * sine, down * cosine - right * sine
    right = -right if aim.is_mirrored else right
    return Landing(middle_m, right, down, outward, Vec(width_m, height_m, 1.0))


def _sample(
    box: Landing, count: int, share: float, triangles_m: Floats, least_cosine: float = _LEAST_COSINE
) -> tuple[Floats, Floats]:
    """The height and the normal of the skin nearest to the box's plane, under a grid of points.

    Those that miss are left out, and the rest run from the middle outward. Skin that faces away
    counts only if there is no other, as on a mesh that is a single sheet.
    """
    steps = np.linspace(-share / 2, share / 2, count) + 1e-6  # off the seams of a regular mesh
    spots = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    spots = spots[np.argsort(np.hypot(*(spots * box.size_m[:2]).T))]
    rows = box.rows
    corners = triangles_m @ rows[:, :3].T + rows[:, 3]
    low, high = corners[..., :2].min(axis=1), corners[..., :2].max(axis=1)
    near = np.flatnonzero(((low <= steps[-1]) & (high >= steps[0])).all(axis=1))
    normals = facing(triangles_m[near])
    cosines = normals @ np.array(box.outward)
    is_over = ((low[near] <= spots[:, None]) & (high[near] >= spots[:, None])).all(axis=2)
    spot, which = np.nonzero(is_over & (abs(cosines) > least_cosine))
    corners = corners[near[which]]
    x, y = np.moveaxis(corners[..., :2] - spots[spot, None], -1, 0)
    areas = np.roll(x, 1, 1) * np.roll(y, 2, 1) - np.roll(x, 2, 1) * np.roll(y, 1, 1)
    is_hit = (areas > 0).all(axis=1) | (areas < 0).all(axis=1)
    if (is_facing := is_hit & (cosines[which] > 0)).any():
        is_hit = is_facing
    spot, which, areas = spot[is_hit], which[is_hit], areas[is_hit]
    heights_m = (areas * corners[is_hit, :, 2]).sum(axis=1) / areas.sum(axis=1) * box.size_m.z
    order = np.lexsort((abs(heights_m), spot))
    best = order[np.unique(spot[order], return_index=True)[1]]
    return heights_m[best], (normals * np.sign(cosines)[:, None])[which[best]]
