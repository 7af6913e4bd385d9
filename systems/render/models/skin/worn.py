"""One aircraft's skin on its pieces, its hinges, its propellers and its legs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from components.aero.hinged import Control
from components.base.math.vectors import FORWARD, Vec, cross, dot, unit
from components.base.tables import Floats
from components.flight.frame import Layout, PartRef, ServoRef
from components.gear.wheel import RETRACT, STEERING
from components.structure.paint import Paint
from components.structure.part import Part
from components.structure.skin import Skin
from systems.render.graphics.entity import Entity
from systems.render.mesh import Mesh
from systems.render.models.fittings import Drive
from systems.render.models.livery import CARBON, RUBBER, Livery
from systems.render.models.moving import Airscrew, Hinge
from systems.render.models.rig import Rig, Surface, Wheeled
from systems.render.models.skin.cloth import Tailor
from systems.render.models.skin.legs import SkinGear
from systems.render.models.skin.tears import cut_of, tears
from systems.render.models.wreck.anatomy import Member
from systems.render.models.wreck.crumple import Nose
from systems.render.models.wreck.materials import LOOKS
from systems.render.models.wreck.survey import torn
from systems.render.models.wreck.wounds import Seam
from systems.skins.carving import Parting, Portion, Seat, carved
from systems.skins.facets import Facets, Plane, bounds_m, joined, middle_m, section, split
from systems.skins.gear import Leg
from systems.skins.model import model_of
from systems.skins.propellers import Spinner, radii_m
from systems.skins.world import bones_in

_BOSS = 0.25  # of a propeller's radius: what still shows when its blades are a blur
_BLACK, _TYRE = Livery(CARBON, CARBON, CARBON), Livery(RUBBER, RUBBER, RUBBER)


def _vec(point_m: Floats) -> Vec:
    return Vec(*point_m.tolist())


class Worn:
    """Raises `InputError` if the skin is missing or damaged."""

    def __init__(self, rig: Rig, skin: Skin, layout: Layout, is_plain: bool) -> None:
        self._rig, self._layout, self._kept = rig, layout, skin.keep
        self._bones = bones_in(rig.slot, layout)
        self._carving = carved(model_of(skin.file), skin, self._bones)
        self._tailor = Tailor(self._carving, is_plain)
        self.triangle_count = len(self._carving.whole)

    def _is_kept(self, part: Part) -> bool:
        return part.name in self._kept or part.name.rpartition(".")[0] in self._kept

    def covers(self, part: Part) -> bool:
        """It stands for that part's hull, panel or wheel."""
        return part.index in self._carving.covered and not self._is_kept(part)

    def hides(self, part: Part) -> bool:
        """For a fitting, such as a skid or an aerial, which a skin is taken to have or not want."""
        holders = (*part.parents, part.index)
        return holders[0] in self._carving.covered and not self._is_kept(part)

    def encloses(self, mesh: Mesh) -> bool:
        """Each corner of the box round that mesh has skin above, below and to each side."""
        low_m, high_m = mesh.points_m.min(axis=(0, 1)), mesh.points_m.max(axis=(0, 1))
        for ahead_m in (low_m[0], high_m[0]):
            lines = section(self._carving.whole, Plane(np.array(FORWARD), ahead_m))
            for (axis, other), level_m in product(((1, 2), (2, 1)), (low_m, high_m)):
                rises_m = lines[..., other] - level_m[other]
                is_met = (rises_m[:, 0] > 0) != (rises_m[:, 1] > 0)
                (first_m, second_m), (start_m, stop_m) = rises_m[is_met].T, lines[is_met, :, axis].T
                walls_m = start_m + (stop_m - start_m) * first_m / (first_m - second_m)
                if not ((walls_m < low_m[axis]).any() and (walls_m > high_m[axis]).any()):
                    return False
        return True

    def spinner(self, part: Part) -> Spinner | None:
        """Where its propeller goes, and the skin's own blades if it has any."""
        return None if self._is_kept(part) else self._carving.spinners.get(part.index)

    def shaft(self, part: Part) -> Vec:
        """What the skin's own blades turn about."""
        return _vec(self._bones[part.index].shaft)

    def drive(self, spinner: Spinner, drive: Drive) -> Drive:
        """With the colour of its own blades, for their blur and their stubs."""
        if not len(spinner.blades):
            return drive._replace(bell=None)
        colours = self._tailor.colours(spinner.blades, _BLACK)
        red, green, blue = np.median(colours, axis=(0, 1)).tolist()
        finish = red, green, blue, CARBON[3]
        return drive._replace(blades=drive.blades._replace(finish=finish, tip=finish), bell=None)

    def bolt_on(self, part: Part, spinner: Spinner, rotor: Airscrew) -> None:
        hub_m, radius_m, blades = spinner
        if len(blades):
            reach_m = radii_m(blades[..., :3].astype(float), hub_m, self._bones[part.index].shaft)
            is_boss = reach_m.max(axis=1) < _BOSS * radius_m
            for holder, is_own in ((rotor, is_boss), (rotor.swap_blades(radius_m), ~is_boss)):
                label = "blades", part.index, holder is rotor
                self._tailor.drape(
                    holder, label, partial(blades.compress, is_own, 0), _BLACK, _vec(hub_m)
                )

    def dress(
        self, pieces: Sequence[Entity], members: Mapping[int, Member], seats: Mapping[int, int]
    ) -> None:
        """Pieces count from the aircraft's first. `seats` has the one that each part begins on."""
        self._pieces, self._members, self._seats = pieces, members, seats
        numbered = sorted(enumerate(self._carving.portions), key=lambda each: each[1].seat)
        for number, portion in numbered:
            (self._add_surface if portion.surface else self._add_fixed)(number, portion)
        for parting in self._carving.partings:
            self._add_tears(parting)
        for index, leg in self._carving.legs.items():
            if self.covers(members[index].part):
                self._add_leg(members[index].part, leg)

    def _piece(self, seat: Seat) -> int:
        sections = sorted(self._members[seat[0]].sections)
        return sections[seat[1]].piece if sections else self._seats[seat[0]]

    def _livery(self, index: int) -> Livery:
        bone = self._bones[index]
        paint = next((c for c in self._members[index].components if isinstance(c, Paint)), None)
        livery = Livery.of(paint, is_upright := bool(bone.panel and not bone.is_wing))
        return livery._replace(bottom=livery.top) if is_upright else livery

    def _add_fixed(self, number: int, portion: Portion) -> None:
        member, piece, nose = self._members[portion.seat[0]], self._piece(portion.seat), None
        if member.hull and member.is_skinned and portion.seat[1] == 0 and self._layout.readings:
            nose = member.nose = _nose(member, portion.facets)
        facets = partial(_folded, portion.facets, nose)
        livery = self._livery(portion.seat[0])
        cloths = self._tailor.drape(self._pieces[piece], number, facets, livery, nose=nose)
        self._rig.crumples += [(piece, cloth.crush) for cloth in cloths if nose]

    def _add_surface(self, number: int, portion: Portion) -> None:
        assert portion.surface
        (index, control), _, ends_m = portion.surface
        member, piece = self._members[index], self._piece(portion.seat)
        assert member.panel
        inner_m, outer_m = map(_vec, ends_m)
        way = -1 if isinstance(member.panel.hinged[control], Control) else 1
        axis, opening = unit(outer_m - inner_m), member.part.axes @ member.panel.upward * way
        axis *= -1 if dot(cross(axis, -FORWARD), opening) < 0 else 1
        hinge, livery = Hinge(self._pieces[piece], None, inner_m, axis), self._livery(index)
        bottom = livery.bottom if self._bones[index].is_wing else livery.accent
        livery = livery._replace(top=livery.accent, bottom=bottom)
        self._tailor.drape(hinge, number, lambda: portion.facets, livery, inner_m)
        if (servo := self._servo(index, control)) is not None:
            self._rig.hinges.append((servo, hinge))
        self._rig.surfaces.append(Surface(piece, servo, hinge))

    def _add_tears(self, parting: Parting) -> None:
        (first, second), outline = map(self._piece, parting.seats), parting.outline
        index, number = parting.seats[0]
        member, (start, stop) = self._members[index], self._bones[index].spans[number]
        look, seed = LOOKS[member.material], f"{member.part.name} {number}"
        cut = cut_of(outline, look, seed, bool(member.panel), (stop - start) * member.length_m)
        colours = partial(self._tailor.colours, outline.sides, self._livery(index))
        for piece, side in ((first, 1), (second, -1)) if first != second else ():
            make = partial(tears, outline, colours, cut, side)
            member.wounds.append(torn(piece, (Seam(first, (second,)),), cut, make))

    def _add_leg(self, part: Part, leg: Leg) -> None:
        low_m, high_m = bounds_m(joined(leg))
        axle_m = middle_m(leg.tyres if len(leg.tyres) else leg.fixed)
        radius_m = max(float(high_m[2] - axle_m[2]), 1e-3)
        top_m, piece = _vec(axle_m)._replace(z=float(low_m[2])), self._seats[part.index]
        gear = SkinGear(self._pieces[piece], top_m, _vec(axle_m), radius_m)
        livery = self._livery(part.index)
        self._tailor.drape(gear, ("leg", part.index), lambda: leg.fixed, livery, top_m)
        self._tailor.drape(
            gear.wheel, ("tyres", part.index), lambda: leg.tyres, _TYRE, _vec(axle_m)
        )
        wheel = self._layout.wheels.index(PartRef(slot=part.slot, part=part.index))
        steering, retract = (self._servo(part.index, job) for job in (STEERING, RETRACT))
        self._rig.gears.append(Wheeled(piece, wheel, steering, retract, gear))

    def _servo(self, index: int, control: int | None) -> int | None:
        servo = ServoRef(slot=self._rig.slot, part=index, control=control)
        return self._layout.servos.index(servo) if servo in self._layout.servos else None


def _nose(member: Member, facets: Facets) -> Nose:
    """That of a hull of the skin's size, where the skin's is."""
    assert member.hull
    part, stop = member.part, max(min(member.sections).span[1], 0.01) if member.sections else 1.0
    axes = np.array(part.axes)
    own_m = facets[..., :3].reshape(-1, 3) @ axes
    low_m, high_m = own_m.min(axis=0), own_m.max(axis=0)
    length_m = max(float(high_m[0] - low_m[0]), 1e-3) / stop
    tip_m = own_m[own_m[:, 0] >= high_m[0] - 0.1 * stop * length_m].mean(axis=0)
    origin_m = _vec(axes @ (high_m[0] - length_m / 2, *tip_m[1:]))
    hull = member.hull.model_copy(
        update={"size_m": (length_m, *member.hull.size_m[1:]), "loft": None}
    )
    return Nose(replace(part, slot=0, origin_m=origin_m), hull, stop, LOOKS[member.material])


def _folded(facets: Facets, nose: Nose | None) -> Facets:
    """Cut across wherever a nose folds."""
    rings = []
    for at in nose.folds if nose else ():
        assert nose
        point_m = nose.part.place(FORWARD * ((0.5 - at) * nose.hull.size_m[0]))
        ring, facets = split(facets, Plane.through(point_m, nose.part.axes @ FORWARD))
        rings.append(ring)
    return joined([*rings, facets])
