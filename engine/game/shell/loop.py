"""The window's life: opening it, pacing its frames, and leaving in good order."""

import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from engine.game.shell.drawing import Drawing
from engine.game.shell.screen import Screen
from engine.game.shell.settings import SettingsFile
from engine.game.shell.view_controls import LookControls, switch
from engine.sim.world import World
from systems.audio.output.mixer import Mixer
from systems.audio.output.speaker import Speaker, open_speaker
from systems.audio.processor import AudioProcessor
from systems.input.controllers import Controllers
from systems.input.keyboard import Keyboard
from systems.input.keys import Keys
from systems.input.menu_input import MenuInput
from systems.render.camera.processor import CameraProcessor
from systems.render.graphics.window import Window, open_window
from systems.render.picture import Gaze, Mouse, Subject
from systems.render.processor import RenderProcessor

_TOAST_S = 1.6


class Loop:
    def __init__(self, window: Window, settings: SettingsFile, speaker: Speaker | None) -> None:
        self.window, self.settings = window, settings
        self.keys, self.menu_input = Keys(), MenuInput()
        window.listen(Keyboard(self.keys, self.menu_input))
        window.on_focus_loss(self.keys.lose_focus)
        self.controllers = Controllers(self.keys, self.menu_input)
        self.renderer = RenderProcessor(window)
        self.has_started = False
        """The loading is over, and some screen has had its turn."""
        self._mixer = Mixer(speaker) if speaker else None
        self._look_controls = LookControls()
        self._toast, self._toast_s = "", 0.0
        self._untouched_s = 0.0
        self._hands: object = None
        self._frames = 0
        self._wall_s = self._python_s = 0.0

    def drawing(self, world: World) -> Drawing:
        """The processors that draw that world's field and aircraft. Every screen can share them."""
        mixer = self._mixer
        with world:
            audio = AudioProcessor(mixer, lambda: self.settings.now.sound) if mixer else None
        return self.silent_drawing(world)._replace(audio=audio)

    def silent_drawing(self, world: World) -> Drawing:
        with world:
            return Drawing(Subject(world), CameraProcessor(), self.renderer)

    def start_afresh(self) -> None:
        """With nothing left in the window of what was drawn. Earlier drawings are of no use."""
        self.window.clear()
        self.renderer = RenderProcessor(self.window)
        self.keys.take_focus_loss()

    def fall_silent(self) -> None:
        if self._mixer:
            self._mixer.stop()

    def run(self, screen: Screen) -> bool:
        """Shows `screen` until it ends, and returns whether the player only switched away."""
        requests = screen.requests
        requests.wants_switch = requests.wants_menu = requests.wants_to_fly = False
        self.has_started, self._untouched_s = True, 0.0
        self.controllers.wait_for_release()
        # The first frame compiles shaders, and no flight should have to sit through that.
        self.menu_input.end_frame()
        self.make_frame(screen, 0.0)
        self.window.draw()
        self.window.draw()
        last_s = time.perf_counter()
        while not (requests.is_over or requests.wants_switch or self.window.is_closing):
            started_s = time.perf_counter()
            self.window.poll()
            self.make_frame(screen, started_s - last_s)
            self._python_s += time.perf_counter() - started_s
            self.window.draw()
            time.sleep(max(started_s + self.shortest_frame_s(screen) - time.perf_counter(), 0))
            self._frames += 1
            self._wall_s += time.perf_counter() - started_s
            last_s = started_s
        return not (requests.is_over or self.window.is_closing)

    def make_frame(self, screen: Screen, elapsed_s: float) -> None:
        """All of a frame but the drawing."""
        picture, heard, now = screen.picture, self.menu_input, self.settings.now
        self.window.fit(now.graphics)
        heard.pointer = self.window.pointer
        self.controllers.poll(elapsed_s, self.window.pointer_from_middle)
        picture.views, picture.instruments = now.views, now.instruments
        picture.view, picture.stick_mode = now.views.view, self.controllers.setup.stick_mode
        picture.speed = now.speed
        gaze = self._look_controls.gaze(self.keys.held, heard, elapsed_s)
        picture.gaze = Gaze() if picture.menu else gaze
        is_clicked, is_down = "left" in heard.clicks, "left" in heard.buttons_down
        picture.mouse = Mouse(heard.pointer, self.window.size, is_clicked, is_down)
        self._toast_s -= elapsed_s
        picture.toast = self._toast if self._toast_s > 0 else ""
        screen.process(elapsed_s)

        hands = (heard.pointer, picture.sticks, picture.state, now, self.controllers.touches)
        is_touched = hands != self._hands or heard.commands or heard.wheel_notches or self.keys.held
        self._hands, self._untouched_s = hands, 0.0 if is_touched else self._untouched_s + elapsed_s
        heard.end_frame()
        while switches := screen.requests.switches:
            self._toast, self._toast_s = switch(switches.pop(0), self.settings), _TOAST_S

    def shortest_frame_s(self, screen: Screen) -> float:
        graphics = self.settings.now.graphics
        if self._untouched_s > screen.idle_after_s:
            return 1 / min(graphics.idle_frames_per_s, graphics.frames_per_s)
        return 1 / graphics.frames_per_s

    def pace(self) -> dict[str, float]:
        return {
            "frames_per_s": self._frames / max(self._wall_s, 1e-9),
            "python_ms_per_frame": 1000 * self._python_s / max(self._frames, 1),
        }


@contextmanager
def open_loop(settings: SettingsFile, is_timed: bool) -> Iterator[Loop]:
    """Ctrl-C and SIGTERM close the window between two frames, as its own button does."""
    with open_speaker() as speaker, open_window(settings.now.graphics, not is_timed) as window:
        signals = (signal.SIGINT, signal.SIGTERM)
        handlers = [signal.signal(number, lambda *_: window.close()) for number in signals]
        try:
            loop = Loop(window, settings, speaker)
            with closing(loop.controllers):
                yield loop
        finally:
            for number, handler in zip(signals, handlers):
                signal.signal(number, handler)
