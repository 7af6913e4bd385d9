"""A skin's propellers: its named nodes, or else what is shaped like one near each hub."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from components.base.tables import Floats
from systems.skins.bones import Bone
from systems.skins.facets import (
    NO_FACETS,
    PLACE,
    Facets,
    Mask,
    Numbers,
    Plane,
    along,
    areas_m2,
    centres_m,
    facings_m2,
    islands,
    joined,
    scattered,
    section,
    share_of_island,
    split,
    transformed,
)

_REACH = 1.8  # in the drawn radius, as are the next two
_SMALLEST, _DEPTH = 0.35, 1.2
_NECK, _THICKEST = 0.33, 0.6  # in its own radius
_BLADES, _DISC = 0.65, 0.8  # the most of its rim that blades fill, and the least that a disc does
_PLANES = 45


class Spinner(NamedTuple):
    hub_m: Floats
    radius_m: float
    blades: Facets
    """None at all if the part's own are to be drawn there."""


def radii_m(points_m: Floats, hub_m: Floats, axis: Floats) -> Floats:
    offsets_m = points_m - hub_m
    return np.asarray(np.linalg.norm(offsets_m - (offsets_m @ axis)[..., None] * axis, axis=-1))


def spinner_of(blades: Facets, axis: Floats) -> Spinner:
    """Blades balance about their shaft."""
    hub_m = np.average(centres_m(blades), axis=0, weights=areas_m2(blades) + 1e-20)
    return Spinner(
        hub_m, float(radii_m(blades[..., PLACE].astype(float), hub_m, axis).max()), blades
    )


def _cover(spinner: Spinner, axis: Floats) -> Floats:
    """How much of each of three rings it fills, from the inner out."""
    offsets_m = scattered(spinner.blades, 3000)[:, :3] - spinner.hub_m
    first = np.cross(axis, np.eye(3)[abs(axis).argmin()])
    first /= np.linalg.norm(first) * max(spinner.radius_m, 1e-9)
    x, y = offsets_m @ first, offsets_m @ np.cross(axis, first)
    edges = (0.35, 0.55, 0.75, 1.0), np.linspace(-math.pi, math.pi, 49)
    counts = np.histogram2d(np.hypot(x, y), np.arctan2(y, x), [np.array(e) for e in edges])[0]
    return np.asarray((counts > 0).mean(axis=1))


def without_disc(spinner: Spinner, axis: Floats) -> Spinner:
    """Many models have a disc to stand for turning blades."""
    return spinner._replace(blades=NO_FACETS) if _cover(spinner, axis).min() > _DISC else spinner


def _are_discs(facets: Facets, bone: Bone) -> Mask:
    """Whether each is of such a disc that is joined to nothing."""
    numbers, is_disc = islands(facets), np.zeros(len(facets), bool)
    seen_m2 = np.bincount(numbers, abs(facings_m2(facets) @ bone.shaft))
    for number in np.flatnonzero(seen_m2 > (_SMALLEST * bone.disc_m) ** 2)[:50]:
        spinner = spinner_of(facets[is_own := numbers == number], bone.shaft)
        depth = round(np.ptp(along(spinner.blades, bone.shaft)) / spinner.radius_m, 2)
        is_wide = depth < 0.08 and 0.6 * bone.disc_m < spinner.radius_m < _REACH * bone.disc_m
        is_disc[is_own] = is_wide and _cover(spinner, bone.shaft).min() > (_DISC if depth else 0.3)
    return is_disc


def is_at(blades: Facets, bone: Bone) -> bool:
    hub_m, radius_m, _ = spinner_of(blades, bone.shaft)
    is_flat = np.ptp(along(blades, bone.shaft)) < 2 * _THICKEST * radius_m
    is_spinner = radius_m < 0.3 * bone.disc_m
    return math.dist(hub_m, bone.origin_m) < 1.5 * bone.disc_m and bool(is_flat or is_spinner)


def mounted(blades: Facets, bone: Bone, hub_m: Floats) -> Spinner:
    """A propeller from a file of its own, turned, sized and moved to suit that hub."""
    points_m = scattered(blades, 400)[:, :3]
    flat, *others = np.linalg.eigh(np.cov(points_m.T))[1].T
    own = np.array([flat, others[0], np.cross(flat, others[0])])
    middle_m, radius_m, _ = spinner_of(blades, flat)
    side = np.cross(bone.shaft, np.array(bone.part.axes)[:, 2])
    side /= np.linalg.norm(side)
    matrix = (
        np.column_stack([bone.shaft, side, np.cross(bone.shaft, side)])
        @ own
        * (bone.disc_m / max(radius_m, 1e-9))
    )
    return Spinner(hub_m, bone.disc_m, transformed(blades, matrix, hub_m - matrix @ middle_m))


def free_side(bone: Bone, bones: Sequence[Bone]) -> Floats:
    """Along its shaft, away from what holds it."""
    holder_m = bones[(*bone.part.parents, bone.index)[0]].points_m.mean(axis=0)
    return bone.shaft * (-1 if (bone.origin_m - holder_m) @ bone.shaft < -1e-6 else 1)


def found(facets: Facets, bone: Bone, bones: Sequence[Bone]) -> tuple[Spinner | None, Facets]:
    """The most that a plane across the shaft can cut off and still be a propeller, and the rest."""
    axis, hub_m = free_side(bone, bones), bone.origin_m
    is_far = radii_m(facets[..., PLACE].astype(float), hub_m, axis).min(axis=1) > bone.disc_m
    heights_m = along(facets, axis).max(axis=1) - hub_m @ axis
    is_near = (heights_m > -_DEPTH * bone.disc_m) & (
        radii_m(centres_m(facets), hub_m, axis) < 1.3 * _REACH * bone.disc_m
    )
    near, best = facets[is_near], None
    if not (is_near & ~is_far).any():
        return None, facets
    if (is_disc := _are_discs(near, bone)).any():
        return found(np.delete(facets, np.flatnonzero(is_near)[is_disc], axis=0), bone, bones)
    top_m = min(heights_m[is_near & ~is_far].max(), _DEPTH * bone.disc_m)
    hubs = [other for other in bones if other.disc_m]
    for depth_m in np.linspace(
        top_m, max(top_m - 1.5 * bone.disc_m, -_DEPTH * bone.disc_m), _PLANES
    )[1:]:
        plane = Plane(axis, float(hub_m @ axis + depth_m))
        beyond, behind = split(near, plane)
        if not len(beyond):
            continue
        numbers, points_m = islands(beyond), centres_m(beyond)
        reach_m = radii_m(points_m, hub_m, axis)
        gaps = [np.linalg.norm(points_m - hub.origin_m, axis=1) / hub.disc_m for hub in hubs]
        is_nearest = np.argmin(gaps, axis=0) == hubs.index(bone)
        is_own = share_of_island(beyond, numbers, is_nearest & (reach_m < 1.3 * bone.disc_m)) > 0.8
        if (is_taken := _with_boss(beyond, numbers, is_own, axis)).any():
            spinner = spinner_of(beyond[is_taken], axis)
            is_same = not best or abs(spinner.radius_m / best[0].radius_m - 1) < 0.05
            if is_same and _is_propeller(spinner, plane, bone):
                best = spinner, behind, beyond[~is_taken]
    if best is None:
        return None, facets
    return without_disc(best[0], axis), joined([facets[~is_near], *best[1:]])


def _with_boss(facets: Facets, numbers: Numbers, is_near: Mask, axis: Floats) -> Mask:
    """The islands that are flattest across the axis, and those at their middle."""
    is_flat = abs(facings_m2(facets) @ axis) > 0.6 * areas_m2(facets)
    flats_m2 = np.bincount(numbers, is_near * is_flat * areas_m2(facets))
    is_blade = (flats_m2 > 0.4 * flats_m2.max())[numbers]
    if not is_blade.any():
        return np.asarray(is_blade)
    hub_m, radius_m, blades = spinner_of(facets[is_blade], axis)
    is_out = radii_m(facets[..., PLACE].astype(float), hub_m, axis).max(axis=1) > _NECK * radius_m
    is_out |= along(facets, axis).max(axis=1) < along(blades, axis).min()
    return np.asarray(is_blade | (np.bincount(numbers, is_out)[numbers] == 0))


def _is_propeller(spinner: Spinner, plane: Plane, bone: Bone) -> bool:
    hub_m, radius_m, blades = spinner
    neck = section(blades, plane.moved(1e-3 * bone.disc_m))[..., PLACE].astype(float)
    reach_m = radii_m(blades[..., PLACE].astype(float), hub_m, plane.normal).max(axis=1)
    outer = blades[reach_m > 0.5 * radius_m]
    return bool(
        _SMALLEST * bone.disc_m < radius_m < _REACH * bone.disc_m
        and radii_m(hub_m, bone.origin_m, plane.normal) < 0.8 * bone.disc_m
        and radii_m(neck, hub_m, plane.normal).max(initial=0) < _NECK * radius_m
        and len(outer)
        and np.ptp(along(outer, plane.normal)) < _THICKEST * radius_m / 2
        and abs(facings_m2(outer) @ plane.normal).sum() > 0.4 * areas_m2(outer).sum()
        and ((cover := _cover(spinner, plane.normal))[-1] < _BLADES or cover.min() > _DISC)
    )


def seat_m(facets: Facets, bone: Bone, bones: Sequence[Bone]) -> Floats:
    """Where the part's own propeller just clears the skin, which may be longer or shorter."""
    axis, hub_m = free_side(bone, bones), bone.origin_m
    points_m = np.concatenate([facets[..., PLACE].reshape(-1, 3), scattered(facets, 4000)[:, :3]])
    heights_m = (points_m - hub_m) @ axis
    is_near = radii_m(points_m, hub_m, axis) < 0.45 * bone.disc_m
    is_near &= abs(heights_m) < 2.5 * bone.disc_m
    if not is_near.any():
        return hub_m
    top_m = heights_m[is_near].max()
    tip_m = points_m[is_near & (heights_m > top_m - 0.06 * bone.disc_m)]
    middle_m = (tip_m.min(axis=0) + tip_m.max(axis=0)) / 2
    return np.asarray(middle_m + axis * (top_m + 0.08 * bone.disc_m - (middle_m - hub_m) @ axis))
