import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from engine.sim.registry import SCENARIOS
from tests.support import ROOT, propwash, shared, source_of

COLUMNS = """time_s north_m east_m height_m airspeed_m_s alpha_deg beta_deg roll_deg pitch_deg
yaw_deg p_deg_s q_deg_s r_deg_s load_g mass_kg"""
GUSTY_CRASH = {
    "format": 1,
    "field": "club",
    "seconds": 14,
    "seed": 5,
    "wind": {"speed_m_s": 5, "from_deg": 200, "turbulence": "severe"},
    "start": {"mode": "air", "height_m": 30},
    "controls": [{"at_s": 3, "pitch": -0.3, "roll": 0.1, "throttle": 1}],
}


def test_a_gusty_crash_replays_to_the_same_hash_in_a_fresh_process(tmp_path):
    scenario, recording = tmp_path / "gusty.json", tmp_path / "gusty.mcap"
    scenario.write_text(json.dumps(GUSTY_CRASH))
    flown, replayed = tmp_path / "flown.csv", tmp_path / "replayed.csv"
    ran = propwash("run", "trainer", scenario, "--record", recording, "--csv", flown, "--json")
    result = json.loads(ran.stdout)
    assert (result["outcome"], result["steps"]) == ("crashed", 1680)
    assert any(event["kind"] == "break" and event["part"] for event in result["events"])

    again = propwash("replay", recording, "--verify", "--csv", replayed, "--json")
    verdict = json.loads(again.stdout)
    assert (again.returncode, verdict["verified"], verdict["seconds"]) == (0, True, 14)
    assert verdict["state_hash"] == result["state_hash"]
    assert replayed.read_text() == flown.read_text()


def test_the_minimal_trainer_flies_by_path_and_from_the_users_folder(command, home):
    example, pulse = shared("examples/minimal-trainer.json"), shared("examples/pitch-pulse.json")
    (home / "aircraft").mkdir(parents=True)
    shutil.copy(example, home / "aircraft")
    assert "minimal-trainer" in command("list", "--json")[1]["aircraft"]
    by_path, by_name = (command("run", a, pulse, "--json")[1] for a in (example, "minimal-trainer"))
    assert by_path["state_hash"] == by_name["state_hash"]
    for scenario in ("cruise", "pitch-pulse", "roll-pulse", "stall"):
        assert command("run", example, scenario, "--json")[1]["outcome"] == "flying"
    takeoff = command("run", example, "takeoff", "--json")[1]
    assert (takeoff["outcome"], takeoff["events"][0]["kind"]) == ("flying", "takeoff")


@pytest.mark.parametrize("scenario", SCENARIOS.names())
def test_the_trainer_flies_each_bundled_scenario(command, scenario):
    code, result, _ = command("run", "trainer", scenario, "--json")
    expected = {"dive": "crashed", "parked": "landed", "circuit": "landed"}.get(scenario, "flying")
    assert (code, result["outcome"]) == (0, expected)


def test_telemetry_runs_from_time_zero_to_the_end(command, tmp_path):
    command("run", "trainer", "cruise", "--seconds", 1.01, "--csv", tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert set(COLUMNS.split()) <= set(rows[0]) and len(rows) == 32
    assert (float(rows[0]["time_s"]), float(rows[-1]["time_s"])) == approx((0, 121 / 120))
    assert float(rows[0]["height_m"]) == 80


def test_a_trim_that_fails_exits_1_with_its_reason(command):
    code, answer, _ = command("trim", "trainer", "--speed", 3, "--json")
    assert (code, answer["converged"]) == (1, False) and "stall" in answer["reason"]
    code, answer, _ = command("trim", "trainer", "--speed", 13, "--json")
    assert (code, answer["reason"]) == (0, None) and 0 < answer["throttle"] < 1


def test_inspect(command):
    report = command("inspect", "trainer", "--json")[1]
    entities = source_of("trainer")["entities"]
    assert report["mass_kg"] == approx(
        sum(e["mass"]["kg"] * (1 + ("mirror" in e)) for e in entities)
    )
    assert [len(row) for row in report["inertia_kg_m2"]] == [3, 3, 3] and len(report["cg_m"]) == 3
    assert (len(report["modes"]), report["warnings"]) == (5, [])
    assert "Static margin" in command("inspect", "trainer")[1]


def test_inspect_holds_a_control(command):
    clean, flapped = (
        command("inspect", "twin", *words, "--json")[1] for words in ((), ("--control", "flaps=1"))
    )
    assert flapped["stall_speed_m_s"] < clean["stall_speed_m_s"] and flapped["reasons"] == {}
    assert set(clean["best_climb"]) == {"climb_m_s", "speed_m_s", "path_deg"}
    assert clean["servos"][0]["part"] == "wing.right" and len(clean["cg_range_x_m"]) == 2
    neutral, pulled = (
        command("inspect", "glider", "--alpha", 2, "--control", f"pitch={at}", "--json")[1]
        for at in (0, 0.5)
    )
    assert pulled["derivatives"]["Cm"] > neutral["derivatives"]["Cm"] + 0.05
    assert "none: it has no wheels" in command("inspect", "flying-wing")[1]


def test_propeller_gives_the_tunnels_thrust_and_power(command):
    rpm, thrust, power = np.loadtxt(
        next(shared("data/props/uiuc/apce_10x7").glob("*static*")), skiprows=1
    )[-1]
    turns_per_s, diameter_m = rpm / 60, 0.254
    scale_n = 1.225 * turns_per_s**2 * diameter_m**4
    answer = command("propeller", "10x7", "--rpm", rpm, "--json")[1]
    assert answer["thrust_n"] == approx(thrust * scale_n, rel=0.13)
    assert answer["power_w"] == approx(power * scale_n * turns_per_s * diameter_m, rel=0.2)


def test_propeller_answers_to_speed_style_and_blades(command):
    def thrust_n(*options):
        return command("propeller", "10×4,7", "--rpm", 6000, *options, "--json")[1]["thrust_n"]

    assert thrust_n("--speed", 30) < 0 < thrust_n("--speed", 8) < thrust_n()
    assert thrust_n() < thrust_n("--style", "slow-fly")
    assert thrust_n() < thrust_n("--blades", 3) < 1.5 * thrust_n()
    assert thrust_n("--rpm", 0) == 0
    assert "Efficiency" in command("propeller", "10x7", "--rpm", 6000, "--speed", 10)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "trainer", "cruse"], "'cruise'"),
        (["run", "nowhere.json", "cruise"], "nowhere.json: can't be read"),
        (["run", "trainer", "cruise", "--seconds", "nan"], "--seconds"),
        (["run", "trainer", "cruise", "--csv", "a", "--record", "a"], "already uses"),
        (["run", "trainer", "cruise", "--csv", "."], "can't be written"),
        (["trim", "trainer", "--speed", "-3"], "--speed"),
        (["inspect", "twin", "--control", "flap=1"], "'flaps'"),
        (["inspect", "twin", "--control", "pitch=1"], "--alpha"),
        (["inspect", "twin", "--control", "drop=1"], "steady"),
        (["propeller", "ten", "--rpm", "5000"], "10x4.7"),
        (["propeller", "0x7", "--rpm", "5000"], "diameter_in"),
        (["propeller", "10x7", "--rpm", "5000", "--style", "slowfly"], "'slow-fly'"),
        (["fly", "--view", "chse"], "'chase'"),
        (["fly", "--field", "clb"], "'club'"),
        (["replay", "nothing.mcap", "--verify"], "nothing.mcap"),
        (["replay", "a.mcap", "--verify", "--screenshot", "a.png"], "for the viewer"),
    ],
)
def test_bad_input_exits_2_with_one_line(command, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, out, errors = command(*arguments)
    assert (code, out, errors.count("\n")) == (2, "", 1) and message in errors


def test_a_link_to_itself_is_bad_input(command, tmp_path):
    (loop := tmp_path / "loop").symlink_to(loop)
    code, _, errors = command("replay", loop, "--verify")
    assert code == 2 and "can't be read" in errors


def test_a_read_only_output_is_kept(command, tmp_path, monkeypatch):
    (locked := tmp_path / "locked.csv").write_text("mine")
    locked.chmod(0o444)
    # As for an owner who is not root.
    monkeypatch.setattr(os, "access", lambda path, way: Path(path).stat().st_mode >> 6 & way)
    code, _, errors = command("run", "trainer", "cruise", "--csv", locked)
    assert (code, locked.read_text()) == (2, "mine") and "read-only" in errors


def test_json_is_utf_8_whatever_the_terminal_is(tmp_path):
    home = tmp_path / "飛行"
    listed = propwash("list", "--json", env={"PYTHONIOENCODING": "cp1252", "PROPWASH_HOME": home})
    assert json.loads(listed.stdout)["user_folder"] == str(home)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_standard_output_is_one_message():
    with Path("/dev/full").open("w") as full:
        arguments = [sys.executable, ROOT / "main.py", "list"]
        done = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "output" in done.stderr


def test_no_display_points_to_run():
    result = propwash()
    assert (result.returncode, result.stdout) == (2, "")
    assert "propwash run" in result.stderr and "Traceback" not in result.stderr


def test_version_names_each_format(command):
    out = command("--version")[1]
    assert all(name in out for name in ("physics", "bundle", "field", "scenario", "recording"))
    assert all(name in out for name in ("catalogue", "draft", "history", "settings", "clips"))
