import math

from pytest import approx

from components.base.math.vectors import DOWN, Vec
from components.control.channels import HANDS_OFF
from components.propulsion.propeller import RotorRow
from engine.analysis.bench import Bench
from tests.support import rig

RADIUS_M = 0.127


def rotor_load_n(velocity_m_s=(0, 0, 0), height_m=None):
    """Of a rotor that points up, on a stiff pack."""
    rotor = {"id": "rotor", "rotation_deg": [0, 90, 0], "mass": {"kg": 0.1}}
    rotor |= {
        "motor": {"kv": 900, "resistance_ohm": 0.01},
        "propeller": {"diameter_in": 10, "pitch_in": 4.5},
    }
    tunnel = Bench(rig(rotor | {"battery": {"cells": 3, "capacity_mah": 50_000}})).tunnel
    tunnel.position_m = DOWN * -(height_m or 10)
    tunnel.load(Vec(*map(float, velocity_m_s)), HANDS_OFF._replace(throttle=0.45))
    return tunnel.tables[RotorRow][0].load.force_n


def hover_m_s():
    return math.sqrt(-rotor_load_n().z / (2 * 1.285 * math.pi * RADIUS_M**2))


def test_the_ground_adds_thrust_much_as_cheeseman_and_bennett_say():
    gain = rotor_load_n(height_m=RADIUS_M).z / rotor_load_n().z - 1
    assert gain == approx(1 / (1 - 1 / 16) - 1, rel=0.25)
    assert rotor_load_n(height_m=10 * RADIUS_M).z == approx(rotor_load_n().z, rel=2e-3)


def test_a_climb_costs_thrust_and_flying_edgewise_adds_thrust_and_drag():
    still, climbing, edgewise = map(rotor_load_n, [(0, 0, 0), (0, 0, -5), (8, 0, 0)])
    assert -climbing.z < -0.85 * still.z < -1.05 * still.z < -edgewise.z
    assert 0.08 < edgewise.x / edgewise.z < 0.25


def test_sinking_into_its_own_wake_costs_thrust_and_slipping_out_of_it_gives_it_back():
    sink_m_s = 0.9 * hover_m_s()
    assert -rotor_load_n((0, 0, sink_m_s)).z < -0.9 * rotor_load_n().z
    assert -rotor_load_n((2 * sink_m_s, 0, sink_m_s)).z > -rotor_load_n().z
