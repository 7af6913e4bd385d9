"""A hull, which is one mesh on its first piece until it breaks or is crushed."""

import math
from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np

from components.base.math.vectors import Vec
from systems.render.graphics.meshes import shared
from systems.render.mesh import Mesh, joined
from systems.render.models.wreck.anatomy import Member
from systems.render.models.wreck.crumple import Nose
from systems.render.models.wreck.materials import LOOKS
from systems.render.models.wreck.wounds import Seam, Shape, Wound


class HullPieces:
    def __init__(self, member: Member, members: Sequence[Member]) -> None:
        assert member.hull
        ordered = sorted(member.sections)
        self.root, self.front = member.pieces[0], ordered[0].piece
        drawn = Nose(member.part, member.hull, ordered[0].span[1], LOOKS[member.material])
        self.nose = member.nose or drawn
        seams = tuple(Seam(first.piece, (second.piece,)) for first, second in pairwise(ordered))
        whole = cache(lambda: joined([member.lofted(self.nose.folds), *member.fixed[1:]]))

        def cut_out(span: tuple[float, float]) -> list[Mesh]:
            piece = member.piece_at(sum(span) / 2)
            trim = (mesh for mesh in member.trim if _piece_under(member, mesh) == piece)
            return [member.within(span, whole()), *trim]

        self.sections = [
            Wound(piece, seams, math.inf, Shape(partial(cut_out, span), shared))
            for span, piece in ordered
            if not member.is_skinned
        ]
        self.riders = [
            (piece, _seat_m(child, member))
            for child in _children(member, members)
            for piece in _family(child, members)
        ]
        """Each piece that a crushed nose may push back, with the point by which it would."""


def _piece_under(member: Member, mesh: Mesh) -> int:
    return member.piece_at(member.along(Vec(*mesh.points_m.mean(axis=(0, 1)).tolist())))


def _children(parent: Member, members: Sequence[Member]) -> list[Member]:
    return [member for member in members if member.part.parents[:1] == (parent.part.index,)]


def _family(head: Member, members: Sequence[Member]) -> list[int]:
    """Its own pieces, and those of all that hangs on it."""
    family = [head]
    for member in family:
        family += _children(member, members)
    return [piece for member in family for piece in member.pieces]


def _seat_m(member: Member, hull: Member) -> Vec:
    """What is stowed inside is pushed by its front."""
    if member.footing or member.hull or member.panel or not member.shells:
        return member.part.origin_m
    points_m = member.shells[0].mesh.points_m.reshape(-1, 3)
    return Vec(*points_m[(points_m @ np.array(hull.axis)).argmin()].tolist())
