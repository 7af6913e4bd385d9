"""Flaps of each kind, and slats."""

import math

import numpy as np
import pytest
from pytest import approx

from aircraft.spawn import load_bundle
from benchmarks.validation.wings import Model, greatest_lift, trapezium
from components.base.errors import InputError
from engine.analysis.bench import Bench

FLAP = {"mix": {"flaps": 1}, "travel_deg": 40}
KINDS = [{"split": True}, {}, {"slotted": True}, {"fowler": True}]


def test_a_larger_flap_adds_more_to_the_greatest_lift():
    lifts = [greatest_lift(controls=[FLAP | {"chord": chord}]) for chord in (0.1, 0.2, 0.3, 0.4)]
    assert np.diff(lifts).min() > 0.04


def test_each_kind_adds_what_the_handbooks_give_it():
    """Raymer's figures are 0.9, 0.9, 1.3, and 1.3 times the chord's growth on top of the clean."""
    clean = greatest_lift()
    added = [greatest_lift(controls=[FLAP | kind]) - clean for kind in KINDS]
    assert added == approx([0.9, 0.9, 1.3, 1.25 * (clean + 1.3) - clean], rel=0.12)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_flap_adds_lift_drag_and_a_nose_down_moment_in_a_stall_too(kind):
    model, alphas_deg = trapezium(6, 1, 0, 3e5, airfoil="naca2412", controls=[FLAP | kind]), [0, 30]
    lift, drag, moment = (
        model.curve(key, np.array(alphas_deg), flaps=1) - model.curve(key, np.array(alphas_deg))
        for key in ("CL", "CD", "Cm")
    )
    assert 0.1 < lift[1] < lift[0] and drag.min() > 0.05 and moment.max() < -0.02


@pytest.mark.parametrize("name", ["sport", "twin", "warbird"])
def test_more_flap_lowers_a_bundled_aircrafts_stall_speed(name):
    bench = Bench(load_bundle(name))
    model, alphas_deg = Model(bench, bench.tunnel.stall.speed_m_s), np.arange(0, 22, 0.5)
    assert np.diff([model.curve("CL", alphas_deg, flaps=f).max() for f in (0, 0.5, 1)]).min() > 0


def test_a_slat_draws_the_lift_curve_out_and_costs_drag():
    clean, slatted, moving = (
        trapezium(400, 1, 0, 3e6, airfoil="naca2412", slats=slats)
        for slats in ([], [{}], [{"mix": {"flaps": 1}}])
    )
    alphas_deg = np.arange(0, 28, 0.5)
    before, after = clean.curve("CL", alphas_deg), slatted.curve("CL", alphas_deg)
    assert after[:15] == approx(before[:15], abs=0.02)
    assert 0.4 < after.max() - before.max() < 0.7 and 4 < (after.argmax() - before.argmax()) / 2 < 9
    assert slatted.curve("CD", np.zeros(1)) > clean.curve("CD", np.zeros(1)) + 0.005
    assert moving.curve("CL", alphas_deg) == approx(before)
    assert moving.curve("CL", alphas_deg, flaps=1) == approx(after, abs=1e-3)


def test_a_small_flap_angle_has_most_of_thin_airfoil_theorys_effect():
    ideal = {"lift_slope_per_rad": math.tau, "cd0": 0.006}
    model = trapezium(400, 1, 0, 3e6, airfoil=ideal, controls=[FLAP | {"travel_deg": 2}])
    theory = (2 * math.pi / 3 + math.sqrt(3)) * math.radians(2)
    assert 0.8 < model.curve("CL", np.zeros(1), flaps=1)[0] / theory < 0.9


@pytest.mark.parametrize(
    ("surface", "words"),
    [
        ({"controls": [FLAP | {"split": True, "fowler": True}]}, "one kind"),
        ({"controls": [FLAP | {"slotted": True, "chord": 0.8}]}, "at most 0.5"),
        ({"slats": [{"span": [0, 0.6]}, {"span": [0.5, 1]}]}, "overlap"),
    ],
)
def test_a_device_that_cannot_be_is_refused(surface, words):
    with pytest.raises(InputError, match=words):
        trapezium(6, 1, 0, 3e5, **surface)
