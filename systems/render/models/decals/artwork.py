"""What each decal shows, and one texture that holds them all. Nothing here needs a display."""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category

import numpy as np
from PIL import Image, ImageFilter

from components.base.errors import InputError
from components.base.storage import attachments, pictures
from components.structure.decals import Decal
from systems.render.pixels import Pixels
from systems.render.ui.fonts import fallbacks_for, own_face

_EM_PIXELS, _LINE_EMS, _CAPITAL_EMS = 192, 1.15, 0.655  # the last is Source Sans Pro Bold's
_OUTLINE_EMS = 0.035
_WIDEST, _TALLEST = 2048, 4096
_MARGIN = 8  # clear pixels, which keep neighbours apart as the texture is shrunk


class Design(NamedTuple):
    """All of a decal that its pixels depend on."""

    text: str | None
    picture: str | None
    colour: str
    outline: str | None

    @classmethod
    def of(cls, decal: Decal) -> "Design":
        return cls(decal.text, decal.picture, decal.colour, decal.outline)


class Artwork(NamedTuple):
    image: Image.Image
    size: tuple[float, float]
    """Its width and height, over the decal's `height_m`."""


class Cell(NamedTuple):
    """An artwork's place in an atlas, with a clear margin."""

    box: tuple[float, float, float, float]
    """Left, top, width and height, over the atlas's."""
    size: tuple[float, float]
    """As an artwork's."""


@lru_cache(maxsize=32)
def artwork_of(design: Design) -> Artwork:
    """Raises `InputError` if there is nothing to show."""
    if design.picture is None:
        return _lettering(design.text or "", design.colour, design.outline)
    data = attachments.content(design.picture)
    image = pictures.opened(data, attachments.name_of(design.picture))
    return Artwork(image, (image.width / image.height, 1.0))


def _lettering(text: str, colour: str, outline: str | None) -> Artwork:
    lines = [_line(words) for words in text.splitlines()]
    step, rim = round(_LINE_EMS * _EM_PIXELS), round(_OUTLINE_EMS * _EM_PIXELS)
    width, rise = max(line.width for line, _ in lines), max(line.height for line, _ in lines)
    ink = Image.new("L", (width + 4 * rim, 2 * (rise + _EM_PIXELS) + step * len(lines)))
    for row, (line, descent) in enumerate(lines):
        base = rise + _EM_PIXELS + row * step
        ink.paste(255, ((ink.width - line.width) // 2, base + descent - line.height), line)
    if not (box := ink.getbbox()):
        raise InputError(f"The lettering {text!r} has nothing that shows.")
    ink = ink.crop((box[0] - 2 * rim, box[1] - 2 * rim, box[2] + 2 * rim, box[3] + 2 * rim))
    image = Image.new("RGBA", ink.size, outline or colour)
    image.paste(colour, mask=ink)
    if outline:
        ink = ink.filter(ImageFilter.GaussianBlur(rim * 0.65)).point(lambda level: 20 * level - 200)
    image.putalpha(ink)
    capital = _CAPITAL_EMS * _EM_PIXELS
    size = image.width / capital, image.height / capital
    image.thumbnail((_WIDEST, _WIDEST))
    return Artwork(image, size)


def _line(words: str) -> tuple[Image.Image, int]:
    """Its ink, and how far that hangs below the line.

    Matplotlib joins letters and sets them from right to left. Pillow only does with a library that
    the system may lack.
    """
    from matplotlib.ft2font import FT2Font, LoadFlags  # slow to import

    words = words.replace("\t", " ").replace("\0", "")
    others = [
        FT2Font(face.path, face_index=face.place) for face in dict.fromkeys(fallbacks_for(words))
    ]
    font = FT2Font(own_face(is_bold=True).path, _fallback_list=others)
    font.set_size(_EM_PIXELS, 72)
    for letter in words:
        is_seen = category(letter)[0] in "LNPS"
        if is_seen and not any(each.get_char_index(ord(letter)) for each in (font, *others)):
            raise InputError(f"No bundled font has {letter!r}. Use a picture of that lettering.")
    with warnings.catch_warnings(action="ignore"):  # about a control character, which is left out
        font.set_text(words, flags=LoadFlags.NO_HINTING)
    font.draw_glyphs_to_bitmap()
    return Image.fromarray(np.array(font.get_image())), round(font.get_descent() / 64)


def atlas_of(artworks: Sequence[Artwork]) -> tuple[Pixels, list[Cell]]:
    """One above another, and shrunk if they must be. Colours are multiplied by their opacity."""
    margin = max(min(_MARGIN, _TALLEST // (8 * len(artworks))), 1)
    room = _TALLEST - 2 * margin * len(artworks)
    shrink = min(room / sum(each.image.height for each in artworks), 1.0)
    sizes = [[max(int(side * shrink), 1) for side in each.image.size] for each in artworks]
    widths, heights = np.add(sizes, 2 * margin).T.tolist()
    atlas, cells, top = Image.new("RGBa", (max(widths), sum(heights))), [], 0
    for artwork, (across, down), width, height in zip(artworks, sizes, widths, heights):
        atlas.paste(artwork.image.convert("RGBa").resize((across, down)), (margin, top + margin))
        box = 0.0, top / atlas.height, width / atlas.width, height / atlas.height
        cells.append(Cell(box, (artwork.size[0] * width / across, artwork.size[1] * height / down)))
        top += height
    return np.asarray(atlas), cells
