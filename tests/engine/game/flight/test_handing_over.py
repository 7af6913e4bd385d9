"""F1 after every kind of wait, and what the gauges and lamps say meanwhile."""

import pytest

from aircraft.registry import AIRCRAFT
from components.control.channels import CommandRow
from components.control.servo import ServoRow
from engine.game.flight.components import Frames, Hold
from engine.game.flight.screen import course_flight
from engine.lessons.attempt import Attempt
from engine.lessons.course import Course, load_course
from systems.input.pilot_input import PilotInput
from systems.render.hud.instruments.figures import readings_of
from systems.render.hud.instruments.lamps import equipment_by_slot, lamps
from systems.render.picture import Picture
from tests.engine.game.flight.course.test_lessons import begin, finish
from tests.engine.game.flight.test_flight import (
    keyboard,
    play,
    start_flight,
    take_off_and_crash,
    tap,
)


def press(flight, keys):
    for key in keys.split():
        tap(flight, key)
        play(flight, 0.2, frames_per_s=10)


def lit(flight):
    with flight.world:
        return lamps(readings_of(flight.picture), equipment_by_slot()[0])


def briefed(name):
    return course_flight(load_course(name), Picture("Model", "chase"), keyboard())


@pytest.mark.parametrize("name", ["fpv-gates", "circuit", "limbo"])
def test_the_instructor_flies_whatever_came_before(name):
    flight = briefed(name)
    for before in ("", "space", "space 3 r space", "3 r", "x", "f2", "f4 f4", "space 3 space f3"):
        press(flight, f"x r {before} f1")
        started_s = flight.simulation.time_s
        play(flight, 4, frames_per_s=10)
        assert flight.simulation.time_s == pytest.approx(started_s + 4, abs=0.05), before
        assert (flight.is_handed_over, flight.picture.banner) == (True, None), before
        assert flight[Frames].latest.readings()["ground_speed_m_s"] > 3, before
    flight.close()


def test_after_a_failure_the_instructor_begins_again_and_finishes():
    flight = begin("limbo")
    assert finish(flight, "arrow_up").score is None
    press(flight, "f1")
    assert finish(flight).score
    assert flight.picture.banner.title == "That is how it is done"
    press(flight, "f1")
    assert (flight.is_handed_over, bool(flight[Attempt].judge.result)) == (False, True)
    flight.close()


def test_a_quad_that_is_taken_back_keeps_its_throttle():
    flight = briefed("hover")
    press(flight, "f1")
    play(flight, 4, frames_per_s=10)
    height_m = flight[Frames].latest.readings()["height_m"]
    press(flight, "f1")
    play(flight, 0.5)
    assert flight[Frames].latest.readings()["height_m"] == pytest.approx(height_m, abs=0.4)
    flight.close()


def test_the_computer_pilot_gets_a_new_aircraft_after_a_crash():
    flight = start_flight()
    take_off_and_crash(flight)
    press(flight, "f1")
    assert (flight.picture.is_wrecked, flight.is_handed_over) == (False, True)
    flight.close()


def test_a_throttle_that_has_to_be_closed_is_shown_open():
    """The computer pilot leaves an aeroplane's take-off to the player, but a circuit has one."""
    flight = start_flight()
    press(flight, "3 r f1")
    assert flight.picture.banner.title == "Close the throttle"
    assert readings_of(flight.picture)["throttle"] == pytest.approx(0.3)
    press(flight, "x")
    assert (flight.get(Hold), flight.is_handed_over) == (None, True)
    assert "once it is in the air" in flight.picture.notice
    press(flight, "3 r")
    assert flight.get(Hold) is Hold.THROTTLE
    press(flight, "f2")
    assert (flight.get(Hold), flight.picture.notice) == (None, "")
    play(flight, 2, frames_per_s=10)
    assert readings_of(flight.picture)["throttle"] > 0.9
    flight.close()


@pytest.mark.parametrize("aircraft", AIRCRAFT.bundled_paths())
def test_a_lamp_lights_and_a_key_is_listed_only_if_something_moves(aircraft):
    flight = start_flight("air", aircraft)
    tables = flight.simulation.tables
    mixes = [tables[CommandRow][servo.command].mix for servo in tables[ServoRow]]
    play(flight, 0.1)
    listed = [meaning for _, meaning in flight.picture.legend]
    for channel in ("flaps", "airbrake"):
        flight.picture.sticks = flight[PilotInput].channels._replace(**{channel: 1.0})
        moves = any(getattr(mix, channel) for mix in mixes)
        assert (channel.upper() in lit(flight)) == (channel in listed) == moves
    flight.close()


@pytest.mark.parametrize(
    ("aircraft", "words"),
    [
        ("trainer", ["ASSIST", "HOLD", "MANUAL", "CIRCUIT", "COMPUTER PILOT"]),
        ("racing-quad", ["ANGLE MODE", "POSITION MODE", "RATE MODE", "CIRCUIT", "COMPUTER PILOT"]),
    ],
)
def test_a_mode_has_the_name_that_it_has_in_that_aircraft(aircraft, words):
    flight = start_flight(aircraft=aircraft)
    for key, word in zip(("f4", "f4", "f4", "f2", "f1"), words):
        press(flight, key)
        assert lit(flight) == (word,)
    flight.close()


def test_a_course_shows_the_mode_that_its_card_names_even_in_a_pause():
    flight = briefed("fpv-gates")
    assert "angle mode" in flight[Course].challenge.description
    for keys in ("x", "space"):
        press(flight, keys)
        assert lit(flight) == ("ANGLE MODE",)
    flight.close()
