"""Pieces, and the mass, centre of gravity and inertia of the bodies they make."""

import math
from itertools import pairwise

from components.aero.surface import Panel
from components.base.jit.kernel import kernel
from components.base.math.vectors import (
    DOWN,
    NULL,
    ZERO,
    Vec,
    diagonal,
    from_euler,
    inverse,
    point_inertia,
    product,
    rotation,
    turned,
)
from components.base.tables import Table
from components.flight.frame import PieceRef
from components.gear.guard import Guard
from components.gear.wheel import Wheel
from components.structure.body import BodyRow
from components.structure.hull import Hull
from components.structure.inertia import Inertia
from components.structure.mass import Mass, PieceRow
from components.structure.part import Part
from systems.packing.airframe import Airframe
from systems.packing.hull_sections import Stretch, hull_spreads
from systems.packing.solids import Spread, centre_of_mass_m, plate_spread, solid_gyration_m2


def pack_pieces(airframe: Airframe) -> None:
    packing = airframe.packing
    for part, mass in airframe.having(Mass):
        for span, spread in _spreads(airframe, part, mass):
            piece = PieceRow(
                mass_kg=mass.kg * spread.share,
                centre_m=spread.centre_m,
                gyration_m2=spread.gyration_m2,
            )
            row = airframe.add(piece)
            airframe.add(BodyRow(aircraft=airframe.slot))
            packing.pieces.append(PieceRef(slot=airframe.slot, part=part.index, span=span))
            airframe.pieces[part.index].append(row)
    for _, inertia in airframe.having(Inertia):
        flown = packing.rows(BodyRow)[airframe.pieces[0][0]]
        tilt = rotation(from_euler(0.0, math.radians(inertia.tilt_deg), 0.0))
        flown.inertia_correction = product(tilt, diagonal(Vec(*map(math.sqrt, inertia.factors))))
        flown.cg_correction_m = DOWN * inertia.drop_m


def _spreads(airframe: Airframe, part: Part, mass: Mass) -> list[tuple[Stretch, Spread]]:
    panel = airframe.get(part, Panel)
    if panel and not (mass.size_m or mass.inertia_kg_m2):
        cuts = airframe.planform.section_cuts(part) if mass.kg else (0.0, 1.0)
        return [(span, plate_spread(part, panel, *span)) for span in pairwise(cuts)]
    hull = airframe.get(part, Hull)
    shape = hull or airframe.get(part, Wheel) or airframe.get(part, Guard)
    gyration_m2 = solid_gyration_m2(part, mass, shape)
    sections = hull_spreads(airframe, part, hull, gyration_m2) if hull and mass.kg else []
    return sections or [((0.0, 1.0), Spread(1.0, centre_of_mass_m(part, panel), gyration_m2))]


@kernel
def weigh(body: BodyRow, pieces: Table[PieceRow]) -> None:
    """Work out a body's mass properties from those of the pieces that are on it."""
    mass_kg, first_moment = 0.0, ZERO
    for piece in pieces:
        if piece.body == body.index:
            mass_kg += piece.mass_kg
            first_moment += piece.centre_m * piece.mass_kg
    body.mass_kg = mass_kg
    body.cg_m = first_moment / mass_kg
    inertia_kg_m2 = NULL
    for piece in pieces:
        if piece.body == body.index:
            offset_m = piece.centre_m - body.cg_m
            inertia_kg_m2 += (piece.gyration_m2 + point_inertia(offset_m)) * piece.mass_kg
    body.cg_m += body.cg_correction_m
    body.inertia_kg_m2 = turned(inertia_kg_m2, body.inertia_correction)
    body.inverse_inertia = inverse(body.inertia_kg_m2)
