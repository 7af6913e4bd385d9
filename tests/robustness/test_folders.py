"""Two copies of the game in one folder, and a folder that can't be written."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from components.base.errors import InputError
from components.base.storage import folders
from engine.game.flight.recorder import FlightRecorder
from engine.game.shell.settings import SettingsFile
from engine.hangar.workbench import Workbench
from engine.recording.library import new_recording_path
from engine.recording.reader import Recording
from engine.recording.writer import Recorder
from systems.input.controls_file import SetupFile
from tests.components.base.jit.test_units import SCRIPT, lay_out
from tests.support import ROOT, Flight, propwash


def test_each_copy_keeps_its_own_changes_to_the_settings():
    one, other = SettingsFile(), SettingsFile()
    for file, key, value in (
        (one, "sound.volume", 0.1),
        (other, "sound.variometer", "on"),
        (one, "flight.field", "mesa"),
        (other, "flight.field", "coast"),
        (one, "flight.damage", False),
    ):
        file.change(key, value)
        file.save()
    now = SettingsFile().now
    assert (now.sound.volume, now.sound.variometer) == (0.1, "on")
    assert (now.flight.field, now.flight.damage) == ("coast", False)


def test_no_calibration_is_lost_when_copies_save_at_once():
    files = [SetupFile() for _ in range(8)]
    for number, file in enumerate(files, 1):
        file.change(profiles={f"Pad {number}": {"channels": {"roll": {"axis": number}}}})
    with ThreadPoolExecutor(len(files)) as threads:
        list(threads.map(SetupFile.save, files))
    files[3].change(profiles={})
    files[3].save()
    axes = [profile.channels["roll"].axis for profile in SetupFile().now.profiles.values()]
    assert sorted(axes) == [1, 2, 3, 5, 6, 7, 8]


def test_changes_that_clash_leave_a_file_that_can_be_read():
    for file, action in ((SetupFile(), "view"), (SetupFile(), "rewind")):
        file.change(keys={action: ["j"]})
        file.save()
    assert (SetupFile().problem, SetupFile().now.keys) == ("", {"rewind": ("j",)})


def test_what_a_newer_copy_saved_meanwhile_is_not_written_over(home):
    file = SettingsFile()
    home.mkdir()
    (home / "settings.json").write_text('{"format": 2}')
    file.change("sound.volume", 0.1)
    file.save()
    assert (home / "settings.bad-1.json").read_text() == '{"format": 2}' and file.problem


def test_flights_that_begin_in_the_same_second_have_their_own_files():
    assert len({new_recording_path("Trainer") for _ in range(5)}) == 5


def test_a_recording_in_progress_is_not_replaced(tmp_path):
    first = Recorder(tmp_path / "a.mcap", Flight("trainer").simulation)
    with pytest.raises(InputError, match="is still being written"):
        Recorder(tmp_path / "a.mcap", Flight("glider").simulation)
    first.close()
    assert Recording.open(first.path).bundles[0].name == "Trainer"


@pytest.fixture
def nowhere(tmp_path, monkeypatch):
    """A folder beneath a plain file, which not even root can make."""
    (tmp_path / "file").touch()
    monkeypatch.setenv("PROPWASH_HOME", str(tmp_path / "file/home"))
    return tmp_path / "file/home"


def test_with_no_home_each_thing_that_is_not_kept_says_so(nowhere):
    settings, controls, bench = SettingsFile(), SetupFile(), Workbench("trainer")
    settings.change("sound.volume", 0.1)
    controls.change(stick_mode=1)
    settings.save()
    controls.save()
    bench.replace(bench.source | {"name": "Mine"})
    recorder = FlightRecorder(Flight("trainer").simulation, "Trainer", None)
    recorder.begin()
    recorder.end(is_worth_keeping=True)
    for problem in (settings.problem, controls.problem, bench.save_error, recorder.problem):
        assert str(nowhere) in problem and "can't be written" in problem
    assert "trainer" in json.loads(propwash("list", "--json").stdout)["aircraft"]


def test_a_user_who_has_no_home_gets_a_folder_for_now(monkeypatch, capsys):
    def fail(*_):
        raise RuntimeError("Could not determine home directory.")

    monkeypatch.setenv("PROPWASH_HOME", "")
    monkeypatch.setattr("platformdirs.user_data_dir", fail)
    assert folders.user_folder().is_dir() and folders.user_folder() == folders.user_folder()
    assert capsys.readouterr().err.count("There is no home folder") == 1


def test_the_kernel_cache_may_be_shared_cut_short_or_out_of_reach(tmp_path, nowhere):
    lay_out(tmp_path)
    (temporary := tmp_path / "temporary").mkdir()

    def ask(cache):
        env = os.environ | {"PROPWASH_CACHE": str(cache), "TMPDIR": str(temporary)}
        env["PYTHONPATH"] = str(ROOT)
        command = [sys.executable, "-c", SCRIPT]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.stdout.endswith("11.0\n"), done.stderr
        return done.stderr

    with ThreadPoolExecutor() as threads:
        *shared, warning = threads.map(ask, (tmp_path / "cache", tmp_path / "cache", nowhere))
    assert shared == ["", ""] and warning.count("can't be written") == 1
    assert not any(temporary.iterdir())
    code, *_ = tmp_path.glob("cache/**/*.zst")
    code.write_bytes(code.read_bytes()[:100])
    assert ask(tmp_path / "cache") == ""
