"""The inset that shows the aircraft large, from where the pilot stands."""

from systems.render import gpu
from systems.render.film import Film
from systems.render.overlay import Inlay
from systems.render.picture import Shot
from systems.render.window import Window

SIZE = 0.25


class CloseUp:
    """Drawn at the window's own resolution, whatever the pixel budget."""

    def __init__(self, window: Window, parent: gpu.Node) -> None:
        self._window = window
        self._film = Film(window.app.win, window.scene, "close-up")
        self._inlay = Inlay(parent, SIZE)
        self._inlay.node.set_pos(-SIZE / 2, -SIZE / 2, 0)

    def show(self, shot: Shot | None) -> None:
        window, film = self._window, self._film
        pixels = max(round(SIZE * window.pixels[1] / window.size[1]), 16)
        film.fit((pixels, pixels), window.preset.samples)
        film.buffer.active = shot is not None
        if shot is None:
            self._inlay.node.hide()
        else:
            film.aim(shot, aspect=1.0)
            self._inlay.show(film.texture)
