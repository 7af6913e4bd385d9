import math

import numpy as np
import pytest
from pytest import approx

from components.aero.strip import StripRow
from components.base.math.vectors import ZERO, Vec
from components.control.channels import HANDS_OFF
from components.propulsion.battery import BatteryRow
from components.propulsion.propeller import Propeller, RotorRow
from engine.analysis.bench import Bench
from systems.physics.propulsion.blades import axial_load, blade_table
from tests.support import GROUND, Flight, free, lump, rig

PACK = {"cells": 3, "capacity_mah": 2200}
MOTOR = {"kv": 1000, "resistance_ohm": 0.09}
PROPELLER = {"diameter_in": 10, "pitch_in": 5}


def powered(motor=MOTOR, propeller=PROPELLER, battery=PACK, more=(), **nacelle):
    nacelle = {"id": "nacelle", "motor": motor, "propeller": propeller} | nacelle
    return rig(lump(20, (1, 1, 1), battery=battery), nacelle, *more)


class Stand:
    def __init__(self, bundle, altitude_m=0):
        self.tunnel = Bench(bundle, altitude_m).tunnel
        self.tables = self.tunnel.tables

    def run(self, throttle=1.0, velocity_m_s=ZERO, rate_rad_s=ZERO, **channels):
        controls = HANDS_OFF._replace(throttle=throttle, **channels)
        self.force_n, self.moment_n_m = self.tunnel.load(Vec(*velocity_m_s), controls, rate_rad_s)
        self.rotor, self.pack = self.tables[RotorRow][0], self.tables[BatteryRow][0]
        return self


def test_a_motor_obeys_its_circuit_and_twists_the_airframe_back():
    stand = Stand(powered(MOTOR | {"idle_current_a": 0}, battery=PACK | {"avionics_a": 0})).run()
    constant, pack = 60 / (math.tau * 1000), stand.pack
    assert pack.voltage_v == approx(12.6 - pack.current_a * pack.resistance_ohm)
    assert pack.voltage_v == approx(constant * stand.rotor.speed_rad_s + 0.09 * pack.current_a)
    assert stand.moment_n_m.x == approx(-constant * pack.current_a)
    expected = axial_load(Propeller(**PROPELLER), stand.rotor.speed_rad_s, 0)
    assert (stand.force_n.x, -stand.moment_n_m.x) == approx(expected, rel=1e-4)


def test_two_motors_sag_one_pack_and_can_steer():
    twin = powered(
        MOTOR | {"mix": {"throttle": 1, "yaw": -0.3}}, position_m=[0, 0.3, 0], mirror=True
    )
    one, two = Stand(powered()).run(), Stand(twin).run()
    assert 1.8 < two.force_n.x / one.force_n.x < 1.95 and two.pack.voltage_v < one.pack.voltage_v
    assert two.moment_n_m == approx(ZERO, abs=1e-9)
    assert two.run(0.5, yaw=1).moment_n_m.z > 1


def test_a_stand_curve_is_reproduced_and_its_thrust_falls_with_speed():
    points = [[0.25, 0.9, 1.1], [0.5, 3.5, 4.2], [0.75, 6.8, 10], [1, 9.5, 17]]
    stiff = PACK | {"resistance_ohm": 0, "avionics_a": 0}
    stand = Stand(powered({"stand": {"volts": 12.6, "points": points}}, battery=stiff))
    for throttle, thrust_n, current_a in points:
        stand.run(throttle)
        assert (stand.force_n.x, stand.pack.current_a) == approx((thrust_n, current_a), rel=1e-3)
    assert 3 < stand.run(1, (12, 0, 0)).force_n.x < 8


def test_a_pack_gives_up_its_charge_and_the_cut_off_protects_it():
    flight = Flight(powered(battery=PACK | {"capacity_mah": 300, "resistance_ohm": 0.03}), GROUND)
    flight.fly(20, throttle=1)
    used_a_s = np.mean(flight.history("power_w") / flight.history("voltage_v")) * 20
    assert flight["charge"] == approx(1 - used_a_s / 1080, abs=0.003)
    flight.fly(80)
    assert flight["thrust_n"] < 0.1 and flight["charge"] > 0
    assert flight.history("voltage_v").min() > 9.2


def test_a_measured_table_takes_the_place_of_the_calculation():
    table = [[0, 0.12, 0.05], [0.3, 0.09, 0.048], [0.6, 0.03, 0.025]]
    propeller = Propeller(**PROPELLER, table=table)
    for advance, thrust, power in table:
        load = axial_load(propeller, 100 * math.tau, advance * 25.4)
        assert load.thrust == approx(thrust * 1.225 * 100**2 * 0.254**4, rel=0.02)
        assert load.torque * math.tau == approx(power * 1.225 * 100**2 * 0.254**5, rel=0.02)


@pytest.mark.parametrize(
    "label",
    [
        PROPELLER,
        {"diameter_in": 3, "pitch_in": 5, "blades": 4, "style": "sport"},
        {"diameter_in": 30, "pitch_in": 5, "style": "slow-fly"},
        {"diameter_in": 2.75, "blades": 12, "duct": {}},
    ],
)
def test_no_propeller_gives_more_work_than_it_takes(label):
    thrust, torque = np.vstack(np.split(blade_table(Propeller(**label)).words, 2, axis=1)).T
    advance_rad = np.tile(np.radians(np.arange(-90, 91)), 2)
    assert np.all(thrust * np.sin(advance_rad) <= torque * np.cos(advance_rad) / 0.7 + 1e-9)


def test_a_windmilling_propeller_drags_and_a_folded_one_does_not():
    fixed = Stand(powered()).run(0, (25, 0, 0))
    folding = Stand(powered(propeller=PROPELLER | {"folding": True})).run(0, (25, 0, 0))
    assert fixed.rotor.speed_rad_s > 300 and fixed.rotor.thrust_n < -0.5
    assert folding.rotor.thrust_n == approx(0, abs=0.01)
    assert folding.run(1).force_n.x == approx(fixed.run(1).force_n.x)


def test_p_factor_and_the_gyroscopic_moment():
    stand = Stand(powered())
    assert stand.run(1, (10, 0, 3)).moment_n_m.z < -0.01  # nose high, a clockwise one yaws left
    stand.run(1, rate_rad_s=Vec(0, 2, 0))
    momentum = stand.rotor.inertia_kg_m2 * stand.rotor.speed_rad_s
    assert stand.moment_n_m.z == approx(2 * momentum, rel=1e-3)  # pulling up, it yaws right


def test_the_slipstream_reaches_only_the_strips_behind_the_disc_and_swirls():
    surface = {"span_m": 0.6, "root_chord_m": 0.15, "controls": [{"mix": {"pitch": 1}}]}
    tail = {"id": "tail", "position_m": [-0.4, 0, 0], "mirror": True, "surface": surface}
    stand = Stand(powered(more=[tail])).run(pitch=1)
    for strip in stand.tables[StripRow]:
        inner_m = abs(strip.centre_m.y) - strip.width_m / 2
        assert (strip.flow_m_s.x < -5) if inner_m < 0.05 else inner_m < 0.2 or strip.speed_m_s < 0.1
        assert inner_m > 0.05 or strip.flow_m_s.z * strip.centre_m.y > 0
    assert stand.force_n.z < -0.5


def test_a_70_mm_fan_pulls_like_one_with_no_torque():
    """Makers quote about 1.3 to 1.7 kgf for 700 to 1000 W."""
    fan = {"diameter_in": 2.75, "blades": 12, "duct": {}}
    pack = {"cells": 4, "capacity_mah": 3300}
    stand = Stand(powered({"kv": 3000, "resistance_ohm": 0.025}, fan, pack)).run()
    assert 12 < stand.force_n.x < 18 and 700 < stand.pack.voltage_v * stand.pack.current_a < 1100
    assert stand.moment_n_m.x == approx(0, abs=1e-6)
    static_n = stand.force_n.x
    assert 0.5 < stand.run(1, (30, 0, 0)).force_n.x / static_n < 0.85


def glow():
    engine = {"power_w": 900, "rpm": 14000}
    return powered(None, {"diameter_in": 11, "pitch_in": 6, "style": "sport"}, engine=engine)


def test_an_engine_idles_makes_its_power_and_weakens_with_height():
    stand = Stand(glow())
    assert 1500 < stand.run(0).rotor.speed_rad_s * 30 / math.pi < 3200
    power_w = stand.run(1).rotor.speed_rad_s * -stand.moment_n_m.x
    assert 780 < power_w <= 900
    high = Stand(glow(), 3000).run(1)
    assert high.rotor.speed_rad_s * -high.moment_n_m.x / power_w == approx(0.7, abs=0.04)


def test_a_stopped_engine_stays_stopped():
    flight = Flight(glow(), free()).fly(0.5, throttle=0.5)
    assert flight["rpm"] > 4000
    flight.tables[RotorRow][0].speed_rad_s = 0
    assert flight.fly(1, throttle=1)["rpm"] < 100
