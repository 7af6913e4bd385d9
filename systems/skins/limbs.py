"""Finds a skin's own wings, tails and fins, which need only lie near the aircraft's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from components.base.tables import Floats
from systems.skins.bones import Bone, nearest
from systems.skins.facets import (
    Facets,
    Mask,
    Plane,
    along,
    centres_m,
    islands,
    joined,
    section,
    share_of_island,
    within,
)
from systems.skins.outlines import GAP, clusters

AHEAD = np.array([1.0, 0.0, 0.0])
_RIBS, _REACH = 72, 1.7  # over that many of the drawn spans
_FARTHEST = 0.12  # of the aircraft's size, from a drawn chord to the skin's
_LONG, _THICK = 1.3, 1.6  # a section that is this much more than a wing's is of the fuselage
_LONGEST_FIN = 2.0, 0.3  # in its drawn chord and the aircraft's size: beyond both, it is a fuselage
_LEAST_TIP = 0.025  # of the span, for a winglet


@dataclass(frozen=True, eq=False)
class Limb:
    """A panel and those that continue it. Places along it are measured `outward`."""

    bones: tuple[Bone, ...]

    @property
    def outward(self) -> Floats:
        return self.bones[0].outward

    @property
    def across(self) -> Floats:
        """Through its thickness."""
        return np.cross(AHEAD, self.outward)

    @property
    def edges_m(self) -> Floats:
        """Of the drawn panels, by station, then leading or trailing."""
        ends = ((bone, span) for bone in self.bones for span in (0, 1))
        return np.array([[b.panel_point_m(span, chord) for chord in (0, 1)] for b, span in ends])

    @property
    def stations_m(self) -> Floats:
        return np.maximum.accumulate(self.edges_m[:, 0] @ self.outward)


@dataclass(frozen=True, eq=False)
class Ribs:
    """The skin's sections along a limb, from where it leaves the fuselage."""

    limb: Limb
    out_m: Floats
    chords_m: Floats
    """Where each begins and ends, from its back to its front."""
    depths_m: Floats
    """The same, across it."""
    root_m: float
    tip_m: float

    def place_m(self, bone: Bone, span: float) -> float:
        """On the skin, for that share of a drawn panel's span."""
        stations_m, at = self.limb.stations_m, 2 * self.limb.bones.index(bone)
        drawn_m = stations_m[at] + span * (stations_m[at + 1] - stations_m[at])
        share = (drawn_m - stations_m[0]) / max(stations_m[-1] - stations_m[0], 1e-9)
        if bone.outward @ self.limb.outward < 1:
            share = min(share, 1 - _LEAST_TIP)
        start_m = min(stations_m[0], self.root_m) if self.limb.bones[0].is_wing else self.root_m
        return max(float(start_m + share * (self.tip_m - start_m)), self.root_m)

    def covers(self, points_m: Floats, margin_m: float) -> tuple[Mask, Mask]:
        """Whether each is within its planform, and within its thickness."""
        out_m = points_m @ self.limb.outward

        def is_between(values_m: Floats, ends_m: Floats) -> Mask:
            low_m, high_m = (np.interp(out_m, self.out_m, column) for column in ends_m.T)
            return np.asarray((low_m - margin_m < values_m) & (values_m < high_m + margin_m))

        is_over = is_between(points_m[:, 0], self.chords_m) & (out_m < self.tip_m + margin_m)
        return is_over, is_between(points_m @ self.limb.across, self.depths_m)


def limbs_of(bones: Sequence[Bone]) -> list[Limb]:
    """In the order in which to take them from a skin: outer fins, wings by size, and fins."""
    chains: list[list[Bone]] = []
    for bone in (bone for bone in bones if bone.panel):
        ends = ((chain, chain[-1].panel_point_m(1, 0) - bone.origin_m) for chain in chains)
        inner = (
            c for c, gap_m in ends if c[-1].index in bone.part.parents and gap_m @ gap_m < 1e-6
        )
        if chain := next(inner, None):
            chain.append(bone)
        else:
            chains.append([bone])

    def rank(chain: list[Bone]) -> tuple[int, float]:
        kind = 1 if chain[0].is_wing else 0 if _is_aside(chain[0]) else 2
        return kind, -sum(bone.area_m2 for bone in chain)

    return [Limb(tuple(chain)) for chain in sorted(chains, key=rank)]


def _is_aside(fin: Bone) -> bool:
    assert fin.panel
    return bool(abs(fin.origin_m[1]) > 0.15 * fin.panel.span_m)


def fences(limb: Limb, others: Sequence[Limb]) -> Iterator[Plane]:
    """Between it and its neighbours, to which struts or booms may join it."""
    own_m, first = limb.edges_m.reshape(-1, 3), limb.bones[0]
    if not first.is_wing:
        if _is_aside(first):
            side_m = first.origin_m[1]
            yield Plane.through((0, 0.3 * side_m, 0), (0, side_m, 0))
        return
    for other in others:
        if other is limb or other.outward @ limb.outward < 1:
            continue
        theirs_m = other.edges_m.reshape(-1, 3)
        rise_m = own_m[0, 2] - theirs_m[0, 2]
        if own_m[:, 0].min() - theirs_m[:, 0].max() > own_m[0, 0] - own_m[1, 0]:
            yield Plane(AHEAD, float(own_m[:, 0].min() + 2 * theirs_m[:, 0].max()) / 3)
        elif abs(own_m[0, 0] - theirs_m[0, 0]) < own_m[0, 0] - own_m[1, 0] < 2 * abs(rise_m):
            yield Plane.through((own_m[0] + theirs_m[0]) / 2, (0, 0, rise_m))


def ribs_of(facets: Facets, limb: Limb, size_m: float) -> Ribs | None:
    """None if the skin has nothing like a wing there."""
    stations_m = limb.stations_m
    span_m = stations_m[-1] - stations_m[0]
    start_m = stations_m[0] - (0 if limb.bones[0].is_wing else 0.4 * span_m)
    step_m = (stations_m[0] + _REACH * span_m - start_m) / _RIBS
    rows = np.array(list(_sections(facets, limb, start_m, step_m, size_m)))
    if len(rows) < 8 or span_m < 1e-4:
        return None
    out_m, chords_m, depths_m = rows[:, 0], rows[:, 1:3], rows[:, 3:]
    outer = slice(int(0.55 * len(rows)), int(0.9 * len(rows)))

    def usual_m(ends_m: Floats) -> Floats:
        sizes_m = np.diff(ends_m)[:, 0]
        line_m = np.polyval(line_through(out_m[outer], sizes_m[outer]), out_m)
        return np.asarray(line_m.clip(np.median(sizes_m[outer]), 3 * np.median(sizes_m[outer])))

    chord_m, depth_m = usual_m(chords_m), usual_m(depths_m)
    is_slim = np.diff(chords_m)[:, 0] < _LONG * chord_m
    is_slim &= np.diff(depths_m)[:, 0] < _THICK * depth_m + 0.03 * chord_m
    is_clear = is_slim[:-2] & is_slim[1:-1] & is_slim[2:]
    first = int(is_clear.argmax())
    if not is_clear.any() or np.median(depth_m[outer] / chord_m[outer].clip(1e-9)) > 0.5:
        return None
    drawn_m = np.ptp(limb.edges_m[..., 0], axis=1).max()
    longest_m = max(_LONGEST_FIN[0] * drawn_m, _LONGEST_FIN[1] * size_m)
    if not limb.bones[0].is_wing and np.median(chord_m[outer]) > longest_m:
        return None
    root_m = out_m[first] + (0.2 * step_m if out_m[first] > start_m + step_m else -step_m / 2)
    if out_m[-1] - root_m < 0.25 * span_m:
        return None
    is_slim[:first], is_slim[-1] = False, True
    kept = out_m[is_slim], chords_m[is_slim], depths_m[is_slim]
    return Ribs(limb, *kept, float(root_m), float(out_m[-1] + step_m / 2))


def _sections(
    facets: Facets, limb: Limb, start_m: float, step_m: float, size_m: float
) -> Iterator[tuple[float, ...]]:
    """For each station as far as the tip, the box round what is most like the drawn section."""
    edges_m, stations_m, ways = limb.edges_m, limb.stations_m, (AHEAD, limb.across)
    heights_m = along(facets, limb.outward)
    lows_m, highs_m, missed = heights_m.min(axis=1), heights_m.max(axis=1), None
    for out_m in (start_m + step_m * (np.arange(_RIBS) + 0.5)).tolist():
        front_m, back_m, level_m = (
            np.interp(out_m, stations_m, values_m)
            for values_m in (*edges_m[..., 0].T, edges_m[:, 0] @ limb.across)
        )
        lines = section(facets[(lows_m <= out_m) & (out_m < highs_m)], Plane(limb.outward, out_m))
        boxes = []
        for group in clusters(lines, ways, GAP * size_m):
            (aft_m, fore_m), (low_m, high_m) = (
                (float(each.min()), float(each.max())) for each in (along(group, w) for w in ways)
            )
            overlap_m = min(fore_m, front_m) - max(aft_m, back_m)
            aside_m = max(low_m - level_m, level_m - high_m, 0)
            if overlap_m > -_FARTHEST * size_m:
                likeness_m = overlap_m + min(fore_m - aft_m, front_m - back_m) - 0.3 * aside_m
                boxes.append((likeness_m, out_m, aft_m, fore_m, low_m, high_m))
        if boxes:
            missed = 0
            yield max(boxes)[1:]
        elif missed is not None and (missed := missed + 1) > 2:
            return


def line_through(x: Floats, y: Floats) -> Floats:
    """Its slope and its height at 0, by Theil and Sen's method, which a few strays don't sway."""
    first, second = np.triu_indices(len(x), 1)
    slope = np.median((y[second] - y[first]) / (x[second] - x[first])) if len(first) else 0.0
    return np.array([slope, np.median(y - slope * x)])


def taken(
    facets: Facets, ribs: Ribs, planes: Sequence[Plane], bones: Sequence[Bone], size_m: float
) -> tuple[Facets, Facets]:
    """The limb with all that hangs on it, and the rest of the skin."""
    beyond, rest = within(facets, [Plane(ribs.limb.outward, ribs.root_m), *planes])
    points_m, numbers = centres_m(beyond), islands(beyond)
    if not len(beyond):
        return beyond, rest
    is_over, is_level = ribs.covers(points_m, 2 * GAP * size_m)
    is_own = share_of_island(beyond, numbers, is_over & is_level) > 0.1
    is_far_out = points_m @ ribs.limb.outward > (ribs.root_m + ribs.tip_m) / 2
    is_doubtful = ~is_own & (share_of_island(beyond, numbers, is_over | is_far_out) > 0.3)
    if is_doubtful.any():
        is_near = np.zeros(len(beyond), bool)
        owners = nearest(bones, points_m[is_doubtful])
        is_near[is_doubtful] = np.isin(owners, [bone.index for bone in ribs.limb.bones])
        is_own |= share_of_island(beyond, numbers, is_near) > 0.5
    return beyond[is_own], joined([rest, beyond[~is_own]])
