import math

import numpy as np
import pytest
from pytest import approx

from components.base.math.vectors import Vec
from components.control.channels import HANDS_OFF
from components.propulsion.propeller import RotorRow
from engine.analysis.bench import Bench
from systems.bench.tunnel import air_velocity_m_s
from systems.physics.propulsion.swirl import swirl_m_s
from tests.support import lump, rig

MOTOR = {"id": "motor", "motor": {"kv": 1000, "resistance_ohm": 0.09}}
MOTOR |= {"propeller": {"diameter_in": 10, "pitch_in": 5}}
HULL = {"id": "hull", "position_m": [-0.5, 0, 0], "hull": {"size_m": [0.96, 0.05, 0.05]}}
WING = {"id": "wing", "position_m": [-0.2, 0, 0], "mirror": True}
WING |= {"surface": {"span_m": 0.6, "root_chord_m": 0.24}}
FIN = {"id": "fin", "position_m": [-0.8, 0, 0]}
FIN |= {"surface": {"span_m": 0.16, "root_chord_m": 0.14, "dihedral_deg": 90}}


def blown(*parts, speed_m_s=8, alpha_deg=0):
    """The side force, and the rotor."""
    stand = lump(20, battery={"cells": 3, "capacity_mah": 2200})
    tunnel = Bench(rig(stand, MOTOR, *parts)).tunnel
    velocity_m_s = air_velocity_m_s(speed_m_s, math.radians(alpha_deg))
    load = tunnel.load(velocity_m_s, HANDS_OFF._replace(throttle=1.0))
    return load.force_n.y, tunnel.tables[RotorRow][0]


@pytest.mark.parametrize(("radius_m", "through_m_s"), [(0.09, 20.0), (0.2, 7.0)])
def test_a_tube_of_any_width_carries_the_whole_torque(radius_m, through_m_s):
    _, rotor = blown()
    rings_m = (np.arange(200) + 0.5) * radius_m / 200
    turning_m_s = [swirl_m_s(rotor, Vec(0.0, r, 0.0), radius_m, through_m_s).z for r in rings_m]
    flows_kg_s = 1.225 * through_m_s * math.tau * rings_m * radius_m / 200
    assert flows_kg_s @ (rings_m * turning_m_s) == approx(-rotor.load.moment_n_m.x, rel=2e-3)


def test_a_wing_leaves_less_swirl_for_the_fin():
    assert 0.3 < blown(HULL, FIN, WING)[0] / blown(HULL, FIN)[0] < 0.85


def test_a_hull_keeps_the_swirl_under_the_fin_when_the_nose_is_up():
    assert blown(HULL, FIN, alpha_deg=12)[0] > 0.7 * blown(HULL, FIN)[0] > 0
    assert blown(FIN, alpha_deg=12)[0] < 0.3 * blown(FIN)[0]


def test_a_hull_beside_the_slipstream_does_not_guide_it():
    assert blown(HULL)[1].guide_m == approx((-0.98, 0, 0))
    assert blown(HULL | {"position_m": [-0.5, 0.2, 0]})[1].guide_m == (0, 0, 0)
