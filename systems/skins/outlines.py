"""The outline of a cut, however many walls, ribs and struts it passes through, and its lid."""

from typing import NamedTuple

import numpy as np

from components.base.tables import Floats
from systems.skins.facets import (
    COLOUR,
    MATERIAL,
    NO_FACETS,
    NODE,
    NORMAL,
    PLACE,
    UV,
    Facets,
    Plane,
    along,
    section,
)

_STATIONS = (1 - np.cos(np.linspace(0.02, np.pi - 0.02, 17))) / 2
_HAIR = 1e-4  # of the aircraft's size: how far inside a cut its outline is taken
GAP = 0.006
"""Of the aircraft's size: lines that are closer than this belong together."""


class Outline(NamedTuple):
    sides: Facets
    """By station along its length: the corner on its one side, and that on its other."""
    plane: Plane
    """Its normal points out of what it closes."""
    length: Floats
    """The way in which the stations run."""


def clusters(lines: Facets, ways: tuple[Floats, Floats], gap_m: float) -> list[Facets]:
    """The lines of a section, in groups that have a clear lane between them either way."""
    groups = [lines] if len(lines) else []
    for way in (*ways, ways[0]):
        groups = [part for group in groups for part in _runs(group, way, gap_m)]
    return groups


def _runs(lines: Facets, way: Floats, gap_m: float) -> list[Facets]:
    ends_m = np.sort(along(lines, way), axis=1)
    order = np.argsort(ends_m[:, 0])
    is_new = ends_m[order[1:], 0] > np.maximum.accumulate(ends_m[order, 1])[:-1] + gap_m
    return np.split(lines[order], np.flatnonzero(is_new) + 1)


def outline_of(facets: Facets, plane: Plane, length: Floats, size_m: float) -> Outline | None:
    """Of the largest thing that ends at the plane, from behind it."""
    length = length - plane.normal * (length @ plane.normal)
    length, inside = length / np.linalg.norm(length), plane.moved(-_HAIR * size_m)
    ways = length, np.cross(plane.normal, length)
    groups = clusters(section(facets, inside), ways, GAP * size_m)
    if not groups:
        return None
    lines = max(groups, key=lambda group: sum(np.ptp(along(group, way)) for way in ways))
    ends_m, heights_m = (along(lines, way) for way in ways)
    stations_m = ends_m.min() + np.ptp(ends_m) * _STATIONS[:, None]
    runs_m = ends_m[:, 1] - ends_m[:, 0]
    shares = (stations_m - ends_m[:, 0]) / np.where(runs_m == 0, 1e-20, runs_m)
    is_met = (shares >= 0) & (shares <= 1)
    shares, is_met = shares[is_met.any(axis=1)], is_met[is_met.any(axis=1)]
    if len(shares) < 2 or np.ptp(ends_m) < 10 * _HAIR * size_m:
        return None
    met_m = heights_m[:, 0] + (heights_m[:, 1] - heights_m[:, 0]) * shares
    picks = np.column_stack([np.where(is_met, met_m * way, np.inf).argmin(1) for way in (1, -1)])
    starts, stops = lines[picks, 0], lines[picks, 1]
    sides = starts + (stops - starts) * np.take_along_axis(shares, picks, 1)[..., None]
    sides[..., PLACE] += plane.normal * (_HAIR * size_m)
    return Outline(sides.astype(np.float32), plane, length)


def lid(outline: Outline | None, bare: Floats) -> Facets:
    """In the colour of its rim, and a little darker. `bare` is 1 for each material that is."""
    if outline is None:
        return NO_FACETS
    sides = outline.sides.copy()
    sides[..., PLACE] += 0.04 * (sides[:, ::-1, PLACE] - sides[..., PLACE])  # so that none shows
    sides[..., COLOUR] = 0.8 * np.median(sides[..., COLOUR], axis=(0, 1))
    sides[..., MATERIAL] = bare[int(sides[0, 0, MATERIAL])]  # `PLAIN` or `BARE`
    sides[..., NORMAL], sides[..., UV], sides[..., NODE] = (
        outline.plane.normal,
        0,
        sides[0, 0, NODE],
    )
    (a, b), (d, c) = sides[:-1].swapaxes(0, 1), sides[1:].swapaxes(0, 1)
    return np.concatenate([np.stack([a, b, c], 1), np.stack([a, c, d], 1)])
