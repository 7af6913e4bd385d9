import numpy as np
from pytest import approx
from scipy.spatial.transform import Rotation

from tests.support import Flight, free, lump, rig


def weighed(*entities, **top_level):
    return Flight(rig(*entities, **top_level), free()).body


def test_turned_and_offset_parts_give_the_full_tensor():
    turned = lump(2, (0.6, 0.2, 0.1), position_m=[0.3, -0.1, 0.2], rotation_deg=[20, -35, 50])
    stated = {"id": "b", "position_m": [-0.2, 0.4, 0], "rotation_deg": [0, 0, 90]}
    body = weighed(turned, stated | {"mass": {"kg": 1, "inertia_kg_m2": [0.01, 0.02, 0.025]}})

    cg_m = (2 * np.array([0.3, -0.1, 0.2]) + [-0.2, 0.4, 0]) / 3
    turn = Rotation.from_euler("ZYX", [50, -35, 20], degrees=True).as_matrix()
    expected = turn @ np.diag([0.05, 0.37, 0.40]) @ turn.T * 2 / 12 + np.diag([0.02, 0.01, 0.025])
    for kg, arm_m in ((2, [0.3, -0.1, 0.2] - cg_m), (1, [-0.2, 0.4, 0] - cg_m)):
        expected += kg * (arm_m @ arm_m * np.eye(3) - np.outer(arm_m, arm_m))
    assert body.mass_kg == approx(3)
    assert body.cg_m == approx(cg_m)
    assert np.array(body.inertia_kg_m2) == approx(expected)


def test_a_wing_in_sections_weighs_as_one_plate():
    surface = {"span_m": 1, "root_chord_m": 0.2}
    body = weighed({"id": "wing", "mirror": True, "mass": {"kg": 0.5}, "surface": surface})
    assert body.cg_m == approx((-0.1, 0, 0), abs=1e-12)
    assert np.array(body.inertia_kg_m2) == approx(np.diag([4, 0.04, 4.04]) / 12, abs=1e-12)


def test_a_pointed_wing_has_a_triangles_centroid():
    surface = {"span_m": 0.9, "root_chord_m": 0.3, "tip_chord_m": 0}
    body = weighed({"id": "wing", "mass": {"kg": 1}, "surface": surface})
    assert body.cg_m == approx((-0.1, 0.3, 0))


def test_balance_brings_the_parts_to_the_model_as_weighed():
    parts = (lump(1), lump(0.5, name="nose", position_m=[0.4, 0, 0]))
    body = weighed(*parts, balance={"total_kg": 1.8, "cg_x_m": 0.15})
    assert (body.mass_kg, body.cg_m.x) == approx((1.8, 0.15))


def test_measured_inertia_scales_each_moment_and_leaves_the_mass():
    turned = lump(2, (0.6, 0.2, 0.1), rotation_deg=[20, -35, 50])
    plain, swung = weighed(turned), weighed(turned | {"inertia": {"factors": [1.44, 0.81, 1]}})
    radii = np.diag([1.2, 0.9, 1])
    assert np.array(swung.inertia_kg_m2) == approx(radii @ np.array(plain.inertia_kg_m2) @ radii)
    assert np.array(swung.inverse_inertia) @ np.array(swung.inertia_kg_m2) == approx(np.eye(3))
    assert (swung.mass_kg, swung.cg_m) == (plain.mass_kg, plain.cg_m)


def test_measured_inertia_is_as_if_the_mass_were_tilted_and_lowered():
    moved = weighed(lump(2, (0.6, 0.2, 0.1), position_m=[0, 0, 0.03], rotation_deg=[0, 8, 0]))
    swung = weighed(lump(2, (0.6, 0.2, 0.1), inertia={"tilt_deg": 8, "drop_m": 0.03}))
    assert np.array(swung.inertia_kg_m2) == approx(np.array(moved.inertia_kg_m2))
    assert swung.cg_m == approx(moved.cg_m)
