"""RCForge's aircraft: planes, quads and its tilting tricopter."""

import math
import re

import numpy as np

from aircraft.bundle import BUNDLE_FORMAT
from aircraft.importing.airframe.panels import add_panels
from aircraft.importing.airframe.weights import add_structure, moments
from aircraft.importing.rcforge.format import Aircraft, Contact, Part
from aircraft.importing.rcforge.frame import arm_of, hub_of, stands_for_a_frame
from aircraft.importing.rcforge.power import battery_of, controller_of, motor_entity
from aircraft.importing.rcforge.surfaces import panels_of
from aircraft.importing.result import Imported, Json, unused_id
from aircraft.importing.source import Source
from components.base.errors import InputError
from components.base.math.scalars import clamp
from components.base.math.vectors import from_euler, radians, rotation
from components.base.storage.files import read_json
from components.base.tables import Floats

_STEERING_DEG = math.degrees(0.45)
_PRESETS = ("gentle", "standard", "direct")
_STATUSES = {"sourced": "sourced", "calculated": "calculated", "calibrated": "calculated"}


def recognises(source: Source) -> bool:
    return bool(re.search(r'"(schemaVersion|entities|parts)"\s*:', source.text, re.I))


def read(source: Source) -> Imported:
    data = read_json(source.path)
    if isinstance(data, dict) and "entities" in map(str.lower, data):
        raise source.error("is a bundle already. Use it as it is, by its path.")
    aircraft = Aircraft.parse(data, str(source.path))
    warnings: list[str] = []
    try:
        entities = _entities(aircraft, warnings)
    except InputError as error:
        raise source.error(str(error)) from None
    preset = aircraft.pilot_response and aircraft.pilot_response.preset.lower()
    if preset and preset not in _PRESETS:
        warnings.append("Custom rates and expo are dropped. Set them under Controls.")
    if dropped := sorted(set(aircraft.unused_keys()) - {"id"}):
        warnings.append(f"These keys are dropped: {', '.join(dropped)}.")
    bundle = {
        "format": BUNDLE_FORMAT,
        "name": aircraft.name[:120],
        "description": aircraft.description[:4000],
        "credit": aircraft.credit,
        "provenance": {
            label[:120]: {
                "status": _STATUSES.get(entry.status.lower(), "estimated"),
                "note": f"{entry.note} {entry.url}".strip()[:4000],
            }
            for label, entry in aircraft.provenance.items()
        },
        "reference": {"area_m2": aircraft.reference.area_m2, "span_m": aircraft.reference.span_m},
        "response": preset if preset in _PRESETS else None,
        "entities": entities,
    }
    return Imported("aircraft", bundle, warnings)


def _entities(aircraft: Aircraft, warnings: list[str]) -> list[Json]:
    """In the order that gives each part the right parent: the closest that comes earlier."""
    entities: list[Json] = []
    by_part: dict[str | None, Json] = {}

    def add(name: str, entity: Json) -> Json:
        entities.append({"id": unused_id(name, entities)} | entity)
        return entities[-1]

    def of_kind(*kinds: str) -> list[Part]:
        return [part for part in aircraft.parts if part.kind.lower() in kinds]

    hulls = sorted(of_kind("body", "boom"), key=lambda p: (abs(p.position_m[1]) > 1e-3, -p.mass_kg))
    skins = of_kind("wing", "tail") if aircraft.surfaces else []
    panels = [
        (s.kind.lower() == "wing", p)
        for s in aircraft.surfaces
        for p in panels_of(s, aircraft, warnings)
    ]
    panels.sort(key=lambda pair: round(abs(pair[1].root_m.y), 2))
    for part in hulls[:1]:
        by_part[part.id] = add(part.id, _lump(part) | {"hull": _hull(part)})
        if len(hulls) == 1 and stands_for_a_frame(part, aircraft):
            frame = by_part[part.id]
            frame["hull"] = hub_of(part)
            for motor in aircraft.motors:
                add("arm", {"parent": frame["id"], "paint": frame["paint"]} | arm_of(part, motor))
            warnings.append(
                f"The plate {part.id!r} becomes a hub with an arm to each motor, of guessed sizes. "
                "Its mass and inertia are kept."
            )
    add_panels(entities, [panel for is_wing, panel in panels if is_wing])
    for part in hulls[1:]:
        by_part[part.id] = add(part.id, _lump(part) | {"hull": _hull(part)})
    add_panels(entities, [panel for is_wing, panel in panels if not is_wing])
    if skins:
        add_structure(entities, np.sum([_moments(p) for p in skins], axis=0), "surfaces", warnings)
        warnings.append(
            "The masses of wings and tails are shared between the surfaces and 'structure', with "
            "the same total, centre and inertia."
        )
    for part in aircraft.parts:
        if part not in hulls and part not in skins:
            by_part[part.id] = add(part.id, _lump(part))

    for motor in aircraft.motors:
        if (blades := aircraft.part(motor.prop_part_id)) and blades.id in by_part:
            # A mass with an inertia is not drawn, and the propeller itself is.
            by_part[blades.id]["mass"]["inertia_kg_m2"] = _own_inertia_kg_m2(blades)
        parent = {"parent": by_part.get(motor.part_id, {}).get("id")}
        name = f"{motor.id}-thrust" if motor.id in by_part else motor.id
        add(name, parent | motor_entity(motor, aircraft, warnings))
    if aircraft.battery or aircraft.motors:
        pack = by_part.get(aircraft.battery.part_id if aircraft.battery else None)
        pack = pack or add("pack", {"position_m": entities[0]["position_m"]})
        pack["battery"] = battery_of(aircraft.battery, warnings)
    entities[0]["flight_controller"] = controller_of(aircraft)
    for contact in aircraft.contact_points:
        if contact.kind != "body":
            add(contact.id, _gear(contact))
    if aircraft.fpv and (camera := aircraft.part(aircraft.fpv.part_id)):
        add(
            "lens",
            _lens(camera, aircraft.fpv.fov_deg) | {"parent": by_part.get(camera.id, {}).get("id")},
        )
    warnings.append(
        "Drag, damping and contact points of kind 'body' give way to the shapes of the "
        "hulls and surfaces. Downwash now acts on the tail, so the trim differs."
    )
    return entities


def _lump(part: Part) -> Json:
    return {
        "position_m": part.position_m,
        "rotation_deg": part.orientation_deg if any(part.orientation_deg) else None,
        "mass": {
            "kg": part.mass_kg,
            "size_m": part.size_m,
            "inertia_kg_m2": part.inertia_diagonal_kg_m2,
        },
        "paint": part.color and {"top": part.color, "bottom": part.color},
    }


def _axes(part: Part) -> Floats:
    return np.array(rotation(from_euler(*radians(part.orientation_deg))))


def _own_inertia_kg_m2(part: Part) -> Floats:
    squares_m2 = np.square(part.size_m)
    box_kg_m2 = part.mass_kg / 12 * (squares_m2.sum() - squares_m2)
    return np.array(part.inertia_diagonal_kg_m2 or box_kg_m2)


def _moments(part: Part) -> Floats:
    own, axes = _own_inertia_kg_m2(part), _axes(part)
    return moments(part.mass_kg, part.position_m, axes @ np.diag(own) @ axes.T)


def _hull(part: Part) -> Json:
    """Its box grows to hold the loft, since the centre must stay where the mass is."""
    if not part.body_loft:
        return {"size_m": part.size_m, "loft": [{"at": 0}, {"at": 1}]}
    sections = part.body_loft[::-1]
    length = 2 * max(abs(section.x) for section in sections) or 1.0
    width = max(section.width for section in sections)
    height = max(max(s.bottom - s.top, abs(s.bottom + s.top) / 2, 0.01) for s in sections)
    loft = [
        {
            "at": 0.5 - section.x / length,
            "width": max(section.width / width, 0.01),
            "height": max((section.bottom - section.top) / height, 0.01),
            "drop": (section.bottom + section.top) / 2 / height,
        }
        for section in sections
    ]
    # An end station carries on to the end of the box, so close the loft where it stops short.
    closed = {"width": 0.01, "height": 0.01}
    if loft[0]["at"] > 0.01 and len(loft) < 32:
        loft.insert(0, loft[0] | closed | {"at": loft[0]["at"] - 0.005})
    if loft[-1]["at"] < 0.99 and len(loft) < 32:
        loft.append(loft[-1] | closed | {"at": loft[-1]["at"] + 0.005})
    return {"size_m": np.multiply(part.size_m, (length, width, height)), "loft": loft}


def _gear(contact: Contact) -> Json:
    x_m, y_m, z_m = contact.position_m
    if contact.kind == "skid":
        return {"position_m": contact.position_m, "skid": {"length_m": 0.02}}
    wheel = {"radius_m": contact.wheel_radius_m, "steering_deg": _STEERING_DEG * contact.steering}
    return {"position_m": (x_m, y_m, z_m - contact.wheel_radius_m), "wheel": wheel}


def _lens(part: Part, vertical_deg: float) -> Json:
    wide_deg = 2 * math.degrees(math.atan(16 / 9 * math.tan(math.radians(vertical_deg / 2))))
    return {
        "position_m": part.position_m + _axes(part)[:, 0] * (part.size_m[0] / 2 + 0.006),
        "rotation_deg": part.orientation_deg,
        "camera": {"field_of_view_deg": clamp(wide_deg, 10, 150)},
    }
