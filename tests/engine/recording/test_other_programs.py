"""What PlotJuggler's and Foxglove's loaders ask of a file, as their source has it."""

import base64
import json
from pathlib import Path

import pytest
from mcap.reader import make_reader

from components.flight.event import Event
from engine.recording.export import export
from engine.recording.format import RECORDING_FORMAT, Header, Topic
from engine.recording.reader import Recording
from engine.recording.storage.envelopes import schema_of
from tests.support import ROOT

TYPES = {"object": dict, "array": list, "string": str, "number": int | float, "boolean": bool}
OLD = [
    Path(__file__).with_name("samples") / "format-1.mcap",
    ROOT / "tests/released/0.1.0/kept/Match as host.mcap",
    ROOT / "tests/released/0.1.0/kept/Match as guest.mcap",
]


def check(value, schema):
    """Foxglove knows only schemas with one plain type for each key."""
    assert isinstance(value, TYPES[schema["type"]])
    if "contentEncoding" in schema:
        assert schema["contentEncoding"] == "base64" and base64.b64decode(value, validate=True)
    if isinstance(value, list):
        assert schema["items"]["type"] != "array"
        for item in value:
            check(item, schema["items"])
    for key, item in value.items() if "properties" in schema else ():
        check(item, schema["properties"][key])


def check_file(path):
    with path.open("rb") as file:
        reader = make_reader(file, validate_crcs=True)
        summary = reader.get_summary()
        counts = summary.statistics.channel_message_counts
        for channel in summary.channels.values():
            schema = summary.schemas[channel.schema_id]
            assert (channel.message_encoding, schema.encoding) == ("json", "jsonschema")
            assert json.loads(schema.data)["type"] == "object" and counts[channel.id] > 0
        for schema, _, message in reader.iter_messages():
            check(json.loads(message.data), json.loads(schema.data))
    return {channel.topic for channel in summary.channels.values()}


def test_every_message_is_json_that_fits_its_channels_schema(crash):
    assert check_file(crash) == {*Topic, "/telemetry"}


@pytest.mark.parametrize("path", OLD, ids=lambda path: path.stem)
def test_exporting_an_old_recording_gives_them_one_that_has_lost_nothing(path, tmp_path):
    export(old := Recording.open(path), tmp_path / "a.mcap")
    assert "/telemetry" in check_file(tmp_path / "a.mcap")
    new = Recording.open(tmp_path / "a.mcap")
    assert new.header == old.header.model_copy(update={"format": RECORDING_FORMAT})
    assert all(a.record == b.record for a, b in zip(old.frames(), new.frames(), strict=True))
    assert new.events == [event for event in old.events if event.at_s >= old.start_s - 1e-6]
    assert new.sticks_at(1) == old.sticks_at(1)
    assert [new.snapshot(at) for at in old.snapshot_steps] == [
        old.snapshot(at) for at in old.snapshot_steps
    ]


@pytest.mark.parametrize(("topic", "model"), [(Topic.HEADER, Header), (Topic.EVENTS, Event)])
def test_a_schema_has_every_key(topic, model):
    assert json.loads(schema_of(topic, ())[1])["properties"].keys() == model.model_fields.keys()
