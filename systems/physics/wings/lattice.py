"""The lifting line's geometry: the downwash that each strip's horseshoe vortex makes at each other.

This is Weissinger's method (NACA TM 1120), with the two-dimensional part of a strip's own downwash
taken out so that section data can stand in for it. One vortex on a chord is too coarse where
surfaces lie close, as a fin does on a delta, so the figures are condensed from a lattice with more.
"""

import math

import numpy as np

from components.aero.strip import InfluenceRow, StripRow
from components.base.math.vectors import dot
from components.base.tables import Floats, Table
from systems.packing.planform import Cut, Planform

_AFT = np.array([-1.0, 0.0, 0.0])
# A real wake is a sheet, not a few lines, so its vortices have Scully's core, in chords, wherever
# they pass another surface. Without it a fin in a wing's wake would meet a singularity.
_CORE_CHORDS = 0.25
_CELL_CHORDS = 1.5
_END_ON = math.cos(math.radians(5))
_ROWS = 2  # of vortices along a chord. A third changes no derivative by more than a few per cent.
# Vortices and the points that feel them take turns, at the places that are exact in two dimensions.
_STATIONS = (1 - np.cos(np.arange(1, 2 * _ROWS + 1) * math.pi / (2 * _ROWS + 1))) / 2
_VORTICES, _FEELERS = _STATIONS[::2], _STATIONS[1::2]


class Lattice:
    """Its square tables run by the strip that feels, and then by the strip that is felt."""

    def __init__(self, planform: Planform, cuts: list[Cut], strips: list[StripRow]) -> None:
        self._cuts = cuts
        self._edges = [_bound_spans(cut, strip) for cut, strip in zip(cuts, strips)]
        self._chords_m = np.array([cut.chord_m for cut in cuts])
        self._widths_m = np.array([cut.width_m for cut in cuts])
        self._downward = -np.array([cut.wing.part.axes @ cut.wing.panel.upward for cut in cuts])

        sheets = np.array([planform.sheets.index(planform.sheet_of(cut.wing)) for cut in cuts])
        sheet_chords_m = np.array([self._chords_m[sheets == sheet].mean() for sheet in sheets])
        self._is_apart = sheets[:, None] != sheets
        self._is_level = ~self._is_apart & (np.abs(self._downward @ self._downward.T) > 0.7)
        self._cores_m2 = (np.where(self._is_apart, _CORE_CHORDS, 1e-5) * sheet_chords_m) ** 2

        rows = np.block([[self._downwash(at, felt) for felt in _VORTICES] for at in _FEELERS])
        # A panel whose span lies along the flow sheds no wake, and is left to its section alone.
        is_end_on = np.array(
            [abs((cut.wing.part.axes @ cut.wing.panel.outward).x) > _END_ON for cut in cuts]
        )
        self._is_unfelt = is_end_on[:, None] | is_end_on
        rows[np.tile(self._is_unfelt, (_ROWS, _ROWS))] = 0.0
        rows += np.diag(np.tile(is_end_on * _ROWS / (math.pi * self._chords_m), _ROWS))
        # The slight stiffening keeps it solvable when a builder puts two panels in the same place.
        self._rows_per_m = rows + np.diag(1e-6 * np.diag(rows))

        abreast = np.array([0.0, 1.0, 1.0])  # half of the Trefftz plane's downwash
        start_m, stop_m = (from_end_m * abreast for from_end_m in self._from_ends_m(0.25, 0.25))
        trailing = _leg(stop_m, self._cores_m2) - _leg(start_m, self._cores_m2)
        trailing[self._is_unfelt] = 0.0
        self._trailing_per_m = np.einsum("ijk,ik->ij", trailing, self._downward)

        # For a sideslip and for an angle of attack: the flow through each strip, and its vortices.
        self._through = self._downward[:, 1:]
        self._steady = self._solved(np.tile(self._through, (_ROWS, 1)))

    def _solved(self, flows: Floats) -> Floats:
        """The circulations, by row of vortices, if each sheet were alone."""
        alone = np.where(np.tile(self._is_apart, (_ROWS, _ROWS)), 0.0, self._rows_per_m)
        return np.linalg.solve(alone, flows).reshape(_ROWS, *self._through.shape)

    def downwash_shares(self) -> list[list[float]]:
        """Each strip's `downwash_share` and `shelter`."""
        kept = _ratio(self._steady.sum(axis=0), self._through) / (math.pi * self._chords_m)
        weights = self._is_level * self._widths_m * self._chords_m
        shelters = weights @ kept / weights.sum(axis=1) / np.maximum(kept, 0.05)
        shares = np.column_stack([np.clip(1 - kept, 0.0, 0.6), np.maximum(shelters - 1, 0.0)])
        found: list[list[float]] = shares.tolist()
        return found

    def influences(self) -> Table[InfluenceRow]:
        two_dimensional = np.diag(1 / (math.pi * self._chords_m))
        table = Table.blank(InfluenceRow, len(self._cuts) ** 2)
        table.column("lattice").flat = (_condensed(self._rows_per_m) - two_dimensional).T
        table.column("trailing").flat = self._trailing_per_m.T
        table.column("nearness").flat = self._nearness().T
        return table

    def _nearness(self) -> Floats:
        """What is within about a chord of each strip, in shares that add up to 1."""
        places_m = np.array([cut.wing.point(cut.middle, 0.25)[1:] for cut in self._cuts])
        gaps_m = np.linalg.norm(places_m[:, None] - places_m, axis=2)
        weights = np.maximum(1 - (gaps_m / (_CELL_CHORDS * self._chords_m[:, None])) ** 2, 0) ** 2
        weights *= self._is_level * self._widths_m
        found: Floats = weights / weights.sum(axis=1, keepdims=True)
        return found

    def moments(self) -> list[list[float]]:
        """Each strip's `lift_lead` and `pitch_damping`, from how its rows share the load.

        Lift moves forward near a tip and aft near a swept wing's apex. Each sheet is taken alone,
        and each figure is the least-squares one for a sideslip and an angle of attack.
        """
        through, steady = self._through, self._steady
        chords_m = self._chords_m[:, None]
        turning = self._solved(np.vstack([through * (at - 0.75) * chords_m for at in _FEELERS]))
        ahead = (0.25 - _VORTICES)[:, None, None]
        leads = np.clip(_ratio((steady * ahead).sum(axis=0), steady.sum(axis=0)), -0.25, 0.25)
        couples = (turning * (leads[:, None] - ahead)).sum(axis=0)
        dampings = np.clip(2 * _ratio(couples, through) / self._chords_m**2, 0.0, math.pi / 4)
        found: list[list[float]] = np.column_stack([leads, dampings]).tolist()
        return found

    def thrusts(self, leads: list[float]) -> list[float]:
        """Each strip's leading-edge thrust over cl², given its `lift_lead`.

        Thin-airfoil theory shares it out. The whole of a sheet's is what its lift, tilted by the
        angle of attack, pulls forward beyond its induced drag (Munk).
        """
        through, circulations = self._through, self._steady.sum(axis=0)
        left = through - np.where(self._is_apart, 0.0, self._trailing_per_m) @ circulations
        ideal = 2 * self._widths_m * (circulations * left).sum(axis=1)
        sweeps = np.array([math.cos(cut.sweep_rad) for cut in self._cuts])
        gains = np.maximum(1 + 4 * np.array(leads), 0.3) ** 2 / (math.tau * sweeps)
        shared = gains * 4 * self._widths_m / self._chords_m * (circulations**2).sum(axis=1)
        scales = (~self._is_apart @ ideal) / (~self._is_apart @ shared + 1e-18)
        found: list[float] = (gains * np.clip(scales, 0.0, 3.0)).tolist()
        return found

    def _from_ends_m(self, feeling: float, felt: float) -> list[Floats]:
        """To each strip's middle from each strip's two edges, at fractions of their chords."""
        at_m = np.array([cut.wing.flat_point(cut.middle, feeling) for cut in self._cuts])
        edges = zip(self._cuts, self._edges)
        ends_m = np.array(
            [[cut.wing.flat_point(span, felt) for span in spans] for cut, spans in edges]
        )
        return [at_m[:, None] - ends_m[:, end] for end in (0, 1)]

    def _downwash(self, feeling: float, felt: float) -> Floats:
        start_m, stop_m = self._from_ends_m(float(feeling), float(felt))
        horseshoe = _segment(start_m, stop_m, self._cores_m2)
        horseshoe += _leg(stop_m, self._cores_m2) - _leg(start_m, self._cores_m2)
        found: Floats = np.einsum("ijk,ik->ij", horseshoe, self._downward)
        return found


def _ratio(effects: Floats, causes: Floats) -> Floats:
    """For each row, by least squares."""
    found: Floats = (effects * causes).sum(axis=1) / ((causes**2).sum(axis=1) + 1e-18)
    return found


def _condensed(lattice: Floats) -> Floats:
    """One figure for each pair of strips, which gives each the circulation of all of its rows."""
    whole_chords = np.tile(np.eye(len(lattice) // _ROWS), (_ROWS, 1))
    return np.linalg.inv(whole_chords.T @ np.linalg.solve(lattice, whole_chords))


def _bound_spans(cut: Cut, strip: StripRow) -> tuple[float, float]:
    """Its edges, in the direction of its vortex."""
    outward_m = cut.wing.point(cut.stop, 0.25) - cut.wing.point(cut.start, 0.25)
    return (cut.start, cut.stop) if dot(outward_m, strip.spanwise) > 0 else (cut.stop, cut.start)


def _lengths(vectors: Floats) -> Floats:
    return np.sqrt(np.sum(vectors**2, axis=-1, keepdims=True) + 1e-24)


def _segment(from_start_m: Floats, from_stop_m: Floats, cores_m2: Floats) -> Floats:
    """Biot and Savart's velocity from a straight vortex of unit strength."""
    along_m = from_start_m - from_stop_m
    turning = np.cross(from_start_m, from_stop_m)
    subtended = from_start_m / _lengths(from_start_m) - from_stop_m / _lengths(from_stop_m)
    strength = np.sum(along_m * subtended, axis=-1, keepdims=True)
    spread = _lengths(turning) ** 2 + cores_m2[..., None] * _lengths(along_m) ** 2
    velocity: Floats = turning * strength / (4 * math.pi * spread)
    return velocity


def _leg(from_start_m: Floats, cores_m2: Floats) -> Floats:
    """The same from one that runs aft for ever."""
    turning = np.cross(_AFT, from_start_m)
    strength = 1 + (from_start_m @ _AFT)[..., None] / _lengths(from_start_m)
    spread = _lengths(turning) ** 2 + cores_m2[..., None]
    velocity: Floats = turning * strength / (4 * math.pi * spread)
    return velocity
