"""Dragging a hull's ends and the edges of its stations, in the terms of `tracing`."""

from itertools import pairwise

import numpy as np

from aircraft.assembly import Placed
from aircraft.edits.geometry import move_part
from aircraft.edits.tracing import LEAST_M, split_m
from aircraft.edits.values import Json, assembled, entity_of, with_entity
from components.base.errors import InputError
from components.base.math.scalars import clamp
from components.base.math.vectors import DOWN, FORWARD, RIGHT, Vec, dot
from components.base.tables import Floats
from components.structure.hull import Hull, Station

_MOST_STATIONS = 32
_THINNEST = 0.01  # of the hull's width or height
_AT_THE_END = 0.05  # of its length


def drag_station(
    data: Json, index: int, station: int, edge: tuple[int, int], by_m: Vec, sight: Vec
) -> Json:
    """`edge` is right and down, as for `Hull.point`. The other stations stay where they are.

    A side moves with its opposite, and the top or the bottom moves alone. A motor or a wheel at an
    end of the hull goes with that end.
    """
    parts = assembled(data)[1]
    placed, hull = parts[index], parts[index].entity.get(Hull)
    assert hull
    way = placed.part.axes @ (RIGHT if edge[0] else DOWN)
    aside_m, ahead_m = split_m(by_m, way, placed.part.axes @ FORWARD, sight)
    at, widths, heights, drops = hull.columns
    (length_m, width_m, height_m), (right, down) = hull.size_m, edge
    places_m, widths_m = (0.5 - at) * length_m, widths * width_m
    heights_m, drops_m = heights * height_m, drops * height_m

    gap_m = max(LEAST_M, length_m / 1000)
    bounds_m = [np.inf, *places_m, -np.inf]
    room_m = bounds_m[station + 2] + gap_m, bounds_m[station] - gap_m
    was_m = places_m[station]
    places_m[station] = clamp(was_m + ahead_m, min(room_m[0], was_m), max(room_m[1], was_m))
    ahead_m = float(places_m[station] - was_m)
    widths_m[station] = max(widths_m[station] + 2 * right * aside_m, LEAST_M)
    if down:
        grown_m = max(down * aside_m, LEAST_M - heights_m[station])
        heights_m[station] += grown_m
        drops_m[station] += down * grown_m / 2
    elif not right:
        drops_m[station] += aside_m

    nose_m = length_m / 2 + ahead_m * (station == 0)
    tail_m = -length_m / 2 + ahead_m * (station == len(at) - 1)
    size_m = [
        nose_m - tail_m,
        widths_m.max() if right else width_m,
        height_m if right else max(heights_m.max(), np.abs(drops_m).max()),
    ]
    columns = np.array([nose_m - places_m, widths_m, heights_m, drops_m])
    columns /= np.array(size_m)[[0, 1, 2, 2], None]
    if station in (0, len(at) - 1):
        data = _with_end_moved(data, parts, placed, 1 if station == 0 else -1, ahead_m)
    middle_m = placed.part.place(FORWARD * ((nose_m + tail_m) / 2))
    middle_m = middle_m._replace(y=-middle_m.y) if placed.is_twin else middle_m
    entity = entity_of(data, placed.entity.id)
    shape = {"size_m": np.round(size_m, 5).tolist(), "loft": _loft(columns)}
    moved = {"position_m": np.round(middle_m, 5).tolist()} if nose_m != -tail_m else {}
    return with_entity(data, entity | moved | {"hull": entity["hull"] | shape})


def add_station(data: Json, index: int) -> Json:
    """In the middle of the longest gap, where it changes no shape."""
    placed = assembled(data)[1][index]
    hull = placed.entity.get(Hull)
    assert hull
    if len(hull.stations) >= _MOST_STATIONS:
        raise InputError(f"a hull has at most {_MOST_STATIONS} stations.")
    front, back = max(pairwise(hull.stations), key=lambda pair: pair[1].at - pair[0].at)
    stations = sorted([*hull.stations, hull.station_at((front.at + back.at) / 2)], key=_place)
    loft = _loft(hull.model_copy(update={"loft": tuple(stations)}).columns)
    entity = entity_of(data, placed.entity.id)
    return with_entity(data, entity | {"hull": entity["hull"] | {"loft": loft}})


def _place(station: Station) -> float:
    return station.at


def _loft(columns: Floats) -> list[Json]:
    shares = np.clip(columns.T, (0, _THINNEST, _THINNEST, -1), 1).round(5) + 0.0
    return [dict(zip(("at", "width", "height", "drop"), row)) for row in shares.tolist()]


def _with_end_moved(data: Json, parts: list[Placed], body: Placed, end: int, by_m: float) -> Json:
    hull, ahead = body.entity.get(Hull), body.part.axes @ FORWARD
    assert hull
    riders = {
        placed.entity.id: placed
        for placed in parts
        if placed.part.parents == (body.part.index,)
        and not placed.panel
        and end * dot(placed.part.origin_m - body.part.origin_m, ahead)
        > (0.5 - _AT_THE_END) * hull.size_m[0]
    }
    for name, placed in riders.items() if by_m else ():
        shift_m = ahead * by_m
        data = move_part(data, name, shift_m._replace(y=-shift_m.y) if placed.is_twin else shift_m)
    return data
