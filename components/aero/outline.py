"""A shape traced from a plan, as the leading and trailing edges that it has along its span."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from components.base.math.scalars import clamp, lerp

type Point = tuple[float, float]
"""How far out along the span, and how far aft."""

_HAIR = 1e-6


class Rib(NamedTuple):
    out: float
    front: float
    back: float


def ribs_of(outline: Sequence[Point]) -> tuple[Rib, ...]:
    """One at each corner, and two at a step. A notch or a slot between the edges is bridged."""
    sides = [sorted(side) for side in pairwise([*outline, *outline[:1]])]
    ribs: list[Rib] = []
    for start, stop in pairwise(sorted({out for out, _ in outline})):
        crossing = [(a, b) for a, b in sides if a[0] <= start and b[0] >= stop]
        for out in (start, stop):
            afts = [along(a, b, out) for a, b in crossing]
            rib = Rib(out, min(afts), max(afts))
            if not ribs or max(abs(new - old) for new, old in zip(rib, ribs[-1])) > _HAIR:
                ribs.append(rib)
    return tuple(ribs)


def along(start: Point, end: Point, out: float) -> float:
    """How far aft the endless line through two points lies."""
    return lerp(start[1], end[1], (out - start[0]) / (end[0] - start[0]))


def rib_at(ribs: Sequence[Rib], out: float) -> Rib:
    """The end ribs hold beyond the ends."""
    index = min(max(bisect_right(ribs, out, key=lambda rib: rib.out), 1), len(ribs) - 1)
    inner, outer = ribs[index - 1], ribs[index]
    share = clamp((out - inner.out) / max(outer.out - inner.out, _HAIR), 0.0, 1.0)
    return Rib(out, lerp(inner.front, outer.front, share), lerp(inner.back, outer.back, share))
