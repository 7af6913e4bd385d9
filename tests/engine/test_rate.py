"""`rate_hz`, as a scenario, a program and a recording meet it."""

import json

import pytest
from pytest import approx

import engine
from engine.recording.reader import Recording
from engine.recording.resimulation.verify import verify
from tests.support import propwash


def test_a_scenario_sets_it_and_its_recording_keeps_it(tmp_path):
    start, controls = {"mode": "air", "height_m": 12}, [{"at_s": 0.5, "pitch": -1}]
    scenario = {"format": 1, "seconds": 6, "rate_hz": 480, "start": start, "controls": controls}
    (path := tmp_path / "dive.json").write_text(json.dumps(scenario))
    table, record = tmp_path / "dive.csv", tmp_path / "dive.mcap"
    done = propwash("run", "trainer", path, "--csv", table, "--record", record, "--json")
    result = json.loads(done.stdout)
    assert (result["steps"], result["outcome"]) == (6 * 480, "crashed")
    assert len(table.read_text().splitlines()) == 1 + 6 * 30 + 1
    recording = Recording.open(record)
    assert (recording.header.rate_hz, recording.seconds) == (480, approx(6))
    assert verify(recording)[:2] == (result["state_hash"], None)


def test_a_program_sets_it(tmp_path):
    simulator = engine.Simulator(rate_hz=1920)
    quad = simulator.spawn(engine.load_aircraft("racing-quad"))
    simulator.step(7)
    simulator.spawn(engine.load_aircraft("trainer"), height_m=80)
    with simulator.record(tmp_path / "fine.mcap"):
        simulator.step(1913)
    assert (simulator.step_s, quad.read()["time_s"]) == (1 / 1920, approx(1))
    assert verify(Recording.open(tmp_path / "fine.mcap"))[:2] == (simulator.state_hash(), None)


@pytest.mark.parametrize("rate_hz", [0, -120, 60, 400, 2040, 240.5, "240", True])
def test_any_other_rate_is_refused(rate_hz):
    with pytest.raises(engine.InputError, match="rate_hz"):
        engine.Simulator(rate_hz=rate_hz)
