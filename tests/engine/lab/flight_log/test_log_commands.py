import json
import subprocess
import sys

import pytest
from pytest import approx

from tests.engine.lab.flight_log.support import SAMPLES, written
from tests.support import ROOT, shared

STICKS = ("--log-sticks", "--seconds", 2)


@pytest.fixture
def flown(command):
    def fly(sample, *options, aircraft="trainer"):
        log = SAMPLES / f"{sample}.csv"
        code, found, _ = command("experiment", aircraft, "--log", log, *options, "--json")
        assert code == 0
        return found["runs"][0] | {"warnings": found["warnings"]}

    return fly


def test_log_shows_how_a_file_is_read_without_the_physics():
    program = (
        "import atexit, sys; from engine.cli import main;"
        "atexit.register(lambda: print('numba' in sys.modules, file=sys.stderr)); main()"
    )
    arguments = [sys.executable, "-c", program, "log", SAMPLES / "blackbox-decoded.csv", "--json"]
    done = subprocess.run(arguments, capture_output=True, text=True, cwd=ROOT, check=True)
    found = json.loads(done.stdout)
    assert done.stderr == "False\n"
    assert (found["seconds"], found["warnings"]) == (approx(2), [])
    assert found["columns"]["p_deg_s"] == "gyroADC[0]"
    assert found["ranges"]["height_m"] == [50, 50] and found["ranges"]["roll"] == [0, 0.3]


def test_log_prints_ranges_and_warnings(command):
    log = SAMPLES / "extra-cell-midway.csv"
    code, out, _ = command("log", log, "--column", "height_m=Alt(m)*2")
    assert code == 0 and "26 rows in 5.0 s" in out and "100.00" in out and "Line 28" in out


@pytest.mark.parametrize(
    ("column", "words"),
    [("height_m", "a quantity, '=' and a column"), ("heigt_m=Ele", "Did you mean 'height_m'")],
)
def test_a_mistyped_column_gets_one_message(command, column, words):
    code, _, errors = command("log", SAMPLES / "gentle-sticks.csv", "--column", column)
    assert code == 2 and words in errors and errors.count("\n") == 1


@pytest.mark.parametrize(
    ("name", "start", "words"),
    [
        ("a.bbl", b"\xff\xffH Product:Blackbox flight data recorder\n", "blackbox_decode"),
        ("LOG00001.TXT", b"H Product:Blackbox flight data recorder\n", "INAV blackbox"),
        ("a.xlsx", b"PK\x03\x04", "workbook"),
    ],
)
def test_a_binary_log_is_named_whatever_its_size(command, name, start, words):
    with written(start, name).open("ab") as file:
        file.truncate(100 * 2**20)
    code, _, errors = command("log", name)
    assert code == 2 and words in errors and "Export it as CSV" in errors


def test_a_real_aeroplanes_log_is_read_with_no_doubts(command):
    found = command("log", shared("data/logs/ultrastick25e-first-half.csv"), "--json")[1]
    assert (found["seconds"], found["warnings"]) == (approx(205, abs=0.1), [])
    assert "pitch" not in found["columns"]  # its elevator is a surface's angle, not a stick


def test_a_blackboxs_time_is_in_microseconds(flown):
    options = ("--seconds", 2, "--column", "p_deg_s=gyroADC[0]")
    run = flown("blackbox-viewer", *options, aircraft="racing-quad")
    assert run["rms_errors"]["p_deg_s"] == approx(56, abs=1)


def test_a_timestamp_in_milliseconds_is_seen_to_be_so(flown):
    run = flown("timestamp-in-ms", "--seconds", 6)
    assert run["rms_errors"]["height_m"] == approx(19.5, abs=0.1)


def test_a_negative_elevator_is_a_pull(flown):
    run = flown("long-stick-names", *STICKS)
    named = flown("long-stick-names", *STICKS, "--column", "pitch=-Elevator")
    assert run["state_hash"] == named["state_hash"]
    assert run["end_height_m"] == approx(50 + 7.9, abs=0.2)
    assert run["rms_errors"]["height_m"] == approx(2.04, abs=0.1)


def test_a_mark_before_a_sticks_name_keeps_its_sign(flown):
    run = flown("marked-stick-names", *STICKS)
    assert (run["end_height_m"], run["rms_errors"]["height_m"]) == approx((57.9, 2.04), abs=0.1)


def test_the_case_of_a_sticks_name_is_no_matter(flown):
    upper, usual = (flown(f"{case}-case-stick", *STICKS) for case in ("upper", "usual"))
    assert upper["state_hash"] == usual["state_hash"]


def test_a_pitch_that_opposes_the_climb_is_compared_reversed(flown):
    run = flown("pitch-nose-down-positive", *STICKS)
    named = flown("pitch-nose-down-positive", *STICKS, "--column", "pitch_deg=-Ptch(rad)")
    assert run["rms_errors"] == named["rms_errors"]
    assert any("opposes the climb" in each for each in run["warnings"])


def test_a_throttle_under_the_elevators_name_is_not_flown_as_one(flown, command):
    assert flown("sticks-under-wrong-names", "--log-sticks")["min_height_m"] > 40
    out = command("experiment", "trainer", "--log", SAMPLES / "sticks-under-wrong-names.csv")[1]
    assert "Warning" in out and "read as the throttle" in out


@pytest.mark.parametrize("sample", ["blackbox-viewer", "blackbox-decoded"])
def test_a_blackboxs_sticks_are_flown_and_its_rates_compared(flown, sample):
    run = flown(sample, "--log-sticks")
    assert run["max_roll_deg"] > 10 and {"p_deg_s", "q_deg_s", "r_deg_s"} <= set(run["rms_errors"])


def test_the_rows_before_a_new_sensor_are_flown(flown):
    run = flown("extra-cell-midway", "--log-sticks")
    assert "height_m" in run["rms_errors"] and "A sensor was found" in run["warnings"][0]


def test_an_experiment_says_when_nothing_is_compared(command):
    log = written("time_s,height_m\n0,1\n1,1\n2,1\n500,1\n501,1\n502,1\n")
    options = ("--log", log, "--offset", 100, "--seconds", 1, "--json")
    warnings = " ".join(command("experiment", "trainer", *options)[1]["warnings"])
    assert "between two flights" in warnings and "none is compared" in warnings
