"""The planes at which wings and hulls break, and how the break wanders about each."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from components.base.math.vectors import DOWN, FORWARD, RIGHT, Mat, Vec, transpose
from components.base.tables import Floats
from systems.render.models.hulls import sections_m
from systems.render.models.wreck.anatomy import Member
from systems.render.models.wreck.geometry import noise
from systems.render.models.wreck.materials import LOOKS, Look

_DEPTH = 0.55  # of a tear, over the mean size of what it crosses
_DEEPEST = 0.3  # or over the length of the shorter piece


class Cut(NamedTuple):
    """A plane at which something can break."""

    origin_m: Vec
    axes: Mat
    """X crosses the plane, and Y lies along its greater width."""
    size_m: tuple[float, float]
    """Of what it cuts, along Y and Z."""
    depth_m: float
    """From the deepest gap to the longest tooth."""
    look: Look
    seed: str
    lean: tuple[float, float] = (0.0, 0.0)
    """How far along Y and Z the skin at its origin runs, for each metre along X."""
    taper_per_m: tuple[float, float] = (0.0, 0.0)
    """How fast its size grows along X."""
    is_wing: bool = False
    """It has a spar, and a rib that closes it."""

    def reach_m(self, places_m: Floats, side: int) -> Floats:
        """How far the broken face lies past the plane, on the piece that points to that side."""
        y, z = np.moveaxis(places_m, -1, 0) / self.depth_m
        waves = (
            share * noise(self.seed, y / length + 7.3 * rank, z / length + 3.7)
            for rank, (length, share) in enumerate(self.look.teeth)
        )
        swing: Floats = np.clip(2.1 * (sum(waves) - 0.5), -0.46, 0.46)
        return self.depth_m * (0.5 + side * swing)

    def reversed(self) -> "Cut":
        """The same plane, with X the other way."""
        return self._replace(
            axes=Mat(*(row._replace(x=-row.x) for row in self.axes)),
            lean=(-self.lean[0], -self.lean[1]),
            taper_per_m=(-self.taper_per_m[0], -self.taper_per_m[1]),
        )


def panel_cut(member: Member, at: float) -> Cut:
    assert member.panel
    part, panel = member.part, member.panel
    # A traced root may begin with a point.
    low, high = max(at - 0.02, 0), min(at + 0.02, 1)
    chord_m = max(panel.chord_m(low), panel.chord_m(high), 0.01 * panel.span_m)
    run_m = (high - low) * panel.span_m
    own = panel.outward, -panel.forward(at), panel.normal(at)
    sweep = (panel.setback_m(high) - panel.setback_m(low)) / run_m
    taper_per_m = (panel.chord_m(high) - panel.chord_m(low)) / chord_m / run_m
    size_m = chord_m, chord_m * max(panel.airfoil.thickness, 0.05)
    cut = _cut(member, at, part.place(panel.point(at, 0)), own, size_m)
    return cut._replace(lean=(sweep, 0.0), taper_per_m=(taper_per_m, taper_per_m), is_wing=True)


def hull_cut(member: Member, at: float) -> Cut:
    assert member.hull
    length_m = member.hull.size_m[0]
    before_m, (width_m, height_m, drop_m), after_m = sections_m(
        member.hull, at + np.array([-0.01, 0, 0.01])
    ).T.tolist()
    wider, taller, lower = ((b - a) / (0.02 * length_m) for a, b in zip(before_m, after_m))
    origin_m = member.part.place(Vec((0.5 - at) * length_m, 0.0, drop_m))
    cut = _cut(member, at, origin_m, (-FORWARD, RIGHT, DOWN), (2 * width_m, 2 * height_m))
    return cut._replace(lean=(0.0, lower), taper_per_m=(wider / width_m, taller / height_m))


def tear_depth_m(size_m: tuple[float, float], room_m: float) -> float:
    """Across something of that size, on a piece of that length."""
    return min(_DEPTH * math.sqrt(size_m[0] * size_m[1]), _DEEPEST * room_m)


def _cut(
    member: Member, at: float, origin_m: Vec, own: Sequence[Vec], size_m: tuple[float, float]
) -> Cut:
    beside = [stop - start for (start, stop), _ in member.sections if start <= at <= stop]
    depth_m = tear_depth_m(size_m, max(min(beside, default=1), 0.02) * member.length_m)
    axes = transpose(Mat(*(member.part.axes @ axis for axis in own)))
    seed = f"{member.part.name} {at:.2f}"
    return Cut(origin_m, axes, size_m, depth_m, LOOKS[member.material], seed)
