import os
import re
import subprocess
import sys

import pytest

from tests.support import ROOT

SHARED = """
from typing import NamedTuple
import numpy
import shelf.knobs
from components.base.jit.kernel import arithmetic, kernel, subroutine
from components.base.tables import Row

GAIN = 2.0
CURVE = numpy.ones(3000)

class TankRow(Row):
    level: float = 5.0

class OtherRow(Row):
    level: float = 7.0

@arithmetic
class Pair(NamedTuple):
    left: float
    right: float

    def __neg__(self):
        return Pair(-self.left, -self.right)

@kernel
def doubled(value: float) -> float:
    return GAIN * value * CURVE[1500] * shelf.knobs.SCALE  # a comment

@subroutine
def scaled(tank: TankRow) -> float:
    return doubled(tank.level)

@subroutine
def turned(value: float) -> float:
    return (-Pair(value, 1.0)).left

@subroutine
def fill(tank: TankRow) -> None:
    tank.level += 1.0

def complain():
    return "a message"
"""
ENTRY = """
from components.base.jit.entry import entry
from shared import TankRow, fill, scaled, turned

@entry
def ask(tank: TankRow) -> float:
    fill(tank)
    return scaled(tank) + turned(1.0)
"""
SCRIPT = """
from components.base.jit.units import missing_units
from door import TankRow, ask
print(*sorted(unit.__name__ for unit in missing_units([ask.unit])), ask(TankRow()))
"""


def lay_out(folder):
    (folder / "shelf").mkdir()
    for name, text in (("door", ENTRY), ("shared", SHARED), ("shelf/knobs", "SCALE = 1.0")):
        (folder / f"{name}.py").write_text(text)


def asking(folder):
    """Gives what had to be compiled, and then the answer."""
    lay_out(folder)
    variables = {"PROPWASH_CACHE": str(folder / "cache"), "PYTHONPATH": str(ROOT)}

    def ask(old="", new=""):
        assert old in SHARED
        (folder / "shared.py").write_text(SHARED.replace(old, new, 1))
        command = [sys.executable, "-B", "-c", SCRIPT]
        output = subprocess.check_output(command, cwd=folder, env=os.environ | variables, text=True)
        return output.strip()

    return ask


def test_an_edit_compiles_just_the_units_that_use_what_changed(tmp_path):
    ask = asking(tmp_path)
    assert ask() == "ask fill scaled turned 11.0"
    assert ask("GAIN = 2.0", "GAIN = 3.0") == "scaled 17.0"
    assert ask("GAIN * value", "GAIN + value") == "scaled 7.0"
    assert ask("ones(3000)", "ones(3000); CURVE[1500] = 2") == "scaled 23.0"
    assert ask("Pair(-self.left", "Pair(self.left") == "turned 13.0"
    assert ask("+= 1.0", "+= 2.0") == "fill 13.0"
    assert ask("    level", "    full: float = 0.0\n    level") == "ask fill scaled 11.0"
    (tmp_path / "shelf/knobs.py").write_text("SCALE = 0.5")
    assert ask() == "scaled 5.0"


def test_a_field_that_grows_moves_those_after_it(tmp_path):
    ask = asking(tmp_path)
    row = "class TankRow(Row):\n"
    grown = "class Size(NamedTuple):\n    a: float = 0.0\n{}\n" + row + "    size: Size = Size()\n"
    assert ask(row, grown.format("")) == "ask fill scaled turned 11.0"
    assert ask(row, grown.format("    b: float = 0.0")) == "ask fill scaled 11.0"


def test_comments_messages_and_what_is_not_used_compile_nothing(tmp_path):
    ask = asking(tmp_path)
    ask()
    assert ask("# a comment", "# another\n\n\n") == "11.0"
    assert ask("    tank.level +=", '    """A docstring."""\n    tank.level +=') == "11.0"
    assert ask("a message", "another") == "11.0"
    assert ask("= 7.0", "= 7.0\n    depth: float = 0.0") == "11.0"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("print(tank.level)", "fill is compiled, so it can't print"),
        ("levels = [tank.level]", "fill is compiled, so it can't allocate"),
        ("complain()", "fill calls complain, which therefore needs @kernel"),
    ],
)
def test_a_slip_is_refused_with_its_line(tmp_path, capfd, line, complaint):
    with pytest.raises(subprocess.CalledProcessError):
        asking(tmp_path)("tank.level += 1.0", line)
    assert re.search(rf"shared\.py:\d+: {complaint}", capfd.readouterr().err.splitlines()[-1])


def test_a_damaged_cache_is_compiled_again(tmp_path):
    ask = asking(tmp_path)
    first = ask()
    for path in (tmp_path / "cache").rglob("*.zst"):
        data = bytearray(path.read_bytes())
        data[len(data) // 2 : len(data) // 2 + 16] = bytes(16)
        path.write_bytes(data)
    assert ask() == first
    assert ask() == "11.0"


def test_one_file_has_all_the_uses_of_numbas_private_names():
    private = re.compile(r"numba\.(core|cpython|np)\b|\._getvalue|_nrt")
    sources = (
        path for top in ("components", "systems", "engine") for path in (ROOT / top).rglob("*.py")
    )
    assert [path.name for path in sources if private.search(path.read_text("utf-8"))] == [
        "numba_private.py"
    ]
