import json
import re
import struct
from io import BytesIO

import numpy as np
import pytest
import trimesh
import zstandard
from PIL import Image

from aircraft.skins import reading
from aircraft.skins.attaching import attach_meshes
from aircraft.skins.reading import read_meshes
from components.base.errors import InputError
from components.base.storage import attachments
from systems.skins.facets import COLOUR, MATERIAL, NORMAL, areas_m2, bounds_m
from systems.skins.model import model_of
from systems.skins.roles import role_by_name
from tests.aircraft.skins import meshes
from tests.support import shared

SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
SQUARE += "usemtl paint\nf 1/1 2/2 3/3 4/4\n"


def read(*paths):
    return model_of(attach_meshes(paths).reference)


def square(folder, material, library="paint.mtl"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "paint.mtl").write_text(f"newmtl paint\n{material}\n")
    (folder / "square.obj").write_text(f"mtllib {library}\n{SQUARE}")
    return folder / "square.obj"


@pytest.mark.parametrize("suffix", [".glb", ".gltf", ".obj", ".stl", ".ply", ".dae"])
def test_each_format_gives_the_same_shape(tmp_path, suffix):
    model, whole = read(meshes.written(tmp_path / f"plane{suffix}")), meshes.scene().to_mesh()
    assert areas_m2(model.facets).sum() == pytest.approx(whole.area, rel=1e-4)
    assert np.array(bounds_m(model.facets)) == pytest.approx(whole.bounds, abs=1e-5)
    assert np.linalg.norm(model.facets[..., NORMAL], axis=-1) == pytest.approx(1, abs=0.02)
    if suffix in (".glb", ".gltf", ".obj"):
        assert set(model.nodes) == set(meshes.parts())


def test_a_mesh_that_draco_has_compressed_is_read_unless_it_is_damaged(tmp_path):
    path, data = tmp_path / "a.glb", meshes.scene().export(file_type="glb", extension_draco=True)
    path.write_bytes(data)
    assert areas_m2(read(path).facets).sum() == pytest.approx(meshes.scene().area, rel=0.01)
    path.write_bytes(data.replace(b"DRACO", b"DRAGO", 1))
    with pytest.raises(InputError, match="damaged"):
        read(path)


def test_every_outside_mesh_is_read_alone():
    paths = shared("data/meshes").rglob("*")
    found = [path for path in paths if path.suffix in (".glb", ".obj", ".stl", ".dae")]
    assert len(found) >= 25
    assert all(len(read(path).facets) > 10 for path in found)


@pytest.mark.parametrize("suffix", [".glb", ".obj"])
def test_a_texture_is_kept_the_right_way_up(tmp_path, suffix):
    model = read(meshes.written(tmp_path / f"plane{suffix}", turn=np.eye(3), is_textured=True))
    corners = model.facets.reshape(-1, model.facets.shape[-1])
    assert len(model.textures) == 1
    assert corners[corners[:, 1].argmax(), COLOUR] == pytest.approx((0, 0, 1), abs=0.1)
    assert corners[corners[:, 1].argmin(), COLOUR] == pytest.approx((1, 0, 0), abs=0.1)


def test_the_colours_of_materials_and_vertices_are_kept(tmp_path):
    orange = read(square(tmp_path, "Kd 1 0.5 0"))
    assert orange.facets[0, 0, COLOUR] == pytest.approx((1, 0.5, 0), abs=0.01)
    (tmp_path / "a.obj").write_text("v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n")
    assert read(tmp_path / "a.obj").facets[0, :, COLOUR] == pytest.approx(np.eye(3))
    plain = read(meshes.written(tmp_path / "a.stl"))
    assert plain.materials[int(plain.facets[0, 0, MATERIAL])].is_bare


@pytest.mark.parametrize(
    "link", [r"C:\Users\ann\Red Skin.PNG", "/home/ann/red%20skin.png", "-s 1 1 1 red skin.png"]
)
def test_a_texture_is_found_by_its_name_and_its_path_is_not_kept(tmp_path, link):
    mesh = square(tmp_path, f"map_Kd {link}")
    (tmp_path / "textures").mkdir()
    Image.new("RGB", (4, 4), "red").save(tmp_path / "textures/red skin.png")
    reference, warnings = attach_meshes([mesh])
    assert warnings == []
    assert Image.open(BytesIO(model_of(reference).textures[0])).getpixel((0, 0))[:3] == (255, 0, 0)
    unpacked = zstandard.decompress(attachments.content(reference))
    assert b"ann" not in unpacked
    assert tmp_path.name.encode() not in unpacked + reference.encode()


def test_nothing_outside_its_folder_is_read(tmp_path):
    Image.new("RGB", (4, 4), "red").save(private := tmp_path / "private.png")
    square(tmp_path, "Kd 1 0 0")
    (folder := tmp_path / "mesh").mkdir()
    (folder / "link.png").symlink_to(private)
    for link in ("../private.png", private, private.as_uri(), "link.png"):
        found = read_meshes([square(folder, f"map_Kd {link}")])
        assert found.model.textures == ()
        assert "not in its folder" in found.warnings[0]
        assert all(file.is_relative_to(folder) for file in found.files)
    mesh = square(folder, "", library="../paint.mtl")
    (folder / "paint.mtl").unlink()
    assert read_meshes([mesh]).files == [mesh]


def test_a_gltf_needs_its_buffers_beside_it(tmp_path):
    path = meshes.written(tmp_path / "inner/plane.gltf")
    source = json.loads(path.read_text())
    name = source["buffers"][0]["uri"]
    (path.parent / name).rename(tmp_path / name)
    source["buffers"][0]["uri"] = f"../{name}"
    path.write_text(json.dumps(source))
    with pytest.raises(InputError, match=f"needs {name}"):
        read(path)


def test_collada_has_its_unit_and_its_nodes_names_and_no_entities(tmp_path):
    model = read(shared("data/meshes/px4-rc-cessna/body.dae"))
    assert np.ptp(model.facets[..., 1]) == pytest.approx(434.35 * 0.0254, rel=1e-3)
    assert any(material.is_one_sided for material in model.materials)
    text = meshes.written(tmp_path / "a.dae").read_text().replace('name="node0"', 'name="Rudder"')
    (tmp_path / "a.dae").write_text(text)
    assert "Rudder" in read(tmp_path / "a.dae").nodes
    (tmp_path / "b.dae").write_text('<!DOCTYPE a [<!ENTITY b SYSTEM "a.dae">]>' + text)
    with pytest.raises(InputError, match="document type"):
        read(tmp_path / "b.dae")


def test_collada_may_have_decimal_commas_and_a_material_that_is_not_there(tmp_path):
    text = meshes.written(path := tmp_path / "a.dae").read_text()
    clean = read(path).facets[..., :3]
    text = re.sub(r"(<float_array[^>]*>)([^<]*)", lambda m: m[1] + m[2].replace(".", ","), text)
    (tmp_path / "b.dae").write_text(text.replace('target="#', 'target="#gone-'))
    assert np.array_equal(read(tmp_path / "b.dae").facets[..., :3], clean)


def test_a_mesh_is_read_again_once_its_texture_changes(tmp_path):
    mesh, references = square(tmp_path, "map_Kd skin.png"), []
    for side in (4, 4, 64):
        Image.new("RGB", (side, side), "red").save(tmp_path / "skin.png")
        references.append(attach_meshes([mesh]).reference)
    assert references[0] == references[1] != references[2]


def test_a_fine_mesh_is_simplified_and_a_vast_one_refused(tmp_path, monkeypatch):
    trimesh.creation.icosphere(5).export(path := tmp_path / "ball.stl")
    monkeypatch.setattr(reading, "MOST_TRIANGLES", 5000)
    found = read_meshes([path])
    assert 2500 < len(found.model.facets) <= 5000
    assert areas_m2(found.model.facets).sum() == pytest.approx(4 * np.pi, rel=0.02)
    assert "simplified" in found.warnings[0]
    monkeypatch.setattr(reading, "MOST_READ_TRIANGLES", 20_000)
    with pytest.raises(InputError, match="over 20,000 triangles"):
        read_meshes([path])


def test_a_floor_is_left_out(tmp_path):
    floor = trimesh.Trimesh(
        [(-9, -3, -9), (9, -3, -9), (9, -3, 9), (-9, -3, 9)], [(0, 1, 2), (0, 2, 3)]
    )
    (whole := meshes.scene()).add_geometry(floor)
    whole.export(path := tmp_path / "shown.glb")
    assert np.ptp(read(path).facets[..., 0]) == pytest.approx(1.39)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.stl", b"", "is empty"),
        ("a.stl", bytes(80) + struct.pack("<I", 9) + bytes(70), "cut short"),
        ("a.stl", bytes(80) + struct.pack("<I", 1) + bytes(50), "no area"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n", "no finite place"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "damaged"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\n", "no triangles"),
        ("a.glb", b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        ("a.gltf", b'{"extensionsRequired": ["EXT_meshopt_compression"]}', "meshopt"),
        ("a.dae", b"<html>Not found</html>", "no triangles"),
    ],
)
def test_a_broken_mesh_gets_one_message(tmp_path, capsys, name, data, words):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=words):
        read(tmp_path / name)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "role"),
    {
        "left_aileron": "aileron",
        "AileronL.001": "aileron",
        "Höhenruder": "elevator",
        "ElevonInnerLeft": "elevon",
        "RUDDER": "rudder",
        "leftflap": "flap",
        "iris_prop_ccw": "propeller",
        "PropDisc": "hidden",
        "NoseWheel": "wheel",
        "aileron_servo": "fixed",
        "rudder pedal": "fixed",
        "wheel-pant": "fixed",
        "Tail": "fixed",
        "properties": "fixed",
    }.items(),
)
def test_a_name_says_what_a_node_is(name, role):
    assert role_by_name(name) == role
