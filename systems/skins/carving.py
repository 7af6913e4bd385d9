"""Cuts a placed skin into what goes on each piece of an aircraft, and on each of its hinges."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from components.base.tables import Floats
from components.structure.skin import Skin
from systems.skins import propellers
from systems.skins.bones import Bone, is_winged, main_bone, nearest, size_of_m
from systems.skins.discs import are_discs
from systems.skins.facets import (
    NO_FACETS,
    NODE,
    Facets,
    Mask,
    Plane,
    along,
    areas_m2,
    centres_m,
    facings_m2,
    islands,
    joined,
    numbers_of,
    share_of_island,
    split,
    within,
)
from systems.skins.fitting import fitted
from systems.skins.gear import Leg, legs_of
from systems.skins.limbs import AHEAD, Limb, Ribs, fences, limbs_of, ribs_of, taken
from systems.skins.model import Model
from systems.skins.outlines import Outline, lid, outline_of
from systems.skins.placing import placed
from systems.skins.propellers import Spinner
from systems.skins.roles import role_of
from systems.skins.surfaces import (
    CHANNELS,
    Device,
    Surface,
    cut_surface,
    matched,
    named_surface,
    with_foot,
)

_LEAST_HULL = 0.1  # of a drawn hull's area, for the skin to stand for it
_ARM_ROOT = 0.3  # of the way out along an arm or a boom, where it is cut

type Seat = tuple[int, int]
"""A part, and which of its `spans`."""


class Portion(NamedTuple):
    seat: Seat
    facets: Facets
    surface: Surface | None = None
    """The one that it is a stretch of, if it moves."""


class Parting(NamedTuple):
    """Where two pieces meet. The outline closes the first."""

    seats: tuple[Seat, Seat]
    outline: Outline


@lru_cache(maxsize=4)
def carved(model: Model, skin: Skin, bones: tuple[Bone, ...]) -> "Carving":
    return Carving(model, fitted(model, skin, bones), bones)


class Carving:
    def __init__(self, model: Model, skin: Skin, bones: Sequence[Bone]) -> None:
        self.model, self.skin = model, skin
        self.whole = facets = placed(model, skin)
        self.portions: list[Portion] = []
        self.partings: list[Parting] = []
        self.spinners: dict[int, Spinner] = {}
        self.legs: dict[int, Leg] = {}
        self.covered: set[int] = set()
        """The parts whose hulls, panels or wheels it stands for."""
        self.jobs: dict[str, list[Device]] = defaultdict(list)
        """The controls that each named node turned out to be."""
        self.lacking: list[Limb] = []
        """The wings, tailplanes and fins that it hasn't, and that aren't drawn either."""
        self.has_idle_disc = False
        """One stood for a propeller where there is no motor, and is left out."""
        self._bones, self._size_m = bones, size_of_m(bones)
        self._bare = np.array([material.is_bare for material in model.materials], float)
        self._roles = [role_of(skin, name) for name in model.nodes]
        self._named: dict[Device, list[Facets]] = defaultdict(list)
        self._roots: list[tuple[Seat, Outline]] = []
        if not areas_m2(facets).any():
            return
        facets = self._take_propellers(facets)
        is_disc = are_discs(facets, self._size_m, is_winged(bones))
        facets, self.has_idle_disc = facets[~is_disc], bool(is_disc.any())
        is_tyre = np.array([role == "wheel" for role in self._roles])[numbers_of(facets, NODE)]
        self.legs, facets = legs_of(facets, is_tyre, bones, self._size_m)
        facets = self._take_named_surfaces(facets)
        limbs = limbs_of(bones)
        for limb in limbs:
            facets = self._take_limb(facets, limb, list(fences(limb, limbs)))
        self._take_hulls(facets)
        self._join_roots()
        if main_bone(bones).index in self.covered and (
            not is_winged(bones)
            or any(bone.is_wing and bone.index in self.covered for bone in bones)
        ):  # it is a whole aircraft, so what it lacks is not meant to be there
            self.lacking = [limb for limb in limbs if limb.bones[0].index not in self.covered]
            self.covered |= {bone.index for bone in bones if bone.panel or bone.hull}
        self.covered |= self.legs.keys()

    def _nodes(self, facets: Facets, *roles: str) -> tuple[dict[int, Facets], Facets]:
        """Those of these roles, and the rest."""
        numbers = numbers_of(facets, NODE)
        wanted = [number for number in np.unique(numbers).tolist() if self._roles[number] in roles]
        return {n: facets[numbers == n] for n in wanted}, facets[~np.isin(numbers, wanted)]

    def _take_propellers(self, facets: Facets) -> Facets:
        hubs = [bone for bone in self._bones if bone.disc_m]
        nodes, rest = self._nodes(facets, "propeller")
        if not hubs or not areas_m2(rest).any():
            return facets
        blades: dict[int, list[Facets]] = defaultdict(list)
        spares = []
        for node in nodes.values():
            owners = nearest(hubs, centres_m(node))
            shares = [(hub, node[owners == hub.index]) for hub in hubs]
            shares = [(hub, share) for hub, share in shares if len(share)]
            if len(shares) < len(hubs) or len(hubs) == 2:  # it isn't all of them in one
                numbers = np.bincount(owners, areas_m2(node))
                is_one = numbers.max() > 0.7 * numbers.sum()
                shares = [(self._bones[int(numbers.argmax())], node)] if is_one else shares
            if all(propellers.is_at(share, hub) for hub, share in shares):
                for hub, share in shares:
                    blades[hub.index].append(share)
            else:
                spares.append(node)
        if not self.model.is_of_files:
            rest, spares = joined([rest, *spares]), []
        for hub in hubs:
            own = joined(blades[hub.index])
            spinner = propellers.spinner_of(own, hub.shaft) if len(own) else None
            if spinner and spinner.radius_m > 0.3 * hub.disc_m:
                self.spinners[hub.index] = propellers.without_disc(spinner, hub.shaft)
                continue
            spinner, rest = propellers.found(joined([rest, own]), hub, self._bones)
            if spinner is None:
                seat_m = propellers.seat_m(rest, hub, self._bones) if len(rest) else hub.origin_m
                spinner = Spinner(seat_m, hub.disc_m, NO_FACETS)
                if spares:
                    spinner = propellers.mounted(spares[0], hub, seat_m)
            self.spinners[hub.index] = spinner
        return rest

    def _take_named_surfaces(self, facets: Facets) -> Facets:
        nodes, rest = self._nodes(facets, *CHANNELS)
        fixed, total_m2 = [rest], areas_m2(facets).sum()
        for number, node in nodes.items():
            if areas_m2(node).sum() > 0.3 * total_m2:  # a wing that is named for its aileron
                fixed.append(node)
                continue
            for device, half in matched(node, self._roles[number], self._bones, self._size_m):
                if device:
                    self._named[device].append(half)
                    self.jobs[self.model.nodes[number]].append(device)
                else:
                    fixed.append(half)
        return joined(fixed)

    def _take_limb(self, facets: Facets, limb: Limb, planes: list[Plane]) -> Facets:
        size_m, parts = self._size_m, [bone.index for bone in limb.bones]
        named = {d: joined(nodes) for d, nodes in self._named.items() if d[0] in parts}
        surfaces = [named_surface(device, own, limb.outward) for device, own in named.items()]
        ribs = ribs_of(within(joined([facets, *named.values()]), planes)[0], limb, size_m)
        own, rest = (
            taken(facets, ribs, planes, self._bones, size_m) if ribs else (NO_FACETS, facets)
        )
        if not (ribs and len(own)):
            self.portions += [Portion((each.device[0], 0), each.facets, each) for each in surfaces]
            return facets
        self.covered.update(parts)
        if root := outline_of(own, Plane(limb.outward, ribs.root_m).flipped(), AHEAD, size_m):
            self._roots.append(((parts[0], 0), root))
        for bone in limb.bones:
            for number in range(len(bone.panel.hinged) if bone.panel else 0):
                if (bone.index, number) not in named:
                    surface, own = cut_surface(own, ribs, bone, number, self._bare, size_m)
                    if surface and _is_low_rudder(limb, bone, number):
                        surface, rest = with_foot(surface, rest, ribs, self._bare, size_m)
                    surfaces += [surface] if surface else []
        breaks = list(_breaks(ribs))
        if (tip := limb.bones[-1]).outward @ limb.outward < 1 and len(own):
            is_plate = _is_tip_plate(own, ribs)
            self.portions += [Portion((tip.index, 0), own[is_plate])] if is_plate.any() else []
            own = own[~is_plate]
        self._share_out(own, breaks, AHEAD)
        for surface in surfaces:
            self._share_out(surface.facets, breaks, AHEAD, surface)
        return rest

    def _share_out(
        self,
        facets: Facets,
        breaks: Sequence[tuple[Seat, Plane]],
        width: Floats,
        surface: Surface | None = None,
    ) -> None:
        """Each seat has what lies beyond its plane, as far as the next."""
        for (inner, _), (seat, plane) in reversed(list(pairwise(breaks))):
            own, facets = split(facets, plane)
            outline = outline_of(own, plane.flipped(), width, self._size_m)
            if outline and surface:
                own, facets = (joined([each, lid(outline, self._bare)]) for each in (own, facets))
            elif outline:
                self.partings.append(Parting((seat, inner), outline))
            self.portions += [Portion(seat, own, surface)] if len(own) else []
        self.portions += [Portion(breaks[0][0], facets, surface)] if len(facets) else []

    def _take_hulls(self, facets: Facets) -> None:
        main = main_bone(self._bones)
        solid = [bone for bone in self._bones if bone.hull or bone.panel or bone is main]
        for bone in reversed([bone for bone in solid if bone.hull and bone is not main]):
            root = self._arm_root(bone)
            beyond, rest = split(facets, root) if root else (facets, NO_FACETS)
            if not len(beyond):
                continue
            family = [bone.index, *(b.index for b in self._bones if bone.index in b.part.parents)]
            is_near = np.isin(nearest(solid, centres_m(beyond)), family)
            is_own = share_of_island(beyond, islands(beyond), is_near) > 0.6
            if is_own.any():
                own, facets = beyond[is_own], joined([rest, beyond[~is_own]])
                self._share_hull(own, bone)
                width = np.array(bone.part.axes)[:, 1]
                if root and (end := outline_of(own, root.flipped(), width, self._size_m)):
                    is_forward = root.normal @ bone.ahead > 0
                    self._roots.append(((bone.index, (len(bone.spans) - 1) * int(is_forward)), end))
        if len(facets):
            self._share_hull(facets, main)

    def _arm_root(self, bone: Bone) -> Plane | None:
        """Across a slender hull that sticks out from its parent."""
        assert bone.hull
        if not (bone.hull.is_slender and bone.part.parents):
            return None
        reach_m = float((bone.origin_m - self._bones[bone.part.parents[0]].origin_m) @ bone.ahead)
        if abs(reach_m) < 0.35 * bone.hull.size_m[0]:
            return None
        way = bone.ahead * math.copysign(1, reach_m)
        return Plane.through(bone.origin_m - way * (0.5 - _ARM_ROOT) * bone.hull.size_m[0], way)

    def _share_hull(self, facets: Facets, bone: Bone) -> None:
        if areas_m2(facets).sum() > _LEAST_HULL * bone.area_m2:
            self.covered.add(bone.index)
        aft_m = along(facets, -bone.ahead)
        breaks = [
            ((bone.index, number), Plane(-bone.ahead, float(aft_m.min() + start * np.ptp(aft_m))))
            for number, (start, _) in enumerate(bone.spans if bone.hull else bone.spans[:1])
        ]
        self._share_out(facets, breaks, np.array(bone.part.axes)[:, 1])

    def _join_roots(self) -> None:
        """Each root leaves its stump on the portion that comes closest to it."""
        for seat, outline in self._roots:
            corners_m = outline.sides[::4, :, :3].reshape(-1, 3).astype(float)
            gaps_m = [
                (sum(_gap_m(portion.facets, at_m) for at_m in corners_m), portion.seat)
                for portion in self.portions
                if portion.seat[0] != seat[0] and not portion.surface
                if (outline.plane.heights_m(portion.facets[:, :1]) > 0).any()
            ]
            if gaps_m:
                self.partings.append(Parting((seat, min(gaps_m)[1]), outline))


def _is_tip_plate(facets: Facets, ribs: Ribs) -> Mask:
    """Whether each is of a winglet that is a solid of its own."""
    outward, numbers = ribs.limb.outward, islands(facets)
    is_upright = abs(facings_m2(facets) @ outward) > 0.7 * areas_m2(facets)
    is_outer = centres_m(facets) @ outward > 0.85 * ribs.tip_m
    return share_of_island(facets, numbers, is_upright & is_outer) > 0.6


def _is_low_rudder(limb: Limb, bone: Bone, number: int) -> bool:
    assert bone.panel
    is_control = number < len(bone.panel.controls)
    if bone is not limb.bones[0] or bone.is_wing or not is_control:
        return False
    control = bone.panel.controls[number]
    return control.span[0] < 0.1 and bone.panel.moving_share(control, 0) < 0.9


def _gap_m(facets: Facets, point_m: Floats) -> float:
    offsets_m = facets[:: 1 + len(facets) // 3000, 0, :3] - point_m
    return math.sqrt(np.einsum("ij,ij->i", offsets_m, offsets_m).min())


def _breaks(ribs: Ribs) -> Iterator[tuple[Seat, Plane]]:
    for bone in ribs.limb.bones:
        for number, (start, _) in enumerate(bone.spans):
            if number == 0 or bone.outward @ ribs.limb.outward == 1:
                yield (bone.index, number), Plane(ribs.limb.outward, ribs.place_m(bone, start))
