import math

import esper
import numpy as np
import pytest
from pytest import approx

from components.base.math.scalars import GRAVITY_M_S2
from components.debris import Debris
from components.structure.hull import DragRow
from components.structure.part import Part
from systems.render.debris import mark_debris
from systems.stepping.step import rebuild
from tests.support import Flight, entity_of, free, lump, rig, source_of

DIVE = free(6, velocity_m_s=(12.5, 0, 21.65), attitude_deg=(10, -60, 0))


def dumbbell(strength_n):
    """Spinning at 10 rad/s, the light end needs 0.5 kg × 0.4 m × 100/s² = 20 N."""
    end = lump(0.5, name="end", position_m=[0.6, 0, 0], joint={"strength_n": strength_n})
    return Flight(rig(lump(1), end), free(rates_deg_s=(0, 0, math.degrees(10))))


@pytest.mark.parametrize(("strength_n", "broken"), [(20.2, []), (19.8, ["end"])])
def test_a_joint_fails_just_past_its_strength(strength_n, broken):
    flight = dumbbell(strength_n)
    flight.tables[DragRow].column("area_m2")[:] = 0
    assert flight.fly(0.2).broken == broken


def test_a_break_conserves_mass_momentum_and_energy():
    end = lump(0.5, name="end", position_m=[0.6, 0.2, -0.1], rotation_deg=[10, 20, 30])
    start = free(10, velocity_m_s=(5, -3, 2), rates_deg_s=(200, -300, 400))
    whole, parted = (
        Flight(rig(lump(1), end | {"joint": {"strength_n": strength_n}}), start).fly(1 / 120)
        for strength_n in (1e6, 1)
    )
    assert [body.mass_kg for body in parted.bodies] == approx([1, 0.5])
    assert parted.momentum() == approx(whole.momentum(), abs=1e-9)
    assert parted.angular_momentum() == approx(whole.angular_momentum(), abs=1e-9)
    assert parted.energy_j() == approx(whole.energy_j(), abs=1e-9)


def test_a_part_with_no_mass_never_leaves():
    ghost = {"id": "ghost", "position_m": [0, 0, 0.2], "hull": {"size_m": [0.1, 0.1, 0.1]}}
    flight = Flight(rig(lump(), ghost), free(1, velocity_m_s=(0, 0, 30))).fly(1)
    assert (flight.outcome, flight.broken) == ("crashed", [])


def test_a_dive_leaves_sleeping_debris_and_restoring_mends_it():
    flight = Flight("trainer", DIVE)
    simulation, whole, mass_kg = flight.simulation, flight.simulation.snapshot(), flight["mass_kg"]

    def debris():
        with simulation.world:
            mark_debris(simulation.frame())
            return {part.name for _, (part, _) in esper.get_components(Part, Debris)}

    flight.fly(15)
    assert flight.outcome == "crashed" and len(flight.bodies) >= 4
    assert sum(body.mass_kg for body in flight.bodies) == approx(mass_kg)
    assert all(body.is_asleep and body.motion.position_m.z < 0 for body in flight.bodies)
    assert debris() >= set(flight.broken) - {"motor.propeller"}
    simulation.restore(whole)
    assert (debris(), len(flight.bodies), flight.outcome) == (set(), 1, "flying")


def test_an_aircraft_flies_on_without_its_wing_which_flutters_down():
    source = source_of("trainer")
    entity_of(source, "wing")["joint"] = {"strength_n_m": 3}
    flight = Flight(rig(*source["entities"]), {"height_m": 300, "speed_m_s": 18})
    flight.fly(1, pitch=1, roll=0.5).fly(5)
    assert flight.broken[0].startswith("wing")
    wing = flight.bodies[1]
    assert wing.motion.velocity_m_s.z < 8 and wing.motion.position_m.z < -flight["height_m"] - 10


def test_mass_can_change_in_flight():
    flight = Flight("trainer").fly(1)
    flight.tables.pieces[0].mass_kg += 0.5
    rebuild(flight.tables)
    lift_n = flight.body.load_g.z * -GRAVITY_M_S2 * (flight["mass_kg"] - 0.5)
    assert flight.fly(1 / 120)["load_g"] == approx(
        lift_n / flight["mass_kg"] / GRAVITY_M_S2, rel=0.05
    )
    assert np.isclose(flight["mass_kg"], flight.tables.pieces.column("mass_kg").sum())


@pytest.mark.parametrize("rate_hz", [120, 960])
@pytest.mark.parametrize(("kv", "resistance_ohm"), [(650, 0.06), (900, 0.04), (400, 0.01)])
def test_a_mount_bears_its_motor_when_the_throttle_opens_in_one_step(kv, resistance_ohm, rate_hz):
    source = source_of("trainer")
    entity_of(source, "motor")["motor"] = {"kv": kv, "resistance_ohm": resistance_ohm}
    entity_of(source, "motor")["propeller"] = {"diameter_in": 12, "pitch_in": 6}
    entity_of(source, "battery")["battery"] = {"cells": 4, "capacity_mah": 2200}
    flight = Flight(rig(*source["entities"]), free(), rate_hz=rate_hz).fly(0.5, throttle=1)
    assert not flight.events and flight["thrust_n"] > 5
