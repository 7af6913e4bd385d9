"""Rewinding, taking over and ghosts, through the real processors, with no window."""

from pytest import approx

from aircraft.spawn import load_bundle
from components.flight.start import Start
from engine.game.flight.components import Hold, Moment, Progress
from engine.game.flight.ghost import Ghost
from engine.game.flight.lifecycle import carry_on
from engine.game.flight.screen import free_flight
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import simulation_for
from engine.recording.resimulation.verify import verify
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.render.picture import Picture
from tests.engine.game.flight.test_flight import (
    keyboard,
    play,
    recordings,
    start_flight,
    take_off_and_crash,
    tap,
)


def flight_of(simulation, start, **options):
    return free_flight(simulation, Picture("Trainer", "pilot"), keyboard(), start, **options)


def test_a_rewind_undoes_a_crash_and_flies_on_after_a_count_that_shows_the_sticks(home):
    flight = start_flight()
    take_off_and_crash(flight)
    play(flight, 5)
    [crashed_s] = [event.at_s for event in flight[Progress].events if event.kind == "crash"]
    tap(flight, "f3")
    play(flight, 1)
    assert flight.simulation.time_s == approx(crashed_s - 3, abs=0.02)
    assert (flight.get(Hold), flight.picture.banner.title) == (Hold.COUNTDOWN, "3")
    assert flight.picture.sticks.throttle == 1 and not flight.picture.is_wrecked
    assert [event.kind for event in flight[Progress].events] == ["takeoff"]
    play(flight, 6.5)
    assert flight.simulation.outcome() == "flying" and flight.simulation.time_s > crashed_s
    flight.close()
    attempts = [Recording.open(path) for path in recordings(home)]
    assert sorted(any(e.kind == "crash" for e in each.events) for each in attempts) == [False, True]
    assert [(each.start_s, verify(each).problem) for each in attempts] == [(0, None)] * 2


def test_holding_the_key_goes_back_to_the_start_and_no_further(home):
    flight = start_flight()
    take_off_and_crash(flight)
    tap(flight, "f3")
    play(flight, 1)
    play(flight, 4, "f3")
    assert flight.get(Hold) is Hold.REWIND and flight.picture.frame.time_s == 0
    play(flight, 0.1)
    assert flight.simulation.time_s == 0 and len(recordings(home)) == 2


def test_a_rewind_straight_after_taking_over_leaves_the_file_that_the_pilot_named(home, tmp_path):
    first = start_flight()
    take_off_and_crash(first)
    first.close()
    past, named = Recording.open(*recordings(home)), tmp_path / "mine.mcap"
    flight = flight_of(simulation_for(past), Moment(past, 4.5), record=named)
    tap(flight, "f3")
    play(flight, 1)
    assert flight.simulation.time_s < 4
    flight.close()
    assert Recording.open(named).bundles[0].name == "Trainer"


def test_rewinding_across_a_hill_hits_nothing():
    simulation = Simulation([load_bundle("trainer")], load_field("coast"))
    flight = flight_of(simulation, Start(height_m=6))
    tap(flight, "space")
    play(flight, 1)
    wanted = simulation.state_hash(), simulation.time_s
    play(flight, 12, "w")
    with flight.world:
        carry_on(flight.entity, Moment(flight.recorder.so_far(), wanted[1]))
    assert (simulation.state_hash(), simulation.time_s) == wanted
    play(flight, 4)
    assert not flight[Progress].events and simulation.outcome() == "flying"


def test_taking_over_leaves_the_old_recording_alone_and_a_reset_returns_to_that_moment(home):
    first = start_flight()
    take_off_and_crash(first)
    first.close()
    [path] = recordings(home)
    recording, before = Recording.open(path), path.read_bytes()
    flight = flight_of(simulation_for(recording), Moment(recording, 4.5))
    taken_over = flight.simulation.state_hash()
    play(flight, 5)
    assert flight.simulation.time_s == approx(6.5, abs=0.05)
    tap(flight, "r")
    assert flight.simulation.state_hash() == taken_over
    flight.close()
    assert path.read_bytes() == before and len(recordings(home)) == 2


def test_a_ghost_waits_for_the_pilot_and_then_flies_as_it_did(home):
    first = start_flight()
    play(first, 2)
    play(first, 3, "w")
    wanted_m = first.picture.frame.readings()["north_m"]
    first.close()
    ghost = Ghost(Recording.open(*recordings(home)))
    flight = start_flight()
    flight.set_ghost(ghost)
    play(flight, 5)
    assert flight.picture.ghost.frame.readings()["north_m"] == approx(0, abs=0.05)
    play(flight, 3, "w")
    assert flight.picture.ghost.frame.readings()["north_m"] == approx(wanted_m, abs=0.6)


def test_a_flight_at_another_rate_is_taken_over_at_that_rate(home):
    fast = Simulation([load_bundle("trainer")], load_field("flat"), rate_hz=480)
    first = flight_of(fast, Start(height_m=60))
    tap(first, "space")
    play(first, 5)
    assert (fast.time_s, fast.step_count) == (approx(5, abs=0.05), approx(2400, abs=24))
    first.close()
    recording = Recording.open(*recordings(home))
    flight = flight_of(simulation_for(recording), Moment(recording, 4.5))
    play(flight, 5)
    assert (flight.simulation.rate_hz, flight.simulation.time_s) == (480, approx(6.5, abs=0.05))
