"""The inset that shows the aircraft large, from where the pilot stands."""

from systems.render import gpu
from systems.render.graphics.buffers import RenderTarget
from systems.render.shot import Shot
from systems.render.ui.shapes import Inlay
from systems.render.window import Window

SIZE = 0.25


class CloseUp:
    """Drawn at the window's own resolution, whatever the pixel budget."""

    def __init__(self, window: Window, parent: gpu.Node) -> None:
        self._window = window
        self._target = RenderTarget(window.app.win, window.scene, "close-up")
        self._inlay = Inlay(parent, SIZE)
        self._inlay.node.set_pos(-SIZE / 2, -SIZE / 2, 0)

    def show(self, shot: Shot | None) -> None:
        window, film = self._window, self._target
        pixels = max(round(SIZE * window.pixels[1] / window.size[1]), 16)
        film.fit((pixels, pixels), window.preset.samples)
        film.buffer.active = shot is not None
        if shot is None:
            self._inlay.node.hide()
        else:
            film.aim(shot, aspect=1.0)
            self._inlay.show(film.texture)
