"""Opening Ursina's window without its side effects, and turning out frames in it."""

import inspect
import os
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from panda3d.core import (
    AntialiasAttrib,
    Camera,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsPipe,
    GraphicsPipeSelection,
    OmniBoundingVolume,
    OrthographicLens,
    PNMImage,
    StringStream,
    WindowProperties,
    load_prc_file_data,
)

from components.base.errors import InputError
from components.base.files import write_atomically
from systems.render import gpu
from systems.render.graphics.buffers import RenderTarget
from systems.render.preferences import SMALLEST_PIXELS, Graphics
from systems.render.quality import preset_for, scene_pixels
from systems.render.silence import libraries_silenced
from systems.render.ui.shapes import quad

NEEDS_CORE_PROFILE = sys.platform == "darwin"
"""Without asking for it, macOS gives OpenGL 2.1."""

_NARROWEST = 1.45  # in a narrower window the overlay shrinks to fit
_NO_DISPLAY = (
    "There is no display to open a window on. "
    "To fly without one, use `propwash run AIRCRAFT SCENARIO`."
)
_NO_SHADERS = (
    "The graphics driver doesn't offer OpenGL 3.2, which the window needs. Update it, "
    "or fly without a window: `propwash run AIRCRAFT SCENARIO`."
)
_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_SETTINGS = """
audio-library-name null
model-cache-dir
print-pipe-types false
notify-level error
default-directnotify-level error
framebuffer-alpha false
framebuffer-depth false
depth-bits 0
textures-power-2 none
"""


class Window:
    """Ursina allows one for each process.

    The scene is drawn on `film`, within the pixel budget, and stretched under `screen`.
    """

    def __init__(self, app: Any, has_card: bool, graphics: Graphics) -> None:
        from ursina import application, window

        self.app, self.has_card = app, has_card
        self.driver = f"{app.win.gsg.driver_renderer}, {app.win.gsg.driver_version}"
        self.is_closing = False
        self.scene = gpu.group(app.render, "scene")
        self.scene.set_antialias(AntialiasAttrib.M_multisample)
        self.target = RenderTarget(app.win, self.scene, "eye")
        self.title = ""
        """It changes once the frame that goes with it is on the screen."""
        self._drawn_title = self._shown_title = ""
        self._graphics = graphics.model_copy(update={"full_screen": False})
        self.preset = preset_for(graphics, has_card)
        self.windowed_pixels = graphics.window_pixels
        """What it goes back to after full screen."""
        self.pixels, self.size = (0, 0), (1.0, 1.0)
        """`size` is in the units of `screen`: one tall, or more if the window is narrow."""

        application.hot_reloader.enabled = window.input_entity.enabled = False  # its debug keys
        for region in app.win.display_regions:
            region.active = False
        app.win.disable_clears()
        self._lens = OrthographicLens()
        self.screen = self._open_screen()
        """What is drawn over the scene, in order. Its origin is in the middle."""
        self.fit(graphics)
        app.win.set_close_request_event("close-request")
        app.accept("close-request", self.close)
        app.userExit = self.close  # by default it leaves the process at once
        # As a task, it would print a traceback of its own for an error in drawing.
        [self._rendering] = app.taskMgr.getTasksNamed("igLoop")
        self._rendering.remove()

    def _open_screen(self) -> gpu.Node:
        root = gpu.group(None, "overlay")
        root.set_depth_test(False)
        root.set_depth_write(False)
        root.set_two_sided(True)
        root.set_bin("unsorted", 0)
        root.node().set_bounds(OmniBoundingVolume())
        root.node().set_final(True)
        self._lens.set_near_far(-1, 1)
        camera = root.attach_new_node(Camera("overlay", self._lens))
        self.app.win.make_display_region().set_camera(camera)
        picture = quad(root, "stretch")
        picture.set_shader_input("picture", self.target.texture)
        screen = gpu.group(root, "screen")
        screen.set_transparency(True)
        return screen

    def fit(self, graphics: Graphics) -> None:
        """Follows the settings, and the size that the player has dragged the window to."""
        win = self.app.win
        pixels = (max(win.get_x_size(), 1), max(win.get_y_size(), 1))
        if (graphics, pixels) == (self._graphics, self.pixels):
            return
        if graphics.full_screen != self._graphics.full_screen:
            whole = (win.pipe.get_display_width(), win.pipe.get_display_height())
            size = whole if graphics.full_screen else self.windowed_pixels
            win.request_properties(WindowProperties(fullscreen=graphics.full_screen, size=size))
        elif not graphics.full_screen and min(pixels) >= SMALLEST_PIXELS:
            self.windowed_pixels = pixels
        self._graphics, self.pixels = graphics, pixels
        self.preset = preset_for(graphics, self.has_card)
        self.target.fit(scene_pixels(pixels, self.preset.megapixels), self.preset.samples)
        width = max(self.aspect, _NARROWEST)
        self.size = (width, width / self.aspect)
        self._lens.set_film_size(*self.size)

    @property
    def aspect(self) -> float:
        return self.pixels[0] / self.pixels[1]

    @property
    def pointer(self) -> tuple[float, float] | None:
        """The mouse, right and up from the top left corner, in the units of `screen`."""
        watcher, (width, height) = self.app.mouseWatcherNode, self.size
        if not watcher.has_mouse():
            return None
        return (watcher.get_mouse_x() + 1) / 2 * width, (watcher.get_mouse_y() - 1) / 2 * height

    def clear(self) -> None:
        """Takes away all that was put in the scene or on the screen, whatever state it is in."""
        engine = self.app.graphicsEngine
        for output in set(engine.windows) - {self.app.win, self.target.buffer}:
            output.clear_render_textures()
            engine.remove_window(output)
        self.scene.find_all_matches("**/+Camera").detach()  # one may refer to its own parent
        self.scene.get_children().detach()
        self.screen.get_children().detach()
        self.target.camera.reparent_to(self.scene)

    def close(self) -> None:
        self.is_closing = True

    def poll(self) -> None:
        """Delivers the keys that have arrived, so that this frame's steps can use them."""
        self.app.dgTrav.traverse(self.app.dataRootNode)
        self.app.eventMgr.doEvents()

    def draw(self) -> None:
        self.app.taskMgr.mgr.poll()  # `step` would take over Ctrl-C
        self._rendering.get_function()(self._rendering)
        if self._drawn_title != self._shown_title:
            self._shown_title = self._drawn_title
            self.app.win.request_properties(WindowProperties(title=self._shown_title))
        self._drawn_title = self.title

    def save_screenshot(self, path: Path) -> None:
        image, stream = PNMImage(), StringStream()
        self.draw()  # a frame is only shown when the next one starts
        if not self.app.win.get_screenshot(image):
            raise InputError(f"{path}: the window has gone, so there is nothing to save.")
        image.remove_alpha()
        image.write(stream, "screenshot.png")
        with write_atomically(path) as file:
            file.write(stream.data)


@contextmanager
def open_window(graphics: Graphics, is_throttled: bool = True) -> Iterator[Window]:
    """`is_throttled` waits for the monitor between frames."""
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise InputError(_NO_DISPLAY)
    load_prc_file_data("", f"{_SETTINGS}sync-video {int(is_throttled)}")
    if NEEDS_CORE_PROFILE:
        load_prc_file_data("", "gl-version 3 2")
    # Ursina prints as it goes, and standard output belongs to `--json`.
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        with libraries_silenced():
            if _probe_finds_a_card():  # in software it takes minutes a frame
                load_prc_file_data("", "texture-anisotropic-degree 8")
            app = _start_ursina(graphics.window_pixels)
        try:
            yield Window(app, _is_card(app.win.gsg), graphics)
        finally:
            app.graphicsEngine.remove_all_windows()


def _is_card(driver: Any) -> bool:
    return not any(name in driver.driver_renderer.lower() for name in _SOFTWARE_RENDERERS)


def _probe_finds_a_card() -> bool:
    """Asked of a small buffer, since texture filtering has to be set before the window opens."""
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe("pandagl")
    if pipe is None or not pipe.is_valid():
        raise InputError(_NO_DISPLAY)
    engine = GraphicsEngine.get_global_ptr()
    size, flags = WindowProperties.size(1, 1), GraphicsPipe.BF_refuse_window
    probe = engine.make_output(pipe, "probe", 0, FrameBufferProperties.get_default(), size, flags)
    if probe is None:
        return False
    is_card = _is_card(probe.gsg)
    engine.remove_window(probe)
    return is_card


def _import_ursina() -> Any:
    # Ursina searches the folder of argv[0] for assets, recursively, and runs a settings file there.
    program, sys.argv[0] = sys.argv[0], str(Path(__file__).with_name("shaders") / "none")
    # Each of its shaders finds its own file by `inspect.stack`, which searches every loaded module
    # for every frame of the import. That would be a sixth of our start.
    stack = inspect.stack
    vars(inspect)["stack"] = lambda: list(traceback.walk_stack(sys._getframe(1)))
    try:
        with warnings.catch_warnings(action="ignore"):
            import ursina
    finally:
        sys.argv[0], inspect.stack = program, stack
    return ursina


def _start_ursina(pixels: tuple[int, int]) -> Any:
    ursina, app = _import_ursina(), None
    options = {"development_mode": False, "fullscreen": False, "borderless": False}
    with suppress(Exception):  # all that Panda raises when no window opens
        app = ursina.Ursina(title="Propwash", icon="", size=pixels, **options)
    if app is None:
        raise InputError(_NO_DISPLAY)
    driver = app.win.gsg
    if (driver.driver_shader_version_major, driver.driver_shader_version_minor) < (1, 50):
        raise InputError(_NO_SHADERS)
    return app
