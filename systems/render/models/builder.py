"""The aircraft of the current world as entities, one for each piece."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import partial

import esper

from components.aero.surface import Panel
from components.base.errors import InputError
from components.base.math.vectors import FORWARD, ZERO, Vec, cross, dot, norm, transpose, unit
from components.control.antenna import Antenna
from components.control.camera import Camera
from components.flight.frame import Layout, PartRef, PieceRef, ServoRef
from components.gear.guard import Guard
from components.gear.wheel import RETRACT, STEERING, Skid, Wheel
from components.propulsion.battery import Battery
from components.propulsion.propeller import Propeller
from components.propulsion.rotor import Rotor
from components.propulsion.swashplate import FIRST_LINK, PitchSlider, Swashplate
from components.propulsion.tank import Tank
from components.propulsion.tilt import TILT, Tilt
from components.propulsion.turbofan import Turbofan
from components.structure.hull import Hull
from components.structure.joint import Joint, Material
from components.structure.mass import Mass
from components.structure.paint import Paint
from components.structure.part import Part
from components.structure.skin import Skin
from systems.packing.pitch_links import swashplate_links
from systems.packing.solids import nearest_on_panel, nearest_point_m
from systems.physics.propulsion.tilts import lean_of
from systems.render.airframe import has_wing, main_hull
from systems.render.graphics.axes import vector
from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import model_of
from systems.render.mesh import Mesh, axes_along, joined
from systems.render.models.equipment import equipment_mesh
from systems.render.models.exhaust import Exhaust
from systems.render.models.fittings import (
    boom_mesh,
    duct_mesh,
    spinner_drive,
)
from systems.render.models.helicopter.airframe import Helicopter, mast
from systems.render.models.helicopter.blades import blade_livery, gauge_m
from systems.render.models.helicopter.head import Head, Link
from systems.render.models.high_lift import slats, slotted_flaps
from systems.render.models.hulls import Stretch, canopy_mesh, hull_mesh, nozzle_mesh
from systems.render.models.livery import Livery
from systems.render.models.moving import Airscrew, Gear, Hinge, hinge_for
from systems.render.models.multirotor.frames import Plates
from systems.render.models.multirotor.rotorcraft import Rotorcraft
from systems.render.models.multirotor.video import antenna_mesh
from systems.render.models.neighbours import cabin_of, has_free_tip, holds_a_fan
from systems.render.models.panels import Flap, PanelShape, is_upright
from systems.render.models.rig import Rig, Surface, Wheeled
from systems.render.models.shadow import Ball
from systems.render.models.skin.worn import Worn
from systems.render.models.wreck.anatomy import Footing, Member, Section, Shell
from systems.render.models.wreck.wounds import Seam, Shape, Wound
from systems.skins.model import MOST_TRIANGLES

_MOST_SKINNED = 8 * MOST_TRIANGLES  # of all the aircraft together


class Builder:
    def __init__(self, parent: Entity, layout: Layout, is_plain: bool = False) -> None:
        """If it is plain, a skin has no texture or shader of its own."""
        self.rigs = [Rig(parent, slot) for slot in range(layout.aircraft_count)]
        self.pieces = [Entity(self.rigs[piece.slot].datum, "piece") for piece in layout.pieces]
        self._layout = layout
        self._entities = {(p.slot, p.index): entity for entity, p in esper.get_component(Part)}
        self._fixed: defaultdict[int, list[Mesh]] = defaultdict(list)
        self._firsts = [layout.flown_piece(rig.slot) for rig in self.rigs]
        self._craft = [Rotorcraft(rig.slot) for rig in self.rigs]
        self._helicopters = [Helicopter(rig.slot) for rig in self.rigs]
        self.members: dict[Part, Member] = {}
        self._spans: defaultdict[tuple[int, int], list[tuple[int, Stretch]]] = defaultdict(list)
        for index, ref in enumerate(layout.pieces):
            self._spans[ref.slot, ref.part].append((index, ref.span))
        self.problems: dict[int, str] = {}
        """Why the aircraft in a slot is drawn without its skin."""
        self._worn: dict[int, Worn] = {}
        wearers = (pair for _, pair in esper.get_components(Part, Skin))
        for part, skin in sorted(wearers, key=lambda pair: pair[0].slot):
            self._wear(part.slot, skin, is_plain)

        for key in sorted(self._entities):
            self._add_part(self._entities[key])
        for slot, worn in self._worn.items():
            first = self._firsts[slot]
            own = {part.index: each for part, each in self.members.items() if part.slot == slot}
            seats = {index: self._piece(each.part) - first for index, each in own.items()}
            worn.dress(self.pieces[first:], own, seats)
        self.skins = {
            piece: Entity(self.pieces[piece], "skin", model=model_of(joined(meshes)))
            for piece, meshes in self._fixed.items()
        }
        for ref, entity in zip(layout.pieces, self.pieces):
            self.rigs[ref.slot].balls.append(self._ball(ref, entity))

    def _wear(self, slot: int, skin: Skin, is_plain: bool) -> None:
        try:
            if sum(worn.triangle_count for worn in self._worn.values()) >= _MOST_SKINNED:
                raise InputError(f"The others' have {_MOST_SKINNED:,} triangles, the limit.")
            self._worn[slot] = Worn(self.rigs[slot], skin, self._layout, is_plain)
        except InputError as error:
            self.problems[slot] = f"It is drawn without its skin. {error}"

    def _ball(self, ref: PieceRef, piece: Entity) -> Ball:
        """Before the piece is first posed. A hull's mesh is all on its first piece."""
        if (bounds := piece.get_tight_bounds()) is not None:
            return Ball(piece, (bounds[0] + bounds[1]) / 2, (bounds[1] - bounds[0]).length() / 2)
        entity = self._entities[ref.slot, ref.part]
        hull, (start, stop) = esper.try_component(entity, Hull), ref.span
        length_m, *girth_m = hull.size_m if hull else ZERO
        own_m = FORWARD * (length_m * (1 - start - stop) / 2)
        middle_m = esper.component_for_entity(entity, Part).place(own_m)
        return Ball(piece, vector(middle_m), math.hypot(length_m * (stop - start), *girth_m) / 2)

    def _add_part(self, entity: int) -> None:
        part = esper.component_for_entity(entity, Part)
        first = self._firsts[part.slot]
        sections = [Section(span, piece - first) for piece, span in self._sections(part)]
        self.members[part] = Member.of(entity, self._material(part), sections)
        paint = esper.try_component(entity, Paint)
        kinds = (Hull, Panel, Propeller, Rotor, Wheel, Skid, Turbofan, Guard)
        shapes = [esper.try_component(entity, kind) for kind in kinds]
        worn = self._worn.get(part.slot)
        self.members[part].is_skinned = is_skinned = bool(worn and worn.covers(part))
        is_hidden = bool(worn and worn.hides(part))
        for shape in shapes:
            match shape:
                case Hull() | Panel() | Wheel() if is_skinned:
                    pass
                case Skid() | Guard() if is_hidden:
                    pass
                case Hull():
                    self._add_hull(part, shape, Livery.of(paint))
                case Panel():
                    self._add_panel(part, shape, Livery.of(paint, is_upright(shape)))
                case Propeller():
                    self._add_propeller(part, shape, Livery.of(paint))
                case Rotor():
                    self._add_rotor(part, shape, paint)
                case Wheel():
                    self._add_wheel(part, shape, Livery.of(paint))
                case Skid():
                    self._add_skid(part, shape)
                case Guard():
                    self._add_fixed(part, self._craft[part.slot].guard(part, shape))
                case Turbofan():
                    exhaust = Exhaust(self.pieces[self._piece(part)], part, shape, is_hidden)
                    self.rigs[part.slot].exhausts.append(exhaust)
        if not any(shapes):
            self._add_equipment(entity, part, paint)
        if (antenna := esper.try_component(entity, Antenna)) and not is_hidden:
            self._fix(part, antenna_mesh(antenna, Livery.of(paint).accent))

    def _add_equipment(self, entity: int, part: Part, paint: Paint | None) -> None:
        mass = esper.try_component(entity, Mass)
        if mass and mass.inertia_kg_m2 and part.parents:
            return  # it stands for weight spread through the airframe
        holds_more = any(esper.has_component(entity, kind) for kind in (Battery, Camera, Tank))
        if esper.has_component(entity, Antenna) and not holds_more:
            return
        if mass and (mass.kg or mass.size_m):
            own = self._craft[part.slot].pack(part) or self._helicopters[part.slot].equipment(part)
            self._stow(part, own or equipment_mesh(entity, mass, paint))

    def _stow(self, part: Part, own: Mesh) -> None:
        """What would stick out through a skin shows only once it has come off."""
        worn, member, parent = self._worn.get(part.slot), self.members[part], self._parent(part)
        mesh = own.placed(part.origin_m, part.axes)
        if not (worn and worn.hides(part)) or member.is_let_go or worn.encloses(mesh):
            self._add_fixed(part, mesh)
        elif member.sections and parent:
            seam = Seam(member.pieces[0], self.members[parent].pieces)
            member.wounds.append(Wound(seam.piece, (seam,), math.inf, Shape(lambda: [mesh])))

    def _add_hull(self, part: Part, hull: Hull, livery: Livery) -> None:
        if plates := self._craft[part.slot].plates(part):
            self._add_plates(part, plates)
            return
        if loft := self._helicopters[part.slot].loft(part, livery):
            self.members[part].loft = loft
            self._fix(part, loft(()))
            for mesh in self._helicopters[part.slot].fittings(part):
                self._add_fixed(part, mesh)
            return
        is_fuselage = hull.is_slender and main_hull(part.slot) == (part, hull)
        has_cockpit = is_fuselage and has_wing(part.slot)
        cabin = cabin_of(part, hull) if has_cockpit else None
        self.members[part].loft = loft = partial(hull_mesh, hull, livery, cabin)
        self._fix(part, loft())
        if has_cockpit and not cabin:
            self._fix(part, canopy_mesh(hull))
        if holds_a_fan(part, hull):
            self._fix(part, nozzle_mesh(hull))

    def _add_plates(self, part: Part, plates: Plates) -> None:
        """They break as carbon does, whatever the frame's screws and standoffs make it bear."""
        member = self.members[part]
        member.material, member.loft = "composite", lambda rings: plates.sheets[0]
        for sheet in plates.sheets:
            self._fix(part, sheet)
        member.trim = [mesh.placed(part.origin_m, part.axes) for mesh in plates.trim]
        self._fixed[self._piece(part)] += member.trim

    def _add_panel(self, part: Part, panel: Panel, livery: Livery) -> None:
        shape = PanelShape(panel, livery, has_free_tip(part, panel))
        root_m = part.place(panel.point(0, 0.3))
        mount_m = self._mount_m(part, root_m)
        if norm(mount_m - root_m) > 0.25 * panel.root_chord_m:
            # Nothing in the bundle spans the gap, but something must hold it.
            self._add_boom(part, root_m, mount_m, 0.04 * panel.root_chord_m)
        for piece, span in self._sections(part) or [(self._piece(part), (0.0, 1.0))]:
            for mesh in shape.fixed(*span):
                self._fix(part, mesh, piece)
            hinges: dict[int | None, Hinge] = {}
            flaps = (*shape.flaps(*span), *slotted_flaps(shape, *span))
            for flap in (*flaps, *shape.spoilers(*span), *slats(shape, *span)):
                holder = self.pieces[piece]
                if flap.carrier in hinges:
                    carrier = hinges[flap.carrier]
                    holder = Entity(carrier, "carried", position=vector(-carrier.pivot_m))
                hinges[flap.control] = self._add_flap(holder, part, panel, flap, piece)

    def _add_flap(self, holder: Entity, part: Part, panel: Panel, flap: Flap, piece: int) -> Hinge:
        rig, mesh = self.rigs[part.slot], flap.mesh.placed(part.origin_m, part.axes)
        hinge = hinge_for(holder, part, panel, flap, mesh)
        servo = None if flap.rest_rad else self._servo(part, flap.control)
        if flap.rest_rad:
            hinge.pose(flap.rest_rad)
        if servo is not None:
            rig.hinges.append((servo, hinge))
        piece -= self._firsts[part.slot]
        self.members[part].shells.append(Shell(piece, mesh, len(rig.surfaces)))
        rig.surfaces.append(Surface(piece, servo, hinge))
        return hinge

    def _add_boom(self, part: Part, end_m: Vec, mount_m: Vec, radius_m: float) -> None:
        self._add_fixed(part, boom_mesh(end_m, mount_m, radius_m))
        self.members[part].footing = Footing(mount_m, unit(end_m - mount_m), 2.2 * radius_m)

    def _add_propeller(self, part: Part, propeller: Propeller, livery: Livery) -> None:
        thrust, mount_m = part.axes @ FORWARD, self._mount_m(part, part.origin_m)
        ahead_m = dot(part.origin_m - mount_m, thrust)
        parent = self._parent(part)
        if abs(ahead_m) < 1e-6 and parent and esper.has_component(self._entity(parent), Hull):
            ahead_m = 1e-9 * dot(part.origin_m - parent.origin_m, thrust)
        worn = self._worn.get(part.slot)
        spinner = worn.spinner(part) if worn and worn.hides(part) else None
        hub_m = Vec(*spinner.hub_m.tolist()) if spinner else part.origin_m
        lifter = self._craft[part.slot].drive(part, livery, ahead_m)
        drive = lifter or spinner_drive(
            propeller, livery.accent, ahead_m * (1e-3 if spinner else 1)
        )
        motor: Mesh | None = drive.motor.placed(hub_m, axes_along(thrust))
        foot_m, holder = hub_m - thrust * ahead_m, self.pieces[self._piece(part)]
        if worn and spinner:
            drive = worn.drive(spinner, drive)
            motor = None if lifter or len(spinner.blades) else motor
            thrust = worn.shaft(part) if len(spinner.blades) else thrust
        elif drive.mount:
            self._add_fixed(part, drive.mount)
        elif norm(foot_m - mount_m) > 0.2 * propeller.radius_m and not propeller.duct:
            self._add_boom(part, foot_m, mount_m, 0.07 * propeller.radius_m)
        elif not propeller.duct:
            way = thrust * (-1 if ahead_m < 0 else 1)
            self.members[part].footing = Footing(mount_m, way, 0.2 * propeller.radius_m)
        if tilt := esper.try_component(self._entity(part), Tilt):
            mount = Hinge(holder, motor, foot_m, cross(thrust, lean_of(part, tilt)))
            self.rigs[part.slot].mounts.append(
                (self._layout.servos.index(_servo_ref(part, TILT)), mount)
            )
            holder = Entity(mount, "tilted", position=vector(-foot_m))
        elif motor:
            self._add_fixed(part, motor)
        if propeller.duct and not spinner:
            self._fix(part, duct_mesh(propeller, livery.top))
        rotor = Airscrew(holder, propeller, hub_m, thrust, drive)
        if worn and spinner:
            worn.bolt_on(part, spinner, rotor)
        self.rigs[part.slot].rotors.append((self._layout.rotors.index(_ref(part)), rotor))

    def _add_rotor(self, part: Part, rotor: Rotor, paint: Paint | None) -> None:
        thrust, mount_m = part.axes @ FORWARD, self._mount_m(part, part.origin_m)
        mast_m, size_m = dot(part.origin_m - mount_m, thrust), gauge_m(rotor)
        parent, foot_m = self._parent(part), part.origin_m - thrust * mast_m
        hull = esper.try_component(self._entity(parent), Hull) if parent else None
        worn = self._worn.get(part.slot)
        if worn and worn.hides(part) and (spinner := worn.spinner(part)) and len(spinner.blades):
            part = replace(part, origin_m=Vec(*spinner.hub_m.tolist()))  # on the skin's own mast
        else:
            girth_m = min(hull.size_m) if hull else 0.0
            self._add_fixed(part, mast(part, rotor, paint, mast_m, girth_m))
            if norm(foot_m - mount_m) > 0.3 * size_m:
                self._add_boom(part, foot_m, mount_m, 0.2 * size_m)
        entity, pitches = self._entity(part), []
        if swashplate := esper.try_component(entity, Swashplate):
            pitches = [
                (each.collective, each.cyclic) for each in swashplate_links(part, swashplate)
            ]
        elif esper.has_component(entity, PitchSlider):
            pitches = [(1.0, ZERO)]
        links = [
            Link(self._servo(part, at), *pitch) for at, pitch in enumerate(pitches, FIRST_LINK)
        ]
        head = Head(self.pieces[self._piece(part)], part, rotor, blade_livery(paint), links, mast_m)
        self.rigs[part.slot].heads.append((self._layout.rotors.index(_ref(part)), head))

    def _add_wheel(self, part: Part, wheel: Wheel, livery: Livery) -> None:
        mount_m = self._mount_m(part, part.origin_m)
        parent = self._parent(part)
        hull = esper.try_component(self._entity(parent), Hull) if parent else None
        if parent and hull:
            # From inside, since the skin is smaller than the hull's box.
            own_m = transpose(parent.axes) @ (mount_m - parent.origin_m)
            mount_m = parent.place(Vec(own_m.x * 0.95, own_m.y * 0.3, own_m.z * 0.1))
        piece, leg_m = self._piece(part), part.origin_m - mount_m
        if norm(leg_m) > wheel.radius_m:
            self.members[part].footing = Footing(mount_m, unit(leg_m), 0.6 * wheel.radius_m)
        gear = Gear(self.pieces[piece], wheel, livery.top, part.origin_m, mount_m)
        index = self._layout.wheels.index(_ref(part))
        steering, retract = (self._servo(part, job) for job in (STEERING, RETRACT))
        piece -= self._firsts[part.slot]
        self.rigs[part.slot].gears.append(Wheeled(piece, index, steering, retract, gear))

    def _add_skid(self, part: Part, skid: Skid) -> None:
        if bowed := self._helicopters[part.slot].skid(part, skid):
            self._add_fixed(part, bowed)
            return
        wire_m = 0.002 + 0.015 * skid.length_m
        ends_m = [part.place(Vec(end * skid.length_m, 0, -wire_m)) for end in (-0.5, 0.5)]
        struts = (boom_mesh(at_m, self._seat_m(part, at_m), wire_m) for at_m in ends_m)
        self._add_fixed(part, joined([boom_mesh(ends_m[0], ends_m[1], wire_m), *struts]))

    def _seat_m(self, part: Part, near_m: Vec) -> Vec:
        """Where a strut from there meets its parent: within a hull's skin, if it has one."""
        mount_m, parent = self._mount_m(part, near_m), self._parent(part)
        hull = esper.try_component(self._entity(parent), Hull) if parent else None
        if not (parent and hull):
            return mount_m
        own_m = transpose(parent.axes) @ (mount_m - parent.origin_m)
        station = hull.station_at(0.5 - 0.7 * own_m.x / hull.size_m[0])
        right, down = (1.2 * at_m / size_m for at_m, size_m in zip(own_m[1:], hull.size_m[1:]))
        return parent.place(hull.point(station, right, down))

    def _fix(self, part: Part, mesh: Mesh, piece: int | None = None) -> None:
        """From its own axes."""
        self._add_fixed(part, mesh.placed(part.origin_m, part.axes), piece)

    def _add_fixed(self, part: Part, mesh: Mesh, piece: int | None = None) -> None:
        piece = self._piece(part) if piece is None else piece
        self._fixed[piece].append(mesh)
        self.members[part].shells.append(Shell(piece - self._firsts[part.slot], mesh))

    def _sections(self, part: Part) -> list[tuple[int, tuple[float, float]]]:
        return self._spans[part.slot, part.index]

    def _piece(self, part: Part) -> int:
        """Its own first piece or, if it can never come off, the one it sits on."""
        if sections := self._sections(part):
            return sections[0][0]
        parent = self._parent(part)
        if parent is None:
            return self._layout.flown_piece(part.slot)
        panel = esper.try_component(self._entity(parent), Panel)
        at = nearest_on_panel(part.origin_m, parent, panel)[1] if panel else 0.0
        holders = (index for index, span in self._sections(parent) if at <= span[1])
        return next(holders, self._piece(parent))

    def _material(self, part: Part) -> Material:
        """A recording of format 1 doesn't say, but its bundle may."""
        ref, parent = self._layout.pieces[self._piece(part)], self._parent(part)
        if "material" in ref.model_fields_set:
            return ref.material
        stated = (esper.try_component(self._entity(part), Joint) or Joint()).material
        return stated or (self.members[parent].material if parent else ref.material)

    def _servo(self, part: Part, control: int | None) -> int | None:
        servo = _servo_ref(part, control)
        return self._layout.servos.index(servo) if servo in self._layout.servos else None

    def _entity(self, part: Part) -> int:
        return self._entities[part.slot, part.index]

    def _parent(self, part: Part) -> Part | None:
        if not part.parents:
            return None
        return esper.component_for_entity(self._entities[part.slot, part.parents[0]], Part)

    def _mount_m(self, part: Part, near_m: Vec) -> Vec:
        """The point of its parent that is closest to `near_m`."""
        parent = self._parent(part)
        if parent is None:
            return near_m
        hull = esper.try_component(self._entity(parent), Hull)
        panel = esper.try_component(self._entity(parent), Panel)
        return nearest_point_m(near_m, parent, hull, panel)


def _ref(part: Part) -> PartRef:
    return PartRef(slot=part.slot, part=part.index)


def _servo_ref(part: Part, control: int | None) -> ServoRef:
    return ServoRef(slot=part.slot, part=part.index, control=control)
