"""Finds the flat discs that stand for turning propellers, with no motor to say where to look."""

import math

import numpy as np

from components.base.tables import Floats
from systems.skins.facets import (
    PLACE,
    Facets,
    Mask,
    Plane,
    areas_m2,
    facings_m2,
    islands,
    scattered,
    within,
)
from systems.skins.propellers import Spinner, radii_m, spinner_of

_SQUARE = math.cos(math.radians(15))
# For a disc that faces forward, sideways or up: its least radius, in the aircraft's size, and its
# greatest depth, in its radius. Only a propeller faces forward, but a frame's plate may face up.
_SMALLEST, _THICKEST = (0.03, 0.06, 0.06), (0.08, 0.02, 0.02)
_WIDEST = 0.35  # of a winged aircraft's size, beyond which it is a round wing
_FILLED = 0.8  # of its circle, which leaves room for a hole at its hub
_CLEARANCE, _MOST_HEMMED = 0.15, 0.3  # in its radius, and of its rim
_SECTORS, _MOST_TRIED = 36, 40


def are_discs(facets: Facets, size_m: float, has_wing: bool) -> Mask:
    """Whether each is of something thin and round, whose rim is in the open as no bulkhead's is."""
    facings, areas, is_disc = facings_m2(facets), areas_m2(facets), np.zeros(len(facets), bool)
    for axis in (0, 2) if has_wing else (0, 1, 2):  # a fin may be round
        flat = np.flatnonzero(abs(facings[:, axis]) > _SQUARE * areas)
        numbers, least_m = islands(facets[flat]), _SMALLEST[axis] * size_m
        sizes_m2 = np.bincount(numbers, areas[flat])
        for number in np.argsort(-sizes_m2)[:_MOST_TRIED]:
            if sizes_m2[number] < math.pi * least_m**2:
                break
            face = flat[numbers == number]
            normal = np.sign(facings[face, axis]) @ facings[face]
            normal /= np.linalg.norm(normal)
            disc = spinner_of(facets[face], normal)
            is_too_wide = has_wing and disc.radius_m > _WIDEST * size_m
            if not is_too_wide and _is_round(disc, normal):
                is_own = _are_within(facets, disc, normal, _THICKEST[axis])
                if is_own[face].all() and _is_in_the_open(facets[~is_own], disc, normal):
                    is_disc |= is_own
    return is_disc


def _is_round(disc: Spinner, normal: Floats) -> bool:
    points_m = scattered(disc.blades, 2000)[:, :3]
    reaches = radii_m(points_m, disc.hub_m, normal) / disc.radius_m
    is_filled = areas_m2(disc.blades).sum() > _FILLED * math.pi * disc.radius_m**2
    return bool(is_filled and _share_of_rim(points_m[reaches > 0.85], disc, normal) == 1)


def _are_within(facets: Facets, disc: Spinner, normal: Floats, depth: float) -> Mask:
    """Its face, and any back and edge that it has."""
    corners_m = facets[..., PLACE].astype(float)
    is_level = abs((corners_m - disc.hub_m) @ normal).max(axis=1) < depth * disc.radius_m
    return np.asarray(
        is_level & (radii_m(corners_m, disc.hub_m, normal).max(axis=1) < 1.02 * disc.radius_m)
    )


def _is_in_the_open(rest: Facets, disc: Spinner, normal: Floats) -> bool:
    plane, clear_m = Plane.through(disc.hub_m, normal), _CLEARANCE * disc.radius_m
    sides = (Plane.through(disc.hub_m, way) for way in (*np.eye(3), *-np.eye(3)))
    box = [plane.moved(-clear_m), plane.flipped().moved(-clear_m)]
    near = within(rest, [*box, *(side.moved(-disc.radius_m - clear_m) for side in sides)])[0]
    if not len(near):
        return bool(len(rest))
    points_m = scattered(near, 3000)[:, :3]
    is_at_rim = abs(radii_m(points_m, disc.hub_m, normal) - disc.radius_m) < clear_m
    return _share_of_rim(points_m[is_at_rim], disc, normal) < _MOST_HEMMED


def _share_of_rim(points_m: Floats, disc: Spinner, normal: Floats) -> float:
    """How much of the way round it they are found."""
    first = np.cross(normal, np.eye(3)[abs(normal).argmin()])
    offsets_m = points_m - disc.hub_m
    turns_rad = np.arctan2(offsets_m @ first, offsets_m @ np.cross(normal, first))
    return float((np.histogram(turns_rad, _SECTORS, (-math.pi, math.pi))[0] > 0).mean())
