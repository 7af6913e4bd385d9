"""Picking and lighting the parts of a model that has a piece for each of them."""

from collections.abc import Collection

from panda3d.core import (
    CollisionHandlerQueue,
    CollisionNode,
    CollisionRay,
    CollisionTraverser,
    GeomNode,
)

from components.base.vectors import Vec, norm
from systems.render import gpu
from systems.render.models.fleet import Models
from systems.render.models.shadow import cast_no_shadow
from systems.render.ui.inks import AMBER, Ink

_LIT = (*AMBER[:3], 0.55)
_GLASS = (0.8, 0.9, 1.0, 0.22)


class PartsView:
    def __init__(self, models: Models) -> None:
        self.models = models
        for node in models.node.find_all_matches("**/rotor/*"):
            if node.has_transparency():
                node.hide()  # a propeller's blur, which would be lit and picked as a square
        self._glow = gpu.group(models.rigs[0].datum, "glow")
        _glaze(self._glow, _LIT, order=30)
        self._glow.set_depth_test(False)  # so that a pack shows through its fuselage
        cast_no_shadow(self._glow)
        self._shown: tuple[Collection[int], Collection[int]] = ((), ())

    def show(self, lit: Collection[int], clear: Collection[int]) -> None:
        if (lit, clear) == self._shown:
            return
        self._shown = lit, clear
        self._glow.get_children().detach()
        for index, piece in enumerate(self.models.pieces):
            piece.set_state(piece.get_state().make_empty())
            if index in clear:
                _glaze(piece, _GLASS, order=20)
            if index in lit:
                piece.instance_to(self._glow)

    def along(self, eye_m: Vec, ray: Vec) -> list[tuple[int, float]]:
        """The parts that a ray in the aircraft's axes meets, nearest first, and how far off."""
        probe = CollisionNode("probe")
        probe.add_solid(CollisionRay(*gpu.vector(eye_m), *gpu.vector(ray)))
        probe.from_collide_mask = GeomNode.get_default_collide_mask()
        found = []
        for index, piece in enumerate(self.models.pieces):
            walker, hits, node = CollisionTraverser(), CollisionHandlerQueue(), gpu.group(piece, "")
            walker.add_collider(node.attach_new_node(probe), hits)
            walker.traverse(piece)
            points = (
                hit.get_surface_point(piece)
                for hit in hits.entries
                if not hit.into_node_path.is_hidden()
            )
            if gaps_m := [norm(Vec(*(point - gpu.vector(eye_m)))) for point in points]:
                found.append((index, min(gaps_m)))
            node.remove_node()
        return sorted(found, key=lambda hit: hit[1])


def _glaze(node: gpu.Node, tint: Ink, order: int) -> None:
    gpu.shade(node, "glass", priority=order // 10)
    shade = tuple(0.8 * part for part in tint[:3])
    for name, value in {"tint": tint, "shade": shade, "clear_m": 0.0}.items():
        node.set_shader_input(name, value, priority=order)
    node.set_transparency(True)
    node.set_depth_write(False)
    node.set_bin("fixed", order, order)
