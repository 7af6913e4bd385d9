import re
import runpy

import numpy as np
import pytest
from pytest import approx

import engine
from engine.recording.reader import Recording
from engine.recording.resimulation.verify import verify
from tests.support import ROOT, source_of


def flying(**options):
    simulator = engine.Simulator(**options)
    return simulator, simulator.spawn(engine.load_aircraft("trainer"), height_m=60)


def test_the_manuals_first_lines_climb(capsys):
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1], {})
    assert 60.5 < float(capsys.readouterr().out) < 65


def test_the_height_hold_holds_and_its_recording_verifies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = runpy.run_path(ROOT / "docs/examples/hold_height.py")
    assert names["trainer"].read()["height_m"] == approx(80, abs=5)
    assert verify(Recording.open(tmp_path / "hold-height.mcap")).problem is None


def test_the_search_finds_a_height_that_is_too_low():
    assert 3 < runpy.run_path(ROOT / "docs/examples/latest_pull_out.py")["height_m"] < 30


def test_a_late_arrival_leaves_the_first_aircraft_bit_for_bit_as_it_was():
    (alone, first), (joined, second) = (flying(wind={"turbulence": "severe"}) for _ in range(2))
    for simulator in (alone, joined):
        simulator.step(100)
    quad = joined.spawn(engine.load_aircraft(source_of("camera-quad")), mode="ground")
    for simulator in (alone, joined):
        simulator.step(300)
    assert first.read() == second.read() and quad.outcome == "landed"


def test_a_snapshot_restores_the_controls_and_the_set_of_aircraft():
    simulator, trainer = flying()
    before = simulator.snapshot()
    simulator.step(50)
    wanted = simulator.state_hash()
    trainer.control(pitch=-1)
    other = simulator.spawn(engine.load_aircraft("glider"))
    simulator.step(50)
    simulator.restore(before)
    simulator.step(50)
    assert simulator.state_hash() == wanted
    with pytest.raises(engine.InputError, match="is gone"):
        other.read()


def test_the_package_offers_what_the_manual_names():
    manual = (ROOT / "docs/api.md").read_text()
    assert dir(engine) == ["Aircraft", "CannotFlyError", "InputError", "Simulator", "load_aircraft"]
    for owner, thing in zip(("simulator", "aircraft"), flying()):
        names = {name for name in dir(thing) if not name.startswith("_")}
        assert names == set(re.findall(rf"\b{owner}\.(\w+)", manual)) - {"md"}


def test_controls_are_read_as_a_scenarios_are_and_may_be_numpys():
    simulator, trainer = flying(seed=np.int64(3))
    trainer.control(Throttle=np.float32(0.25), mode=np.int64(0))
    trainer.control(throttle=None)
    assert simulator.step(np.int64(2)) == [] and trainer.read()["throttle"] == 0.25


def test_bad_input_names_its_cause_and_changes_nothing():
    simulator, trainer = flying()
    before, glider = simulator.state_hash(), engine.load_aircraft("glider")
    for mistake, words in (
        (lambda: trainer.control(pich=1), "pitch"),
        (lambda: trainer.control(throttle=50), "throttle"),
        (lambda: trainer.control(at_s=1), "at_s"),
        (lambda: simulator.step(1.5), "whole number"),
        (lambda: engine.Simulator(wind=3), "wind"),
        (lambda: simulator.spawn(glider, mode="catapult"), "bungee"),
        (lambda: simulator.spawn("glider"), "load_aircraft"),
        (lambda: simulator.restore(flying()[0].snapshot()), "not a snapshot"),
        (lambda: engine.Simulator(wind={"speed": 3}), "speed_m_s"),
        (lambda: engine.load_aircraft("trainner"), "trainer"),
    ):
        with pytest.raises(engine.InputError, match=words):
            mistake()
    with pytest.raises(engine.CannotFlyError, match="stall"):
        simulator.spawn(glider, speed_m_s=1)
    assert simulator.state_hash() == before
