import math

from pytest import approx

from aircraft.assembly import assemble
from tests.support import lump, rig

POD = {"id": "pod", "mass": {"kg": 1}, "hull": {"size_m": [0.4, 0.1, 0.1]}}
PACK = lump(0.1, name="pack", battery={"cells": 3, "capacity_mah": 1000})
MOTOR = {
    "id": "motor",
    "position_m": [0.05, 0.3, 0],
    "rotation_deg": [0, 0, 5],
    "motor": {"kv": 1000, "mix": {"throttle": 1, "yaw": -0.3}},
    "propeller": {"diameter_in": 8, "pitch_in": 4},
}


def wing(name="wing", **surface):
    surface = {"span_m": 0.5, "root_chord_m": 0.2} | surface
    return {"id": name, "mirror": True, "surface": surface}


def assembled(*entities):
    return {placed.part.name: placed for placed in assemble(rig(*entities), slot=0)}


def parents(parts, name):
    return [list(parts)[index] for index in parts[name].part.parents]


def test_a_twin_is_reflected_with_its_mix_and_spin_reversed():
    parts = assembled(POD, PACK, wing(), MOTOR | {"mirror": True})
    right, left = parts["motor.right"], parts["motor.left"]
    assert left.part.origin_m == (0.05, -0.3, 0)
    assert left.part.axes.y.x == approx(-math.sin(math.radians(5)))
    assert (right.entity.propeller.spin, left.entity.propeller.spin) == ("cw", "ccw")
    assert (left.entity.motor.mix.throttle, left.entity.motor.mix.yaw) == (1, 0.3)
    assert parents(parts, "motor.left") == ["wing.left"]


def test_a_twin_can_be_told_not_to_reverse():
    mirror = {"reverse_spin": False, "reverse_mix": False}
    left = assembled(POD, PACK, MOTOR | {"mirror": mirror})["motor.left"].entity
    assert (left.propeller.spin, left.motor.mix.yaw) == ("cw", -0.3)


def test_a_continued_panel_starts_at_the_tip_with_its_chord_and_incidence():
    inner = wing(tip_chord_m=0.15, sweep_deg=45, dihedral_deg=30, incidence_deg=3, twist_deg=-1)
    outer = {"id": "tip", "surface": {"span_m": 0.2, "continues": "wing"}}
    parts = assembled(POD, inner, outer)
    tip = parts["tip.left"]
    assert tip.part.origin_m == approx((-0.5, -0.5 * math.cos(math.radians(30)), -0.25))
    assert (tip.panel.root_chord_m, tip.panel.dihedral_rad) == (0.15, 0)
    assert tip.panel.root_incidence_rad == approx(math.radians(2))
    assert parents(parts, "tip.left") == ["wing.left"]


def test_a_tail_between_two_booms_is_joined_to_both():
    boom = {"id": "boom", "position_m": [-0.5, 0.2, 0], "hull": {"size_m": [0.8, 0.02, 0.02]}}
    parts = assembled(POD, wing(), boom | {"mirror": True}, lump(position_m=[-0.85, 0, 0]))
    assert parents(parts, "lump") == ["boom.right", "boom.left"]


def test_a_parent_may_be_written_after_its_child():
    parts = assembled(lump(parent="pod"), POD)
    assert list(parts) == ["pod", "lump"]
