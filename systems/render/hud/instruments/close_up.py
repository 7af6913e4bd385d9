"""The inset that shows the aircraft large, from where the pilot stands."""

from systems.render.graphics.buffers import Camera, RenderTarget
from systems.render.graphics.entity import Entity
from systems.render.graphics.window import Window
from systems.render.shot import Shot
from systems.render.ui.shapes import Inlay

SIZE = 0.25


class CloseUp:
    """Drawn at the window's own resolution, whatever the pixel budget."""

    def __init__(self, window: Window, parent: Entity) -> None:
        self._window = window
        self._target = RenderTarget(Camera(window.scene, "close-up"))
        self._inlay = Inlay(parent, SIZE)
        self._inlay.position = (-SIZE / 2, -SIZE / 2)

    def show(self, shot: Shot | None) -> None:
        window, target = self._window, self._target
        pixels = max(round(SIZE * window.pixels[1] / window.size[1]), 16)
        target.fit((pixels, pixels), window.preset.samples)
        target.buffer.active = shot is not None
        if shot is None:
            self._inlay.visible = False
        else:
            target.aim(shot, aspect=1.0)
            self._inlay.display(target.texture)
