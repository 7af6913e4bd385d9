import numpy as np
import pytest
from mcap.reader import make_reader
from pytest import approx

from components.base.errors import InputError
from engine.recording import verify as verifier
from engine.recording.reader import Recording
from engine.recording.writer import Recorder, new_recording_path
from tests.support import Flight


def recorded(path, seconds=12, close=True):
    flight = Flight("trainer", {"height_m": 25})
    recorder = Recorder(path, flight.simulation)
    for chunk in range(seconds * 12 + 1):
        controls = flight.controls._replace(pitch=-0.3 * (chunk > 36), roll=0.1)
        recorder.append(flight.simulation.run(np.tile(controls, (10, 1))))
    if close:
        recorder.close()
    return flight.simulation, recorder


def test_it_plays_and_verifies_to_the_last_step(tmp_path):
    simulation, recorder = recorded(tmp_path / "a.mcap")
    recording = Recording.open(recorder.path)
    assert (recording.seconds, recording.damage) == (simulation.time_s, None)
    assert recording.frame_at(99).record == simulation.frame().record
    assert "crash" in {event.kind for event in recording.events}
    assert verifier.verify(recording) == (simulation.state_hash(), None)


def test_frames_between_those_of_the_track_are_blended(tmp_path):
    recording = Recording.open(recorded(tmp_path / "a.mcap", 1)[1].path)
    before, between, after = (
        recording.frame_at(t).pose(0).position_m for t in (0.5, 31 / 60, 16 / 30)
    )
    assert between == approx((before + after) / 2, abs=1e-5) and between != before


def test_it_is_an_indexed_mcap_file(tmp_path):
    with recorded(tmp_path / "a.mcap")[1].path.open("rb") as file:
        found = make_reader(file).iter_messages(topics=["/snapshot"])
        assert [message.log_time // 10**9 for _, _, message in found] == [0, 5, 10, 12]


def test_a_file_that_was_never_closed_has_all_but_its_last_second(tmp_path):
    simulation, recorder = recorded(tmp_path / "a.mcap", close=False)
    recording = Recording.open(recorder.path)
    recorder.close()
    assert recording.seconds >= simulation.time_s - 1 and "cut short" in recording.damage


@pytest.mark.parametrize(
    "spoil", [lambda d, at: d[:at], lambda d, at: d[:at] + bytes(64) + d[at + 64 :]]
)
def test_a_damaged_file_plays_up_to_the_damage(tmp_path, spoil):
    path = recorded(tmp_path / "a.mcap")[1].path
    data = path.read_bytes()
    path.write_bytes(spoil(data, len(data) // 2))
    recording = Recording.open(path)
    assert 1 <= recording.seconds < 12
    assert "damaged" in verifier.verify(recording).problem


def test_changed_controls_are_found_out(tmp_path):
    recording = Recording.open(recorded(tmp_path / "a.mcap")[1].path)
    recording.controls[300, 0, 3] = 1
    assert "between 0.00 s and 5.00 s" in verifier.verify(recording).problem


def test_other_physics_plays_but_is_not_verified(tmp_path, monkeypatch):
    recording = Recording.open(recorded(tmp_path / "a.mcap", 1)[1].path)
    monkeypatch.setattr(verifier, "PHYSICS_VERSION", 99)
    assert "can't be verified" in verifier.verify(recording).problem


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "a.mcap").write_text("time,height\n")
    with pytest.raises(InputError, match="not a Propwash recording"):
        Recording.open(tmp_path / "a.mcap")


def test_automatic_names_stay_in_the_folder_and_never_repeat(home):
    first = recorded(new_recording_path("../../x"), 0)[1].path
    second = new_recording_path("../../x")
    assert first.parent == second.parent == home / "recordings" and first != second
