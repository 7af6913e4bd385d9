"""The real OpenAL, in a process of its own, writing to a file in place of a device."""

import os
import subprocess
import sys

import numpy as np
import pytest

from engine.recording.reader import Recording
from systems.audio.synthesis.waves import LOOP_S, RATE_HZ, loop_hz
from tests.engine.game.test_window import desktop  # noqa: F401
from tests.support import ROOT
from tests.systems.audio.studio import level, pitch_hz

# It waits for the file to grow, not for the clock, so a busy machine changes nothing.
PLAY = """
import os, sys, time
from systems.audio.output.mixer import Mixer
from systems.audio.output.speaker import open_speaker
from systems.audio.voice import Voice
from systems.audio.synthesis.waves import RATE_HZ, loop

with open_speaker() as speaker:
    mixer, tone = Mixer(speaker), loop([(200, 1.0)])
    end = os.path.getsize(sys.argv[1]) + 8 * RATE_HZ * 1.4
    while os.path.getsize(sys.argv[1]) < end:
        mixer.play({"tone": Voice(tone, 2.5, 0.3, pan=1)}, [], 1.0, 0.04)
        time.sleep(0.04)
"""
OPEN = """
from systems.audio.output.speaker import open_speaker

with open_speaker() as speaker:
    assert speaker is None
"""


def run(script, *arguments, **variables):
    command = [sys.executable, "-c", script, *arguments]
    env = os.environ | variables
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout, done.stderr


def capturing(path):
    settings = path.with_suffix(".conf")
    general = f"channels=stereo\nsample-type=float32\nfrequency={RATE_HZ}"
    settings.write_text(f"[general]\n{general}\n[wave]\nfile={path}\n")
    return {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(settings)}


def captured(path):
    data = path.read_bytes()
    return np.frombuffer(data[data.index(b"data") + 8 :], "<f4").reshape(-1, 2).T


def test_a_flight_and_its_replay_are_heard_at_the_propellers_pitch(desktop, tmp_path):  # noqa: F811
    path, flight = tmp_path / "heard.wav", tmp_path / "flight.mcap"
    desktop.env |= capturing(path)
    for command in (("fly", "trainer", "--start", "air", "--record", flight), ("replay", flight)):
        desktop.start(*command, "--view", "chase", "--seconds", 1.5)
        desktop.finish()
        rpm = Recording.open(flight).frame_at(1.0).readings()["rpm"]
        assert pitch_hz(np.trim_zeros(captured(path)[0])) == pytest.approx(rpm / 30, rel=0.05)


def test_a_loop_plays_at_its_pitch_and_on_its_side_with_no_click(tmp_path):
    path = tmp_path / "heard.wav"
    assert run(PLAY, path, **capturing(path)) == (0, "", "")
    left, right = captured(path)
    assert len(right) > 2 * RATE_HZ * LOOP_S / 2.5
    assert pitch_hz(right) == pytest.approx(2.5 * loop_hz(200), rel=0.002)
    assert level(right) > 2 * level(left) > 0
    # A sine obeys this recurrence, so what is left over is the clicks.
    turn_rad = 2 * np.pi * 2.5 * loop_hz(200) / RATE_HZ
    clicks = right[2:] - 2 * np.cos(turn_rad) * right[1:-1] + right[:-2]
    assert np.abs(clicks).max() < 0.01 * np.abs(right).max()


@pytest.mark.parametrize("driver", ["wave", "alsa"])
def test_no_device_is_no_error_and_prints_nothing(tmp_path, driver):
    """With empty settings neither driver has a device, and ALSA complains of it."""
    empty = tmp_path / "empty.conf"
    empty.touch()
    settings = {"ALSOFT_CONF": str(empty), "ALSA_CONFIG_PATH": str(empty)}
    assert run(OPEN, ALSOFT_DRIVERS=driver, **settings) == (0, "", "")
