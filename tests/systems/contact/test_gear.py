import math

import numpy as np
import pytest
from pytest import approx

from aircraft.registry import AIRCRAFT
from components.base.math.scalars import GRAVITY_M_S2
from components.world.weather import Wind
from tests.support import GROUND, Flight, entity_of, field_of, free, rig, source_of

PLACES = [
    ({}, Wind()),
    *(({"slope": {"deg": 5, "down_toward_deg": deg}}, Wind()) for deg in (0, 90, 225)),
    *(({}, Wind(speed_m_s=3, from_deg=deg, shear=False)) for deg in (0, 90, 180, 270)),
]


def trainer_with(**wheel):
    source = source_of("trainer")
    for name in ("nose-wheel", "main-wheel"):
        entity_of(source, name)["wheel"] |= wheel
    return rig(*source["entities"])


def taildragger(tail):
    source = source_of("trainer")
    entity_of(source, "main-wheel")["position_m"][0] = 0.02
    parts = [entity for entity in source["entities"] if entity["id"] != "nose-wheel"]
    return rig(*parts, {"id": "tail", "position_m": [-0.74, 0, 0.05], "mass": {"kg": 0.005}} | tail)


@pytest.mark.parametrize("aircraft", AIRCRAFT.names())
def test_a_parked_aircraft_stays_put_on_a_slope_and_in_a_wind(aircraft):
    for place, wind in PLACES:
        field = field_of(cover="asphalt", **place)
        flight = Flight(aircraft, GROUND | {"dolly": False}, field, wind=wind).fly(5, brakes=1)
        before_m = flight.body.motion.position_m
        flight.simulation.run(np.tile(flight.controls, (60 * 120, 1)), track=False)
        assert math.dist(flight.body.motion.position_m, before_m) < 1e-3, (place, wind)
        assert flight.outcome == "landed"


def test_an_unbraked_trainer_rolls_downhill():
    flight = Flight("trainer", GROUND, field_of(cover="asphalt", slope={"deg": 5})).fly(2)
    slope_rad = math.radians(5)
    pull_m_s2 = GRAVITY_M_S2 * (math.sin(slope_rad) - 0.025 * math.cos(slope_rad))
    assert flight["north_m"] == approx(pull_m_s2 * 2**2 / 2, rel=0.05)


def test_softer_ground_slows_a_take_off_run_and_shakes_it():
    runs = [
        Flight("trainer", GROUND, field_of(cover=cover)).fly(1.2, throttle=0.7)
        for cover in ("asphalt", "dirt", "grass", "rough")
    ]
    speeds_m_s = [run["ground_speed_m_s"] for run in runs]
    assert speeds_m_s == sorted(speeds_m_s, reverse=True)
    assert runs[-1].history("load_g").std() > 5 * runs[0].history("load_g").std()


@pytest.mark.parametrize("stick", [-1, 1])
def test_a_tail_wheel_steers_the_sticks_way(stick):
    bundle = taildragger({"wheel": {"radius_m": 0.012, "steering_deg": 25}})
    assert Flight(bundle, GROUND).fly(2, throttle=0.25, yaw=stick)["yaw_deg"] * stick > 15


def test_a_swerve_grows_into_a_ground_loop_only_on_a_castor():
    def swerve_deg(castor):
        flight = Flight(taildragger({"wheel": {"radius_m": 0.012, "castor": castor}}), GROUND)
        flight.set_going(velocity_m_s=(3, 0, 0), rate_rad_s=(0, 0, 1.5))
        return np.unwrap(flight.fly(1.5).history("yaw_deg"), period=360)[-1]

    assert swerve_deg(castor=True) > 90 > 3 * swerve_deg(castor=False)


def test_a_skid_carries_the_tail_and_drags():
    def coasted_m(tail):
        flight = Flight(taildragger(tail), GROUND)
        assert flight["pitch_deg"] > 8
        return flight.set_going(velocity_m_s=(2, 0, 0)).fly(8)["north_m"]

    assert coasted_m({"skid": {}}) < 0.6 * coasted_m({"wheel": {"radius_m": 0.012}})


def test_hard_braking_noses_a_taildragger_over():
    flight = Flight(taildragger({"skid": {}}), GROUND).set_going(velocity_m_s=(6, 0, 0))
    assert flight.fly(3, brakes=1).history("pitch_deg").min() < -10


def test_retracts_take_their_time_and_shed_their_drag():
    clean, lowered = (Flight(trainer_with(retract_s=2), {"height_m": 100}) for _ in range(2))
    assert lowered.fly(1, gear=1)["gear_up"] == approx(0.5, abs=0.03)
    assert (clean.fly(21)["gear_up"], lowered.fly(20)["gear_up"]) == approx((1, 0), abs=1e-6)
    assert clean.energy_j() > lowered.energy_j() + 10


def test_a_landing_with_the_gear_up_is_on_the_belly():
    flight = Flight(trainer_with(retract_s=0.2), {"height_m": 2}, field_of(cover="grass"))
    assert flight.fly(12, gear=0, throttle=0)["height_m"] < 0.1
    assert flight.verdict.cause == "landed with the gear up"


@pytest.mark.parametrize("aircraft", ["flying-wing", "park-jet"])
def test_a_model_with_no_gear_takes_off_from_a_dolly_and_leaves_it_behind(aircraft):
    flight = Flight(aircraft, GROUND)
    while flight["height_m"] < 3 and flight.simulation.time_s < 10:
        flight.fly(0.1, throttle=1, pitch=0.5 * (flight["airspeed_m_s"] > 10 > flight["pitch_deg"]))
    flight.fly(0.6, pitch=0)
    assert [event.kind for event in flight.events] == ["takeoff", "release"]
    assert flight["mass_kg"] == approx(Flight(aircraft, free())["mass_kg"])
