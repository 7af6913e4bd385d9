"""A skin's triangles as one array, by triangle, corner and word, and how to cut and measure it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from components.base.tables import Floats

type Facets = NDArray[np.float32]
"""The lines of a section are laid out in the same way, with two corners each."""
type Numbers = NDArray[np.intp]
type Mask = NDArray[np.bool]

PLACE, NORMAL, COLOUR, UV = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 11)
MATERIAL, NODE, WORDS = 11, 12, 13
NO_FACETS: Facets = np.zeros((0, 3, WORDS), np.float32)
_WELD_STEPS = 2**17  # across the whole mesh


class Plane(NamedTuple):
    normal: Floats
    at_m: float

    @classmethod
    def through(cls, point_m: ArrayLike, normal: ArrayLike) -> "Plane":
        way = np.asarray(normal, float) / np.linalg.norm(np.asarray(normal, float))
        return cls(way, float(way @ np.asarray(point_m)))

    def heights_m(self, facets: Facets) -> Floats:
        return along(facets, self.normal) - self.at_m

    def flipped(self) -> "Plane":
        return Plane(-self.normal, -self.at_m)

    def moved(self, by_m: float) -> "Plane":
        return Plane(self.normal, self.at_m + by_m)


def along(facets: Facets, way: Floats) -> Floats:
    """How far each corner lies in that direction."""
    return np.asarray(sum(facets[..., axis] * way[axis] for axis in range(3) if way[axis]))


def joined(parts: Iterable[Facets]) -> Facets:
    return np.concatenate([NO_FACETS, *parts])


def numbers_of(facets: Facets, word: int) -> Numbers:
    """Each triangle's `MATERIAL` or `NODE`."""
    return facets[:, 0, word].astype(np.intp)


def bounds_m(facets: Facets) -> tuple[Floats, Floats]:
    axes = [facets[..., axis] for axis in range(3)]
    return np.array([a.min() for a in axes], float), np.array([a.max() for a in axes], float)


def middle_m(facets: Facets) -> Floats:
    low_m, high_m = bounds_m(facets)
    return np.asarray(low_m + high_m) / 2


def centres_m(facets: Facets) -> Floats:
    return np.asarray((facets[:, 0, PLACE] + facets[:, 1, PLACE] + facets[:, 2, PLACE]) / 3, float)


def facings_m2(facets: Facets) -> Floats:
    """Each triangle's normal, times its area."""
    first, second, third = (facets[:, corner, PLACE].astype(float) for corner in range(3))
    return np.cross(second - first, third - first) / 2


def areas_m2(facets: Facets) -> Floats:
    return np.asarray(np.linalg.norm(facings_m2(facets), axis=1))


def scattered(facets: Facets, count: int) -> Floats:
    """Points that are spread evenly over it, each with its normal. They are the same every time."""
    dice, total_m2 = np.random.default_rng(0), areas_m2(facets).cumsum()
    picks = np.searchsorted(total_m2[:-1], (np.arange(count) + 0.5) / count * total_m2[-1])
    weights = dice.dirichlet((1, 1, 1), count)
    return np.asarray(np.einsum("tc,tcw->tw", weights, facets[picks, :, :6]))


def transformed(facets: Facets, matrix: Floats, shift_m: ArrayLike = 0.0) -> Facets:
    moved = facets.copy()
    moved[..., PLACE] = facets[..., PLACE] @ matrix.T + np.asarray(shift_m)
    normals = facets[..., NORMAL] @ np.linalg.inv(matrix)
    moved[..., NORMAL] = normals / np.maximum(np.linalg.norm(normals, axis=-1)[..., None], 1e-30)
    return moved[:, ::-1] if np.linalg.det(matrix) < 0 else moved


def split(facets: Facets, plane: Plane) -> tuple[Facets, Facets]:
    """What lies on the side that its normal points to, and the rest."""
    heights_m = plane.heights_m(facets)
    count = _count_above(heights_m)
    corners, lines, is_tip = _crossings(facets, heights_m, count)
    tips = np.concatenate([corners[:, :1], lines], 1)
    (near, far), (_, second, third) = lines.swapaxes(0, 1), corners.swapaxes(0, 1)
    feet = np.stack([near, second, third], 1), np.stack([near, third, far], 1)
    beyond, behind = (
        joined([facets[count == whole], tips[has_tip], *(foot[~has_tip] for foot in feet)])
        for whole, has_tip in ((3, is_tip), (0, ~is_tip))
    )
    return beyond, behind


def within(facets: Facets, planes: Iterable[Plane]) -> tuple[Facets, Facets]:
    """What lies beyond all those planes, and the rest."""
    outside = []
    for plane in planes:
        facets, rest = split(facets, plane)
        outside.append(rest)
    return facets, joined(outside)


def section(facets: Facets, plane: Plane) -> Facets:
    """The lines in which a plane cuts it."""
    heights_m = plane.heights_m(facets)
    return _crossings(facets, heights_m, _count_above(heights_m))[1]


def _count_above(heights_m: Floats) -> NDArray[np.int8]:
    is_above = (heights_m > 0).view(np.int8)
    return is_above[:, 0] + is_above[:, 1] + is_above[:, 2]


def _crossings(
    facets: Facets, heights_m: Floats, count: NDArray[np.int8]
) -> tuple[Facets, Facets, Mask]:
    """The cut triangles with their lone corner first, where they're cut, and if that is above."""
    cut = np.flatnonzero((count == 1) | (count == 2))
    is_tip = count[cut] == 1
    lone = ((heights_m[cut] > 0) == is_tip[:, None]).argmax(axis=1)
    order = cut[:, None], (lone[:, None] + np.arange(3)) % 3
    corners, ups_m = facets[order], heights_m[order][..., None]
    shares = ups_m[:, :1] / (ups_m[:, :1] - ups_m[:, 1:])
    lines = corners[:, :1] + (corners[:, 1:] - corners[:, :1]) * shares
    return corners, lines.astype(np.float32), is_tip


def welded(facets: Facets, steps: float = _WELD_STEPS) -> Numbers:
    """A number for each corner, which those in the same cell of a grid share."""
    low_m, high_m = bounds_m(facets)
    cell_m = max(float((high_m - low_m).max()), 1e-30) / steps
    x, y, z = (np.rint((facets[..., i] - low_m[i]) / cell_m).astype(np.int64) for i in range(3))
    return np.unique((x << 42 | y << 21 | z).ravel(), return_inverse=True)[1].reshape(-1, 3)


def islands(facets: Facets) -> Numbers:
    """A number from 0 for each triangle, which all that are joined to it share."""
    if not len(facets):
        return np.zeros(0, np.intp)
    corners = welded(facets)
    size, ends = int(corners.max()) + 1, (corners[:, :2].ravel(), corners[:, 1:].ravel())
    links = coo_array((np.ones(len(ends[0]), bool), ends), (size, size))
    return np.asarray(connected_components(links, directed=False)[1][corners[:, 0]], np.intp)


def share_of_island(facets: Facets, numbers: Numbers, is_counted: Mask) -> Floats:
    """For each triangle, how much of its island's area is counted."""
    weights_m2 = areas_m2(facets) + 1e-20
    shares = np.bincount(numbers, weights_m2 * is_counted) / np.bincount(numbers, weights_m2)
    return np.asarray(shares[numbers])
