"""Users' pictures, made fit to attach: upright, of a bounded size, and with no metadata."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from components.base.errors import InputError
from components.base.storage.attachments import attach
from components.base.storage.files import read_bytes

LONGEST_SIDE = 2048
_FORMATS = ("PNG", "JPEG", "MPO", "WEBP", "BMP", "GIF", "TIFF", "TGA", "DDS")
_MOST_FILE_BYTES = 64 * 2**20
_MOST_PIXELS = 80_000_000
_MOST_LOSSLESS_BYTES = 2**19
_JPEG_QUALITY = 88


def attach_picture(path: Path, longest_side: int = LONGEST_SIDE) -> str:
    picture = opened(read_bytes(path, _MOST_FILE_BYTES), str(path), longest_side)
    return attach(path.name, packed(picture))


def opened(data: bytes, source: str, longest_side: int = LONGEST_SIDE) -> Image.Image:
    """In RGBA, and shrunk if it is larger."""
    with _refusals(source):
        return decoded(
            ImageOps.exif_transpose(_bounded(Image.open(BytesIO(data)))), source, longest_side
        )


def decoded(found: Image.Image, source: str, longest_side: int = LONGEST_SIDE) -> Image.Image:
    """The same, for one that a library has opened."""
    with _refusals(source):
        picture = in_eight_bits(_bounded(found)).convert("RGBA")
    picture.thumbnail((longest_side, longest_side))
    return picture


def in_eight_bits(found: Image.Image) -> Image.Image:
    """In a mode that shrinks smoothly. Pillow would clip deeper greys to white."""
    if found.mode.startswith(("I", "F")):
        levels = np.nan_to_num(np.array(found, np.float32), copy=False, posinf=0, neginf=0)
        levels *= 255 / max(float(levels.max()), 1e-30)
        return Image.fromarray(levels.clip(0, 255, out=levels).astype(np.uint8))
    if found.has_transparency_data:
        return found.convert("RGBA")
    return (
        found if found.mode in ("L", "RGB") else found.convert("L" if found.mode == "1" else "RGB")
    )


def _bounded(found: Image.Image) -> Image.Image:
    """Before it is decoded, which for some formats would start another program."""
    if found.format not in (None, *_FORMATS):
        raise ValueError
    if found.width * found.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    return found


@contextmanager
def _refusals(source: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        most = f"{_MOST_PIXELS // 10**6} million pixels"
        raise InputError(f"{source}: has more than {most}, the limit. Shrink it.") from None
    except (OSError, ValueError, SyntaxError, EOFError, NotImplementedError):
        raise InputError(f"{source}: is not a picture, or is damaged. Use PNG or JPEG.") from None


def packed(picture: Image.Image) -> bytes:
    """As PNG, or as JPEG if it is opaque and would be large."""
    pixels = Image.frombytes("RGBA", picture.size, picture.convert("RGBA").tobytes())
    pixels.save(file := BytesIO(), "PNG")
    if file.tell() > _MOST_LOSSLESS_BYTES and pixels.getchannel("A").getextrema() == (255, 255):
        pixels.convert("RGB").save(file := BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return file.getvalue()
