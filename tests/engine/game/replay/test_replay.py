"""The viewer, through its keys and the mouse, with no window."""

import numpy as np
import pytest

from aircraft.spawn import load_bundle
from components.base.math.scalars import GRAVITY_M_S2
from components.base.math.vectors import ZERO, norm
from components.flight.rate import STEP_S
from components.flight.start import Start
from engine.game.replay.clipping import Clipper
from engine.game.replay.plotting import QUANTITIES
from engine.game.replay.resimulation import strip_forces_n
from engine.game.replay.screen import Replay
from engine.game.shell.drawing import Drawing
from engine.game.shell.worlds import still_world
from engine.recording import clips, writer
from engine.recording.reader import Recording
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.input.keys import Keys
from systems.render.camera.processor import CameraProcessor
from systems.render.hud.replay import layout
from systems.render.picture import Mouse, Picture, Subject
from systems.render.preferences import Instruments
from tests.engine.game.flight.test_flight import play, tap

SIZE = (16 / 9, 1.0)


def record(path):
    """A trainer that cruises for 6 s and then dives in, and a glider beside it."""
    simulation = Simulation([load_bundle("trainer"), load_bundle("glider")], load_field("flat"))
    trainer = simulation.launch(Start(mode="air", height_m=15))
    glider = simulation.launch(Start(mode="air", height_m=60, spot_m=(0, 100)), slot=1)
    recorder = writer.Recorder(path, simulation)
    for second in range(10):
        pushed = trainer._replace(pitch=-0.8) if second >= 6 else trainer
        recorder.append(simulation.run([[pushed, glider]] * 120))
    recorder.close()
    return path


@pytest.fixture(scope="module")
def flown(tmp_path_factory):
    return record(tmp_path_factory.mktemp("flights") / "two.mcap")


def watch(path):
    recording = Recording.open(path)
    world = still_world(recording.bundles, recording.field)
    replay = Replay(world, Picture("", "chase"), Keys(), recording)
    with world:
        replay.draw_with(Drawing(Subject(replay.world), camera=CameraProcessor()))
    return replay


def point(replay, at, is_clicked=False, is_down=False):
    replay.picture.mouse = Mouse(at, SIZE, is_clicked, is_down)
    replay.process(0.1)
    replay.picture.mouse = Mouse(at, SIZE, False, is_down)


def on_track(time_s):
    track = layout.track(SIZE)
    return track.left + track.width * time_s / 10, track.middle[1]


def test_the_timeline_is_dragged_and_its_marks_draw_a_click(flown):
    replay = watch(flown)
    point(replay, on_track(2), is_clicked=True, is_down=True)
    point(replay, (on_track(4)[0], -0.3), is_down=True)
    play(replay, 1)
    assert replay.playhead.time_s == pytest.approx(4)
    point(replay, on_track(4))
    point(replay, layout.play_button(SIZE).middle, is_clicked=True)
    assert replay.picture.state == "replay paused"

    crash_s = next(event.at_s for event in replay.recording.events if event.kind == "crash")
    point(replay, on_track(crash_s + 0.03), is_clicked=True)
    assert (replay.playhead.time_s, replay.picture.timeline.pointed[1].strip()) == (
        crash_s,
        "Crash",
    )
    tap(replay, "r")
    tap(replay, "d")
    assert (replay.playhead.time_s, replay.playhead.is_playing) == (
        replay.picture.timeline.events[0].at_s,
        False,
    )


def test_it_plays_backwards_to_the_start_and_waits(flown):
    replay = watch(flown)
    replay.playhead.seek(10)
    tap(replay, "b")
    play(replay, 6, frames_per_s=10)
    assert replay.playhead.time_s == pytest.approx(4)
    assert (replay.picture.timeline.speed, replay.picture.is_wrecked) == (1, False)
    play(replay, 5, frames_per_s=10)
    assert (replay.playhead.time_s, replay.playhead.is_playing, replay.playhead.is_backwards) == (
        0,
        False,
        False,
    )


def test_a_step_is_one_of_the_physics_and_meets_the_track(flown):
    replay = watch(flown)
    replay.playhead.seek(6.5)
    rates = []
    for _ in range(4):
        tap(replay, ".")
        rates.append(replay.picture.frame.readings()["q_deg_s"])
    assert replay.playhead.time_s == pytest.approx(6.5 + 4 * STEP_S)
    assert len(set(rates)) == 4
    assert (
        rates[-1] == replay.recording.frame_at(replay.playhead.time_s - 1e-6).readings()["q_deg_s"]
    )
    tap(replay, ",")
    assert replay.picture.frame.readings()["q_deg_s"] == rates[-2]
    assert replay.picture.sticks.pitch == pytest.approx(-0.8)


def test_other_physics_steps_by_frames_and_says_why_it_has_no_arrows(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "PHYSICS_VERSION", 99)
    replay = watch(record(tmp_path / "other.mcap"))
    tap(replay, ".")
    tap(replay, "f")
    assert replay.playhead.time_s == pytest.approx(4 * STEP_S)
    assert replay.picture.forces is None
    assert "no force arrows" in replay.picture.toast
    assert "99" in replay.picture.toast


def test_a_gliders_strips_carry_its_weight_and_reading_them_changes_nothing():
    simulation = Simulation([load_bundle("glider")], load_field("flat"))
    simulation.run([simulation.launch(Start(mode="air", height_m=100))] * 120)
    before = simulation.state_hash()
    total_n = sum((force_n for _, force_n in strip_forces_n(simulation.tables, 0)), ZERO)
    weight_n = simulation.frame().readings()["mass_kg"] * GRAVITY_M_S2
    assert norm(total_n) == pytest.approx(weight_n, rel=0.01)
    assert simulation.state_hash() == before


def test_a_push_turns_the_arrows_over_however_the_moment_is_reached(flown):
    replay, seen = watch(flown), []
    tap(replay, "f")
    for time_s in (5.0, 6.4, 9.0, 0.0, 5.0):  # a snapshot falls at 5 s
        replay.playhead.seek(time_s)
        replay.process(0.0)
        seen.append(replay.picture.forces)
    assert seen[0].arrows_m[:, 2].sum() < 0 < seen[1].arrows_m[:, 2].sum()
    assert np.array_equal(seen[0].arrows_m, seen[-1].arrows_m)


def test_another_aircraft_is_followed_by_the_camera_and_the_plots(flown):
    replay = watch(flown)
    replay.playhead.seek(9.5)
    tap(replay, "g")
    assert replay.picture.is_wrecked
    tap(replay, "c")
    picture = replay.picture
    assert (picture.name, picture.is_wrecked, picture.timeline.events) == ("Glider", False, ())
    assert picture.shot.eye_m.y == pytest.approx(picture.frame.readings(1)["east_m"], abs=8)
    assert picture.plots.traces[0].now == pytest.approx(picture.frame.readings(1)["height_m"])


def test_a_plot_shows_what_is_picked_in_the_players_units(flown):
    replay = watch(flown)
    replay.picture.instruments = Instruments(units="imperial")
    tap(replay, "g")
    height = replay.picture.plots.traces[0]
    assert (height.unit, height.values[0]) == ("ft", pytest.approx(15 / 0.3048, abs=0.1))
    for quantity, cell in zip(QUANTITIES, layout.choices(SIZE, 1, len(QUANTITIES))):
        point(replay, layout.plot(SIZE, 1).middle, is_clicked=True)
        point(replay, cell.middle, is_clicked=True)
        trace = replay.picture.plots.traces[1]
        slack = (trace.high - trace.low) / 50
        assert trace.title == quantity.title
        flying = trace.values[trace.times_s < 6.5]
        assert trace.low - slack < flying.min() <= flying.max() < trace.high + slack
    assert replay.picture.plots.traces[2].high < 45  # whatever angles the wreck meets
    tap(replay, "2")
    assert replay.picture.plots.traces[1].title == QUANTITIES[0].title


def test_a_clips_marks_are_remembered_and_never_cross(flown):
    replay = watch(flown)
    for time_s, key, clip_s in ((2, "[", (2, 10)), (5, "]", (2, 5)), (7, "[", (7, 10))):
        replay.playhead.seek(time_s)
        tap(replay, key)
        assert replay[Clipper].clip_s == watch(flown)[Clipper].clip_s == pytest.approx(clip_s)
    tap(replay, "x")
    assert clips.clip_of(flown) is None


def test_damaged_marks_are_set_aside_and_the_player_is_told(flown, home):
    home.mkdir(exist_ok=True)
    (home / "clips.json").write_text('{"format": 1, "clips_s": {"a": [1,')
    replay = watch(flown)
    assert "clips.bad.json" in replay.picture.notice
    replay.playhead.seek(2)
    tap(replay, "[")
    assert (home / "clips.bad.json").read_text().endswith("[1,")
    assert (watch(flown).picture.notice, watch(flown)[Clipper].clip_s[0]) == ("", 2)
