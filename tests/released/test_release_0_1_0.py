"""A user's whole folder as release 0.1.0 saved it. Never change it: later releases add their own.

Only the start of the path in clips.json was edited, to `/propwash`.
"""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest
from pytest import approx

from aircraft.catalogue.items import load_catalogue
from aircraft.edits.geometry import span_m
from aircraft.spawn import load_bundle, loaded_kg
from aircraft.value_paths import json_of
from engine.game.shell.settings import SettingsFile
from engine.hangar.history import History
from engine.hangar.workbench import Workbench
from engine.lab.sweep.plan import load_sweep
from engine.lessons.bests import Bests
from engine.lessons.course import load_course
from engine.recording import library
from engine.recording.clips import clip_of
from engine.recording.export import export
from engine.recording.reader import Recording
from engine.recording.summary import summarise
from engine.scripted import fly_scenario
from engine.sim.scenario import load_scenario
from systems.input.controls_file import SetupFile
from tests.support import propwash

SAMPLE = Path(__file__).with_name("0.1.0")
FLIGHTS = {
    "recordings/2026-12-31-141833-9c2c82-späth-s-own.mcap": (2.0, "Späth's own", None),
    "kept/Dive.mcap": (2.0, "Trainer", "crash"),
    "kept/Match as host.mcap": (4.15, "Match of 2", None),
    "kept/Match as guest.mcap": (4.0, "Match of 2", None),
}


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(SAMPLE, home, copy_function=shutil.copyfile)


def holds(opened, saved):
    """Every saved value is there, beside whatever has been added since."""
    if isinstance(saved, dict):
        return all(key == "format" or holds(opened[key], item) for key, item in saved.items())
    return opened == saved


def test_a_bundle_with_its_linked_components():
    bundle = load_bundle("own").self_contained()
    parts = {entity.id: entity for entity in bundle.entities}
    assert (bundle.name, loaded_kg(bundle)) == ("Späth's own", approx(0.93))
    found = {"airfoils/own": parts["wing"].surface.airfoil, "motors/bench": parts["motor"].motor}
    for name, component in (found | {"propellers/bench": parts["motor"].propeller}).items():
        saved = json.loads((SAMPLE / f"{name}.json").read_bytes())
        assert holds(component.model_dump(mode="json"), saved)
    assert parts["motor"].motor.kv == 1050


def test_a_scenario_on_a_field_with_a_height_map(tmp_path):
    scenario, field = load_scenario("hop")
    assert (scenario.seconds, scenario.seed, scenario.wind.speed_m_s) == (2, 3, 3)
    assert (field.name, field.height_map.width_m, field.height_map.range_m) == ("Ramp", 4000, 100)
    flown = Recording.open(SAMPLE / next(iter(FLIGHTS)))
    assert field.height_map.greys() == approx(flown.field.height_map.greys(), abs=1e-4)
    assert fly_scenario(load_bundle("own"), scenario, field).simulation.time_s == approx(2)


@pytest.mark.parametrize("name", FLIGHTS)
def test_a_recording_plays_and_exports(name, home, tmp_path):
    seconds, title, verdict = FLIGHTS[name]
    recording, summary = Recording.open(home / name), summarise(home / name)
    assert (recording.seconds, recording.damage) == (approx(seconds), None)
    assert (summary.aircraft, summary.verdict) == (title, verdict)
    export(recording, tmp_path / "again.mcap", recording.start_s, recording.seconds)
    ends = [each.frame_at(seconds) for each in (recording, Recording.open(tmp_path / "again.mcap"))]
    assert ends[0].readings() == approx(ends[1].readings())


def test_the_tracks_are_as_they_were_flown(home):
    ends = [Recording.open(home / name).frame_at(2.0) for name in list(FLIGHTS)[:2]]
    assert [end.readings()["height_m"] for end in ends] == approx([39.476, 0.1387], abs=1e-3)
    assert Recording.open(home / "kept/Match as guest.mcap").header.pilots == ("Pilot 1", "Pilot 2")


def test_its_automatic_recording_is_one_that_the_cap_knows(home):
    [old] = library.automatic_folder().iterdir()
    os.utime(old, (0, 0))
    library.new_recording_path("Trainer").write_bytes(b"newer")
    library.tidy(cap_bytes=0)
    assert not old.exists()


def test_clips(home):
    marks = home / "clips.json"
    marks.write_text(marks.read_text().replace("/propwash", home.resolve().as_posix()))
    assert clip_of(home / "kept/Dive.mcap") == (0.25, 1.5)


@pytest.mark.parametrize("kind", [SettingsFile, SetupFile])
def test_settings_and_controls(kind):
    file = kind()
    assert file.problem == ""
    assert holds(file.now.model_dump(mode="json"), json.loads(file.path.read_bytes()))


@pytest.mark.parametrize("copied_last", ["aircraft/flying-wing", "hangar/flying-wing/draft"])
def test_a_draft_and_its_history(home, copied_last):
    os.utime(home / f"{copied_last}.json", (4e9, 4e9))
    bench = Workbench("flying-wing")
    assert (span_m(bench.source), bench.poll()) == (approx(1.25, abs=1e-3), None)
    assert span_m(json_of(load_bundle("flying-wing"))) == approx(1.1, abs=1e-3)
    revisions = bench.history.revisions()
    assert [each.kind for each in revisions] == ["checkpoint", "apply", "file"]
    assert (revisions[0].label, bench.history.problems) == ("Longer", [])


def test_a_draft_that_was_left_with_a_mistake():
    bench = Workbench("half-built")
    assert bench.source["name"] == "" and bench.problem and bench.bundle.name


def test_an_exported_history(home, tmp_path):
    exported, elsewhere = (
        home / "exports/flying-wing history.json",
        History("new", tmp_path / "new"),
    )
    assert (Workbench("flying-wing").history.merge(exported), elsewhere.merge(exported)) == (0, 3)


def test_a_challenge_with_its_best_and_ghost():
    bests = Bests("dash", load_course("dash").challenge)
    assert (bests.standing.passed, bests.standing.best) == (True, 2.3)
    assert Recording.open(bests.ghost_path).seconds >= 2.3


def test_every_bundled_challenge_that_was_passed_still_is():
    names = [path.stem[:-9] for path in SAMPLE.glob("bests/*.json")]
    assert len(names) == 20
    assert [n for n in names if not Bests(n, load_course(n).challenge).standing.passed] == []


def test_a_catalogue():
    catalogue = load_catalogue()
    assert (catalogue.find("battery", "Blue pack").kg, catalogue.problems) == (0.171, ())


def test_a_sweep_and_its_progress(home):
    assert [case[0] for case in load_sweep("weights").cases()] == [0.9, 1, 1.1, 1.2, 1.3, 1.4]
    saved = (home / "sweeps/weights.csv.progress").read_bytes().splitlines()[1:]
    done = propwash("sweep", "weights", "-o", home / "sweeps/weights.csv", "--no-plot", "--json")
    assert json.loads(done.stdout)["resumed"] == 0 and "older physics" in done.stderr
    old, new = (
        list(csv.DictReader((home / f"sweeps/{name}.csv").read_text().splitlines()))
        for name in ("weights-physics-1", "weights")
    )
    assert [row["status"] for row in new] == ["ok"] * 6
    for row, stored in zip(old, map(json.loads, saved), strict=True):
        assert list(row) == list(stored)
        assert float(row["stall_speed_m_s"]) == approx(stored["stall_speed_m_s"])
