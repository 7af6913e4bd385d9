"""Bundles, scenarios and fields as people really save them."""

import json
import re

import pytest

from aircraft.bundle import Bundle
from aircraft.registry import AIRCRAFT
from components.base.errors import InputError
from components.world.field import FlyingField
from engine.sim.registry import SCENARIOS
from engine.sim.scenario import Scenario
from scenery.registry import FIELDS
from tests.support import lump, rig

FILES = [
    (model, registry.find(name))
    for model, registry in ((Bundle, AIRCRAFT), (Scenario, SCENARIOS), (FlyingField, FIELDS))
    for name in registry.names()
]


@pytest.mark.parametrize(("model", "path"), FILES, ids=[path.stem for _, path in FILES])
def test_capitals_comments_and_utf_16_change_nothing(model, path, tmp_path):
    text = json.dumps(json.loads(path.read_text()), indent="\t")
    text = re.sub(
        r'"\w+":|"(c?cw|air|ground|free|rate|metal|light|grass)"', lambda m: m[0].upper(), text
    )
    text = "// mine\n" + re.sub(r"\n\t*[]}]", lambda m: ", /* last */" + m[0], text)
    (tmp_path / "saved.json").write_text(text, "utf-16", newline="\r\n")
    found, clean = (model.read(p).model_dump_json() for p in (tmp_path / "saved.json", path))
    assert found.lower() == clean.lower()


def test_what_is_ambiguous_is_named(tmp_path):
    with pytest.raises(InputError, match="two letter cases"):
        rig(lump(MASS={"kg": 2}))
    (tmp_path / "comma.json").write_text('{"format": 1, "balance": {"total_kg": 1,5}}')
    with pytest.raises(InputError, match="decimal point"):
        Bundle.read(tmp_path / "comma.json")


def test_a_name_is_found_in_any_letter_case():
    assert AIRCRAFT.find("Trainer") == AIRCRAFT.find("trainer")
