import numpy as np
import pytest
from pytest import approx

from components.base.errors import InputError
from components.base.math.vectors import rotation
from components.propulsion.tank import TankRow
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from tests.support import GROUND, Flight, entity_of, free, lump, rig, source_of

JET = {"thrust_n": 100, "diameter_m": 0.1, "length_m": 0.2, "spool_s": 0.1, "fuel_kg_n_h": 1.8}


def tank(name, kg, fuel_kg, position_m, **more):
    return (
        lump(kg, name=name, position_m=position_m, parent="lump", tank={"fuel_kg": fuel_kg}) | more
    )


def store(name, position_m, **keys):
    return lump(1, name=name, position_m=position_m, parent="lump", store=keys)


def released(flight):
    return [event.part for event in flight.events if event.kind == "release"]


def test_burning_fuel_leaves_the_mass_properties_of_an_aircraft_built_that_light():
    def build(fuel_kg):
        return rig(lump(20, turbofan=JET), tank("tank", 1, fuel_kg, (0.5, 0.3, -0.2)))

    flight = Flight(build(2), free(5000))
    before = flight.body.cg_m, np.array(flight.body.inertia_kg_m2)
    flight.fly(10, throttle=1)
    assert flight["fuel"] == approx(flight["fuel_kg"] / 2) and 0.5 < flight["fuel"] < 0.9
    light = Flight(build(flight["fuel_kg"]), free()).body
    assert flight.body.mass_kg == approx(light.mass_kg, rel=3e-5)
    assert flight.body.cg_m == approx(light.cg_m, abs=2e-5)
    assert np.array(flight.body.inertia_kg_m2) == approx(np.array(light.inertia_kg_m2), abs=2e-4)
    assert np.abs(np.subtract(before[0], light.cg_m)).min() > 1e-3
    assert np.abs(before[1] - light.inertia_kg_m2).min() > 5e-3


def test_a_jet_burns_what_its_thrust_asks_for_and_stops_when_dry():
    held = rig(lump(500, (1, 1, 0.2), turbofan=JET), tank("tank", 1, 0.2, (0, 0, 0)))
    flight = Flight(held, GROUND).fly(1, throttle=1)
    before_kg = flight["fuel_kg"]
    assert before_kg - flight.fly(1)["fuel_kg"] == approx(100 * 1.8 / 3600, rel=0.01)
    assert flight["thrust_n"] == approx(100, rel=0.01)
    flight.fly(4)
    assert flight["fuel_kg"] == 0 and flight["thrust_n"] == approx(0, abs=1e-3)


def test_an_empty_tank_stops_a_piston_engine():
    source = source_of("warbird")
    entity_of(source, "tank")["tank"]["fuel_kg"] = 0.3
    flight = Flight(rig(*source["entities"]), GROUND).fly(3, throttle=0.5, brakes=1, pitch=1)
    assert flight["rpm"] > 600 and flight["fuel"] > 0
    flight.fly(40)
    assert flight["fuel"] == 0 and flight["rpm"] < 1


def test_drop_tanks_are_emptied_first_and_take_their_fuel_with_them():
    outer = tank("outer", 1, 1, (0, 0, 0.2), store={})
    flight = Flight(rig(lump(20, turbofan=JET), tank("inner", 1, 2, (0, 0, 0)), outer), free(5000))
    flight.fly(3, throttle=1)
    outer_kg, inner_kg = (
        tank.fuel_kg for tank in sorted(flight.tables[TankRow], key=lambda t: t.full_kg)
    )
    assert inner_kg == 2 and outer_kg < 0.95
    flight.fly(0.1, drop=1)
    assert flight["fuel_kg"] == approx(2, abs=0.01)
    assert [body.mass_kg for body in flight.bodies] == approx([23, 1 + outer_kg], abs=0.01)


def test_each_press_drops_the_next_stores():
    stores = (
        store("last", (0, 0, 0.2), order=5),
        store("pair", (0, 0.5, 0.2), order=2) | {"mirror": True},
    )
    flight = Flight(rig(lump(10), *stores), free()).fly(0.5)
    assert released(flight) == []
    assert released(flight.fly(0.5, drop=1)) == ["pair.right", "pair.left"]
    assert released(flight.fly(0.1, drop=0).fly(0.1, drop=1))[2:] == ["last"]
    assert len(flight.bodies) == 4 and flight.broken == []


def test_an_ejector_parts_them_at_its_speed_and_keeps_their_momentum():
    hung = store("store", (0.2, 0.5, 0.4), eject_m_s=3)
    start = free(velocity_m_s=(2, 0, 0), attitude_deg=(20, 10, 0), rates_deg_s=(10, 20, 30))
    kept, dropped = (Flight(rig(lump(10), hung), start).fly(1 / 120, drop=drop) for drop in (0, 1))
    assert dropped.momentum() == approx(kept.momentum(), abs=1e-9)
    assert dropped.angular_momentum() == approx(kept.angular_momentum(), abs=1e-7)
    carrier, loose = dropped.bodies
    arm_m = np.subtract(loose.cg_m, carrier.cg_m)
    apart_m_s = np.subtract(loose.motion.velocity_m_s, carrier.motion.velocity_m_s)
    own_m_s = np.array(rotation(carrier.motion.attitude)).T @ apart_m_s
    assert (own_m_s - np.cross(carrier.motion.rate_rad_s, arm_m))[2] == approx(3)


def test_the_jets_tanks_fall_clear_and_are_not_called_broken():
    flight = Flight("jet", {"mode": "air", "height_m": 100, "speed_m_s": 180}).fly(12, drop=1)
    assert released(flight) == ["drop-tank.right", "drop-tank.left"]
    assert (flight.outcome, flight.broken) == ("flying", [])
    assert flight["mass_kg"] == approx(9299 - 820, abs=10)
    assert all(body.motion.position_m.z > -50 for body in flight.bodies[1:])
    flight.fly(10, pitch=-0.3)
    assert not any(part.startswith("drop-tank") for part in flight.verdict.broken)


@pytest.mark.parametrize("name", ["jet", "warbird"])
def test_a_snapshot_carries_fuel_stores_engines_and_computers(name):
    flight = Flight(name, {"mode": "air", "speed_m_s": 110})
    flight.fly(3, throttle=1, pitch=0.2, roll=0.2, aux1=1).fly(0.3, drop=1)
    other = Simulation(flight.simulation.bundles, load_field("flat"))
    other.restore(flight.simulation.snapshot())
    for simulation in (flight.simulation, other):
        simulation.run(np.tile(flight.controls._replace(throttle=0.6, pitch=-0.1), (600, 1)))
    assert other.state_hash() == flight.simulation.state_hash()


@pytest.mark.parametrize("component", [{"tank": {"fuel_kg": 1}}, {"store": {}}])
def test_a_tank_or_a_store_needs_a_mass(component):
    with pytest.raises(InputError, match="needs a 'mass'"):
        rig(lump(), {"id": "extra"} | component)
