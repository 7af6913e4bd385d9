"""From a builder's mesh files to one `Model`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aircraft.skins.looks import Palette
from aircraft.skins.neighbours import Reads
from aircraft.skins.scenes import Scene, Shape, read_scene
from aircraft.skins.tidying import are_backed, is_floor, simplified, smooth
from components.base.errors import InputError
from components.base.storage.attachments import without_folders
from components.structure.skin import MOST_NODES
from systems.skins.facets import (
    COLOUR,
    MATERIAL,
    NODE,
    PLACE,
    UV,
    WORDS,
    Facets,
    areas_m2,
    joined,
    numbers_of,
)
from systems.skins.model import (
    BARE,
    FARTHEST,
    MOST_MATERIALS,
    MOST_TRIANGLES,
    PLAIN,
    Material,
    Model,
)
from systems.skins.roles import role_by_name

MOST_READ_TRIANGLES = 3_000_000
_MOST_TEXTURE_BYTES = 4 * 2**20
_THE_REST = "the rest"


class Read(NamedTuple):
    model: Model
    warnings: list[str]
    files: list[Path]
    """All that it was made from."""
    is_complete: bool
    """Every file that they name was found."""


def read_meshes(paths: Sequence[Path]) -> Read:
    reads, palette, warnings = Reads(), Palette(), []
    nodes: dict[str, int] = {}
    materials = {PLAIN: 0, BARE: 1}
    parts, scenes, count = [], [], 0
    for path in paths:
        scenes.append(scene := read_scene(path, reads))
        if (count := count + sum(len(s.mesh.faces) for s in scene.shapes)) > MOST_READ_TRIANGLES:
            raise InputError(
                f"{path}: takes the skin over {MOST_READ_TRIANGLES:,} triangles, the limit. "
                "Export it more coarsely."
            )
        own = joined(
            _facets(path, shape, scene, palette, materials, _node(shape, path, len(paths), nodes))
            for shape in scene.shapes
        )
        is_sound = (abs(own) <= FARTHEST).all(axis=(1, 2))
        if not is_sound.all():
            raise InputError(f"{path}: is damaged: some of its points have no finite place.")
        if not len(own := own[areas_m2(own) > 0]):
            raise InputError(f"{path}: all its triangles have no area. Export it again.")
        parts.append(own)
    facets = joined(parts)
    if len(facets) > MOST_TRIANGLES:
        facets = simplified(facets, MOST_TRIANGLES)
        facets = facets[areas_m2(facets) > 0]
        warnings.append(f"Its {count:,} triangles are simplified to {len(facets):,}.")
    if not len(facets):
        raise InputError(f"{paths[0]}: is too fine and scattered to simplify. Export less of it.")
    if (is_under := is_floor(facets)).any():
        facets = facets[~is_under]
        warnings.append("The floor that it stands on is left out.")
    smooth(facets)
    looks = _sided(facets, list(materials))
    if missing := sorted({name for scene in scenes for name in scene.missing}):
        warnings.append(
            f"It is drawn without {', '.join(missing[:10])}, which "
            f"{'are' if missing[1:] else 'is'} not in its folder or below it."
        )
    textures, up = palette.packed(_MOST_TEXTURE_BYTES), Counter(s.up for s in scenes).most_common()
    model = Model(facets, tuple(nodes), looks, textures, up[0][0], len(paths) > 1)
    return Read(model, [*warnings, *dict.fromkeys(palette.warnings)], list(reads.data), not missing)


def _node(shape: Shape, path: Path, file_count: int, nodes: dict[str, int]) -> int:
    """One of several files is one node, but for the shapes in it that say what they are."""
    has_role = role_by_name(shape.name) != "fixed"
    is_own = file_count == 1 or (has_role and role_by_name(path.stem) == "fixed")
    name = without_folders(shape.name) if is_own else path.stem
    name = "".join(filter(str.isprintable, name)).strip()[:100] or "mesh"
    if name not in nodes and len(nodes) >= (MOST_NODES - 1 if has_role else MOST_NODES // 2):
        name = _THE_REST
    return nodes.setdefault(name, len(nodes))


def _facets(
    path: Path,
    shape: Shape,
    scene: Scene,
    palette: Palette,
    materials: dict[Material, int],
    node: int,
) -> Facets:
    facets = np.zeros((len(shape.mesh.faces), 3, WORDS), np.float32)
    try:
        with np.errstate(all="ignore"):
            places = np.asarray(shape.mesh.vertices) @ shape.matrix[:3, :3].T + shape.matrix[:3, 3]
            facets[..., PLACE] = places[shape.mesh.faces]
            look = palette.look_of(shape.mesh, scene.is_linear, bool(scene.missing))
            facets[..., COLOUR], facets[..., UV] = look.colours, look.uvs
            is_mirrored = np.linalg.det(shape.matrix) < 0
    except (IndexError, TypeError, ValueError):
        raise InputError(f"{path}: is damaged: its triangles name points that it lacks.") from None
    if len(materials) < MOST_MATERIALS // 2:  # each may yet need a one-sided twin
        materials.setdefault(look.material, len(materials))
    facets[..., MATERIAL], facets[..., NODE] = materials.get(look.material, 0), node
    return facets[:, ::-1] if is_mirrored else facets


def _sided(facets: Facets, materials: list[Material]) -> tuple[Material, ...]:
    """Gives triangles that lie back to back materials that are seen only from the front."""
    numbers, is_backed = numbers_of(facets, MATERIAL), are_backed(facets)
    areas = np.bincount(numbers, areas_m2(facets), len(materials))
    if areas @ [each.opacity < 1 for each in materials] > 0.7 * areas.sum():
        materials = [each.model_copy(update={"opacity": 1.0}) for each in materials]
    for number in np.unique(numbers[is_backed]).tolist():
        facets[is_backed & (numbers == number), :, MATERIAL] = len(materials)
        materials.append(materials[number].model_copy(update={"is_one_sided": True}))
    return tuple(materials)
