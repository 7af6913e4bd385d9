import math

import numpy as np
import pytest

from aircraft.spawn import load_bundle
from components.aero.strip import StripRow
from components.base.errors import CannotFlyError
from components.flight.start import Start
from engine.game.flight.components import Hold
from engine.recording.reader import Recording
from engine.scripted import fly_scenario
from engine.sim.scenario import load_scenario
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from tests.engine.game.flight.test_flight import play, recordings, start_flight, tap


def spoil_the_fin(simulation):
    piece = simulation.piece_names.index("fin")
    strip = next(strip for strip in simulation.tables[StripRow] if strip.piece == piece)
    strip.least_drag = math.nan


def test_it_freezes_that_aircraft_names_the_part_and_spares_the_others():
    simulation = Simulation([load_bundle("trainer")] * 2, load_field("flat"))
    controls = [simulation.launch(Start(), slot) for slot in range(2)]
    spoil_the_fin(simulation)
    [fault] = simulation.run(np.tile(controls, (120, 1, 1))).events
    assert (fault.kind, fault.slot, fault.part) == ("fault", 0, "fin")
    assert (simulation.outcome(0), simulation.outcome(1)) == ("crashed", "flying")
    assert np.isfinite(simulation.frame().record["poses"]).all()


def test_the_game_pauses_says_why_and_keeps_the_recording(home):
    flight = start_flight("air")
    tap(flight, "space")
    play(flight, 2)
    spoil_the_fin(flight.simulation)
    play(flight, 1)
    assert flight.get(Hold) is Hold.PLAYER and "'fin'" in flight.picture.notice
    flight.close()
    assert Recording.open(*recordings(home)).events[-1].kind == "fault"


def test_a_scripted_flight_stops_and_keeps_its_files(tmp_path, monkeypatch):
    launch = Simulation.launch
    monkeypatch.setattr(Simulation, "launch", lambda *a: (launch(*a), spoil_the_fin(a[0]))[0])
    with pytest.raises(CannotFlyError, match="in the part 'fin'"):
        fly_scenario(load_bundle("trainer"), *load_scenario("cruise"), record=tmp_path / "a.mcap")
    assert Recording.open(tmp_path / "a.mcap").seconds == 1
