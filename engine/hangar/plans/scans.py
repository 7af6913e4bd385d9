"""Reading a scan or a photograph, which may be far larger than a screen can use."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps

from components.base.errors import InputError
from components.base.storage.files import read_bytes
from components.base.storage.pictures import in_eight_bits
from components.base.units import INCH_M

LONGEST_SIDE = 4096
MOST_PIXELS = 150_000_000  # a sheet of A0 at 300 dots an inch has 140 million
_MOST_BYTES = 256 * 2**20
_FORMATS = (  # not EPS, which Pillow would run as a program
    *("PNG", "JPEG", "TIFF", "WEBP", "AVIF", "BMP", "GIF", "JPEG2000", "PPM", "PCX", "PSD", "TGA"),
)
_SCANNERS_DPI = (100, 4800)  # 72 and 96 are what programs write when they don't know
_PALE, _BARE_SHARE = 170, 0.8  # a drawing is mostly bare paper
_INKING, _SMALLEST_SIDE = 0.65, 64
_DRAWING = "is a drawing, not a picture. Open it, export it as PNG, and choose that."
_UNREAD = {
    ".pdf": "is a PDF. Export its page as PNG at 150 dpi, with GIMP, Inkscape or Preview, or with "
    "`pdftoppm -png -r 150 plan.pdf plan`, and choose that.",
    **dict.fromkeys((".svg", ".dxf", ".dwg", ".eps", ".ai"), _DRAWING),
    **dict.fromkeys((".heic", ".heif"), "is in HEIC, which can't be read. Export it as JPEG."),
}


class Scan(NamedTuple):
    picture: Image.Image
    """Upright, in RGB on white, and with no side above `LONGEST_SIDE`."""
    paper_m: float | None
    """The width of the sheet that was scanned, if the file says."""


def read_scan(path: Path) -> Scan:
    data = read_bytes(path, _MOST_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            found = Image.open(BytesIO(data), formats=_FORMATS)
            if found.width * found.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return _scan_of(found)
    except Image.DecompressionBombError:
        most = f"{MOST_PIXELS // 10**6} million pixels"
        raise InputError(f"{path}: has more than {most}, the limit. Shrink it.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError):
        kind = ".pdf" if data.startswith(b"%PDF") else path.suffix.lower()
        cause = _UNREAD.get(kind, "is not a picture, or is damaged. Use PNG or JPEG.")
        raise InputError(f"{path}: {cause}") from None


def _scan_of(found: Image.Image) -> Scan:
    dots = [float(each) for each in found.info.get("dpi", (0, 0))]
    is_scanned = all(_SCANNERS_DPI[0] <= round(each, 0) <= _SCANNERS_DPI[1] for each in dots)
    # A fax's pixels, and some scanners', are taller than they are wide.
    sides = np.divide(found.size, dots if is_scanned else 1)
    longest = min(max(found.size), LONGEST_SIDE)
    width, height = np.maximum(np.round(sides / sides.max() * longest), 1).astype(int).tolist()
    found.draft(None, (width, height))
    found.load()
    small = in_eight_bits(found).resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
    small.info = {}  # the rest of a camera's notes may be too odd to write out again
    small.getexif()[ExifTags.Base.Orientation] = found.getexif().get(ExifTags.Base.Orientation, 1)
    upright = ImageOps.exif_transpose(small).convert("RGBA")
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    paper_m = float(sides.max()) * INCH_M * picture.width / longest
    return Scan(picture, paper_m if is_scanned else None)


def halvings(picture: Image.Image) -> Iterator[Image.Image]:
    """It, and then each of half the last one's size. A plan's hairlines would fade if averaged."""
    levels = np.array(picture.convert("L").histogram())
    is_drawing = levels[_PALE:].sum() > _BARE_SHARE * levels.sum()
    yield picture
    while min(picture.size) > _SMALLEST_SIDE:
        size = picture.width // 2, picture.height // 2
        even = picture.resize((2 * size[0], 2 * size[1]), Image.Resampling.BICUBIC)
        picture = even.reduce(2)
        if is_drawing:
            fours = np.asarray(even)
            pairs = np.minimum(fours[::2], fours[1::2])
            darkest = Image.fromarray(np.minimum(pairs[:, ::2], pairs[:, 1::2]))
            picture = Image.blend(picture, darkest, _INKING)
        yield picture
