import math

import numpy as np
from pytest import approx

from components.base.math.scalars import locate, logarithm, settled_share, sine_and_cosine


def test_the_branchless_functions_match_the_maths_library():
    for angle_rad in [*np.linspace(-7, 7, 401), 1e5 + 0.3]:
        assert sine_and_cosine(angle_rad) == approx(
            (math.sin(angle_rad), math.cos(angle_rad)), abs=1e-8
        )
    for ratio in np.geomspace(0.1, 10, 101):
        assert logarithm(ratio) == approx(math.log(ratio), abs=5e-6)
    for time_constants in [0, *np.geomspace(1e-6, 1e7, 201)]:
        assert settled_share(time_constants) == approx(-math.expm1(-time_constants), abs=1e-5)
    assert (np.diff([logarithm(ratio) for ratio in np.geomspace(1, 1e6, 101)]) > 0).all()


def test_a_place_outside_a_table_gives_an_end_row():
    assert [locate(place, 5) for place in (-1, math.nan, 2.25, 4, math.inf)] == [
        (0, 0), (0, 0), (2, 0.25), (3, 1), (3, 1)
    ]  # fmt: skip
