"""A command removes or replaces only what Propwash made, or what was named as its output."""

import json
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from PIL import Image

from aircraft.bundle import Bundle
from aircraft.edits.templates import from_template
from aircraft.spawn import load_bundle
from engine.api import Simulator
from engine.recording.reader import Recording
from tests.aircraft.importing import samples
from tests.support import ROOT, entity_of, source_of

SWEEP = ("sweep", "--vary", "mass_kg=1,1.2", "--jobs", 1)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def linked():
    """A challenge, a sweep, a scenario, a field, its picture, a bundle and its motor."""
    source = source_of("trainer")
    write("motor.json", entity_of(source, "motor")["motor"])
    entity_of(source, "motor")["motor"] = "motor.json"
    write("plane.json", source)
    Image.linear_gradient("L").save("hill.png")
    height_map = {"file": "hill.png", "width_m": 4000, "range_m": 10}
    write("field.json", {"format": 1, "name": "Hill", "height_map": height_map})
    write("hop.json", {"format": 1, "field": "field.json", "seconds": 0.1})
    goals = [{"gate": {"at_m": [0, 25], "heading_deg": 90, "width_m": 60, "height_m": [0, 99]}}]
    course = {"name": "Dash", "field": "field.json", "aircraft": "plane.json", "goals": goals}
    write("dash.json", {"format": 1} | course)
    write("plank.avl", samples.AVL)
    write("plank.mass", samples.MASS)
    Path("alias.json").symlink_to("motor.json")


@pytest.mark.parametrize(
    "words",
    [
        "import plank.avl -o plank.mass",
        "run plane.json cruise --csv motor.json",
        "run plane.json cruise --csv alias.json",
        "run trainer hop.json --csv new.csv --record hill.png",
        "run trainer cruise --csv both --record both",
        "experiment trainer hop.json --mass 1.2 --csv field.json --plot new.png",
        "experiment trainer hop.json --mass 1.2 --plot hill.png",
        "experiment trainer --against plane.json --seconds 0.1 --csv motor.json",
        "sweep --aircraft plane.json --vary mass_kg=1,2 -o motor.json",
        "sweep --scenario hop.json --vary mass_kg=1,2 --plot hill.png",
        "sweep --scenario cruise --vary scenario.field=flat,field.json -o field.json",
        "tunnel plane.json --speed 10 --alpha 0 --csv motor.json --plot new.png",
        "tunnel plane.json --speed 10 --alpha 0 --csv alias.json",
        "challenge dash.json --record motor.json",
        "fly plane.json --record motor.json",
        "fly --field field.json --screenshot hill.png",
        "host --address 127.0.0.1 --port 0 --field field.json --seconds 0 --record hill.png",
    ],
)
def test_no_file_that_a_command_reads_is_replaced(command, linked, words):
    before = contents()
    code, _, errors = command(*words.split())
    assert code == 2 and "already uses that file" in errors
    assert contents() == before


@pytest.mark.parametrize(
    "words", ["export a.mcap live.mcap", "run trainer dive --csv live.mcap", "schema -o live.mcap"]
)
def test_a_flight_that_is_being_recorded_is_not_replaced(command, words):
    command("run", "trainer", "dive", "--seconds", 0.1, "--record", "a.mcap")
    simulator = Simulator()
    simulator.spawn(load_bundle("trainer"))
    with simulator.record("live.mcap"):
        code, _, errors = command(*words.split())
        simulator.step(240)
    assert code == 2 and "still being written" in errors
    assert Recording.open(Path("live.mcap")).seconds == pytest.approx(2)
    assert command(*words.split())[0] == 0


def test_a_sweep_replaces_its_own_unnamed_files_and_no_others(command):
    Image.new("RGB", (4, 4)).save("wing.png")
    write("sweep.csv", "weight,price\n1,2\n")
    own = contents()
    for _ in range(2):
        _, found, errors = command(*SWEEP, "-o", "wing.csv", "--json")
        assert found["plot"] == "wing-2.png" and "left alone" in errors
        assert command(*SWEEP, "--no-plot", "--json")[1]["csv"] == "sweep-2.csv"
    assert contents().items() >= own.items() and len(contents()) == 5


def test_a_file_that_only_has_the_name_of_a_sweeps_progress_is_kept(command):
    write("wing.csv.progress", "Spars glued.")
    code, _, errors = command(*SWEEP, "-o", "wing.csv", "--restart")
    assert code == 2 and "not a sweep's progress" in errors
    assert list(contents().values()) == [b"Spars glued."]


def start(*words):
    return subprocess.Popen([sys.executable, ROOT / "main.py", *map(str, words)])


def test_two_sweeps_never_share_their_progress(command):
    second = ("sweep", "--aircraft", "glider", "--vary", "mass_kg=0.8:1:24", "--no-plot", "--json")
    with start("sweep", "--vary", "mass_kg=1:2:5000", "--jobs", 1) as first:
        try:
            progress = Path("sweep.csv.progress")
            while not (progress.exists() and progress.read_text().count("\n") > 1):
                assert first.poll() is None
                time.sleep(0.01)
            for more in ((), ("--restart",)):
                code, _, errors = command(*second, *more)
                assert code == 2 and "still being written" in errors and "--restart" not in errors
        finally:
            first.kill()
    found = command(*second, "--restart", "--jobs", 1)[1]
    assert (found["ok"], found["resumed"]) == (24, 0)


def test_a_kill_while_telemetry_is_written_leaves_nothing():
    write("long.csv", "old")
    with start("run", "trainer", "cruise", "--seconds", 80_000, "--csv", "long.csv") as run:
        try:
            while psutil.Process(run.pid).io_counters().write_chars < 10**6:
                assert run.poll() is None
                time.sleep(0.01)
        finally:
            run.kill()
    assert contents() == {Path("long.csv"): b"old"}


def test_an_imported_airfoil_changes_no_bundled_aircraft(command, home):
    before = {name: load_bundle(name).self_contained() for name in ("glider", "trainer")}
    write("mine.json", source_of("glider"))
    for name in ("sd7037", "flat-plate"):
        write(f"{name}.dat", samples.SELIG)
        assert "bundled aircraft keep theirs" in command("import", f"{name}.dat")[1]
    assert {name: load_bundle(name).self_contained() for name in before} == before
    assert (
        Bundle.parse(from_template("glider"), "").self_contained().entities
        == before["glider"].entities
    )
    assert "Using your own" not in command("inspect", "glider")[2]
    assert str(home / "airfoils" / "sd7037.json") in command("inspect", "mine.json")[2]


def test_an_imported_aircraft_hides_a_bundled_one_only_if_asked_to_and_then_says_so(command, home):
    write("Trainer.avl", samples.AVL)
    found = command("import", "Trainer.avl", "--json")[1]
    assert Path(found["output"]).name == "Trainer-2.json" and "bundled" in found["warnings"][-1]
    assert load_bundle("trainer").name == "Trainer"

    own = home / "aircraft" / "trainer.json"
    assert "takes the place of the bundled" in command("import", "Trainer.avl", "-o", own)[1]
    assert f"Using your own {own}" in command("inspect", "trainer")[2]
    assert command("list", "--json")[1]["in_place_of_bundled"] == ["aircraft/trainer"]
