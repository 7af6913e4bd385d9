"""The parts of the hangar's screen that need no display."""

import math
import subprocess
import sys

import numpy as np
import pytest

from aircraft.airfoils.library import resolve_airfoil
from aircraft.spawn import load_bundle
from components.aero.airfoil import SimpleAirfoil, TableAirfoil
from components.base.errors import InputError
from components.base.math.vectors import ZERO, Vec, cross, norm
from components.control.channels import HANDS_OFF
from engine.game.hangar import availability
from engine.game.hangar.tabs.typed_values import number_from
from engine.hangar.control_bench import ControlBench
from engine.hangar.curves import DRAG, LIFT, bent
from systems.render.hangar.orbit import ANGLES_RAD, Lens, Orbit
from tests.engine.game.desktop import MAIN


@pytest.mark.parametrize(
    ("typed", "unit", "value"),
    [
        ("1,6", "m", 1.6),
        (" −90 mm", "m", -0.09),
        ("2 LB", "kg", 0.90718474),
        ("0,125", "m", 0.125),
        ("2200 mAh", "mAh", 2200),
        ("100 oz-in", "kg cm", pytest.approx(7.2, abs=0.01)),
        ("", "m", None),
        *((unclear, "m", unclear) for unclear in ("2,200", "3 kg", "1e999", "nan", "1.2.3")),
    ],
)
def test_numbers_are_read_as_builders_type_them_or_left_as_text(typed, unit, value):
    assert number_from(typed, unit) == value


@pytest.mark.parametrize("angle", ANGLES_RAD)
def test_the_ray_through_a_points_pixel_meets_it(angle):
    orbit, point_m = Orbit(), Vec(0.2, -0.3, 0.1)
    orbit.look(angle, ZERO, 1.4)
    lens = Lens(orbit.shot(), (555, 330), 720)
    assert norm(cross(lens.ray(lens.pixel_of(point_m)), point_m - lens.shot.eye_m)) < 1e-9


def test_a_bend_fades_out_over_its_reach_and_keeps_drag_positive():
    clark = resolve_airfoil("clark-y")
    first, *others = TableAirfoil.model_validate(bent(clark, LIFT, 4, 0.2, 2, only=0)).polars
    rises = {new[0]: new[1] - old[1] for new, old in zip(first.points, clark.polars[0].points)}
    assert [rises[alpha] for alpha in (2, 3, 4, 5, 6)] == pytest.approx([0, 0.1, 0.2, 0.1, 0])
    assert tuple(others) == clark.polars[1:]
    lowered = TableAirfoil.model_validate(bent(SimpleAirfoil(), DRAG, 0, -1, 5, only=None))
    assert 0 < np.array(lowered.polars[0].points)[:, DRAG].min() < 1e-3


def test_the_bench_moves_ailerons_at_their_servos_speed_to_their_differential_travel():
    bench, right = ControlBench(load_bundle("trainer")), HANDS_OFF._replace(roll=1.0)
    bench.step(right)
    degrees_a_step = 60 / 0.12 * (16 / 45) / 120
    assert min(bench.angles_rad.values()) == pytest.approx(-math.radians(degrees_a_step))
    for _ in range(60):
        bench.step(right)
    assert np.degrees([*bench.angles_rad.values()]) == pytest.approx([-16, 11.2, 0, 0, 0, 0])


def test_without_imgui_the_hangar_says_why(monkeypatch):
    monkeypatch.setattr(availability, "find_spec", lambda _: None)
    with pytest.raises(InputError, match="Intel"):
        availability.check_installed()


def test_the_game_starts_without_loading_imgui():
    code = "import sys, engine.game.startup; sys.exit('imgui_bundle' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=MAIN.parent).returncode == 0
