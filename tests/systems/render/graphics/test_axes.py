from components.base.math.vectors import Vec, from_euler, rotation
from systems.render.graphics.axes import quaternion, vector


def test_a_turn_converts_with_its_vectors():
    attitude, arm_m = from_euler(0.4, -1.1, 2.3), Vec(0.3, -0.7, 0.2)
    drawn_m = quaternion(attitude).xform(vector(arm_m))
    assert drawn_m.almost_equal(vector(rotation(attitude) @ arm_m), 1e-5)
