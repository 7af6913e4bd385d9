import math

import numpy as np
import pytest
from pytest import approx

from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from components.base.math.vectors import Vec
from components.control.autopilot import AutopilotRow, Leg
from components.control.flight_controller import Mode
from components.flight.external_force import ExternalForceRow
from components.propulsion.propeller import RotorRow
from components.world.weather import Wind
from tests.support import Flight, entity_of, field_of, free, rig, source_of


def bundle_of(name):
    if name != "rudder-only":
        return load_bundle(name)
    source = source_of("trainer")
    entity_of(source, "wing")["surface"] |= {"controls": [], "dihedral_deg": 10}
    return rig(*source["entities"])


def usual_start(bundle):
    if any(entity.wheel or entity.flight_controller for entity in bundle.entities):
        return {"mode": "ground"}
    return {"mode": "hand" if any(entity.motor for entity in bundle.entities) else "bungee"}


@pytest.mark.parametrize("from_deg", [90, 270])
@pytest.mark.parametrize("name", [*AIRCRAFT.names(), "rudder-only"])
def test_it_flies_a_circuit_to_an_unbroken_landing_in_a_crosswind(name, from_deg):
    bundle = bundle_of(name)
    flight = Flight(bundle, usual_start(bundle), wind=Wind(speed_m_s=3, from_deg=from_deg))
    memory, turns_deg = flight.tables[AutopilotRow][0], []
    while not (memory.leg is Leg.ROLLOUT and flight["ground_speed_m_s"] < 0.05):
        flight.simulation.run(
            np.tile(flight.controls._replace(mode=Mode.CIRCUIT), (110, 1)), track=False
        )
        turns_deg.append(flight.fly(1 / 12, mode=Mode.CIRCUIT)["yaw_deg"])
        assert flight.outcome != "crashed" and flight.simulation.time_s < 900
    assert len(flight.bodies) == 1 and not any(rotor.is_broken for rotor in flight.tables[RotorRow])
    assert np.ptp(np.unwrap(turns_deg, period=360)) > 300
    assert abs(flight["east_m"]) < 4 * max(flight.body.reach_m, 1)


@pytest.mark.parametrize("name", ["trainer", "aerobat", "flying-wing", "rudder-only"])
def test_the_assist_limits_the_bank_and_levels_it(name):
    flight = Flight(bundle_of(name), {"height_m": 100}).fly(8, mode=Mode.ASSIST, roll=1)
    assert flight["roll_deg"] == approx(45, abs=6) and flight.history("roll_deg").max() < 58
    flight.fly(6, roll=0).fly(5, pitch=1)
    assert abs(flight["roll_deg"]) < 5 and flight.history("stalled_share").max() < 0.1


@pytest.mark.parametrize("name", ["trainer", "park-jet"])
def test_it_holds_height_heading_and_speed_in_gusts(name):
    start = {"height_m": 80, "heading_deg": 60, "speed_m_s": 16}
    flight = Flight(name, start, wind=Wind(turbulence="light")).fly(40, mode=Mode.HOLD)
    assert flight.history("height_m") == approx(80, abs=2)
    assert flight.history("track_deg").mean() == approx(60, abs=1)
    assert flight.history("airspeed_m_s").mean() == approx(16, abs=0.3)


@pytest.mark.parametrize(("name", "close_m"), [("twin", 35), ("camera-quad", 3)])
def test_it_follows_waypoints(name, close_m):
    route = [(150, 0, 60), (150, 150, 40), (0, 100, 50)]
    flight = Flight(name, {}, field_of(waypoints=route)).fly(100, mode=Mode.WAYPOINTS)
    track_m = np.column_stack([flight.history(k) for k in ("north_m", "east_m", "height_m")])
    firsts = [np.flatnonzero(np.linalg.norm(track_m - at_m, axis=1) < close_m)[0] for at_m in route]
    assert firsts == sorted(firsts)


@pytest.mark.parametrize(
    "name", ["trainer", "aerobat", "glider", "park-jet", "racing-quad", "tiltrotor"]
)
def test_the_panic_button_recovers_from_any_attitude(name):
    dice = np.random.default_rng(4)
    for _ in range(5):
        start = free(
            100,
            velocity_m_s=dice.normal(0, 6, 3).tolist(),
            attitude_deg=dice.uniform(-180, 180, 3).tolist(),
            rates_deg_s=dice.normal(0, 150, 3).tolist(),
        )
        flight = Flight(name, start).fly(10, mode=Mode.PANIC)
        assert flight.broken == [] and flight.history("height_m").min() > 40, start
        assert abs(flight["roll_deg"]) < 6 and abs(flight["climb_m_s"]) < 1.5, start


def test_a_bungee_takes_the_glider_up_and_lets_go():
    flight = Flight("glider", {"mode": "bungee"}).fly(16)
    assert [event.kind for event in flight.events] == ["unhook"]
    assert flight.history("height_m").max() > 35 and flight["pull_north_n"] == 0


def test_an_outside_force_accelerates_by_newtons_law():
    pulled, alone = (
        Flight(rig({"id": "lump", "mass": {"kg": 2}}), free(rates_deg_s=(0, 0, 0)))
        for _ in range(2)
    )
    pulled.tables[ExternalForceRow][0].force_n = Vec(3.0, -4.0, 0.0)
    gained_m_s = pulled.fly(2).body.motion.velocity_m_s - alone.fly(2).body.motion.velocity_m_s
    assert math.dist(gained_m_s, (3, -4, 0)) < 1e-9
