"""Makes a heap of triangles fit to draw: few enough, smooth where it should be, and two-sided."""

import math

import numpy as np

from components.base.tables import Floats
from systems.skins.facets import (
    NODE,
    NORMAL,
    PLACE,
    Facets,
    Mask,
    bounds_m,
    facings_m2,
    islands,
    numbers_of,
    welded,
)

_CREASE = math.cos(math.radians(38))
_NEIGHBOURS = 14  # on each side, round a vertex


def simplified(facets: Facets, most: int) -> Facets:
    """Corners in one cell of a grid become one, after Rossignac and Borrel (1993)."""
    nodes, steps = numbers_of(facets, NODE), 3000.0
    while True:
        cells = welded(facets, steps)
        first, second, third = np.sort(cells, axis=1).T
        kept = np.flatnonzero((first != second) & (second != third))
        facing = facings_m2(facets[kept])
        side = np.take_along_axis(facing, abs(facing).argmax(axis=1)[:, None], 1)[:, 0] > 0
        keys = (first[kept] * 1_000_003 + second[kept]) * 1_000_033 + third[kept]
        kept = kept[np.sort(np.unique((keys * 503 + nodes[kept]) * 2 + side, True)[1])]
        if len(kept) <= most:
            break
        steps *= min(max(most / len(kept), 0.5), 0.9)
    counts, simple = np.bincount(cells.ravel()), facets[kept]
    for axis in range(3):
        middles = np.bincount(cells.ravel(), facets[..., axis].ravel()) / counts
        simple[..., axis] = middles[cells[kept]]
    return simple


def is_floor(facets: Facets) -> Mask:
    """Whether each is of a flat sheet under all the rest, as many a model is shown standing on."""
    numbers, (low, high) = islands(facets), bounds_m(facets)
    hair = 1e-4 * (high - low).max()
    for axis in range(3):
        for end in (low[axis], high[axis]):
            is_off = abs(facets[..., axis] - end).max(axis=1) > hair
            is_flat = np.bincount(numbers, is_off)[numbers] == 0
            if is_flat.any() and not is_flat.all():
                sheet, rest = (
                    np.diff(bounds_m(facets[own]), axis=0) for own in (is_flat, ~is_flat)
                )
                if (np.delete(sheet, axis) > np.delete(rest, axis)).all():
                    return np.asarray(is_flat)
    return np.zeros(len(facets), bool)


def smooth(facets: Facets) -> None:
    """Gives each corner the mean normal of the triangles round it that have no crease between."""
    facings = facings_m2(facets)
    areas = np.linalg.norm(facings, axis=1, keepdims=True)
    vertices = welded(facets).ravel()
    order = np.argsort(vertices, kind="stable")
    vertices, own = vertices[order], (facings / areas)[order // 3]
    weighted = own * _angles_rad(facets).reshape(-1, 1)[order]
    sums = weighted.copy()
    for step in range(1, _NEIGHBOURS + 1):
        pairs = np.flatnonzero(vertices[step:] == vertices[:-step])
        pairs = pairs[np.einsum("ij,ij->i", own[pairs], own[pairs + step]) > _CREASE]
        sums[pairs] += weighted[pairs + step]
        sums[pairs + step] += weighted[pairs]
    normals = np.empty_like(sums)
    normals[order] = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    facets[..., NORMAL] = normals.reshape(-1, 3, 3)


def _angles_rad(facets: Facets) -> Floats:
    places = facets[..., PLACE].astype(float)
    onward, back = (np.roll(places, way, axis=1) - places for way in (-1, 1))
    sines = np.linalg.norm(np.cross(onward, back), axis=-1)
    return np.asarray(np.arctan2(sines, (onward * back).sum(axis=-1)) + 1e-6)


def are_backed(facets: Facets) -> Mask:
    """Whether another lies on each one's back, as SketchUp writes a face that has two colours."""
    corners = welded(facets)
    first, second, third = corners.T
    is_even = (first < second).astype(int) + (second < third) + (third < first) == 2
    places = np.unique(np.sort(corners, axis=1), axis=0, return_inverse=True)[1].ravel()
    evens, all_of = np.bincount(places, is_even), np.bincount(places)
    return np.asarray(((evens > 0) & (evens < all_of))[places])
