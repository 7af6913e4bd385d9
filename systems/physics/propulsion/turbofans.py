"""Jet engines: thrust by speed and height, spool lag, the afterburner and the nozzle."""

import math

import numpy as np

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.math.scalars import clamp, lerp, settled_share, smoothstep
from components.base.math.vectors import DOWN, FORWARD, RIGHT, ZERO, Vec, cross, force_at, unit
from components.base.tables import Floats, Table
from components.control.channels import CommandRow, ReceiverRow
from components.flight.arrival import ArrivalRow
from components.flight.telemetry import ReadingRow
from components.propulsion.turbofan import Nozzle, ThrustTables, Turbofan, TurbofanRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.packing.airframe import Airframe, packer
from systems.packing.grids import look_up, pack_grid
from systems.physics.dynamics.airflow import AirData, Airflow, air_data
from systems.physics.propulsion.fuel_gauge import has_fuel
from systems.world.atmosphere import SEA_LEVEL, atmosphere, mach_of, pressure_ratio

DRY_THROTTLE = 0.77  # as in Stevens and Lewis's F-16
_MACHS, _ALTITUDES_M = np.linspace(0, 2.4, 25), np.linspace(0, 11_000, 12)
# Estimates.
_IDLE_SHARE, _IDLE_FUEL_SHARE = 0.05, 0.1
_HOTTEST_INLET = 1.07  # in sea-level temperatures; past it the turbine's limit cuts the thrust
_AFTERBURNER_LAG_S, _NOZZLE_LAG_S = 0.25, 0.05
_IDLE_SPEED = 0.6  # of its greatest


@packer(TurbofanRow)
def pack_turbofans(airframe: Airframe) -> None:
    for part, turbofan in airframe.having(Turbofan):
        given, nozzle = turbofan.tables, turbofan.nozzle or Nozzle()
        machs, altitudes_m = (given.mach, given.altitude_m) if given else (_MACHS, _ALTITUDES_M)
        idle_n, dry_n, wet_n = (
            pack_grid(airframe.packing, machs, altitudes_m, thrusts_n)
            for thrusts_n in (_corrected_n(given) if given else _usual_n(turbofan))
        )
        row = TurbofanRow(
            piece=airframe.piece(part),
            exit_m=part.place(FORWARD * (-turbofan.length_m / 2)),
            axes=part.axes,
            command=airframe.add_command(turbofan.mix),
            dry_throttle=DRY_THROTTLE if turbofan.afterburner_n else 1.0,
            idle_n=idle_n,
            dry_n=dry_n,
            wet_n=wet_n,
            spool_s=turbofan.spool_s,
            idle_kg_s=_IDLE_FUEL_SHARE * turbofan.thrust_n * turbofan.fuel_kg_n_h / 3600,
            dry_kg_n_s=turbofan.fuel_kg_n_h / 3600,
            wet_kg_n_s=turbofan.afterburner_fuel_kg_n_h / 3600,
            up_command=airframe.add_command(nozzle.up),
            right_command=airframe.add_command(nozzle.right),
            travel_rad=math.radians(nozzle.travel_deg) if turbofan.nozzle else 0.0,
            rate_rad_s=math.radians(nozzle.rate_deg_s),
        )
        airframe.add(row)


def _corrected_n(given: ThrustTables) -> list[Floats]:
    pressures = [pressure_ratio(atmosphere(altitude_m)) for altitude_m in given.altitude_m]
    thrusts_n = (given.idle_n, given.dry_n, given.afterburner_n or given.dry_n)
    return [np.array(table) / pressures for table in thrusts_n]


def _usual_n(turbofan: Turbofan) -> list[Floats]:
    """Mattingly's lapse for a low-bypass turbofan, from the inlet's total pressure and heat."""
    ram = 1 + 0.2 * _MACHS[:, None] ** 2
    airs_k = np.array([atmosphere(altitude_m).temperature_k for altitude_m in _ALTITUDES_M])
    too_hot = np.maximum(1 - _HOTTEST_INLET * SEA_LEVEL.temperature_k / (ram * airs_k), 0)
    dry_n = turbofan.thrust_n * ram**3.5 * np.maximum(1 - 3.8 * too_hot, 0)
    wet_n = (turbofan.afterburner_n or 0.0) * ram**3.5 * (1 - 3.5 * too_hot)
    return [_IDLE_SHARE * dry_n, dry_n, np.maximum(wet_n, dry_n)]


@system(TurbofanRow)
def run_turbofans(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    """One that has run dry, crashed or come off stays stopped."""
    data = air_data(tables, aircraft)
    can_run = has_fuel(tables, aircraft) and not aircraft[ArrivalRow].is_crashed
    for turbofan in aircraft[TurbofanRow]:
        is_aboard = tables.pieces[turbofan.piece].body == aircraft.pieces.start
        turbofan.is_stopped |= not (can_run and is_aboard)
        turbofan.running *= is_aboard
        _spool(turbofan, tables[CommandRow][turbofan.command].value, step_s)
        _make_thrust(tables, turbofan, data)
        _turn_nozzle(aircraft, turbofan, tables[CommandRow], step_s)


@kernel
def _spool(turbofan: TurbofanRow, command: float, step_s: float) -> None:
    """The afterburner lights only once the fan is nearly up to speed."""
    lit = 0.0 if turbofan.is_stopped else 1.0
    throttle = clamp(command, 0.0, 1.0) * lit
    followed = settled_share(step_s / turbofan.spool_s)
    turbofan.running = min(lerp(turbofan.running, lit, followed), turbofan.running)
    turbofan.spool = lerp(turbofan.spool, min(throttle / turbofan.dry_throttle, 1.0), followed)
    wanted = max(throttle - turbofan.dry_throttle, 0.0) / (1.0 - DRY_THROTTLE)
    wanted *= smoothstep(0.8, 0.9, turbofan.spool)
    turbofan.afterburner = lerp(
        turbofan.afterburner, wanted, settled_share(step_s / _AFTERBURNER_LAG_S)
    )


@kernel
def _make_thrust(tables: Tables, turbofan: TurbofanRow, data: AirData) -> None:
    mach, pressure = mach_of(data.air, data.speed_m_s), pressure_ratio(data.air)
    idle_n = pressure * look_up(tables, turbofan.idle_n, mach, data.altitude_m)
    dry_n = pressure * look_up(tables, turbofan.dry_n, mach, data.altitude_m)
    wet_n = pressure * look_up(tables, turbofan.wet_n, mach, data.altitude_m)
    thrust_n = lerp(idle_n, dry_n, turbofan.spool) + (wet_n - dry_n) * turbofan.afterburner
    turbofan.thrust_n = thrust_n * turbofan.running
    dry_kg_s, wet_kg_s = dry_n * turbofan.dry_kg_n_s, wet_n * turbofan.wet_kg_n_s
    fuel_kg_s = lerp(pressure * turbofan.idle_kg_s, dry_kg_s, turbofan.spool)
    fuel_kg_s += (wet_kg_s - dry_kg_s) * turbofan.afterburner
    turbofan.fuel_kg_s = 0.0 if turbofan.is_stopped else max(fuel_kg_s, 0.0)


@kernel
def _nozzle_travel_rad(aircraft: AircraftRow, turbofan: TurbofanRow) -> float:
    return turbofan.travel_rad if aircraft[ReceiverRow].channels.aux1 > 0.5 else 0.0


@kernel
def _swung_rad(turbofan: TurbofanRow, angle_rad: float, wanted_rad: float, step_s: float) -> float:
    limit_rad = turbofan.rate_rad_s * step_s
    change_rad = (wanted_rad - angle_rad) * settled_share(step_s / _NOZZLE_LAG_S)
    return angle_rad + clamp(change_rad, -limit_rad, limit_rad)


@kernel
def _turn_nozzle(
    aircraft: AircraftRow, turbofan: TurbofanRow, commands: Table[CommandRow], step_s: float
) -> None:
    """A thrust below zero is the inlet's drag, which no nozzle turns."""
    travel_rad = _nozzle_travel_rad(aircraft, turbofan)
    up_rad = travel_rad * clamp(commands[turbofan.up_command].value, -1.0, 1.0)
    right_rad = travel_rad * clamp(commands[turbofan.right_command].value, -1.0, 1.0)
    turbofan.up_rad = _swung_rad(turbofan, turbofan.up_rad, up_rad, step_s)
    turbofan.right_rad = _swung_rad(turbofan, turbofan.right_rad, right_rad, step_s)
    turned = unit(Vec(1.0, -math.tan(turbofan.right_rad), math.tan(turbofan.up_rad)))
    direction = turned if turbofan.thrust_n > 0.0 else FORWARD
    turbofan.force_n = turbofan.axes @ direction * turbofan.thrust_n


@kernel
def nozzle_power_n_m(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> Vec:
    """The moment that the nozzles add to each full stick."""
    total_n_m = ZERO
    for turbofan in aircraft[TurbofanRow]:
        aside_n = max(turbofan.thrust_n, 0.0) * _nozzle_travel_rad(aircraft, turbofan)
        lever_n_m = (turbofan.exit_m - body.cg_m) * aside_n
        for push, command in ((DOWN, turbofan.up_command), (-RIGHT, turbofan.right_command)):
            mix = tables[CommandRow][command].mix
            x, y, z = cross(lever_n_m, turbofan.axes @ push)
            total_n_m += Vec(x * mix.roll, y * mix.pitch, z * mix.yaw)
    return total_n_m


@system(TurbofanRow)
def load_turbofans(tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow) -> None:
    for turbofan in aircraft[TurbofanRow]:
        piece = tables.pieces[turbofan.piece]
        if piece.body == body.index:
            piece.load += force_at(turbofan.exit_m - body.cg_m, turbofan.force_n)


@system(TurbofanRow)
def read_jets(tables: Tables, aircraft: AircraftRow, reading: ReadingRow) -> None:
    """Several engines give their mean."""
    turbofans = aircraft[TurbofanRow]
    reading.spool = reading.afterburner = reading.nozzle_up_deg = reading.nozzle_right_deg = 0.0
    reading.vectoring = 0.0
    for turbofan in turbofans:
        if _nozzle_travel_rad(aircraft, turbofan) > 0.0:
            reading.vectoring = 1.0
        share, right = 1.0 / len(turbofans), turbofan.axes.y.y
        reading.thrust_n += turbofan.thrust_n
        reading.spool += share * turbofan.running * lerp(_IDLE_SPEED, 1.0, turbofan.spool)
        reading.afterburner += share * turbofan.afterburner
        reading.nozzle_up_deg += share * math.degrees(turbofan.up_rad)
        reading.nozzle_right_deg += share * right * math.degrees(turbofan.right_rad)
