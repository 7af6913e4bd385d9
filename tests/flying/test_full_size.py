"""The warbird and the jet, flown by their sticks."""

import math

import numpy as np
import pytest
from pytest import approx

from components.control.autopilot import AutopilotRow, Leg
from components.control.flight_controller import Mode
from components.world.weather import Wind
from tests.support import GROUND, Flight, field_of, free


def aloft(name, speed_m_s, height_m=3000):
    return Flight(name, {"mode": "air", "height_m": height_m, "speed_m_s": speed_m_s})


def limited(value):
    return min(max(value, -1), 1)


@pytest.mark.parametrize(("name", "rotate_m_s"), [("warbird", 42), ("jet", 75)])
def test_it_takes_off_from_the_long_runway_in_a_crosswind(name, rotate_m_s):
    flight = Flight(name, GROUND, "mesa", wind=Wind(speed_m_s=3, from_deg=0))
    assert (flight["north_m"], flight["east_m"]) == approx((-220, -1270), abs=1)
    assert flight["gear_up"] == 0
    while flight["height_m"] < 30 and flight.simulation.time_s < 45:
        wanted_deg = 9 if flight["airspeed_m_s"] > rotate_m_s else 5 * (name == "warbird")
        heading_deg = 90 + 0.5 * (flight["north_m"] + 220)
        flight.fly(
            0.05,
            throttle=1,
            roll=limited(-0.06 * flight["roll_deg"] - 0.01 * flight["p_deg_s"]),
            pitch=limited(0.06 * (wanted_deg - flight["pitch_deg"]) - 0.02 * flight["q_deg_s"]),
            yaw=limited(0.08 * (heading_deg - flight["yaw_deg"]) - 0.08 * flight["r_deg_s"]),
        )
    assert (flight.outcome, flight.broken) == ("flying", [])
    assert flight["height_m"] >= 30 and flight["east_m"] < 1300
    is_rolling = flight.history("height_m") < 2.5
    assert flight.history("north_m")[is_rolling] == approx(-220, abs=8)


@pytest.mark.parametrize("name", ["warbird", "jet"])
def test_the_autopilot_clears_the_mesas_and_stops_on_the_long_runway(name):
    flight = Flight(name, GROUND, "mesa", wind=Wind(speed_m_s=3, from_deg=180))
    flight.simulation.run(
        np.tile(flight.controls._replace(mode=Mode.CIRCUIT), (600 * 120, 1)), track=False
    )
    assert flight.tables[AutopilotRow][0].leg is Leg.ROLLOUT
    assert flight.outcome == "landed" and len(flight.bodies) == 1
    assert flight["ground_speed_m_s"] < 0.05
    assert flight["north_m"] == approx(-220, abs=3) and abs(flight["east_m"]) < 1300


@pytest.mark.parametrize("name", ["warbird", "jet"])
@pytest.mark.parametrize("speed_m_s", [90, 140])
def test_the_autopilot_recovers_from_an_inverted_dive_and_holds_its_height(name, speed_m_s):
    start = free(
        3000, velocity_m_s=(0.87 * speed_m_s, 0, speed_m_s / 2), attitude_deg=(170, -30, 0)
    )
    flight = Flight(name, start).fly(30, mode=Mode.PANIC, gear=0)
    height_m = flight["height_m"]
    assert flight.fly(40, mode=Mode.HOLD)["height_m"] == approx(height_m, abs=3)
    assert flight.broken == [] and abs(flight["roll_deg"]) < 2


def test_with_no_rudder_the_warbirds_torque_leans_it_and_swings_it_off_the_runway():
    flight = Flight("warbird", GROUND).fly(5, throttle=1)
    assert flight.history("roll_deg")[:60].min() < -0.5 and flight["yaw_deg"] < -4


def test_the_warbirds_brakes_stop_it_without_nosing_it_over():
    distances_m = []
    for brakes in (0, 1):
        flight = Flight("warbird", GROUND).set_going(velocity_m_s=(12, 0, 0))
        distances_m.append(flight.fly(10, brakes=brakes, pitch=1)["north_m"])
    assert flight["ground_speed_m_s"] < 0.01 and flight.history("pitch_deg").min() > 9
    assert distances_m[1] < distances_m[0] / 2


@pytest.mark.parametrize("cover", ["grass", "asphalt"])
def test_a_belly_landing_slides_to_a_stop(cover):
    start = {"mode": "air", "height_m": 1.6, "speed_m_s": 43}
    flight = Flight("warbird", start, field_of(cover=cover)).fly(30, throttle=0)
    assert flight.verdict.cause == "landed with the gear up"
    assert flight.broken == ["propeller.propeller"]
    assert flight["ground_speed_m_s"] < 0.01 and 100 < flight["north_m"] < 400
    assert abs(flight["roll_deg"]) < 10 and abs(flight["pitch_deg"]) < 10


def test_the_warbirds_ailerons_stiffen_with_speed():
    def helix_rad(speed_m_s):
        flight = aloft("warbird", speed_m_s, 300).fly(1.2, roll=1)
        return math.radians(flight.history("p_deg_s").max()) * 11.25 / (2 * speed_m_s)

    assert helix_rad(80) == approx(0.085, rel=0.1)
    assert helix_rad(120) / helix_rad(80) == approx((91 / 120) ** 2, rel=0.15)


def test_a_full_pull_stalls_the_warbird_when_slow_and_takes_a_wing_off_in_a_dive():
    assert aloft("warbird", 90).fly(2, pitch=1).broken == []
    dive = Flight("warbird", free(3000, velocity_m_s=(160, 0, 60), attitude_deg=(0, -21, 0)))
    assert dive.fly(2, pitch=1).broken[0] in ("wing.left", "wing.right")
    assert dive.history("load_g").max() == approx(10, rel=0.1)


@pytest.mark.parametrize(
    ("speed_m_s", "height_m"), [(75, 3000), (150, 3000), (220, 3000), (330, 3000), (250, 10_000)]
)
@pytest.mark.parametrize("nozzle", [0, 1])
def test_full_stick_takes_the_jet_to_its_limits_and_no_further(speed_m_s, height_m, nozzle):
    flight = aloft("jet", speed_m_s, height_m).fly(10, pitch=1, throttle=1, aux1=nozzle)
    assert max(flight.history("alpha_deg").max() / 25, flight.history("load_g").max() / 9) > 0.93
    flight.fly(4, pitch=-1).fly(5, pitch=1).fly(4, roll=1)
    assert -10 < flight.history("alpha_deg").min() <= flight.history("alpha_deg").max() < 25
    assert -3 < flight.history("load_g").min() <= flight.history("load_g").max() < 9
    assert flight.broken == []


def test_centred_sticks_hold_one_g_and_no_roll_rate():
    flight = aloft("jet", 150).fly(0.5, pitch=0.3, roll=0.5, yaw=0.5).fly(8, pitch=0, roll=0, yaw=0)
    assert flight["roll_deg"] > 10
    assert (flight["load_g"], flight["p_deg_s"]) == (approx(1, abs=0.01), approx(0, abs=0.3))


@pytest.mark.parametrize(("pitch", "seconds"), [(1, 6), (0.3, 1)])
def test_the_jet_departs_with_its_fly_by_wire_off(pitch, seconds):
    on, off = (
        aloft("jet", 120).fly(seconds, pitch=pitch, aux2=aux2).fly(25, pitch=0) for aux2 in (0, 1)
    )
    assert on.history("alpha_deg").max() < 25 < 45 < off.history("alpha_deg").max()


def test_the_jets_airbrake_slows_it():
    clean, braked = (aloft("jet", 200).fly(8, airbrake=airbrake) for airbrake in (0, 1))
    assert braked["airspeed_m_s"] < clean["airspeed_m_s"] - 10


def test_the_jet_needs_its_afterburner_to_pass_the_speed_of_sound():
    dry, wet = (aloft("jet", 270, 9000).fly(90, throttle=throttle) for throttle in (0.77, 1))
    assert dry["mach"] < 1.03 and wet["mach"] > 1.25
    assert np.ptp(wet.history("fuel_kg")) > 3 * np.ptp(dry.history("fuel_kg"))
