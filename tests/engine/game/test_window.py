"""The real program in a real window, on an X server of its own, flown with real key presses."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from matplotlib.image import imread

from aircraft.shelf import AIRCRAFT
from components.base.errors import InputError
from engine.recording.reader import Recording
from tests.engine.game.desk import MAIN, Desk


@pytest.fixture
def desk(tmp_path, home):
    desk = Desk(tmp_path)
    yield desk
    desk.close()


@pytest.fixture
def small(home):
    """Few pixels, so that frames come quickly on a busy machine."""
    home.mkdir()
    settings = {"format": 1, "graphics": {"megapixels": 0.1, "frames_per_s": 30}}
    (home / "settings.json").write_text(json.dumps(settings))


def so_far(path):
    """A recording that is still being written, or None if it can't be read yet."""
    with suppress(InputError):
        return Recording.open(path)


def latest(path, reading):
    recording = so_far(path)
    return recording.frame_at(recording.seconds).readings()[reading] if recording else 0.0


def shares(picture):
    """Of the pixels: how many are sky, grass and the trainer's red."""
    red, green, blue = np.moveaxis(picture, -1, 0)
    sky = (blue > 0.7) & (blue > red + 0.1)
    grass = (green > red + 0.05) & (green > blue + 0.15)
    paint = (red > 2.5 * green) & (red > 0.4)
    return sky.mean(), grass.mean(), paint.mean()


def has_scene(picture):
    sky, grass, paint = shares(picture)
    return sky > 0.05 and grass > 0.05 and paint > 1e-4


def has_timeline(picture):
    """Its dark plate runs unbroken under the instruments."""
    return bool((picture[701, 40:1240].max(axis=-1) < 0.33).all())


def test_take_off_crash_replay_and_reset(desk, home, small, tmp_path):
    first = tmp_path / "first.mcap"
    desk.start("fly", "--record", first)
    desk.wait_for("flying")
    desk.focus()
    desk.wait(lambda: has_scene(desk.look("runway")))

    # At full throttle the trainer lifts off by itself, which no delay in this test can spoil.
    desk.xdotool("key", "v", "keydown", "w")
    desk.wait(lambda: latest(first, "height_m") > 5)
    assert shares(desk.look("climbing"))[2] > 1e-3
    desk.xdotool("keyup", "w", "key", "x", "keydown", "Up")
    desk.wait_for("crashed")
    desk.xdotool("keyup", "Up")
    desk.look("crashed")

    desk.xdotool("key", "Return")
    desk.wait(lambda: desk.state.startswith("replay"))
    desk.wait(lambda: has_timeline(desk.look("replay")))
    desk.xdotool("keydown", "Right")
    desk.wait_for("replay ended")
    desk.xdotool("keyup", "Right", "key", "Return")
    desk.wait_for("crashed")

    desk.xdotool("keydown", "w")
    desk.wait(lambda: latest(first, "throttle") > 0.3)
    desk.xdotool("keyup", "w", "key", "r")
    desk.wait_for("close the throttle")
    desk.wait(lambda: has_scene(picture := desk.look("reset")) and not has_timeline(picture))
    desk.xdotool("key", "x")
    desk.wait_for("flying")
    desk.xdotool("keydown", "d")
    desk.wait(lambda: any(latest(path, "yaw") > 0.5 for path in home.glob("recordings/*.mcap")))
    desk.xdotool("keyup", "d", "key", "Escape")
    desk.wait_for("menu")
    desk.xdotool("key", "Up", "Return")
    assert desk.finish() == ""

    crash, (after,) = Recording.open(first), map(Recording.open, home.glob("recordings/*"))
    kinds = [event.kind for event in crash.events]
    assert kinds.index("takeoff") < kinds.index("crash")
    assert "break" in kinds
    assert (crash.damage, after.damage, after.events) == (None, None, [])
    assert after.snapshot(0) == crash.snapshot(0)

    desk.start("replay", first, "--verify", "--json")
    assert json.loads(desk.finish())["verified"]


def test_losing_the_focus_pauses_and_leaves_no_key_stuck(desk, small, tmp_path):
    path = tmp_path / "flight.mcap"
    desk.start("fly", "--record", path)
    desk.wait_for("flying")
    desk.focus()
    desk.xdotool("keydown", "d")
    desk.wait(lambda: latest(path, "yaw") > 0.9)

    # The key comes up where the game can't hear it.
    desk.xdotool("windowunmap", "--sync", window := desk.window, "keyup", "d")
    desk.wait(lambda: desk.state == "paused: focus lost", resumes=False)
    desk.xdotool("windowmap", "--sync", window)
    desk.focus()
    paused_s = so_far(path).seconds
    desk.wait(lambda: so_far(path).seconds > paused_s + 2.5)
    desk.game.send_signal(signal.SIGTERM)
    desk.finish()

    recording = Recording.open(path)
    assert recording.damage is None
    assert not any(recording.sticks_at(recording.seconds - n / 120).yaw for n in range(120))


def test_a_timed_flight_needs_no_focus_and_prints_only_json(desk, home, tmp_path):
    picture = tmp_path / "last.png"
    options = ["--start", "air", "--view", "chase", "--seconds", 1, "--screenshot", picture]
    desk.start("fly", *options, "--json")
    assert json.loads(desk.finish()).keys() >= {"frames_per_s", "python_ms_per_frame"}
    assert imread(picture).shape == (720, 1280, 3)
    assert has_scene(imread(picture))

    (path,) = home.glob("recordings/*")
    assert Recording.open(path).seconds == pytest.approx(1)
    desk.start("replay", path)
    desk.wait_for("replay ended")
    desk.wait(lambda: has_timeline(desk.look("viewer")))
    desk.game.send_signal(signal.SIGINT)
    assert desk.finish() == ""


def test_the_viewer_on_its_own_becomes_the_game_when_its_flight_is_taken_over(
    desk, small, home, tmp_path
):
    path = tmp_path / "friend.mcap"
    desk.start("run", "glider", "glide", "--seconds", 1, "--record", path)
    desk.finish()
    original = path.read_bytes()
    desk.start("replay", path)
    desk.wait_for("replay ended")
    desk.focus()
    desk.xdotool("key", "F3")
    desk.wait(lambda: any(r and r.seconds > 1.5 for r in map(so_far, home.glob("recordings/*"))))
    desk.look("taken over")
    desk.xdotool("key", "Escape")
    desk.wait_for("menu")
    desk.game.send_signal(signal.SIGTERM)
    assert desk.finish() == ""

    old, (new,) = Recording.open(path), map(Recording.open, home.glob("recordings/*"))
    assert (new.bundles, new.snapshot(0)) == (old.bundles, old.snapshot(0))
    assert path.read_bytes() == original


def test_the_menu_is_worked_and_remembered_despite_bad_files(desk, home, tmp_path):
    (home / "fields").mkdir(parents=True)
    (home / "fields" / "mine.json").write_text('{"format": 1}')
    (home / "settings.json").write_text("{oops")
    desk.start()
    desk.wait_for("flying")
    desk.focus()
    desk.xdotool("windowsize", "--sync", desk.window, 960, 720)
    desk.xdotool("key", "Escape")
    desk.wait_for("menu")
    desk.xdotool("mousemove", "--window", desk.window, 150, 178, "click", 1)
    desk.wait_for("menu: Aircraft")
    desk.xdotool("key", "Up", "Return", "Escape")
    desk.wait(lambda: desk.state in ("flying", "ready"))
    assert "Trainer" not in desk.xdotool("getwindowname", desk.window)
    desk.game.send_signal(signal.SIGTERM)
    assert "settings.bad-1.json" in desk.game.communicate(timeout=60)[1]

    saved = json.loads((home / "settings.json").read_text())
    names = AIRCRAFT.names()
    assert saved["flight"] == {"aircraft": names[names.index("trainer") - 1]}
    (home / "settings.json").write_text(json.dumps(saved | {"flight": {"field": "mine"}}))
    desk.start("fly", "--seconds", 0.1, "--screenshot", tmp_path / "last.png")
    assert "mine.json: key 'name': is missing" in desk.game.communicate(timeout=90)[1]
    assert imread(tmp_path / "last.png").shape == (720, 960, 3)
    assert has_scene(imread(tmp_path / "last.png"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_points_to_run():
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    done = subprocess.run([sys.executable, MAIN], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "propwash run" in done.stderr
    assert "Traceback" not in done.stderr
