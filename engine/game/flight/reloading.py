"""A flight begins again when its aircraft's file is changed, as in a text editor."""

from dataclasses import dataclass

import esper

from aircraft.bundle import Bundle
from components.base.errors import InputError
from engine.game.flight.notices import complain
from engine.game.shell.assets import Assets
from engine.game.shell.screen import Requests
from engine.game.shell.settings import SettingsFile


@dataclass
class WatchedFile:
    """That of whichever aircraft is chosen in the settings."""

    assets: Assets
    settings: SettingsFile
    bundle: Bundle
    """As it was last read."""
    problem: str = ""
    has_changed: bool = False
    """That is why the flight's turn has ended."""


class ReloadProcessor(esper.Processor):
    """A change ends the flight's turn in the loop, for the game to begin another."""

    def process(self, elapsed_s: float) -> None:
        for flight, (file, requests) in esper.get_components(WatchedFile, Requests):
            name = file.settings.now.flight.aircraft
            try:
                bundle = file.assets.bundle(name)
            except InputError:
                continue
            if (problem := file.assets.problem_with(name)) != file.problem:
                file.problem = problem
                complain(flight, problem and f"Not reloaded. {problem}")
            if bundle is not file.bundle and not requests.wants_switch:
                file.bundle, file.has_changed, requests.wants_switch = bundle, True, True
