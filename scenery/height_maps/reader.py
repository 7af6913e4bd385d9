"""Reads a height map's file into its field, so that a recording needs no other file."""

import base64
import math
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from components.base.errors import InputError
from components.base.units import FOOT_M
from components.world.landform import MAP_LINES, MAP_SIDES_M, MOST_RANGE_M, Encoding, HeightMap
from scenery.height_maps.colour_codes import COLOUR_CODES, code_of
from scenery.height_maps.map_files import FORMATS, read_raster
from scenery.height_maps.raster import Mask, Raster, Singles
from scenery.height_maps.voids import (
    DEEPEST_M,
    HIGHEST_M,
    extremes,
    filled,
    without_blanks,
    without_marks,
)

type Warn = Callable[[str], None]

_SAME_RANGE = 0.15
_SQUARE = 0.002  # cells that are this nearly so are taken as square
_MOST_TINT = 12  # what JPEG does to a grey picture, of 255
_MOST_VOID_SHARE = 0.2
_MOST_BEARING_DEG = 10


def with_data(height_map: HeightMap, field_path: Path, warn: Warn) -> HeightMap:
    """`warn` is told of whatever the file leaves in doubt, and of the cure."""
    path = field_path.parent / height_map.file.replace("\\", "/")
    subject = f"{field_path.name}: its height map {path.name}"
    try:
        with warnings.catch_warnings(action="ignore"):
            return _loaded(height_map, read_raster(path), lambda doubt: warn(f"{subject} {doubt}"))
    except InputError as error:
        raise InputError(f"{field_path}: key 'height_map.file': {error}") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = f"{path} can't be read: {error}. {FORMATS}"
        raise InputError(f"{field_path}: key 'height_map.file': {cause}") from None
    except _WrongKeyError as error:
        key, cause = error.args
        raise InputError(f"{field_path}: key 'height_map.{key}': {cause}") from None


class _WrongKeyError(Exception):
    """A key of the height map, and why it doesn't suit this file."""


def _loaded(asked: HeightMap, raster: Raster, warn: Warn) -> HeightMap:
    encoding = asked.encoding or _encoding_of(raster, asked.range_m, warn)
    values, is_known = _decoded(raster, encoding)
    if not is_known.any():
        raise InputError("it has no heights: every cell is marked as having none. Check the file.")
    if (void_share := 1 - is_known.mean()) > _MOST_VOID_SHARE:
        warn(
            f"has no height in {void_share:.0%} of its cells, which are filled in from those "
            "around them. Crop it to what was surveyed."
        )
    if abs(raster.bearing_deg) > _MOST_BEARING_DEG:
        warn(
            f"has its top toward {raster.bearing_deg % 360:.0f}°, which is taken as north. "
            "Export it in UTM, or in latitude and longitude."
        )
    values, range_m = filled(values, is_known), asked.range_m
    if encoding == "grey" and raster.white:
        greys = values / np.float32(raster.white)
    else:
        greys = (values - values.min()) / (np.ptp(values) or 1)
    if range_m is None:
        range_m = _own_range_m(values, encoding, None if asked.encoding else raster.unit_m)
    width_m, aspect = _shape(asked, raster)
    data = _packed(greys)
    return HeightMap(file=asked.file, width_m=width_m, range_m=range_m, aspect=aspect, data=data)


def _encoding_of(raster: Raster, range_m: float | None, warn: Warn) -> Encoding:
    if raster.colours is not None and (tint := np.ptp(raster.colours, axis=2)).any():
        if code := code_of(raster.colours, raster.is_known):
            return code
        if np.mean(tint > _MOST_TINT, where=raster.is_known) > 0.01:
            warn(
                "is in colour, but is no lossless Terrain-RGB or terrarium tile, so its brightness "
                "is taken as height. Export the heights themselves, as a GeoTIFF or a grey PNG. "
                'If brightness is right, add "encoding": "grey".'
            )
        return "grey"
    if raster.white is None or _is_in_metres(raster, raster.white, range_m):
        if raster.is_in_feet and raster.unit_m is None and range_m is None:
            warn(
                "is mapped in feet and names no unit of height, so its heights are taken as feet "
                'too. Add "encoding": "feet", or "metres".'
            )
            return "feet"
        return "metres"
    low, high = extremes(raster.values, raster.is_known)
    share = (high - low) / raster.white
    if range_m and 0 < share < (0.5 if raster.size_m else HIGHEST_M / 65535):
        warn(
            f"uses {share:.1%} of its greys, from {low:.0f} to {high:.0f}, so its ground spans "
            f'only {share * range_m:.1f} m. If its values are heights, add "encoding": "metres". '
            'If that is right as it is, add "encoding": "grey".'
        )
    return "grey"


def _is_in_metres(raster: Raster, white: int, range_m: float | None) -> bool:
    """Whole numbers with no sign may be a survey's, or a picture's greys."""
    is_survey = raster.size_m is not None
    low, high = extremes(*_decoded(raster, "metres"))
    is_of_range = range_m is None or math.isclose(high - low, range_m, rel_tol=_SAME_RANGE)
    if white == 255:
        return is_survey and is_of_range and high - low < white / 2
    is_earthly = high * (raster.unit_m or 1) <= HIGHEST_M
    return is_earthly and (is_survey or is_of_range)


def _decoded(raster: Raster, encoding: Encoding) -> tuple[Singles, Mask]:
    if encoding in COLOUR_CODES:
        if raster.colours is None:
            raise _WrongKeyError("encoding", "is for colours, and the file has none. Remove it.")
        return COLOUR_CODES[encoding].decode(raster.colours, raster.is_known)
    if encoding == "grey":
        return raster.values, raster.is_known
    is_known = without_marks(raster.values, raster.is_known)
    return raster.values, without_blanks(raster.values, is_known) if raster.size_m else is_known


def _own_range_m(values: Singles, encoding: Encoding, unit_m: float | None) -> float:
    if encoding == "grey":
        cure = 'Add the height from black to white, or "encoding": "metres" if it holds heights.'
        raise _WrongKeyError(
            "range_m", f"is missing, and a picture has no scale of its own. {cure}"
        )
    unit_m = unit_m or (FOOT_M if encoding == "feet" else 1.0)
    low_m, high_m = float(values.min()) * unit_m, float(values.max()) * unit_m
    is_share = 0 <= low_m < high_m <= 1
    if is_share or not DEEPEST_M <= low_m <= high_m <= min(HIGHEST_M, low_m + MOST_RANGE_M):
        raise _WrongKeyError(
            "range_m",
            f"is missing, and the file's values, from {low_m:g} to {high_m:g}, are no field's "
            "heights in metres. Add the height from the lowest to the highest.",
        )
    return high_m - low_m


def _shape(asked: HeightMap, raster: Raster) -> tuple[float, float]:
    """Its width, and its length over that."""
    rows, columns = raster.values.shape
    width_m, aspect = asked.width_m, rows / columns
    if raster.size_m:
        own_width_m, own_length_m = raster.size_m
        width_m = width_m or round(own_width_m, 3)
        if not math.isclose(own_length_m / own_width_m, aspect, rel_tol=_SQUARE):
            aspect = round(own_length_m / own_width_m, 6)
    if width_m is None:
        raise _WrongKeyError("width_m", "is missing, and the file doesn't give it. Add it.")
    if not MAP_SIDES_M[0] <= width_m <= MAP_SIDES_M[1]:
        raise _WrongKeyError(
            "width_m",
            f"is missing, and the file's own, {width_m:,.0f} m, is not from {MAP_SIDES_M[0]} to "
            f"{MAP_SIDES_M[1]:,}. Crop the file, or add a width to scale it to.",
        )
    aspect = asked.length_m / width_m if asked.length_m else aspect
    if not 0.01 <= aspect <= 100:
        raise _WrongKeyError("length_m", "should be from a hundredth to 100 times the width.")
    return width_m, aspect


def _packed(greys: Singles) -> str:
    square = Image.fromarray(greys).resize((MAP_LINES, MAP_LINES), Image.Resampling.BICUBIC)
    words = (np.asarray(square)[::-1].clip(0, 1) * 65535).round().astype("<u2")
    return base64.b64encode(zlib.compress(words.tobytes())).decode()
