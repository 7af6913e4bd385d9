"""Ursina's textures, from arrays."""

from typing import Any, Literal

import ursina
from PIL import Image

from systems.render.pixels import Pixels

type Texture = Any
"""Ursina's, which comes with no types."""

type Filtering = Literal["bilinear", "mipmap", "trilinear"]
"""In order of cost. What is never seen much smaller than it is needs no mipmaps."""


def texture_of(pixels: Pixels, filtering: Filtering, repeats: bool = True) -> Texture:
    """The first row is the bottom one."""
    texture = ursina.Texture(Image.fromarray(pixels[::-1]), filtering="bilinear")
    texture.repeat = repeats
    if filtering == "trilinear":
        texture.filtering = "mipmap"
    elif filtering == "mipmap":  # from the nearest level alone, for which Ursina has no word
        inner = panda_texture(texture)
        inner.minfilter = inner.FT_linear_mipmap_nearest
    return texture


def panda_texture(texture: Texture) -> Any:
    """For what Ursina does not do with one."""
    return texture._texture
