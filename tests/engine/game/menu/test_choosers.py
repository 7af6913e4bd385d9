import json
from types import SimpleNamespace

from aircraft.edits.templates import from_template
from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from engine.game.menu.pages.choosers import _Chooser


def test_aircraft_of_one_name_show_their_files(home):
    (home / "aircraft").mkdir(parents=True)
    (home / "aircraft" / "mine.json").write_text(json.dumps(from_template("glider", "Glider")))
    now = SimpleNamespace(flight=SimpleNamespace(aircraft="trainer"))
    game = SimpleNamespace(settings=SimpleNamespace(now=now))
    rows = _Chooser(game, "aircraft", AIRCRAFT, load_bundle).rows()
    assert {(row.label, row.value) for row in rows if row.value} == {
        ("Glider", "glider"),
        ("Glider", "mine"),
        ("Trainer", "Chosen"),
    }
