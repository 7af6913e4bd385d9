"""The lifting line's geometry: the downwash that each strip's horseshoe vortex makes at each other.

This is Weissinger's method (NACA TM 1120), with the two-dimensional part of a strip's own downwash
taken out so that section data can stand in for it. One vortex on a chord is too coarse where
surfaces lie close, as a fin does on a delta, so the figures are condensed from a lattice with more.
"""

import math

import numpy as np

from components.base.tables import Floats, Table
from components.base.vectors import FORWARD, Vec, dot
from components.surface import InfluenceRow, StripRow
from systems.physics.planform import Cut, Planform

_AFT = np.array([-1.0, 0.0, 0.0])
# A real wake is a sheet, not a few lines, so its vortices have a core, in chords, wherever they
# pass another surface. Without it a fin in a wing's wake would meet a singularity.
_CORE_CHORDS = 0.3
_ROWS = 2  # of vortices along a chord. A third changes no derivative by more than a few per cent.
# Vortices and the points that feel them take turns, at the places that are exact in two dimensions.
_STATIONS = (1 - np.cos(np.arange(1, 2 * _ROWS + 1) * math.pi / (2 * _ROWS + 1))) / 2


def influences(planform: Planform, cuts: list[Cut], strips: list[StripRow]) -> Table[InfluenceRow]:
    """A square table, by the strip that feels and then by the strip that is felt."""
    spans = [_bound_spans(cut, strip) for cut, strip in zip(cuts, strips)]
    chords_m = np.array([cut.wing.panel.chord_m(cut.middle) for cut in cuts])
    downward = -np.array([cut.wing.part.axes @ cut.wing.panel.upward for cut in cuts])

    sheets = np.array([planform.sheets.index(planform.sheet_of(cut.wing)) for cut in cuts])
    sheet_chords_m = np.array([chords_m[sheets == sheet].mean() for sheet in sheets])
    is_apart = sheets[:, None] != sheets
    cores_m2 = (np.where(is_apart, _CORE_CHORDS, 1e-4) * sheet_chords_m) ** 2

    def from_ends_m(feeling: float, felt: float) -> list[Floats]:
        """To each strip's middle from each strip's two edges, at fractions of their chords."""
        at_m = np.array([_place_m(cut, cut.middle, feeling) for cut in cuts])
        ends_m = np.array(
            [[_place_m(c, span, felt) for span in two] for c, two in zip(cuts, spans)]
        )
        return [at_m[:, None] - ends_m[:, end] for end in (0, 1)]

    def downwash(feeling: float, felt: float) -> Floats:
        start_m, stop_m = from_ends_m(feeling, felt)
        legs = _leg(stop_m, cores_m2) - _leg(start_m, cores_m2)
        found: Floats = np.einsum(
            "ijk,ik->ij", _segment(start_m, stop_m, cores_m2) + legs, downward
        )
        return found

    stations = _STATIONS.tolist()
    lattice = np.block([[downwash(at, felt) for felt in stations[::2]] for at in stations[1::2]])
    abreast = np.array([0.0, 1.0, 1.0])  # half of the Trefftz plane's downwash
    start_m, stop_m = from_ends_m(0.25, 0.25)
    trailing = _leg(stop_m * abreast, cores_m2) - _leg(start_m * abreast, cores_m2)

    table = Table.blank(InfluenceRow, len(cuts) ** 2)
    table.column("lattice").flat = _condensed(lattice) - np.diag(1 / (math.pi * chords_m))
    table.column("trailing").flat = np.einsum("ijk,ik->ij", trailing, downward)
    return table


def _condensed(lattice: Floats) -> Floats:
    """One figure for each pair of strips, which gives each the circulation of all of its rows."""
    whole_chords = np.tile(np.eye(len(lattice) // _ROWS), (_ROWS, 1))
    # The slight stiffening keeps it solvable when a builder puts two panels in the same place.
    stiffened = lattice + np.diag(1e-6 * np.diag(lattice))
    return np.linalg.inv(whole_chords.T @ np.linalg.solve(stiffened, whole_chords))


def _bound_spans(cut: Cut, strip: StripRow) -> tuple[float, float]:
    """Its edges, in the direction of its vortex."""
    outward_m = cut.wing.point(cut.stop, 0.25) - cut.wing.point(cut.start, 0.25)
    return (cut.start, cut.stop) if dot(outward_m, strip.spanwise) > 0 else (cut.stop, cut.start)


def _place_m(cut: Cut, span: float, chord: float) -> Vec:
    """The sheet trails straight aft, so chords do too, and panels meet whatever their incidence."""
    panel = cut.wing.panel
    chord_m = panel.chord_m(span)
    quarter_m = cut.wing.part.place(panel.point(span, 0) - FORWARD * (0.25 * chord_m))
    return quarter_m - FORWARD * ((chord - 0.25) * chord_m)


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
