"""A panel that shows a ready-made picture, with a line of words under it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from systems.render.graphics.entity import Entity
from systems.render.graphics.textures import texture_of
from systems.render.menu.rows import PANEL_SIZE, Panel
from systems.render.pixels import pixels_of
from systems.render.ui.inks import AMBER
from systems.render.ui.shapes import Inlay, Plate
from systems.render.ui.text import Label

_HEIGHT = 0.8
_WIDTH = _HEIGHT * PANEL_SIZE[0] / PANEL_SIZE[1]
_LIFT = 0.05
_PAD = 0.02


class ImagePanel(Panel):
    def __init__(
        self, pixels: Callable[[], NDArray[np.uint8] | None], caption: Callable[[], str]
    ) -> None:
        """The picture has the panel's shape, and its first row is its top."""
        self._pixels, self._caption = pixels, caption

    def build(self, root: Entity) -> None:
        self._inlay = Inlay(root, _HEIGHT)
        self._inlay.scale_x = _WIDTH / 2
        self._inlay.y = _LIFT
        self._plate = Plate(root, (0, 0, 0, 0))
        self._words = Label(root, (_PAD - _WIDTH / 2, 0), 0.021, ink=AMBER)
        self._words.wrap(_WIDTH - 2 * _PAD)
        self._shown: NDArray[np.uint8] | None = None

    def show(self, elapsed_s: float) -> None:
        pixels, caption = self._pixels(), self._caption()[:420]
        if pixels is not None and pixels is not self._shown:
            self._inlay.display(texture_of(pixels_of(pixels[::-1] / np.float32(255)), "trilinear"))
        self._inlay.visible = pixels is not None
        self._shown = pixels
        self._words.say(caption)
        top, height = _LIFT - _HEIGHT / 2 - 0.01, self._words.height + _PAD
        self._words.y = top - 0.03
        self._plate.fill(-_WIDTH / 2, top - height, _WIDTH if caption else 0, height)
