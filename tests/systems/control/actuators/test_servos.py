import math

from pytest import approx

from components.control.channels import ReceiverRow
from tests.support import Flight, free, lump, rig


def elevons(**control):
    control = {"mix": {"pitch": -1, "roll": -1}, "travel_deg": 20} | control
    surface = {"span_m": 0.5, "root_chord_m": 0.2, "controls": [control]}
    return Flight(rig(lump(), {"id": "wing", "mirror": True, "surface": surface}), free())


def angles_deg(flight):
    return [math.degrees(angle_rad) for angle_rad in flight.simulation.frame().servos_rad]


def test_a_mix_saturates_at_full_travel():
    assert angles_deg(elevons().fly(0.5, pitch=1, roll=0.5)) == approx([-20, -10], abs=1e-4)


def test_differential_takes_from_the_side_that_goes_down():
    assert angles_deg(elevons(differential=0.4).fly(0.5, roll=1)) == approx([-20, 12], abs=1e-4)


def test_speed_and_travel_come_through_the_horn():
    servo = {"seconds_per_60_deg": 0.6, "travel_deg": 30, "horn_ratio": 0.5, "lag_s": 0.001}
    flight = elevons(servo=servo)
    assert angles_deg(flight.fly(0.1, pitch=-1)) == approx([5, 5])
    assert angles_deg(flight.fly(1)) == approx([15, 15])


def test_a_small_move_is_a_first_order_lag():
    flight = elevons(servo={"lag_s": 0.1}).fly(0.1, pitch=-0.5)
    assert angles_deg(flight) == approx([10 * (1 - 1 / math.e)] * 2)


def test_a_trim_leaves_full_travel():
    flight = elevons()
    flight.tables[ReceiverRow][0].trim = (0, 0.3, 0)
    found = [angles_deg(flight.fly(0.5, pitch=stick))[0] for stick in (0, 1, -1)]
    assert found == approx([-6, -20, 20], abs=1e-4)
