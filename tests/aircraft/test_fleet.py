import pytest

from aircraft.shelf import AIRCRAFT
from aircraft.spawn import load_bundle
from tests.support import source_of


@pytest.mark.parametrize("name", AIRCRAFT.names())
def test_every_value_has_a_provenance(name):
    """An entity's own entry covers all of its values but those with a more specific one."""
    entities = {entity["id"]: entity for entity in source_of(name)["entities"]}
    provenance = load_bundle(name).provenance
    assert set(entities) <= set(provenance)
    for label, source in provenance.items():
        assert source.note, f"{label} doesn't say where it came from"
        place = source_of(name) | entities
        for key in label.split("."):
            assert key in place, f"{label} names nothing in the bundle"
            place = place[key]
