"""Text and rounded plates on the screen. Sizes are fractions of the window's height."""

import math
import string
from bisect import bisect_right
from functools import cache
from typing import Any

from panda3d.core import (
    CardMaker,
    ConfigVariableBool,
    DynamicTextFont,
    Filename,
    SamplerState,
    TextNode,
    TextProperties,
    TextPropertiesManager,
)

from components.base.vectors import DOWN, FORWARD, RIGHT
from systems.render import gpu
from systems.render.typefaces import SYMBOLS, Face, own_face, runs_of

type Ink = tuple[float, float, float, float]

WHITE = (1.0, 1.0, 1.0, 1.0)
MUTED = (0.76, 0.83, 0.90, 1.0)
FAINT = (1.0, 1.0, 1.0, 0.2)
PANEL = (0.03, 0.05, 0.09, 0.76)
DARK = (0.05, 0.07, 0.11, 1.0)
AMBER = (1.0, 0.72, 0.22, 1.0)
GREEN = (0.45, 0.87, 0.52, 1.0)
RED = (1.0, 0.36, 0.30, 1.0)
BLUE = (0.42, 0.74, 1.0, 1.0)

PLATE_RADIUS = 0.012

_IS_SHAPING = ConfigVariableBool("text-use-harfbuzz")
_ALIGNMENTS = {"left": TextNode.A_left, "centre": TextNode.A_center, "right": TextNode.A_right}


def _load(face: Face) -> Any:
    font = DynamicTextFont(Filename.from_os_specific(face.path), face.place)
    font.point_size = 10.6  # capitals 0.7 of a unit tall
    font.pixels_per_unit = 56
    font.page_size = (1024, 512)
    font.texture_margin = 4
    font.bg = (0, 0, 0, 0)  # a core profile reads the usual clear white, past a page's edge, as ink
    font.line_height, font.space_advance = 1.3, 0.25
    font.minfilter = SamplerState.FT_linear_mipmap_linear
    return font


@cache
def _font(is_bold: bool) -> Any:
    font = _load(own_face(is_bold))
    for letter in string.printable[:95] + SYMBOLS:  # now, and not in the middle of a crash
        font.get_glyph(ord(letter))
    return font


@cache
def _font_markup(face: Face) -> str:
    """What switches to it within a text, until a character 2."""
    properties, name = TextProperties(), f"face {hash(face)}"
    properties.font = _load(face)
    TextPropertiesManager.get_global_ptr().set_properties(name, properties)
    return f"\1{name}\1"


def _marked_up(line: str) -> str:
    runs = runs_of(plain(line))
    return "".join(f"{_font_markup(face)}{run}\2" if face else run for face, run in runs)


def plain(text: str) -> str:
    """Without the control characters that Panda would take as markup."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


class Label:
    """It uses Panda's own text, since Ursina's drops whatever lies between angle brackets."""

    def __init__(
        self,
        parent: gpu.Node,
        at: tuple[float, float],
        size: float,
        text: str = "",
        ink: Ink = WHITE,
        align: str = "left",
        is_bold: bool = False,
    ) -> None:
        self._text = TextNode("label")
        self._text.font = _font(is_bold)
        self._text.align = _ALIGNMENTS[align]
        self._shown, self.size = "", size
        self._asked = ("", 0.0)
        self.node = parent.attach_new_node(self._text)
        gpu.shade(self.node, "text")
        self.node.set_pos(*at, 0)
        self.node.set_scale(size)
        self.node.set_color_scale(ink)
        self.say(text)

    def say(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            self._text.set_text("\n".join(map(_marked_up, text.split("\n"))))
            self._shape()

    def _shape(self) -> None:
        """Many scripts join their letters, or run from right to left. Panda has one switch."""
        if "\1" in self._text.get_wtext():
            _IS_SHAPING.value = True
            self._text.force_update()
            _IS_SHAPING.value = False

    def say_within(self, text: str, width: float) -> None:
        """On one line, cut short if it must be."""
        if (text, width) == self._asked:
            return
        self._asked = (text, width)
        self.say(text := plain(text[:200]))
        if self.width > width:

            def cut_width(kept: int) -> float:
                self.say(f"{text[:kept]}…")
                return self.width

            cut_width(max(bisect_right(range(len(text)), width, key=cut_width) - 1, 0))

    def wrap(self, width: float) -> None:
        self._text.set_wordwrap(width / self.size)
        self._shape()

    @property
    def width(self) -> float:
        # Panda goes on reporting the last text's size once it is empty.
        return float(self._text.get_width() * self.size) if self._shown else 0.0

    @property
    def height(self) -> float:
        return float(self._text.get_height() * self.size)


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
