"""Which way an aeroplane swings on its take-off run, with the sticks left alone."""

import json
import math

import numpy as np
import pytest
from pytest import approx

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from components.aero.strip import StripRow
from components.control.channels import HANDS_OFF, ReceiverRow
from components.control.servo import ServoRow
from components.propulsion.propeller import RotorRow
from engine.analysis.bench import Bench
from systems.bench.trim import find_trim
from systems.bench.tunnel import air_velocity_m_s
from tests.flying.layouts import builders_design
from tests.flying.pilot import Pilot
from tests.support import GROUND, Flight, shared, source_of

TAIL_DRAGGERS = ("aerobat", "sport", "warbird")
NORTH = GROUND | {"heading_deg": 0}


def without_side_thrust(name, spin="cw"):
    if name == "ultrastick120":
        source = json.loads(shared("data/uav/ultrastick120/ultrastick120.json").read_text())
    else:
        source = source_of(name)
    for entity in source["entities"]:
        if "propeller" in entity:
            entity["rotation_deg"] = [*entity.get("rotation_deg", (0, 0))[:2], 0]
            entity["propeller"]["spin"] = spin
    return Bundle.parse(source, name)


def swing_deg(bundle, throttle):
    """To the right, when it leaves the ground or has run for twelve spans."""
    flight = Flight(bundle, NORTH)
    span_m, standing_m = flight.tables.aircraft[0].wing_span_m, flight["height_m"]
    for _ in range(200):
        flight.fly(0.1, throttle=throttle)
        has_run = math.hypot(flight["north_m"], flight["east_m"]) > 12 * span_m
        if has_run or flight["height_m"] > standing_m + 0.1 * span_m:
            break
    return np.unwrap([0, *flight.history("yaw_deg")], period=360)[-1]


@pytest.mark.parametrize("throttle", [0.6, 1])
@pytest.mark.parametrize("name", ["trainer", *TAIL_DRAGGERS, "ultrastick120"])
def test_it_swings_away_from_its_descending_blade(name, throttle):
    assert swing_deg(without_side_thrust(name, "cw"), throttle) < -4
    assert swing_deg(without_side_thrust(name, "ccw"), throttle) > 4


@pytest.mark.parametrize("seed", range(18))
def test_so_does_a_builders_design(seed):
    assert swing_deg(builders_design(seed), 0.6) < -4
    left_deg = swing_deg(builders_design(seed), 1)
    assert left_deg < -4
    assert swing_deg(builders_design(seed, "ccw"), 1) == approx(-left_deg, rel=0.02)


@pytest.mark.parametrize("name", ["trainer", *TAIL_DRAGGERS])
def test_a_bundled_aeroplane_swings_left_and_right_rudder_holds_it(name):
    assert swing_deg(load_bundle(name), 0.7) < -2
    pilot, rudders = Pilot(name, NORTH), []
    lifting_m_s = Bench(load_bundle(name)).tunnel.stall.speed_m_s
    for _ in pilot.until(lambda sees: sees.airspeed_m_s > lifting_m_s, 30):
        sees = pilot.sees
        heading_deg = (sees.yaw_deg + 180) % 360 - 180
        assert abs(heading_deg) < 5
        rudders.append(-0.1 * heading_deg - 0.03 * sees.r_deg_s)
        pilot.move(yaw=rudders[-1], throttle=0.8)
    assert np.mean(rudders) > 0


@pytest.mark.parametrize("name", ["trainer", *TAIL_DRAGGERS, "ultrastick120"])
def test_it_cruises_with_right_rudder(name):
    assert 0.005 < find_trim(Bench(without_side_thrust(name)).tunnel).balance.yaw < 0.1


def test_the_rudders_trim_does_not_steer_the_wheel():
    flight = Flight("trainer", NORTH).fly(0.5)
    *_, rudder, wheel = flight.tables[ServoRow]
    assert flight.tables.aircraft[0][ReceiverRow].trim.z > 0.01
    assert rudder.angle_rad > 0.004 and wheel.angle_rad == 0
    flight.fly(0.5, yaw=0.5)
    assert wheel.angle_rad == approx(math.radians(9))


@pytest.mark.parametrize("speed_m_s", [0, 6, 15])
@pytest.mark.parametrize("seed", range(6))
def test_the_surfaces_take_back_some_of_the_torque_but_not_all(seed, speed_m_s):
    tunnel = Bench(builders_design(seed)).tunnel
    load = tunnel.load(air_velocity_m_s(speed_m_s, 0), HANDS_OFF._replace(throttle=1.0))
    assert 0 < load.moment_n_m.x / tunnel.tables[RotorRow][0].load.moment_n_m.x < 0.7


def test_a_narrow_strip_is_not_held_in_a_stall_by_the_ground():
    flight = Flight(builders_design(14), NORTH).fly(3, throttle=0.45)
    assert max(strip.separation for strip in flight.tables[StripRow]) < 0.01
