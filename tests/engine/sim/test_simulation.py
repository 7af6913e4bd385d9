from functools import cache
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from components.control.channels import HANDS_OFF, Channels
from components.control.flight_controller import Mode
from components.flight.start import Start
from components.world.weather import Wind
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.stepping.snapshots import AircraftState
from tests.support import ROOT, propwash

STEPS = 900


def gusty(count=1):
    wind = Wind(speed_m_s=4, turbulence="severe")
    simulation = Simulation([load_bundle("trainer")] * count, load_field("club"), wind, seed=3)
    for slot in range(count):
        simulation.launch(Start(height_m=12), slot)
    return simulation


def into_the_ground():
    controls = np.tile(HANDS_OFF._replace(throttle=1, pitch=-0.25), (STEPS, 1))
    controls[:, 0] = 0.3 * np.sin(np.arange(STEPS) / 30)
    return controls


def test_many_steps_in_a_call_equal_one_at_a_time():
    together, singly = gusty(), gusty()
    events = together.run(into_the_ground(), track=False).events
    assert [e for line in into_the_ground() for e in singly.run(line).events] == events
    assert together.state_hash() == singly.state_hash()
    assert "break" in {event.kind for event in events}


@settings(max_examples=25)
@given(st.integers(0, STEPS), st.integers(0, STEPS))
def test_a_snapshot_carries_on_bit_for_bit_in_a_simulation_with_another_past(moment, past):
    controls, first, second = into_the_ground(), gusty(), gusty()
    first.run(controls[:moment], track=False)
    second.run(controls[::-1][:past], track=False)
    second.restore(first.snapshot())
    assert second.frame().record == first.frame().record
    for simulation in (first, second):
        simulation.run(controls[moment:], track=False)
    assert second.snapshot() == first.snapshot()


@cache
def pair_and_script(name):
    """Two of a kind that ride their autopilot, drop what they can, and then dive in."""
    wind = Wind(speed_m_s=4, turbulence="severe", thermals="strong")
    pair = [Simulation([load_bundle(name)], load_field("mesa"), wind, seed=5) for _ in range(2)]
    controls = np.tile(pair[0].launch(Start(height_m=15)), (STEPS, 1))
    column = Channels._fields.index
    controls[:150, column("mode")], controls[100:, column("drop")] = Mode.HOLD, 1
    controls[150:, column("mode")], controls[150:, column("aux1")] = Mode.MANUAL, 1
    controls[150:, :4] = (0.4, -0.6, 0.2, 0.1)
    return *pair, pair[0].snapshot(), controls


@pytest.mark.parametrize("name", AIRCRAFT.names())
@settings(max_examples=4)
@given(dice=st.randoms(use_true_random=False, note_method_calls=True))
def test_every_aircraft_carries_on_bit_for_bit_from_any_moment(name, dice):
    first, second, launched, controls = pair_and_script(name)
    moment = dice.randrange(STEPS)
    first.restore(launched)
    first.run(controls[:moment], track=False)
    second.restore(first.snapshot())
    stretches = [each.run(controls[moment:], track=False) for each in (first, second)]
    assert second.snapshot() == first.snapshot() and stretches[0].events == stretches[1].events
    assert first.outcome() != "flying" or first.frame().readings()["conversion"] > 0


def test_the_aircrafts_own_states_make_up_the_whole_snapshot():
    names = ("jet", "tiltrotor", "warbird")
    simulation = Simulation([load_bundle(name) for name in names], load_field("flat"))
    own_bytes = sum(AircraftState(simulation.tables, slot).size_bytes for slot in range(3))
    assert own_bytes + 8 == len(simulation.snapshot())  # and the count of steps


def test_a_second_aircraft_crashes_without_touching_the_first():
    alone, pair = gusty(), gusty(2)
    level = np.tile(HANDS_OFF._replace(throttle=0.7), (STEPS, 1))
    alone.run(level)
    events = pair.run(np.stack([level, into_the_ground()], axis=1)).events
    assert pair.frame().readings(0) == alone.frame().readings(0)
    assert {event.slot for event in events} == {1}
    assert (pair.outcome(0), pair.outcome(1)) == ("flying", "crashed")


def test_the_step_runs_as_plain_python_too_and_agrees_with_its_lanes():
    """Which is how it is debugged."""
    arguments = ("run", "trainer", ROOT / "tests/engine/tumble.json", "--csv")
    with TemporaryDirectory() as folder:
        for name, env in (("lanes", {}), ("python", {"NUMBA_DISABLE_JIT": "1"})):
            assert propwash(*arguments, f"{folder}/{name}.csv", env=env).returncode == 0
        lanes, python = (
            np.loadtxt(f"{folder}/{name}.csv", delimiter=",", skiprows=1)
            for name in ("lanes", "python")
        )
    assert lanes == pytest.approx(python, rel=1e-5, abs=1e-6) and lanes[-1, 0] > 0
