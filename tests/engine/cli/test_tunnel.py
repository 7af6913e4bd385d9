import csv
import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from engine.analysis.wind_tunnel import run_tunnel
from engine.lab.tunnel_plot import draw_tunnel
from tests.support import entity_of, lump, source_of

COLUMNS = ["alpha_deg", "beta_deg", "CL", "CD", "CY", "Cl", "Cm", "Cn", "CD_wind"]


@pytest.fixture
def tunnel(command, tmp_path, monkeypatch):
    """Gives each column, for an aircraft's name or its source."""
    monkeypatch.chdir(tmp_path)

    def run(aircraft, words, speed_m_s=15):
        if isinstance(aircraft, dict):
            Path("rig.json").write_text(json.dumps({"format": 1, "name": "Rig"} | aircraft))
            aircraft = "rig.json"
        code, answer, errors = command(
            "tunnel", aircraft, "--speed", speed_m_s, *words.split(), "--json"
        )
        assert code == 0, errors
        return {name: np.array([row[name] for row in answer["rows"]], float) for name in COLUMNS}

    return run


def bare_wing(airfoil):
    surface = {"span_m": 0.8, "root_chord_m": 0.2, "airfoil": airfoil}
    wing = {"id": "wing", "position_m": [0.05, 0, 0], "mirror": True, "surface": surface}
    return {"entities": [lump(), wing]}


@pytest.mark.parametrize("name", AIRCRAFT.names())
def test_every_aircraft_has_drag_at_every_angle_and_thrust_only_on_request(tunnel, name):
    found = tunnel(name, "--alpha -180:180:13 --beta -20,0")
    assert np.isfinite(list(found.values())).all() and (found["CD"][13:] > 0).all()
    if name != "glider":
        assert tunnel(name, "--alpha -60 --control throttle=1", 2)["CD"] < -1


@pytest.mark.parametrize(
    ("words", "alphas_deg"),
    [
        ("--alpha -5:40:46", list(range(-5, 41))),
        ("--alpha=-5,0", [-5, 0]),
        ("--alpha -.5", [-0.5]),
        ("--alpha 0:0.3:4,7,2:0:3", [0, 0.1, 0.2, 0.3, 7, 2, 1, 0]),
    ],
)
def test_lists_are_taken_in_order(tunnel, words, alphas_deg):
    assert tunnel("glider", words)["alpha_deg"].tolist() == alphas_deg


def test_the_signs_are_those_of_a_stable_aeroplane(tunnel):
    found = tunnel("trainer", "--alpha 0,4 --beta -5,5")
    assert found["beta_deg"].tolist() == [-5, -5, 5, 5]
    assert found["CL"][1] > found["CL"][0] and found["Cm"][1] < found["Cm"][0]
    assert found["CY"][2] < 0 and found["Cl"][2] < 0 < found["Cn"][2]
    assert found["Cn"][:2] == approx(-found["Cn"][2:], abs=1e-4)


@pytest.mark.parametrize(
    ("option", "cause", "moment"),
    [
        *(("--rate", *pair) for pair in zip("pqr", ("Cl", "Cm", "Cn"))),
        *(("--control", *pair) for pair in zip(("roll", "pitch", "yaw"), ("Cl", "Cm", "Cn"))),
    ],
)
def test_rates_and_controls_give_the_derivatives_of_inspect(tunnel, command, option, cause, moment):
    slopes = command("inspect", "glider", "--speed", 15, "--alpha", 2, "--json")[1]["derivatives"]
    by = 0.005 if option == "--rate" else 0.1
    above, below = (tunnel("glider", f"--alpha 2 {option} {cause}={at}") for at in (by, -by))
    assert (above[moment] - below[moment]) / (2 * by) == approx(
        slopes[f"{moment}_{cause}"], rel=0.03
    )


def test_with_no_throttle_it_is_as_if_it_had_no_propeller(tunnel):
    source = source_of("trainer")
    entity_of(source, "motor")["position_m"] = [0.23, 0, 0.003]  # within the hull, out of the wind
    fitted, windmilling = (tunnel(source, f"--alpha 8 {w}") for w in ("", "--control throttle=0"))
    entity_of(source, "motor")["propeller"] |= {"pitch_in": 3, "blades": 6}
    for name, values in tunnel(source, "--alpha 8").items():
        assert values == approx(fitted[name], abs=1e-12)
    assert windmilling["CD"] > fitted["CD"] + 0.002 and abs(fitted["Cl"]) < 1e-5


def test_an_idling_jet_does_not_push(tunnel):
    assert tunnel("jet", "--alpha 0 --control throttle=0", 5)["CD"] < 0
    assert tunnel("jet", "--alpha 0", 5)["CD"] > 0.01


def test_a_bare_wing_is_divided_by_its_own_area_or_by_the_reference(tunnel):
    wing = bare_wing({"lift_slope_per_rad": math.tau, "stall_deg": 15, "cd0": 0})
    own = tunnel(wing, "--alpha 3")
    assert own["CL"] == approx(4.58 * math.radians(3), rel=0.03)  # a vortex lattice's slope
    doubled = tunnel(wing | {"reference": {"area_m2": 0.64, "chord_m": 0.4}}, "--alpha 3")
    assert (doubled["CL"], doubled["Cm"]) == (approx(own["CL"] / 2), approx(own["Cm"] / 4))


def test_coefficient_tables_come_back_as_they_were_given(tunnel):
    terms = [{"adds_to": "CZ", "by": ["alpha_deg"], "at": [[-10, 10]], "values": [0.8, -0.8]}]
    tables = {"area_m2": 0.3, "span_m": 1.4, "chord_m": 0.2, "about_m": [0, 0, 0], "terms": terms}
    found = tunnel({"entities": [lump(coefficients=tables)]}, "--alpha 5")
    assert found["CL"] == approx(0.4 * math.cos(math.radians(5)))
    assert found["CD"] == approx(0.4 * math.sin(math.radians(5)))


def test_a_stall_lingers_only_if_the_flow_carries_on(tunnel):
    wing, words = bare_wing("clark-y"), "--alpha 4:30:27,30:4:27"
    up, down = np.split(tunnel(wing, words)["CL"], 2)
    assert up.tolist() == down[::-1].tolist()
    up, down = np.split(tunnel(wing, f"{words} --carry-on")["CL"], 2)
    assert (up - down[::-1]).max() > 0.05 and up[0] == approx(down[-1], abs=1e-4)


@pytest.mark.parametrize("angles", ["0:10:3", "2 --beta -9:9:4", "0:9:12 --beta 0:9:10"])
def test_the_files_hold_the_same_rows(tunnel, angles):
    found = tunnel("sport", f"--alpha {angles} --csv rows.csv --plot rows.png")
    rows = list(csv.DictReader(Path("rows.csv").read_text().splitlines()))
    assert list(rows[0]) == COLUMNS
    assert [float(row["Cm"]) for row in rows] == approx(found["Cm"])
    assert len(Image.open("rows.png").getcolors(100_000)) > 100


def test_a_sideslip_spoils_the_plotted_lift_over_drag():
    run = run_tunnel(load_bundle("trainer"), 12, [4], [0, 10, 20, 90])
    assert run.rows[0]["CD_wind"] == run.rows[0]["CD"]
    assert run.rows[-1]["CD_wind"] == approx(-run.rows[-1]["CY"])
    (axes,) = (axes for axes in draw_tunnel(run).axes if axes.get_title() == "Lift over drag")
    ratios = axes.lines[0].get_ydata()
    assert ratios == approx([row["CL"] / row["CD_wind"] for row in run.rows])
    assert (np.diff(ratios) < 0).all()


def test_the_plot_tells_the_way_up_from_the_way_down():
    run = run_tunnel(load_bundle("trainer"), 8, [8, 16, 24, 15, 9], carries_on=True)
    axes = draw_tunnel(run).axes[0]
    ways = {line.get_linestyle(): line.get_xdata()[1:].tolist() for line in axes.lines}
    assert ways == {"-": [8, 16, 24], "--": [24, 15, 9]}
    assert [text.get_text() for text in axes.get_legend().texts] == ["Going up", "Coming down"]


@pytest.mark.parametrize(
    ("name", "channel", "is_idle"),
    [
        ("trainer", "flaps", True),
        ("glider", "throttle", True),
        ("sport", "flaps", False),
        ("racing-quad", "roll", False),
        ("jet", "aux1", False),
        ("warbird", "gear", False),
    ],
)
def test_a_channel_that_moves_nothing_gets_a_note(command, name, channel, is_idle):
    words = "--speed", 12, "--alpha", 0, "--control", f"{channel}=1"
    code, out, _ = command("tunnel", name, *words)
    assert code == 0 and (f"The {channel} channel moves nothing" in out) == is_idle


def test_people_get_a_table(command):
    lines = command("tunnel", "trainer", "--speed", 12, "--alpha", "0,5")[1].splitlines()
    assert lines[1].split() == COLUMNS and lines[3].split()[:2] == ["5.00", "0.00"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--alpha 0:10", "LOW:HIGH:STEPS"),
        ("--alpha 0:10:0.5", "from 2 to 20000"),
        ("--alpha 0:10:2.5", "whole"),
        ("--alpha 0:10:1e9", "from 2 to 20000"),
        ("--alpha 0:1:20000,1", "more than 20,000"),
        ("--alpha 0:10:200 --beta 0:10:200", "40,000 rows"),
        ("--alpha 1,,2", "should be a number"),
        ("--alpha 5deg", "no unit"),
        ("--alpha nan", "from -180 to 180"),
        ("--alpha 0 --beta 91", "from -90 to 90"),
        ("--alpha 0 --control elevator=1", "'pitch'"),
        ("--alpha 0 --control flaps", "NAME=VALUE"),
        ("--alpha 0 --control flaps=-1", "from 0 to 1"),
        ("--alpha 0 --control yaw=1 --control Yaw=0", "twice"),
        ("--alpha 0 --rate p=30", "from -2 to 2"),
        ("--alpha 0 --rate s=0", "p, q, r"),
        ("--alpha 0 --plot a.jpg", ".png"),
    ],
)
def test_bad_input_gets_one_line(command, words, message):
    code, out, errors = command("tunnel", "trainer", "--speed", 12, *words.split())
    assert (code, out, errors.count("\n")) == (2, "", 1) and message in errors
