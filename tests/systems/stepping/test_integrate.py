import math
from itertools import pairwise

import numpy as np
from pytest import approx

from components.base.math.scalars import GRAVITY_M_S2
from systems.world.atmosphere import atmosphere
from tests.support import Flight, free, lump, rig, shared

SLUG_FT2_KG_M2 = 1.3558179483
BRICK = {
    "id": "brick",
    "mass": {
        "kg": 2.26796,
        "inertia_kg_m2": [i * SLUG_FT2_KG_M2 for i in (0.00189422, 0.006211019, 0.007194665)],
    },
}
CRATE = {"id": "crate", "mass": {"kg": 0.5}, "hull": {"size_m": [0.3, 0.2, 0.15]}}


def test_nasas_tumbling_brick():
    """NESC check case 2, against simulation 04."""
    reference = np.genfromtxt(shared("data/nesc/Atmos_02_sim_04.csv"), delimiter=",", names=True)[
        1:
    ]
    flight = Flight(rig(BRICK), free(9144, rates_deg_s=(10, 20, 30))).fly(30)
    assert flight.history("time_s")[2::3] == approx(reference["time"])
    for ours, theirs in zip("pqr", ("Roll", "Pitch", "Yaw")):
        expected = reference[f"bodyAngularRateWrtEi_deg_s_{theirs}"]
        assert flight.history(f"{ours}_deg_s")[2::3] == approx(expected, abs=0.005)


def test_free_fall():
    flight = Flight(rig(lump()), free(1000, velocity_m_s=(3, -4, -10))).fly(10)
    assert flight.body.motion.position_m == approx((30, -40, -1100 + 50 * GRAVITY_M_S2), abs=1e-9)


def test_a_tumble_keeps_its_energy_and_angular_momentum():
    flight = Flight(rig(lump()), free(9000, rates_deg_s=(20, 200, -10)))
    energy_j, momentum = flight.energy_j(), flight.angular_momentum()
    flight.fly(30)
    assert flight.history("q_deg_s").min() < -190  # it has flipped about its middle axis
    assert flight.energy_j() == approx(energy_j, abs=1e-6)
    assert flight.angular_momentum() == approx(momentum, abs=1e-6 * np.linalg.norm(momentum))


def test_a_hull_falls_at_its_terminal_speed():
    flight = Flight(rig(CRATE), free(200)).fly(12)
    drag_n_s2_m2 = 0.5 * atmosphere(flight["height_m"]).density_kg_m3 * 0.3 * 0.2
    assert flight["airspeed_m_s"] == approx(math.sqrt(0.5 * GRAVITY_M_S2 / drag_n_s2_m2), rel=2e-3)


def orders(aircraft, start, rates_hz, **channels):
    """Of convergence, from how the change shrinks each time that the step is halved."""
    ends = []
    for rate_hz in rates_hz:
        motion = Flight(aircraft, start, rate_hz=rate_hz).fly(2, **channels).body.motion
        ends.append(np.concatenate(motion))
    changes = [np.linalg.norm(fine - coarse) for coarse, fine in pairwise(ends)]
    return [math.log2(coarse / fine) for coarse, fine in pairwise(changes)]


def test_rigid_motion_converges_at_fourth_order():
    start = free(rates_deg_s=(100, 200, 300))
    assert orders(rig(BRICK), start, [60, 120, 240, 480]) == approx([4, 4], abs=0.1)


def test_a_whole_aircraft_converges_at_first_order():
    """Its servos, rotor and wake are held through each step."""
    steps_s = [120, 240, 480, 960]
    found = orders("trainer", {"height_m": 100}, steps_s, pitch=0.2, roll=0.1, throttle=0.8)
    assert found == approx([1, 1], abs=0.15)


def test_a_chip_of_foam_at_80_m_s_only_slows_down():
    chip = {"id": "chip", "mass": {"kg": 0.002}, "surface": {"span_m": 0.1, "root_chord_m": 0.08}}
    flight = Flight(rig(chip), free(100, velocity_m_s=(80, 0, 0), attitude_deg=(30, 40, 10)))
    energy_j = flight.energy_j()
    assert flight.fly(1 / 120).energy_j() < energy_j
    assert flight.fly(3).history("airspeed_m_s")[-30:].max() < 8
