"""Removable gear: a light tricycle that carries a model with none, and drops off in the air."""

import math
from collections.abc import Iterator

from aircraft.assembly import Placed, assemble
from aircraft.bundle import Bundle
from aircraft.entity import Entity
from aircraft.spawn import masses_of_kg
from components.aero.surface import Surface
from components.base.errors import CannotFlyError, InputError
from components.base.math.vectors import DOWN, FORWARD, Vec, across, norm
from components.control.flight_controller import FlightController
from components.control.flybarless import Flybarless
from components.flight.start import Start
from components.gear.wheel import Skid, Wheel
from components.propulsion.propeller import Propeller
from components.structure.hull import Hull
from components.structure.mass import Mass
from systems.packing.solids import box_size_m, centre_of_mass_m

_MASS_SHARE = 0.03
_STANCE_RAD = math.radians(5)


def ready_for(start: Start, bundle: Bundle) -> Bundle:
    """The bundle, on a dolly if this start calls for one."""
    entities = bundle.entities
    needs_one = (
        bundle.is_powered
        and bundle.has(Surface)
        and not bundle.has(Wheel, Skid, FlightController, Flybarless)
    )
    if start.mode != "ground" or not (needs_one if start.dolly is None else start.dolly):
        return bundle
    parts = assemble(bundle, slot=0)
    masses_kg = masses_of_kg(parts, bundle.balance)
    mass_kg = sum(masses_kg)
    cg_x_m = (
        sum(centre_of_mass_m(p.part, p.panel).x * kg for p, kg in zip(parts, masses_kg)) / mass_kg
    )
    points_m = [point_m for placed in parts for point_m in outline_m(placed)]
    size_m = max(norm(point_m - FORWARD * cg_x_m) for point_m in points_m)
    name = "dolly"
    while any(entity.id.startswith(name) for entity in entities):
        name += "+"
    dolly = _dolly(name, parts[0].part.name, mass_kg, size_m, cg_x_m, max(p.z for p in points_m))
    balance = bundle.balance
    if balance and balance.total_kg:
        balance = balance.model_copy(update={"total_kg": balance.total_kg * (1 + _MASS_SHARE)})
    return bundle.model_copy(update={"entities": (*entities, *dolly), "balance": balance})


def outline_m(placed: Placed) -> Iterator[Vec]:
    part, entity = placed.part, placed.entity
    if placed.panel:
        yield from (
            part.place(placed.panel.point(span, chord)) for span in (0, 1) for chord in (0, 1)
        )
    if hull := entity.get(Hull):
        yield from (part.place(hull.point(station, 0, 1)) for station in hull.stations)
    if propeller := entity.get(Propeller):
        yield part.origin_m + across(DOWN, part.axes @ FORWARD) * propeller.radius_m
    if mass := entity.get(Mass):
        yield part.origin_m + DOWN * (box_size_m(mass).z / 2)


def _dolly(
    name: str, parent: str, mass_kg: float, size_m: float, cg_x_m: float, belly_m: float
) -> list[Entity]:
    radius_m, base_m = 0.05 * size_m, 0.45 * size_m
    axle_m = belly_m + 0.09 * size_m
    frame = {
        "id": name,
        "parent": parent,
        "position_m": (cg_x_m, 0, belly_m + 0.01 * size_m),
        "mass": {
            "kg": _MASS_SHARE * mass_kg,
            "size_m": (0.2 * size_m, 0.1 * size_m, 0.02 * size_m),
        },
        "joint": {"drops_in_the_air": True},
    }
    nose = {
        "id": f"{name}-nose",
        "position_m": (cg_x_m + 0.8 * base_m, 0, axle_m + base_m * math.tan(_STANCE_RAD)),
        "wheel": {"radius_m": radius_m, "steering_deg": 15},
    }
    mains = {
        "id": f"{name}-main",
        "position_m": (cg_x_m - 0.2 * base_m, 0.3 * size_m, axle_m),
        "mirror": True,
        "wheel": {"radius_m": radius_m},
    }
    wheels = (wheel | {"parent": name} for wheel in (nose, mains))
    try:
        return [Entity.parse(entity, "the dolly") for entity in (frame, *wheels)]
    except InputError:
        raise CannotFlyError("No dolly fits it. Give it wheels, or start another way.") from None
