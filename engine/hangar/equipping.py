"""An aeroplane's first motor, pack and landing gear, each sized for it and put in its place."""

import math
from contextlib import suppress
from typing import NamedTuple

from aircraft.assembly import Placed
from aircraft.bundle import Bundle
from aircraft.dolly import outline_m
from aircraft.edits.balance import balance_with_battery, centre_of_gravity_m
from aircraft.edits.parts import free_id
from aircraft.edits.values import Json, assembled, without
from aircraft.edits.weights import settle_balance
from aircraft.importing.airframe.equipment import exchanged, rough, with_pack
from aircraft.importing.design.model import Airscrew
from aircraft.importing.design.power import add_power
from aircraft.importing.result import tidied
from aircraft.mass_names import masses_called
from aircraft.spawn import loaded_kg
from components.aero.surface import Surface
from components.base.errors import InputError
from components.base.math.vectors import DOWN, FORWARD, Vec
from components.gear.wheel import Wheel
from components.propulsion.battery import Battery
from components.structure.hull import Hull

GEARS = ("tricycle-gear", "tail-dragger-gear")
# As the bundled aeroplanes have them. Lengths are for 1 kg, and grow as the cube root of the mass.
_PROPELLER_M, _WHEEL_M = 0.245, 0.032
_MOTOR_SHARE, _GEAR_SHARE = 0.08, 0.06
_STANCE_RAD, _ROTATION_RAD = math.radians(2), math.radians(10)
_TIP_BACK_RAD, _TIP_OVER_RAD = math.radians(15), math.radians(22)
_TRACK_SPANS = 0.25


class _Airframe(NamedTuple):
    data: Json
    parts: list[Placed]
    kg: float
    cg_m: Vec

    @classmethod
    def of(cls, data: Json) -> "_Airframe":
        data = settle_balance(data)
        bundle, parts = assembled(data)
        return cls(data, parts, loaded_kg(bundle), centre_of_gravity_m(data))

    @property
    def propeller_m(self) -> float:
        return _PROPELLER_M * math.cbrt(self.kg)

    def end(self, way: int) -> tuple[Vec, Placed]:
        """Its nose (1) or its tail (-1) on the centreline, and the part that is there."""
        ends = []
        for placed in self.parts:
            if hull := placed.entity.get(Hull):
                station = hull.stations[0 if way > 0 else -1]
                ends.append((placed.part.place(hull.point(station, 0, 0)), placed))
            elif placed.panel:
                ends.append((placed.part.place(placed.panel.point(0, float(way < 0))), placed))
        aside_m = min(abs(at_m.y) for at_m, _ in ends) + self.propeller_m / 4
        central = (end for end in ends if abs(end[0].y) <= aside_m)
        at_m, placed = max(central, key=lambda end: way * end[0].x)
        return at_m._replace(y=0.0), placed


def equips(bundle: Bundle, kind: str) -> bool:
    """Whether `equip` is the way to add that kind of part."""
    lacks = {"motor": not bundle.is_powered, "battery": not bundle.has(Battery)}
    return bundle.has(Surface) and lacks.get(kind, kind in GEARS and not bundle.has(Wheel))


def equip(data: Json, kind: str) -> Json:
    """The part that is asked for comes last, unless it is a mass that became the pack.

    An import's weight counts its equipment already, and so stays as it is: see `exchanged`.
    """
    airframe = _Airframe.of(data)
    if kind in GEARS:
        return _with_gear(airframe, is_tricycle=kind == GEARS[0])
    data, entities = airframe.data, airframe.data["entities"]
    packs = assembled(data)[0].having(Battery)
    motor, old, wanted = _motor(airframe, packs[0].cells if packs else None)
    pack = None
    if not packs and (wanted or kind == "battery"):
        sizes = wanted or Battery.example
        entities, pack = with_pack(entities, sizes["cells"], sizes["capacity_mah"], airframe.cg_m)
    data = data | {"entities": exchanged(entities, [motor], old) if kind == "motor" else entities}
    if pack and abs(centre_of_gravity_m(data).x - airframe.cg_m.x) > 1e-5:
        with suppress(InputError):  # the card then shows what is left to balance
            data = balance_with_battery(data, airframe.cg_m.x, pack["id"])
    return data


def _motor(airframe: _Airframe, cells: int | None) -> tuple[Json, list[Json], Json | None]:
    """It, the mass that it replaces if there is one, and the pack that would suit it."""
    named = masses_called(airframe.data["entities"], "motor")
    places_m = {placed.entity.id: placed.part.origin_m for placed in airframe.parts}
    old = [each for each in named if abs(places_m[each["id"]].y) < airframe.propeller_m / 4][:1]
    way = -1 if old and places_m[old[0]["id"]].x < airframe.cg_m.x else 1
    at_m, holder = airframe.end(way)
    at_m += FORWARD * (way * 0.06 * airframe.propeller_m)
    motor: Json = {"id": free_id(airframe.data, "motor"), "parent": holder.entity.id}
    kg = rough(_MOTOR_SHARE * airframe.kg)
    if old:
        motor, kg = without(old[0], "rotation_deg"), old[0]["mass"]["kg"]
        if _is_clear(places_m[motor["id"]], airframe):
            at_m = places_m[motor["id"]]
    made: list[Json] = []
    screw = Airscrew("motor", airframe.propeller_m)
    needs = add_power(made, [screw], airframe.kg, airframe.cg_m, False, [], cells)
    motor |= {"position_m": [round(each_m, 6) for each_m in at_m], "mass": {"kg": kg}}
    motor |= tidied(without(made[0], "id", "position_m", "rotation_deg"))
    return motor, old, needs["battery"]


def _is_clear(hub_m: Vec, airframe: _Airframe) -> bool:
    """A propeller there wouldn't be buried in a hull."""
    for placed in airframe.parts:
        if hull := placed.entity.get(Hull):
            apart_m = hub_m - placed.part.origin_m
            if all(abs(gap_m) < size_m / 2 for gap_m, size_m in zip(apart_m, hull.size_m)):
                return False
    return True


def _with_gear(airframe: _Airframe, is_tricycle: bool) -> Json:
    data, cg_m = airframe.data, airframe.cg_m
    radius_m = rough(_WHEEL_M * math.cbrt(airframe.kg))
    nose_m, tail_m = airframe.end(1)[0], airframe.end(-1)[0]
    old = masses_called(data["entities"], "gear")
    shaped = (placed for placed in airframe.parts if placed.entity.id not in {e["id"] for e in old})
    points_m = [point_m for placed in shaped for point_m in outline_m(placed)]
    if equips(assembled(data)[0], "motor"):  # room for the propeller that it may yet get
        points_m.append(
            Vec(*_motor(airframe, None)[0]["position_m"]) + DOWN * airframe.propeller_m / 2
        )
    ground_m = max(point_m.z for point_m in points_m) + radius_m
    if is_tricycle:  # with room to rotate
        clear_m = (p.z + (cg_m.x - p.x) * math.tan(_ROTATION_RAD) for p in points_m)
        ground_m = max(ground_m, *clear_m)
        main_x_m = cg_m.x - (ground_m - cg_m.z) * math.tan(_TIP_BACK_RAD)
        x_m = cg_m.x + max(0.8 * (nose_m.x - cg_m.x), 3 * (cg_m.x - main_x_m))
        z_m = ground_m - radius_m + (x_m - main_x_m) * math.tan(_STANCE_RAD)
        name, wheel = "nose-wheel", {"radius_m": radius_m, "steering_deg": 18}
    else:
        main_x_m = cg_m.x + (ground_m - cg_m.z) * math.tan(_TIP_OVER_RAD)
        x_m = cg_m.x + 0.92 * (tail_m.x - cg_m.x)
        # Seen from the main wheels, it is lower than all else, and the wing stays short of a stall.
        aft_m = [p for p in points_m if p.x < cg_m.x]
        slope = min(
            math.tan(_ROTATION_RAD),
            *((ground_m - p.z - radius_m) / (main_x_m - p.x) for p in aft_m),
        )
        name, wheel = "tail-wheel", {"radius_m": rough(radius_m / 2), "steering_deg": 25}
        z_m = ground_m - slope * (main_x_m - x_m) - wheel["radius_m"]
    kg = sum(each["mass"]["kg"] for each in old) or rough(_GEAR_SHARE * airframe.kg)
    share = 0.3 if is_tricycle else 0.06
    y_m = max(_TRACK_SPANS * max(abs(p.y) for p in points_m), 0.7 * (ground_m - cg_m.z))
    hulls = (p for p in airframe.parts if p.entity.get(Hull) and abs(p.part.origin_m.y) < radius_m)
    parent = next((placed.entity.id for placed in hulls), None)
    single = {
        "id": free_id(data, name),
        "parent": parent,
        "position_m": [round(x_m, 4), 0, round(z_m, 4)],
        "mass": {"kg": share * kg},
        "wheel": wheel,
    }
    mains = {
        "id": free_id(data, "main-wheel"),
        "parent": parent,
        "position_m": [round(each_m, 4) for each_m in (main_x_m, y_m, ground_m - radius_m)],
        "mirror": True,
        "mass": {"kg": (1 - share) * kg / 2},
        "wheel": {"radius_m": radius_m},
    }
    return data | {"entities": exchanged(data["entities"], tidied([single, mains]), old)}
