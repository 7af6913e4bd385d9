"""Flights from a folder with a name of its own, which must be in nothing that they leave."""

import csv
import json
import shutil
from contextlib import closing

import pytest
from mcap.reader import make_reader
from PIL import Image

from aircraft.spawn import load_bundle
from benchmarks.meeting import Meeting
from engine.lab.sweep.checkpoint import Checkpoint
from engine.lab.sweep.plan import Sweep
from engine.lab.sweep.runner import prepare, run_cases
from engine.lessons.bests import Bests
from engine.lessons.course import load_course
from engine.recording.export import export
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import seek, simulation_for
from engine.redaction import without_folders
from engine.sim.scenario import load_scenario
from scenery.spawn import load_field
from tests.engine.recording.flights import with_header
from tests.support import ROOT, entity_of, propwash, source_of

SECRET = "zanzibar"


def write(path, **members):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"format": 1} | members))
    return path


@pytest.fixture
def own(tmp_path):
    """An aircraft, a field and a scenario that name every file by its whole path."""
    (folder := tmp_path / f"Ann's {SECRET} files").mkdir()
    Image.linear_gradient("L").save(folder / "hill.png")
    height_map = {"file": str(folder / "hill.png"), "width_m": 900, "range_m": 20}
    write(folder / "hill.json", name="Hill", height_map=height_map)
    source = source_of("trainer") | {"$schema": str(folder / "schema.json")}
    shutil.copy(ROOT / "tests/released/0.1.0/airfoils/own.json", folder / "section.json")
    entity_of(source, "wing")["surface"]["airfoil"] = str(folder / "section.json")
    write(folder / "plane.json", **source)
    write(folder / "hop.json", field=str(folder / "hill.json"), seconds=2)
    return folder


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(path):
    data = path.read_bytes()
    if path.suffix == ".mcap":
        with path.open("rb") as file:
            data += b"".join(message.data for *_, message in make_reader(file).iter_messages())
        data += b"".join(message.data for message in Recording.open(path).messages())
    if path.suffix == ".png":
        data += repr(Image.open(path).text).encode()
    return data


def require_no_secret(folder, count):
    files = [path for path in folder.iterdir() if path.is_file()]
    assert len(files) == count
    assert [path.name for path in files if SECRET.encode() in contents(path)] == []


def run(*arguments):
    done = propwash(*arguments)
    assert done.returncode == 0, done.stderr


def test_a_flight_and_its_exports(own, out):
    outputs = ("--record", out / "a.mcap", "--csv", out / "a.csv")
    run("run", own / "plane.json", own / "hop.json", *outputs)
    recording = Recording.open(shutil.copy(out / "a.mcap", own / "a.mcap"))
    assert recording.field.height_map.greys().max() > 0.99
    for suffix in ("mcap", "csv", "png", "svg"):
        export(recording, out / f"clip.{suffix}", 0.5, 1.5)
    require_no_secret(out, 6)


@pytest.mark.parametrize("folder", [f"/home/{SECRET}/", f"C:\\Users\\{SECRET}\\"])
def test_a_clip_of_a_recording_that_has_a_path(own, out, folder):
    run("run", "trainer", own / "hop.json", "--record", own / "a.mcap")

    def add_path(header):
        header["field"]["height_map"]["file"] = f"{folder}hill.png"

    old = Recording.open(with_header(own / "a.mcap", own / "old.mcap", add_path))
    export(old, out / "a.mcap")
    require_no_secret(out, 1)
    assert Recording.open(out / "a.mcap").field == load_scenario(own / "hop.json")[1]


def test_a_match_for_its_host_and_a_pilot_who_joins(own, out):
    with closing(Meeting(load_field(own / "hill.json"), out)) as meeting:
        meeting.launch(pilot := meeting.join("Pilot", load_bundle(own / "plane.json")))
        meeting.fly(pilot, 0.3)
    require_no_secret(out, 2)


def test_a_personal_best_and_its_ghost(own, home):
    dash = json.loads((ROOT / "tests/released/0.1.0/challenges/dash.json").read_bytes())
    places = {"field": str(own / "hill.json"), "aircraft": str(own / "plane.json")}
    path = write(own / "dash.json", **dash | places)
    run("challenge", path, "--record", own / "a.mcap")
    simulation = simulation_for(flight := Recording.open(own / "a.mcap"))
    seek(simulation, flight, flight.last_step)
    assert Bests("dash", load_course(path).challenge).offer(2.3, simulation, flight)
    require_no_secret(home / "bests", 2)


def test_an_experiment(own, out):
    outputs = ("--csv", out / "a.csv", "--plot", out / "a.svg")
    run("run", own / "plane.json", own / "hop.json", "--csv", own / "log.csv")
    change = ("--change", f"scenario.field={own / 'hill.json'}", "--log", own / "log.csv")
    run("experiment", own / "plane.json", own / "hop.json", *change, *outputs)
    require_no_secret(out, 2)


def test_a_sweep_with_its_reasons_and_its_progress(own, out):
    lost = {"file": str(own / "lost.png"), "width_m": 900, "range_m": 20}
    fields = [
        own / "hill.json",
        write(own / SECRET / "hill.json", name="Bad", height_map=lost),
        own / "absent.json",
    ]
    vary = [{"path": "scenario.field", "values": [*map(str, fields), "flat"]}]
    files = {"aircraft": str(own / "plane.json"), "scenario": str(own / "hop.json")}
    plan = write(own / "sweep.json", vary=vary, **files)
    run("sweep", plan, "-o", out / "a.csv", "--plot", out / "a.svg", "--jobs", 1)
    rows = list(csv.DictReader((out / "a.csv").read_text().splitlines()))
    names = ["hill.json", "hill.json (2)", "absent.json", "flat"]
    assert [row["scenario.field"] for row in rows] == names
    assert "lost.png: can't be read: No such file" in rows[1]["reason"]
    study = prepare(Sweep.read(plan), [])
    with closing(Checkpoint(out / "b.csv", study.fingerprint())) as checkpoint:
        assert next(run_cases(study, [(0, (str(fields[1]),))], checkpoint, 1, None))["reason"]
    require_no_secret(out, 3)


@pytest.mark.parametrize(
    ("text", "cut"),
    [
        ("no trim at 12 m/s in 1.2 kg/m³: roll / yaw", None),
        ("fields/a.json: is empty.", None),
        ("x=C:\\Users\\A B\\a b.json: \\\\nas\\ann\\c.png is bad", "x=a b.json: c.png is bad"),
        ("OSError: denied: '/home/o'neil (2)/a.json'", "OSError: denied: 'a.json'"),
        ("../../ann/flights: is a folder.", "<path>: is a folder."),
    ],
)
def test_a_reason_keeps_all_but_its_folders(text, cut):
    assert without_folders(text) == (cut or text)
