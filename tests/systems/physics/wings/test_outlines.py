import math

import numpy as np
import pytest

from aircraft.assembly import assemble
from components.base.errors import InputError
from components.control.channels import HANDS_OFF
from engine.analysis.bench import Bench
from engine.analysis.derivatives import derivatives
from systems.render.models.livery import Livery
from systems.render.models.panels import PanelShape
from tests.support import rig

AILERON = {"controls": [{"mix": {"roll": -1}}]}


def wing(**surface):
    shape = {"span_m": 0.8, "root_chord_m": 0.2} | surface
    return rig({"id": "wing", "mirror": True, "mass": {"kg": 0.2}, "surface": shape})


def slopes(bundle):
    return derivatives(Bench(bundle), 15, HANDS_OFF, math.radians(3))


def test_a_traced_trapezoid_is_the_same_wing():
    plain = wing(tip_chord_m=0.1, sweep_deg=math.degrees(math.atan(0.25)), airfoil={}, **AILERON)
    outline = [[0, 0], [0.5, 0.5], [1, 1], [1, 1.5], [0, 1]]
    traced = wing(outline=outline, hinge=[[0, 0.75], [1, 1.375]], airfoil={}, **AILERON)
    # A traced strip has its mean chord, and a plain one that at its control point.
    assert slopes(traced) == pytest.approx(slopes(plain), rel=0.003, abs=1e-6)


def test_an_ellipse_has_its_area_and_the_least_induced_drag():
    edge = [(math.sin(a), math.cos(a)) for a in np.linspace(0, math.pi / 2, 30).tolist()]
    outline = [(y, -c / 4) for y, c in edge] + [(y, 3 * c / 4) for y, c in edge[::-1]]
    bundle = wing(outline=outline, airfoil={"cd0": 0})
    bench, found = Bench(bundle), slopes(bundle)
    assert bench.area_m2 == pytest.approx(math.pi / 4 * 1.6 * 0.2, rel=1e-3)
    assert bench.chord_m == pytest.approx(8 / (3 * math.pi) * 0.2, rel=1e-3)
    assert found["CD"] == pytest.approx(
        found["CL"] ** 2 * bench.area_m2 / (math.pi * 1.6**2), rel=0.04
    )


def test_a_step_and_a_hinge_are_drawn_where_they_were_traced():
    outline = [[0, 0], [1, 0], [1, 1], [0.5, 1], [0.5, 1.5], [0, 1.5]]
    panel = assemble(wing(outline=outline, hinge=[[0, 0.8], [1, 0.8]], **AILERON), 0)[0].panel
    assert panel.area_m2() == pytest.approx(0.8 * 0.2 * 1.25)
    (flap,) = PanelShape(panel, Livery.of(None), True).flaps(0, 1)
    x_m, y_m, _ = flap.mesh.points_m.reshape(-1, 3).T
    assert (x_m.max(), x_m.min(), x_m[y_m > 0.4].min()) == pytest.approx((-0.16, -0.3, -0.2))


@pytest.mark.parametrize(
    ("surface", "cause"),
    [
        ({"outline": [[0, 0], [0.5, 0], [0, 1]]}, "to the tip"),
        ({"outline": [[0, 0], [0.5, 0], [1, 0]]}, "no chord"),
        ({"outline": [[0, 0], [1, 0], [0, 1]], "sweep_deg": 5}, "Remove"),
        ({"hinge": [[0, 0.7], [1, 0.7]]}, "nothing to move"),
    ],
)
def test_a_bad_tracing_is_refused(surface, cause):
    with pytest.raises(InputError, match=cause):
        wing(**surface)
