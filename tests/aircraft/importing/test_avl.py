"""AVL files as builders and other programs write them. AVL's own figures are at an alpha of 3°."""

import math
from pathlib import Path

import pytest
from pytest import approx

from aircraft.importing.importer import import_file
from components.base.errors import InputError
from components.control.channels import HANDS_OFF
from engine.analysis.bench import Bench
from engine.analysis.derivatives import Condition, coefficients
from engine.analysis.margin import static_margin
from tests.aircraft.importing import samples
from tests.aircraft.importing.measures import bundle_of, said, slopes

FILES = Path(__file__).with_name("files")
STICKS = ("Cl_roll", "Cm_pitch", "Cn_yaw")


def mass_of(found):
    body = Bench(bundle_of(found)).tunnel.body
    return body.mass_kg, -body.cg_m.x


def channels_of(found):
    """By the first word of each panel's name."""
    return {
        (entity["id"].split()[0], channel)
        for entity in found.content["entities"]
        for control in entity.get("surface", {}).get("controls", ())
        for channel, gain in control["mix"].items()
        if gain
    }


@pytest.fixture
def weighed(imported, tmp_path):
    def run(masses):
        (tmp_path / "plank.mass").write_text(masses)
        return imported(samples.AVL, "plank.avl")

    return run


def test_elevons_with_a_control_each_work_pitch_and_roll():
    """For 20° of each, AVL has Cm 0.115 and Cl 0.057."""
    found = slopes(import_file(FILES / "split-elevons.avl"))
    assert (found["Cm_pitch"], found["Cl_roll"]) == approx((2 * 0.115, 2 * 0.057), rel=0.15)


def test_a_control_on_one_section_is_said_to_do_nothing():
    found = import_file(FILES / "control-on-one-section.avl")
    assert "'aileron' is on one section only" in said(found)
    assert "No control works roll" in said(found)
    assert slopes(found)["Cl_roll"] == 0


@pytest.mark.parametrize("name", ["flap-names", "zero-gain"])
def test_controls_whose_names_say_nothing_go_by_their_places(name):
    found = import_file(FILES / f"{name}.avl")
    assert channels_of(found) == {("Main", "roll"), ("Elevator", "pitch"), ("Fin", "yaw")}
    assert min(slopes(found)[key] for key in STICKS) > 0.02
    assert ("gain of 0" in said(found)) == (name == "zero-gain")


def test_a_flap_stays_a_flap_and_an_aileron_that_would_cancel_is_reversed(imported):
    alike = samples.AVL.replace("0.0 -1.0", "0.0 1.0")
    assert ("Wing", "flaps") in channels_of(imported(alike.replace("aileron", "flap"), "a.avl"))
    found = imported(alike, "a.avl")
    assert slopes(found)["Cl_roll"] == approx(slopes(imported(samples.AVL, "a.avl"))["Cl_roll"])
    assert "Check its SgnDup" in said(found)


def test_naca_sections_give_avls_static_margin():
    bench = Bench(bundle_of(import_file(FILES / "naca-sections.avl")))
    low, high = (coefficients(bench, 15, HANDS_OFF, Condition(math.radians(a))) for a in (2, 4))
    assert (low["Cm"] - high["Cm"]) / (high["CL"] - low["CL"]) == approx(0.259, abs=0.02)
    assert 0.23 < static_margin(bench, bench.tunnel.stall) < 0.259  # near, and on the safe side


def test_an_airfoil_is_found_below_the_geometry():
    found = import_file(FILES / "airfoil-in-subfolder.avl")
    # Fast, since AVL has no boundary layers to undo the camber.
    lift = coefficients(Bench(bundle_of(found)), 40, HANDS_OFF, Condition(math.radians(3)))["CL"]
    assert "not found" not in said(found)
    assert lift == approx(0.78, rel=0.1)


@pytest.mark.parametrize(
    "names", [["cruise.avl"], ["cruise.avl", "plane.mass"], ["plane.mass", "cruise.avl"]]
)
def test_masses_of_another_name_are_used(names):
    found = import_file(*(FILES / "other-name" / name for name in names))
    assert mass_of(found) == approx((2.1, 0.09))


def test_another_aircrafts_masses_are_named_and_not_used(imported, tmp_path):
    (tmp_path / "jet.mass").write_text(samples.MASS)
    (tmp_path / "jet.avl").write_text(samples.AVL)
    assert "Not used: jet.mass" in said(imported(samples.AVL, "plank.avl"))


def test_a_half_model_has_the_whole_aircrafts_area(imported):
    half = samples.AVL.replace("0 0 0.0", "1 0 0.0", 1).replace("YDUPLICATE\n0.0\n", "")
    found, whole = imported(half, "half.avl"), imported(samples.AVL, "whole.avl")
    assert found.content["reference"]["area_m2"] == 0.3
    assert slopes(found)["CL_alpha"] == approx(slopes(whole)["CL_alpha"], rel=1e-4)


@pytest.mark.parametrize(
    ("lines", "kg", "aft_m"),
    [
        ("+0. 0.05\n", 1, 0.1),
        ("*2.\n", 2, 0.05),
        ("* 1 2 1 1\n*3.\n", 3, 0.1),  # a short line keeps the earlier multipliers
    ],
)
def test_multipliers_and_adders_are_read_as_avl_reads_them(weighed, lines, kg, aft_m):
    masses = f"Lunit = 1 m\nMunit = 1 kg\n{lines}1 0.05 0 0 0.04 0.02 0.059\n"
    assert mass_of(weighed(masses)) == approx((kg, aft_m))


@pytest.mark.parametrize(
    ("units", "unit_m", "unit_kg"),
    [
        ("Lunit = 1 meter\nMunit = 1 kilogram", 1, 1),
        ("Lunit = 39.37008 inch\nMunit = 1 lbm", 1, 0.45359237),
        ("Lunit = 3.28084 feet\nMunit = 0.1 slug\ng = 32.2\nrho = 0.002378", 1, 1.4593903),
        ("Lunit = 2 metros\nMunit = 3 quilos\ng = 9.81\nrho = 1.225", 2, 3),
    ],
)
def test_a_unit_is_told_by_its_name_or_else_by_gravity_and_the_air(weighed, units, unit_m, unit_kg):
    found = weighed(f"{units}\n1 0.05 0 0 0.04 0.02 0.059\n")
    assert mass_of(found) == approx((unit_kg, 0.05 * unit_m))


def test_a_unit_that_nothing_tells_is_refused(weighed):
    with pytest.raises(InputError, match="line 1: should give a size in m, "):
        weighed("Lunit = 1 cubit\n1 0.05 0 0\n")


def test_masses_that_dont_suit_the_wing_are_doubted(weighed):
    assert "600 kg is unlikely" in said(weighed(samples.MASS.replace("0.001 kg", "1 kg")))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("NOWAKE", "NOWAKE is dropped"),
        ("CDCL\n-0.5 0.02 0.3 0.01 1.2 0.03", "CDCL is dropped"),
        ("DESIGN\ntwist 1.0", "DESIGN is dropped"),
        ("NACA\n23012", "NACA 23012 is flat"),
        ("NACA\n4400", "NACA 4400 is taken as 4401"),
        ("NACA\n2012", "NACA 2012 is taken as 0012"),
        ("BODY\nPod\n10 1\nBFILE\npod.dat", "'Pod' is dropped"),
        ("WOBBLE", "is not known: 'WOBBLE'"),
    ],
)
def test_whatever_is_dropped_is_listed(imported, lines, words):
    assert words in said(imported(f"{samples.AVL}{lines}\n", "a.avl"))


def surface(name, *sections):
    lines = (f"SECTION\n{' '.join(map(str, section))}\n" for section in sections)
    return f"SURFACE\n{name}\n8 1\nYDUPLICATE\n0\n{''.join(lines)}"


def test_a_tapered_panels_twist_is_weighted_by_its_chords(imported):
    """AVL has a CL of 0.046 at 2°. With the angles as they stand it would be -0.005."""
    wing = surface("Wing", (0, 0, 0, 0.32, 0), (0.3, 0.6, 0, 0.13, -5))
    bench = Bench(bundle_of(imported(f"W\n0\n0 0 0\n0.27 0.24 1.2\n0.185 0 0\n{wing}", "a.avl")))
    lift = coefficients(bench, 15, HANDS_OFF, Condition(math.radians(2)))["CL"]
    assert lift == approx(0.046, abs=0.005)


def test_twin_fins_in_one_surface_have_no_wing_between_them(imported):
    corners = [(0.7, y, z, 0.1, 0) for y, z in ((-0.2, 0.2), (-0.2, 0), (0.2, 0), (0.2, 0.2))]
    both, one = (
        imported(samples.AVL + surface("Fin", *each), "a.avl") for each in (corners, corners[2:])
    )
    for key in ("CL_alpha", "Cn_beta"):
        assert slopes(both)[key] == approx(slopes(one)[key], rel=1e-3)


@pytest.mark.parametrize(("drawn_deg", "kept_deg"), [(83, 83), (88, 85)])
def test_a_strake_keeps_as_much_sweep_as_a_surface_may_have(imported, drawn_deg, kept_deg):
    aft_m = 0.02 * math.tan(math.radians(drawn_deg))
    strake = surface("Strake", (-0.7, 0, 0, 0.7, 0), (aft_m - 0.7, 0.02, 0, 0.7 - aft_m, 0))
    found = imported(samples.AVL + strake, "a.avl")
    surfaces = (entity.surface for entity in bundle_of(found).entities if entity.surface)
    assert max(each.sweep_deg for each in surfaces) == approx(kept_deg, abs=0.01)
    assert ("limited to 85°" in said(found)) == (drawn_deg > kept_deg)


def test_a_fin_that_lies_flat_is_doubted(imported):
    fin = surface("Fin", (0.9, 0, 0, 0.1, 0), (0.9, 0.2, 0, 0.1, 0))
    assert "'Fin' lies flat" in said(imported(samples.AVL + fin, "a.avl"))


def test_inertias_that_suit_only_kilograms_are_read_so(weighed):
    found = weighed("Lunit = 1 m\nMunit = 0.001 kg\n900 0.05 0 0 0.08 0.03 0.109\n")
    assert Bench(bundle_of(found)).tunnel.body.inertia_kg_m2[0][0] == approx(0.08, rel=1e-3)
    assert "and do in kg·m²" in said(found)
