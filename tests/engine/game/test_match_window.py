"""Matches in the real window, with hosts that listen on loopback."""

import json
import time
from contextlib import closing

import pytest

from aircraft.spawn import load_bundle
from benchmarks.meeting import LOOPBACK, Meeting
from components.control.flight_controller import Mode
from engine.game.pages.main import MAIN
from engine.recording.reader import Recording
from engine.recording.verify import verify
from scenery.spawn import load_field
from tests.engine.game.desk import Desk


@pytest.fixture
def desk(tmp_path, home):
    home.mkdir()
    settings = {
        "format": 1,
        "flight": {"field": "flat", "start": "air"},
        "graphics": {"megapixels": 0.1, "frames_per_s": 30},
        "together": {"name": "Ann", "address": LOOPBACK, "port": 0},
    }
    (home / "settings.json").write_text(json.dumps(settings))
    with closing(Desk(tmp_path)) as desk:
        yield desk


def test_a_vanished_host_returns_the_game_to_the_menu(desk, tmp_path):
    with closing(Meeting(load_field("flat"), tmp_path)) as meeting:
        bo = meeting.join("<b>Bo</b>", load_bundle("trainer"))
        bo.moves = lambda _: {"mode": Mode.HOLD}
        desk.start("join", meeting.code, "--view", "chase", "--record", tmp_path / "own.mcap")
        meeting.until(lambda: bo.frame and len(bo.header.pilots) == 2)
        desk.wait_for("ready")
        desk.focus()
        meeting.launch(bo)
        desk.xdotool("key", "space")
        desk.wait_for("flying together")
        desk.xdotool("keydown", "q")
        meeting.until(lambda: bo.frame.readings(bo.header.pilots.index("Ann"))["firing"])
        desk.look("together")
        meeting.host.process.kill()
        desk.wait_for("menu: Fly together")
    desk.look("alone")
    desk.game.terminate()
    assert "The host has stopped answering." in desk.game.communicate(timeout=90)[1]
    recording = Recording.open(tmp_path / "own.mcap")
    assert recording.damage is None
    assert recording.header.pilots[recording.header.own_slot] == "Ann"


def test_hosting_from_the_menu_records_a_match_that_verifies_and_plays(desk, home):
    desk.start()
    desk.wait_for("ready")
    desk.focus()
    desk.xdotool("key", "Escape")
    desk.wait_for("menu")

    place = [entry.label for entry in MAIN].index("Fly together")
    desk.xdotool("key", *["Down"] * (place + 3), "Return")  # past Start again and the hangar
    desk.wait_for("menu: Fly together")
    desk.xdotool("key", "Return")
    desk.wait_for("ready")
    desk.xdotool("key", "space")
    desk.wait_for("flying together")
    desk.xdotool("key", "Escape")
    desk.wait_for("match menu")
    time.sleep(0.5)
    desk.look("hosting")
    desk.xdotool("key", "Down", "Down", "Return")
    desk.wait_for("menu: Fly together")
    desk.game.terminate()
    desk.finish()
    [path] = (home / "recordings").glob("*-match.mcap")
    assert verify(Recording.open(path)).problem is None
    desk.start("replay", path, "--seconds", 1)
    desk.finish()
