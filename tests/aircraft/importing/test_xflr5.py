import math
from pathlib import Path

import pytest

from aircraft.importing.importer import import_file
from engine.analysis.bench import Bench
from tests.aircraft.importing import designs as d
from tests.aircraft.importing import samples
from tests.aircraft.importing.measures import bundle_of, entities, point_m, said, slopes
from tests.support import Flight


def near(*values):
    return pytest.approx(values, abs=1e-4)


def test_one_point_mass_keeps_its_place_and_gets_a_real_inertia():
    found = import_file(Path(__file__).with_name("files") / "plane.xml")
    bench = Bench(bundle_of(found))
    body = bench.tunnel.body
    assert (bench.span_m, bench.area_m2, body.mass_kg) == near(1.4, 0.308, 1.2)
    assert body.cg_m == near(-0.075, 0, 0)
    assert 0.08 < math.sqrt(body.inertia_kg_m2[0][0] / 1.2) / 1.4 < 0.25
    assert "usual inertia" in said(found)


def test_spans_run_along_the_panels_and_dihedrals_are_absolute(imported):
    sections = (d.section(0, 0.2, 0, 10), d.section(0.5, 0.2, 0, 30), d.section(0.8, 0.1, 0.07))
    found = imported(d.plane(d.wing("W", *sections, Position=(0.1, 0, 0.02))), "a.xml")
    y_m = 0.5 * math.cos(math.radians(10)) + 0.3 * math.cos(math.radians(30))
    z_m = 0.02 + 0.5 * math.sin(math.radians(10)) + 0.15
    assert point_m(found, "W 2.left", 1, 1) == near(0.27, -y_m, z_m)


def test_twist_is_about_the_quarter_chord_and_tilt_about_the_nose(imported):
    twisted = d.wing("W", d.section(0, 0.2), d.section(0.7, 0.2, twist=-6))
    assert point_m(imported(d.plane(twisted), "a.xml"), "W.right", 1, 0.25) == near(0.05, 0.7, 0)
    tilted = d.wing("W", d.section(0, 0.2), d.section(0.7, 0.2, 0.3), Tilt_angle=5)
    sine, cosine = math.sin(math.radians(5)), math.cos(math.radians(5))
    found = point_m(imported(d.plane(tilted), "a.xml"), "W.right", 1, 1)
    assert found == pytest.approx((0.5 * cosine, 0.7, -0.5 * sine), abs=1e-3)


@pytest.mark.parametrize(
    ("more", "tips"),
    [
        ({"isFin": "true"}, {"Fin": (0, 0.18)}),
        ({"isFin": "true", "isSymFin": "true"}, {"Fin": (0, -0.18), "Fin-2": (0, 0.18)}),
        ({"isDoubleFin": "true"}, {"Fin.right": (0.2, 0.18), "Fin.left": (-0.2, 0.18)}),
        ({"Rx_angle": -90, "Two_Sided": "false"}, {"Fin": (0.2, 0.18)}),
        ({"Rx_angle": 90, "Two_Sided": "false"}, {"Fin": (0.2, -0.18)}),
    ],
)
def test_each_kind_of_fin_stands_where_its_program_puts_it(imported, more, tips):
    fin = d.wing("Fin", *d.FIN_SECTIONS, Type="FIN", Position=(0.7, 0.2, 0), **more)
    found = imported(d.plane(d.WING, d.TAIL, fin), "a.xml")
    for name, tip in tips.items():
        assert point_m(found, name, 1, 0) == near(0.74, *tip)
    assert slopes(found)["Cn_yaw"] > 0.005


def test_a_volume_mass_is_in_kilograms_and_the_others_in_the_files_unit(imported):
    def body(root, inertia, **units):
        inertia += d.point_mass("Pack", 600, (-120, 0, 0))
        sections = (d.section(0, 200), d.section(700, 200))
        wing = d.wing("W", *sections, Position=(100, 0, 0), Inertia=inertia)
        tail = d.wing("T", d.section(0, 120), d.section(220, 100), Position=(800, 0, 0))
        tail = tail.replace("<Sections>", d.tags(Inertia=d.tags(Volume_Mass=0.05)) + "<Sections>")
        return Bench(
            bundle_of(imported(d.plane(wing, tail, root=root, **units), "a.xml"))
        ).tunnel.body

    old = body("explane", d.tags(Volume_Mass=0.4), length_unit_to_meter=1e-3, mass_unit_to_kg=1e-3)
    new = body("xflplane", d.tags(Mass=400), meter_to_length_unit=1e-3, kg_to_mass_unit=1e-3)
    # A NACA section's centroid is at 42% of its chord, and a wing's point mass moves with it.
    x_m = (0.4 * 0.184 + 0.05 * 0.846 - 0.6 * 0.02) / 1.05
    for each in (old, new):
        assert (each.mass_kg, each.cg_m.x) == pytest.approx((1.05, -x_m), abs=1e-3)


def test_a_bare_airframe_gets_ballast_but_placed_masses_are_left_alone(imported):
    found = imported(d.plane(d.BODY, d.WING, d.TAIL, d.FIN), "a.xml")
    assert "'ballast' is added" in said(found)
    assert slopes(found)["Cm_alpha"] < 0
    found = imported(d.XFLR5.replace("-0.1, 0, 0", "0.3, 0, 0"), "a.xml")
    assert "unstable as it stands" in said(found)
    assert Bench(bundle_of(found)).tunnel.body.mass_kg == pytest.approx(0.8)


def test_a_mass_under_the_belly_is_not_knocked_off_by_a_landing(imported):
    gear = d.point_mass("Gear", 0.1, (0.05, 0, -0.1))
    heavy = d.WING.replace("<Sections>", d.tags(Inertia=d.tags(Volume_Mass=0.2)) + "<Sections>")
    text = d.XFLR5.replace("<Point_Mass>", f"{gear}<Point_Mass>").replace(d.WING, heavy)
    found = imported(text.replace("-0.1, 0, 0", "-0.05, 0, 0"), "a.xml")
    assert {"Pack", "Gear"} & set(entities(found)) == {"Pack"}
    flight = Flight(bundle_of(found), {"mode": "air", "height_m": 1})
    assert flight.fly(8)["height_m"] < 0.2
    assert not flight.broken
    assert flight.body.mass_kg == pytest.approx(1.1)


def test_a_spline_lies_within_its_frames_and_flat_panels_on_them(imported):
    def size_m(text):
        return entities(imported(text, "a.xml"))["Pod"]["hull"]["size_m"]

    assert size_m(d.XFLR5.replace("NURBS", "FLATPANELS")) == near(1.05, 0.08, 0.08)
    length_m, width_m, height_m = size_m(d.XFLR5)
    assert length_m == pytest.approx(1.05)
    assert 0.06 < width_m <= height_m < 0.079
    as_flow5 = d.XFLR5.replace(d.RINGS, d.tags(NURBS=d.tags(u_degree=3) + d.RINGS))
    assert size_m(as_flow5) == [length_m, width_m, height_m]


def test_flapped_airfoils_show_where_the_controls_are(imported):
    names = ("E205", "E205 flap 30%", "E205 flap 30%", "E205 aileron", "E205 aileron")
    sections = (d.section(0.15 * index, 0.2, foil=name) for index, name in enumerate(names))
    found = entities(imported(d.plane(d.wing("W", *sections), d.TAIL), "a.xml"))
    surfaces = [found[f"W {number}"]["surface"] for number in (1, 2, 4)]
    assert {surface["airfoil"] for surface in surfaces} == {"e205"}
    assert "controls" not in surfaces[0]
    flap, aileron = (surface["controls"][0] for surface in surfaces[1:])
    assert (flap["mix"], flap["chord"], aileron["mix"]) == ({"flaps": 1}, 0.3, {"roll": -1})


@pytest.mark.parametrize(
    ("name", "airfoil", "words"),
    [
        ("Clark Y", "clark-y", ""),
        (r"C:\foils\NACA 2412.dat", "naca2412", ""),
        ("Flapped 4412", "naca4412", ""),
        ("NACA 63-412", 0.022, "four-digit section of its camber"),
        ("MH 61 thinned", "mh45", "guessed: mh45 for 'MH 61 thinned'"),
        ("My own", "naca2412", "guessed: naca2412 for 'My own'"),
        ("Arc 4 12", 0.04, "is from mine.dat"),
        ("Mine", 0.04, "is from mine.dat"),
        ("Broken", "naca2412", "'Broken' is not used"),
    ],
)
def test_an_airfoil_is_found_by_its_name(imported, tmp_path, no_neuralfoil, name, airfoil, words):
    (tmp_path / "foils").mkdir()
    (tmp_path / "foils" / "mine.dat").write_text(samples.SELIG)
    (tmp_path / "broken.dat").write_text("Broken\n1 0\n")
    found = imported(d.plane(d.WING.replace("NACA 0009", name), d.TAIL), "a.xml")
    given = entities(found)["Wing"]["surface"]["airfoil"]
    assert (given if isinstance(given, str) else round(given["camber"], 3)) == airfoil
    assert words in said(found)


def test_the_extra_brings_more_airfoils_by_name(imported):
    pytest.importorskip("aerosandbox")
    found = imported(d.plane(d.WING.replace("NACA 0009", "SD7062 (14%)")), "a.xml")
    assert entities(found)["Wing"]["surface"]["airfoil"]["thickness"] == pytest.approx(0.14, 0.02)


def test_tags_in_any_case_and_decimal_commas_give_the_same(imported):
    text = d.XFLR5.replace("Chord>", "CHORD>").replace(">0.", ">0,").replace(">-0.", ">-0,")
    assert imported(text, "a.xml").content == imported(d.XFLR5, "a.xml").content


def test_a_wing_may_come_alone(imported):
    found = imported(f"<xflwing>{d.WING}</xflwing>", "lone.xml")
    assert found.content["name"] == "lone"
    assert Bench(bundle_of(found)).area_m2 == pytest.approx(0.28)
