"""The real program in a real window, on an X server of its own, flown with real key presses."""

import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread, imsave

from components.base.errors import InputError
from components.channels import Channels
from engine.recording.reader import Recording

MAIN = Path(__file__).parents[3] / "main.py"
PATIENCE_S = 90


class Desk:
    """An X server with no window manager, and the one program that runs on it."""

    def __init__(self, folder):
        self.folder, self.game = folder, None
        self.work = folder / "work"
        self.work.mkdir()
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
        self.server = subprocess.Popen(
            [*command, "-noreset", "-fbdir", folder], stdout=subprocess.PIPE, text=True
        )
        self.env = {**os.environ, "DISPLAY": f":{int(self.server.stdout.readline())}"}

    def close(self):
        if self.game:
            self.game.kill()
            self.game.communicate()
        self.server.terminate()
        self.server.communicate()

    def start(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, MAIN, *map(str, arguments)]
        self.game = subprocess.Popen(command, env=self.env, cwd=self.work, **pipes)

    def finish(self):
        output, errors = self.game.communicate(timeout=PATIENCE_S)
        assert self.game.returncode == 0, output + errors
        assert not list(self.work.iterdir())
        return output

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    @property
    def window(self):
        return self.xdotool("search", "--name", "^Propwash")

    @property
    def state(self):
        """The end of the window's title."""
        return self.xdotool("search", "--name", "^Propwash", "getwindowname").split(" - ")[-1]

    def wait(self, condition, resumes=True):
        """The game may pause itself at any moment, so this resumes it as a player would."""
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert self.game.poll() is None, self.game.communicate()[1]
            assert time.monotonic() < deadline_s, f"gave up; the game says {self.state!r}"
            if resumes and (state := self.state).startswith("paused"):
                self.xdotool("key", "space")
                # A second press, before the first had shown, would pause it again.
                again_s = time.monotonic() + 3
                while self.state == state and time.monotonic() < again_s:
                    time.sleep(0.02)
            time.sleep(0.05)

    def wait_for(self, state):
        self.wait(lambda: self.state == state)

    def focus(self):
        self.xdotool("windowfocus", "--sync", self.window)

    def look(self, name):
        """The screen, which is also saved for whoever wants to see what the test saw."""
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header_bytes, *_, colours = struct.unpack_from(">20I", dump)
        pixels = np.frombuffer(dump, np.uint8, offset=header_bytes + 12 * colours)
        picture = pixels.reshape(720, 1280, 4)[..., 2::-1] / 255
        imsave(self.folder / f"{name}.png", picture)
        return picture


@pytest.fixture
def desk(tmp_path, home):
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {' and '.join(missing)}")
    desk = Desk(tmp_path)
    yield desk
    desk.close()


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


def test_take_off_crash_replay_and_reset(desk, home, tmp_path):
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
    assert after.snapshots[0] == crash.snapshots[0]

    desk.start("replay", first, "--verify", "--json")
    assert json.loads(desk.finish())["verified"]


def test_losing_the_focus_pauses_and_leaves_no_key_stuck(desk, tmp_path):
    path = tmp_path / "flight.mcap"
    desk.start("fly", "--record", path)
    desk.wait_for("flying")
    desk.focus()
    desk.xdotool("keydown", "d")
    desk.wait(lambda: latest(path, "yaw") > 0.9)

    # The key comes up where the game can't hear it.
    desk.xdotool("windowunmap", "--sync", window := desk.window, "keyup", "d")
    desk.xdotool("windowmap", "--sync", window)
    desk.wait(lambda: desk.state.startswith("paused"), resumes=False)
    desk.focus()
    paused_s = so_far(path).seconds
    desk.wait(lambda: so_far(path).seconds > paused_s + 2.5)
    desk.game.send_signal(signal.SIGTERM)
    desk.finish()

    recording = Recording.open(path)
    assert recording.damage is None
    assert not recording.controls[-120:, 0, Channels._fields.index("yaw")].any()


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


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_points_to_run():
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    done = subprocess.run([sys.executable, MAIN], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "propwash run" in done.stderr
    assert "Traceback" not in done.stderr
