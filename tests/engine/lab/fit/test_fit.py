"""Whole fits, to logs whose truth is known and to a real one."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from aircraft.edits.values import set_value
from aircraft.spawn import load_bundle
from benchmarks.fitting.logs import BIAS, WIND_FROM_DEG, WIND_M_S, flown, noisy, save
from benchmarks.fitting.secrets import truths
from components.propulsion.motor import Motor
from engine.analysis.bench import Bench
from engine.lab.fit.evidence.stretches import Stretches
from engine.lab.fit.search.flying import Conditions, fly
from engine.lab.flight_log.reader import read_log
from tests.engine.lab.flight_log.autopilots import dataflash
from tests.support import shared, source_of

RATES = ("p_deg_s", "q_deg_s", "r_deg_s")


def changed(name, changes):
    source = source_of(name)
    for path, value in changes.items():
        source = set_value(source, path, value)
    return source


def by_name(*lists):
    return {each["name"]: each for own in lists for each in own}


def as_ardupilot_logs_it(log, path):
    """With its aileron servo reversed, and sticks that say nothing, as in an automatic mode."""
    time, track_rad = {"time_s": log["time_s"]}, np.radians(log["track_deg"])
    gyros = {f"Gyr{axis}": np.radians(log[name]) for axis, name in zip("XYZ", RATES)}
    north, east = log["ground_speed_m_s"] * [np.cos(track_rad), np.sin(track_rad)]
    pulses = (1500 - 500 * log["roll"], 1500 + 500 * log["pitch"])
    pulses += (1000 + 1000 * log["throttle"], 1500 + 500 * log["yaw"])
    messages = {
        "IMU": time | gyros | {f"Acc{a.upper()}": log[f"a{a}_m_s2"] for a in "xyz"},
        "ATT": time | {name.title(): log[f"{name}_deg"] for name in ("roll", "pitch", "yaw")},
        "XKF1": time | {"VN": north, "VE": east, "VD": -log["climb_m_s"]},
        "ARSP": time | {"Airspeed": log["airspeed_m_s"]},
        "POS": time | {"RelHomeAlt": log["height_m"]},
        "RCIN": time | {f"C{n}": 1500 for n in range(1, 5)},
        "RCOU": time | {f"C{n}": each for n, each in enumerate(pulses, 1)},
    }
    functions = {f"SERVO{n}_FUNCTION": job for n, job in enumerate((4, 19, 70, 21), 1)}
    return dataflash(path, messages, functions | {"SERVO1_REVERSED": 1})


def test_it_finds_what_was_secretly_altered_in_a_trainer(command):
    secret = changed(
        "trainer",
        {
            "battery.position_m.x": 0.24,
            "radio.mass.inertia_kg_m2": [0.015, 0.0001, 0.015],
            "radio.drag.area_m2": 0.008,
            "wing.controls[0].travel_deg": 11,
            "wing.controls[0].servo.seconds_per_60_deg": 0.45,
            "motor.motor.kv": 800,
        },
    )
    log = as_ardupilot_logs_it(noisy(flown(secret, 70, pulses=(0.7, 0.25, 0))), "flight.bin")
    code, found, _ = command("fit", "trainer", log, "-o", "mine.json", "--plot", "a.png", "--json")
    assert code == 0 and Path("a.png").stat().st_size > 10_000
    changes, truth, written = by_name(found["changes"]), truths(secret), truths(_read("mine.json"))
    for name in ("roll inertia", "drag area", "aileron travel", "aileron servo speed", "motor kv"):
        assert changes[name]["after"] == approx(truth[name], rel=0.1)
        assert written[name] == approx(truth[name], rel=0.1)
    assert written["centre of gravity"] == approx(truth["centre of gravity"], abs=0.004)
    for name, each in by_name(found["changes"], found["confirmed"]).items():
        assert each["after"] == approx(truth[name], rel=0.1) or not each["is_sure"]
    untold = by_name(found["cannot_tell"])
    assert "hardly moves" in untold["rudder travel"]["reason"] and written["rudder travel"] == 25
    assert "delay" in untold["servo lag"]["confused_with"]

    (day,) = found["logs"]
    assert (day["wind_m_s"], day["wind_from_deg"]) == approx((WIND_M_S, WIND_FROM_DEG), rel=0.15)
    assert day["delay_s"] == approx(0.04, abs=0.015)  # two rows, less half of the sticks' one
    assert day["gyro_bias_deg_s"] == approx([BIAS[name] for name in RATES], abs=0.2)
    assert day["accelerometer_bias_m_s2"] == approx([0.25, 0, -0.3], abs=0.06)
    assert all(found["after"][name] < found["conditions_only"][name] for name in RATES)

    marks = load_bundle("mine.json").provenance
    assert all("flight.bin" in marks[path].note for c in changes.values() for path in c["paths"])
    assert marks["wing.surface.controls[0].travel_deg"].status == "calculated"
    assert marks["fuselage"] == load_bundle("trainer").provenance["fuselage"]


def _read(path):
    return json.loads(Path(path).read_text())


def test_a_multirotor_is_fitted_from_its_motors_in_any_order_and_judged_on_another_log(command):
    kv = load_bundle("camera-quad").get(Motor).kv
    secret = changed("camera-quad", {"*.motor.kv": 0.88 * kv})
    secret["entities"][0]["inertia"] = {"factors": [1.3, 1, 1.15]}
    motors, logs = [f"motor_{n}" for n in range(1, 5)], []
    for seed in (1, 2):
        flight = flown(secret, 25, seed, "none", (0.4, 0.4, 0.4), rows_per_s=120)
        flight |= dict(zip(motors, [flight[f"motor_{n}"] for n in (3, 1, 4, 2)]))
        logs.append(save(noisy(flight, seed, controls=motors), Path(f"{seed}.csv")))
    _, found, _ = command(
        "fit", "camera-quad", logs[0], "--check", logs[1], "-o", "q.json", "--json"
    )
    changes, truth = by_name(found["changes"]), truths(secret)
    assert changes["motor kv"]["after"] == approx(0.88 * kv, rel=0.05)
    assert changes["roll inertia"]["after"] == approx(truth["roll inertia"], rel=0.1)
    assert len(set(found["logs"][0]["motors"].values())) == 4
    assert found["after"]["p_deg_s"] < 0.5 * found["conditions_only"]["p_deg_s"]
    assert found["judged_stretches"] >= found["fitted_stretches"] - 2


def test_a_real_flights_errors_fall_by_a_quarter(command):
    log = shared("data/logs/ultrastick25e-first-half.csv")
    _, found, _ = command("fit", "sport", log, "-o", "thor.json", "--json")
    for name in RATES:
        assert found["after"][name] < 0.75 * found["before"][name]
        assert found["after"][name] < found["conditions_only"][name]
    assert by_name(found["changes"])["aileron effectiveness"]["is_sure"]
    assert "rudder effectiveness" not in by_name(found["changes"])


@pytest.fixture(scope="module")
def lively():
    return noisy(flown(source_of("trainer"), 30, turbulence="none"))


def without(log, *names):
    return {name: values for name, values in log.items() if name not in names}


@pytest.mark.parametrize(
    ("aircraft", "spoil", "words"),
    [
        ("trainer", lambda log: {k: v[:400] for k, v in log.items()}, "a fit needs 18 s"),
        ("trainer", lambda log: {k: v[::20] for k, v in log.items()}, "five or more in each"),
        ("trainer", lambda log: log | {"airspeed_m_s": 0 * log["roll"] + 2}, "or too slow"),
        ("trainer", lambda log: {k: v[np.arange(len(v)) % 70 > 9] for k, v in log.items()}, "gaps"),
        ("trainer", lambda log: log | {"az_m_s2": -log["az_m_s2"]}, "az_m_s2=-NAME"),
        ("trainer", lambda log: without(log, "pitch"), "the pitch control"),
        ("trainer", lambda log: without(log, "throttle"), "no throttle"),
        (
            "trainer",
            lambda log: {
                k.replace("roll_deg", "x").replace("roll", "ail"): v for k, v in log.items()
            },
            "roll and pitch angles",
        ),
        ("trainer", lambda log: without(log, "airspeed_m_s", "track_deg"), "no airspeed"),
        ("trainer", lambda log: without(log, "p_deg_s", "yaw_deg"), "neither the three rates"),
        ("racing-quad", dict, "needs each motor"),
        ("jet", dict, "a computer stands between"),
        ("heli", dict, "swashplate"),
    ],
)
def test_a_log_that_cannot_serve_gets_one_message(command, lively, aircraft, spoil, words):
    code, out, errors = command("fit", aircraft, save(spoil(lively), Path("a.csv")), "-o", "b.json")
    assert (code, out, errors.count("\n")) == (2, "", 1) and words in errors
    assert not Path("b.json").exists()


def test_a_log_with_no_manoeuvres_changes_nothing(command):
    log = noisy(flown(source_of("trainer"), 40, turbulence="none", pulses=(0, 0, 0)))
    Path("mine.json").write_text("kept")
    code, _, errors = command("fit", "trainer", save(log, Path("a.csv")), "-o", "mine.json")
    assert code == 2 and "no manoeuvres" in errors and Path("mine.json").read_text() == "kept"


def test_what_was_measured_is_kept_and_a_reversed_stick_is_turned(command):
    secret = changed("trainer", {"wing.controls[0].travel_deg": 10, "motor.motor.kv": 750})
    log = noisy(flown(secret, 24, turbulence="none"))
    # An angle that only follows its stick would hide the travel.
    log |= {"pitch": -log["pitch"], "left_aileron_deg": 10 * log["roll"]}
    log["q_deg_s"][200] = 2000
    kept = ("inertia", "Motor_KV", "pitch", "drag", "servo", "gravity", "mass", "rudder")
    options = [word for name in kept for word in ("--keep", name)]
    _, found, _ = command(
        "fit", "trainer", save(log, Path("a.csv")), "-o", "b.json", "--json", *options
    )
    assert by_name(found["changes"])["aileron travel"]["after"] == approx(10, rel=0.1)
    assert load_bundle("b.json").get(Motor).kv == 950 and not load_bundle("b.json").balance
    assert any("pitch control is taken the other way round" in each for each in found["warnings"])
    assert (
        "Did you mean 'mass'?"
        in command("fit", "trainer", "a.csv", "-o", "b.json", "--keep", "masss")[2]
    )


def test_no_value_is_sure_if_the_aircraft_cannot_follow_the_log(command, lively):
    log = save(lively | {"roll": lively["roll"][::-1]}, Path("a.csv"))
    kept = [word for name in ("inertia", "servo", "drag", "gravity") for word in ("--keep", name)]
    _, found, _ = command("fit", "trainer", log, "-o", "b.json", "--json", *kept)
    assert "no value is sure" in found["warnings"][0]
    assert found["confirmed"] == [] and not any(each["is_sure"] for each in found["changes"])


def test_it_will_not_write_over_its_log(command, lively):
    kept = save(lively, Path("a.csv")).read_bytes()
    assert command("fit", "trainer", "a.csv", "-o", "a.csv")[0] == 2
    assert Path("a.csv").read_bytes() == kept


def test_a_log_of_angles_does_not_change_how_the_next_log_is_flown(lively):
    bench, which = Bench(load_bundle("trainer")), np.arange(3)
    angled = without(lively, "roll") | {"left_aileron_deg": 16 * lively["roll"]}
    sticks, angles = (Stretches(read_log(save(x, Path("a.csv"))), bench) for x in (lively, angled))
    first = fly(bench, sticks, which, Conditions(), None).errors
    fly(bench, angles, which, Conditions(), None)
    assert fly(bench, sticks, which, Conditions(), None).errors == approx(first)
