"""A sitting: what the menu's pages read and change."""

import esper

from engine.game.flight import Flight, Hold
from engine.game.loop import Loop
from engine.game.pages.main import main_page
from engine.game.screen import Screen
from engine.game.settings import SettingsFile
from engine.schedule import Schedule
from engine.world import World
from systems.render.menu.state import Menu
from systems.render.picture import Picture


class Game:
    def __init__(self, loop: Loop, settings: SettingsFile, flight: Flight) -> None:
        self.loop, self.settings, self.flight = loop, settings, flight
        self.menu = Menu()

    def quit(self) -> None:
        self.loop.window.close()

    def show_menu(self, drawing: Schedule) -> bool:
        """Returns whether the player went back to the flight."""
        live = self.flight.picture
        if self.flight.stirred_s is not None and not live.is_wrecked:
            self.flight.pause(Hold.PLAYER)
        screen = Screen(World(), Picture(live.name, live.view, "menu", live.frame, menu=self.menu))
        with screen.world:
            drawing._replace(input=_MenuProcessor(self, screen)).install()
        self.menu.open(main_page(self))
        is_back = self.loop.run(screen)
        self.menu.close()
        self.settings.save()
        return is_back


class _MenuProcessor(esper.Processor):
    def __init__(self, game: Game, screen: Screen) -> None:
        self._game, self._screen = game, screen

    def process(self, elapsed_s: float) -> None:
        loop, menu = self._game.loop, self._game.menu
        menu.size = (loop.window.aspect, 1.0)
        menu.update(loop.menu_input, elapsed_s)
        loop.keys.take_presses()
        self._screen.wants_switch = menu.page is None
