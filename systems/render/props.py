"""The gates, pylons, spots and glide paths of a course. The next one to fly is lit."""

from collections.abc import Sequence

from components.base.vectors import norm
from systems.render import gpu
from systems.render.mesh import Mesh, axes_along, joined, lathe
from systems.render.picture import Prop, Rod

_NEXT, _LATER = (1.0, 0.25, 0.75, 1.0), (0.95, 0.95, 0.9, 1.0)


def _mesh(rod: Rod) -> Mesh:
    """In place of a finish it has its radius."""
    run_m, radius_m = rod.to_m - rod.from_m, rod.radius_m
    shape = lathe([(0, radius_m), (norm(run_m), radius_m)], (radius_m, 0, 0, 0), sides=6)
    return shape.placed(rod.from_m, axes_along(run_m))


class Props:
    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "props")
        gpu.shade(self._node, "prop")
        self._nodes: dict[Prop, gpu.Node] = {}
        self._shown: tuple[Sequence[Prop], Prop | None] = ((), None)

    def show(self, props: Sequence[Prop], lit: Prop | None) -> None:
        if (props, lit) == self._shown:
            return
        self._shown = (props, lit)
        for gone in self._nodes.keys() - set(props):
            self._nodes.pop(gone).remove_node()
        for prop in props:
            if prop not in self._nodes:
                self._nodes[prop] = gpu.mesh_node(self._node, joined(map(_mesh, prop.rods)))
            self._nodes[prop].set_color_scale(_NEXT if prop is lit else _LATER)
