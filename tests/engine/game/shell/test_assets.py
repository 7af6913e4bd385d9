import json

import pytest

from aircraft.edits.values import set_value
from components.base.errors import InputError
from engine.game.shell.assets import Assets
from engine.game.shell.settings import Choices
from tests.support import source_of


def test_the_assets_follows_a_file_and_keeps_the_last_good_one(home):
    assets, path = Assets(), home / "aircraft" / "trainer.json"
    bundled = assets.setup(Choices())
    assert assets.setup(Choices()) is bundled
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(source_of("trainer") | {"name": "Mine"}))
    mine = assets.setup(Choices())
    assert mine.bundle.name == "Mine"
    path.write_text(json.dumps(set_value(source_of("trainer"), "wing.span_m", -1)))
    assert assets.setup(Choices()) is mine
    assert "key 'surface.span_m'" in assets.problem_with("trainer")
    with pytest.raises(InputError, match="span_m"):
        Assets().bundle("trainer")
    path.unlink()
    assert (assets.setup(Choices()), assets.problem_with("trainer")) == (bundled, "")
