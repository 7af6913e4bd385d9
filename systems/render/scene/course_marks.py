"""The gates, pylons, spots and glide paths of a course. The next one to fly is lit."""

from collections.abc import Sequence

import numpy as np

from components.base.vectors import norm
from systems.render import gpu
from systems.render.mesh import Mesh, axes_along, joined, lathe, triangulated, units
from systems.render.picture import CourseMark, Rod, Stripe

_NEXT, _LATER = (1.0, 0.25, 0.75, 1.0), (0.95, 0.95, 0.9, 1.0)


def _mesh(rod: Rod) -> Mesh:
    """In place of a finish it has its radius."""
    run_m, radius_m = rod.to_m - rod.from_m, rod.radius_m
    shape = lathe([(0, radius_m), (norm(run_m), radius_m)], (radius_m, 0, 0, 0), sides=6)
    return shape.placed(rod.from_m, axes_along(run_m))


def _paint(stripe: Stripe) -> Mesh:
    """In place of a normal it has the way out of its edge, and of a finish, half its width."""
    edges_m = np.array(stripe)
    outward_m = edges_m - edges_m.mean(axis=0)
    halves_m = np.linalg.norm(outward_m, axis=-1, keepdims=True).repeat(4, axis=-1)
    return Mesh(*map(triangulated, (edges_m, units(outward_m), halves_m)))


def _draw(parent: gpu.Node, mark: CourseMark) -> gpu.Node:
    node = gpu.group(parent, "mark")
    if mark.rods:
        gpu.shade(gpu.mesh_node(node, joined(map(_mesh, mark.rods))), "prop")
    if mark.stripes:
        paint = gpu.mesh_node(node, joined(map(_paint, mark.stripes)))
        gpu.shade(paint, "marking")
        gpu.make_veil(paint, order=1)
    return node


class CourseMarks:
    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "marks")
        self._nodes: dict[CourseMark, gpu.Node] = {}
        self._shown: tuple[Sequence[CourseMark], CourseMark | None] = ((), None)

    def show(self, marks: Sequence[CourseMark], lit: CourseMark | None) -> None:
        if (marks, lit) == self._shown:
            return
        self._shown = (marks, lit)
        for gone in self._nodes.keys() - set(marks):
            self._nodes.pop(gone).remove_node()
        for mark in marks:
            if mark not in self._nodes:
                self._nodes[mark] = _draw(self._node, mark)
            self._nodes[mark].set_color_scale(_NEXT if mark is lit else _LATER)
