import numpy as np
import pytest
from pytest import approx

from aircraft.edits.balance import balance_with_battery, centre_of_gravity_m
from aircraft.edits.parts import remove_part
from aircraft.edits.templates import from_template
from aircraft.edits.values import checked, entity_of
from aircraft.importing.importer import import_file
from aircraft.mass_names import is_called
from aircraft.spawn import loaded_kg
from engine.analysis.report import inspect_aircraft
from engine.hangar.equipping import GEARS, equip, equips
from tests.aircraft.importing import designs as d
from tests.support import Flight

SECTIONS = d.section(0, 0.2, dihedral=3), d.section(0.7, 0.2)
WING = d.wing("Wing", *SECTIONS, Type="MAINWING", Inertia=d.tags(Volume_Mass=0.3))


@pytest.fixture
def design(tmp_path):
    def read(*masses):
        text = d.plane(d.tags(Inertia="".join(masses)), d.BODY, WING, d.TAIL, d.FIN)
        if not masses:
            text = d.model(d.FUSELAGE, d.VSP_WING, d.VSP_TAIL)
        (tmp_path / "a.xml").write_text(text)
        return import_file(tmp_path / "a.xml").content

    return read


def weighed(motor_x=-0.27):
    return (
        d.point_mass("Motor and Prop", 0.1, (motor_x, 0, 0)),
        d.point_mass("Battery", 0.25, (-0.1, 0, 0)),
        d.point_mass("Landing Gear", 0.08, (0, 0, -0.12)),
        d.point_mass("Radio", 0.15, (-0.05, 0, 0)),
    )


@pytest.mark.parametrize("gear", GEARS)
@pytest.mark.parametrize("masses", [weighed(), ()], ids=["weighed", "guessed"])
def test_an_import_takes_off_at_its_own_weight_and_balance(design, masses, gear):
    bare = design(*masses)
    ready = equip(equip(bare, gear), "motor")
    bundle = checked(ready)
    assert not any(equips(bundle, kind) for kind in ("motor", "battery", *GEARS))
    assert loaded_kg(bundle) == approx(loaded_kg(checked(bare)), rel=1e-5)
    assert centre_of_gravity_m(ready).x == approx(centre_of_gravity_m(bare).x, abs=1e-5)
    flight = Flight(bundle, {"mode": "ground"})
    assert flight.fly(1)["height_m"] < 0.3
    assert flight.fly(3.5, throttle=1, pitch=0.25)["height_m"] > 3


def test_named_masses_become_the_motor_and_the_pack_and_the_inertia_stays(design):
    bare = design(*weighed())
    ready = equip(equip(bare, "motor"), GEARS[0])
    assert {e["id"] for e in ready["entities"]} - {e["id"] for e in bare["entities"]} == {
        "nose-wheel",
        "main-wheel",
    }
    motor, pack = entity_of(ready, "Motor and Prop"), entity_of(ready, "Battery")
    assert (motor["position_m"], motor["mass"]["kg"]) == ([0.27, 0, 0], 0.1) and "motor" in motor
    assert pack["battery"]["cells"] * 3.7 * pack["battery"]["capacity_mah"] == approx(32500, 0.05)
    before, after = (np.diag(inspect_aircraft(checked(e)).inertia_kg_m2) for e in (bare, ready))
    assert after == approx(before, rel=0.03)


def test_a_motor_that_is_weighed_inside_the_tail_pushes_from_behind_it(design):
    ready = equip(design(*weighed(motor_x=0.25)), "motor")
    assert entity_of(ready, "Motor and Prop")["position_m"][0] < -0.8


def test_a_motor_adds_its_weight_to_an_aircraft_that_was_built_part_by_part():
    bare = remove_part(remove_part(from_template("trainer"), "motor"), "battery")
    ready = equip(bare, "motor")
    added_kg = sum(entity_of(ready, name)["mass"]["kg"] for name in ("motor", "battery"))
    assert loaded_kg(checked(ready)) == approx(loaded_kg(checked(bare)) + added_kg)
    assert centre_of_gravity_m(ready).x == approx(centre_of_gravity_m(bare).x, abs=1e-5)


def test_a_motor_suits_the_pack_that_is_there():
    def volts_kv(cells):
        bare = remove_part(from_template("trainer"), "motor")
        entity_of(bare, "battery")["battery"] = {"cells": cells, "capacity_mah": 2000}
        return cells * entity_of(equip(bare, "motor"), "motor")["motor"]["kv"]

    assert volts_kv(6) == approx(volts_kv(3), rel=0.06)


@pytest.mark.parametrize(("masses", "name"), [(weighed(), "Battery"), ((), "ballast")])
def test_with_no_pack_a_bare_mass_slides_to_balance_it(design, masses, name):
    bare = design(*masses)
    wanted_m = centre_of_gravity_m(bare).x - 0.01
    moved = balance_with_battery(bare, wanted_m)
    assert centre_of_gravity_m(moved).x == approx(wanted_m)
    assert [e["id"] for e in moved["entities"] if e not in bare["entities"]] == [name]


def test_a_name_tells_a_part_from_its_accessories():
    assert all(is_called(name, "battery") for name in ("MainBattery_3S", "LiPo 4S", "Akku"))
    assert not any(is_called(name, "battery") for name in ("Rx battery", "Battery tray", "Packet"))
    assert is_called("Motor + ESC", "motor") and not is_called("motor mount", "motor")
