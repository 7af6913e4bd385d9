"""An error inside a frame keeps the player's work, and says so. `injected_errors.py` makes them."""

import json
import re
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from engine.game.shell.error_report import report_of
from engine.lessons.course import load_course
from engine.recording.reader import Recording
from engine.recording.resimulation.verify import verify
from tests.engine.game.desktop import MAIN, Desktop

OURS = "Propwash met an error of its own, and had to stop what it was doing."
IN_FLIGHT = ("flight", "physics", "drawing", "lesson", "replay", "menu")
SETTINGS = {
    "format": 1,
    "flight": {"field": "flat", "start": "air"},
    "graphics": {"window_pixels": [400, 240]},
    "together": {"name": "Ann", "address": "127.0.0.1", "port": 0},
}


class Outcome(NamedTuple):
    code: int
    seen: dict
    said: str
    home: Path


def act(folder, script, *arguments):
    (home := folder / "home").mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps(SETTINGS))
    with closing(Desktop(folder)) as desktop:
        desktop.env |= {"PYTHONPATH": str(MAIN.parent), "PROPWASH_HOME": str(home)}
        desktop.start(script, *arguments, program=Path(__file__).with_name("injected_errors.py"))
        output, said = desktop.game.communicate(timeout=400)
    assert "Traceback" not in said or "could not be saved" in said, said
    return Outcome(desktop.game.returncode, json.loads(output.splitlines()[-1]), said, home)


def saved(lines, what="flight"):
    [path] = re.findall(f"^Your {what} is saved in (.+)$", "\n".join(lines), re.MULTILINE)
    return Recording.open(Path(path))


def reports(said):
    return [Path(path).read_text() for path in re.findall("The details are in (.+)", said)]


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    outcome = act(tmp_path_factory.mktemp("errors"), "everywhere", "fly")
    assert outcome.code == 0, outcome.said
    return outcome


@pytest.fixture
def flown(session):
    return saved(session.seen["flight"]["rows"]).path


@pytest.mark.parametrize("where", [*IN_FLIGHT, "match", "hangar", "hangar again", "repeating"])
def test_the_player_is_told_and_the_game_goes_on(session, where):
    seen = session.seen[where]
    assert seen["rows"][0] == OURS
    assert "\n".join(seen["rows"][:2]) + "\nThe details are in " in session.said
    assert seen["later_colours"] > 2 * seen["page_colours"] > 200  # the field is back


@pytest.mark.parametrize("where", IN_FLIGHT)
def test_the_flight_is_saved_whole(session, where):
    recording = saved(session.seen[where]["rows"])
    lost_s = session.seen[where]["flown_s"] - recording.seconds
    assert 0 <= lost_s < (0.04 if where == "physics" else 1e-9)  # a failed step ends the track
    assert recording.seconds > 0.4
    assert (recording.damage, verify(recording).problem) == (None, None)


def test_a_match_is_saved_and_its_host_ends(session):
    recording = saved(session.seen["match"]["rows"], "match")
    assert (recording.damage, recording.header.pilots) == (None, ("Ann",))
    assert session.seen["match"]["host_has_ended"]


def test_the_draft_is_kept_until_it_is_set_aside_into_the_history(session):
    first, second = session.seen["hangar"], session.seen["hangar again"]
    assert "Your draft of trainer is kept in the hangar." in first["rows"]
    assert (first["has_draft"], first["revisions"]) == (True, [])
    assert (second["has_draft"], second["revisions"]) == (False, ["Draft before going back"])


def test_a_recording_that_could_not_be_finished_is_said_to_be_so(session):
    said = session.seen["full disk"]["rows"][2]
    assert said.startswith("The flight is not all saved.")
    assert "No space left" in said


def test_each_error_has_a_report_that_names_its_cause_and_no_path(session):
    texts = reports(session.said)
    assert len(texts) == session.said.count(OURS) == len(session.seen) + 1  # one came twice
    assert "in InstrumentProcessor.process" in texts[0]
    assert "RuntimeError: A planted error: <path>" in texts[0]
    assert "Shader input plate is not present" in texts[2]
    for text in texts:
        assert not re.search(f"{re.escape(str(Path.home()))}|{re.escape(str(MAIN.parent))}", text)


@pytest.mark.parametrize("path", ["/home/ann/my wing.json", r"C:\Users\Ann Lee\wing.json"])
def test_a_report_names_no_path_of_any_system(path):
    error = RuntimeError(f"{path}: is odd")
    error.__cause__ = FileNotFoundError(2, "No such file", path)
    report = report_of(error, {"Aircraft": path})
    assert "ann" not in report.lower().partition("Aircraft")[2]
    assert report.index("No such file") < report.index("is odd")


def test_the_viewer_on_its_own_starts_again(tmp_path, flown):
    before = flown.read_bytes()
    code, seen, said, _ = act(tmp_path, "in_the_viewer", "replay", flown, "--view", "chase")
    assert (code, seen["viewer"]["rows"][0], len(reports(said))) == (0, OURS, 1)
    assert seen["viewer"]["later_colours"] > 2 * seen["viewer"]["page_colours"]
    assert flown.read_bytes() == before


def test_a_timed_flight_ends_with_one_message_and_fails(tmp_path):
    path = tmp_path / "chosen.mcap"
    code, _, said, _ = act(tmp_path, "when_timed", "fly", "--seconds", 9, "--record", path)
    assert (code, said.count(OURS), len(reports(said))) == (3, 1, 1)
    recording = saved([said])
    assert (recording.path, recording.damage) == (path, None)
    assert 0.3 < recording.seconds < 1


def test_a_timed_replay_fails(tmp_path, flown):
    code, _, said, _ = act(tmp_path, "when_timed", "replay", flown, "--seconds", 9)
    assert (code, said.count(OURS), len(reports(said))) == (3, 1, 1)


def test_filming_fails_and_leaves_no_half_video(tmp_path, flown):
    (videos := tmp_path / "videos").mkdir()
    code, _, said, _ = act(tmp_path, "when_filming", "export", flown, videos / "flight.mp4")
    assert (code, said.count(OURS), list(videos.iterdir())) == (3, 1, [])


def test_with_no_way_on_the_terminal_says_it_all(tmp_path):
    """Not even the error's page can be drawn, and nor can its report be saved."""
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "reports").write_text("a file, in the folder's place")
    code, _, said, _ = act(tmp_path, "with_no_way_on", "fly")
    assert (code, said.count(OURS)) == (3, 1)
    assert said.startswith("The window can't be drawn")
    assert "RuntimeError: A planted error" in said
    assert saved([said]).damage is None


def test_a_timed_lesson_never_pauses_on_a_busy_machine(tmp_path):
    code, seen, said, _ = act(tmp_path, "slowly_in_a_lesson", "fly", "--seconds", 3)
    assert code == 0, said
    assert set(seen["holds"]) == {None}
    assert seen["flown_s"] == pytest.approx(3)


def test_the_dogfight_flies_from_the_menu(tmp_path):
    code, seen, said, _ = act(tmp_path, "into_a_dogfight", "fly")
    assert (code, reports(said)) == (0, []), said
    assert seen["aircraft"] == len(load_course("dogfight").starts) > 1
    assert seen["flown_s"] > 0.4


def test_a_recorded_dogfight_replays_in_the_chase_view(tmp_path):
    path = tmp_path / "dogfight.mcap"
    with closing(Desktop(tmp_path)) as desktop:
        desktop.start("challenge", "dogfight", "--record", path)
        desktop.finish()
        desktop.start("replay", path, "--view", "chase", "--seconds", 0.5, "--json")
        assert json.loads(desktop.finish())["seconds"] > 0.5
