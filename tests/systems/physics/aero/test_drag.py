import math

import numpy as np
import pytest
from pytest import approx

from aircraft.bundle import Bundle
from components.base.math.vectors import Vec
from engine.analysis.bench import Bench
from tests.support import Flight, entity_of, free, lump, rig, source_of


def added_load(name, change, velocity_m_s):
    source = source_of(name)
    plain = Bench(Bundle.parse(source, name)).tunnel
    change(source)
    after = Bench(Bundle.parse(source, name)).tunnel.load(Vec(*velocity_m_s))
    return after - plain.load(Vec(*velocity_m_s)), plain.body.cg_m


@pytest.mark.parametrize("name", ["glider", "jet"])
@pytest.mark.parametrize("velocity_m_s", [(200, 0, 10), (-3, 8, 9)])
def test_a_drag_area_adds_just_that_at_its_place_from_any_side(name, velocity_m_s):
    def add(source):
        entity_of(source, "fuselage")["drag"] = {"area_m2": 0.02}

    load, cg_m = added_load(name, add, velocity_m_s)
    force_n = -0.5 * 1.225 * 0.02 * np.linalg.norm(velocity_m_s) * np.array(velocity_m_s)
    arm_m = np.subtract(entity_of(source_of(name), "fuselage")["position_m"], cg_m)
    assert load.force_n == approx(force_n, rel=1e-3, abs=1e-6)
    assert load.moment_n_m == approx(np.cross(arm_m, force_n), rel=1e-3, abs=1e-6)


def test_a_light_thing_with_much_drag_settles_at_its_terminal_speed():
    bundle = rig(lump(0.02, drag={"area_m2": 2}))
    flight = Flight(bundle, free(50, velocity_m_s=[20, 0, 0])).fly(2)
    assert flight["climb_m_s"] == approx(-math.sqrt(2 * 0.02 * 9.81 / (1.22 * 2)), rel=0.01)


def test_a_fairing_takes_drag_away_and_adds_side_force():
    def fair(source):
        entity_of(source, "main-wheel")["wheel"]["fairing"] = True

    ahead, aside = (added_load("trainer", fair, v)[0].force_n for v in ((20, 0, 0), (0, 20, 0)))
    tyres_n = 2 * 0.5 * 1.225 * 20**2 * 0.07 * 0.023  # at a drag coefficient of 1
    assert 0.15 < ahead.x / tyres_n < 0.35 and aside.y < 0
