import copy

import numpy as np
import pytest
from pytest import approx

from aircraft.assembly import assemble
from aircraft.edits.geometry import move_part, scale_span, set_span, span_m
from aircraft.edits.values import checked, set_value
from aircraft.edits.weights import set_total_mass
from aircraft.registry import AIRCRAFT
from aircraft.spawn import loaded_kg, masses_of_kg
from components.base.errors import InputError
from components.base.math.vectors import Vec
from systems.packing.solids import centre_of_mass_m
from tests.support import entity_of, source_of


def weighed(data):
    bundle = checked(data)
    parts = assemble(bundle, 0)
    masses_kg = masses_of_kg(parts, bundle.balance)
    centres_m = [centre_of_mass_m(placed.part, placed.panel) for placed in parts]
    return sum(masses_kg), np.average(centres_m, axis=0, weights=masses_kg)


@pytest.mark.parametrize(
    ("path", "part", "keys"),
    [
        ("battery.position_m.x", "battery", ("position_m", 0)),
        ("wing.surface.span_m", "wing", ("surface", "span_m")),
        ("wing.span_m", "wing", ("surface", "span_m")),
        ("wing.controls[0].mix.pitch", "wing", ("surface", "controls", 0, "mix", "pitch")),
        ("fin.rotation_deg.yaw", "fin", ("rotation_deg", 2)),
        ("fin.joint.strength_n", "fin", ("joint", "strength_n")),
        ("*.battery.charge", "battery", ("battery", "charge")),
    ],
)
def test_a_path_sets_its_value_and_leaves_the_original_alone(path, part, keys):
    data = source_of("trainer")
    edited = set_value(data, path, 0.5)
    checked(edited)
    value = entity_of(edited, part)
    for key in keys:
        value = value[key]
    assert value == 0.5
    assert data == source_of("trainer")
    assert entity_of(edited, "radio") == entity_of(data, "radio")


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("batery.position_m.x", "Did you mean 'battery'"),
        ("wing.surface.spam_m", "Did you mean 'span_m'"),
        ("fin.joint.strenght_n", "Did you mean 'strength_n'"),
        ("battery.position_m.w", "x, y or z"),
        ("wing.controls[3].chord", "below 1"),
        ("wing.mass.kg.x", "has no 'x'"),
        ("*.tank.fuel_kg", "no part of Trainer has a 'tank'"),
    ],
)
def test_a_wrong_path_names_the_cure(path, words):
    with pytest.raises(InputError, match=words):
        set_value(source_of("trainer"), path, 1)


@pytest.mark.parametrize("balance", [None, {"total_kg": 1.3, "cg_x_m": -0.09}])
def test_a_moved_battery_moves_the_balance_by_its_moment(balance):
    data = source_of("trainer") | {"balance": balance}
    total_kg, before_m = weighed(data)
    moved = move_part(data, "battery", Vec(0.05, 0, 0))
    pack_kg = entity_of(moved, "battery")["mass"]["kg"]
    assert weighed(moved)[0] == approx(total_kg)
    assert weighed(moved)[1] - before_m == approx([0.05 * pack_kg / total_kg, 0, 0], abs=1e-9)


@pytest.mark.parametrize("name", AIRCRAFT.names())
def test_a_new_mass_keeps_the_balance(name):
    data = source_of(name)
    total_kg = 1.3 * loaded_kg(checked(data))
    heavier = set_total_mass(data, total_kg)
    assert loaded_kg(checked(heavier)) == approx(total_kg)
    assert weighed(heavier)[1] == approx(weighed(data)[1], abs=1e-9)


@pytest.mark.parametrize("name", ["trainer", "glider", "flying-wing", "twin", "sport", "warbird"])
def test_a_new_span_is_met_and_every_part_keeps_its_parents(name):
    data = source_of(name)
    kept, wanted_m = copy.deepcopy(data), 1.25 * span_m(data)
    longer = set_span(data, wanted_m)
    assert span_m(longer) == approx(wanted_m)
    before, after = (assemble(checked(each), 0) for each in (data, longer))
    assert [p.part.parents for p in after] == [p.part.parents for p in before]
    assert weighed(longer)[0] > weighed(data)[0]
    assert data == kept


def test_what_sits_on_a_wing_follows_it():
    data = source_of("trainer")
    wing = entity_of(data, "wing")
    wing["surface"] |= {"sweep_deg": 45, "dihedral_deg": 0}
    wing["mass"]["inertia_kg_m2"] = [0.005, 0.001, 0.006]
    pod = {"id": "pod", "parent": "wing", "mirror": True, "position_m": [-0.4, -0.35, -0.05]}
    data["entities"].append(pod)
    longer = scale_span(data, 2)
    assert entity_of(longer, "pod")["position_m"] == approx([-0.75, -0.7, -0.05])
    assert entity_of(longer, "wing")["mass"]["kg"] == approx(0.26)
    assert entity_of(longer, "wing")["mass"]["inertia_kg_m2"] == approx([0.04, 0.002, 0.042])
    assert entity_of(longer, "tailplane") == entity_of(data, "tailplane")
    moved = move_part(data, "wing", Vec(0.1, 0.02, 0))
    assert entity_of(moved, "pod")["position_m"] == approx([-0.3, -0.37, -0.05])


@pytest.mark.parametrize(("name", "words"), [("racing-quad", "no wing"), ("jet", "tables")])
def test_a_span_that_would_mean_nothing_is_refused(name, words):
    with pytest.raises(InputError, match=words):
        scale_span(source_of(name), 1.1)


def test_a_traced_wing_stretches_with_its_hinge_and_keeps_its_chords():
    data = source_of("trainer")
    surface = entity_of(data, "wing")["surface"]
    for key in ("tip_chord_m", "sweep_deg"):
        surface.pop(key, None)
    surface["outline"] = [[0, 0], [0.7, 0.1], [1, 0.4], [1, 0.9], [0, 1]]
    surface["hinge"] = [[0, 0.8], [1, 0.7]]
    longer = set_span(data, 1.5 * span_m(data))
    before, after = (
        next(p.panel for p in assemble(checked(each), 0) if p.entity.id == "wing")
        for each in (data, longer)
    )
    assert span_m(longer) == approx(1.5 * span_m(data))
    assert after.area_m2() == approx(before.area_m2() * after.span_m / before.span_m)
    assert after.hinge_m == before.hinge_m
    for out, back in ((0.7, 0), (1, 0), (1, 1)):
        assert after.point(out, back).x == approx(before.point(out, back).x)
