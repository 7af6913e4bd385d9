import json

import pytest

from aircraft.catalogue.items import KINDS, load_catalogue
from aircraft.catalogue.swapping import kinds_for, swap
from aircraft.edits.geometry import set_span
from aircraft.edits.parts import remove_part
from aircraft.edits.values import checked
from aircraft.spawn import loaded_kg
from components.base.errors import InputError
from tests.support import entity_of, source_of


@pytest.fixture
def find():
    return load_catalogue().find


def mass_kg(source):
    return loaded_kg(checked(source))


def test_every_item_fits_keeps_the_place_and_is_counted_once():
    catalogue, tried = load_catalogue(), set()
    assert catalogue.problems == ()
    for name in ("trainer", "racing-quad"):
        source = source_of(name)
        for item in set(catalogue.items) - tried:
            entities = checked(source).entities
            if entity := next((e for e in entities if item.kind in kinds_for(e)), None):
                once = swap(source, entity.id, item)
                assert entity_of(once, entity.id)["position_m"] == list(entity.position_m)
                assert mass_kg(swap(once, entity.id, item)) == pytest.approx(mass_kg(once))
                tried.add(item)
    assert tried == set(catalogue.items)
    assert {item.kind for item in tried} == set(KINDS)
    assert {item.provenance.status for item in tried} == {"estimated"}


def test_a_pack_changes_the_mass_by_the_difference_even_when_weighed(find):
    source = source_of("trainer")
    weighed = source | {"balance": {"total_kg": mass_kg(source)}}
    swapped = swap(weighed, "battery", find("battery", "3S 3000 mAh"))
    assert mass_kg(swapped) == pytest.approx(mass_kg(source) + 0.25 - 0.19)


def test_a_motor_and_its_propeller_weigh_their_sum_in_either_order(find):
    items = [find("motor", "2207, 1750 kv"), find("propeller", "6x4 electric")]
    for first, second in (items, items[::-1]):
        source = swap(swap(source_of("racing-quad"), "rear-motor", first), "rear-motor", second)
        motor = entity_of(source, "rear-motor")
        assert motor["mass"]["kg"] == pytest.approx(first.kg + second.kg)
        assert motor["propeller"] == {"diameter_in": 6, "pitch_in": 4, "spin": "ccw"}


def test_a_servo_is_part_of_its_surfaces_mass(find):
    source = swap(source_of("trainer"), "wing", find("servo", "17 g mini"))
    assert entity_of(source, "wing")["mass"]["kg"] == pytest.approx(0.13 - 0.009 + 0.017)
    source = swap(set_span(source, 2), "wing", find("servo", "17 g mini"))
    before_kg = mass_kg(source)
    source = swap(source, "wing", find("servo", "5 g sub-micro"), control=0)
    assert mass_kg(source) == pytest.approx(before_kg - 2 * 0.012)
    assert checked(source).entities[1].surface.controls[0].servo.seconds_per_60_deg == 0.11
    with pytest.raises(InputError, match="has no servo"):
        swap(source, "radio", find("servo", "17 g mini"))


def test_a_pack_that_shares_the_fuselages_entity_leaves_the_fuselage(find):
    source = remove_part(source_of("trainer"), "battery")
    entity_of(source, "fuselage").update(
        mass={"kg": 0.55}, battery={"cells": 3, "capacity_mah": 2200}
    )
    swapped = swap(source, "fuselage", find("battery", "3S 2200 mAh"))
    assert entity_of(swapped, "fuselage")["mass"] == {"kg": pytest.approx(0.55, abs=0.005)}


def test_the_user_extends_and_overrides_and_a_bad_file_hides_nothing(home):
    folder = home / "catalogue"
    folder.mkdir(parents=True)
    pack = {"name": "3S 2200 mAh", "kg": 0.171, "battery": {"cells": 3, "capacity_mah": 2200}}
    items = [pack, pack | {"name": "Mine"}]
    (folder / "mine.json").write_text(json.dumps({"format": 1, "items": items}), "utf-16")
    (folder / "bad.json").write_text(json.dumps({"format": 1, "items": [pack | {"camera": {}}]}))
    catalogue = load_catalogue()
    assert [catalogue.find("battery", item["name"]).kg for item in items] == [0.171, 0.171]
    (problem,) = catalogue.problems
    assert "bad.json: key 'items[0]': should have just one of" in problem
