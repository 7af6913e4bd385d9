"""Dear ImGui in the game's window, one frame at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import pyperclip
from direct.task import Task
from imgui_bundle import imgui, implot
from p3dimgui.backend import ImGuiBackend
from panda3d.core import Texture

from systems.input.keyboard import key_change
from systems.render.graphics.entity import Entity
from systems.render.graphics.shaders import load_shader
from systems.render.graphics.textures import panda_texture
from systems.render.graphics.window import Window
from systems.render.hangar import theme

_DESIGN_PIXELS = (1280, 720)
_SMALLEST_SCALE = 0.6
_MODIFIERS = ("alt", "control", "shift")
_PICTURE = 1_000_000  # clear of the numbers that the backend gives its own textures


class Gui:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._backend = backend = ImGuiBackend(window.app.win, window.screen)
        backend.root.clear_shader()  # it needs a Z-up lens and a compatibility profile
        self._root = Entity(window.screen)
        # Its tasks would make a frame whenever anything is drawn, after the scene has been posed.
        tasks = window.app.taskMgr
        self._upload = tasks.getTasksNamed("imgui-render-frame")[0].get_function()
        tasks.removeTasksMatching("imgui-*")
        implot.create_context()
        backend.io.set_ini_filename("")
        self._copied = ""
        platform = imgui.get_platform_io()
        platform.platform_set_clipboard_text_fn = lambda _, text: self._copy(text)
        platform.platform_get_clipboard_text_fn = lambda _: self._paste()
        theme.load_fonts()
        self._scale = 0.0
        self._pictures: dict[str, int] = {}
        self.chords: list[str] = []
        """Keys as they went down, such as "control-z", for the screen to take.

        ImGui's own chords miss a key whose Ctrl comes up within the same frame.
        """
        self._modifiers: set[str] = set()
        window.listen(self)
        self.show(False)

    def show(self, is_shown: bool) -> None:
        """While it is hidden it hears nothing."""
        io = self._backend.io
        self._root.destroy()  # and made anew, since the window may have been cleared
        self._root = Entity(self._window.screen, "gui", shader=load_shader("gui"), visible=is_shown)
        self._backend.root.reparent_to(self._root)
        io.set_app_accepting_events(is_shown)
        io.clear_events_queue()
        self.chords.clear()
        self.let_go()

    def let_go(self) -> None:
        """Of keys and buttons that may have come up unheard."""
        self._backend.io.clear_input_keys()
        self._backend.io.clear_input_mouse()
        self._modifiers.clear()

    @property
    def is_behind(self) -> bool:
        """Some keys are still to be typed, since ImGui takes only a few in each frame."""
        return len(imgui.get_current_context().input_events_queue) > 0

    @contextmanager
    def frame(self, elapsed_s: float) -> Iterator[None]:
        io, pixels = self._backend.io, self._window.pixels
        scale = max(min(a / b for a, b in zip(pixels, _DESIGN_PIXELS)), _SMALLEST_SCALE)
        if scale != self._scale:
            self._scale = scale
            theme.apply(scale)
        io.display_size, io.delta_time = imgui.ImVec2(*pixels), max(elapsed_s, 1e-3)
        pointer = self._window.app.win.get_pointer(0)
        place = (pointer.x, pointer.y) if pointer.in_window else (-imgui.FLT_MAX, -imgui.FLT_MAX)
        io.mouse_pos = imgui.ImVec2(*place)
        theme.merge_fallbacks()
        imgui.new_frame()
        try:
            yield
        except Exception:
            _abandon_frame()
            raise
        self._upload(Task)
        self._root.set_shader_input("pixels", pixels)
        for texture in self._backend.textures.values():
            if texture.format == Texture.F_rgba32:  # floats are slow without a graphics card
                texture.format = Texture.F_rgba8

    def picture_of(self, texture: Any, use: str = "") -> imgui.ImTextureRef:
        """For one of the game's own. It takes the place of the last that had that use."""
        number = self._pictures.setdefault(use, _PICTURE + len(self._pictures))
        self._backend.textures[number] = panda_texture(texture)
        return imgui.ImTextureRef(number)

    def input(self, event: str) -> None:
        """Ursina calls it for each key."""
        match key_change(event):
            case key, "down" if key in _MODIFIERS:
                self._modifiers.add(key)
            case key, "down" if self._backend.io.app_accepting_events:
                self.chords.append("-".join((*sorted(self._modifiers), key)))
            case key, "up":
                self._modifiers.discard(key)

    def _copy(self, text: str) -> None:
        self._copied = text
        with suppress(pyperclip.PyperclipException):  # Linux with no clipboard program
            pyperclip.copy(text)

    def _paste(self) -> str:
        with suppress(pyperclip.PyperclipException):
            return str(pyperclip.paste())
        return self._copied


def _abandon_frame() -> None:
    """ImGui closes whatever was left open, or it would refuse every later frame."""
    io = imgui.get_io()
    io.config_error_recovery_enable_assert = io.config_error_recovery_enable_debug_log = False
    imgui.end_frame()
    io.config_error_recovery_enable_assert = True
    imgui.internal.clear_active_id()
    imgui.internal.close_popups_except_modals()
    implot.destroy_context()  # it has no such means
    implot.create_context()


@cache
def gui_of(window: Window) -> Gui:
    """ImGui has one context in a process."""
    return Gui(window)
