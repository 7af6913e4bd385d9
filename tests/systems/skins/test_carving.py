import numpy as np
import pytest
import trimesh

from aircraft.edits.skins import bones_of, carving_of
from aircraft.spawn import load_bundle
from systems.skins.bones import is_winged
from systems.skins.facets import NODE, Plane, areas_m2, bounds_m, joined, numbers_of, split
from systems.skins.placing import axes_of
from tests.aircraft.skins import meshes
from tests.support import shared
from tests.systems.render.models.test_wrecks import Scene


def carved(aircraft, *paths):
    return carving_of(meshes.skinned(aircraft, *paths))


def of_part(carving, aircraft, name, is_moving):
    index = next(b.index for b in bones_of(load_bundle(aircraft)) if b.part.name == name)
    own = (p for p in carving.portions if p.seat[0] == index and bool(p.surface) == is_moving)
    return joined(portion.facets for portion in own)


def node(carving, name):
    return carving.whole[numbers_of(carving.whole, NODE) == carving.model.nodes.index(name)]


@pytest.mark.parametrize(
    ("forward", "up", "scale"),
    [("+x", "+z", 1000), ("-y", "+z", 1 / 0.0254), ("-z", "+y", 7.3), ("+y", "-x", 1)],
)
def test_its_axes_its_unit_and_its_place_are_found(tmp_path, forward, up, scale):
    path = meshes.written(tmp_path / "a.stl", turn=axes_of(forward, up).T, scale=scale)
    carving = carved("trainer", path)
    assert (carving.skin.forward, carving.skin.up) == (forward, up)
    assert carving.skin.scale == pytest.approx(1 / scale, rel=0.01)
    true_m = trimesh.util.concatenate(meshes.parts().values()).bounds
    assert np.array(bounds_m(carving.whole)) == pytest.approx(true_m, abs=0.02)


def test_a_cut_loses_nothing_and_keeps_each_triangle_facing_its_way(tmp_path):
    whole = carved("trainer", meshes.written(tmp_path / "a.stl")).whole
    plane = Plane.through((0, 0.1, 0), (1, 2, 3))
    beyond, behind = split(whole, plane)
    assert plane.heights_m(beyond).min() > -1e-6 < -plane.heights_m(behind).max()
    volumes = [np.linalg.det(each[..., :3].astype(float)).sum() for each in (whole, beyond, behind)]
    assert volumes[1] + volumes[2] == pytest.approx(volumes[0], rel=1e-4)


def test_one_mesh_is_cut_at_its_roots_its_hinges_and_its_shaft(tmp_path):
    carving = carved("trainer", meshes.written(tmp_path / "a.stl"))
    low_m, high_m = bounds_m(of_part(carving, "trainer", "wing.right", False))
    assert 0.04 < low_m[1] < 0.075
    assert high_m[1] == pytest.approx(0.695, abs=0.002)
    low_m, high_m = bounds_m(of_part(carving, "trainer", "wing.left", True))
    assert (low_m[1], high_m[1]) == pytest.approx((-0.95 * 0.695, -0.45 * 0.695), abs=0.01)
    assert high_m[0] - low_m[0] == pytest.approx(0.25 * 0.22, abs=0.003)
    for name in ("tailplane.left", "tailplane.right", "fin"):
        fixed, moving = (of_part(carving, "trainer", name, moves) for moves in (False, True))
        assert 0.5 < areas_m2(moving).sum() / areas_m2(fixed).sum() < 0.9
    [spinner] = carving.spinners.values()
    assert (len(spinner.blades), spinner.radius_m) == (12, pytest.approx(0.12, abs=0.002))
    assert not carving.legs


def test_a_named_node_moves_whole_about_its_own_front_edge(tmp_path):
    carving = carved("trainer", meshes.written(tmp_path / "a.glb"))
    own = node(carving, "AileronRight")
    moving = of_part(carving, "trainer", "wing.right", True)
    assert areas_m2(moving).sum() == pytest.approx(areas_m2(own).sum())
    hinge_m = next(
        p.surface.hinge_m for p in carving.portions if p.surface and p.facets[0, 0, 1] > 0.3
    )
    assert [end_m[0] for end_m in hinge_m] == pytest.approx([own[..., 0].max()] * 2, abs=1e-3)


def test_parts_that_a_partial_skin_lacks_keep_their_own_shapes(tmp_path):
    whole = meshes.parts()
    trimesh.util.concatenate([m for n, m in whole.items() if "er" in n]).export(
        tmp_path / "wing.stl"
    )
    bones = bones_of(load_bundle("trainer"))
    covered = {bones[index].part.name for index in carved("trainer", tmp_path / "wing.stl").covered}
    assert covered == {"wing.left", "wing.right"}


def test_a_quad_in_one_mesh_has_its_arms_and_its_propellers_found(tmp_path):
    solids = [trimesh.creation.box((0.2, 0.09, 0.05))]
    for bone in bones_of(load_bundle("camera-quad")):
        if bone.disc_m:
            foot_m = bone.origin_m * (1, 1, 0)
            solids.append(trimesh.creation.cylinder(0.01, segment=[0.1 * foot_m, foot_m]))
            solids.append(trimesh.creation.cylinder(0.015, segment=[foot_m, bone.origin_m]))
            solids.append(
                trimesh.creation.box((0.24, 0.02, 0.003)).apply_translation(bone.origin_m)
            )
    trimesh.util.concatenate(solids).apply_scale((1000, -1000, -1000)).export(tmp_path / "a.stl")
    carving = carved("camera-quad", tmp_path / "a.stl")
    assert [len(spinner.blades) > 0 for spinner in carving.spinners.values()] == [True] * 4
    assert len({portion.seat[0] for portion in carving.portions}) == 5


@pytest.mark.parametrize(
    ("name", "aircraft", "axes", "scale", "moving", "legs"),
    [
        ("UltraStick25e.obj", "sport", ("-x", "+z"), 1, 7, 0),
        ("rc_cessna_named.glb", "trainer", ("+z", "+y"), 1.26, 5, 3),
        ("px4-rc-cessna", "trainer", ("+x", "+z"), 0.126, 5, 3),
        ("ask21.glb", "glider", ("+z", "+y"), 0.1176, 6, 0),
        ("printable-wing", "flying-wing", ("-x", "+y"), 0.001235, 2, 0),
    ],
)
def test_outside_meshes_are_fitted_and_every_surface_moves(
    name, aircraft, axes, scale, moving, legs
):
    carving = carved(aircraft, shared(f"data/meshes/{name}"))
    assert (carving.skin.forward, carving.skin.up) == axes
    assert carving.skin.scale == pytest.approx(scale, rel=0.02)
    assert len({p.surface.device for p in carving.portions if p.surface}) == moving
    assert len(carving.legs) == legs


@pytest.mark.parametrize("name", ["twin", "tiltrotor", "racing-quad", "heli-trainer", "jet"])
def test_an_aircrafts_own_drawn_shape_fits_it_as_one_nameless_mesh(tmp_path, name):
    scene = Scene(name).show(servos_rad=0, rotors_rad_s=0)
    for blur in (each for each in scene.models.get_descendants() if each.unlit):
        blur.hide()
    points_m = np.concatenate([scene.drawn(piece)[:, :3] for piece in range(len(scene.names))])
    corners = np.arange(len(points_m)).reshape(-1, 3)
    trimesh.Trimesh(points_m[:, [1, 0, 2]] * (1000, 1000, -1000), corners).export(
        tmp_path / "a.stl"
    )
    carving, bones = carved(name, tmp_path / "a.stl"), bones_of(load_bundle(name))
    assert (carving.skin.forward, carving.skin.up, carving.skin.scale) == ("+y", "+z", 0.001)
    if is_winged(bones):  # its wing is put over the drawn one, whatever booms it carries
        nose_m, length_m = points_m[:, 0].max(), np.ptp(points_m[:, 0])
        assert carving.whole[..., 0].max() == pytest.approx(nose_m, abs=0.005 * length_m)
    assert not (carving.has_idle_disc or carving.lacking)
    moving = {portion.surface.device for portion in carving.portions if portion.surface}
    assert len(moving) == sum(len(bone.panel.hinged) for bone in bones if bone.panel)
    for index, spinner in carving.spinners.items():
        assert len(spinner.blades)
        assert spinner.radius_m == pytest.approx(bones[index].disc_m, rel=0.08)


def test_pieces_that_lie_as_printed_are_put_in_their_places():
    carving = carved("flying-wing", shared("data/meshes/printable-wing"))
    wing, elevon, winglet, nose = (
        bounds_m(node(carving, name))
        for name in ("WingOuterRight", "ElevonOuterRight", "WingletRight", "FuselageFront")
    )
    assert elevon[1][0] == pytest.approx(wing[0][0], abs=0.005)
    assert 0.9 * wing[1][1] < elevon[1][1] < wing[1][1]
    assert 0.9 * wing[1][1] < winglet[0][1] < wing[1][1] < winglet[1][1]  # along its raked tip
    assert winglet[1][2] - winglet[0][2] > 0.09
    assert nose[0][1] == pytest.approx(-nose[1][1], abs=0.001)
    assert nose[1][0] > wing[1][0] + 0.1
    assert not any(name.startswith(("WingI", "WingM", "WingO")) for name in carving.skin.nodes)
