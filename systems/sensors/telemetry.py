"""Fills the tables that frames are copied from."""

import math

from components.aero.strip import StripRow
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.math.scalars import GRAVITY_M_S2, TINY
from components.base.math.vectors import cross, dot, norm, rotation, to_euler
from components.base.tables import Table
from components.contact import ProbeRow
from components.control.channels import ReceiverRow
from components.control.flight_controller import ControllerRow
from components.control.fly_by_wire import FlyByWireRow
from components.flight.external_force import ExternalForceRow
from components.flight.frame import Pose
from components.flight.level_of_detail import LevelOfDetailRow
from components.flight.telemetry import PoseRow, ReadingRow
from components.propulsion.battery import BatteryRow
from components.propulsion.propeller import RotorRow
from components.propulsion.rotor import HeadRow
from components.propulsion.tank import TankRow
from components.structure.body import BodyRow
from components.structure.mass import PieceRow
from components.tables import Tables
from systems.packing.airframe import Airframe, packer
from systems.physics.dynamics.airflow import air_data, airflow_of
from systems.physics.dynamics.retracts import retraction
from systems.physics.propulsion.fuel_gauge import fuel_aboard_kg, is_aboard
from systems.physics.rotorcraft.disc_area import lifting_discs_m2
from systems.world.atmosphere import atmosphere, mach_of
from systems.world.floors import height_over_m, surface_under

_DEGREES = 180.0 / math.pi


@packer(ReadingRow)
def pack_readings(airframe: Airframe) -> None:
    airframe.packing.extend(ReadingRow, Table.blank(ReadingRow, 1))
    airframe.packing.extend(PoseRow, Table.blank(PoseRow, len(airframe.piece_rows())))


@system()
def read_flight(tables: Tables, aircraft: AircraftRow, reading: ReadingRow) -> None:
    for piece, row in zip(aircraft[PieceRow], aircraft[PoseRow]):
        carrier = tables.bodies[piece.body]
        row.pose = Pose(carrier.motion.position_m, carrier.motion.attitude, carrier.cg_m)
    body, data = tables.bodies[aircraft.pieces.start], air_data(tables, aircraft)
    _read_motion(tables, body, reading)
    _read_airflow(body, reading)
    _read_controls(tables, aircraft, reading)
    _read_wings(tables, aircraft, reading)
    reading.mach, reading.stress = mach_of(data.air, data.speed_m_s), body.stress
    reading.cheap = aircraft[LevelOfDetailRow].is_on
    pull_n = aircraft[ExternalForceRow].force_n
    reading.pull_north_n, reading.pull_east_n, reading.pull_down_n = pull_n


@kernel
def _read_motion(tables: Tables, body: BodyRow, reading: ReadingRow) -> None:
    position_m, attitude, velocity_m_s, rate_rad_s = body.motion
    reading.north_m, reading.east_m = position_m.x, position_m.y
    reading.height_m = height_over_m(tables, surface_under(tables, position_m), position_m)
    reading.altitude_m = tables.ground.elevation_m - position_m.z
    reading.density_kg_m3 = atmosphere(reading.altitude_m, tables.ground.warming_k).density_kg_m3
    reading.ground_speed_m_s = math.hypot(velocity_m_s.x, velocity_m_s.y)
    reading.climb_m_s = -velocity_m_s.z
    reading.path_deg = math.atan2(-velocity_m_s.z, reading.ground_speed_m_s) * _DEGREES
    reading.track_deg = math.atan2(velocity_m_s.y, velocity_m_s.x) * _DEGREES
    reading.roll_deg, reading.pitch_deg, reading.yaw_deg = to_euler(attitude) * _DEGREES
    reading.p_deg_s, reading.q_deg_s, reading.r_deg_s = rate_rad_s * _DEGREES
    reading.load_g = -body.load_g.z
    reading.ax_m_s2, reading.ay_m_s2, reading.az_m_s2 = body.load_g * GRAVITY_M_S2
    reading.mass_kg = body.mass_kg


@kernel
def _read_airflow(body: BodyRow, reading: ReadingRow) -> None:
    velocity, rate_rad_s = airflow_of(body, body.motion)
    down = rotation(body.motion.attitude).z
    change = (body.load_g + down) * GRAVITY_M_S2 - cross(rate_rad_s, velocity)
    upright_m2_s2 = velocity.x**2 + velocity.z**2 + TINY
    reading.wind_north_m_s, reading.wind_east_m_s, _ = body.wind_m_s
    reading.updraft_m_s = 0.0 - body.wind_m_s.z
    reading.airspeed_m_s = norm(velocity)
    reading.alpha_deg = math.atan2(velocity.z, velocity.x) * _DEGREES
    reading.beta_deg = math.atan2(velocity.y, math.sqrt(upright_m2_s2)) * _DEGREES
    reading.alpha_deg_s = (velocity.x * change.z - velocity.z * change.x) / upright_m2_s2 * _DEGREES
    sideways = change.y - velocity.y * dot(velocity, change) / (dot(velocity, velocity) + TINY)
    reading.beta_deg_s = sideways / math.sqrt(upright_m2_s2) * _DEGREES
    if reading.airspeed_m_s < 0.01:  # at rest the air has no direction
        reading.alpha_deg = reading.beta_deg = reading.alpha_deg_s = reading.beta_deg_s = 0.0


@kernel
def _read_controls(tables: Tables, aircraft: AircraftRow, reading: ReadingRow) -> None:
    controls = aircraft[ReceiverRow].channels
    reading.roll, reading.pitch, reading.yaw = controls.roll, controls.pitch, controls.yaw
    reading.throttle, reading.smoke = controls.throttle, controls.smoke
    reading.flaps, reading.airbrake = controls.flaps, controls.airbrake
    reading.gear_up = 0.0
    for probe in aircraft[ProbeRow]:
        reading.gear_up = max(reading.gear_up, retraction(tables, probe.retract))
    reading.mode, reading.idle_up = controls.mode, controls.idle_up
    reading.throttle_hold = controls.throttle_hold
    reading.unassisted = len(aircraft[FlyByWireRow]) > 0 and controls.aux2 > 0.5
    for controller in aircraft[ControllerRow]:
        reading.conversion = controller.conversion


@system()
def read_power(tables: Tables, aircraft: AircraftRow, reading: ReadingRow) -> None:
    _read_fuel(tables, aircraft, reading)
    reading.thrust_n = reading.rpm = reading.power_w = reading.voltage_v = reading.charge = 0.0
    for rotor in aircraft[RotorRow]:
        reading.thrust_n += rotor.thrust_n
        reading.rpm = max(reading.rpm, abs(rotor.speed_rad_s) * 30.0 / math.pi)
    _read_heads(tables, aircraft, reading)
    batteries = aircraft[BatteryRow]
    for battery in batteries:
        reading.power_w += battery.voltage_v * battery.current_a
        reading.voltage_v += battery.voltage_v / len(batteries)
        reading.charge += battery.charge / len(batteries)


@kernel
def _read_heads(tables: Tables, aircraft: AircraftRow, reading: ReadingRow) -> None:
    """The rpm is then the main rotor's, and a tail's thrust is left out."""
    largest_m = reading.collective_deg = 0.0
    for head in aircraft[HeadRow]:
        rotor = tables[RotorRow][head.rotor]
        reading.thrust_n -= rotor.thrust_n * (
            abs(rotor.axis.y) > abs(rotor.axis.z) + abs(rotor.axis.x)
        )
        if rotor.disc.radius_m > largest_m:
            largest_m, reading.rpm = rotor.disc.radius_m, rotor.speed_rad_s * 30.0 / math.pi
            reading.collective_deg = (head.pitch_rad + head.collective_rad) * _DEGREES


@kernel
def _read_fuel(tables: Tables, aircraft: AircraftRow, reading: ReadingRow) -> None:
    full_kg, reading.tanks = TINY, 0.0
    for tank in aircraft[TankRow]:
        full_kg += tank.full_kg
        reading.tanks += is_aboard(tables, aircraft, tank)
    reading.fuel_kg = fuel_aboard_kg(tables, aircraft)
    reading.fuel = reading.fuel_kg / full_kg


@kernel
def _read_wings(tables: Tables, aircraft: AircraftRow, reading: ReadingRow) -> None:
    """The shares of the lifting area that are stalled, and that are off their sections' data."""
    total_m2, stalled_m2, off_table_m2 = TINY + lifting_discs_m2(tables, aircraft), 0.0, 0.0
    for strip in aircraft[StripRow]:
        if strip.body == aircraft.pieces.start:
            area_m2 = strip.chord_m * strip.width_m
            total_m2 += area_m2
            stalled_m2 += area_m2 * strip.separation
            off_table_m2 += area_m2 * strip.is_off_table
    reading.stalled_share = stalled_m2 / total_m2
    reading.off_table_share = off_table_m2 / total_m2
