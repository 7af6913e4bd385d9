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

from aircraft.registry import AIRCRAFT
from components.base.errors import InputError
from engine.recording.reader import Recording
from tests.engine.game.desktop import MAIN, Desktop


@pytest.fixture
def desktop(tmp_path, home):
    desktop = Desktop(tmp_path)
    yield desktop
    desktop.close()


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


def test_take_off_crash_replay_and_reset(desktop, home, small, tmp_path):
    first = tmp_path / "first.mcap"
    desktop.start("fly", "--record", first)
    desktop.wait_for("flying")
    desktop.focus()
    desktop.wait(lambda: has_scene(desktop.look("runway")))

    # At full throttle the trainer lifts off by itself, which no delay in this test can spoil.
    desktop.xdotool("key", "v", "keydown", "w")
    desktop.wait(lambda: latest(first, "height_m") > 5)
    assert shares(desktop.look("climbing"))[2] > 1e-3
    desktop.xdotool("keyup", "w", "key", "x", "keydown", "Up")
    desktop.wait_for("crashed")
    desktop.xdotool("keyup", "Up")
    desktop.look("crashed")

    desktop.xdotool("key", "Return")
    desktop.wait(lambda: desktop.state.startswith("replay"))
    desktop.wait(lambda: has_timeline(desktop.look("replay")))
    desktop.xdotool("keydown", "Right")
    desktop.wait_for("replay ended")
    desktop.xdotool("keyup", "Right", "key", "Return")
    desktop.wait_for("crashed")

    desktop.xdotool("keydown", "w")
    desktop.wait(lambda: latest(first, "throttle") > 0.3)
    desktop.xdotool("keyup", "w", "key", "r")
    desktop.wait_for("close the throttle")
    desktop.wait(lambda: has_scene(picture := desktop.look("reset")) and not has_timeline(picture))
    desktop.xdotool("key", "x")
    desktop.wait_for("flying")
    desktop.xdotool("keydown", "d")
    desktop.wait(lambda: any(latest(path, "yaw") > 0.5 for path in home.glob("recordings/*.mcap")))
    desktop.xdotool("keyup", "d", "key", "Escape")
    desktop.wait_for("menu")
    desktop.xdotool("key", "Up", "Return")
    assert desktop.finish() == ""

    crash, (after,) = Recording.open(first), map(Recording.open, home.glob("recordings/*"))
    kinds = [event.kind for event in crash.events]
    assert kinds.index("takeoff") < kinds.index("crash")
    assert "break" in kinds
    assert (crash.damage, after.damage, after.events) == (None, None, [])
    assert after.snapshot(0) == crash.snapshot(0)

    desktop.start("replay", first, "--verify", "--json")
    assert json.loads(desktop.finish())["verified"]


def test_losing_the_focus_pauses_and_leaves_no_key_stuck(desktop, small, tmp_path):
    path = tmp_path / "flight.mcap"
    desktop.start("fly", "--record", path)
    desktop.wait_for("flying")
    desktop.focus()
    desktop.xdotool("keydown", "d")
    desktop.wait(lambda: latest(path, "yaw") > 0.9)

    # The key comes up where the game can't hear it.
    desktop.xdotool("windowunmap", "--sync", window := desktop.window, "keyup", "d")
    desktop.wait(lambda: desktop.state == "paused: focus lost", resumes=False)
    desktop.xdotool("windowmap", "--sync", window)
    desktop.focus()
    paused_s = so_far(path).seconds
    desktop.wait(lambda: so_far(path).seconds > paused_s + 2.5)
    desktop.game.send_signal(signal.SIGTERM)
    desktop.finish()

    recording = Recording.open(path)
    assert recording.damage is None
    assert not any(recording.sticks_at(recording.seconds - n / 120).yaw for n in range(120))


def test_a_timed_flight_needs_no_focus_and_prints_only_json(desktop, home, tmp_path):
    picture = tmp_path / "last.png"
    options = ["--start", "air", "--view", "chase", "--seconds", 1, "--screenshot", picture]
    desktop.start("fly", *options, "--json")
    assert json.loads(desktop.finish()).keys() >= {"frames_per_s", "python_ms_per_frame"}
    assert imread(picture).shape == (720, 1280, 3)
    assert has_scene(imread(picture))

    (path,) = home.glob("recordings/*")
    assert Recording.open(path).seconds == pytest.approx(1)
    desktop.start("replay", path)
    desktop.wait_for("replay ended")
    desktop.wait(lambda: has_timeline(desktop.look("viewer")))
    desktop.game.send_signal(signal.SIGINT)
    assert desktop.finish() == ""


def test_the_viewer_on_its_own_becomes_the_game_when_its_flight_is_taken_over(
    desktop, small, home, tmp_path
):
    path = tmp_path / "friend.mcap"
    desktop.start("run", "glider", "glide", "--seconds", 1, "--record", path)
    desktop.finish()
    original = path.read_bytes()
    desktop.start("replay", path)
    desktop.wait_for("replay ended")
    desktop.focus()
    desktop.xdotool("key", "F3")
    desktop.wait(lambda: any(r and r.seconds > 1.5 for r in map(so_far, home.glob("recordings/*"))))
    desktop.look("taken over")
    desktop.xdotool("key", "Escape")
    desktop.wait_for("menu")
    desktop.game.send_signal(signal.SIGTERM)
    assert desktop.finish() == ""

    old, (new,) = Recording.open(path), map(Recording.open, home.glob("recordings/*"))
    assert (new.bundles, new.snapshot(0)) == (old.bundles, old.snapshot(0))
    assert path.read_bytes() == original


def test_the_menu_is_worked_and_remembered_despite_bad_files(desktop, home, tmp_path):
    (home / "fields").mkdir(parents=True)
    (home / "fields" / "mine.json").write_text('{"format": 1}')
    (home / "settings.json").write_text("{oops")
    desktop.start()
    desktop.wait_for("flying")
    desktop.focus()
    desktop.xdotool("windowsize", "--sync", desktop.window, 960, 720)
    desktop.xdotool("key", "Escape")
    desktop.wait_for("menu")
    desktop.xdotool("mousemove", "--window", desktop.window, 150, 178, "click", 1)
    desktop.wait_for("menu: Aircraft")
    desktop.xdotool("key", "Up", "Return", "Escape")
    desktop.wait(lambda: desktop.state in ("flying", "ready"))
    assert "Trainer" not in desktop.xdotool("getwindowname", desktop.window)
    desktop.game.send_signal(signal.SIGTERM)
    assert "settings.bad-1.json" in desktop.game.communicate(timeout=60)[1]

    saved = json.loads((home / "settings.json").read_text())
    names = AIRCRAFT.names()
    assert saved["flight"] == {"aircraft": names[names.index("trainer") - 1]}
    (home / "settings.json").write_text(json.dumps(saved | {"flight": {"field": "mine"}}))
    desktop.start("fly", "--seconds", 0.1, "--screenshot", tmp_path / "last.png")
    assert "mine.json: key 'name': is missing" in desktop.game.communicate(timeout=90)[1]
    assert imread(tmp_path / "last.png").shape == (720, 960, 3)
    assert has_scene(imread(tmp_path / "last.png"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_points_to_run():
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    done = subprocess.run([sys.executable, MAIN], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "propwash run" in done.stderr
    assert "Traceback" not in done.stderr
