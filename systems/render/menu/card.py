"""A panel that describes whatever is behind the menu: a title, a paragraph and some figures."""

from collections.abc import Callable
from typing import NamedTuple

from systems.render import gpu
from systems.render.menu.rows import Panel
from systems.render.ui.inks import AMBER, MUTED
from systems.render.ui.shapes import Plate
from systems.render.ui.text import Label, plain

_WIDTH = 0.96
_PAD = 0.03
_BOTTOM = -0.46


class Facts(NamedTuple):
    title: str
    text: str = ""
    figures: tuple[tuple[str, str], ...] = ()
    is_warning: bool = False


class Card(Panel):
    def __init__(self, facts: Callable[[], Facts | None]) -> None:
        """It is out of sight while there are none."""
        self._facts = facts

    def build(self, node: gpu.Node) -> None:
        self._node = node
        self._shown: Facts | None = None

    def show(self, elapsed_s: float) -> None:
        facts, node = self._facts(), self._node
        if facts == self._shown:
            return
        self._shown = facts
        node.get_children().detach()
        if facts is None:
            return
        plate, left, room = Plate(node, (0, 0, 0, 0)), _PAD - _WIDTH / 2, _WIDTH - 2 * _PAD
        top = _BOTTOM + 0.022
        for place, (name, value) in enumerate(facts.figures):
            x = left + place * room / max(len(facts.figures), 4)
            Label(node, (x, top + 0.036), 0.0165, name.upper(), MUTED, is_bold=True)
            Label(node, (x, top + 0.003), 0.027, ink=AMBER, is_bold=True).say_within(value, 0.21)
        top += 0.066 if facts.figures else 0.0
        if facts.text:
            text = Label(node, (left, 0), 0.023, plain(facts.text[:420]))
            text.node.set_color_scale(AMBER if facts.is_warning else MUTED)
            text.wrap(room)
            top += text.height
            text.node.set_y(top - 0.022)
        Label(node, (left, top + 0.012), 0.038, is_bold=True).say_within(facts.title, room)
        plate.fill(-_WIDTH / 2, _BOTTOM, _WIDTH, top + 0.062 - _BOTTOM)
