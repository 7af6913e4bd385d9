import pytest
from pytest import approx

from components.world.weather import Wind
from systems.world.atmosphere import atmosphere
from tests.support import Flight


@pytest.mark.parametrize(
    ("altitude_m", "density_kg_m3", "temperature_k"),
    [
        (0, 1.2250, 288.150),
        (1000, 1.1117, 281.651),
        (9144, 0.45904, 228.799),
        (15000, 0.19476, 216.650),
        (25000, 0.040084, 221.552),
        (40000, 0.0039957, 250.350),
    ],
)
def test_the_us_standard_atmosphere_of_1976(altitude_m, density_kg_m3, temperature_k):
    air = atmosphere(altitude_m)
    assert (air.density_kg_m3, air.temperature_k) == approx(
        (density_kg_m3, temperature_k), rel=1e-4
    )


def test_a_steady_wind_only_carries_the_aircraft_along():
    calm = Flight("trainer").fly(5, pitch=0.1)
    windy = Flight("trainer", wind=Wind(speed_m_s=6, from_deg=270)).fly(5, pitch=0.1)
    assert windy["east_m"] - calm["east_m"] == approx(30, abs=1e-3)
    assert windy["airspeed_m_s"] == approx(calm["airspeed_m_s"], abs=1e-4)


def test_gusts_follow_the_seed():
    first, other, again = (
        Flight("trainer", wind=Wind(turbulence="moderate"), seed=seed).fly(1).body.motion
        for seed in (1, 2, 1)
    )
    assert first == again != other
