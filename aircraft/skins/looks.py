"""A shape's colours and its texture, out of all that its material may say."""

from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageChops

from components.base.errors import InputError
from components.base.storage import pictures
from components.base.tables import Floats
from systems.skins.model import BARE, MOST_TEXELS, MOST_TEXTURES, Material

_CLEAREST, _SOLID = 0.02, 0.9  # any clearer is an exporter's way of saying that it is solid
_SWATCH = 256


class Look(NamedTuple):
    material: Material
    colours: Floats
    """By triangle and corner, or one for all. A texture's are those under the corners."""
    uvs: Floats | float = 0.0


class Palette:
    """The textures of one skin, each with its material's colour worked into it."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._pictures: list[Image.Image] = []
        self._numbers: dict[tuple[int, tuple[int, ...], bool], int | None] = {}
        self._seen: list[Any] = []  # so that no id is used again

    def look_of(self, mesh: Any, is_linear: bool, lacks_files: bool) -> Look:
        visual, faces = mesh.visual, np.asarray(mesh.faces)
        gamma = 1 / 2.2 if is_linear else 1.0
        if visual.kind in ("vertex", "face"):
            own = (
                visual.vertex_colors[faces]
                if visual.kind == "vertex"
                else visual.face_colors[:, None]
            )
            return Look(Material(), (own[..., :3] / 255) ** gamma)
        material = getattr(visual, "material", None)
        if material is None or (material.name is None and hasattr(material, "diffuse")):
            return Look(BARE, np.full(3, 0.8))
        colour, opacity, image, may_have_holes = _stated(material)
        colour = colour**gamma
        if image is not None and visual.uv is not None and len(visual.uv) == len(mesh.vertices):
            uvs = np.nan_to_num(np.asarray(visual.uv, float)[faces][..., :2]).clip(-1e4, 1e4)
            if (number := self._number(image, colour, may_have_holes)) is not None:
                picture = self._pictures[number]
                swatch = np.asarray(picture.resize((_SWATCH, _SWATCH)).convert("RGB"))[::-1] / 255
                across, up = np.moveaxis((uvs * (_SWATCH - 1e-3)).astype(int) % _SWATCH, -1, 0)
                has_holes = picture.getchannel("A").getextrema() != (255, 255)
                own = Material(texture=number, has_holes=has_holes, opacity=opacity)
                return Look(own, swatch[up, across], uvs)
        if (tints := visual.vertex_attributes.get("color")) is not None:
            most = np.iinfo(tints.dtype).max if tints.dtype.kind in "iu" else 1
            colour = colour * np.nan_to_num(tints[faces][..., :3] / most).clip(0, 1) ** gamma
        is_blank = lacks_files and visual.uv is not None and colour.min() == opacity == 1
        return Look(BARE if is_blank else Material(opacity=opacity), colour)

    def _number(self, image: Image.Image, colour: Floats, may_have_holes: bool) -> int | None:
        tint = tuple(np.rint(255 * colour).astype(int).tolist())
        key = id(image), tint, may_have_holes
        if key not in self._numbers:
            self._numbers[key] = None
            self._seen.append(image)
            try:
                if len(self._pictures) >= MOST_TEXTURES:
                    raise InputError(f"Only {MOST_TEXTURES} textures are used, which is the limit.")
                picture = pictures.decoded(image, "A texture")
            except InputError as error:
                self.warnings.append(str(error))
                return None
            if not may_have_holes:
                picture.putalpha(255)
            self._numbers[key] = len(self._pictures)
            tinted = ImageChops.multiply(picture, Image.new("RGBA", picture.size, (*tint, 255)))
            self._pictures.append(tinted)
        return self._numbers[key]

    def packed(self, most_bytes: int) -> tuple[bytes, ...]:
        """The largest are halved until all fit."""
        shown, side = list(self._pictures), pictures.LONGEST_SIDE
        while True:
            if sum(picture.width * picture.height for picture in shown) <= MOST_TEXELS:
                textures = tuple(map(pictures.packed, shown))
                if sum(map(len, textures)) <= most_bytes or side < 64:
                    return textures
            side //= 2
            shown = [each.reduce(2) if max(each.size) > side else each for each in shown]
            self.warnings.append("Its textures are shrunk, to fit within the limits.")


def _stated(material: Any) -> tuple[Floats, float, Image.Image | None, bool]:
    """Its colour, its opacity, its texture, and whether that one's alpha counts."""
    if hasattr(material, "baseColorFactor"):
        factor, image = material.baseColorFactor, material.baseColorTexture
        rgba = np.ones(4) if factor is None else np.asarray(factor) / 255
        is_gltf = material.name is not None or material.alphaMode is not None
        may_be_clear = not is_gltf or material.alphaMode in ("BLEND", "MASK")
        colour, opacity = rgba[:3], float(rgba[3]) if may_be_clear else 1.0
    else:  # an OBJ's, whose texture takes the place of its colour
        image, may_be_clear = material.image, False
        colour = np.asarray(material.diffuse[:3]) / 255 if image is None else np.ones(3)
        try:
            opacity = float(material.kwargs.get("d", [1])[-1])
        except ValueError:
            opacity = 1.0
    return (
        colour,
        round(opacity, 1) or 0.1 if _CLEAREST < opacity < _SOLID else 1.0,
        image,
        may_be_clear,
    )
