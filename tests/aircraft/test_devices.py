"""Assembly, edits and exports keep slats and the kinds of flap."""

import json

import pytest
from pytest import approx

from aircraft.assembly import assemble
from aircraft.bundle import Bundle
from aircraft.catalogue.items import load_catalogue
from aircraft.catalogue.swapping import kinds_for, swap
from aircraft.edits.geometry import set_span
from aircraft.edits.mixers import set_mixer
from aircraft.edits.parts import copy_part, mirror_part
from aircraft.edits.values import checked, set_value
from aircraft.edits.weights import set_total_mass
from aircraft.spawn import loaded_kg
from aircraft.value_paths import json_of
from components.base.errors import InputError
from systems.render.hud.instruments.lamps import equipment_of
from tests.high_lift import FLAPS, high_lift_source
from tests.support import entity_of, lump, rig


def surface_of(source):
    return entity_of(source, "wing")["surface"]


def test_a_twins_slat_has_its_mix_mirrored():
    source = high_lift_source(slats=[{"mix": FLAPS | {"roll": 0.5}}])
    mixes = [p.panel.slats[0].mix for p in assemble(checked(source), 0) if p.entity.id == "wing"]
    assert [(mix.flaps, mix.roll) for mix in mixes] == [(1, 0.5), (1, -0.5)]


def test_slats_count_toward_the_limit():
    slats = [{"span": [place / 4, (place + 1) / 4]} for place in range(4)]
    surface = {"span_m": 0.5, "root_chord_m": 0.1, "slats": slats}
    wings = [{"id": f"w{n}", "position_m": [n, 0, 0], "surface": surface} for n in range(26)]
    assert len(assemble(rig(lump(), *wings[:25]), 0)) == 26
    with pytest.raises(InputError, match="more than 100 controls, spoilers and slats"):
        assemble(rig(lump(), *wings), 0)


@pytest.mark.parametrize("slats", [[{}], [{"mix": {}}], [{"mix": FLAPS, "travel_deg": 12}]])
def test_an_export_reads_back_the_same(slats):
    bundle = checked(high_lift_source(slats=slats)).self_contained()
    again = Bundle.parse(json.loads(json.dumps(json_of(bundle))), "export")
    assert again.entities == bundle.entities and len(again.entities[1].surface.slats) == 1


@pytest.mark.parametrize(
    "edit",
    [
        lambda source: set_span(source, 2),
        lambda source: set_total_mass(source, 2),
        lambda source: mirror_part(mirror_part(source, "wing", mirrored=False), "wing"),
        lambda source: copy_part(source, "wing"),
    ],
)
def test_edits_keep_the_devices(edit):
    before, after = (checked(s).entities[1] for s in (high_lift_source(), edit(high_lift_source())))
    assert after.surface.slats == before.surface.slats
    assert after.surface.controls == before.surface.controls


def test_a_path_gives_a_fixed_slat_a_mix():
    source = set_value(high_lift_source(), "wing.slats[0].mix", {"aux3": 1})
    assert checked(source).entities[1].surface.slats[0].mix.aux3 == 1


def test_a_slats_mix_is_a_channel_that_the_aircraft_uses():
    def channels(slat):
        bundle = checked(high_lift_source(controls=[], spoilers=[], slats=[slat]))
        return equipment_of(bundle.entities[1].components()).channels

    assert (channels({}), channels({"mix": FLAPS | {"aux3": 1}})) == (set(), {"flaps", "aux3"})


@pytest.mark.parametrize("kind", ["fowler", "split"])
def test_a_mixer_makes_no_aileron_of_a_flap_that_only_goes_down(kind):
    flap = {"mix": FLAPS, "span": [0.1, 0.6], kind: True}
    source = high_lift_source(controls=[flap])
    mixed = surface_of(set_mixer(source, "conventional"))
    assert mixed["controls"] == [flap, {"mix": {"roll": -1}, "span": [0.6, 0.95]}]
    assert mixed["slats"] == surface_of(source)["slats"]
    with pytest.raises(InputError, match="only go down, and leave no room"):
        set_mixer(high_lift_source(controls=[flap | {"span": [0, 1]}]), "conventional")


def test_a_servo_from_the_catalogue_goes_into_all_that_move():
    source, item = high_lift_source(), load_catalogue().find("servo", "17 g mini")
    swapped = swap(source, "wing", item)
    assert list(entity_of(swapped, "wing")["fitted"]) == [f"servo-{n}" for n in (0, 1, 2, 4)]
    assert loaded_kg(checked(swapped)) - loaded_kg(checked(source)) == approx(2 * 4 * 0.008)
    alone = surface_of(swap(source, "wing", item, control=4))
    assert ["servo" in each for each in alone["controls"] + alone["slats"]] == [0, 0, 0, 1]
    for slat, kinds in (({}, []), ({"mix": FLAPS}, ["servo"])):
        bundle = checked(high_lift_source(controls=[], spoilers=[], slats=[slat]))
        assert kinds_for(bundle.entities[1]) == kinds
