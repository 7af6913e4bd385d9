"""Which font draws each letter. No fallback is opened until some text needs one."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import category

if TYPE_CHECKING:
    from matplotlib.ft2font import FT2Font

SYMBOLS = "·°×–−…‹›"
"""Those beyond ASCII in the game's own words."""
_LATIN_END = 0x17F  # the game's own font has every letter up to here
_SIMPLIFIED_CHINESE = 2  # each font of the collection has every letter, in one region's forms


class Face(NamedTuple):
    path: str
    place: int = 0
    """In a collection."""


@cache
def own_face(is_bold: bool) -> Face:
    weight = "Bold" if is_bold else "Semibold"
    return Face(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"))


def runs_of(text: str) -> Iterator[tuple[Face | None, str]]:
    """Stretches of it, each with its fallback if it needs one.

    Spaces and accents stay with the letters before them, so that a phrase is shaped as a whole.
    """
    if text.isascii():
        yield None, text
        return
    face, start = None, 0
    for place, letter in enumerate(text):
        if face and category(letter)[0] in "ZM" and _has(face, letter):
            continue
        if (needed := _fallback(letter)) != face:
            end = start + len(text[start:place].rstrip()) if face else place
            yield face, text[start:end]
            face, start = needed, end
    yield face, text[start:]


def fallbacks_for(text: str) -> list[Face]:
    return [face for face, _ in runs_of(text) if face]


@lru_cache(maxsize=20_000)
def _fallback(letter: str) -> Face | None:
    if ord(letter) <= _LATIN_END or letter in SYMBOLS or _has(own_face(False), letter):
        return None
    return next((face for face in _fallbacks() if _has(face, letter)), None)


@cache
def _fallbacks() -> list[Face]:
    """Noto Sans itself comes first, since the others have a few of its letters."""
    noto = (each for each in files("manimgx_fonts").iterdir() if each.name.endswith("[wght].ttf"))
    upright = [each for each in noto if "Italic" not in each.name]
    upright.sort(key=lambda each: (not each.name.startswith("NotoSans["), each.name))
    cjk = files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"
    first, *others = (Face(str(each)) for each in upright)
    return [first, Face(str(cjk), _SIMPLIFIED_CHINESE), *others]


def _has(face: Face, letter: str) -> bool:
    return _opened(face.path).get_char_index(ord(letter)) != 0


@cache
def _opened(path: str) -> "FT2Font":
    """FreeType reads only the little that is asked for."""
    from matplotlib.ft2font import FT2Font  # slow to import

    return FT2Font(path)
