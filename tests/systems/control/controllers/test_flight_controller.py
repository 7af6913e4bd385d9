import math

import numpy as np
import pytest
from pytest import approx

from components.control.flight_controller import Mode
from components.propulsion.propeller import RotorRow
from components.world.weather import Wind
from engine.analysis.bench import Bench
from engine.analysis.report import inspect_aircraft
from systems.bench.trim import find_trim
from tests.support import GROUND, Flight, entity_of, free, rig, shared, source_of

HOVER = {"height_m": 30}


def multirotor(count, kg=1.16, cells=4, shift_m=0.0):
    """Untuned, with spins that alternate round a ring. With three, the rear one leans."""
    motors = [
        {
            "id": f"motor-{index}",
            "position_m": [-0.2 * math.cos(at_rad), 0.2 * math.sin(at_rad), -0.03],
            "rotation_deg": [0, 90, 0],
            "mass": {"kg": 0.036},
            "motor": {"kv": 2400, "resistance_ohm": 0.07},
            "propeller": {
                "diameter_in": 5,
                "pitch_in": 4,
                "blades": 3,
                "spin": ("cw", "ccw")[index % 2],
            },
        }
        for index, at_rad in enumerate(np.linspace(0, math.tau, count, endpoint=False).tolist())
    ]
    if count == 3:
        motors[0]["tilt"] = {"toward": [0, -1, 0], "travel_deg": 30, "mix": {"yaw": 1}}
    frame = {"id": "frame", "mass": {"kg": kg - 0.3 - 0.036 * count}, "flight_controller": {}}
    pack = {"id": "pack", "position_m": [shift_m, 0, 0], "mass": {"kg": 0.3}}
    pack["battery"] = {"cells": cells, "capacity_mah": 4000}
    return rig(frame | {"hull": {"size_m": [0.25, 0.25, 0.04]}}, pack, *motors)


def of_twice_its_weight(count):
    thrust_kg = inspect_aircraft(multirotor(count)).thrust_to_weight * 1.16
    return multirotor(count, thrust_kg / 2)


def strayed_m(flight):
    places_m = np.column_stack([flight.history(k) for k in ("north_m", "east_m", "height_m")])
    return np.linalg.norm(places_m - places_m[0], axis=1).max()


@pytest.mark.parametrize(
    "aircraft", ["racing-quad", "camera-quad", "tiltrotor", "example", 3, 6, 8]
)
def test_it_holds_its_place_in_a_wind(aircraft):
    if aircraft == "example":
        aircraft = shared("examples/minimal-quad.json")
    bundle = multirotor(aircraft) if isinstance(aircraft, int) else aircraft
    for from_deg in (0, 110, 200):
        flight = Flight(bundle, HOVER, wind=Wind(speed_m_s=5, from_deg=from_deg))
        assert strayed_m(flight.fly(12, mode=Mode.HOLD)) < 0.5


def test_a_hover_is_trimmed_on_all_six_axes():
    lopsided = multirotor(3, shift_m=0.1)
    trim = find_trim(Bench(lopsided).tunnel)
    assert (trim.reason, trim.speed_m_s) == (None, 0)
    assert abs(trim.balance.bank_rad) > 0.005  # against the rear rotor's lean
    flight = Flight(lopsided, HOVER).fly(0.3)
    assert max(abs(flight.history(rate)).max() for rate in ("p_deg_s", "q_deg_s", "r_deg_s")) < 8
    assert "not enough to hover" in find_trim(Bench(multirotor(4, kg=9)).tunnel).reason


def test_a_hexacopter_holds_its_height_on_five_motors():
    flight = Flight(of_twice_its_weight(6), HOVER).fly(1, mode=Mode.HOLD)
    assert flight.sever("motor-2").fly(20).broken[0] == "motor-2"
    assert np.abs(flight.history("height_m") - 30).max() < 2


def test_a_quad_that_loses_a_motor_falls():
    flight = Flight(of_twice_its_weight(4), HOVER).fly(1, mode=Mode.HOLD)
    assert flight.sever("motor-2").fly(15).outcome == "crashed"


@pytest.mark.parametrize(("stick", "rate"), [("roll", "p_deg_s"), ("pitch", "q_deg_s")])
def test_the_racing_quad_flips_and_recovers(stick, rate):
    flight = Flight("racing-quad", HOVER).fly(360 / 650, **{stick: 1}).fly(0.5, **{stick: 0})
    assert flight.history(rate).sum() / 30 == approx(360, abs=25)
    assert max(abs(flight["roll_deg"]), abs(flight["pitch_deg"])) < 25
    flight.fly(4, mode=Mode.HOLD)
    fall_m = 9.81 * (360 / 650 + 0.5) ** 2 / 2  # a flip's thrust cancels itself; then it brakes
    assert (
        flight["ground_speed_m_s"] < 0.3 and flight["height_m"] > HOVER["height_m"] - 1.5 * fall_m
    )


def test_angle_mode_rights_it_from_upside_down_and_leans_it_by_the_stick():
    flight = Flight("racing-quad", free(100, attitude_deg=(180, 0, 0)))
    assert flight.fly(1.5, mode=Mode.ASSIST, throttle=0.25)["roll_deg"] == approx(0, abs=2)
    assert flight.fly(1.5, roll=0.5)["roll_deg"] == approx(25, abs=2)


def test_in_position_mode_it_takes_off_follows_the_sticks_and_lands():
    flight = Flight("camera-quad", GROUND).fly(1, throttle=0.5)
    assert flight.outcome == "landed"
    assert flight.fly(3, throttle=1)["climb_m_s"] == approx(3, abs=0.2)
    assert flight.fly(4, throttle=0.5, pitch=-1)["ground_speed_m_s"] == approx(7, abs=0.3)
    assert flight.fly(3, pitch=0, yaw=0.5)["r_deg_s"] == approx(45, abs=3)
    flight.fly(14, yaw=0, throttle=0.15).fly(2, throttle=0)
    assert (flight.outcome, flight.broken, flight["rpm"] < 3000) == ("landed", [], True)


@pytest.mark.parametrize("turbulence", ["none", "light"])
def test_the_tiltrotor_goes_to_cruise_and_back(turbulence):
    flight = Flight("tiltrotor", HOVER, wind=Wind(turbulence=turbulence)).fly(15, aux1=1)
    assert flight["conversion"] == 1 and flight["airspeed_m_s"] > 12
    assert flight.tables[RotorRow][2].thrust_n < 0.1
    assert flight.fly(3, roll=1)["roll_deg"] == approx(30, abs=4)
    flight.fly(18, roll=0, aux1=0)
    assert flight["conversion"] == 0 and flight["ground_speed_m_s"] < 0.5
    assert flight.history("height_m").min() > 25


def test_a_transition_that_is_too_low_or_too_slow_is_given_up_until_asked_for_again():
    low = (
        Flight("tiltrotor", {"height_m": 3}).fly(1, aux1=1).fly(3, throttle=1).fly(1, throttle=0.5)
    )
    assert low["height_m"] > 8 and not low.history("conversion").any()
    assert low.fly(0.1, aux1=0).fly(1, aux1=1)["conversion"] > 0.2

    source = source_of("tiltrotor")
    controller = entity_of(source, "fuselage")["flight_controller"]
    controller["transition"] = {"airspeed_m_s": 40, "timeout_s": 5}
    slow = Flight(rig(*source["entities"]), HOVER).fly(20, aux1=1)
    assert slow.history("conversion").max() == 0.5 and slow["ground_speed_m_s"] < 0.5


def test_the_tiltrotor_can_start_on_its_wings():
    flight = Flight("tiltrotor", HOVER | {"speed_m_s": 14}).fly(5)
    assert (flight["conversion"], flight["height_m"]) == approx((1, 30), abs=0.3)
