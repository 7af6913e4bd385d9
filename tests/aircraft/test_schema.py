import json

import pytest
from jsonschema import Draft202012Validator
from typer.testing import CliRunner

from aircraft.bundle import Bundle
from aircraft.entity import Entity
from aircraft.form_fields import describe
from aircraft.reference import generated
from aircraft.registry import AIRCRAFT
from aircraft.schema import bundle_schema
from aircraft.spawn import load_bundle
from aircraft.value_paths import json_of
from components.base.errors import InputError
from components.gear.wheel import Wheel
from components.propulsion.battery import Battery
from engine.cli.commands import app
from tests.support import entity_of, shared, source_of


@pytest.fixture(scope="module")
def complaints():
    schema = bundle_schema()
    Draft202012Validator.check_schema(schema)
    return lambda data: [error.message for error in Draft202012Validator(schema).iter_errors(data)]


def test_the_schema_and_the_reference_are_current():
    for path, text in generated().items():
        is_current = path.read_text(encoding="utf-8") == text
        assert is_current, "Run `uv run python -m aircraft.reference`."


def test_the_command_prints_the_schema():
    assert json.loads(CliRunner().invoke(app, ["schema"]).output) == bundle_schema()


@pytest.mark.parametrize("name", AIRCRAFT.bundled_paths())
def test_a_bundled_aircraft_validates(name, complaints):
    assert complaints(source_of(name)) == []


def test_an_export_validates(complaints):
    assert complaints(json_of(load_bundle("flying-wing").self_contained())) == []


@pytest.mark.parametrize("name", ["minimal-trainer", "minimal-quad"])
def test_an_example_validates(name, complaints):
    assert complaints(json.loads(shared(f"examples/{name}.json").read_text())) == []


def test_short_forms_pass_both_the_schema_and_the_model(complaints):
    source = source_of("tiltrotor") | {"$schema": "bundle.schema.json", "credit": "Somebody"}
    source["provenance"]["wing"] = "sourced"
    rows = [[-5, -0.3, 0.02, 0], [0, 0.2, 0.01, 0], [10, 1.1, 0.03, 0]]
    entity_of(source, "wing")["surface"]["airfoil"] = rows
    entity_of(source, "tailplane")["surface"]["airfoil"] = {"points": rows}
    entity_of(source, "fin")["mirror"] = False
    entity_of(source, "fuselage")["flight_controller"]["mode"] = "position-hold"
    assert complaints(source) == []
    assert Bundle.parse(source, "it").credit == {"name": "Somebody"}


def test_links_to_other_files_validate(complaints):
    source = source_of("trainer")
    entity_of(source, "motor").update(motor="2205.json", propeller={"from": "10x7", "spin": "cw"})
    entity_of(source, "wing")["surface"]["airfoil"] = "mh60"
    assert complaints(source) == []


@pytest.mark.parametrize(
    ("part", "component", "wrong"),
    [
        ("wing", "surface", {"span": 1}),
        ("wing", "surface", {"span_m": -1}),
        ("wing", "surface", {"airfoil": {"cd0": -1}}),
        ("battery", "battery", {"cells": 0}),
        ("motor", "propeller", {"spin": "left"}),
    ],
)
def test_a_mistake_fails_both(part, component, wrong, complaints):
    source = source_of("trainer")
    entity_of(source, part)[component] |= wrong
    assert complaints(source)
    with pytest.raises(InputError):
        Bundle.parse(source, "it")


def test_a_field_is_described_with_its_unit_range_default_and_help():
    fields = {key.key: key for model in (Battery, Wheel, Entity) for key in describe(model)}
    cells, cutoff = fields["cells"], fields["cutoff_v_per_cell"]
    assert (cells.shape[:3], cells.is_required, cells.help) == (
        ("whole", 1, 200),
        True,
        "In series.",
    )
    assert (cutoff.label, cutoff.unit, cutoff.default) == ("Cutoff", "V", 3.2)
    assert [fields[key].unit for key in ("spring_n_m", "damping_n_s_m")] == ["N/m", "N s/m"]
    assert fields["wheel"].shape.model is Wheel
    assert [member.kind for member in fields["position_m"].shape.members] == ["number"] * 3
