"""The skins of the current world's aircraft."""

from functools import lru_cache

import esper

from components.base.math.vectors import Vec
from components.flight.frame import Layout
from components.structure.part import Part
from components.structure.skin import Skin
from systems.skins.bones import Bone
from systems.skins.facets import PLACE, Facets, Plane, section
from systems.skins.fitting import fitted
from systems.skins.model import model_of
from systems.skins.placing import placed


def bones_in(slot: int, layout: Layout | None = None) -> tuple[Bone, ...]:
    """With no layout, each is in one piece."""
    parts = sorted((p.index, e, p) for e, p in esper.get_component(Part) if p.slot == slot)
    pieces = [piece for piece in layout.pieces if piece.slot == slot] if layout else []
    return tuple(
        Bone.of(
            part, esper.components_for_entity(entity), (p.span for p in pieces if p.part == index)
        )
        for index, entity, part in parts
    )


def clear_of_skin(lens_m: Vec, skin: Skin, slot: int, margin_m: float, may_rise: bool) -> Vec:
    """A lens that the skin would blind goes above it, or else out through its front."""
    points_m = _spine_m(skin, bones_in(slot), lens_m.y + 1e-3 * margin_m)
    is_ahead = points_m[..., 0].max(axis=1) > lens_m.x - margin_m
    if may_rise:
        top_m = points_m[is_ahead][..., 2].min(initial=lens_m.z + margin_m)
        return lens_m._replace(z=min(lens_m.z, float(top_m) - margin_m))
    is_level = (points_m[..., 2].min(axis=1) < lens_m.z) & (lens_m.z < points_m[..., 2].max(axis=1))
    front_m = points_m[is_ahead & is_level][..., 0].max(initial=lens_m.x)
    return lens_m._replace(x=float(front_m))


@lru_cache(maxsize=4)
def _spine_m(skin: Skin, bones: tuple[Bone, ...], right_m: float) -> Facets:
    model = model_of(skin.file)
    facets = placed(model, fitted(model, skin, bones))
    return section(facets, Plane.through((0, right_m, 0), (0, 1, 0)))[..., PLACE]
