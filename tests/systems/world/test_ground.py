import numpy as np
import pytest
from pytest import approx

from components.base.math.scalars import GRAVITY_M_S2
from tests.support import GROUND, Flight, free, lump, rig

TYRE_GRIP, SLIDING_GRIP, ROLLING_RESISTANCE = 0.8, 0.55, 0.025


def cart(**wheel):
    """Two kilograms on four wheels."""
    wheels = (
        {
            "id": name,
            "position_m": [x_m, 0.3, 0.1],
            "mirror": True,
            "wheel": {"radius_m": 0.01} | wheel,
        }
        for name, x_m in (("front", 0.4), ("rear", -0.4))
    )
    return rig(lump(2, (0.8, 0.5, 0.05)), *wheels)


def test_springs_sag_by_weight_over_stiffness():
    flight = Flight(cart(spring_n_m=1000), GROUND).fly(1)
    sag_m = 2 * GRAVITY_M_S2 / 4000
    assert flight.simulation.frame().wheels_m == approx([sag_m] * 4, rel=1e-4)
    assert (flight["height_m"], flight["load_g"]) == approx((0.11 - sag_m, 1), rel=1e-4)


@pytest.mark.parametrize(
    ("bundle", "speed_m_s", "brakes", "friction"),
    [
        (cart(), 10, 1, TYRE_GRIP),
        (cart(), 1, 0, ROLLING_RESISTANCE),
        (rig(lump()), 10, 0, SLIDING_GRIP),
    ],
    ids=["braked", "rolling", "sliding"],
)
def test_stopping_distance(bundle, speed_m_s, brakes, friction):
    flight = Flight(bundle, GROUND).set_going(velocity_m_s=(speed_m_s, 0, 0)).fly(6, brakes=brakes)
    assert flight["north_m"] == approx(speed_m_s**2 / (2 * friction * GRAVITY_M_S2), rel=0.015)
    assert flight["ground_speed_m_s"] < 1e-6


@pytest.mark.parametrize("stick", [-1, 1])
def test_the_rudder_stick_steers(stick):
    flight = Flight("trainer", GROUND).fly(1.5, throttle=0.3, yaw=stick)
    assert flight["yaw_deg"] * stick > 15


def test_a_dropped_box_never_sinks_in_or_gains_energy_and_comes_to_rest_on_a_face():
    flight = Flight(rig(lump()), free(3, attitude_deg=(25, 40, 0), rates_deg_s=(200, -300, 100)))
    energies_j = [flight.fly(1 / 30).energy_j() for _ in range(150)]
    assert np.diff(energies_j).max() < 0.01
    assert flight.history("height_m").min() > 0.0498
    assert min(abs(flight["height_m"] - half_m) for half_m in (0.05, 0.1, 0.15)) < 2e-4
    assert flight["ground_speed_m_s"] < 1e-6
