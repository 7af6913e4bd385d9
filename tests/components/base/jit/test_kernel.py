import os
import shutil
import subprocess
import sys

import pytest

from components.base.jit.kernel import kernel
from tests.support import ROOT

CALLER = """
from components.base.jit.kernel import entry
from components.callee import answer

@entry
def ask() -> float:
    return answer()
"""
CALLEE = """
from components.base.jit.kernel import kernel

@kernel
def answer() -> float:
    return {}
"""
SCRIPT = "from components.caller import ask; print(bool(ask.fetch()), ask())"


def test_a_change_to_a_called_file_or_a_damaged_cache_is_compiled_again(tmp_path):
    shutil.copytree(ROOT / "components/base", tmp_path / "components/base")
    (tmp_path / "components/__init__.py").touch()
    (tmp_path / "components/caller.py").write_text(CALLER)

    def ask(answer):
        (tmp_path / "components/callee.py").write_text(CALLEE.format(answer))
        variables = {"PROPWASH_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | variables).split()

    assert ask(1.0) == [b"False", b"1.0"]
    assert ask(1.0) == [b"True", b"1.0"]
    assert ask(2.0) == [b"False", b"2.0"]
    for path in (tmp_path / "cache").rglob("*.zst"):
        data = bytearray(path.read_bytes())
        data[len(data) // 2 : len(data) // 2 + 64] = bytes(64)
        path.write_bytes(data)
    assert ask(2.0) == [b"False", b"2.0"]
    assert ask(2.0) == [b"True", b"2.0"]


def test_a_kernel_outside_the_hashed_files_is_refused():
    with pytest.raises(TypeError, match="keys the cache"):
        kernel(lambda: 1.0)
