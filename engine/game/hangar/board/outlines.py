"""The lines by which panels and hulls are compared with a plan."""

from collections.abc import Iterator

from aircraft.assembly import Placed
from aircraft.edits.tracing import is_seen
from components.base.math.vectors import DOWN, FORWARD, RIGHT, Vec, cross, norm, transpose
from components.structure.hull import Hull


def outlines_m(placed: Placed, sight: Vec) -> Iterator[list[Vec]]:
    """Each is a run of points in the aircraft's axes."""
    for line_m in _own_lines_m(placed, transpose(placed.part.axes) @ sight):
        yield [placed.part.place(point_m) for point_m in line_m]


def _own_lines_m(placed: Placed, sight: Vec) -> Iterator[list[Vec]]:
    if panel := placed.panel:
        if panel.ribs_m:
            ribs = [(rib.out, rib.front, rib.back) for rib in panel.ribs_m]
            edges_m = [
                [
                    panel.point(o, 0) - panel.forward(o) * (aft[e] - panel.setback_m(o))
                    for o, *aft in ribs
                ]
                for e in (0, 1)
            ]
        else:
            edges_m = [[panel.point(0, chord), panel.point(1, chord)] for chord in (0, 1)]
        yield [*edges_m[0], *edges_m[1][::-1], edges_m[0][0]]
        for control in panel.controls:
            inner, outer = control.span
            hinge_m = [panel.hinge_point(control, inner), panel.hinge_point(control, outer)]
            yield [panel.point(inner, 1), *hinge_m, panel.point(outer, 1)]
    elif (hull := placed.entity.get(Hull)) and is_seen(FORWARD, sight):
        edge = cross(sight, FORWARD)
        right, down = (0, 1) if norm(cross(edge, RIGHT)) > norm(cross(edge, DOWN)) else (1, 0)
        near_m, far_m = (
            [hull.point(station, side * right, side * down) for station in hull.stations]
            for side in (1, -1)
        )
        yield [*near_m, *far_m[::-1], near_m[0]]
