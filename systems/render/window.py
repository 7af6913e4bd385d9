"""Opening Ursina's window without its side effects, and turning out frames in it."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from panda3d.core import (
    AntialiasAttrib,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsPipe,
    GraphicsPipeSelection,
    PNMImage,
    StringStream,
    WindowProperties,
    load_prc_file_data,
)

from components.base.errors import InputError
from components.base.files import write_atomically
from systems.render import gpu

SIZE = (1280, 720)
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
depth-bits 24
"""


class Window:
    """Ursina allows one for each process."""

    def __init__(self, app: Any, is_fine: bool) -> None:
        from ursina import application, camera, window

        self.app = app
        self.is_fine = is_fine
        """There is a graphics card, which can afford smooth edges and sharper textures."""
        self.is_closing = False
        self.scene = gpu.group(app.render, "scene")
        self.screen = gpu.group(camera.ui, "screen")
        """One unit tall, with its origin in the middle."""
        self.camera, self.lens = camera, camera.perspective_lens
        self._title = ""

        application.hot_reloader.enabled = window.input_entity.enabled = False  # its debug keys
        camera.overlay.enabled = False
        self.screen.set_depth_test(False)
        self.screen.set_depth_write(False)
        self.screen.set_transparency(True)
        self.screen.set_bin("unsorted", 0)
        app.win.set_clear_color_active(False)  # the sky covers whatever nothing else does
        if is_fine:
            self.scene.set_antialias(AntialiasAttrib.M_multisample)
        app.win.set_close_request_event("close-request")
        app.accept("close-request", self.close)
        app.userExit = self.close  # by default it leaves the process at once

    @property
    def aspect(self) -> float:
        return float(max(self.app.win.get_x_size(), 1) / max(self.app.win.get_y_size(), 1))

    @property
    def pointer(self) -> tuple[float, float] | None:
        """The mouse, right and up from the top left corner, in the units of `screen`."""
        watcher = self.app.mouseWatcherNode
        if not watcher.has_mouse():
            return None
        return (watcher.get_mouse_x() + 1) / 2 * self.aspect, (watcher.get_mouse_y() - 1) / 2

    def close(self) -> None:
        self.is_closing = True

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self.app.win.request_properties(WindowProperties(title=title))

    def poll(self) -> None:
        """Delivers the keys that have arrived, so that this frame's steps can use them."""
        self.app.dgTrav.traverse(self.app.dataRootNode)
        self.app.eventMgr.doEvents()

    def draw(self) -> None:
        self.app.taskMgr.mgr.poll()  # `step` would take over Ctrl-C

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
def open_window(is_throttled: bool = True) -> Iterator[Window]:
    """`is_throttled` waits for the monitor between frames."""
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise InputError(_NO_DISPLAY)
    load_prc_file_data("", f"{_SETTINGS}sync-video {int(is_throttled)}")
    # Ursina prints as it goes, and standard output belongs to `--json`.
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        with libraries_silenced():
            has_card = _has_graphics_card()
            is_fine = {"low": False, "high": True}.get(
                os.environ.get("PROPWASH_QUALITY", ""), has_card
            )
            if is_fine and has_card:  # in software it takes minutes a frame
                load_prc_file_data("", "texture-anisotropic-degree 8")
            if is_fine:
                load_prc_file_data("", "framebuffer-multisample true\nmultisamples 4")
            app = _start_ursina()
        try:
            yield Window(app, is_fine)
        finally:
            app.graphicsEngine.remove_all_windows()


@contextmanager
def libraries_silenced() -> Iterator[None]:
    """Panda and Xlib write past Python, and their account of a failure would bury ours."""
    sys.stderr.flush()
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


def _has_graphics_card() -> bool:
    """Asked of a small buffer, since a window's antialiasing can't be changed once it is open."""
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe("pandagl")
    if pipe is None or not pipe.is_valid():
        raise InputError(_NO_DISPLAY)
    engine = GraphicsEngine.get_global_ptr()
    size, flags = WindowProperties.size(1, 1), GraphicsPipe.BF_refuse_window
    probe = engine.make_output(pipe, "probe", 0, FrameBufferProperties.get_default(), size, flags)
    if probe is None:
        return False
    renderer = probe.gsg.driver_renderer.lower()
    engine.remove_window(probe)
    return not any(name in renderer for name in _SOFTWARE_RENDERERS)


def _start_ursina() -> Any:
    # Ursina searches the folder of argv[0] for assets, recursively, and runs a settings file there.
    program, sys.argv[0] = sys.argv[0], str(Path(__file__).with_name("shaders") / "none")
    try:
        with warnings.catch_warnings(action="ignore"):
            from ursina import Ursina
    finally:
        sys.argv[0] = program
    options = {"development_mode": False, "fullscreen": False, "borderless": False}
    app = None
    with suppress(Exception):  # all that Panda raises when no window opens
        app = Ursina(title="Propwash", icon="", size=SIZE, **options)
    if app is None:
        raise InputError(_NO_DISPLAY)
    driver = app.win.gsg
    if (driver.driver_shader_version_major, driver.driver_shader_version_minor) < (1, 50):
        raise InputError(_NO_SHADERS)
    return app
