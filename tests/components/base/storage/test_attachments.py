import json
from io import BytesIO

import pytest
from mcap.reader import make_reader
from PIL import Image

from aircraft.edits.values import set_at
from aircraft.links import with_linked_files
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from components.base.storage import attachments, pictures
from engine.api import Simulator
from engine.hangar.workbench import Workbench
from engine.recording.export import export
from engine.recording.reader import Recording
from tests.support import another_computer

DATA = bytes(range(256)) * 400


def described(bench):
    """Any text that ends in a reference names the attachment."""
    reference = attachments.attach("/home/ann/logo.png", DATA)
    bench.edit(set_at, ("description",), reference)
    return reference


def test_a_draft_holds_only_the_reference_and_outlives_the_cache(tmp_path, monkeypatch, home):
    reference = described(Workbench("trainer"))
    assert reference.startswith("logo.png#")
    assert (home / "hangar/trainer/draft.json").stat().st_size < len(DATA) / 4
    another_computer(tmp_path, monkeypatch)
    with pytest.raises(InputError, match=r"logo\.png: is not on this computer"):
        attachments.content(reference)
    monkeypatch.setenv("PROPWASH_HOME", str(home))
    assert attachments.content(reference) == DATA


def test_exports_of_an_aircraft_and_its_history_hold_it(tmp_path, monkeypatch):
    bench = Workbench("trainer")
    reference = described(bench)
    bench.apply()
    bench.export(tmp_path / "out.json")
    bench.history.export(tmp_path / "history.json")
    another_computer(tmp_path / "a", monkeypatch)
    assert attachments.content(load_bundle(tmp_path / "out.json").description) == DATA
    another_computer(tmp_path / "b", monkeypatch)
    Workbench("trainer").history.merge(tmp_path / "history.json")
    assert attachments.content(reference) == DATA


def test_applying_to_an_export_leaves_it_whole_and_the_history_small(tmp_path):
    described(bench := Workbench("trainer"))
    bench.export(path := tmp_path / "out.json")
    path.write_text("// mine\n" + path.read_text())
    bench = Workbench(path)
    bench.edit(set_at, ("name",), "Other")
    bench.apply()
    assert len(json.loads(path.read_text())["attachments"]) == 1
    assert all(each.stat().st_size < len(DATA) / 2 for each in bench.history.folder.glob("*.json"))


def test_a_recording_and_its_clip_hold_it(tmp_path, monkeypatch):
    reference = described(bench := Workbench("trainer"))
    (simulator := Simulator()).spawn(bench.bundle)
    with simulator.record(tmp_path / "flight.mcap"):
        simulator.step(120)
    another_computer(tmp_path / "a", monkeypatch)
    export(Recording(tmp_path / "flight.mcap"), tmp_path / "clip.mcap", 0.2, 0.8)
    another_computer(tmp_path / "b", monkeypatch)
    assert Recording(tmp_path / "clip.mcap").damage is None
    assert attachments.content(reference) == DATA
    with (tmp_path / "clip.mcap").open("rb") as file:
        assert [each.data for each in make_reader(file).iter_attachments()] == [DATA]


def test_a_picture_is_attached_upright_small_and_without_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[274], exif[270] = 6, "/home/ann"
    Image.new("RGB", (4096, 1024), "red").save(tmp_path / "logo.jpg", exif=exif)
    source = {"entities": [{"any": [{"Picture": "logo.jpg"}]}]}
    with_linked_files(source, tmp_path / "plane.json")
    data = attachments.content(source["entities"][0]["any"][0]["Picture"])
    assert Image.open(BytesIO(data)).size == (512, 2048)
    assert b"/home/ann" not in data


def test_a_missing_picture_is_told_and_a_broken_one_refused(tmp_path, capsys):
    with_linked_files({"entities": [{"picture": "art/gone.png"}]}, tmp_path / "plane.json")
    assert "gone.png: is missing" in capsys.readouterr().err
    with pytest.raises(InputError, match="is missing"):
        attachments.content("gone.png")
    with pytest.raises(InputError, match="is not a picture"):
        pictures.opened(b"\x89PNG\r\n\x1a\n", "logo.png")
