"""Loading the physics beside the window, which stays alive if that means compiling it."""

import gc
import os
import sys
from threading import Event, Thread

from engine.game.shell.drawing import Drawing
from engine.game.shell.loop import Loop
from engine.game.shell.screen import Screen
from engine.sim.compiling import compiled_share, load_physics
from engine.sim.world import World
from systems.input.actions import Action
from systems.render.picture import Banner, Picture

_FRAME_S = 0.2  # drawing any faster would take the processor from the compiler
_YOUNG_OBJECTS = 2000
_DETAIL = "This happens once, after an install or an update."


class Loading:
    def __init__(self) -> None:
        self.is_over = False
        self._is_compiling = Event()
        self._error: BaseException | None = None
        self._thread = Thread(target=self._load, name="physics", daemon=True)
        self._thread.start()

    def _load(self) -> None:
        try:
            load_physics(self._is_compiling.set)
        except BaseException as error:
            self._error = error

    def wait(self, loop: Loop, drawing: Drawing, name: str) -> None:
        screen = Screen(World(), Picture(name, "pilot", "loading", legend=(("Esc", "quit"),)))
        screen.draw_with(drawing)
        while self._thread.is_alive():
            loop.window.poll()
            if Action.MENU in loop.keys.take_presses() or loop.window.is_closing:
                _leave_at_once()
            if self._is_compiling.is_set():
                title = f"Compiling the physics: {compiled_share():.0%}"
                screen.picture.state, screen.picture.banner = "compiling", Banner(title, _DETAIL)
            screen.process(0.0)
            loop.window.draw()
            loop.controllers.poll(_FRAME_S)  # SDL starts here, once there is something to see
            loop.menu_input.end_frame()
            self._thread.join(_FRAME_S)
        loop.keys.take_focus_loss()
        # What there is by now stays for good, so the collections in flight can be small and often.
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)
        if self._error:
            raise self._error
        self.is_over = True


def _leave_at_once() -> None:
    """numba can't be stopped, and would crash if Python shut down around it."""
    sys.stderr.flush()
    os._exit(0)
