"""Stretches of a skin as entities: one for each of its materials."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.base.math.vectors import ZERO, Vec
from components.base.storage import pictures
from components.base.tables import Floats
from systems.render.graphics.axes import vector
from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import Indexed, move_corners, shared
from systems.render.graphics.shaders import load_shader
from systems.render.graphics.textures import Texture, panda_texture, texture_of
from systems.render.mesh import Mesh, units
from systems.render.models.livery import Livery
from systems.render.models.wreck.crumple import Crumpler, Nose
from systems.skins.carving import Carving
from systems.skins.facets import COLOUR, MATERIAL, NORMAL, PLACE, UV, Facets, numbers_of
from systems.skins.model import MOST_TEXELS, Material, Model

_GLOSS, _GLASS_GLOSS = 0.3, 1.0
_GLASS_ORDER = 5  # before a propeller's blur
_UV = slice(6, 8)  # of a textured corner, as it is drawn


class _Patch(NamedTuple):
    material: Material
    mesh: Indexed
    crumpler: Crumpler | None


class Cloth(Entity):
    def __init__(self, holder: Entity, patch: _Patch, origin_m: Vec) -> None:
        super().__init__(holder, "skin", model=patch.mesh.model(), position=vector(-origin_m))
        self.double_sided = not patch.material.is_one_sided
        self._patch, self._crushed_m = patch, 0.0

    def crush(self, crushed_m: float) -> None:
        material, mesh, crumpler = self._patch
        if crumpler and crushed_m != self._crushed_m:
            self._crushed_m, corners = crushed_m, crumpler.corners(crushed_m)
            if material.texture is not None:
                corners[:, _UV] = mesh.corners[:, _UV]
            move_corners(self.model, corners)


class Tailor:
    """A plain skin is drawn by its parent's shader alone, as a ghost is."""

    def __init__(self, carving: Carving, is_plain: bool) -> None:
        self._model, self._patches = carving.model, _patches_of(carving)
        self._textures = () if is_plain else _textures(carving.model)
        self._is_plain = is_plain

    def drape(
        self,
        holder: Entity,
        label: Hashable,
        facets: Callable[[], Facets],
        livery: Livery,
        origin_m: Vec = ZERO,
        nose: Nose | None = None,
    ) -> list[Cloth]:
        """Their meshes are kept under that label. `origin_m` is the holder's, on the aircraft."""
        if (key := (label, livery, nose)) not in self._patches:
            self._patches[key] = self._cut(facets(), livery, nose)
        return [self._cloth(holder, patch, origin_m) for patch in self._patches[key]]

    def colours(self, facets: Facets, livery: Livery) -> Floats:
        """At each corner. What its file leaves bare has the part's paint, above and below."""
        is_bare = np.array([each.is_bare for each in self._model.materials])
        under = np.clip(8 * facets[..., NORMAL][..., 2:] - 0.5, 0, 1)
        paint = np.array(livery.top[:3]) * (1 - under) + np.array(livery.bottom[:3]) * under
        is_painted = is_bare[numbers_of(facets, MATERIAL), None, None]
        return np.where(is_painted, paint, facets[..., COLOUR])

    def _cut(self, facets: Facets, livery: Livery, nose: Nose | None) -> list[_Patch]:
        numbers, patches = numbers_of(facets, MATERIAL), []
        for number in np.unique(numbers).tolist():
            own, material = facets[numbers == number], self._model.materials[number]
            finishes = np.full((len(own), 3, 4), _GLOSS if material.opacity == 1 else _GLASS_GLOSS)
            if material.texture is None:
                finishes[..., :3] = self.colours(own, livery)
            else:
                finishes[..., :2], finishes[..., 2] = own[..., UV], 1.0
            normals = units(own[..., NORMAL].astype(float))
            mesh = shared(Mesh(own[..., PLACE].astype(float), normals, finishes))
            crumpler = Crumpler(nose, mesh) if nose else None
            patches.append(_Patch(material, crumpler.mesh if crumpler else mesh, crumpler))
        return patches

    def _cloth(self, holder: Entity, patch: _Patch, origin_m: Vec) -> Cloth:
        cloth, (texture, is_glass) = (
            Cloth(holder, patch, origin_m),
            (patch.material.texture, patch.material.opacity < 1),
        )
        if self._is_plain or (texture is None and not is_glass):
            return cloth
        marks = {
            "TEXTURED": texture is not None,
            "HOLED": patch.material.has_holes,
            "GLASS": is_glass,
        }
        cloth.shader = load_shader("paint", **{name: 1 for name, is_so in marks.items() if is_so})
        if texture is not None:
            cloth.set_shader_input("covering", panda_texture(self._textures[texture]))
        if is_glass:
            cloth.set_shader_input("opacity", patch.material.opacity)
            cloth.make_translucent(_GLASS_ORDER)
            cloth.unlit = True  # so that it casts no shadow
        return cloth


@lru_cache(maxsize=4)
def _patches_of(carving: Carving) -> dict[Hashable, list[_Patch]]:
    """So that a flight starts again as quickly with a skin as without."""
    return {}


@lru_cache(maxsize=4)
def _textures(model: Model) -> tuple[Texture, ...]:
    """Raises `InputError` for one that is damaged."""
    textures, texels = [], 0
    for data in model.textures:
        side = pictures.LONGEST_SIDE if texels < MOST_TEXELS else 16  # only a stranger's is over
        picture = pictures.opened(data, "One of the skin's textures", side)
        texels += picture.width * picture.height
        textures.append(texture_of(np.asarray(picture)[::-1], "trilinear"))
    return tuple(textures)
