"""The Skin tab, in a real window."""

import pytest

from aircraft.spawn import load_bundle
from components.structure.skin import Skin
from tests.aircraft.skins import meshes
from tests.engine.game.hangar.test_hangar_window import leave


def test_a_mesh_is_imported_lined_up_and_flown(builder, home, tmp_path):
    mesh = meshes.written(tmp_path / "plane.glb", scale=1000, is_textured=True)
    (broken := tmp_path / "broken.glb").write_bytes(mesh.read_bytes()[:5000])
    builder.start("edit", "trainer")
    builder.click("Skin", "Choose a mesh")
    builder.enter("path", str(broken))
    builder.read("may be damaged")
    assert "skin" not in builder.part("fuselage")
    builder.click("Cancel", "Import")
    builder.enter("path", str(mesh))
    builder.read("millimetres")
    builder.click("Put it on")
    builder.read("1 texture")
    builder.desktop.look("skin")
    builder.enter("span_m", "1.529")
    builder.click("AileronLeft", "role", "hidden")
    builder.desktop.look("skin-node")
    builder.click("show", "Parts")
    builder.desktop.look("skin-parts")
    mesh.unlink()
    builder.click("Fly")
    builder.desktop.wait_for("flying")
    leave(builder)
    skin = load_bundle("trainer").get(Skin)
    assert skin.scale == pytest.approx(0.0011)
    assert skin.nodes["AileronLeft"].role == "hidden"
    assert len(list((home / "attachments").iterdir())) == 1
