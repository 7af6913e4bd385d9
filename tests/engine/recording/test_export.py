import csv
from xml.etree import ElementTree

import pytest
from PIL import Image
from pytest import approx

from components.base.errors import InputError
from engine.recording.export import export
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import seek, simulation_for
from engine.recording.resimulation.verify import verify
from engine.recording.summary import summarise
from engine.recording.writer import Recorder
from tests.engine.recording.flights import with_header
from tests.support import propwash


@pytest.mark.parametrize(("start_s", "stop_s"), [(0, 99), (2.51, 3.21), (5, 5), (4.2, 11.3)])
def test_a_clip_plays_and_verifies(crash, tmp_path, start_s, stop_s):
    whole = Recording.open(crash)
    export(whole, tmp_path / "clip.mcap", start_s, stop_s)
    clip = Recording.open(tmp_path / "clip.mcap")
    assert (clip.start_s, clip.seconds) == approx((start_s, min(stop_s, whole.seconds)), abs=0.034)
    frames = zip(clip.frames(), whole.frames(clip.start_s, clip.seconds), strict=True)
    assert all(one.record == other.record for one, other in frames)
    assert clip.events == [e for e in whole.events if clip.start_s <= e.at_s <= clip.seconds]
    assert clip.frame_at(0).time_s == clip.series(["roll"])["time_s"][0] == clip.start_s
    assert summarise(clip.path).seconds == approx(clip.seconds - clip.start_s)
    simulation = simulation_for(whole)
    seek(simulation, whole, clip.last_step)
    assert verify(clip) == (simulation.state_hash(), None, None)


def test_a_clip_of_a_clip_can_be_taken_over(crash, tmp_path):
    export(Recording.open(crash), tmp_path / "a.mcap", 2, 9)
    export(Recording.open(tmp_path / "a.mcap"), tmp_path / "b.mcap", 3, 4)
    clip = Recording.open(tmp_path / "b.mcap")
    simulation = simulation_for(clip)
    assert simulation.time_s == 3
    seek(simulation, clip, 400)
    Recorder(tmp_path / "c.mcap", simulation, clip).close()
    assert verify(Recording.open(tmp_path / "c.mcap")) == (simulation.state_hash(), None, None)


def test_a_clip_needs_no_physics_and_mends_a_cut_file(crash, tmp_path):
    old = with_header(crash, tmp_path / "old.mcap", lambda header: header.update(physics=0))
    old.write_bytes(old.read_bytes()[:-30])
    export(Recording.open(old), tmp_path / "clip.mcap", 6)
    clip = Recording.open(tmp_path / "clip.mcap")
    assert (clip.start_s, clip.header.physics, clip.damage) == (6, 0, None)


def test_the_command_writes_a_stretch_of_telemetry(crash, tmp_path):
    result = propwash("export", crash, tmp_path / "a.CSV", "--from", 1, "--to", 2)
    assert result.returncode == 0, result.stderr
    rows = list(csv.DictReader((tmp_path / "a.CSV").read_text().splitlines()))
    assert (len(rows), rows[0]["time_s"], rows[-1]["time_s"]) == (31, "1", "2")
    height_m = Recording.open(crash).frame_at(2).readings()["height_m"]
    assert float(rows[-1]["height_m"]) == approx(height_m)


def test_plots_are_pictures_and_a_name_stays_text(crash, tmp_path):
    name = r"$\nonsense{$ <b>"
    path = with_header(crash, tmp_path / "a.mcap", lambda h: h["designs"][0].update(name=name))
    export(Recording.open(path), tmp_path / "a.png")
    export(Recording.open(path), tmp_path / "a.svg", 3, 3)
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (1600, 950) and len(image.getcolors(10**6)) > 100
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("name", "arguments", "complaint"),
    [
        ("a.txt", (), "should end in"),
        ("a.csv", (20, 30), "runs from 0 s to 12"),
        ("a.csv", (3, 2), "has nothing"),
        ("a.csv", (0, 9, 1), "only slot is 0"),
        (None, (), "the recording itself"),
    ],
)
def test_a_mistake_writes_nothing(crash, tmp_path, name, arguments, complaint):
    with pytest.raises(InputError, match=complaint):
        export(Recording.open(crash), tmp_path / name if name else crash, *arguments)
    assert not list(tmp_path.glob("a.*"))
