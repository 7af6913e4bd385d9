"""One match through the bad network, in order: each test leaves it as the next one needs it."""

import math
from contextlib import closing

import numpy as np
import pytest

from aircraft.bundle import Balance
from aircraft.spawn import load_bundle, loaded_kg
from benchmarks.meeting import Meeting
from benchmarks.multiplayer import weaving, with_gun
from components.control.flight_controller import Mode
from components.flight.rate import STEP_S
from components.weapons.gun import MOST_LAG_S, Gun, RoundRow
from engine.recording.export import export
from engine.recording.format import is_away
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import seek, simulation_for
from engine.recording.resimulation.verify import verify
from scenery.spawn import load_field
from systems.weapons.ballistics import place_m

TRAINER = load_bundle("trainer")
# It is heavier and so faster, and fires to its left as it passes the other.
GUNSHIP = with_gun(TRAINER, Gun(rate_per_s=20, right_deg=-90, spread_deg=0.2)).model_copy(
    update={"name": "Gunship", "balance": Balance(total_kg=1.5 * loaded_kg(TRAINER))}
)
SURE_HIT_M = 0.2  # from the centre of gravity, since a tag counts that far from any part


@pytest.fixture(scope="module")
def meeting(tmp_path_factory):
    folder = tmp_path_factory.mktemp("match")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROPWASH_HOME", str(folder))
        with closing(Meeting(load_field("flat"), folder)) as meeting:
            meeting.launch(meeting.join("Ann", TRAINER))
            meeting.fly(meeting.pilots[0], 0.5)
            meeting.launch(meeting.join("<b>Bo\x1b[2J\n", GUNSHIP))
            yield meeting


def position_m(frame, slot):
    return np.array(frame.pose(frame.layout.flown_piece(slot)).position_m)


def loose(frame, slot):
    poses, flown = frame.record["poses"], frame.layout.flown_piece(slot)
    own = (index for index, piece in enumerate(frame.layout.pieces) if piece.slot == slot)
    return {index for index in own if (poses[index] != poses[flown]).any()}


def test_a_late_joiner_and_the_first_pilot_see_each_other_by_plain_names(meeting):
    meeting.until(lambda: all(len(pilot.scores) == 2 and pilot.frame for pilot in meeting.pilots))
    for pilot in meeting.pilots:
        assert pilot.header.pilots == ("Ann", "<b>Bo [2J")
        assert [bundle.name for bundle in pilot.header.bundles] == ["Trainer", "Gunship"]


def test_controls_answer_before_the_host_has_heard_of_them(meeting):
    ann = meeting.pilots[0]
    meeting.until(lambda: ann.prediction.step - ann.prediction.corrected_step < 100)
    now_s = ann._flown_s
    before = ann.frame.servos_rad
    ann.fly(now_s + 0.05, lambda: ann.starting_controls._replace(roll=1.0))  # and hears nothing
    assert ann.frame.readings(ann.slot)["roll"] > 0.9
    assert np.abs(ann.frame.servos_rad - before).max() > 0.02


def test_corrections_in_free_flight_are_small_and_the_traffic_is_light(meeting):
    for phase, pilot in enumerate(meeting.pilots):
        pilot.moves = lambda time_s, phase=phase: weaving(phase, time_s)
    ann = meeting.pilots[0]
    errors_m, before, began_s = ann.prediction.corrections_m, meeting.sent_bytes(), ann.time_s
    errors_m.clear()
    meeting.until(lambda: len(errors_m) >= 40)
    assert np.percentile(errors_m, 95) < 0.25
    assert max(np.subtract(meeting.sent_bytes(), before)) / (ann.time_s - began_s) < 30_000


def pass_and_fire(meeting):
    """The steps at which rounds met the target on the shooter's screen."""
    ann, bo = meeting.pilots
    ann.moves = lambda _: {"mode": Mode.HOLD}
    bo.moves = lambda _: {"mode": Mode.HOLD, "fire": 1.0}
    meeting.fly(ann, 2)  # after which the host allows each another launch
    meeting.launch(ann)
    meeting.fly(ann, 0.2)
    meeting.launch(bo)
    screen, rounds, tables = [], {}, bo.prediction.simulation.tables

    def has_passed():
        target_m, own_m = (position_m(bo.frame, pilot.slot) for pilot in (ann, bo))
        screen.append((bo.frame.time_s / STEP_S, bo.pacing.lag_steps, *target_m))
        for row in tables[RoundRow]:
            if row.is_flying:
                rounds.setdefault(row.fired_step, row.memory.copy())
        return len(screen) > 30 and 3 < own_m[0] - target_m[0] < 20

    meeting.until(has_passed)
    steps, lags, *target_m = np.array(screen).T
    ages, hit_steps = np.arange(0, 30, 0.1), []
    for fired, memory in rounds.items():
        knots_m = [place_m(tables, RoundRow.at(memory), age * STEP_S) for age in range(0, 31, 5)]
        way_m = [np.interp(ages, range(0, 31, 5), axis) for axis in np.transpose(knots_m)]
        seen_m = [np.interp(fired + ages, steps, axis) for axis in target_m]
        misses_m = np.linalg.norm(np.subtract(way_m, seen_m), axis=0)
        is_judged = np.interp(fired, steps, lags) <= round(MOST_LAG_S * 120)
        if is_judged and misses_m.min() < SURE_HIT_M:
            hit_steps.append(fired + ages[misses_m.argmin()])
    return hit_steps


def test_a_shot_that_hits_on_the_shooters_screen_hits_on_the_host(meeting):
    ann, bo = meeting.pilots
    on_screen = next(filter(None, (pass_and_fire(meeting) for _ in range(5))))
    assert bo.pacing.lag_steps * STEP_S > 0.15  # in which the target flies its own length and more
    meeting.until(lambda: Recording.open(meeting.record).seconds > max(on_screen) * STEP_S + 0.1)
    hits = [event for event in Recording.open(meeting.record).events if event.kind == "hit"]
    assert {(hit.slot, hit.by) for hit in hits} == {(ann.slot, bo.slot)}
    for step in on_screen:
        assert min(abs(hit.at_s / STEP_S - step) for hit in hits) < 3  # rounds are 6 steps apart
    meeting.until(lambda: ann.scores[0].hits >= len(on_screen) and ann.scores[0].slot == bo.slot)
    assert ann.frame.readings(bo.slot)["firing"] == 1


def test_all_agree_on_what_broke(meeting):
    ann, bo = meeting.pilots
    bo.moves = lambda _: {"mode": Mode.HOLD}
    ann.moves = lambda _: {
        "pitch": -0.03 * (60 + ann.frame.readings()["pitch_deg"]),
        "throttle": 1.0 * (ann.frame.readings()["height_m"] > 5),
    }
    meeting.until(lambda: all(any(e.verdict for e in pilot.events) for pilot in (ann, bo)))
    meeting.fly(bo, 1.5)
    ann.moves = bo.moves  # which need no frame: there is none for a moment when the roster grows
    recording = Recording.open(meeting.record)
    told = [[e for e in events if e.kind == "break"] for events in (ann.events, bo.events)]
    assert told[0] == told[1] == [e for e in recording.events if e.kind == "break"] != []
    truth = loose(recording.frame_at(math.inf), ann.slot)
    assert loose(ann.frame, ann.slot) == loose(bo.frame, ann.slot) == truth != set()


def test_a_pilot_who_leaves_and_comes_back_has_their_slot_and_score(meeting):
    ann, bo = meeting.pilots
    hits = bo.scores[0].hits
    bo.close()
    meeting.until(lambda: is_away(ann.frame, bo.slot) and not ann.scores[0].is_here)
    again = meeting.join("<b>Bo [2J", GUNSHIP)
    meeting.launch(again, ann)
    meeting.until(lambda: again.scores and not is_away(ann.frame, bo.slot))
    assert (again.slot, again.scores[0].hits) == (bo.slot, hits)
    assert loose(ann.frame, ann.slot) == set()


def test_a_pilot_whose_game_dies_and_who_is_back_at_once_has_them_too(meeting):
    ann, dead = meeting.pilots[0], meeting.pilots.pop()  # it sends no more sticks, and no goodbye
    hits = dead.scores[0].hits
    again = meeting.join("<b>Bo [2J", GUNSHIP)
    meeting.launch(again)
    meeting.until(lambda: again.scores)
    dead.close()
    assert (again.slot, again.scores[0].hits) == (dead.slot, hits)
    assert hits > 0 and ann.header.pilots == ("Ann", "<b>Bo [2J")


def test_a_namesake_of_a_pilot_who_is_flying_gets_a_number(meeting):
    ann, namesake = meeting.pilots[0], meeting.join("Ann", TRAINER)
    meeting.launch(namesake)
    assert (namesake.header.pilots[namesake.slot], ann.ending) == ("Ann 2", None)


def test_a_vanished_host_leaves_a_message_and_a_whole_recording(meeting):
    ann = meeting.pilots[0]
    meeting.fly(ann, 1.5)
    meeting.host.process.kill()
    meeting.until(lambda: ann.ending)
    assert ann.ending == "The host has stopped answering."
    own, hosts = Recording.open(ann.recorder.path), Recording.open(meeting.record)
    assert own.damage is None and own.header.pilots == hosts.header.pilots
    assert own.seconds > hosts.seconds - 0.5
    at_s = own.steps_around(hosts.seconds - 0.5)[0] * STEP_S
    for slot in (0, 1):
        places_m = [position_m(each.frame_at(at_s), slot) for each in (own, hosts)]
        assert math.dist(*places_m) < 0.02


def test_the_hosts_recording_holds_the_whole_match(meeting, tmp_path):
    export(Recording.open(meeting.record), tmp_path / "whole.mcap")  # since the host was killed
    recording = Recording.open(tmp_path / "whole.mcap")
    joins = [event for event in recording.events if event.kind == "join"]
    assert [event.slot for event in joins] == [0, 1, 1, 1, 2]
    assert verify(recording).problem is None

    alone_s = joins[1].at_s - 0.2
    assert [is_away(recording.frame_at(alone_s), slot) for slot in (0, 1)] == [False, True]
    simulation = simulation_for(recording)
    for time_s in (recording.seconds - 1, alone_s):
        seek(simulation, recording, recording.steps_around(time_s)[0])
        places_m = [
            position_m(f, 0) for f in (simulation.frame(), recording.frame_at(simulation.time_s))
        ]
        assert np.array_equal(*places_m)
    export(recording, tmp_path / "clip.mcap", alone_s, alone_s + 2)
    assert verify(Recording.open(tmp_path / "clip.mcap")).problem is None
