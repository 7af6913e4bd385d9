"""Picking and lighting the parts of a model that has a piece for each of them."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from components.base.math.vectors import Vec, norm
from components.base.tables import Floats
from systems.render.graphics.axes import to_ursina
from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import triangles_of
from systems.render.graphics.shaders import load_shader
from systems.render.models.fleet import Models
from systems.render.ui.inks import AMBER, Ink

_LIT = (*AMBER[:3], 0.55)
_GLASS = (0.8, 0.9, 1.0, 0.22)


class PartsView:
    def __init__(self, models: Models) -> None:
        self.models = models
        for _, rotor in models.rigs[0].rotors:
            rotor.disc.visible = False  # or it would be lit and picked as a square
        self._glow = Entity(models.rigs[0].datum, "glow", unlit=True)
        _glaze(self._glow, _LIT, order=30)
        self._glow.set_depth_test(False)  # so that a pack shows through its fuselage
        self._shown: tuple[Collection[int], Collection[int]] = ((), ())

    def show(self, lit: Collection[int], clear: Collection[int]) -> None:
        if (lit, clear) == self._shown:
            return
        self._shown = lit, clear
        self._glow.get_children().detach()
        for index, piece in enumerate(self.models.pieces):
            piece.node().clear_state()
            if index in clear:
                _glaze(piece, _GLASS, order=20)
            if index in lit:
                piece.instance_to(self._glow)

    def along(self, eye_m: Vec, ray: Vec) -> list[tuple[int, float]]:
        """The parts that a ray in the aircraft's axes meets, nearest first, and how far off."""
        eye, way = np.array(to_ursina(*eye_m)), np.array(to_ursina(*ray))
        found = []
        for index, piece in enumerate(self.models.pieces):
            gaps_m = [
                _reach(eye, way, triangles_m) * norm(ray) for triangles_m in _surfaces_m(piece)
            ]
            if math.isfinite(gap_m := min(gaps_m, default=math.inf)):
                found.append((index, gap_m))
        return sorted(found, key=lambda hit: hit[1])


def _glaze(entity: Entity, tint: Ink, order: int) -> None:
    shade = tuple(0.8 * part for part in tint[:3])
    entity.overrule_shaders(load_shader("glass"), order, tint=tint, shade=shade, clear_m=0.0)
    entity.set_transparency(True)
    entity.set_depth_write(False)
    entity.set_bin("fixed", order, order)


def _surfaces_m(piece: Entity) -> Iterator[Floats]:
    """The triangles of each model that shows on it, in its own axes."""
    for entity in piece.get_descendants():
        if entity.model and entity.visible:
            matrix = np.array(entity.get_mat(piece))
            yield triangles_of(entity.model) @ matrix[:3, :3] + matrix[3, :3]


def _reach(start_m: Floats, way: Floats, triangles_m: Floats) -> float:
    """How many times `way` it is to the nearest triangle, by Möller and Trumbore's method."""
    first_m, second_m = (triangles_m[:, corner] - triangles_m[:, 0] for corner in (1, 2))
    offsets_m = start_m - triangles_m[:, 0]
    across, along = np.cross(way, second_m), np.cross(offsets_m, first_m)
    products = np.vecdot(offsets_m, across), along @ way, np.vecdot(second_m, along)
    with np.errstate(divide="ignore", invalid="ignore"):  # for one that is seen edge on
        u, v, reaches = np.divide(products, np.vecdot(first_m, across))
        is_hit = (u >= 0) & (v >= 0) & (u + v <= 1) & (reaches >= 0)
    return float(reaches[is_hit].min(initial=math.inf))
