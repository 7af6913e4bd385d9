import pytest

from aircraft.bundle import Bundle
from components.base.errors import InputError
from components.world.field import FlyingField
from engine.game.shell.settings import Settings
from engine.lessons.challenge import Challenge
from engine.sim.scenario import Scenario
from systems.input.controls_file import Setup


@pytest.mark.parametrize("model", [Bundle, FlyingField, Scenario, Challenge, Settings, Setup])
def test_a_newer_format_is_the_complaint_and_not_its_new_keys(model):
    with pytest.raises(InputError, match="format 99 is newer than this program's 1"):
        model.parse({"novelty": 1, "format": 99}, "file")
    with pytest.raises(InputError, match="'novelty': unknown key"):
        model.parse({"novelty": 1, "format": 1}, "file")
