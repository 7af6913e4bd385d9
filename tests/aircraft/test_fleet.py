import pytest

from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from tests.support import source_of

NO_MEASUREMENTS = {"id", "parent", "mirror", "paint"}


def unmarked(values, labels, prefix=""):
    """A label covers everything beneath it."""
    for key, value in values.items():
        if key in NO_MEASUREMENTS or prefix + key in labels:
            continue
        if isinstance(value, dict):
            yield from unmarked(value, labels, f"{prefix}{key}.")
        else:
            yield prefix + key


@pytest.mark.parametrize("name", AIRCRAFT.names())
def test_every_value_is_marked_as_sourced_calculated_or_estimated(name):
    entities = {entity["id"]: entity for entity in source_of(name)["entities"]}
    provenance = load_bundle(name).provenance
    assert list(unmarked(entities, provenance)) == []
    for label, source in provenance.items():
        assert source.note, f"{label} doesn't say where it came from"
        assert label.split(".")[0] in source_of(name) | entities, f"{label} names nothing"


def test_no_two_aircraft_share_a_livery():
    paints = [str(source_of(name)["entities"][0]["paint"]) for name in AIRCRAFT.names()]
    assert len(set(paints)) == len(paints)
