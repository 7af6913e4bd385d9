"""The standard atmosphere."""

import math

from components.base.jit.kernel import kernel
from components.base.math.scalars import GRAVITY_M_S2, clamp
from components.world.weather import Atmosphere

_GAS_J_KG_K = 287.05287
_EARTH_RADIUS_M = 6356766.0
# US Standard Atmosphere 1976: each layer's base, temperature and pressure there, and lapse rate.
_LAYERS = (
    (0.0, 288.15, 101325.0, -0.0065),
    (11000.0, 216.65, 22632.04, 0.0),
    (20000.0, 216.65, 5474.877, 0.001),
    (32000.0, 228.65, 868.0158, 0.0028),
    (47000.0, 270.65, 110.9058, 0.0),
)


@kernel
def atmosphere(altitude_m: float, warming_k: float = 0.0) -> Atmosphere:
    """A day that is warmer than standard keeps the standard pressure."""
    altitude_m = clamp(altitude_m, -5e3, 1e5)
    potential_m = altitude_m * _EARTH_RADIUS_M / (_EARTH_RADIUS_M + altitude_m)
    base_m, base_k, base_pa, lapse_k_m = _LAYERS[0]
    for layer in _LAYERS:
        if potential_m > layer[0]:
            base_m, base_k, base_pa, lapse_k_m = layer
    temperature_k = base_k + lapse_k_m * (potential_m - base_m)
    if lapse_k_m == 0.0:
        per_kelvin = (potential_m - base_m) / base_k
    else:
        per_kelvin = math.log(temperature_k / base_k) / lapse_k_m
    pressure_pa = base_pa * math.exp(-GRAVITY_M_S2 / _GAS_J_KG_K * per_kelvin)
    temperature_k += warming_k
    density_kg_m3 = pressure_pa / (_GAS_J_KG_K * temperature_k)
    sutherland = 1.458e-6 * temperature_k * math.sqrt(temperature_k) / (temperature_k + 110.4)
    return Atmosphere(density_kg_m3, sutherland / density_kg_m3, temperature_k)


SEA_LEVEL = atmosphere(0.0)

SEA_LEVEL_PA = 101325.0
_SEA_LEVEL_KG_K_M3 = SEA_LEVEL.density_kg_m3 * SEA_LEVEL.temperature_k
_SOUND_M_S_ROOT_K = 20.0468  # the root of 1.4 times the gas constant


@kernel
def pressure_ratio(air: Atmosphere) -> float:
    """To that at sea level."""
    return air.density_kg_m3 * air.temperature_k / _SEA_LEVEL_KG_K_M3


@kernel
def mach_of(air: Atmosphere, speed_m_s: float) -> float:
    return speed_m_s / (_SOUND_M_S_ROOT_K * math.sqrt(air.temperature_k))
