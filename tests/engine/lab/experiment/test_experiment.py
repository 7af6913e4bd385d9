import csv
import math
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread
from pytest import approx

from components.base.errors import InputError
from engine.lab.experiment.experiment import Experiment, compare
from engine.lab.flight_log.reader import read_log
from engine.lab.measures import measure_trim
from engine.lab.setups import Change, Setup, changed
from tests.support import shared


def test_a_battery_moved_forward_steadies_the_pitch(command):
    options = ("--battery", 0.05, "--plot", "a.png", "--csv", "a.csv", "--json")
    code, found, _ = command("experiment", "trainer", "pitch-pulse", *options)
    before, after = found["runs"]
    assert (code, found["axis"], after["outcome"]) == (0, "pitch", "flying")
    assert after["cg_x_m"] - before["cg_x_m"] == approx(0.05 * 0.19 / 1.109)
    assert after["static_margin"] > before["static_margin"] and after["pitch"] > before["pitch"]
    assert after["max_pitch_deg"] < before["max_pitch_deg"]
    assert (
        before["state_hash"] == command("run", "trainer", "pitch-pulse", "--json")[1]["state_hash"]
    )
    assert imread("a.png").std() > 0.05
    assert {row["run"] for row in csv.DictReader(Path("a.csv").read_text().splitlines())} == {
        "Before",
        "After",
    }


def test_two_aircraft_start_on_the_axis_under_test(command):
    found = command("experiment", "trainer", "roll-pulse", "--against", "aerobat", "--json")[1]
    assert (found["axis"], len({run["label"] for run in found["runs"]})) == ("roll", 2)


def test_a_change_that_cannot_fly_is_an_answer(command):
    code, out, _ = command("experiment", "trainer", "--motor", 200, "--plot", "a.svg")
    assert code == 1 and "After has no trim" in out and "flying" in out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--change", "scenario.wind.sped_m_s=3"), "Did you mean 'speed_m_s'"),
        (("--change", "scenaro.seed=3"), "Did you mean 'scenario'"),
        (("--change", "mas_kg=3"), "Did you mean 'mass_kg'"),
        (("--change", "span_m=1,6"), "decimal point"),
        (("--change", "wing.span_m=-1"), "key 'surface.span_m'"),
        (("--change", "span_m"), "a path, '=' and a value"),
        (("--log", "none.csv"), "can't be read"),
        (("--log-sticks",), "Add --log"),
        (("--plot", "a.doc"), ".png"),
    ],
)
def test_a_mistake_gets_one_message(command, options, words):
    code, _, errors = command("experiment", "trainer", *options)
    assert code == 2 and words in errors and errors.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "ratio"),
    [("mass_kg*=1.44", 1.2), ("density_kg_m3*=0.64", 1.25), ("density_kg_m3*=1.21", 1 / 1.1)],
)
def test_the_stall_speed_goes_as_the_root_of_mass_over_density(text, ratio):
    setup = Setup.load("trainer", None)
    setups = (setup, changed(setup, [Change.parse(text)]))
    before, after = (measure_trim(each).figures["stall_speed_m_s"] for each in setups)
    assert after / before == approx(ratio, rel=0.015)  # the Reynolds number moves it a little


def test_flying_a_logs_sticks_gives_that_flight_again(command):
    command("run", "trainer", "pitch-pulse", "--csv", "log.csv")
    log = Path("log.csv")
    again, idle = (
        compare(Experiment("trainer", "cruise", log=log, flies_log=f)) for f in (True, False)
    )
    assert again.axis == "pitch"
    assert again.runs[0].errors["pitch_deg"] < 0.2 and idle.runs[0].errors["pitch_deg"] > 5
    same, late = (
        compare(Experiment("trainer", "pitch-pulse", log=log, offset_s=s)) for s in (0, 1)
    )
    assert same.runs[0].errors["height_m"] < 1e-4 and late.runs[0].errors["height_m"] > 0.5


def test_a_radios_log_is_read_with_its_units_and_across_midnight():
    Path("log.csv").write_text(
        "Date,Time,Alt(ft),GSpd(kmh),Ptch(rad),Roll(rad),Yaw(rad),FM,Rud,Ele,Thr,Ail\n"
        '2024-05-01,23:59:59.500,100,36,0.1,0,2,"ACRO",0,0,-1024,0\n'
        '2024-05-02,00:00:00.500,200,72,0.2,-0.5,2,"ACRO",256,-512,0,1024\n'
    )
    last = {name: values[-1] for name, values in read_log(Path("log.csv")).trace.items()}
    assert last == approx(
        {"time_s": 1, "height_m": 60.96, "ground_speed_m_s": 20}
        | {"pitch_deg": math.degrees(0.2), "roll_deg": math.degrees(-0.5)}
        | {"yaw_deg": math.degrees(2)}
        | {"roll": 1, "pitch": 0.5, "yaw": 0.25, "throttle": 0.5}
    )


def test_columns_can_be_named_reversed_and_scaled():
    (path := Path("log.csv")).write_text(
        "TimeUS;Baro;C2;C3\n5000000;10;1500;1000\n7000000;25,5;1250;1750\n"
    )
    with pytest.raises(InputError, match="--column height_m=NAME"):
        read_log(path)
    with pytest.raises(InputError, match="Did you mean 'Baro'"):
        read_log(path, {"height_m": "Barro"})
    trace = read_log(path, {"height_m": "baro*2", "pitch": "-C2", "throttle": "4"}, 0.5).trace
    assert {name: values.tolist() for name, values in trace.items()} == {
        "time_s": [-0.5, 1.5],
        "height_m": [20, 51],
        "pitch": [0, 0.5],
        "throttle": [0, 0.75],
    }


def test_time_that_runs_backwards_is_refused():
    Path("log.csv").write_text("time_s,alt\ns,m\n0,1\n2,2\n1,3\n")
    with pytest.raises(InputError, match="line 5: the time goes backwards"):
        read_log(Path("log.csv"))


def test_two_units_for_one_column_are_refused():
    Path("log.csv").write_text("time,height_m\ns,ft\n0,1\n2,2\n")
    with pytest.raises(InputError, match="two different units"):
        read_log(Path("log.csv"))
    assert read_log(Path("log.csv"), {"height_m": "2*1"}).trace["height_m"].tolist() == [1, 2]


def test_nasas_check_case_is_read_as_it_is():
    trace = read_log(shared("data/nesc/Atmos_02_sim_01.csv")).trace
    assert (trace["time_s"][-1], trace["height_m"][0]) == approx((30, 9144))
    assert np.ptp(trace["roll_deg"]) > 90
