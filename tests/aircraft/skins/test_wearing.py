"""A skin in a bundle: how it is written, where it travels, and what it leaves alone."""

import json

import pytest

from aircraft.edits import skins
from aircraft.edits.values import checked
from aircraft.spawn import load_bundle, loaded_kg
from components.base.errors import InputError
from components.base.math.vectors import Vec
from components.structure.skin import Skin
from engine.api import Simulator, load_aircraft
from engine.hangar.workbench import Workbench
from engine.net.client.client import greeting
from engine.net.protocol.join_code import JoinCode
from engine.recording.reader import Recording
from engine.recording.resimulation.verify import verify
from systems.skins.model import model_of
from tests.aircraft.skins import meshes
from tests.support import Flight, another_computer, dive, propwash, source_of


@pytest.fixture
def mesh(tmp_path):
    return meshes.written(tmp_path / "private-folder/plane.glb", is_textured=True)


def by_hand(folder, skin, is_on_top=False):
    source = source_of("trainer")
    (source if is_on_top else source["entities"][0])["skin"] = skin
    (folder / "mine.json").write_text(json.dumps(source))
    return folder / "mine.json"


def test_it_changes_no_physics(mesh):
    bundles = load_bundle("trainer"), meshes.skinned("trainer", mesh)
    bare, worn = (Flight(bundle, dive(25, 40, 8)).fly(2, roll=0.3) for bundle in bundles)
    assert worn.broken
    assert worn.simulation.state_hash() == bare.simulation.state_hash()
    assert loaded_kg(bundles[0]) == loaded_kg(bundles[1])


@pytest.mark.parametrize("is_on_top", [False, True])
@pytest.mark.parametrize(
    "skin",
    [
        "private-folder/plane.glb",
        {"File": r"private-folder\plane.glb"},
        ["private-folder/plane.glb"],
        "private-folder",
    ],
)
def test_a_name_written_by_hand_is_enough(mesh, tmp_path, skin, is_on_top):
    carving = skins.carving_of(load_bundle(by_hand(tmp_path, skin, is_on_top)))
    assert (carving.skin.forward, carving.skin.up, carving.skin.scale) == ("+z", "+y", 1)


def test_the_api_takes_a_path_in_a_dictionary(mesh):
    source = source_of("trainer") | {"skin": str(mesh)}
    assert model_of(load_aircraft(source).get(Skin).file).textures
    assert source["skin"] == str(mesh)


def test_import_writes_a_skin_that_a_bundle_can_name(mesh, tmp_path, home, monkeypatch):
    result = json.loads(propwash("import", mesh, "--json").stdout)
    assert (result["kind"], result["output"]) == ("skin", str(home / "skins/plane.json"))
    mesh.unlink()
    another_computer(tmp_path, monkeypatch)
    monkeypatch.setenv("PROPWASH_HOME", str(home))
    skin = load_bundle(by_hand(tmp_path, {"from": "plane", "scale": 2})).get(Skin)
    assert (skin.scale, len(model_of(skin.file).textures)) == (2, 1)


def test_import_onto_writes_an_aircraft_that_needs_no_other_file(mesh, tmp_path, monkeypatch):
    out = tmp_path / "out.json"
    assert propwash("import", mesh, "--onto", "trainer", "-o", out).returncode == 0
    assert "private-folder" not in (text := out.read_text())
    mesh.write_bytes(mesh.read_bytes()[:999])
    refused = propwash("import", mesh, "--onto", "trainer", "-o", out)
    assert (refused.returncode, refused.stderr.count("\n"), out.read_text()) == (2, 1, text)
    another_computer(tmp_path, monkeypatch)
    assert skins.carving_of(load_bundle(out)).jobs.keys() == {"AileronLeft", "AileronRight"}


def test_import_onto_finds_a_free_name_and_says_how_to_fly_it(mesh, home):
    (design := home / "aircraft/Plane.json").parent.mkdir(parents=True, exist_ok=True)
    design.write_text(text := json.dumps(source_of("trainer")))
    assert "propwash fly plane-2\n" in propwash("import", mesh, "--onto", "Plane").stdout
    assert (load_bundle("plane-2").name, design.read_text()) == ("Trainer (plane-2)", text)


def test_it_travels_in_a_recording_and_an_export_without_its_path(mesh, tmp_path, monkeypatch):
    bench = Workbench(by_hand(tmp_path, str(mesh)))
    bench.export(tmp_path / "export.json")
    (simulator := Simulator()).spawn(bench.bundle)
    with simulator.record(tmp_path / "flight.mcap"):
        simulator.step(60)
    mesh.unlink()
    another_computer(tmp_path / "a", monkeypatch)
    recording = Recording(tmp_path / "flight.mcap")
    assert model_of(recording.bundles[0].get(Skin).file).textures
    assert verify(recording).problem is None
    another_computer(tmp_path / "b", monkeypatch)
    assert model_of(load_bundle(tmp_path / "export.json").get(Skin).file).textures
    for text in (recording.header.model_dump_json(), (tmp_path / "export.json").read_text()):
        assert "private-folder" not in text


@pytest.mark.parametrize(("data", "words"), [(None, "is missing"), (b"glTF", "may be damaged")])
def test_one_that_is_missing_or_broken_is_told_and_the_aircraft_flies(
    mesh, tmp_path, capsys, data, words
):
    mesh.write_bytes(data) if data else mesh.unlink()
    bench = Workbench(by_hand(tmp_path, str(mesh)))
    assert words in capsys.readouterr().err
    assert words in (news := bench.poll())
    assert "private-folder" not in news
    assert bench.bundle.get(Skin).file == "plane.glb"
    with pytest.raises(InputError, match=words):
        skins.carving_of(bench.bundle)
    assert Flight(bench.bundle).fly(0.5).outcome == "flying"
    bench.edit(lambda source: source | {"name": "Other"})
    bench.apply()
    bench.history.export(tmp_path / "history.json")
    assert "private-folder" not in (tmp_path / "history.json").read_text()
    assert "private-folder" in bench.path.read_text()


def test_a_match_is_sent_only_its_name(mesh):
    code = JoinCode("127.0.0.1", 47620, bytes(10), bytes(15))
    bundles = load_bundle("trainer"), meshes.skinned("trainer", mesh)
    bare, worn = (greeting(code, "Ann", bundle, "air") for bundle in bundles)
    assert 0 < len(worn) - len(bare) < 400


def test_edits_keep_what_the_builder_has_said(mesh):
    data = skins.dressed(source_of("trainer"), [mesh])[0]
    data = skins.move(skins.change_node(data, "fin", {"role": "hidden"}), "fin", Vec(0.1, 0, 0))
    doubled = checked(skins.change(data, {"scale": 2})).get(Skin)
    assert doubled.nodes["fin"].shift_m == (0.2, 0, 0)
    turned = checked(skins.turn(data, "forward", "+y")).get(Skin)
    assert (turned.forward, turned.up[1] != "y", turned.nodes["fin"].role) == ("+y", True, "hidden")
    with pytest.raises(InputError, match="lies along"):
        skins.change(data, {"up": "-z"})
    assert skins.take_off(data) == source_of("trainer")
