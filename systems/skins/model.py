"""A skin's mesh as it is attached to a bundle: only what is drawn, in a format of our own.

It is zstd data that holds a line of JSON, the vertices, the triangles and then the textures. So a
recording plays with no mesh library, and nothing of the builder's folders is in it.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Annotated

import numpy as np
import orjson
import zstandard
from pydantic import Field

from components.base.definition import Definition, Flag, Fraction, Name, Whole, format_up_to
from components.base.errors import InputError
from components.base.storage import attachments
from components.structure.skin import MOST_NODES, Axis
from systems.skins.facets import (
    COLOUR,
    MATERIAL,
    NODE,
    NORMAL,
    PLACE,
    UV,
    WORDS,
    Facets,
    areas_m2,
    numbers_of,
)

MODEL_FORMAT = 1
MOST_TRIANGLES = 150_000
MOST_TEXTURES = 32
MOST_TEXELS = 3 * 2048**2
"""Of all its textures together."""
MOST_MATERIALS = 256
FARTHEST = 1e9
_MOST_UNPACKED_BYTES = 40 * 2**20
_VERTEX = np.dtype([("place", "<f4", 3), ("uv", "<f4", 2), ("normal", "i1", 3), ("rgb", "u1", 3)])
_TRIANGLE = np.dtype([("corners", "<u4", 3), ("material", "<u2"), ("node", "<u2")])

_Count = Annotated[Whole, Field(ge=0, le=_MOST_UNPACKED_BYTES)]


class Material(Definition):
    """All of a triangle's look but its colour, which its corners have."""

    texture: _Count | None = None
    has_holes: Flag = False
    """Where its texture is clear."""
    opacity: Fraction = 1
    is_one_sided: Flag = False
    """Another triangle lies on its back."""
    is_bare: Flag = False
    """Its file gives no colour, so it takes the aircraft's paint."""


PLAIN, BARE = Material(), Material(is_bare=True)
"""Every model's first two."""


class _Header(Definition):
    format: Annotated[Whole, format_up_to(MODEL_FORMAT)]
    nodes: Annotated[tuple[Name, ...], Field(max_length=MOST_NODES)]
    materials: Annotated[tuple[Material, ...], Field(min_length=2, max_length=MOST_MATERIALS)]
    up: Axis | None
    is_of_files: Flag
    vertices: _Count
    triangles: Annotated[Whole, Field(ge=1, le=MOST_TRIANGLES)]
    texture_bytes: Annotated[tuple[_Count, ...], Field(max_length=MOST_TEXTURES)]


@dataclass(frozen=True, eq=False)
class Model:
    facets: Facets
    """In the file's own axes and units."""
    nodes: tuple[str, ...]
    materials: tuple[Material, ...]
    textures: tuple[bytes, ...]
    """As PNG or JPEG."""
    up: Axis | None
    """If its format says."""
    is_of_files: bool
    """It came from several, which need not share a frame."""

    def packed(self) -> bytes:
        corners = self.facets.reshape(-1, WORDS)
        rows = np.zeros(len(corners), _VERTEX)
        rows["place"], rows["uv"] = corners[:, PLACE], corners[:, UV]
        rows["normal"] = np.rint(corners[:, NORMAL] * 127)
        rows["rgb"] = np.rint(corners[:, COLOUR] * 255)
        _, firsts, numbers = np.unique(rows.view(f"V{rows.itemsize}"), True, True)
        order = np.argsort(firsts)  # as they are first used, which packs well
        triangles = np.zeros(len(self.facets), _TRIANGLE)
        triangles["corners"] = np.argsort(order)[numbers].reshape(-1, 3)
        triangles["material"] = numbers_of(self.facets, MATERIAL)
        triangles["node"] = numbers_of(self.facets, NODE)
        header = _Header(
            format=MODEL_FORMAT,
            nodes=self.nodes,
            materials=self.materials,
            up=self.up,
            is_of_files=self.is_of_files,
            vertices=len(firsts),
            triangles=len(triangles),
            texture_bytes=tuple(map(len, self.textures)),
        )
        parts = (rows[firsts[order]].tobytes(), triangles.tobytes(), *self.textures)
        return zstandard.compress(b"".join([orjson.dumps(header.model_dump()), b"\n", *parts]), 6)


def model_of(reference: str) -> Model:
    """Raises `InputError` if it is missing or damaged."""
    return _unpacked(attachments.content(reference), attachments.name_of(reference))


@lru_cache(maxsize=4)
def _unpacked(packed: bytes, name: str) -> Model:
    try:
        if not 0 < zstandard.frame_content_size(packed) <= _MOST_UNPACKED_BYTES:
            raise ValueError
        line, _, data = zstandard.decompress(packed).partition(b"\n")
        header = _Header.parse(orjson.loads(line), name)
        rows = np.frombuffer(data, _VERTEX, header.vertices)
        triangles = np.frombuffer(data, _TRIANGLE, header.triangles, rows.nbytes)
        ends = accumulate(header.texture_bytes, initial=rows.nbytes + triangles.nbytes)
        textures = tuple(data[start:stop] for start, stop in pairwise(ends))
        facets, corners = (
            np.zeros((len(triangles), 3, WORDS), np.float32),
            rows[triangles["corners"]],
        )
        facets[..., PLACE], facets[..., UV] = corners["place"], corners["uv"]
        facets[..., NORMAL], facets[..., COLOUR] = corners["normal"] / 127, corners["rgb"] / 255
        facets[..., MATERIAL] = triangles["material"][:, None]
        facets[..., NODE] = triangles["node"][:, None]
        if not (
            (abs(facets) <= FARTHEST).all()
            and areas_m2(facets).any()
            and triangles["material"].max() < len(header.materials)
            and triangles["node"].max() < len(header.nodes)
            and all(each.texture in (None, *range(len(textures))) for each in header.materials)
        ):
            raise ValueError
    except (IndexError, ValueError, zstandard.ZstdError):
        raise InputError(f"{name}: is damaged. Import the mesh again.") from None
    return Model(facets, header.nodes, header.materials, textures, header.up, header.is_of_files)
