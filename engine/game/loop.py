"""The window's life: opening it, pacing its frames, and leaving in good order."""

import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from engine.game.screen import Screen
from engine.game.settings import SettingsFile
from engine.schedule import Schedule
from engine.world import World
from systems.audio.mixer import Mixer
from systems.audio.processor import AudioProcessor
from systems.audio.speaker import Speaker, open_speaker
from systems.input.controllers import Controllers
from systems.input.keyboard import listen, pointer_place
from systems.input.menu_input import listen_for_menus
from systems.render.camera import CameraProcessor
from systems.render.renderer import RenderProcessor
from systems.render.window import Window, open_window

_SHORTEST_FRAME_S = 1 / 250  # for drivers that don't wait for the monitor


class Loop:
    def __init__(self, window: Window, speaker: Speaker | None) -> None:
        self.window = window
        self.settings = SettingsFile()
        self._mixer = Mixer(speaker) if speaker else None
        self.keys = listen(window.app)
        self.menu_input = listen_for_menus(window.app)
        self.controllers = Controllers(self.keys, self.menu_input)
        self._frames = 0
        self._wall_s = self._python_s = 0.0

    def drawing(self, world: World) -> Schedule:
        """The stages that draw that world's field and aircraft. Every screen can share them."""
        mixer = self._mixer
        with world:
            return Schedule(
                camera=CameraProcessor(),
                render=RenderProcessor(self.window),
                audio=AudioProcessor(mixer, lambda: self.settings.now.sound) if mixer else None,
            )

    def run(self, screen: Screen) -> bool:
        """Shows `screen` until it ends, and returns whether the player only switched away."""
        screen.wants_switch = screen.wants_menu = False
        self.controllers.wait_for_release()
        # The first frame compiles shaders, and no flight should have to sit through that.
        self.menu_input.end_frame()
        screen.process(0.0)
        self.window.draw()
        self.window.draw()
        last_s = time.perf_counter()
        while not (screen.is_over or screen.wants_switch or self.window.is_closing):
            started_s = time.perf_counter()
            self.window.poll()
            self.menu_input.pointer = self.window.pointer
            self.controllers.poll(started_s - last_s, pointer_place(self.window.app))
            screen.process(started_s - last_s)
            self.menu_input.end_frame()
            self._python_s += time.perf_counter() - started_s
            self.window.draw()
            time.sleep(max(started_s + _SHORTEST_FRAME_S - time.perf_counter(), 0))
            self._frames += 1
            self._wall_s += time.perf_counter() - started_s
            last_s = started_s
        return not (screen.is_over or self.window.is_closing)

    def pace(self) -> dict[str, float]:
        return {
            "frames_per_s": self._frames / max(self._wall_s, 1e-9),
            "python_ms_per_frame": 1000 * self._python_s / max(self._frames, 1),
        }


@contextmanager
def open_loop(is_timed: bool) -> Iterator[Loop]:
    """Ctrl-C and SIGTERM close the window between two frames, as its own button does."""
    with open_speaker() as speaker, open_window(is_throttled=not is_timed) as window:
        signals = (signal.SIGINT, signal.SIGTERM)
        handlers = [signal.signal(number, lambda *_: window.close()) for number in signals]
        try:
            loop = Loop(window, speaker)
            with closing(loop.controllers):
                yield loop
        finally:
            for number, handler in zip(signals, handlers):
                signal.signal(number, handler)
