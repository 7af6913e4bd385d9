"""Finds which bodies are near each other, at a cost in step with their number.

Each is filed under its square of a grid on the ground, in a hash table that is made anew each step.
"""

import math

from components.base.jit.kernel import kernel
from components.base.math.scalars import TINY
from components.base.tables import Span, Table
from components.contact import MoverRow, Square
from components.structure.body import BodyRow
from components.tables import Tables
from systems.contact.detection.shape_contacts import swept_ball
from systems.packing.airframe import Airframe, packer
from systems.physics.lod.switching import notice_m

NONE = -1


@packer(MoverRow)
def pack_movers(airframe: Airframe) -> None:
    airframe.packing.extend(MoverRow, Table.blank(MoverRow, len(airframe.piece_rows())))


@kernel
def hash_movers(tables: Tables) -> Table[MoverRow]:
    count, widest_m = 0, TINY
    for aircraft in tables.aircraft[tables.active]:
        for body in aircraft[BodyRow]:
            if body.is_used and not aircraft.is_frozen:
                mover = tables[MoverRow][count]
                mover.body, mover.first_in_bucket = body.index, NONE
                mover.centre_m, mover.reach_m = swept_ball(body, body.cg_m, body.reach_m)
                mover.notice_m = mover.reach_m + notice_m(tables, body)
                count, widest_m = count + 1, max(widest_m, mover.notice_m)
    movers = tables[MoverRow][Span(0, count if count > 1 else 0)]
    for index, mover in enumerate(movers):
        # In squares this large, all that it may notice lies in the four around its nearest corner.
        north, east, _ = mover.centre_m / (4.0 * widest_m)
        mover.square = Square(math.floor(north), math.floor(east))
        mover.corner = Square(math.floor(north + 0.5), math.floor(east + 0.5))
        bucket = bucket_of(movers, mover.square)
        mover.next_in_bucket, bucket.first_in_bucket = bucket.first_in_bucket, index
    return movers


@kernel
def bucket_of(movers: Table[MoverRow], square: Square) -> MoverRow:
    """The movers' own rows serve as the hash table. The primes are those of Teschner and others."""
    return movers[(square.north * 73856093 ^ square.east * 19349663) % len(movers)]


@kernel
def squares_around(corner: Square) -> tuple[Square, Square, Square, Square]:
    north, east = corner
    return Square(north - 1, east - 1), Square(north - 1, east), Square(north, east - 1), corner
