"""The edits that add, remove, balance and mix."""

import copy
from contextlib import suppress

import pytest

from aircraft.assembly import assemble
from aircraft.edits.balance import balance_with_battery, balance_with_weight, centre_of_gravity_m
from aircraft.edits.controller import fit_controller
from aircraft.edits.geometry import scale_span
from aircraft.edits.mixers import set_mixer
from aircraft.edits.parts import (
    add_component,
    add_part,
    copy_part,
    family,
    free_id,
    mirror_part,
    remove_component,
    remove_part,
    rename_part,
)
from aircraft.edits.templates import PART_KINDS, TEMPLATES, from_template
from aircraft.edits.values import checked
from aircraft.entity import Entity
from aircraft.registry import AIRCRAFT
from aircraft.spawn import loaded_kg
from components.base.component import all_components
from components.base.errors import InputError
from components.base.math.vectors import Vec
from engine.analysis.bench import Bench
from engine.analysis.report import inspect_aircraft
from tests.support import entity_of, source_of


def names(source):
    return [placed.part.name for placed in assemble(checked(source), 0)]


def mass_kg(source):
    return loaded_kg(checked(source))


def mixes(source, name):
    return [control["mix"] for control in entity_of(source, name)["surface"].get("controls", [])]


@pytest.mark.parametrize("kind", TEMPLATES)
def test_a_template_has_nothing_to_warn_of_whatever_the_user_has_saved(kind, home):
    (home / "aircraft").mkdir(parents=True)
    (home / "aircraft" / f"{TEMPLATES[kind]}.json").write_text("{")
    assert inspect_aircraft(checked(from_template(kind))).warnings == []


def test_every_kind_of_part_and_component_can_be_added_and_taken_off():
    trainer = source_of("trainer")
    others = {"id", "position_m", "rotation_deg", "parent", "mirror", "fitted"}
    assert set(all_components()) == set(Entity.model_fields) - others
    for kind in PART_KINDS:
        added = add_part(trainer, kind, "fuselage")
        assert mass_kg(added) > mass_kg(trainer)
        assert remove_part(added, free_id(trainer, kind)) == trainer
    for key in all_components():
        added = add_component(trainer, "radio", key)
        assert getattr(checked(added).entities[6], key) is not None
        checked(remove_component(added, "radio", key))


@pytest.mark.parametrize("name", ["glider", "twin", "tiltrotor", "racing-quad"])
def test_any_part_can_be_renamed_copied_mirrored_and_removed(name):
    source = source_of(name) | {"balance": {"total_kg": 2}}
    untouched = copy.deepcopy(source)
    for entity in source["entities"]:
        part = entity["id"]
        renamed = rename_part(source, part, "other")
        assert len(names(renamed)) == len(names(source))
        assert rename_part(renamed, "other", part) == source
        copied = copy_part(source, part)
        assert mass_kg(copied) > 2
        assert mass_kg(remove_part(copied, free_id(source, part))) == pytest.approx(2)
        for mirrored in (True, False):
            changed = source
            with suppress(InputError):
                changed = mirror_part(source, part, mirrored)
            checked(changed)
        if not entity.get("battery"):
            assert mass_kg(remove_part(source, part)) < 2
    assert source == untouched


def test_what_hangs_from_a_part_goes_with_it():
    tiltrotor = source_of("tiltrotor")
    assert family(tiltrotor, "wing") == ["wing", "nacelle", "front-motor"]
    removed = remove_part(tiltrotor, "wing")
    assert not {"nacelle.left", "front-motor.right"} & set(names(removed))
    assert "wing.surface.airfoil" not in removed["provenance"]
    copied = copy_part(tiltrotor, "nacelle", Vec(0.0, 0.2, 0.0))
    assert entity_of(copied, "front-motor-2")["parent"] == "nacelle-2"
    assert entity_of(copied, "front-motor-2")["position_m"][1] == pytest.approx(0.47)
    single = mirror_part(tiltrotor, "nacelle", False)
    assert "front-motor" in names(single)
    assert names(mirror_part(single, "nacelle")) == names(tiltrotor)


def test_references_follow_a_new_name():
    source = source_of("flying-wing")
    entity_of(source, "motor")["motor"]["battery"] = "battery"
    entity_of(source, "radio")["parent"] = "wing.left"
    source = rename_part(rename_part(source, "wing", "main"), "battery", "pack")
    assert entity_of(source, "winglet")["surface"]["continues"] == "main"
    assert entity_of(source, "radio")["parent"] == "main.left"
    assert entity_of(source, "motor")["motor"]["battery"] == "pack"
    assert "main.surface.airfoil" in source["provenance"]
    with pytest.raises(InputError, match="taken"):
        rename_part(source, "pack", "main")


@pytest.mark.parametrize("name", AIRCRAFT.bundled_paths())
def test_the_centre_of_gravity_is_the_simulations(name):
    source = source_of(name)
    body = Bench(checked(source)).tunnel.body
    assert centre_of_gravity_m(source) == pytest.approx(body.cg_m, abs=1e-6)


@pytest.mark.parametrize("by_m", [0.01, -0.015])
def test_the_battery_or_lead_sets_the_balance(by_m):
    trainer = source_of("trainer") | {"balance": {"total_kg": 1.3}}
    wanted_m = centre_of_gravity_m(trainer).x + by_m
    slid = balance_with_battery(trainer, wanted_m)
    leaded = balance_with_weight(trainer, wanted_m)
    for balanced in (slid, leaded):
        assert centre_of_gravity_m(balanced).x == pytest.approx(wanted_m, abs=1e-7)
    assert mass_kg(slid) == pytest.approx(1.3)
    lead = leaded["entities"][-1]
    assert lead["id"] == ("nose-weight" if by_m > 0 else "tail-weight")
    assert lead["mass"]["kg"] == pytest.approx(1.3 * by_m / (lead["position_m"][0] - wanted_m))
    other_way = balance_with_weight(leaded, wanted_m - 2 * by_m)
    assert lead["id"] not in names(other_way)


def test_a_balance_out_of_reach_is_refused():
    with pytest.raises(InputError, match="can only balance it between"):
        balance_with_battery(source_of("trainer"), 0.05)
    with pytest.raises(InputError, match="no sensible weight"):
        balance_with_weight(source_of("trainer"), 0.3)
    with pytest.raises(InputError, match="no battery"):
        balance_with_battery(source_of("glider"), -0.07)


def bare(name):
    source = source_of(name)
    for entity in source["entities"]:
        entity.get("surface", {}).pop("controls", None)
    return source


def reshaped(name, part, **surface):
    source = bare(name)
    entity_of(source, part)["surface"] |= surface
    return source


def canard():
    source = bare("trainer")
    entity_of(source, "tailplane")["position_m"] = [0.4, 0, 0]
    return source


def biplane():
    source = bare("trainer")
    wing = entity_of(source, "wing")
    lower = {"id": "lower", "position_m": [-0.03, 0, 0.15], "parent": "fuselage"}
    source["entities"].append(wing | lower | {"surface": wing["surface"] | {"span_m": 0.55}})
    return source


def test_a_biplanes_smaller_wing_is_a_wing_and_not_a_tail():
    mixed = set_mixer(biplane(), "conventional")
    assert mixes(mixed, "lower") == mixes(mixed, "wing") == [{"roll": -1}]
    lower = entity_of(scale_span(biplane(), 1.2), "lower")
    assert lower["surface"]["span_m"] == pytest.approx(0.66)


def twin_fins():
    source = bare("trainer")
    entity_of(source, "fin").update(mirror=True, position_m=[-0.62, 0.2, -0.025])
    return source


@pytest.mark.parametrize(
    ("source", "mixer", "sticks"),
    [
        (bare("trainer"), "conventional", "roll pitch yaw"),
        (canard(), "conventional", "roll pitch yaw"),
        (twin_fins(), "rudder-only", "pitch yaw steer"),
        (bare("glider"), "v-tail", "roll pitch yaw"),
        (reshaped("glider", "tail", dihedral_deg=-38), "v-tail", "roll pitch yaw"),
        (source_of("glider"), "rudder-only", "pitch yaw steer"),
        (source_of("trainer"), "rudder-only", "pitch yaw steer"),
        (bare("flying-wing"), "elevons", "roll pitch"),
        (bare("trainer"), "tailerons", "roll pitch"),
        (bare("trainer"), "flaperons", "roll"),
    ],
)
def test_a_mixer_makes_each_stick_work_the_right_way(source, mixer, sticks):
    mixed = set_mixer(source, mixer)
    found = inspect_aircraft(checked(mixed), 14, 3).derivatives
    powers = {"roll": "Cl_roll", "pitch": "Cm_pitch", "yaw": "Cn_yaw", "steer": "Cn_roll"}
    assert all(found[powers[stick]] > 0.003 for stick in sticks.split())
    assert set_mixer(mixed, mixer) == mixed


def test_mixers_undo_each_other_and_say_what_is_missing():
    trainer = source_of("trainer")
    drooped = set_mixer(trainer, "flaperons")
    assert mixes(drooped, "wing") == [{"roll": -1, "flaps": 0.5}]
    assert set_mixer(drooped, "conventional") == trainer
    assert mixes(set_mixer(trainer, "rudder-only"), "wing") == []
    twin = checked(set_mixer(source_of("twin"), "differential-thrust"))
    motors = [placed for placed in assemble(twin, 0) if placed.entity.motor]
    assert [p.entity.motor.mix.yaw * p.part.origin_m.y < 0 for p in motors] == [True, True]
    for mixer, cause in (("v-tail", "no V-tail"), ("differential-thrust", "no motor out")):
        with pytest.raises(InputError, match=cause):
            set_mixer(trainer, mixer)


def test_a_flight_controller_is_fitted_once_and_taken_out():
    tiltrotor, trainer = source_of("tiltrotor"), source_of("trainer")
    assert fit_controller(tiltrotor, True) == tiltrotor
    fitted = fit_controller(trainer, True)
    assert checked(fitted).entities[0].flight_controller
    assert fit_controller(fitted, False) == trainer
