"""Plates, marks and pictures on the screen. Sizes are fractions of the window's height."""

import math
from typing import Any

from panda3d.core import (
    CardMaker,
)

from components.base.vectors import DOWN, FORWARD, RIGHT
from systems.render import gpu
from systems.render.ui.inks import PANEL, WHITE, Ink

PLATE_RADIUS = 0.012


def quad(parent: gpu.Node, shader: str, ink: Ink = WHITE, **constants: int) -> gpu.Node:
    """A square from -1 to 1, for a shader to make something of."""
    card = CardMaker(shader)
    card.set_frame(-1, 1, -1, 1)
    node = parent.attach_new_node(card.generate())
    gpu.shade(node, shader, **constants)
    node.set_color_scale(ink)
    return node


def mark(parent: gpu.Node, shape: str, size: float, ink: Ink = WHITE) -> gpu.Node:
    """A disc, a ring or an arrow that points up, with a dark rim to set it off from anything."""
    node = quad(parent, "mark", ink, SHAPE=("disc", "ring", "arrow").index(shape))
    node.set_scale(size / 2)
    return node


def point(node: gpu.Node, heading_rad: float) -> None:
    """Turns it clockwise from straight up."""
    node.set_quat(gpu.facing(FORWARD, RIGHT * math.sin(heading_rad) - DOWN * math.cos(heading_rad)))


class Inlay:
    """A square picture with rounded corners and a rim, centred on its node."""

    def __init__(self, parent: gpu.Node, size: float) -> None:
        self.node = quad(parent, "inlay")
        self.node.set_scale(size / 2)
        self.node.set_shader_input("corner", (0.024 / size, 0.005 / size))
        self.node.hide()

    def show(self, texture: Any, share: float = 1) -> None:
        """The middle of `texture`, that is `share` of its width."""
        self.node.set_shader_inputs(picture=texture, crop=(0.5, 0.5, share / 2))
        self.node.show()


class Plate:
    def __init__(
        self, parent: gpu.Node, box: tuple[float, float, float, float], ink: Ink = PANEL
    ) -> None:
        self.node = quad(parent, "plate", ink)
        self._box = (0.0, 0.0, -1.0, -1.0)
        self.fill(*box)

    def fill(self, left: float, bottom: float, width: float, height: float) -> None:
        if (left, bottom, width, height) != self._box:
            self._box = (left, bottom, width, height)
            self.node.set_pos(left + width / 2, bottom + height / 2, 0)
            radius = min(width / 2, height / 2, PLATE_RADIUS)
            self.node.set_shader_input("plate", (width / 2, height / 2, radius))
            gpu.set_visible(self.node, width > 0)
