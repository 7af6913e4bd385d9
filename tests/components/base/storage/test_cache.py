import os

import pytest

from components.base.storage.cache import Cache

CACHE = Cache("pictures", most_files=3)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPWASH_CACHE", str(tmp_path))
    return tmp_path / "pictures"


def test_only_its_own_files_are_pruned(folder):
    own = [folder / name for name in ("a.jpg", "0123456789abcdef.npy", "2019/b.jpg")]
    for path in own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("A photograph")
        os.utime(path, (0, 0))
    for number in range(6):
        CACHE.store(str(number), b"pixels")
        for path in folder.iterdir():
            os.utime(path, (0, path.stat().st_mtime - 1))
    assert [bool(CACHE.load(str(number))) for number in range(6)] == [False] * 3 + [True] * 3
    assert all(path.read_text() == "A photograph" for path in own)


def test_damage_anywhere_is_never_taken_for_the_contents(folder):
    data = bytes(range(256)) + os.urandom(200)
    CACHE.store("key", data)
    [path] = folder.iterdir()
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert CACHE.load("key") is None
