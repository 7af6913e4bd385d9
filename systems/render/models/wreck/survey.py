"""Every wound that an aircraft could get, from its parts and where they can come apart."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np

from components.base.math.scalars import clamp
from components.base.math.vectors import DOWN, FORWARD, RIGHT, Vec, across, dot, norm
from systems.packing.solids import distance_m, nearest_point_m
from systems.render.graphics.meshes import shared, unshared
from systems.render.mesh import Mesh
from systems.render.models.hulls import rounded_share
from systems.render.models.wreck.anatomy import Member
from systems.render.models.wreck.cuts import Cut, hull_cut, panel_cut
from systems.render.models.wreck.hull_pieces import HullPieces
from systems.render.models.wreck.materials import LOOKS
from systems.render.models.wreck.scars import Scar
from systems.render.models.wreck.tears import Tear, tears_of
from systems.render.models.wreck.wounds import Seam, Shape, Wound

_HAIR = 2e-4  # of a part's length: how far from a cut its outline is taken
_ROOT = 0.006  # the same at a root or a tip, past the gap beside a control surface
_TOUCHING = 0.05  # of a root's chord, for it to meet a tip or another root


class Survey:
    """Aircraft that are alike share one."""

    def __init__(self, members: Sequence[Member]) -> None:
        self.wounds = [wound for member in members for wound in member.wounds]
        members = [member for member in members if member.sections]
        self.hulls = [HullPieces(member, members) for member in members if member.hull]
        drawn = (member for member in members if not member.is_skinned)
        self.wounds += [wound for member in drawn for wound in _wounds(member, members)]


def _wounds(member: Member, members: Sequence[Member]) -> Iterator[Wound]:
    ordered = sorted(member.sections) if member.panel or member.hull else []
    for (_, first), ((at, _), second) in pairwise(ordered):
        cut = panel_cut(member, at) if member.panel else hull_cut(member, at)
        for piece, side in ((first, 1), (second, -1)):
            yield from _ends(member, piece, cut, side, (Seam(first, (second,)),), _HAIR)
    parent = next((each for each in members if (each.part.index,) == member.part.parents[:1]), None)
    if not parent or parent.is_skinned or member.is_let_go:
        return
    seam = Seam(member.pieces[0], parent.pieces)
    if member.footing and parent.shells:
        point_m, way, radius_m = member.footing
        scar = _scar(member, parent, point_m, way, FORWARD, (radius_m, radius_m))
        yield Wound(parent.piece_at(parent.along(point_m)), (seam,), radius_m, Shape(scar.hole))
        yield Wound(seam.piece, (seam,), radius_m, Shape(scar.plug))
    if member.panel:
        yield from _panel_root(member, parent, _twin(member, members), seam)
    elif member.hull and parent.shells:
        yield from _hull_root(member, parent, seam)


def _panel_root(member: Member, parent: Member, twin: Member | None, seam: Seam) -> Iterator[Wound]:
    cut, side, seams = panel_cut(member, 0), -1, [seam]
    if parent.panel and _touches(member, parent.part.place(parent.panel.point(1, 0))):
        tip = panel_cut(parent, 1)._replace(depth_m=cut.depth_m, seed=cut.seed)
        yield from _ends(member, seam.piece, cut, side, (seam,), _ROOT)
        yield from _ends(parent, parent.piece_at(1), tip, -side, (seam,), _ROOT)
        return
    if twin:
        # The two roots tear away from each other, so each has the other's gaps for teeth.
        seams.append(Seam(seam.piece, twin.pieces[:1]))
        if twin.part.index < member.part.index:
            cut, side = cut.reversed()._replace(seed=panel_cut(twin, 0).seed), 1
    yield from _ends(member, seam.piece, cut, side, tuple(seams), _ROOT)
    if parent.shells and not member.footing:
        inset_m = -side * _ROOT * member.length_m
        yield from _stump(member, parent, seam, cut, -side, inset_m, _saddle(member, parent))


def _hull_root(member: Member, parent: Member, seam: Seam) -> Iterator[Wound]:
    """An arm snaps at its end. Anything else peels off, which scars both."""
    assert member.hull
    part, (length_m, *girth_m) = member.part, member.hull.size_m
    gaps_m = [distance_m(member.point_m(at), parent.part, parent.hull, None) for at in (0, 1)]
    is_arm = min(gaps_m) < max(girth_m) and max(gaps_m) > 0.4 * length_m
    if parent.hull and is_arm and member.hull.is_slender:
        end, side = (0, -1) if gaps_m[0] < gaps_m[1] else (1, 1)
        cut = hull_cut(member, end - side * 1.05 * rounded_share(member.hull))
        tears = partial(tears_of, cut, side, member.fixed[:1], over=member.fixed[0])
        yield torn(member.piece_at(end), (seam,), cut, tears)
        yield from _stump(member, parent, seam, cut, -side, 0.0)
        return
    mount_m = nearest_point_m(part.origin_m, parent.part, parent.hull, parent.panel)
    ways = (across(part.origin_m - at_m, member.axis) for at_m in (mount_m, parent.part.origin_m))
    way = next((way for way in ways if norm(way) > 1e-6), part.axes @ DOWN)
    if parent.panel:
        normal = parent.part.axes @ parent.panel.upward
        way = normal if dot(part.origin_m - mount_m, normal) > 1e-6 else -normal
    radii_m = 0.3 * length_m, 0.4 * min(girth_m)
    for scarred, facing in ((parent, way), (member, -way)):
        scar = _scar(member, scarred, mount_m, facing, member.axis, radii_m)
        yield from _shared_out(scarred, seam, scar.ends_m, radii_m[1], scar.hole)


def _ends(
    member: Member, piece: int, cut: Cut, side: int, seams: tuple[Seam, ...], inset: float
) -> Iterator[Wound]:
    """One for what is fixed on that piece, and one for each surface that reaches the cut."""
    axis, inset_m = np.array(cut.axes @ FORWARD), -side * inset * member.length_m
    groups: dict[int | None, list[Mesh]] = {}
    for shell in member.shells:
        if shell.piece == piece or member.hull:
            heights_m = (shell.mesh.points_m - cut.origin_m) @ axis
            if heights_m.min() < inset_m < heights_m.max():
                groups.setdefault(shell.hinge, []).append(shell.mesh)

    def tears(meshes: list[Mesh]) -> list[Tear]:
        return tears_of(cut, side, [member.skin, *meshes[1:]] if member.hull else meshes, inset_m)

    for hinge, meshes in groups.items():
        yield torn(piece, seams, cut, partial(tears, meshes))._replace(hinge=hinge)


def torn(piece: int, seams: tuple[Seam, ...], cut: Cut, make: Callable[[], list[Tear]]) -> Wound:
    tears = cache(make)
    fine = Shape(partial(_drawn, tears, Tear.fine), unshared if cut.look.lining else shared)
    return Wound(piece, seams, cut.depth_m, fine, Shape(partial(_drawn, tears, Tear.rough)))


def _drawn(tears: Callable[[], list[Tear]], draw: Callable[[Tear], Mesh]) -> list[Mesh]:
    return [draw(tear) for tear in tears()]


def _stump(
    member: Member,
    parent: Member,
    seam: Seam,
    cut: Cut,
    side: int,
    inset_m: float,
    saddle: Scar | None = None,
) -> Iterator[Wound]:
    """What is left of a root that was buried in its parent, or else the scar where it lay."""
    tears = cache(lambda: tears_of(cut, side, member.fixed, inset_m, over=parent.skin))
    otherwise = cache(saddle.hole if saddle else list)

    def drawn(draw: Callable[[Tear], Mesh]) -> list[Mesh]:
        return _drawn(tears, draw) or otherwise()

    width_m = cut.axes @ RIGHT * cut.size_m[0]
    ends_m = cut.origin_m - width_m * (0.1 if cut.is_wing else 1), cut.origin_m + width_m * 1.1
    makers = partial(drawn, Tear.fine), partial(drawn, Tear.rough)
    return _shared_out(parent, seam, ends_m, cut.depth_m, *makers)


def _shared_out(
    member: Member,
    seam: Seam,
    ends_m: tuple[Vec, Vec],
    size_m: float,
    *makers: Callable[[], list[Mesh]],
) -> Iterator[Wound]:
    """A wound that stretches between two points, cut up among the sections that it crosses."""
    low, high = sorted(clamp(member.along(end_m), 0.0, 1.0) for end_m in ends_m)
    made = [cache(make) for make in makers]

    def cut_out(span: tuple[float, float], make: Callable[[], list[Mesh]]) -> list[Mesh]:
        return [member.within(span, mesh) for mesh in make()]

    for span, piece in member.sections:
        if span[0] <= high and span[1] >= low:
            fine, *rough = (Shape(partial(cut_out, span, make)) for make in made)
            yield Wound(piece, (seam,), size_m, fine, rough[0] if rough else None)


def _saddle(member: Member, parent: Member) -> Scar:
    assert member.panel
    part, panel = member.part, member.panel
    chord_m, normal = panel.chord_m(0), part.axes @ panel.normal(0)
    width_m = min(parent.hull.size_m[1] / 4 if parent.hull else chord_m, 0.15 * chord_m)
    middle_m = part.place(panel.point(0, 0.45)) + member.axis * (0.6 * width_m)
    way = normal if dot(middle_m - parent.part.origin_m, normal) > 0 else -normal
    radii_m = 0.45 * chord_m, 1.2 * width_m
    return _scar(member, parent, middle_m, way, part.axes @ FORWARD, radii_m)


def _scar(
    member: Member, on: Member, point_m: Vec, way: Vec, length: Vec, radii_m: tuple[float, float]
) -> Scar:
    return Scar(on.skin, point_m, way, length, radii_m, LOOKS[on.material], member.part.name)


def _twin(member: Member, members: Sequence[Member]) -> Member | None:
    """The panel whose root meets its own."""
    opposite = (each for each in members if each.panel and dot(each.axis, member.axis) < -0.8)
    return next((each for each in opposite if _touches(member, each.part.origin_m)), None)


def _touches(member: Member, point_m: Vec) -> bool:
    assert member.panel
    return norm(point_m - member.part.origin_m) < _TOUCHING * member.panel.root_chord_m
