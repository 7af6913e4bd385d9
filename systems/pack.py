"""Packs the entities of the current esper world into tables."""

from typing import get_args

import esper

from components.aircraft import Aircraft, AircraftRow
from components.base.math.vectors import ZERO, Vec
from components.base.tables import Row, Span, Table
from components.contact import ContactRow, CornerRow, MoverRow
from components.control.autopilot import AutopilotRow, HandlingRow, WaypointRow
from components.flight.arrival import ArrivalRow
from components.flight.event import EventRow
from components.flight.external_force import ExternalForceRow
from components.flight.frame import Layout
from components.flight.level_of_detail import LevelOfDetailRow
from components.flight.telemetry import PoseRow, ReadingRow
from components.tables import Tables
from components.weapons.gun import GunneryRow, GunRow, PathRow
from components.world.field import FlyingField
from components.world.landform import Terrain
from components.world.weather import Luck, Wind
from systems.contact.geometry.probes import pack_probes
from systems.contact.geometry.shapes import pack_shapes
from systems.control.actuators.servos import pack_servos
from systems.control.controllers.fly_by_wire import pack_fly_by_wire
from systems.control.controllers.lifters import pack_controller
from systems.packing.airframe import Airframe, Packing
from systems.packing.planform import Planform, area_m2, centre_m, mean_chord_m, span_m
from systems.physics.aero.coefficient_packing import pack_coefficients
from systems.physics.aero.drag import pack_drags
from systems.physics.aero.hulls import pack_hulls
from systems.physics.aero.strips import pack_strips
from systems.physics.aero.transonic import pack_transonics
from systems.physics.dynamics.mass import pack_pieces
from systems.physics.propulsion.batteries import pack_batteries
from systems.physics.propulsion.engines import pack_engines
from systems.physics.propulsion.fuel import pack_tanks
from systems.physics.propulsion.governors import pack_governors
from systems.physics.propulsion.motors import pack_motors
from systems.physics.propulsion.rotors import pack_rotors
from systems.physics.propulsion.tilts import pack_tilts
from systems.physics.propulsion.turbofans import pack_turbofans
from systems.structure.strength import pack_joints
from systems.weapons.ballistics import path_table
from systems.weapons.guns import pack_guns
from systems.weapons.stores import pack_stores
from systems.world.ground import pack_ground, surface_m
from systems.world.obstacles import pack_obstacles
from systems.world.wind import pack_weather

_ROW_CLASSES: dict[str, type[Row]] = {
    name: get_args(column.kind)[0] for name, column in Tables.columns.items() if column.is_table
}
_OWN_ROWS = {name: row for name, row in _ROW_CLASSES.items() if name in AircraftRow.columns}


def pack(step_s: float, has_damage: bool) -> tuple[Tables, Layout]:
    packing = Packing()
    packing.add(CornerRow(at_m=ZERO))  # a round's
    slots = sorted(aircraft.slot for _, aircraft in esper.get_component(Aircraft))
    for slot in slots:
        _pack_aircraft(Airframe(slot, packing), step_s)
    if packing.rows(GunRow):
        packing.extend(PathRow, path_table())
    [(_, (field, terrain))] = esper.get_components(FlyingField, Terrain)
    [(_, (wind, luck))] = esper.get_components(Wind, Luck)
    ground = pack_ground(field, terrain)
    for north_m, east_m, height_m in field.waypoints:
        down_m = surface_m(ground, north_m, east_m) - height_m
        packing.add(WaypointRow(position_m=Vec(north_m, east_m, down_m)))
    obstacle_reach_m, obstacle_top_m = pack_obstacles(packing)

    aircraft = packing.rows(AircraftRow)
    scratch_rows: dict[type[Row], int] = {
        ContactRow: 3 * max(row.probes.stop - row.probes.start for row in aircraft) + 100,
        EventRow: 4 * len(packing.pieces) + 16 * len(slots),
        MoverRow: len(packing.pieces),
        PoseRow: len(packing.pieces),
        ReadingRow: len(slots),
    }
    for row_class, count in scratch_rows.items():
        packing.extend(row_class, Table.blank(row_class, count))
    tables = Tables(
        step_s=step_s,
        has_damage=has_damage,
        active=Span(0, len(slots)),
        obstacle_reach_m=obstacle_reach_m,
        obstacle_top_m=obstacle_top_m,
        weather=pack_weather(wind, luck.seed),
        ground=ground,
        **{name: packing.table(row) for name, row in _ROW_CLASSES.items()},  # type: ignore[arg-type]
    )
    layout = Layout(
        pieces=tuple(packing.pieces),
        servos=tuple(packing.servos),
        rotors=tuple(packing.rotors),
        wheels=tuple(packing.wheels),
        readings=tuple(ReadingRow.columns),
    )
    return tables, layout


def _pack_aircraft(airframe: Airframe, step_s: float) -> None:
    packing = airframe.packing
    starts = {name: len(packing.rows(row_class)) for name, row_class in _OWN_ROWS.items()}
    planform = Planform(airframe)

    pack_pieces(airframe, planform)
    pack_tanks(airframe)
    pack_stores(airframe)
    servos = pack_servos(airframe)
    rotors = pack_rotors(airframe)
    pack_motors(airframe, rotors, pack_batteries(airframe))
    pack_engines(airframe, rotors)
    pack_tilts(airframe, servos, rotors)
    pack_controller(airframe, rotors)
    pack_governors(airframe, rotors)
    pack_turbofans(airframe)
    pack_strips(airframe, planform, servos)
    pack_drags(airframe, servos)
    pack_hulls(airframe)
    pack_coefficients(airframe, planform)
    pack_transonics(airframe, planform)
    pack_fly_by_wire(airframe, servos)
    pack_probes(airframe, servos, rotors)
    pack_shapes(airframe, servos, rotors)
    pack_joints(airframe, planform)
    pack_guns(airframe, step_s)
    for own in (
        ArrivalRow(),
        GunneryRow(),
        HandlingRow(),
        AutopilotRow(),
        LevelOfDetailRow(),
        ExternalForceRow(),
    ):
        packing.add(own)

    row = AircraftRow(
        slot=airframe.slot,
        wing_m=centre_m(planform.main),
        wing_span_m=span_m(planform.main),
        wing_area_m2=area_m2(planform.level_main),
        wing_chord_m=mean_chord_m(planform.level_main),
    )
    for name, row_class in _OWN_ROWS.items():
        setattr(row, name, Span(starts[name], len(packing.rows(row_class))))
    packing.add(row)
