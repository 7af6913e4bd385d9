"""Reads a height map's picture into its field, so that a recording needs no other file."""

import base64
import warnings
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from components.base.errors import InputError
from components.landform import MAP_LINES, HeightMap

_MOST_PIXELS = 8192 * 8192


def with_data(height_map: HeightMap, field_path: Path) -> HeightMap:
    path = field_path.parent / height_map.file.replace("\\", "/")
    try:
        greys, aspect = _read(path)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or str(error).split(" '")[0]
        raise InputError(
            f"{field_path}: key 'height_map.file': {path} can't be read: {cause}. "
            "Use a PNG, TIFF or JPEG of at most 8192 by 8192 pixels."
        ) from None
    words = (greys.clip(0, 1) * 65535).round().astype("<u2")
    data = base64.b64encode(zlib.compress(words.tobytes())).decode()
    return height_map.model_copy(update={"data": data, "aspect": aspect})


def _read(path: Path) -> tuple[np.typing.NDArray[np.float32], float]:
    if path.exists() and not path.is_file():  # a pipe would never end
        raise ValueError("it is not a file")
    with (
        warnings.catch_warnings(action="ignore"),
        Image.open(path, formats=("PNG", "TIFF", "JPEG")) as image,
    ):
        aspect = image.height / image.width
        if image.width * image.height > _MOST_PIXELS or not 0.01 <= aspect <= 100:
            raise ValueError(f"it is {image.width} by {image.height} pixels")
        is_deep = image.mode.startswith(("I", "F"))
        greys = np.asarray(image if is_deep else image.convert("L"), np.float32)
        if not np.isfinite(greys).all():
            raise ValueError("some of its values are not numbers")
        # Survey data comes in metres, with no white of its own.
        if image.mode in ("I", "F"):
            greys = (greys - greys.min()) / (np.ptp(greys) or 1)
        else:
            greys = greys / np.float32(65535 if is_deep else 255)
    square = Image.fromarray(greys).resize((MAP_LINES, MAP_LINES), Image.Resampling.BICUBIC)
    return np.asarray(square)[::-1], aspect
