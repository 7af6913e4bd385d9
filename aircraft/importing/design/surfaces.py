"""A design's wings as panels, with what each wing is for."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from aircraft.assembly import MOST_PANELS
from aircraft.importing.airframe.panels import LoosePanel, even_twist_deg
from aircraft.importing.airframe.roles import Stretch, place_of
from aircraft.importing.design.airfoils import Airfoils
from aircraft.importing.design.model import Flap, Wing
from aircraft.importing.design.thinning import telling_rows
from aircraft.importing.source import Source
from components.aero.surface import MOST_SWEEP_DEG
from components.base.math.scalars import clamp
from components.base.math.vectors import FORWARD, Vec, across, cross, dot, norm, unit

MOST_PANELS_A_SIDE = 16
_ROOMY_PANELS = 80  # which leaves some of the limit for the hangar
_STEEPEST_DEG = 45
_SLIVER = 1e-3  # of a wing's length: two sections so close are a step in its chord
_LEAST_M = 2e-4


@dataclass(frozen=True)
class Piece:
    stretch: Stretch
    span: tuple[float, float]
    """As a flap's is given."""


@dataclass
class Side:
    """One of the design's wings."""

    wing: Wing
    pieces: list[Piece]
    flaps: list[Flap]
    place: str = "wing"
    """Or tail, v-tail or fin."""

    @property
    def area_m2(self) -> float:
        return sum(piece.stretch.area_m2 for piece in self.pieces)


def sides_of(wings: list[Wing], source: Source, warnings: list[str]) -> list[Side]:
    """One that is mirrored onto itself, as a central fin may be, is kept once."""
    fitting = (
        most
        for most in range(MOST_PANELS_A_SIDE, 1, -1)
        if sum(min(len(wing.lengths), most) for wing in wings) <= _ROOMY_PANELS
    )
    most, sides = next(fitting, 1), []
    seen: set[tuple[float, ...]] = set()
    for wing in wings:
        pieces = _pieces(wing, most, warnings)
        if not pieces:
            warnings.append(f"{wing.name!r} is dropped: it has no span, or doesn't face the air.")
        if new := [piece for piece in pieces if piece.stretch.key not in seen]:
            sides.append(Side(wing, new, list(wing.flaps)))
        seen |= {piece.stretch.key for piece in pieces}
    if (count := sum(len(side.pieces) for side in sides)) > MOST_PANELS:
        raise source.error(
            f"makes {count} panels, counting both sides, and the limit is {MOST_PANELS} surfaces. "
            "Remove some of its wings."
        )
    airfoils = Airfoils(source, warnings)
    stretches = [piece.stretch for side in sides for piece in side.pieces]
    for side in sides:
        areas_m2: defaultdict[str, float] = defaultdict(float)
        for piece in side.pieces:
            areas_m2[place_of(piece.stretch, stretches)] += piece.stretch.area_m2
        side.place = max(areas_m2, key=areas_m2.__getitem__)
    has_tail = any(side.place.endswith("tail") for side in sides)
    for side in sides:
        usual = "naca0009" if side.place != "wing" else "naca2412" if has_tail else "mh45"
        side.pieces = [_dressed(p, side.wing, airfoils, usual, warnings) for p in side.pieces]
    airfoils.list_guesses()
    return sides


def _dressed(
    piece: Piece, wing: Wing, airfoils: Airfoils, usual: str, warnings: list[str]
) -> Piece:
    """With the airfoil of the last section before its middle."""
    index = int(np.searchsorted(wing.stations, sum(piece.span) / 2)) - 1
    airfoil, panel = airfoils.of(wing.foils[index], usual), piece.stretch.panel
    if airfoil != airfoils.of(wing.foils[index + 1], usual):
        warnings.append("Airfoils are not blended: each panel has that of its inner end.")
    panel = replace(panel, surface=panel.surface | {"airfoil": airfoil})
    return replace(piece, stretch=piece.stretch._replace(panel=panel))


def _pieces(wing: Wing, most: int, warnings: list[str]) -> list[Piece]:
    stations, kept = wing.stations, list(range(len(wing.noses)))
    if len(kept) > most + 1:
        kept = telling_rows(stations, np.c_[wing.noses, wing.tails], most + 1, 0.0)
        warnings.append(
            f"{wing.name!r} is drawn through {len(kept)} of its {len(stations)} sections, those "
            "that shape it most."
        )
    pairs = [(a, b) for a, b in pairwise(kept) if stations[b] - stations[a] > _SLIVER]
    pieces = []
    for number, (root, tip) in enumerate(pairs, 1):
        name = f"{wing.name} {number}" if len(pairs) > 1 else wing.name
        if panel := _panel(name, wing, root, tip, warnings):
            span = (float(stations[root]), float(stations[tip]))
            pieces.append(Piece(Stretch(panel, {}, None, wing.area), span))
        elif pieces:
            warnings.append(f"{name!r} is dropped: it has no area, or doesn't face the air.")
    return pieces


def _panel(name: str, wing: Wing, root: int, tip: int, warnings: list[str]) -> LoosePanel | None:
    root_m, tip_m = (Vec(*wing.noses[end].tolist()) for end in (root, tip))
    chords_m = [Vec(*(wing.noses[end] - wing.tails[end]).tolist()) for end in (root, tip)]
    run_m = across(tip_m - root_m, FORWARD)
    if (span_m := norm(run_m)) < _LEAST_M or max(map(norm, chords_m)) < _LEAST_M:
        return None
    outward = unit(run_m)
    lifting = cross(outward, FORWARD) * wing.hand
    # A pointed end has no chord to show its angle.
    pointing = [each if norm(each) > _LEAST_M else max(chords_m, key=norm) for each in chords_m]
    root_deg, tip_deg = (math.degrees(math.atan2(dot(c, lifting), c.x)) for c in pointing)
    if max(abs(root_deg), abs(tip_deg), abs(tip_deg - root_deg)) > _STEEPEST_DEG:
        return None
    slope = (root_m.x - tip_m.x) / span_m
    if abs(sweep_deg := math.degrees(math.atan(slope))) > MOST_SWEEP_DEG:
        warnings.append(f"The sweep of {name!r} is limited to {MOST_SWEEP_DEG}°.")
    # A chord that is yawed is turned along the flow, to the length that keeps the area.
    root_chord_m, tip_chord_m = (
        min(abs(norm(across(each, outward)) + slope * dot(each, outward)), 1.5 * norm(each))
        for each in chords_m
    )
    root_deg, tip_deg = even_twist_deg((root_chord_m, tip_chord_m), (root_deg, tip_deg))
    surface = {
        "span_m": span_m,
        "root_chord_m": max(root_chord_m, 1e-4),
        "tip_chord_m": tip_chord_m,
        "sweep_deg": round(clamp(sweep_deg, -MOST_SWEEP_DEG, MOST_SWEEP_DEG), 6),
        "incidence_deg": round(clamp(root_deg, -_STEEPEST_DEG, _STEEPEST_DEG), 6),
        "twist_deg": round(clamp(tip_deg - root_deg, -_STEEPEST_DEG, _STEEPEST_DEG), 6),
        "controls": None,
    }
    return LoosePanel(name, root_m, outward, lifting, surface)
