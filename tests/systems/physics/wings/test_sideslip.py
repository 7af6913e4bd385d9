"""What a wing's lift, and its place on the hull, do in a sideslip."""

import math

import numpy as np
from pytest import approx

from benchmarks.validation.wings import Model, delta, trapezium
from engine.analysis.bench import Bench
from tests.support import rig

HULL = {"id": "hull", "mass": {"kg": 1}, "hull": {"size_m": [1.2, 0.14, 0.14]}}
FIN = {
    "id": "fin",
    "position_m": [-0.45, 0, -0.02],
    "surface": {"span_m": 0.2, "root_chord_m": 0.16, "dihedral_deg": 90},
}


def aeroplane(z_m, *others):
    surface = {"span_m": 0.65, "root_chord_m": 0.2, "airfoil": "naca0012"}
    wing = {"id": "wing", "position_m": [0.2, 0, z_m], "mirror": True, "surface": surface}
    return Model(Bench(rig(HULL, wing, *others)), 15)


def slope(model, key, alpha_deg=0):
    return float(model.per_sideslip(key, np.array([alpha_deg]))[0])


def test_a_flat_wing_gets_dihedral_effect_from_its_lift_either_way_up():
    model = trapezium(6, 1, 0, 1e6, airfoil="naca0012")
    lift = model.curve("CL", np.array([12]))[0]
    assert slope(model, "Cl", 12) == approx((0.05 - 0.75 / 6) * lift, rel=0.2)  # Weissinger's
    assert slope(model, "Cl", -12) == approx(-slope(model, "Cl", 12))
    assert slope(model, "Cl") == approx(0, abs=1e-9)


def test_a_high_wing_has_more_dihedral_effect_and_a_low_one_less():
    high, middle, low = (slope(aeroplane(z_m), "Cl") for z_m in (-0.07, 0, 0.07))
    handbook = 2.4 * math.sqrt(6.5) * (0.07 / 1.3) * (0.14 / 1.3)  # Roskam's
    assert middle == approx(0, abs=1e-6) and low == approx(-high)
    assert -high == approx(handbook, rel=0.4)


def test_a_high_or_low_wing_adds_side_force_and_a_low_one_helps_the_fin():
    high, middle, low = (aeroplane(z_m) for z_m in (-0.07, 0, 0.07))
    assert slope(high, "CY") == approx(slope(low, "CY")) and slope(low, "CY") < slope(middle, "CY")
    high, middle, low = (
        slope(aeroplane(z_m, FIN), "Cn") - slope(aeroplane(z_m), "Cn") for z_m in (-0.07, 0, 0.07)
    )
    assert 0 < high < middle < low


def test_a_fin_loses_its_grip_in_the_hulls_lee_and_a_ventral_one_keeps_it():
    ventral = FIN | {
        "position_m": [-0.45, 0, 0.02],
        "surface": FIN["surface"] | {"dihedral_deg": -90},
    }

    def kept(fin):
        finned, bare = Model(Bench(rig(HULL, fin)), 15), Model(Bench(rig(HULL)), 15)
        reference = finned.bench.area_m2 / bare.bench.area_m2
        level, steep = (
            slope(finned, "CY", alpha) * reference - slope(bare, "CY", alpha) for alpha in (0, 25)
        )
        return steep / level

    assert kept(FIN) < 0.65 and kept(ventral) > 0.8


def test_a_sharp_delta_keeps_its_dihedral_effect_and_makes_no_side_force():
    model, alphas_deg = delta(2.5, 3e5), np.array([10, 20, 26, 40])
    assert model.per_sideslip("Cl", alphas_deg).max() < 0.03 and slope(model, "Cl", 15) < -0.1
    assert np.abs(model.per_sideslip("CY", alphas_deg)).max() < 0.05
