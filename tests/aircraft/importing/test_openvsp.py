import math

import numpy as np
import pytest

from aircraft.edits.geometry import set_span, span_m
from aircraft.importing.importer import import_file
from aircraft.importing.openvsp.bodies import read_body
from aircraft.importing.openvsp.geoms import geoms_of, triple
from aircraft.importing.openvsp.wings import read_wing
from aircraft.importing.source import Source
from aircraft.importing.xml_tree import read_tree
from aircraft.naca import Digits, coordinates
from aircraft.spawn import load_bundle
from engine.analysis.bench import Bench
from tests.aircraft.importing import designs as d
from tests.aircraft.importing.measures import bundle_of, entities, point_m, said, slopes
from tests.support import GROUND, Flight, propwash, shared


def near(*values):
    return pytest.approx(values, abs=1e-4)


@pytest.fixture
def read(imported):
    return lambda *geoms, **more: imported(d.model(*geoms, **more), "a.vsp3")


@pytest.mark.parametrize("name", ["ASW28", "Talon", "UltraStick25e"])
def test_each_part_has_the_size_and_place_that_openvsp_wrote_down(name):
    for geom in geoms_of(read_tree(Source(shared(f"data/meshes/designs/{name}.vsp3")))):
        if not (shape := read_wing(geom, {}, []) if geom.kind == "wing" else read_body(geom, [])):
            continue
        points = np.vstack([shape.moved(copy).points for copy in geom.copies])
        low, size = triple(geom.element, "{}_min"), triple(geom.element, "{}_len")
        # Its box takes in half of a wing's thickness, which is up to 15%.
        slack = 0.075 * shape.chords.max() if geom.kind == "wing" else 0.005 * size.max()
        assert [*points.min(axis=0), *points.max(axis=0)] == pytest.approx(
            [*low, *low + size], abs=slack
        )
        if geom.kind == "wing":
            totals = np.array([shape.area, shape.lengths.sum()]) * len(geom.copies)
            assert totals == pytest.approx([geom.parm("totalarea"), geom.parm("totalspan")], 1e-3)


def test_the_ultra_sticks_controls_have_the_areas_that_openvsp_measured():
    """Its CompGeom gives both skins of each side, to 0.001 m²."""
    found = entities(import_file(shared("data/meshes/designs/UltraStick25e.vsp3")))
    for name, channel, skins_m2 in (
        ("Wing 2", "flaps", 0.023),
        ("Wing 3", "roll", 0.022),
        ("H-Tail 1", "pitch", 0.024),
    ):
        surface = found[name]["surface"]
        (control,) = surface["controls"]
        area_m2 = surface["span_m"] * (surface["root_chord_m"] + surface["tip_chord_m"]) / 2
        assert list(control["mix"]) == [channel]
        assert 2 * control["chord"] * area_m2 == pytest.approx(skins_m2, abs=0.001)


def test_sweep_is_at_its_own_place_and_angles_may_be_relative(read):
    first = {"Sweep": 45, "Sweep_Location": 1, "Dihedral": 10}
    panels = ((0.5, 0.3, 0.2, first), (0.2, 0.2, 0.2, {"Dihedral": 20}))
    for is_relative, outer_deg in ((0, 20), (1, 30)):
        found = read(d.vsp_wing("W", *panels, RelativeDihedralFlag=is_relative))
        assert point_m(found, "W 1.right", 1, 1)[0] == pytest.approx(0.8)
        assert entities(found)["W 2"]["surface"]["dihedral_deg"] == pytest.approx(outer_deg)


def test_a_child_follows_its_parent_and_is_mirrored_about_the_chosen_ancestor(read):
    boom = d.geom("Blank", "Boom", X_Rel_Location=1, Y_Rel_Location=0.3, X_Rel_Rotation=90)
    attached = {"parent": "Boom", "Trans_Attach_Flag": 1, "Rots_Attach_Flag": 1}
    fin = d.vsp_wing("Fin", (0.2, 0.1, 0.1), X_Rel_Location=0.1, Sym_Ancestor=0, **attached)
    assert point_m(read(d.VSP_WING, fin, boom), "Fin.left", 1, 0) == near(1.1, -0.3, 0.2)
    about_boom = read(d.VSP_WING, boom, fin.replace('Ancestor Value="0"', 'Ancestor Value="1"'))
    assert point_m(about_boom, "Fin-2", 1, 0) == near(1.1, 0.3, -0.2)


def test_a_part_on_a_surface_is_where_the_file_says_that_it_came_out(read):
    places = {"X_Location": 0.9, "Z_Location": 0.05, "Trans_Attach_Flag": 2, "parent": "Body"}
    found = read(d.FUSELAGE, d.VSP_WING, d.vsp_wing("Tail", (0.2, 0.1, 0.1), **places))
    assert point_m(found, "Tail.right", 0, 0) == near(0.9, 0, 0.05)


def test_copies_round_an_axis_are_made_and_one_on_its_own_image_is_not(read):
    cross = d.vsp_wing(
        "X",
        (0.2, 0.1, 0.1),
        X_Rel_Location=1,
        X_Rel_Rotation=90,
        Sym_Planar_Flag=0,
        Sym_Axial_Flag=8,
        Sym_Rot_N=3,
    )
    tails = {k: e.get("mirror") for k, e in entities(read(d.VSP_WING, cross)).items() if "X" in k}
    assert sorted(map(bool, tails.values())) == [False, True]
    assert [name for name in entities(read(d.VSP_WING, d.VSP_TAIL)) if "Fin" in name] == ["Fin"]


def test_half_a_model_is_made_whole_and_a_backward_one_turned_round(read):
    half = read(d.vsp_wing("W", (0.7, 0.2, 0.2), Sym_Planar_Flag=0))
    assert Bench(bundle_of(half)).span_m == pytest.approx(1.4)
    backward = read(d.vsp_wing("W", (0.7, 0.2, 0.2, {"Sweep": 45}), Z_Rel_Rotation=180))
    assert point_m(backward, "W.right", 1, 0) == near(0.7, 0.7, 0)


def test_a_hidden_part_is_kept_unless_another_is_in_its_place(read):
    spare = d.vsp_wing("Old", (0.65, 0.22, 0.2), X_Rel_Location=0.3, is_shown=False)
    tail = d.vsp_wing("Tail", (0.2, 0.1, 0.1), X_Rel_Location=1, is_shown=False)
    found = read(spare, d.VSP_WING, tail)
    assert {"Wing", "Tail", "Old"} & set(entities(found)) == {"Wing", "Tail"}
    assert "dropped: Old" in said(found)


def test_bodies_have_their_sizes_and_one_inside_another_is_only_a_mass(read):
    rings = "".join(d.xsec(1, {"Circle_Diameter": 0.04}, XDelta=x) for x in (0, 0.1, 0.3))
    stack = d.geom("Stack", "Boom", d.tags(FuselageGeom=d.tags(XSecSurf=rings)), Z_Rel_Location=0.3)
    pod = d.geom("Pod", "Tank", Length=0.3, FineRatio=10, Y_Rel_Location=0.3, Sym_Planar_Flag=2)
    pack = d.geom(
        "Box", "Pack", Length=0.1, Width=0.03, Height=0.03, X_Rel_Location=0.3, Density=1e4
    )
    found = read(d.FUSELAGE, d.VSP_WING, d.VSP_TAIL, stack, pod, pack)
    hulls = {name: e["hull"]["size_m"] for name, e in entities(found).items() if "hull" in e}
    assert hulls == {
        "Body": near(1.1, 0.08, 0.12),
        "Boom": near(0.4, 0.04, 0.04),
        "Tank": near(0.3, 0.06, 0.06),
    }
    assert entities(found)["Tank"]["mirror"]
    body = Bench(bundle_of(found)).tunnel.body
    assert (body.mass_kg, *body.cg_m) == near(0.9, -0.35, 0, 0)


@pytest.mark.parametrize(
    ("scale", "settings", "words"),
    [
        (1, "", "metres, by a guess"),
        (1000, "", "millimetres, by a guess"),
        (1 / 0.0254, "", "inches, by a guess"),
        (100, "", "centimetres, by a guess"),
        (1 / 0.3048, d.tags(Measure='<LenUnit Value="4"/>'), "feet, as its Measure"),
    ],
)
def test_the_unit_is_found_and_stated(imported, scale, settings, words):
    text = d.model(d.vsp_wing("W", (0.7 * scale, 0.2 * scale, 0.2 * scale)))
    found = imported(text.replace("<Name>Vehicle</Name>", settings), "a.vsp3")
    assert Bench(bundle_of(found)).span_m == pytest.approx(1.4)
    assert words in said(found)


def test_a_given_unit_is_used(tmp_path):
    (tmp_path / "a.vsp3").write_text(d.model(d.VSP_WING))
    command = ("import", tmp_path / "a.vsp3", "-o", tmp_path / "a.json", "--unit")
    assert "Use one of m, dm" in propwash(*command, "furlong").stderr
    assert propwash(*command, "Feet").returncode == 0
    assert Bench(load_bundle(tmp_path / "a.json")).span_m == pytest.approx(1.4 * 0.3048)


def test_masses_count_for_each_copy_in_the_likeliest_unit(read):
    wing = d.vsp_wing("W", (0.7, 0.2, 0.2), Shell_Flag=1, Mass_Area=500)
    pack = d.geom("Blank", "Pack", Y_Rel_Location=0.1, PointMass=300, CGx=-0.02, Sym_Planar_Flag=2)
    found = read(wing, pack, d.geom("Blank", "Off", Point_Mass=900))
    body = Bench(bundle_of(found)).tunnel.body
    assert (body.mass_kg, body.cg_m.x) == near(0.88, -(0.28 * 0.1 - 0.6 * 0.02) / 0.88)
    assert "in grams" in said(found)


def test_vspaeros_centre_is_the_balance_only_if_it_is_stable(read):
    def cg_x_m(given):
        found = read(
            d.FUSELAGE,
            d.VSP_WING,
            d.VSP_TAIL,
            settings=d.tags(VSPAEROSettings=d.container(Xcg=given)),
        )
        return Bench(bundle_of(found)).tunnel.body.cg_m.x

    assert cg_x_m(0.36) == pytest.approx(-0.36)
    assert cg_x_m(0.6) == cg_x_m(0.1) == pytest.approx(-0.37, abs=0.02)


def test_a_control_is_placed_by_u_and_named_by_its_group(read):
    """With a cap at each end, two panels lie from a quarter to three quarters of U."""
    inner = d.control("SS_CONT_0", 0.3, 0.5, Abs_Rel_Flag=0, Length_Start=0.06, SE_Const_Flag=1)
    others = d.control("SS_CONT_1", 0.5, 0.7) + d.control("Nose", 0.3, 0.7, LE_Flag=1)
    wing = d.vsp_wing("W", (0.3, 0.2, 0.2), (0.4, 0.2, 0.2), subsurfaces=inner + others)
    group = d.tags(Control_Surface=d.tags(SSID="SS_CONT_0")) + d.container("Roll")
    found = read(
        wing, d.VSP_TAIL, settings=d.tags(VSPAEROSettings=d.tags(Control_Surface_Group=group))
    )
    (first,), (second,) = (entities(found)[name]["surface"]["controls"] for name in ("W 1", "W 2"))
    assert (first["mix"], first["span"], first["chord"]) == ({"roll": -1}, [0.2, 1], 0.3)
    assert (second["mix"], second["span"]) == ({"flaps": 1}, [0, 0.8])
    assert "'Nose' is dropped" in said(found)


def test_airfoils_come_from_digits_or_points_and_may_be_upside_down(read, no_neuralfoil):
    def airfoil(*given):
        return entities(read(d.vsp_wing("W", (0.7, 0.2, 0.2), airfoil=given)))["W"]["surface"][
            "airfoil"
        ]

    digits = {"Camber": 0.04, "CamberLoc": 0.4, "ThickChord": 0.12}
    assert airfoil(7, digits) == "naca4412"
    assert airfoil(7, digits | {"Invert": 1})["camber"] == -0.04
    assert airfoil(7, digits | {"Camber": 0.025})["camber"] == 0.025
    loop = np.pad(coordinates(Digits(4, 4, 12)), ((0, 0), (0, 1)))
    upper, lower = (tuple(side.ravel().tolist()) for side in (loop[100::-1], loop[100:]))
    points = d.tags(FileAirfoil=d.tags(UpperPnts=upper, LowerPnts=lower))
    thinned = airfoil(12, {"BaseThickChord": 0.12, "ThickChord": 0.06}, points)
    assert (thinned["camber"], thinned["thickness"]) == (0.04, 0.06)
    kulfan = airfoil(13, {"UpDegree": 0, "LowDegree": 0, "Au_0": 0.2, "Al_0": -0.1})
    assert kulfan["thickness"] == pytest.approx(0.3 * 2 / math.sqrt(27), abs=1e-3)


def test_a_propeller_gets_a_motor_that_flies_it(imported):
    found = imported(d.OPENVSP, "a.vsp3")
    propeller = entities(found)["Prop"]["propeller"]
    assert (propeller["diameter_in"], propeller["pitch_in"]) == (10, 6.3)
    assert slopes(found)["Cl_roll"] > 0.01
    flight = Flight(bundle_of(found), {"mode": "air", "height_m": 50})
    assert flight.fly(3, throttle=1)["height_m"] > 53


def test_with_no_wing_four_propellers_make_a_quad(read):
    at = {"X_Rel_Location": 0.15, "Y_Rel_Location": 0.15, "Z_Rel_Location": 0.03}
    props = d.geom("Propeller", "Prop", Diameter=0.2, Y_Rel_Rotation=90, Sym_Planar_Flag=6, **at)
    hub = d.geom("Box", "Hub", Length=0.3, Width=0.3, Height=0.04, X_Rel_Location=-0.15)
    flight = Flight(bundle_of(read(hub, props)), GROUND)
    flight.fly(0.5)
    assert flight.fly(2, throttle=0.9)["height_m"] > 2
    assert max(abs(flight["roll_deg"]), abs(flight["pitch_deg"])) < 3


def test_a_guessed_pack_is_a_part_of_its_own(imported):
    found = imported(d.model(d.FUSELAGE, d.VSP_WING, d.geom("Propeller", "P", Diameter=0.25)))
    assert [name for name, each in entities(found).items() if "battery" in each] == ["battery"]
    assert entities(found)["battery"]["mass"]["kg"] > 0.05


def test_the_span_of_a_wing_with_a_short_first_panel_is_measured_and_set(imported):
    wing = d.vsp_wing("Wing", (0.03, 0.26, 0.26), (0.3, 0.26, 0.26), (0.3, 0.26, 0.2))
    source = imported(d.model(d.FUSELAGE, wing, d.VSP_TAIL)).content
    assert span_m(source) == pytest.approx(1.26)
    longer = {each["id"]: each for each in set_span(source, 2.52)["entities"]}
    roots_m = [longer[f"Wing {number}"]["position_m"][1] for number in (1, 2, 3)]
    assert roots_m == pytest.approx([0, 0.06, 0.66])
