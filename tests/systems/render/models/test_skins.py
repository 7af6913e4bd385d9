"""A skinned aircraft, as it is drawn."""

import numpy as np
import pytest

from aircraft.bundle import Bundle
from components.flight.event import Event
from systems.render.camera.onboard import find_mount
from systems.render.graphics.entity import Entity
from systems.render.models.fleet import Models
from tests.aircraft.skins import meshes
from tests.support import entity_of, source_of
from tests.systems.render.models.test_wrecks import Scene


@pytest.fixture(params=["a.stl", "a.glb"])
def scene(request, tmp_path):
    path = meshes.written(tmp_path / request.param, is_textured=request.param == "a.glb")
    return Scene(meshes.skinned("trainer", path))


def corners(scene, name, kind="*"):
    return np.concatenate([scene.drawn(piece, kind) for piece in scene.pieces(name)])


def test_each_surface_moves_the_way_that_the_drawn_one_does(scene):
    for name in ("wing.left", "wing.right", "tailplane.left", "tailplane.right", "fin"):
        moves_m = []
        for each in (scene, Scene("trainer")):
            still, moved = (corners(each.show(servos_rad=rad), name, "hinge") for rad in (0, 0.4))
            moves_m.append((moved - still)[:, :3].mean(axis=0))
        assert np.linalg.norm(moves_m[0]) > 0.004
        assert moves_m[0] @ moves_m[1] > 0.9 * np.prod(np.linalg.norm(moves_m, axis=1))


def test_a_wing_comes_off_with_both_ends_closed_and_goes_back_on(scene):
    assert not len(corners(scene.show(), "wing.left", "wound"))
    scene.show(scene.pieces("wing.left"))
    for name in ("wing.left", "fuselage"):
        torn_m = corners(scene, name, "wound")[:, :3]
        assert np.ptp(torn_m[:, 0]) == pytest.approx(0.22, abs=0.02)
        assert torn_m[:, 1].mean() == pytest.approx(-0.06, abs=0.025)
    assert not len(corners(scene, "wing.right", "wound"))
    assert not len(corners(scene.show(), "fuselage", "wound"))


def test_every_section_of_a_wing_and_a_hull_has_some_of_it(scene):
    scene.shatter()
    for piece in (*scene.pieces("wing.right"), *scene.pieces("fuselage")):
        assert len(scene.drawn(piece, "skin"))
        assert len(scene.drawn(piece, "wound"))


def test_its_nose_is_crushed_and_a_rewind_mends_it(scene):
    nose = scene.pieces("fuselage")[0]
    hit = Event(at_s=1, kind="damage", damage="crushed", slot=0, piece=nose, crushed_m=0.05)
    tips_m = [scene.show(events=e).drawn(nose, "skin")[:, 0].max() for e in ([], [hit], [])]
    assert tips_m[1] == pytest.approx(tips_m[0] - 0.05, abs=0.015)
    assert tips_m[2] == tips_m[0]


def test_its_own_blades_turn_and_give_way_to_the_blur(scene):
    scene.show(time_s=1, rotors_rad_s=0)
    still, turned = (
        corners(scene.show(time_s=at_s, rotors_rad_s=15), "motor", "blades") for at_s in (1, 1.1)
    )
    assert np.ptp(still[:, 1]) > 0.23 < np.ptp(turned[:, 2])
    assert not len(corners(scene.show(rotors_rad_s=900), "motor", "blades"))


def test_a_pack_that_would_stick_out_shows_only_once_it_has_come_off(tmp_path):
    source = meshes.dressed(source_of("trainer"), [meshes.written(tmp_path / "a.stl")])[0]
    entity_of(source, "battery")["position_m"] = [-0.1, 0, 0]
    assert len(corners(Scene(Bundle.parse(source, "it")).show(), "battery"))
    entity_of(source, "battery")["position_m"] = [-0.1, 0, 0.06]
    scene = Scene(Bundle.parse(source, "it"))
    assert not len(corners(scene.show(), "battery"))
    assert len(corners(scene.show(scene.pieces("battery")), "battery"))


def test_a_ghost_is_left_to_its_parents_shader(scene):
    with scene.simulation.world:
        ghost = Models(Entity(), scene.layout, is_plain=True)
    cloths = ghost.find_all_matches("**/skin")
    assert len(cloths) > 8
    assert not any(cloth.get_shader() for cloth in cloths)


def test_a_lens_is_kept_outside_it(tmp_path):
    path, source = meshes.written(tmp_path / "a.stl"), source_of("trainer")
    scene = Scene(Bundle.parse(meshes.dressed(source, [path])[0], "it"))
    tall = meshes.dressed(source, [path])[0]
    tall["entities"][0]["skin"]["stretch"] = [1, 1, 3]
    tall["entities"][0]["skin"]["position_m"][2] -= 0.25
    for each in (scene, Scene(Bundle.parse(tall, "it"))):
        with each.simulation.world:
            lens_m = find_mount(0, 1.4).lens_m
        hull_m = corners(each.show(), "fuselage", "skin")
        assert lens_m.z < hull_m[hull_m[:, 0] > lens_m.x, 2].min()


def test_a_missing_one_leaves_the_drawn_shape_and_a_message():
    source = source_of("trainer")
    source["entities"][0]["skin"] = "gone.glb#" + "0" * 32
    lacking, bare = Scene(Bundle.parse(source, "it")).show(), Scene("trainer").show()
    assert "gone.glb: is not on this computer" in lacking.models.problems[0]
    assert np.array_equal(corners(lacking, "wing.left"), corners(bare, "wing.left"))
