import numpy as np
import pytest
from pytest import approx

from aircraft.spawn import load_bundle, loaded_kg
from scenery.spawn import load_field
from systems.world.starting_place import HEAVIEST_MODEL_KG
from tests.flying.circuit import Circuit
from tests.flying.pilot import report_of
from tests.support import aeroplanes


def is_model(name):
    """The club's field is far too small for the rest."""
    return loaded_kg(load_bundle(name)) <= HEAVIEST_MODEL_KG


@pytest.mark.parametrize("name", list(filter(is_model, aeroplanes())))
def test_it_flies_a_circuit_and_lands_unbroken(name):
    circuit = Circuit(name).fly()
    flight = circuit.pilot.flight
    assert (flight.outcome, flight.broken) == ("landed", [])
    assert ("takeoff" in [event.kind for event in flight.events]) or not circuit.has_wheels

    heights_m, times_s = flight.history("height_m"), flight.history("time_s")
    turned_deg = np.unwrap(flight.history("yaw_deg"), period=360)
    assert turned_deg[-1] - turned_deg[0] == approx(-360, abs=30)
    assert heights_m.max() > 12 and flight.history("stalled_share")[heights_m > 3].max() < 0.1
    is_last_moment = np.abs(times_s - circuit.touchdown.time_s) < 0.3
    assert flight.history("climb_m_s")[is_last_moment].min() > -1
    assert abs(circuit.touchdown.roll_deg) < 3
    assert circuit.touchdown.airspeed_m_s < 1.6 * report_of(name).stall_speed_m_s

    runway = load_field("club").runways[0]
    for north_m, east_m in (
        (circuit.touchdown.north_m, circuit.touchdown.east_m),
        (flight["north_m"], flight["east_m"]),
    ):
        assert abs(east_m) < runway.length_m / 2
        assert (abs(north_m) < runway.width_m / 2) == circuit.has_wheels
