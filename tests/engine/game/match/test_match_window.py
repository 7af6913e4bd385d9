"""Matches in the real window, with hosts that listen on loopback."""

import json
import time
from contextlib import closing

import pytest

from aircraft.spawn import load_bundle
from benchmarks.meeting import LOOPBACK, Meeting
from components.control.flight_controller import Mode
from engine.game.menu.pages.main import MAIN
from engine.recording.reader import Recording
from engine.recording.resimulation.verify import verify
from scenery.spawn import load_field
from tests.engine.game.desktop import Desktop


@pytest.fixture
def desktop(tmp_path, home):
    home.mkdir()
    settings = {
        "format": 1,
        "flight": {"field": "flat", "start": "air"},
        "graphics": {"megapixels": 0.1, "frames_per_s": 30},
        "together": {"name": "Ann", "address": LOOPBACK, "port": 0},
    }
    (home / "settings.json").write_text(json.dumps(settings))
    with closing(Desktop(tmp_path)) as desktop:
        yield desktop


def test_a_vanished_host_returns_the_game_to_the_menu(desktop, tmp_path):
    with closing(Meeting(load_field("flat"), tmp_path)) as meeting:
        bo = meeting.join("<b>Bo</b>", load_bundle("trainer"))
        bo.moves = lambda _: {"mode": Mode.HOLD}
        desktop.start("join", meeting.code, "--view", "chase", "--record", tmp_path / "own.mcap")
        meeting.until(lambda: bo.frame and len(bo.header.pilots) == 2)
        desktop.wait_for("ready")
        desktop.focus()
        meeting.launch(bo)
        desktop.xdotool("key", "space")
        desktop.wait_for("flying together")
        desktop.xdotool("keydown", "q")
        meeting.until(lambda: bo.frame.readings(bo.header.pilots.index("Ann"))["firing"])
        desktop.look("together")
        meeting.host.process.kill()
        desktop.wait_for("menu: Fly together")
    desktop.look("alone")
    desktop.game.terminate()
    assert "The host has stopped answering." in desktop.game.communicate(timeout=90)[1]
    recording = Recording.open(tmp_path / "own.mcap")
    assert recording.damage is None
    assert recording.header.pilots[recording.header.own_slot] == "Ann"


def test_hosting_from_the_menu_records_a_match_that_verifies_and_plays(desktop, home):
    desktop.start()
    desktop.wait_for("ready")
    desktop.focus()
    desktop.xdotool("key", "Escape")
    desktop.wait_for("menu")

    place = [entry.label for entry in MAIN].index("Fly together")
    desktop.xdotool("key", *["Down"] * (place + 3), "Return")  # past Start again and the hangar
    desktop.wait_for("menu: Fly together")
    desktop.xdotool("key", "Return")
    desktop.wait_for("ready")
    desktop.xdotool("key", "space")
    desktop.wait_for("flying together")
    desktop.xdotool("key", "Escape")
    desktop.wait_for("match menu")
    time.sleep(0.5)
    desktop.look("hosting")
    desktop.xdotool("key", "Down", "Down", "Return")
    desktop.wait_for("menu: Fly together")
    desktop.game.terminate()
    desktop.finish()
    [path] = (home / "recordings").glob("*-match.mcap")
    assert verify(Recording.open(path)).problem is None
    desktop.start("replay", path, "--seconds", 1)
    desktop.finish()
