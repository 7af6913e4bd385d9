"""The points by which a part can be dragged into shape."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from aircraft.assembly import Placed
from aircraft.edits.geometry import move_part
from aircraft.edits.lofting import drag_station
from aircraft.edits.tracing import (
    End,
    corner_m,
    drag_corner,
    drag_outline,
    inner_panel,
    is_seen,
    is_seen_beside,
)
from aircraft.edits.values import Json
from components.aero.surface import Surface
from components.base.math.vectors import DOWN, FORWARD, RIGHT, Vec
from components.structure.hull import Hull

type Change = Callable[[Json, Vec], Json]
"""Given how far the grip has come."""

_ENDS: tuple[End, End] = (0, 1)
_CORNERS = (("root leading", "root trailing"), ("tip leading", "tip trailing"))
_EDGES = {(1, 0): "right", (-1, 0): "left", (0, -1): "top", (0, 1): "bottom"}


class Grip(NamedTuple):
    name: str
    part: int
    at_m: Vec
    change: Change


def mover(placed: Placed, parts: list[Placed]) -> Change:
    """For the whole part or, if it continues a panel, the whole run of them."""
    while inner := inner_panel(placed, parts):
        placed = inner
    side = -1 if placed.is_twin else 1
    return lambda data, by_m: move_part(data, placed.entity.id, by_m._replace(y=side * by_m.y))


def grips_of(placed: Placed, parts: list[Placed], sight: Vec) -> Iterator[Grip]:
    def grip(name: str, at_m: Vec, drag: Callable[..., Json], *which: object) -> Grip:
        change = partial(_dragged, drag, (placed.part.index, *which), sight)
        return Grip(f"{placed.part.name}: {name}", placed.part.index, at_m, change)

    part, panel, surface = placed.part, placed.panel, placed.entity.get(Surface)
    shows_length = is_seen(ahead := part.axes @ FORWARD, sight)
    if panel and surface and surface.outline and shows_length:
        for corner, (out, aft) in enumerate(surface.outline):
            aft_m = aft * panel.root_chord_m - panel.setback_m(out)
            at_m = part.place(panel.point(out, 0) - panel.forward(out) * aft_m)
            yield grip(f"corner {corner + 1}", at_m, drag_outline, corner)
    elif panel:
        inner = inner_panel(placed, parts)
        is_root_held = bool(inner and inner.panel and (inner.panel.ribs_m or panel.ribs_m))
        for span, chord in product(_ENDS[is_root_held:], _ENDS[: 1 + shows_length]):
            name = f"{_CORNERS[span][chord]} edge"
            yield grip(name, corner_m(placed, span, chord), drag_corner, span, chord)
    elif (hull := placed.entity.get(Hull)) and shows_length:
        seen = [
            (r, d)
            for r, d in _EDGES
            if is_seen_beside(part.axes @ (RIGHT * r + DOWN * d), ahead, sight)
        ]
        for (place, station), edge in product(enumerate(hull.stations), seen):
            at_m = part.place(hull.point(station, *edge))
            yield grip(f"station {place + 1}, {_EDGES[edge]}", at_m, drag_station, place, edge)
        for name, place in (("nose", 0), ("tail", len(hull.stations) - 1)):
            at_m = part.place(hull.point(hull.stations[place], 0, 0))
            yield grip(name, at_m, drag_station, place, (0, 0))


def _dragged(
    drag: Callable[..., Json], which: tuple[object, ...], sight: Vec, data: Json, by_m: Vec
) -> Json:
    return drag(data, *which, by_m, sight)


def measures(placed: Placed) -> str:
    """What a drag is doing to it."""
    if panel := placed.panel:
        return (
            f"Span {1000 * panel.span_m:.0f} mm · chords {1000 * panel.chord_m(0):.0f} and "
            f"{1000 * panel.tip_chord_m:.0f} mm · sweep {math.degrees(panel.sweep_rad):z.1f}° · "
            f"dihedral {math.degrees(panel.dihedral_rad):z.1f}°"
        )
    hull = placed.entity.get(Hull)
    return " × ".join(f"{1000 * side_m:.0f}" for side_m in hull.size_m) + " mm" if hull else ""
