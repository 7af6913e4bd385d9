"""The broken ends of a skin, which are those of any wing or hull, grown from its own outline."""

from collections.abc import Callable

import numpy as np

from components.base.math.vectors import Mat, Vec
from components.base.tables import Floats
from systems.render.mesh import Mesh, units
from systems.render.models.wreck.cuts import Cut, tear_depth_m
from systems.render.models.wreck.geometry import band
from systems.render.models.wreck.materials import Look
from systems.render.models.wreck.tears import Tear, tears_of
from systems.skins.facets import NORMAL, PLACE
from systems.skins.outlines import Outline

_GLOSS = 0.3


def cut_of(outline: Outline, look: Look, seed: str, is_wing: bool, room_m: float) -> Cut:
    """Its X points out of what the outline closes, and a wing's Y runs aft from its front."""
    length = -outline.length if is_wing else outline.length
    axes = np.column_stack([outline.plane.normal, length, np.cross(outline.plane.normal, length)])
    own_m = outline.sides[..., PLACE].reshape(-1, 3) @ axes
    _, width_m, height_m = np.ptp(own_m, axis=0).tolist()
    size_m = width_m, max(height_m, 0.05 * width_m)
    origin_m = Vec(*(axes @ own_m.mean(axis=0)).tolist())
    turn = Mat(*(Vec(*row) for row in axes.tolist()))
    return Cut(origin_m, turn, size_m, tear_depth_m(size_m, room_m), look, seed, is_wing=is_wing)


def tears(outline: Outline, colours: Callable[[], Floats], cut: Cut, side: int) -> list[Tear]:
    """`colours` are those of its sides."""
    places_m, normals = (outline.sides[..., words].astype(float) for words in (PLACE, NORMAL))
    outward = places_m - places_m.mean(axis=(0, 1))
    normals = units(normals * np.where((normals * outward).sum(axis=-1, keepdims=True) < 0, -1, 1))
    corners = np.concatenate([places_m, normals, colours(), 0 * normals[..., :1] + _GLOSS], -1)
    ring = np.concatenate([corners[:, 0], corners[::-1, 1]])
    lines = np.stack([ring, np.roll(ring, -1, axis=0)], 1)
    step = np.pad(outline.plane.normal * cut.depth_m, (0, 7))
    sleeve = Mesh(*np.split(band(lines - 1e-3 * step, lines + step), (3, 6), axis=-1))
    return tears_of(cut, side, [sleeve])
