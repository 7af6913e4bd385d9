import numpy as np
import pytest

from aircraft.spawn import load_bundle
from aircraft.tag_gun import armed
from components.control.flight_controller import Mode
from components.flight.start import Start
from engine.recording.resimulation.snapshot_check import is_possible
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from tests.support import GROUND, Flight, aeroplanes


def fight(name, modes, seconds, teams=(None, None), has_damage=False):
    """They start apart, with the first across the other's tail."""
    bundle = armed(load_bundle(name))
    simulation = Simulation([bundle] * 2, load_field("flat"), has_damage=has_damage)
    size_m = 80 * simulation.tables.bodies[0].reach_m
    starts = [
        Start(
            height_m=2 * size_m, spot_m=spot_m, heading_deg=heading_deg, team=team, cheap_beyond_m=0
        )
        for spot_m, heading_deg, team in zip(((0, 0), (size_m, size_m)), (0, 120), teams)
    ]
    controls = [
        simulation.launch(start, slot)._replace(mode=modes[slot])
        for slot, start in enumerate(starts)
    ]
    return simulation, simulation.run(np.tile(controls, (seconds * 120, 1, 1)), track=False).events


@pytest.mark.parametrize("name", [name for name in aeroplanes() if name != "glider"])
def test_it_runs_down_and_hits_one_that_circles(name):
    simulation, events = fight(name, (Mode.FIGHT, Mode.WAYPOINTS), 90)
    assert {(event.kind, event.by) for event in events} == {("hit", 0)}
    assert simulation.frame().readings()["hits"] >= 10


@pytest.mark.parametrize("name", ["trainer", "park-jet", "warbird", "jet"])
def test_two_trade_shots_for_minutes_without_hitting_the_ground_or_each_other(name):
    simulation, events = fight(name, (Mode.FIGHT, Mode.FIGHT), 240)
    assert {event.kind for event in events} == {"hit"}
    assert is_possible(simulation.snapshot(), simulation.tables, simulation.step_count)
    start_m = 160 * simulation.tables.bodies[0].reach_m
    assert all(10 < simulation.frame().readings(slot)["height_m"] < 3 * start_m for slot in (0, 1))


def test_a_warbird_shoots_another_to_pieces():
    _, events = fight("warbird", (Mode.FIGHT, Mode.WAYPOINTS), 90, has_damage=True)
    assert next(event.slot for event in events if event.kind == "break") == 1


def test_it_leaves_its_own_team_alone():
    assert fight("trainer", (Mode.FIGHT, Mode.FIGHT), 30, teams=(1, 1))[1] == []


@pytest.mark.parametrize("name", ["sport", "warbird"])
def test_it_climbs_away_when_it_takes_over_just_off_the_ground_with_no_foe(name):
    flight = Flight(name, GROUND)
    while flight.outcome != "flying":
        flight.fly(0.1, mode=Mode.CIRCUIT)
    flight.fly(40, mode=Mode.FIGHT)
    assert [event.kind for event in flight.events] == ["takeoff"]
    assert flight["height_m"] > 20 * flight.body.reach_m
