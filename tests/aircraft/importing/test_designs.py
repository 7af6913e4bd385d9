"""What XFLR5, flow5 and OpenVSP have in common: whole aircraft, and files that go wrong."""

import math

import numpy as np
import pytest

from aircraft.assembly import assemble
from aircraft.importing import xml_tree
from aircraft.importing.importer import import_file
from components.base.errors import InputError
from engine.analysis.bench import Bench
from engine.analysis.margin import static_margin
from tests.aircraft.importing import designs as d
from tests.aircraft.importing.measures import bundle_of, entities, said, slopes
from tests.support import Flight, shared

DESIGNS = [
    "ASW28.vsp3",
    "Talon.vsp3",
    "UltraStick25e.vsp3",
    "UltraStick25e.xflr5.xml",
    "test-plane.flow5.xml",
    "wing-only.xflr5.xml",
]


def design(name):
    return import_file(shared(f"data/meshes/designs/{name}"))


def test_the_ultra_stick_agrees_from_its_three_files():
    avl = import_file(shared("data/uav/ultrastick25e/UltraStick25e.avl"))
    avl.content.pop("reference")  # so that its panels are measured, as the others' are
    found = (avl, design("UltraStick25e.xflr5.xml"), design("UltraStick25e.vsp3"))
    first, xflr5, openvsp = (Bench(bundle_of(each)) for each in found)
    for other in (xflr5, openvsp):
        assert (other.span_m, other.area_m2) == pytest.approx((first.span_m, first.area_m2), 0.03)
    # XFLR5 worked out the masses in the AVL file from this plane.
    ours, theirs = xflr5.tunnel.body, first.tunnel.body
    assert ours.mass_kg == pytest.approx(theirs.mass_kg, 1e-5)
    assert ours.cg_m == pytest.approx(theirs.cg_m, abs=0.003)
    assert np.diagonal(ours.inertia_kg_m2) == pytest.approx(np.diagonal(theirs.inertia_kg_m2), 0.05)


@pytest.mark.parametrize("name", DESIGNS)
def test_each_design_is_stable_and_glides(name):
    found = design(name)
    for entity in found.content["entities"]:
        for key in ("motor", "propeller"):
            entity.pop(key, None)
    bench = Bench(bundle_of(found))
    assert 0.05 < static_margin(bench, bench.tunnel.stall) < 0.3
    flight = Flight(bundle_of(found), {"mode": "air", "height_m": 100})
    flight.fly(8)
    sink_m_s = (100 - flight["height_m"]) / 8
    assert 0 < sink_m_s < flight["airspeed_m_s"] / 8
    assert abs(flight["roll_deg"]) < 5
    assert not flight.broken


def steers(found):
    found = slopes(found)
    moments = {"roll": "Cl_roll", "pitch": "Cm_pitch", "yaw": "Cn_yaw"}
    return [stick for stick, moment in moments.items() if found[moment] > 0.003]


def tail(dihedral, x=0.7):
    return d.wing("Tail", d.section(0, 0.12, 0, dihedral), d.section(0.26, 0.1), Position=(x, 0, 0))


def fins(y, dihedral=0):
    sections = (d.section(0, 0.12, 0, dihedral), d.section(0.24, 0.1))
    return d.wing("Fin", *sections, isFin="true", isDoubleFin="true", Position=(0.7, y, 0))


SWEPT = d.wing("Wing", d.section(0, 0.3), d.section(0.6, 0.18, 0.3, 90), d.section(0.7, 0.1, 0.4))
UPPER = d.wing("Upper", d.section(0, 0.2), d.section(0.7, 0.2), Position=(-0.03, 0, 0.2))
SECOND = d.wing("Second", d.section(0, 0.2, 0, 3), d.section(0.7, 0.2), Position=(0.6, 0, 0.1))
LAYOUTS = {
    "conventional": d.WING + d.TAIL + d.FIN,
    "v-tail": d.WING + tail(38),
    "inverted v-tail": d.WING + tail(-38),
    "v-tail as a double fin": d.WING + fins(0, -50),
    "twin fins": d.WING + d.TAIL + fins(0.22),
    "canard": d.WING + tail(0, -0.6) + d.FIN,
    "biplane": d.WING + UPPER + d.TAIL + d.FIN,
    "tandem": d.WING + SECOND + d.FIN.replace("0.7, 0, 0", "0.9, 0, 0"),
    "flying wing": SWEPT,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_balanced_and_given_controls_that_work(imported, layout):
    found = imported(d.plane(LAYOUTS[layout]), "a.xml")
    assert steers(found) == ["roll", "pitch", "yaw"][: 2 if layout == "flying wing" else 3]
    assert "controls are guessed" in said(found)
    bench = Bench(bundle_of(found))
    assert 0.04 < static_margin(bench, bench.tunnel.stall) < 0.35
    assert all(e["mass"]["kg"] > 0 for e in entities(found).values())  # so that all can break off


def test_washout_moves_a_guessed_balance_forward(imported):
    def cg_x_m(twist):
        wing = d.wing("Wing", d.section(0, 0.2), d.section(1, 0.2, 0.55, twist=twist))
        return Bench(bundle_of(imported(d.plane(wing), "a.xml"))).tunnel.body.cg_m.x

    assert cg_x_m(-12) > cg_x_m(0) + 0.005


def test_a_tail_on_a_fin_is_held_by_it(imported):
    high = d.TAIL.replace("0.7, 0, 0", "0.73, 0, 0.18")
    placed = assemble(bundle_of(imported(d.plane(d.WING, high, d.FIN), "a.xml")), 0)
    holders = {p.part.name: [placed[i].part.name for i in p.part.parents] for p in placed}
    assert holders["Tail.left"] == ["Fin"]
    assert holders["Fin"] == holders["Wing.right"] == ["fuselage"]


def test_a_wing_of_many_sections_keeps_its_area_in_fewer_panels(imported):
    angles_rad = np.linspace(0, math.pi / 2, 80)
    sections = (
        d.section(math.sin(a), 0.2 * math.cos(a), 0.05 * (1 - math.cos(a))) for a in angles_rad
    )
    found = imported(d.plane(d.wing("Oval", *sections)), "a.xml")
    assert sum("surface" in entity for entity in entities(found).values()) <= 16
    assert Bench(bundle_of(found)).area_m2 == pytest.approx(math.pi * 0.1, 0.005)
    assert "17 of its 80 sections" in said(found)


@pytest.mark.parametrize("text", [d.XFLR5, d.OPENVSP], ids=["xflr5", "openvsp"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_how_it_is_saved_changes_nothing(imported, text, encoding):
    saved = "\r\n" + text.replace("\n", "\r\n<!-- a remark -->")
    assert imported(saved, "a.txt", encoding).content == imported(text, "a.xml").content


BOMB = '<!DOCTYPE explane [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><explane>&b;</explane>'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BOMB, "defines entities"),
        ("<explane>" + "<a>" * 100_000, "more than 64 others"),
        (d.XFLR5[:900], r"line \d+: is not sound XML.*cut short"),
        (
            d.XFLR5.replace("<Chord>0.12<", "<Chord>O.12<"),
            r"line \d+: <chord> should give a number",
        ),
        (d.XFLR5.replace("<Chord>0.12<", "<Chord>nan<"), "should give a number"),
        (d.XFLR5.replace("0.7, 0, 0", "0.7, 0"), "should give x, y and z"),
        (d.XFLR5.replace("meter>1<", "meter>1000<"), "span of .* m, and the limits.*unit"),
        (d.plane(d.wing("Stub", d.section(0, 1))), "has 1 sections"),
        (d.plane(d.wing("Back", d.section(1, 1), d.section(0, 1))), "no further in"),
        (d.XFLR5.replace("0.7, 0, 0", "700, 0, 0"), "'Tail' reaches 700 m"),
        (d.plane(d.BODY), "has no wing"),
        (d.model(d.FUSELAGE), "has no wing"),
        (d.model(d.vsp_wing("Wing", (1, 1, 1), parent="Wing")), "is its own"),
        (d.model(d.VSP_WING * 201), "more than 400 parts"),
        ("<explane><Polar><Polar_Name>T1</Polar_Name></Polar></explane>", "analysis.*export"),
        ("<xflPlanePolar/>", "analysis in flow5"),
        ("<Vsp_Geometry><Component_List/></Vsp_Geometry>", r"OpenVSP 2.*\.vsp3"),
        ("<?xml version='1.0'?><!-- <explane> --><fdm_config/>", "JSBSim"),
        ("<html></html>", "begins with <html>"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_with_the_cause(imported, text, words):
    with pytest.raises(InputError, match=words):
        imported(text, "a.xml")


def test_elements_are_limited_but_a_meshs_triangles_are_not_counted(imported, monkeypatch):
    monkeypatch.setattr(xml_tree, "MOST_ELEMENTS", 1000)
    mesh = d.geom("Mesh", "Scan", d.tags(Tri_List="<Tri>0</Tri>" * 2000))
    assert "Scan (mesh)" in said(imported(d.model(d.VSP_WING, mesh), "a.vsp3"))
    with pytest.raises(InputError, match="more than 1,000 elements"):
        imported(d.model(d.VSP_WING, mesh.replace("Tri_List", "Other")), "a.vsp3")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a.XFL", "XFLR5.*Export to xml"),
        ("a.fl5", "flow5.*XML"),
        ("a.stp", "STEP.*STL"),
        ("a.fbx", "FBX.*Blender.*GLB"),
        ("a.blend", "Blender.*glTF"),
        ("a.rfx", "RealFlight.*hangar"),
    ],
)
def test_a_known_kind_is_named_with_the_way_round(imported, name, words):
    with pytest.raises(InputError, match=words):
        imported("\0\1\2", name)


def test_a_picture_is_pointed_to_plans_and_decals(imported):
    with pytest.raises(InputError, match=r"is a picture.*Plan tab.*Decals tab"):
        imported("\x89PNG\0", "roundel.PNG")
