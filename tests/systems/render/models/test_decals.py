"""What a decal shows, where it lands, and how it travels. None of this needs a display."""

import json

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from aircraft.edits.decals import put_decal
from aircraft.edits.values import checked, entity_of, with_entity
from aircraft.spawn import load_bundle
from aircraft.value_paths import json_of
from components.base.errors import InputError
from components.base.math.vectors import DOWN, FORWARD, RIGHT, ZERO, Vec, from_euler, rotation
from components.structure.decals import Decal, Decals
from engine.api import Simulator
from engine.hangar.workbench import Workbench
from engine.recording.reader import Recording
from systems.render.mesh import box, lathe
from systems.render.models.decals.artwork import Design, artwork_of, atlas_of
from systems.render.models.decals.landing import aims_of, land, right_side_out, side_at
from systems.render.models.wreck.geometry import facing
from tests.aircraft.skins import meshes
from tests.support import another_computer
from tests.systems.render.models.test_wrecks import Scene

WHITE = (1, 1, 1, 0)


def wound(mesh):
    is_backward = np.sum(facing(mesh.points_m) * mesh.normals[:, 0], axis=1) < 0
    return np.where(is_backward[:, None, None], mesh.points_m[:, ::-1], mesh.points_m)


def landings(triangles_m, **values):
    aims = aims_of(Decal(text="A", **values), ZERO, 0.0)
    return [land(aim, 0.2, 0.04, triangles_m) for aim in aims]


def is_in(landing, *point_m):
    return bool((abs(landing.rows @ (*point_m, 1)) < 0.5).all())


def lettering(text, **values):
    return artwork_of(Design.of(Decal(text=text, **values)))


BOOM_M = wound(lathe([(-0.5, 0.05), (0.5, 0.05)], WHITE, sides=40))


def test_it_settles_on_its_side_of_a_boom_and_reads_the_right_way_on_both():
    right, left = landings(BOOM_M, side="right", both_sides=True)
    assert [*right.right, *left.right] == approx([*FORWARD, *-FORWARD], abs=0.02)
    assert [*right.down, *left.down] == approx([*DOWN, *DOWN], abs=0.05)
    assert is_in(right, 0.09, 0.047, 0.017)
    assert is_in(left, 0.09, -0.047, 0.017)
    assert not is_in(right, 0, -0.05, 0)


def test_a_copy_slants_the_same_way_and_only_a_picture_may_be_a_mirror_image():
    values = {"side": "right", "both_sides": True, "mirror_copy": True, "turn_deg": 20}
    for kind, way in (({"text": "A"}, -1), ({"picture": "a.png"}, 1)):
        aims = aims_of(Decal(**kind, **values), ZERO, 0.0)
        right, left = (land(aim, 0.04, 0.04, BOOM_M) for aim in aims)
        assert right.right.z > 0.3  # clockwise
        assert (left.right * way)[::2] == approx(right.right[::2], abs=0.02)


def test_it_lies_square_to_a_slope_and_spares_a_second_plate():
    axes = rotation(from_euler(0.7, 0, 0))
    plate = box(Vec(1.0, 1.0, 0.004), WHITE)
    plates_m = np.concatenate([wound(plate.placed(DOWN * z_m, axes)) for z_m in (0.0, -0.1)])
    [landing] = landings(plates_m, side="top")
    assert landing.outward == approx(axes @ -DOWN)
    assert landing.down == approx(-FORWARD)
    assert not is_in(landing, *(axes @ DOWN * -0.078))
    assert landings(plates_m, at_m=(2, 0, 0)) == [None]
    assert [side_at(ZERO, sight, plates_m) for sight in (DOWN, -RIGHT, RIGHT)] == [
        "top",
        "right",
        "left",
    ]


def test_it_lands_on_a_mesh_that_is_inside_out_or_a_single_sheet():
    inverted_m = wound(box(Vec(1.0, 1.0, 0.5), WHITE))[:, ::-1]
    for triangles_m in (right_side_out(inverted_m), inverted_m[inverted_m[..., 2].max(axis=1) < 0]):
        assert is_in(*landings(triangles_m), 0, 0, -0.25)


def test_a_capital_is_as_tall_as_asked_and_an_outline_surrounds_it():
    image, (_, height) = lettering("H", colour="#ff0000")
    _, top, _, bottom = image.getbbox()
    assert height * (bottom - top) / image.height == approx(1, abs=0.02)
    row = np.array(lettering("I", colour="#ff0000", outline="#0000ff").image)[image.height // 2]
    solid = row[row[:, 3] == 255, :3].tolist()
    assert [solid[0], solid[len(solid) // 2], solid[-1]] == [[0, 0, 255], [255, 0, 0], [0, 0, 255]]


def test_text_stays_text_and_scripts_are_joined_and_ordered():
    assert lettering("$a$ <b>").size[0] > 3 * lettering("a b").size[0] / 2
    assert lettering("ببب").size[0] < 0.7 * lettering("ب\u200cب\u200cب").size[0]
    ink = np.array(lettering("לי").image)[..., 3]  # the tall letter is first, so at the right
    assert np.flatnonzero(ink[ink.any(axis=1)][3]).min() > ink.shape[1] / 3
    assert lettering("飛燕").image.tobytes() != lettering("燕飛").image.tobytes()
    with pytest.raises(InputError, match="No bundled font"):
        lettering("\U00013000")


def test_an_atlas_shrinks_to_fit_and_keeps_each_artworks_true_size():
    tall = lettering("A")._replace(image=Image.new("RGBA", (100, 2000), "red"), size=(0.05, 1))
    pixels, cells = atlas_of([tall] * 40)
    assert len(pixels) <= 4096
    for (_, top, _, height), size in cells:
        rows = pixels[round(top * len(pixels)) : round((top + height) * len(pixels)), :, 3]
        assert size[1] * rows.any(axis=1).mean() == approx(1)


@pytest.mark.parametrize(
    ("decals", "words"),
    [
        ([{}], "a 'text' or a 'picture'"),
        ([{"text": "A", "picture": "a.png"}], "not both"),
        ([{"text": " "}], "is blank"),
        ([{"text": "A", "side": "rigth"}], "Did you mean 'right'"),
        ([{"text": "A"}] * 17, "at most 16"),
    ],
)
def test_a_mistake_is_named(decals, words):
    with pytest.raises(InputError, match=words):
        Decals.parse(decals, "it")


def written(folder, *decals):
    source = Workbench("trainer").source
    source = with_entity(source, entity_of(source, "wing") | {"decals": decals})
    (folder / "mine.json").write_text(json.dumps(source))
    return folder / "mine.json"


def flown(bundle, path):
    (simulator := Simulator()).spawn(bundle)
    with simulator.record(path):
        simulator.step(60)
    return simulator.state_hash()


def test_a_picture_travels_in_an_export_and_a_recording_and_changes_no_physics(
    tmp_path, monkeypatch
):
    Image.new("RGB", (30, 10), "red").save(tmp_path / "logo.png")
    path = written(tmp_path, {"picture": "logo.png"})
    Workbench(path).export(tmp_path / "out.json")
    (tmp_path / "logo.png").unlink()
    another_computer(tmp_path / "a", monkeypatch)
    bundle = load_bundle(tmp_path / "out.json")
    assert flown(bundle, tmp_path / "a.mcap") == flown(load_bundle("trainer"), tmp_path / "b.mcap")
    another_computer(tmp_path / "b", monkeypatch)
    [decal] = Recording(tmp_path / "a.mcap").bundles[0].entities[1].get(Decals).items
    assert artwork_of(Design.of(decal)).size == (3, 1)


def counts(scene):
    given = (piece.getShaderInput("decal_count") for piece in scene.models.pieces)
    return {name: each.get_vector()[0] if each else 0 for name, each in zip(scene.names, given)}


@pytest.mark.parametrize("data", [None, b"not a picture"])
def test_a_missing_or_broken_picture_is_named_once_and_the_rest_are_drawn(data, tmp_path, capsys):
    if data:
        (tmp_path / "lost.png").write_bytes(data)
    path = written(tmp_path, {"picture": "lost.png"}, {"text": "A", "at_m": [-0.1, 0.3, 0]})
    assert counts(scene := Scene(load_bundle(path)))["wing.right"] == 1
    [message] = capsys.readouterr().err.splitlines()
    assert "lost.png" in message
    assert message.endswith(scene.models.problems[0])  # which the screen shows, with no folder


def test_it_reaches_the_whole_of_a_cranked_wing_and_no_other_part():
    decal = {"text": "A", "at_m": [-1, 0.1, 0], "height_m": 1, "both_sides": True}
    source = put_decal(Workbench("warbird").source, "wing-2", None, decal)
    found = counts(Scene(checked(source)))
    assert found == {name: 2 * name.startswith("wing") for name in found}
    assert "decals" not in entity_of(put_decal(source, "wing-2", 0, None), "wing-2")


def test_it_lands_on_a_builders_skin(tmp_path):
    source = json_of(meshes.skinned("trainer", meshes.written(tmp_path / "a.stl")))
    decal = {"text": "A", "side": "left", "at_m": [-0.1, 0, -0.08], "both_sides": True}
    scene = Scene(checked(put_decal(source, "fin", None, decal)))
    assert (counts(scene)["fin"], counts(scene)["wing.left"], scene.models.problems) == (2, 0, {})


def test_a_picture_of_sixteen_bits_keeps_its_greys(tmp_path):
    Image.fromarray(np.array([[0, 32768, 65535]], np.uint16)).save(tmp_path / "deep.png")
    [decal] = load_bundle(written(tmp_path, {"picture": "deep.png"})).entities[1].get(Decals).items
    assert np.array(artwork_of(Design.of(decal)).image)[0, :, 0] == approx([0, 128, 255], abs=1)
