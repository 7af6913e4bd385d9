"""The page that follows an error. It needs no scenery and no processor, since they may be why."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from engine.game.shell.loop import Loop
from systems.render.menu.card import Card, Facts
from systems.render.menu.rows import Page, Row
from systems.render.menu.state import Menu
from systems.render.menu.view import MenuView
from systems.render.ui.shapes import Plate

_FRAME_S = 1 / 30
_DEAF_S = 1.0  # or a key that was meant for the flight would put it away unread
_BACKGROUND = (0.10, 0.15, 0.23, 1.0)


class ErrorPage:
    def __init__(self, loop: Loop) -> None:
        self.menu, self._loop = Menu(), loop

    def open(self, rows: Callable[[], Sequence[Row]], facts: Facts) -> None:
        """It is on the screen, alone, once this has returned."""
        window = self._loop.window
        window.clear()
        Plate(window.screen, (-50, -50, 100, 100), _BACKGROUND)
        self._view = MenuView(window.screen)
        self.menu.open(Page("An error", rows, Card(lambda: facts)))
        window.title = "Propwash - error"
        for _ in range(2):  # a frame is only shown when the next one starts
            self._make_frame(is_deaf=True)

    def wait(self) -> None:
        """Until it is closed, or the window is."""
        opened_s = time.monotonic()
        while self.menu.page and not self._loop.window.is_closing:
            self._make_frame(is_deaf=time.monotonic() < opened_s + _DEAF_S)
            time.sleep(_FRAME_S)

    def _make_frame(self, is_deaf: bool) -> None:
        loop, window, heard = self._loop, self._loop.window, self._loop.menu_input
        window.poll()
        with suppress(Exception):  # the keys and the mouse will do, if this is what failed
            loop.controllers.poll(_FRAME_S)
        if is_deaf:
            heard.end_frame()
        window.fit(loop.settings.now.graphics)
        heard.pointer, self.menu.size = window.pointer, window.size
        self.menu.update(heard, _FRAME_S)
        heard.end_frame()
        loop.keys.take_presses()
        self._view.show(self.menu, _FRAME_S)
        window.draw()
