import csv
import math
import re

import numpy as np
import pytest

from aircraft.assembly import assemble
from aircraft.importing.importer import import_file
from benchmarks.validation.airframes import Comparison
from engine.analysis.bench import Bench
from systems.packing.solids import distance_m
from tests.aircraft.importing import samples
from tests.aircraft.importing.measures import bundle_of, slopes
from tests.support import GROUND, Flight, shared

# Mass, the centre's x and z, Ixx, Iyy, Izz and Ixz, summed by RCForge's rules.
RCFORGE = {
    "bronco-tri-vtol": (1.323, 0.00108, 0.00677, 0.046329, 0.071159, 0.112006, -0.003593),
    "ft-22-raptor": (0.320, 0.0, 0.00626, 0.003005, 0.013070, 0.015675, -0.000737),
    "ft-tiny-trainer": (0.253, -0.00957, -0.00342, 0.005470, 0.006746, 0.011642, -0.000646),
    "quad-x-5inch": (0.650, 0.0, -0.01220, 0.001666, 0.001758, 0.003183, 0.0),
    "vt-simple-trainer": (0.500, 0.042, -0.00874, 0.017713, 0.014997, 0.031540, -0.000782),
}


@pytest.mark.parametrize("name", RCFORGE)
def test_rcforge_aircraft_keep_their_mass_and_fly(name):
    flight = Flight(
        bundle_of(import_file(shared(f"data/rcforge/{name}.json"))), {"mode": "air", "height_m": 60}
    )
    kg, x_m, z_m, *moments = RCFORGE[name]
    tensor = np.array(flight.body.inertia_kg_m2)
    assert flight.body.mass_kg == pytest.approx(kg, rel=1e-6)
    assert flight.body.cg_m == pytest.approx((x_m, 0, z_m), abs=1e-5)
    assert [*tensor.diagonal(), tensor[0, 2]] == pytest.approx(moments, rel=1e-3, abs=1e-9)
    flight.fly(10)
    assert flight["height_m"] == pytest.approx(60, abs=3)
    assert flight.fly(0.3, roll=0.3, yaw=0.3)["roll_deg"] > 1
    pitch_deg = flight["pitch_deg"]
    assert flight.fly(0.3, roll=0, yaw=0, pitch=0.5)["pitch_deg"] > pitch_deg + 1
    assert not flight.broken


@pytest.mark.parametrize("name", RCFORGE)
def test_rcforge_aircraft_take_off(name):
    flight = Flight(bundle_of(import_file(shared(f"data/rcforge/{name}.json"))), GROUND)
    flight.fly(1)
    for _ in range(80):  # left alone, a light model's torque rolls it over as it leaves the ground
        flight.fly(0.05, throttle=1, pitch=0.2, roll=np.clip(-0.02 * flight["roll_deg"], -1, 1))
    assert flight.history("height_m").max() > 2


def test_a_quads_plate_becomes_a_hub_with_an_arm_under_each_motor():
    parts = assemble(bundle_of(import_file(shared("data/rcforge/quad-x-5inch.json"))), 0)
    hulls_m = [placed.entity.hull.size_m for placed in parts if placed.entity.hull]
    assert sum(length_m * width_m for length_m, width_m, _ in hulls_m) < 0.17**2 / 2
    motors = [parts[placed.part.parents[0]].part for placed in parts if placed.entity.propeller]
    arms = [parts[motor.parents[0]] for motor in motors]
    assert len({arm.part.name for arm in arms}) == 4
    for motor, arm in zip(motors, arms):
        assert distance_m(motor.origin_m._replace(z=0.0), arm.part, arm.entity.hull, None) < 1e-6


def test_the_tricopter_converts_to_cruise():
    bundle = bundle_of(import_file(shared("data/rcforge/bronco-tri-vtol.json")))
    flight = Flight(bundle, {"mode": "air", "height_m": 60}).fly(2).fly(20, aux1=1, throttle=0.55)
    assert flight["airspeed_m_s"] > 12
    assert flight.history("height_m").min() > 45


def test_induced_drag_and_lift_slope_are_counted_once(imported):
    assert slopes(imported(samples.rcforge()))["CL_alpha"] == pytest.approx(4.5, rel=0.07)

    def row(alpha_deg):
        lift = 4.2 * math.radians(alpha_deg)
        return {"alphaDeg": alpha_deg, "cl": lift, "cd": 0.02 + lift**2 / (5.4 * math.pi), "cm": 0}

    found = slopes(imported(samples.rcforge(polar=[row(a) for a in range(-14, 15)])), 9)
    assert found["CL"] == pytest.approx(row(9)["cl"], rel=0.07)
    assert found["CD"] == pytest.approx(row(9)["cd"], rel=0.12)


def test_halves_that_differ_are_each_kept_the_right_way_up(imported):
    aileron = {"axis": "roll", "gain": 1, "maxDeg": 15, "effectiveness": 0.5}
    even = slopes(imported(samples.rcforge(incidenceDeg=2)))
    found = slopes(imported(samples.rcforge({"control": aileron}, incidenceDeg=2)))
    assert (found["CL"], found["Cm"]) == pytest.approx((even["CL"], even["Cm"]), rel=0.01)
    assert found["Cl_roll"] > 0.02


def test_avl_masses_and_controls(imported, tmp_path):
    (tmp_path / "PLANK.MASS").write_text(samples.MASS)
    found = imported(samples.AVL, "plank.avl")
    body = Bench(bundle_of(found)).tunnel.body
    assert (body.mass_kg, *body.cg_m) == pytest.approx((0.6, -0.2 / 3, 0, -0.01), abs=1e-6)
    apart_kg_m2 = 0.4 * 0.2 / 0.6 * 0.4**2
    tensor = [[0.04, 0, -0.0015], [0, 0.02 + apart_kg_m2, 0], [-0.0015, 0, 0.059 + apart_kg_m2]]
    assert np.array(body.inertia_kg_m2) == pytest.approx(np.array(tensor), abs=2e-6)
    assert min(slopes(found)["Cl_roll"], slopes(found)["Cm_pitch"]) > 0.05
    assert "pack" in [entity["id"] for entity in found.content["entities"]]


def test_avl_lists_what_it_misses_and_reads_only_beside_itself(imported, tmp_path):
    (tmp_path / "arc.dat").write_text(samples.SELIG)
    (tmp_path / "inner").mkdir()
    text = samples.AVL.replace("! the tip", "\nAFILE\n../arc.dat")
    warnings = " ".join(imported(text, "inner/plank.avl").warnings)
    assert "arc.dat' is not found" in warnings
    assert "no plank.mass" in warnings


@pytest.mark.parametrize(
    "name",
    [
        "avl/samples/bd",
        "avl/samples/allegro",
        "avl/samples/asond",
        "uav/ultrastick25e/UltraStick25e",
    ],
)
def test_avl_aircraft_glide(name):
    flight = Flight(
        bundle_of(import_file(shared(f"data/{name}.avl"))), {"mode": "air", "height_m": 60}
    )
    assert 40 < flight.fly(5)["height_m"] < 60


def test_the_bubble_dancer_has_avls_derivatives(imported):
    text = shared("data/avl/samples/bd_with_flap_aileron.avl").read_text()
    found = imported(re.sub(r"AFIL\s+\S+", "", text), "bd.avl")  # with no body's file beside it
    with shared("data/avl/bd_alpha5_derivatives.csv").open() as file:
        run = {row["name"]: float(row["value"]) for row in csv.DictReader(file)}
    avl = {"CL": run["CL"], "static_margin": -run["Cma"] / run["CLa"]}
    for key in ("CL_alpha", "Cm_q", "CY_beta", "Cl_beta", "Cn_beta", "Cl_p", "Cl_r", "Cn_r"):
        avl[key] = run[key[:2] + key[3]]
    avl |= {"Cm_pitch": -12 * run["Cm_elevator"], "Cn_yaw": 20 * run["Cn_rudder"]}
    comparison = Comparison("Bubble Dancer", slopes(found, 5), avl)
    assert not comparison.misses
