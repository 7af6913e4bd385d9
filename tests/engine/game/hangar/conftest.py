import json
from contextlib import closing

import pytest

from tests.engine.game.desktop import Desktop
from tests.engine.game.hangar.builder import Builder


@pytest.fixture
def builder(tmp_path, home):
    home.mkdir()
    settings = {"format": 1, "flight": {"field": "flat"}, "graphics": {"megapixels": 0.1}}
    (home / "settings.json").write_text(json.dumps(settings))
    with closing(Desktop(tmp_path)) as desktop:
        desktop.env["HOME"] = str(tmp_path)
        yield Builder(desktop)
