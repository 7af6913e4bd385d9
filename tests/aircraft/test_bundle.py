import json

import pytest

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from tests.support import entity_of, source_of


def rename(place, old, new):
    place[new] = place.pop(old)


def wing(source):
    return entity_of(source, "wing")["surface"]


MISTAKES = {
    "key": (
        lambda s: rename(wing(s), "span_m", "span"),
        ["entity 'wing'", "'surface.span'", "'span_m'"],
    ),
    "component": (
        lambda s: rename(entity_of(s, "fuselage"), "hull", "hul"),
        ["entity 'fuselage'", "'hul'", "'hull'"],
    ),
    "channel": (
        lambda s: rename(wing(s)["controls"][0]["mix"], "roll", "rol"),
        ["entity 'wing'", "'surface.controls[0].mix.rol'", "'roll'"],
    ),
    "airfoil": (lambda s: wing(s).update(airfoil="ClarkY"), ["'surface.airfoil'", "'clark-y'"]),
    "section": (
        lambda s: wing(s).update(airfoil={"stall": 12}),
        ["'surface.airfoil.stall'", "'stall_deg'"],
    ),
    "parent": (
        lambda s: entity_of(s, "fin").update(parent="fusilage"),
        ["entity 'fin'", "'parent'", "'fuselage'"],
    ),
    "word": (
        lambda s: entity_of(s, "motor")["propeller"].update(style="slowfly"),
        ["'propeller.style'", "'slow-fly'"],
    ),
    "negative": (lambda s: wing(s).update(span_m=-1), ["'surface.span_m'", "greater", "not -1"]),
    "text": (lambda s: wing(s).update(span_m="0,7"), ["'surface.span_m'", "a number", "'0,7'"]),
    "flag": (lambda s: wing(s).update(span_m=True), ["'surface.span_m'", "True"]),
    "missing": (lambda s: wing(s).pop("root_chord_m"), ["'surface.root_chord_m'", "missing"]),
    "short": (lambda s: entity_of(s, "fin").update(position_m=[1, 2]), ["'position_m[2]'"]),
    "twice": (lambda s: entity_of(s, "fin").update(id="wing"), ["entity 'wing'", "used twice"]),
    "no pack": (
        lambda s: entity_of(s, "battery").pop("battery"),
        ["entity 'motor'", "no power"],
    ),
    "circle": (
        lambda s: (
            entity_of(s, "fin").update(parent="radio"),
            entity_of(s, "radio").update(parent="fin"),
        ),
        ["entity 'fin'", "circle"],
    ),
    "balance": (lambda s: s.update(balance={"cg_x_m": 2}), ["'balance.cg_x_m'", "too far"]),
    "newer": (lambda s: s.update(format=2), ["'format'", "newer"]),
}


@pytest.mark.parametrize(("spoil", "expected"), MISTAKES.values(), ids=MISTAKES)
def test_a_wrong_bundle_gets_one_message_with_its_place(tmp_path, spoil, expected):
    source, path = source_of("trainer"), tmp_path / "mine.json"
    spoil(source)
    path.write_text(json.dumps(source))
    with pytest.raises(InputError) as caught:
        load_bundle(path)
    message = str(caught.value)
    assert message.startswith(f"{path}: ") and "\n" not in message
    assert [words for words in expected if words not in message] == []


def test_an_unknown_aircraft_gets_the_nearest_name():
    with pytest.raises(InputError, match="Did you mean 'trainer'"):
        load_bundle("traner")


def test_a_self_contained_bundle_names_no_airfoil_and_reads_back_the_same():
    whole = load_bundle("trainer").self_contained()
    text = whole.model_dump_json()
    assert "clark-y" not in text
    assert Bundle.parse(json.loads(text), "copy") == whole
