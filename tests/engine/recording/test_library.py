import os
import subprocess
import sys

import pytest
from hypothesis import given, strategies

from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from components.base.storage.folders import safe_name
from engine.recording import clips, library
from tests.support import LOCK_HOLDER, propwash

STAMP = "2026-01-31-120000-0a1b2c"


def make(folder, name, age_days=1):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.mcap"
    path.write_bytes(name.encode().ljust(100))
    os.utime(path, (changed_s := path.stat().st_mtime - 86400 * age_days, changed_s))
    return path


def test_the_cap_takes_the_oldest_but_none_that_is_kept_or_being_written():
    kept = make(library.kept_folder(), "ancient", 99)
    paths = [make(library.automatic_folder(), f"{STAMP}-day-{age}", age) for age in range(5)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", LOCK_HOLDER, paths[4]], **pipes) as other_game:
        other_game.stdout.readline()
        library.tidy(cap_bytes=300)
        assert [path.exists() for path in paths] == [True, True, False, False, True]
        for change in (library.delete, lambda path: library.keep(path, "x")):
            with pytest.raises(InputError, match="still being recorded"):
                change(paths[4])
    library.tidy(cap_bytes=0)
    assert [path.exists() for path in paths] == [True, False, False, False, False]
    assert kept.exists()


def test_the_cap_spares_the_latest_and_all_that_the_user_named_and_says_what_it_took(capsys):
    folder = library.automatic_folder()
    old = library.new_recording_path("Trainer")
    propwash("run", "trainer", "dive", "--seconds", 0.1, "--record", old)
    renamed = old.with_stem(f"{old.stem}-best-landing")
    renamed.write_bytes(old.read_bytes())
    for path in (old, renamed):
        os.utime(path, (0, 0))
    spared = {renamed, make(folder, "maiden flight", 9), make(folder, f"{STAMP}-match", 1)}
    library.tidy(cap_bytes=10)
    assert set(folder.iterdir()) == spared
    assert "Removed the oldest 1 " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "stem"),
    [
        ("../x", "x"),
        ("C:\\x", "C x"),
        ("CON", "_CON"),
        ("lpt1.txt", "_lpt1.txt"),
        ("Console", "Console"),
        ("..", "flight"),
        ("Été 1.5\n", "Été 1.5"),
    ],
)
def test_a_name_stays_in_the_folder(typed, stem):
    kept = library.keep(make(library.automatic_folder(), "a"), typed)
    assert kept == library.kept_folder() / f"{stem}.mcap"
    assert [flight.path for flight in library.flights_in(library.kept_folder())] == [kept]


@given(strategies.text(max_size=300))
def test_any_name_is_one_that_a_file_can_have(name):
    safe = safe_name(name, "flight")
    assert 0 < len(safe.encode()) < 220
    assert safe.isprintable()
    assert safe == safe.strip(". ")
    assert not set(safe) & set('<>:"/\\|?*')


def test_keeping_replaces_nothing_takes_the_clip_along_and_leaves_a_friends_file(tmp_path):
    mine, friends = make(library.automatic_folder(), "mine"), make(tmp_path, "friends")
    clips.mark_clip(mine, (1.0, 2.0))
    first, second = library.keep(mine, "Loop"), library.keep(friends, "loop")
    assert (first.name, second.name) == ("Loop.mcap", "loop-2.mcap")
    assert (mine.exists(), friends.exists()) == (False, True)
    renamed = library.keep(first, "LOOP")
    assert (renamed.name, renamed.read_bytes().strip()) == ("LOOP.mcap", b"mine")
    assert clips.clip_of(renamed) == (1, 2)


@pytest.mark.parametrize("name", ["trainer", "racing-quad", "tiltrotor", "warbird", "jet"])
def test_a_saved_aircraft_is_the_same_and_hides_no_other(name):
    bundle, before = load_bundle(name).self_contained(), AIRCRAFT.paths()
    paths = [library.save_aircraft(bundle) for _ in range(2)]
    assert AIRCRAFT.paths() == before | {path.stem: path for path in paths}
    assert len(AIRCRAFT.paths()) == len(before) + 2
    assert load_bundle(paths[0].stem) == bundle
