"""How a wing stalls, and what it does afterwards."""

import math

import numpy as np
import pytest
from pytest import approx

from benchmarks.validation.wings import Model, delta, trapezium
from components.aero.strip import StripRow
from components.control.channels import HANDS_OFF
from engine.analysis.bench import Bench
from engine.analysis.derivatives import Condition, coefficients
from tests.support import lump, rig
from tests.systems.physics.aero.test_surfaces import held

ALPHAS_DEG = np.arange(0, 45, 0.5)


def rolling(model, alpha_deg, rate):
    at = Condition(alpha=math.radians(alpha_deg), p=rate)
    return coefficients(model.bench, model.speed_m_s, HANDS_OFF, at)["Cl"]


def first_to_stall(model):
    """How far out along the half span."""
    strips = model.bench.tunnel.tables[StripRow]
    for alpha_deg in np.arange(5, 30, 0.1):
        model.curve("CL", np.array([alpha_deg]))
        nearest = max(strips, key=lambda strip: strip.alpha_rad / strip.stall.high)
        if nearest.alpha_rad > 0.95 * nearest.stall.high:
            return abs(nearest.centre_m.y) / (model.bench.span_m / 2)
    raise AssertionError("it never stalled")


def test_taper_and_sweep_move_the_stall_out_and_washout_and_forward_sweep_move_it_in():
    def place(taper, sweep_deg, **surface):
        return first_to_stall(trapezium(7, taper, sweep_deg, 2e5, airfoil="naca0012", **surface))

    assert max(place(1, 0), place(0.4, 0, twist_deg=-6), place(0.6, -25)) < 0.35
    assert min(place(0.3, 0), place(0.6, 30)) > 0.6


def test_a_round_nose_stalls_abruptly_and_a_sharp_one_gently():
    def steepest_fall(airfoil):
        lifts = trapezium(6, 1, 0, 3e5, airfoil=airfoil).curve("CL", ALPHAS_DEG)
        return -np.diff(lifts).min() / lifts.max()

    assert steepest_fall("naca0015") > 0.15 and steepest_fall("flat-plate") < 0.02


def test_a_thicker_section_has_a_wider_loop_and_a_plate_has_none():
    def loop_deg(airfoil):
        surface = {"span_m": 0.6, "root_chord_m": 0.2, "airfoil": airfoil}
        bench = Bench(rig(lump(), {"id": "wing", "mirror": True, "surface": surface}))
        alphas_deg = np.arange(5, 25, 0.25)
        up = np.array([held(bench, alpha, 0.2, 20) for alpha in alphas_deg])
        down = np.array([held(bench, alpha, 0.2, 20) for alpha in alphas_deg[::-1]])[::-1]
        return 0.25 * np.count_nonzero(up - down > 0.05 * up.max())

    assert loop_deg("flat-plate") == 0 < loop_deg("naca0009") < loop_deg("naca0015") < 6


def test_a_wing_autorotates_just_past_its_stall_and_at_a_limited_rate():
    model = trapezium(6, 1, 0, 2e5, airfoil="clark-y")
    assert rolling(model, 8, 0.1) < -0.04 and rolling(model, 22, 0.1) > 0.01
    assert rolling(model, 22, 0.5) < 0 and rolling(model, 60, 0.2) < 0


def test_a_stalled_wing_yaws_into_its_roll_and_a_flying_one_out_of_it():
    model = trapezium(6, 1, 0, 2e5, airfoil="clark-y")
    flying, stalled = (
        coefficients(model.bench, model.speed_m_s, HANDS_OFF, Condition(alpha=alpha, p=0.1))["Cn"]
        for alpha in np.radians([8, 21]).tolist()
    )
    assert flying < 0 < stalled


@pytest.mark.parametrize("aspect_ratio", [0.5, 1])
def test_a_slender_delta_has_the_lift_and_drag_of_the_suction_analogy(aspect_ratio):
    """Polhamus's chart gives the potential lift slope, and π for the vortices."""
    alpha, slope = math.radians(15), {0.5: 0.71, 1: 1.3}[aspect_ratio]
    sin, cos = math.sin(alpha), math.cos(alpha)
    model = delta(aspect_ratio, 1e6)
    lift, drag = (model.curve(key, np.array([0, 15])) for key in ("CL", "CD"))
    assert lift[1] == approx(slope * sin * cos**2 + math.pi * sin**2 * cos, rel=0.07)
    assert drag[1] - drag[0] == approx(lift[1] * math.tan(alpha), rel=0.1)


def test_more_sweep_puts_off_the_vortexs_breakdown():
    lifts = [delta(4 / math.tan(sweep), 1e6).curve("CL", ALPHAS_DEG) for sweep in (0.9, 1.05, 1.3)]
    angles_deg = [ALPHAS_DEG[curve.argmax()] for curve in lifts]
    assert angles_deg == sorted(angles_deg) and lifts[0].max() < 1.1 < lifts[1].max() < 1.35


def test_a_strake_keeps_a_wing_lifting_at_a_high_angle():
    def lift_n(root):
        outline = [[0, root], [0.2, 0.1], [1, 0.5], [1, 1], [0, 1]]
        surface = {"span_m": 0.3, "root_chord_m": 0.25, "outline": outline}
        bench = Bench(rig(lump(), {"id": "wing", "mirror": True, "surface": surface}))
        return np.array([bench.tunnel.lift_n(15, alpha) for alpha in np.radians([4, 28]).tolist()])

    gentle, steep = lift_n(-0.8) / lift_n(0)
    assert gentle < 1.1 and steep > 1.3


def test_a_stalled_wings_wake_blankets_a_t_tail_and_misses_a_low_one():
    def elevator_power(z_m, alpha_deg):
        wing = {"span_m": 0.7, "root_chord_m": 0.25, "airfoil": "naca0012"}
        tail = {"span_m": 0.2, "root_chord_m": 0.12, "controls": [{"mix": {"pitch": -1}}]}
        bundle = rig(
            lump(),
            {"id": "wing", "position_m": [0.08, 0, 0], "mirror": True, "surface": wing},
            {"id": "tail", "position_m": [-0.55, 0, z_m], "mirror": True, "surface": tail},
        )
        model, at = Model(Bench(bundle), 15), np.array([alpha_deg])
        return float((model.curve("Cm", at, pitch=1) - model.curve("Cm", at))[0])

    assert elevator_power(-0.3, 0) == approx(elevator_power(0.05, 0), rel=0.1)
    assert 0 < elevator_power(-0.3, 28) < 0.6 * elevator_power(0.05, 28)
