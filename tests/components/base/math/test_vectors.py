import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial.transform import Rotation

from components.base.math import vectors
from components.base.math.scalars import angle_of, locate
from components.base.math.vectors import Mat, Vec

angles = st.floats(-3, 3)


@given(angles, st.floats(-1.5, 1.5), angles)
def test_euler_angles_are_yaw_then_pitch_then_roll(roll, pitch, yaw):
    attitude = vectors.from_euler(roll, pitch, yaw)
    expected = Rotation.from_euler("ZYX", [yaw, pitch, roll]).as_matrix()
    assert np.array(vectors.rotation(attitude)) == approx(expected, abs=1e-12)
    assert vectors.to_euler(attitude) == approx((roll, pitch, yaw), abs=1e-9)


def test_inverse():
    matrix = Mat(Vec(4, 1, 0), Vec(-2, 3, 1), Vec(0.5, 0, 2))
    assert np.array(vectors.inverse(matrix)) == approx(np.linalg.inv(matrix))


def test_the_fast_arctangent_is_within_its_stated_error():
    for angle in np.linspace(-math.pi, math.pi, 5001)[1:]:
        assert angle_of(3 * math.sin(angle), 3 * math.cos(angle)) == approx(angle, abs=1e-8)
    assert angle_of(0.0, 0.0) == 0


@given(st.floats())
def test_a_look_up_never_leaves_its_table(place):
    index, fraction = locate(place, 10)
    assert 0 <= index <= 8 and 0 <= fraction <= 1
