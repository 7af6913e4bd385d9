"""A skin's undercarriage: what hangs below its belly near each of the aircraft's wheels."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from systems.skins.bones import Bone, nearest
from systems.skins.facets import (
    PLACE,
    Facets,
    Mask,
    Numbers,
    Plane,
    bounds_m,
    centres_m,
    islands,
    joined,
    section,
    split,
)
from systems.skins.limbs import AHEAD
from systems.skins.outlines import GAP, clusters

_DOWN = np.array([0.0, 0.0, 1.0])
_BELLY = 0.22  # of the skin's length: no wheel or fairing is as long
_FARTHEST = 0.16  # of the aircraft's size, from a wheel to the skin's
_MOST_TRIED = 200


class Leg(NamedTuple):
    fixed: Facets
    tyres: Facets


def legs_of(
    facets: Facets, is_tyre: Mask, bones: Sequence[Bone], size_m: float
) -> tuple[dict[int, Leg], Facets]:
    """By the wheel's part, and the rest of the skin. `is_tyre` marks the nodes named so."""
    wheels = [bone for bone in bones if bone.wheel_m]
    if not wheels or not len(facets):
        return {}, facets
    belly = Plane(_DOWN, _belly_m(facets, size_m))
    is_named, is_tyre = is_tyre, _are_round(facets, is_tyre, belly, size_m)
    below, rest = split(facets[~is_tyre & ~is_named], belly)
    below = joined([below, facets[is_named & ~is_tyre]])
    owners = [_owners(each, wheels, size_m) for each in (below, facets[is_tyre])]
    legs, strays = {}, [below[owners[0] < 0], facets[is_tyre][owners[1] < 0]]
    for wheel in wheels:
        leg = Leg(below[owners[0] == wheel.index], facets[is_tyre][owners[1] == wheel.index])
        if len(leg.tyres) or (len(leg.fixed) and np.ptp(leg.fixed[..., 2]) > 0.5 * wheel.wheel_m):
            legs[wheel.index] = leg
        else:
            strays.append(leg.fixed)
    return legs, joined([rest, *strays])


def _belly_m(facets: Facets, size_m: float) -> float:
    low_m, high_m = bounds_m(facets)
    levels_m = np.linspace(high_m[2], low_m[2], 60).tolist()
    for lower_m, level_m in pairwise(levels_m):
        lines = section(facets, Plane(_DOWN, level_m))
        groups = clusters(lines, (AHEAD, np.cross(_DOWN, AHEAD)), GAP * size_m)
        if any(np.ptp(group[..., 0]) > _BELLY * (high_m[0] - low_m[0]) for group in groups):
            return float(lower_m + 0.01 * size_m)
    return float(high_m[2])


def _are_round(facets: Facets, is_named: Mask, belly: Plane, size_m: float) -> Mask:
    """The islands that are discs on edge, and are named as wheels or reach below the belly."""
    numbers = islands(facets)
    is_round = np.zeros(len(facets), bool)
    is_low = belly.heights_m(facets).max(axis=1) > 0
    for number in np.unique(numbers[is_low | is_named])[:_MOST_TRIED]:
        own = facets[is_own := numbers == number]
        low_m, high_m = bounds_m(own)
        length_m, width_m, height_m = high_m - low_m
        reach_m = np.linalg.norm((own[..., PLACE] - (low_m + high_m) / 2)[..., ::2], axis=-1).max()
        if 0.015 * size_m < height_m < 0.15 * size_m and width_m < height_m:
            is_round[is_own] = 2 * reach_m < 1.08 * min(length_m, height_m)
    return is_round


def _owners(facets: Facets, wheels: Sequence[Bone], size_m: float) -> Numbers:
    """The wheel that each triangle's island is nearest to, or -1 if that is far."""
    if not len(facets):
        return np.zeros(0, np.intp)
    numbers, points_m = islands(facets), centres_m(facets)
    counts = np.bincount(numbers)
    middles_m = np.column_stack([np.bincount(numbers, axis) / counts for axis in points_m.T])
    owners = nearest(wheels, middles_m)
    axles_m = {wheel.index: wheel.origin_m for wheel in wheels}
    gaps_m = np.linalg.norm(middles_m - [axles_m[owner] for owner in owners.tolist()], axis=1)
    return np.asarray(np.where(gaps_m < _FARTHEST * size_m, owners, -1)[numbers])
