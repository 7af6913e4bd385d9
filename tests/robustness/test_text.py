"""What a user calls things is shown as it is, and is never obeyed."""

import csv
import json
import os

import pytest

from systems.render.graphics.entity import Entity
from systems.render.hangar.widgets import literal
from systems.render.ui.text import Label
from tests.support import propwash, source_of

VISIBLE = r"=1+1 $\x^$ [b]<b> a##b %s%n {0}"
NAME = f"{VISIBLE} \x1b[2J\x01red\x01\x00\u202e"


@pytest.fixture
def aircraft(tmp_path):
    """It has that name, and so has its fin, which has a servo and a warning."""
    source = source_of("trainer") | {"name": NAME}
    fin = next(entity for entity in source["entities"] if entity["id"] == "fin")
    fin["surface"]["controls"][0]["mix"] = {"yaw": -1}
    (path := tmp_path / "a.json").write_text(json.dumps(source).replace('"fin"', json.dumps(NAME)))
    return path


def test_in_a_terminal(aircraft):
    shown = propwash("inspect", aircraft).stdout
    assert shown.count(VISIBLE) == 3 and shown.replace("\n", "").isprintable()


def test_in_a_file_name_that_is_not_unicode(home):
    (home / "aircraft").mkdir(parents=True)
    (home / "aircraft" / os.fsdecode(b"caf\xe9.json")).write_text("{}")
    assert any("caf" in name for name in json.loads(propwash("list", "--json").stdout)["aircraft"])


def test_in_a_sweeps_table_and_plot(aircraft, tmp_path):
    values = json.dumps([NAME, "@x"])[1:-1]
    out, plot = tmp_path / "a.csv", tmp_path / "a.svg"
    options = ("--vary", f"name={values}", "-o", out, "--plot", plot, "--jobs", 1)
    done = propwash("sweep", "--aircraft", aircraft, *options)
    assert done.returncode == 0, done.stderr
    with out.open(newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == [f"'{NAME}", "'@x"]
    assert r"$\x^$" in plot.read_text()


def test_on_the_screen():
    Label(screen := Entity(), (0, 0), 0.02).say(NAME)
    shown = screen.find("**/+TextNode").node().text
    assert shown.startswith(VISIBLE) and shown.isprintable()
    assert "##" not in literal("###" + NAME) and literal(NAME).isprintable()
