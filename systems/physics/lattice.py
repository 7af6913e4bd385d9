"""The lifting line's geometry: the downwash that each strip's horseshoe vortex makes at each other.

This is Weissinger's method (NACA TM 1120), with the two-dimensional part of a strip's own downwash
taken out so that section data can stand in for it.
"""

import math

import numpy as np

from components.base.tables import Floats, Table
from components.base.vectors import dot
from components.surface import InfluenceRow, StripRow
from systems.physics.planform import Cut, Planform

_AFT = np.array([-1.0, 0.0, 0.0])
# A real wake is a sheet, not a few lines, so its vortices have a core, in chords, wherever they
# pass another surface. Without it a fin in a wing's wake would meet a singularity.
_CORE_CHORDS = 0.3


def influences(planform: Planform, cuts: list[Cut], strips: list[StripRow]) -> Table[InfluenceRow]:
    """A square table, by the strip that feels and then by the strip that is felt."""
    ends_m = np.array([_bound_ends_m(cut, strip) for cut, strip in zip(cuts, strips)])
    chords_m = np.array([cut.wing.panel.chord_m(cut.middle) for cut in cuts])
    on_bound_m = np.array([cut.wing.point(cut.middle, 0.25) for cut in cuts])
    # The sheet trails straight aft, so the rear point is too, whatever the incidence.
    rear_m = on_bound_m + np.outer(chords_m / 2, _AFT)
    downward = -np.array([cut.wing.part.axes @ cut.wing.panel.upward for cut in cuts])

    sheets = np.array([planform.sheets.index(planform.sheet_of(cut.wing)) for cut in cuts])
    sheet_chords_m = np.array([chords_m[sheets == sheet].mean() for sheet in sheets])
    is_apart = sheets[:, None] != sheets
    cores_m2 = (np.where(is_apart, _CORE_CHORDS, 1e-4) * sheet_chords_m) ** 2

    start_m, stop_m = (rear_m[:, None] - ends_m[:, end] for end in (0, 1))
    horseshoe = (
        _segment(start_m, stop_m, cores_m2) + _leg(stop_m, cores_m2) - _leg(start_m, cores_m2)
    )
    abreast = np.array([0.0, 1.0, 1.0])  # half of the Trefftz plane's downwash
    trailing = _leg(stop_m * abreast, cores_m2) - _leg(start_m * abreast, cores_m2)

    table = Table.blank(InfluenceRow, len(cuts) ** 2)
    own = np.diag(1 / (math.pi * chords_m))
    table.column("lattice").flat = np.einsum("ijk,ik->ij", horseshoe, downward) - own
    table.column("trailing").flat = np.einsum("ijk,ik->ij", trailing, downward)
    return table


def _bound_ends_m(cut: Cut, strip: StripRow) -> Floats:
    inner_m, outer_m = cut.wing.point(cut.start, 0.25), cut.wing.point(cut.stop, 0.25)
    is_outward = dot(outer_m - inner_m, strip.spanwise) > 0
    return np.array((inner_m, outer_m) if is_outward else (outer_m, inner_m))


def _lengths(vectors: Floats) -> Floats:
    return np.sqrt(np.sum(vectors**2, axis=-1, keepdims=True) + 1e-24)


def _segment(from_start_m: Floats, from_stop_m: Floats, cores_m2: Floats) -> Floats:
    """Biot and Savart's velocity from a straight vortex of unit strength."""
    along_m = from_start_m - from_stop_m
    turning = np.cross(from_start_m, from_stop_m)
    subtended = from_start_m / _lengths(from_start_m) - from_stop_m / _lengths(from_stop_m)
    strength = np.sum(along_m * subtended, axis=-1, keepdims=True)
    spread = np.hypot(_lengths(turning) ** 2, cores_m2[..., None] * _lengths(along_m) ** 2)
    velocity: Floats = turning * strength / (4 * math.pi * spread)
    return velocity


def _leg(from_start_m: Floats, cores_m2: Floats) -> Floats:
    """The same from one that runs aft for ever."""
    turning = np.cross(_AFT, from_start_m)
    strength = 1 + (from_start_m @ _AFT)[..., None] / _lengths(from_start_m)
    spread = np.hypot(_lengths(turning) ** 2, cores_m2[..., None])
    velocity: Floats = turning * strength / (4 * math.pi * spread)
    return velocity
