import json

import pytest

from aircraft.edits.values import set_value
from components.base.errors import InputError
from engine.game.shell.flight_setup import Library
from engine.game.shell.settings import Choices
from tests.support import source_of


def test_the_library_follows_a_file_and_keeps_the_last_good_one(home):
    library, path = Library(), home / "aircraft" / "trainer.json"
    bundled = library.setup(Choices())
    assert library.setup(Choices()) is bundled
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(source_of("trainer") | {"name": "Mine"}))
    mine = library.setup(Choices())
    assert mine.bundle.name == "Mine"
    path.write_text(json.dumps(set_value(source_of("trainer"), "wing.span_m", -1)))
    assert library.setup(Choices()) is mine
    assert "key 'surface.span_m'" in library.problem_with("trainer")
    with pytest.raises(InputError, match="span_m"):
        Library().bundle("trainer")
    path.unlink()
    assert (library.setup(Choices()), library.problem_with("trainer")) == (bundled, "")
