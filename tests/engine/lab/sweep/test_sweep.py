import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import distributed
import numpy as np
import psutil
import pytest
from matplotlib.image import imread
from pytest import approx

from engine.lab.spreadsheets import write_csv
from engine.lab.sweep.plan import Axis, Sweep
from engine.workers import in_parallel
from tests.support import ROOT, source_of

GUSTS = (
    *("sweep", "--scenario", "cruise", "--samples", 8, "--seed", 3, "--no-plot", "--json"),
    *("--set", "scenario.seconds=2", "--set", "scenario.wind.turbulence=severe"),
    *("--vary", "scenario.wind.speed_m_s=2:8", "--vary", "mass_kg*=1~0.1"),
)


def rows_of(name):
    return list(csv.DictReader(Path(name).read_text().splitlines()))


def test_one_core_two_cores_and_a_cluster_give_the_same_rows(command):
    assert command(*GUSTS, "--jobs", 1, "-o", "one.csv")[1]["ok"] == 8
    command(*GUSTS, "--jobs", 2, "-o", "two.csv")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory="dask",
    ) as cluster:
        command(*GUSTS, "--scheduler", cluster.scheduler_address, "-o", "dask.csv")
    assert rows_of("one.csv") == rows_of("two.csv") == rows_of("dask.csv")
    assert len({row["state_hash"] for row in rows_of("one.csv")}) == 8


def heed_ctrl_c():
    """A shell's background job ignores it, and hands that on to the processes that it starts."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sweep_goes_on_where_it_stopped(command, how):
    arguments = [sys.executable, ROOT / "main.py", *map(str, GUSTS), "--jobs=1"]
    process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c)
    checkpoint = Path("sweep.csv.progress")
    while process.poll() is None and not (
        checkpoint.exists() and checkpoint.read_text().count("\n") > 2
    ):
        time.sleep(0.005)
    workers = psutil.Process(process.pid).children()
    process.send_signal(how)
    errors = process.communicate(timeout=60)[1]  # which also waits for the workers to end
    assert workers and "Traceback" not in errors and not Path("sweep.csv").exists()
    assert process.returncode == (130 if how == signal.SIGINT else -how)
    with checkpoint.open("a") as file:
        file.write('{"case": 7, "sta')

    code, _, errors = command(*GUSTS, "--seed", 4)
    assert code == 2 and "--restart" in errors
    assert 2 <= command(*GUSTS, "--jobs", 1)[1]["resumed"] < 8
    assert not checkpoint.exists()
    command(*GUSTS, "--jobs", 1, "-o", "whole.csv")
    assert rows_of("sweep.csv") == rows_of("whole.csv")


def test_a_failed_case_is_a_row_with_its_reason(command):
    axes = ("--vary", "wing.span_m=-1,0.7", "--vary", "speed_m_s=3,12,60")
    code, found, _ = command("sweep", *axes, "--jobs", 1, "--json")
    rows = rows_of("sweep.csv")
    assert (code, found["ok"], found["no_trim"], found["failed"]) == (0, 1, 2, 3)
    assert "surface.span_m" in rows[0]["reason"]
    assert "stalls" in rows[3]["reason"] and "throttle" in rows[5]["reason"]
    trim = command("trim", "trainer", "--speed", 12, "--json")[1]
    assert float(rows[4]["throttle"]) == approx(trim["throttle"])
    assert imread("sweep.png").std() > 0.05


def test_a_case_that_kills_its_process_costs_only_itself():
    results = in_parallel(os._exit, [3, 4], 1, lambda job, reason: (job, reason))
    assert list(results) == [
        (3, "its process died with code 3"),
        (4, "its process died with code 4"),
    ]


def test_the_envelope_suits_an_aircraft_with_no_battery(command):
    fewer = ("--vary", "speed_m_s*=0.5,1", "--vary", "mass_kg*=1", "--vary", "density_kg_m3=1.2")
    code, _, errors = command("sweep", "envelope", "--aircraft", "glider", *fewer, "--jobs", 1)
    assert code == 0 and "Left out charge" in errors
    assert [row["status"] for row in rows_of("sweep.csv")] == ["no-trim", "ok"]


def test_a_sweep_file_finds_its_aircraft_beside_it(command):
    Path("plans").mkdir()
    Path("plans/mine.json").write_text(json.dumps(source_of("trainer")))
    vary = [{"path": "wing.airfoil", "values": ["naca2412", "e205"]}]
    plan = {"format": 1, "aircraft": "mine.json", "vary": vary, "samples": 2, "show": "alpha_deg"}
    Path("plans/plan.json").write_text(json.dumps(plan))
    assert command("sweep", "plans/plan.json", "--jobs", 1, "--json")[1]["ok"] == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((), "nothing to vary"),
        (("envelop",), "Did you mean 'envelope'"),
        (("--vary", "wing.spam_m=1,2"), "Did you mean 'span_m'"),
        (("--vary", "mass_kg=1:2"), "--samples"),
        (("--vary", "mass_kg=1:2:999", "--vary", "span_m=1:2:999"), "the limit"),
        (("--vary", "mass_kg=1", "--show", "throtle"), "Did you mean 'throttle'"),
        (("--vary", "mass_kg=1", "-o", "a.png"), "already uses"),
    ],
)
def test_a_mistake_is_found_before_any_case_runs(command, options, words):
    code, _, errors = command("sweep", *options)
    assert code == 2 and words in errors and not list(Path().glob("*.*"))


def test_monte_carlo_follows_its_distributions_and_its_seed():
    def drawn(samples, seed):
        vary = [Axis.from_option("a=2:4"), Axis.from_option("b=10~0.5")]
        return np.array(Sweep(format=1, vary=vary, samples=samples, seed=seed).cases())

    many = drawn(4000, 1)
    assert many.mean(axis=0) == approx([3, 10], abs=0.03)
    assert many.std(axis=0) == approx([2 / 12**0.5, 0.5], rel=0.04)
    assert abs(np.corrcoef(many.T)[0, 1]) < 0.05
    assert (drawn(5, 1) == many[:5]).all() and (drawn(5, 2) != many[:5]).all()


def test_text_in_a_cell_is_never_a_formula():
    write_csv(Path("a.csv"), ["=name", "number"], [['@SUM(A1), "b"', -1.5]])
    assert rows_of("a.csv") == [{"'=name": '\'@SUM(A1), "b"', "number": "-1.5"}]
