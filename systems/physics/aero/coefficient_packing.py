"""Packs an aircraft's coefficient tables, and finds which of its parts they stand for."""

import math
from collections.abc import Iterator

import numpy as np

from components.aero.coefficients import (
    COEFFICIENTS,
    QUANTITIES,
    CoefficientRow,
    CoefficientTables,
    CoverRow,
    GaugeRow,
    StripShareRow,
    Term,
    TermRow,
)
from components.aero.strip import StripRow
from components.aero.surface import Panel
from components.base.math.vectors import Vec, Wrench
from components.control.channels import CommandRow
from components.control.servo import ServoRow
from components.structure.hull import Hull
from components.structure.part import Part
from components.weapons.store import Store
from systems.packing.airframe import Airframe, packer
from systems.packing.grids import pack_grid
from systems.packing.planform import area_m2, centre_m, span_m
from systems.physics.aero.transonic import subsonic_slope_per_rad

_STICKS = ("roll", "pitch", "yaw", "flaps", "airbrake")
_WIDEST_DEG = 60.0  # with the fade beyond it, this keeps clear of the seams of the angles
_MOST_DOWNWASH = 0.6


@packer(CoefficientRow)
def pack_coefficients(airframe: Airframe) -> None:
    packing = airframe.packing
    for part, given in airframe.having(CoefficientTables)[:1]:
        covered = [other for other in airframe.parts if _is_covered(airframe, other)]
        pieces = [piece for other in covered for piece in airframe.pieces[other.index]]
        lowest_rad, highest_rad = _range_rad(given, "alpha_deg")
        row = CoefficientRow(
            piece=airframe.piece(part),
            about_m=Vec(*given.about_m),
            rate_lengths_m=Vec(given.span_m, given.chord_m, given.span_m) / 2,
            lowest_rad=lowest_rad,
            highest_rad=highest_rad,
            widest_rad=min(map(abs, _range_rad(given, "beta_deg"))),
            terms=packing.extend(TermRow, [_term(airframe, given, term) for term in given.terms]),
            gauges=packing.extend(GaugeRow, _gauges(airframe, pieces)),
            covers=packing.extend(CoverRow, _covers(airframe, pieces)),
            strip_shares=packing.extend(StripShareRow, _strip_shares(airframe, covered)),
        )
        airframe.add(row)


def _is_covered(airframe: Airframe, part: Part) -> bool:
    has_shape = airframe.get(part, Hull) or airframe.get(part, Panel)
    return bool(has_shape) and not _is_dropped(airframe, part)


def _is_dropped(airframe: Airframe, part: Part) -> bool:
    parents = (airframe.parts[index] for index in part.parents)
    return bool(airframe.get(part, Store)) or any(_is_dropped(airframe, p) for p in parents)


def _range_rad(given: CoefficientTables, quantity: str) -> tuple[float, float]:
    ranges = [(-_WIDEST_DEG, _WIDEST_DEG)]
    for term in given.terms:
        ranges += [(at[0], at[-1]) for by, at in zip(term.by, term.at) if by == quantity]
    lows, highs = zip(*ranges)
    return math.radians(max(lows)), math.radians(min(highs))


def _term(airframe: Airframe, given: CoefficientTables, term: Term) -> TermRow:
    def place(quantity: str | None) -> int:
        return QUANTITIES.index(quantity) if quantity else len(QUANTITIES)

    row_quantity, column_quantity = (None, None, *term.by)[-2:]
    rows, columns = ((0.0,), (0.0,), *term.at)[-2:]
    lengths_m = (1.0, 1.0, 1.0, given.span_m, given.chord_m, given.span_m)
    load = [given.area_m2 * m * (name == term.adds_to) for name, m in zip(COEFFICIENTS, lengths_m)]
    return TermRow(
        grid=pack_grid(airframe.packing, rows, columns, term.values),
        row_quantity=place(row_quantity),
        column_quantity=place(column_quantity),
        times=place(term.times),
        load_per_pa=Wrench(Vec(*load[:3]), Vec(*load[3:])),
    )


def _gauges(airframe: Airframe, pieces: list[int]) -> Iterator[GaugeRow]:
    """The least-squares inverse of the mixes, so that the tables feel the servos' lag and stops."""
    servos = {i: s for i, s in enumerate(airframe.rows(ServoRow)) if s.piece in pieces}
    gains = [airframe.rows(CommandRow)[servo.command].mix for servo in servos.values()]
    mixes = np.array([[getattr(mix, stick) for stick in _STICKS] for mix in gains])
    for servo, weights in zip(servos, np.linalg.pinv(mixes).T.tolist() if servos else ()):
        yield GaugeRow(servo=servo, sticks=Vec(*weights[:3]), flaps=weights[3], airbrake=weights[4])


def _covers(airframe: Airframe, pieces: list[int]) -> list[CoverRow]:
    strips = airframe.rows(StripRow)
    areas_m2 = [sum(s.chord_m * s.width_m for s in strips if s.piece == piece) for piece in pieces]
    total_m2 = sum(areas_m2) or 1.0
    return [CoverRow(piece=piece, share=m2 / total_m2) for piece, m2 in zip(pieces, areas_m2)]


def _strip_shares(airframe: Airframe, covered: list[Part]) -> Iterator[StripShareRow]:
    main = airframe.planform.main
    for wing in (wing for wing in airframe.planform.wings if wing.part in covered):
        sheet = airframe.planform.sheet_of(wing)
        # Far behind an elliptic wing, the downwash is 2·CL/(π·A).
        downwash = 2 * subsonic_slope_per_rad(main) * area_m2(main) / (math.pi * span_m(main) ** 2)
        downwash = min(downwash, _MOST_DOWNWASH) * (centre_m(sheet).x < centre_m(main).x)
        for index, strip in enumerate(airframe.rows(StripRow)):
            if strip.piece in airframe.pieces[wing.part.index]:
                lift_m2 = subsonic_slope_per_rad(sheet) * strip.chord_m * strip.width_m
                yield StripShareRow(strip=index, lift_m2=lift_m2, downwash=downwash)
