import subprocess
import sys
import tempfile

import pytest

from components.base.errors import InputError
from components.base.storage.files import write_atomically
from components.base.storage.locks import Lock, is_locked
from tests.support import LOCK_HOLDER


def test_a_locked_file_is_not_replaced_by_any_name_until_its_holder_dies(tmp_path):
    (path := tmp_path / "a.mcap").write_text("flight")
    (link := tmp_path / "link").symlink_to(path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", LOCK_HOLDER, path], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(InputError, match="still being written"), write_atomically(link):
            pass
        holder.kill()
    assert path.read_text() == "flight" and not is_locked(path)


def test_a_lock_leaves_no_file_and_needs_no_place_for_one(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Lock(tmp_path / "a"):
        assert is_locked(tmp_path / "a") and not is_locked(tmp_path / "b")
    assert not any(tmp_path.iterdir())

    (tmp_path / "file").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "file"))
    with write_atomically(tmp_path / "a") as file:
        file.write(b"rows")
    assert (tmp_path / "a").read_bytes() == b"rows"
