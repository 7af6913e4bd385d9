"""Glow and petrol engines. Speeds and torques are in shares of those at the greatest power."""

import math

from components.base.kernel import kernel
from components.base.scalars import clamp, lerp, smoothstep
from components.engine import Engine, EngineRow
from components.part import AircraftRow
from components.propeller import RotorRow
from systems.control.servos import mixed
from systems.physics.airframe import Airframe
from systems.physics.atmosphere import SEA_LEVEL, atmosphere
from systems.physics.tables import Tables

_STALLING_SPEED = 0.05


def pack_engines(airframe: Airframe, rotors: dict[int, int]) -> None:
    for part, engine in airframe.having(Engine):
        rated_rad_s = engine.rpm * math.pi / 30
        row = EngineRow(
            rotor=rotors[part.index],
            mix=engine.mix.gains(),
            rated_n_m=engine.power_w / rated_rad_s,
            rated_rad_s=rated_rad_s,
            idle_charge=(_friction(engine.idle) + engine.idle**2) / _firing(engine.idle),
        )
        airframe.packing.add(row)
        airframe.packing.rows(RotorRow)[row.rotor].speed_rad_s = engine.idle * rated_rad_s


@kernel
def _friction(speed: float) -> float:
    """An estimate."""
    return 0.04 + 0.3 * speed


@kernel
def _firing(speed: float) -> float:
    """With a full charge. Less friction, it is a parabola whose power peaks at the rated speed."""
    return max(1.0 + speed - speed * speed + _friction(speed), 0.0)


@kernel
def fire_engines(tables: Tables, aircraft: AircraftRow) -> None:
    """An engine that has been stopped stays stopped."""
    for engine in tables.engines[aircraft.engines]:
        rotor = tables.rotors[engine.rotor]
        altitude_m = (
            tables.ground.elevation_m - tables.bodies[aircraft.pieces.start].motion.position_m.z
        )
        air = atmosphere(altitude_m, tables.ground.warming_k)
        thinning = air.density_kg_m3 / SEA_LEVEL.density_kg_m3
        throttle = clamp(mixed(engine.mix, aircraft.controls), 0.0, 1.0)
        speed = rotor.speed_rad_s / engine.rated_rad_s
        charge = lerp(engine.idle_charge, thinning, throttle**1.5)
        charge *= smoothstep(0.5 * _STALLING_SPEED, _STALLING_SPEED, speed)
        rotor.is_driven = charge > 0.0
        rotor.drive_n_m = engine.rated_n_m * (charge * _firing(speed) - _friction(speed))
        rotor.drive_stiffness_n_m_s = engine.rated_n_m / engine.rated_rad_s * (0.3 + charge * speed)
