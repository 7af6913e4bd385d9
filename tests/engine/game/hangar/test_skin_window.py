"""The Skin tab, in a real window."""

import pytest

from aircraft.edits.skins import bones_of
from aircraft.spawn import load_bundle
from components.structure.skin import Skin
from engine.game.hangar.tabs.skin import _SPAN
from engine.game.hangar.tabs.typed_values import limits_of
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
    builder.click("Front")
    builder.look("skin-front")
    parts = builder.seen["parts"]  # in perspective, the nearer would seem the wider
    spans = [parts[f"{name}.left"][0] - parts[f"{name}.right"][0] for name in ("wing", "tailplane")]
    drawn = {bone.part.name: bone for bone in bones_of(load_bundle("trainer"))}
    outs_m = [drawn[f"{name}.right"].panel_point_m(0.6, 0.4)[1] for name in ("wing", "tailplane")]
    assert spans[0] / spans[1] == pytest.approx(outs_m[0] / outs_m[1], rel=1e-3)
    builder.click("3D")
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


def test_the_spans_limit_is_said_plainly():
    assert limits_of(_SPAN.shape, _SPAN.unit) == "Above 0 m."
