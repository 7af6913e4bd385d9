"""Recorded flights, and ways to rewrite their files with the `mcap` package."""

import numpy as np
import orjson
from mcap.reader import make_reader
from mcap.writer import Writer

from engine.recording.format import RECORDING_FORMAT
from engine.recording.storage.envelopes import unwrap, wrap
from engine.recording.writer import Recorder
from tests.support import Flight


def recorded(path, seconds=12, close=True):
    """A trainer that is pushed into the ground after three seconds."""
    flight = Flight("trainer", {"height_m": 25})
    recorder = Recorder(path, flight.simulation)
    for chunk in range(seconds * 12 + 1):
        controls = flight.controls._replace(pitch=-0.3 * (chunk > 36), roll=0.1)
        recorder.append(flight.simulation.run(np.tile(controls, (10, 1))))
    if close:
        recorder.close()
    return flight.simulation, recorder


def rewritten(source, path, topic, change, step=None, **options):
    """With `change` made to that topic's data, or only at `step`. Every checksum is right."""
    with source.open("rb") as old, path.open("wb") as new:
        writer, channels = Writer(new, **options), {}
        writer.start()
        for _, channel, message in make_reader(old).iter_messages(log_time_order=False):
            name, data = channel.topic, message.data
            if name not in channels:
                channels[name] = writer.register_channel(name, channel.message_encoding, 0)
            if name == topic and step in (None, message.sequence):
                data = _changed(name, data, change)
            if data is not None:
                writer.add_message(channels[name], message.log_time, data, 0, message.sequence)
        writer.finish()
    return path


def _changed(topic, message, change):
    if topic in ("/header", "/events"):
        return change(message)
    data = change(unwrap(topic, message, RECORDING_FORMAT))
    return None if data is None else wrap(topic, data)


def with_header(source, path, change):
    def edit(data):
        header = orjson.loads(data)
        change(header)
        return orjson.dumps(header)

    return rewritten(source, path, "/header", edit)
