"""The air as an aircraft's engines and controls meet it, from the state alone."""

import math
from typing import NamedTuple

from components.base.kernel import kernel, subroutine
from components.base.vectors import norm
from components.part import AircraftRow
from components.weather import Atmosphere
from systems.physics.atmosphere import SEA_LEVEL, atmosphere
from systems.physics.tables import Tables

SEA_LEVEL_PA = 101325.0
_SEA_LEVEL_KG_K_M3 = SEA_LEVEL.density_kg_m3 * SEA_LEVEL.temperature_k
_SOUND_M_S_ROOT_K = 20.0468  # the root of 1.4 times the gas constant


class AirData(NamedTuple):
    air: Atmosphere
    altitude_m: float
    speed_m_s: float
    dynamic_pa: float


@subroutine
def air_data(tables: Tables, aircraft: AircraftRow) -> AirData:
    body = tables.bodies[aircraft.pieces.start]
    altitude_m = tables.ground.elevation_m - body.motion.position_m.z
    air = atmosphere(altitude_m, tables.ground.warming_k)
    speed_m_s = norm(body.motion.velocity_m_s - body.wind_m_s)
    return AirData(air, altitude_m, speed_m_s, 0.5 * air.density_kg_m3 * speed_m_s**2)


@kernel
def pressure_ratio(air: Atmosphere) -> float:
    """To that at sea level."""
    return air.density_kg_m3 * air.temperature_k / _SEA_LEVEL_KG_K_M3


@kernel
def mach_of(air: Atmosphere, speed_m_s: float) -> float:
    return speed_m_s / (_SOUND_M_S_ROOT_K * math.sqrt(air.temperature_k))
