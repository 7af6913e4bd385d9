import numpy as np
import pytest
from pytest import approx

from aircraft.spawn import load_bundle
from components.control.flight_controller import Mode
from components.flight.level_of_detail import LevelOfDetailRow
from components.flight.start import Start
from components.world.weather import Wind
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from tests.support import Flight, aeroplanes

HIGH = {"height_m": 1500}
CHEAP = HIGH | {"cheap_beyond_m": 0}
GUSTY = Wind(speed_m_s=4, turbulence="light")


def weave(flight):
    for roll, pitch in ((0, 0), (0.6, 0.2), (-0.6, -0.2), (0, 0.1)):
        flight.fly(4, mode=Mode.ASSIST, roll=roll, pitch=pitch)
    return flight


@pytest.mark.parametrize("name", aeroplanes())
def test_it_flies_much_as_the_full_model_does(name):
    full, cheap = (weave(Flight(name, start)) for start in (HIGH, CHEAP))
    assert not full.history("cheap").any() and cheap.history("cheap").mean() > 0.9
    assert cheap.history("airspeed_m_s") == approx(full.history("airspeed_m_s"), rel=0.04)
    assert cheap.history("roll_deg") == approx(full.history("roll_deg"), abs=4)
    flown_m = 16 * full["airspeed_m_s"]
    for axis in ("north_m", "east_m", "height_m"):
        assert cheap[axis] == approx(full[axis], abs=0.02 * flown_m)
    assert 1 - cheap["charge"] == approx(1 - full["charge"], rel=0.05)
    assert cheap["fuel_kg"] == approx(full["fuel_kg"], rel=1e-3)


@pytest.mark.parametrize("name", aeroplanes())
def test_a_change_of_model_makes_no_jump(name):
    """Each way, many times, while it weaves through gusts."""
    flight, states = Flight(name, CHEAP, wind=GUSTY), []
    row, step_s = flight.tables[LevelOfDetailRow][0], flight.tables.step_s
    for step in range(1500):
        row.beyond_m = 1e7 if step % 190 > 170 else 0
        flight.fly(step_s, mode=Mode.ASSIST, roll=np.sin(step / 90), pitch=0.3 * np.sin(step / 70))
        states.append((row.is_on, flight.body.motion, flight.body.load_g))
    changes = [index for index in range(1, 1490) if states[index][0] != states[index - 1][0]]
    assert len(changes) > 10
    for index in changes:
        (_, earlier, _), (_, before, was_g), (_, after, load_g) = states[index - 1 : index + 2]
        assert np.linalg.norm(load_g - was_g) < 0.1
        for first, second, third, most in zip(earlier, before, after, (2e-3, 2e-4, 0.01, 0.04)):
            assert np.add(third, first) - 2 * np.array(second) == approx(0, abs=most)


def test_it_is_on_the_full_model_near_the_ground_and_crashes_on_it():
    flight = Flight("trainer", {"height_m": 120, "cheap_beyond_m": 0}).fly(2).fly(14, pitch=-0.15)
    is_cheap = flight.history("cheap") == 1
    assert is_cheap.any() and flight.history("height_m")[is_cheap].min() > 12
    assert flight.outcome == "crashed" and flight.broken


def test_only_a_distant_aircraft_is_cheap():
    flight = Flight("trainer", {"height_m": 100, "cheap_beyond_m": 200}).fly(30)
    distances_m = np.hypot(flight.history("north_m"), flight.history("height_m"))
    assert distances_m[flight.history("cheap") == 1].min() == approx(210, abs=10)


def test_a_stall_or_damage_calls_for_the_full_model():
    flight = Flight("trainer", CHEAP).fly(2)
    assert flight["cheap"] and not flight.fly(1.5, pitch=1, throttle=0)["cheap"]
    flight = Flight("trainer", CHEAP).sever("nose-wheel").fly(5)
    assert flight.broken == ["nose-wheel"] and not flight.history("cheap").any()


def test_two_that_meet_head_on_are_on_the_full_model_and_collide():
    simulation = Simulation([load_bundle("trainer")] * 2, load_field("flat"))
    starts = [Start(**CHEAP), Start(**CHEAP, heading_deg=180, spot_m=(100, 0))]
    controls = [simulation.launch(start, slot) for slot, start in enumerate(starts)]
    stretch = simulation.run(np.tile(controls, (900, 1, 1)))
    hit_s = next(event.at_s for event in stretch.events if event.kind == "break")
    cheap_s = [frame.time_s for frame in stretch.frames if frame.readings(1)["cheap"]]
    assert hit_s - 0.7 < max(cheap_s) < hit_s - 0.3


@pytest.mark.parametrize("name", ["trainer", "warbird", "jet"])
def test_a_snapshot_of_it_carries_on_bit_for_bit(name):
    flight = Flight(name, CHEAP, wind=GUSTY).fly(2.04, mode=Mode.HOLD)
    other = Flight(name, HIGH, wind=GUSTY)
    other.simulation.restore(flight.simulation.snapshot())
    other.controls = flight.controls
    assert flight.fly(1).simulation.state_hash() == other.fly(1).simulation.state_hash()
    assert other["cheap"]
