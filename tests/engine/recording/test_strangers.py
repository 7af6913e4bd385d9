"""Files whose checksums are right and whose contents no recorder wrote."""

import struct
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
import zstandard

from components.base.errors import InputError
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import seek, simulation_for
from engine.recording.resimulation.verify import verify
from engine.recording.storage import packing
from engine.recording.summary import summarise
from engine.sim.simulation import hash_state
from tests.engine.recording.flights import rewritten, with_header

MAGIC = b"\x89MCAP0\r\n"


@pytest.mark.parametrize("data", [b"", b"time,height\n", MAGIC, MAGIC + b"\x06" + b"\xff" * 60])
def test_another_kind_of_file_is_refused(tmp_path, data):
    (tmp_path / "a.mcap").write_bytes(data)
    for read in (Recording.open, summarise):
        with pytest.raises(InputError, match="not a Propwash recording"):
            read(tmp_path / "a.mcap")


@pytest.mark.parametrize("claimed", [1000, 2**28, 2**60])
@pytest.mark.parametrize("is_sized", [False, True])
def test_a_chunk_that_would_swell_is_never_unpacked(tmp_path, claimed, is_sized):
    packer = zstandard.ZstdCompressor(1).compressobj(2**28 if is_sized else -1)
    packed = b"".join(packer.compress(bytes(2**20)) for _ in range(2**8)) + packer.flush()
    body = struct.pack("<16xQII4sQ", claimed, 0, 4, b"zstd", len(packed)) + packed
    (tmp_path / "a.mcap").write_bytes(MAGIC + struct.pack("<BQ", 6, len(body)) + body)
    tracemalloc.start()
    with pytest.raises(InputError):
        Recording.open(tmp_path / "a.mcap")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def wing_of(header):
    return next(part["surface"] for part in header["designs"][0]["entities"] if part["surface"])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda h: h.update(format=99, novelty=1), "newer than this program"),
        (lambda h: h.update(roster=[0] * 501), "at most 500"),
        (lambda h: h.update(roster=[1]), "lacks one of its aircraft"),
        (lambda h: h.update(roster=[0, 0]), "not of its own aircraft"),
        (lambda h: h["layout"].update(rotors=[]), "not of its own aircraft"),
        (lambda h: h["layout"]["pieces"][1].update(part=999), "not of its own aircraft"),
        (lambda h: h["layout"].update(pieces=[0] * 30_000), "at most 20000 pieces"),
        (lambda h: h["layout"]["readings"].append("=1+1"), "impossible names"),
        (lambda h: h.update(seed=[0] * 10**6), "more than a recording can hold"),
        (lambda h: wing_of(h).update(airfoil="../bundles/trainer"), "not in the library"),
        (
            lambda h: h["field"].update(height_map={"file": "a.png", "width_m": 99, "range_m": 9}),
            "not inside it",
        ),
    ],
)
def test_a_made_up_header_is_refused_with_its_cause(crash, tmp_path, change, complaint):
    with pytest.raises(InputError, match=complaint):
        Recording.open(with_header(crash, tmp_path / "a.mcap", change))


@pytest.mark.parametrize("value", [np.nan, np.inf, 3e38, 0.0])
def test_a_track_holds_only_numbers_that_can_be_drawn(crash, tmp_path, value):
    dtype = Recording.open(crash).layout.dtype
    records = np.full(30 * dtype.itemsize // 4, value, np.float32).view(dtype)
    block = packing.pack_frames(range(124, 244, 4), records)
    recording = Recording.open(
        rewritten(crash, tmp_path / "a.mcap", "/track", lambda _: block, 124)
    )
    frame = recording.frame_at(1.51)
    assert frame.pose(0).datum_m == (0, 0, 0) and set(frame.readings().values()) == {0}
    assert np.abs(recording.series(["height_m"])["height_m"]).max() < 100
    assert verify(recording).differs_at_s == pytest.approx(124 / 120)


def test_a_block_that_will_not_unpack_ends_the_recording_when_it_is_met(crash, tmp_path):
    path = rewritten(crash, tmp_path / "a.mcap", "/track", lambda data: data[:200], step=364)
    recording = Recording.open(path)
    assert recording.frame_at(3.5).time_s == recording.seconds == 3
    assert "damaged after 3.0 s" in recording.damage


@pytest.mark.parametrize("topic", ["/controls", "/track", "/events", "/snapshot"])
def test_scrambled_messages_give_only_plain_answers(crash, tmp_path, topic):
    dice = np.random.default_rng(8)

    def scramble(data):
        if dice.random() < 0.7:
            return data
        at = dice.integers(min(len(data), dice.choice([20, 10**6])))
        return [None, data[:at], data[:at] + dice.bytes(2) + data[at + 2 :]][dice.integers(3)]

    problems = []
    for _ in range(6):
        with suppress(InputError):
            recording = Recording.open(rewritten(crash, tmp_path / "a.mcap", topic, scramble))
            for at_s in (9.1, 0.3, 4.4):
                assert np.isfinite(recording.frame_at(at_s).record["poses"]).all()
                assert np.isfinite(recording.sticks_at(at_s)).all()
            problems.append(verify(recording).problem)
    assert any(problems)


def with_state(crash, path, change, step=600):
    def edit(data):
        words = np.frombuffer(data[16:], np.int64).copy()
        change(words)
        return hash_state(words.tobytes()).encode() + words.tobytes()

    return Recording.open(rewritten(crash, path, "/snapshot", edit, step))


@pytest.mark.parametrize("value", [np.nan, -np.inf, 1e300])
def test_a_snapshot_of_impossible_numbers_is_never_restored(crash, tmp_path, value):
    simulation = simulation_for(Recording.open(crash))
    before = simulation.state_hash()
    for word in np.random.default_rng(1).choice(len(simulation.snapshot()) // 8, 5):
        recording = with_state(
            crash, tmp_path / "a.mcap", lambda words, at=word: words.view(float).put(at, value)
        )
        with pytest.raises(InputError, match=r"snapshot at 5\.00 s is damaged"):
            seek(simulation, recording, 610)
        assert simulation.state_hash() == before


def test_a_snapshot_of_wild_but_possible_numbers_flies_or_is_refused(crash, tmp_path):
    dice, simulation, flown = np.random.default_rng(2), simulation_for(Recording.open(crash)), 0

    def unsettle(words):
        numbers = words.view(float)
        floats = np.flatnonzero(np.isfinite(numbers) & (np.abs(numbers) > 1e-200))
        numbers[dice.choice(floats, 25)] = dice.choice([0, 1e-300, -1, 1e6, -1e12, 1e12], 25)

    for _ in range(6):
        with suppress(InputError):
            seek(simulation, with_state(crash, tmp_path / "a.mcap", unsettle), 720)
            flown += simulation.step_count == 720
    assert flown > 2
