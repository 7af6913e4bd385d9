"""Gives the paint shader each piece's decals, once, as the aircraft is built.

A decal is fixed in the axes of each mesh as that was built. So it moves with a control surface, and
a broken end that is made later, in the aircraft's axes, has it too.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from components.aero.surface import Surface
from components.base.errors import InputError
from components.base.math.vectors import cross, dot
from components.base.tables import Floats
from components.flight.frame import Layout
from components.structure.decals import Decal, Decals
from components.structure.part import Part
from systems.render.graphics.axes import vectors
from systems.render.graphics.entity import Entity
from systems.render.graphics.instancing import live_input
from systems.render.graphics.meshes import triangles_of
from systems.render.graphics.textures import Texture, panda_texture, texture_of
from systems.render.models.decals.artwork import Cell, Design, artwork_of, atlas_of
from systems.render.models.decals.landing import Landing, aims_of, land, right_side_out
from systems.render.models.rig import Rig
from systems.render.models.wreck.anatomy import Member

_MOST_ON_A_PIECE = 32  # as in the shader
_TO_SCENE = vectors(np.eye(3))


def apply_decals(
    rigs: Sequence[Rig], pieces: Sequence[Entity], members: Collection[Member], layout: Layout
) -> dict[int, str]:
    """Returns, by slot, why an aircraft lacks one of them."""
    problems: dict[int, str] = {}
    for slot in sorted({member.part.slot for member in members if _decals_of(member)}):
        for wheeled in rigs[slot].gears:
            wheeled.gear.pose(0, 0, 0, 0, 0)  # until then a wheel is not in its place
        own = [member for member in members if member.part.slot == slot]
        if found := _decorate(own, pieces[layout.flown_piece(slot) :]):
            problems[slot] = found[0]
    return problems


def triangles_m(piece: Entity) -> Floats:
    """Of all that is painted on it, in the aircraft's axes and wound as they face."""
    placed_m = [
        triangles_of(entity.model) @ matrix[:3, :3] + matrix[3, :3]
        for entity, matrix in _painted(piece)
        if entity.visible
    ]
    return right_side_out(np.concatenate([np.empty((0, 3, 3)), *placed_m]) @ _TO_SCENE.T)


def _decorate(members: list[Member], pieces: Sequence[Entity]) -> list[str]:
    """Returns what is wrong."""
    wanted, problems = [], []
    for member, decal in ((m, decal) for m in members for decal in _decals_of(m)):
        try:
            artwork_of(Design.of(decal))
            wanted.append((member, decal))
        except InputError as error:
            problems.append(f"{error} The aircraft is drawn without it.")
    if not wanted:
        return problems
    atlas, cells = _atlas(tuple(dict.fromkeys(Design.of(decal) for _, decal in wanted)))
    rows: defaultdict[int, list[Floats]] = defaultdict(list)
    skin_of = cache(lambda piece: triangles_m(pieces[piece]))
    for member, decal in wanted:
        cell = cells[Design.of(decal)]
        landed = list(_landings(member, members, decal, cell, skin_of))
        if not landed:
            problems.append(f"A decal misses {member.part.name!r}. Check its 'at_m' and 'side'.")
        for piece, landing in landed:
            rows[piece].append(np.vstack([landing.rows, cell.box]))
    for piece, own in rows.items():
        if len(own) > _MOST_ON_A_PIECE:
            problems.append(f"Only {_MOST_ON_A_PIECE} decals are drawn on a wing, counting copies.")
        _give(pieces[piece], np.array(own[:_MOST_ON_A_PIECE]), atlas)
    return problems


def _landings(
    member: Member,
    members: list[Member],
    decal: Decal,
    cell: Cell,
    skin_of: Callable[[int], Floats],
) -> Iterator[tuple[int, Landing]]:
    """Each copy, for each piece that it may show on."""
    run = _run_of(member, members)
    # A builder's mesh is one surface, wherever it happens to be shared out among the parts.
    others = [each for each in members if each.is_skinned and member.is_skinned]
    own, near = _pieces_of(run), sorted(_pieces_of([*run, *others]))
    skin_m = np.concatenate([np.empty((0, 3, 3)), *map(skin_of, near)])
    width_m, height_m = (side * decal.height_m for side in cell.size)
    centre_y_m = 0.0 if any(_is_twin(each.part) for each in run) else member.part.origin_m.y
    for aim in aims_of(decal, member.part.origin_m, centre_y_m):
        if landing := land(aim, width_m, height_m, skin_m):
            yield from ((p, landing) for p in near if p in own or landing.meets(skin_of(p)))


def _pieces_of(members: list[Member]) -> set[int]:
    return {piece for m in members for piece in (*m.pieces, *(shell.piece for shell in m.shells))}


def _give(piece: Entity, rows: Floats, atlas: Texture) -> None:
    rows[:, :3, :3] = vectors(rows[:, :3, :3])
    holders: list[tuple[Any, Floats]] = [(piece, np.eye(4))]
    for holder, matrix in (*holders, *((e.model, matrix) for e, matrix in _painted(piece))):
        own = np.concatenate([rows[:, :3] @ matrix.T, rows[:, 3:]], 1)
        values = live_input(holder, "decal_rows", 4 * _MOST_ON_A_PIECE)
        for place, row in enumerate(own.reshape(-1, 4).tolist()):
            values[place] = tuple(row)
        holder.set_shader_input("decal_count", float(len(rows)))
        holder.set_shader_input("decal_atlas", panda_texture(atlas))


def _painted(piece: Entity) -> Iterator[tuple[Entity, Floats]]:
    """Each model's entity, and the matrix from its axes to the piece's."""
    for entity in piece.get_descendants():
        if entity.model and not entity.unlit:
            yield entity, np.array(entity.get_mat(piece))


def _decals_of(member: Member) -> tuple[Decal, ...]:
    """A twin has none of its own, since those of the part that is written reach it."""
    found = (each.items for each in member.components if isinstance(each, Decals))
    return () if _is_twin(member.part) else next(found, ())


def _is_twin(part: Part) -> bool:
    return dot(cross(part.axes[0], part.axes[1]), part.axes[2]) < 0


def _run_of(member: Member, members: list[Member]) -> list[Member]:
    """It, its twin, and the panels that make one wing with them."""

    def bare(name: str) -> str:
        return name.removesuffix(".left").removesuffix(".right")

    roots: dict[str, str] = {}
    for each in members:  # a panel comes after the one that it continues
        inner = next((c.continues for c in each.components if isinstance(c, Surface)), None)
        roots[bare(each.part.name)] = roots[bare(inner)] if inner else bare(each.part.name)
    return [m for m in members if roots[bare(m.part.name)] == roots[bare(member.part.name)]]


@lru_cache(maxsize=4)
def _atlas(designs: tuple[Design, ...]) -> tuple[Texture, dict[Design, Cell]]:
    pixels, cells = atlas_of([artwork_of(design) for design in designs])
    return texture_of(pixels, "trilinear", repeats=False), dict(zip(designs, cells))
