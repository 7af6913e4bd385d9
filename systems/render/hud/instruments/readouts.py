"""The row of figures at the bottom left, and the lamps above it."""

from collections.abc import Sequence

from components.base.math.scalars import clamp
from systems.render.graphics.entity import Entity
from systems.render.hud.instruments.figures import Figure
from systems.render.ui.inks import AMBER, DARK, FAINT, GREEN, MUTED, RED, WHITE
from systems.render.ui.shapes import Plate
from systems.render.ui.text import Label

HEIGHT = 0.092
_COLUMN = 0.138
_PAD = 0.02
_BAR = 0.104
_GAP = 0.007


class _Readout:
    def __init__(self, parent: Entity, left: float, bottom: float, has_bar: bool) -> None:
        root = Entity(parent, "readout", position=(left, bottom))
        self._title = Label(root, (0, 0.064), 0.0165, ink=MUTED, is_bold=True)
        self._value = Label(root, (0, 0.024), 0.037, is_bold=True)
        self._unit = Label(root, (0, 0.024), 0.019, ink=MUTED)
        Plate(root, (0, 0.01, _BAR * has_bar, 0.005), FAINT)
        self._bar = Plate(root, (0, 0, 0, 0), AMBER)
        self._shown: Figure | None = None

    def show(self, figure: Figure) -> None:
        figure = figure._replace(share=clamp(round(figure.share or 0, 2), 0.0, 1.0))
        if figure == self._shown:
            return
        self._shown = figure
        self._title.say(figure.title)
        self._value.say(figure.value)
        self._value.tint = RED if figure.is_alarming else WHITE
        self._unit.say(figure.unit)
        self._unit.x = self._value.width + 0.005
        self._bar.fill(0, 0.01, _BAR * (figure.share or 0), 0.005)
        ink = AMBER if figure.title == "THROTTLE" else GREEN
        self._bar.tint = RED if figure.is_alarming else ink


class Readouts:
    """Those that don't fit in one row go in another above it."""

    def __init__(self, parent: Entity) -> None:
        self._root = Entity(parent, "readouts")
        self._lamps = Entity(parent, "lamps")
        self._readouts: list[_Readout] = []
        self._arrangement: object = None
        self._lit: tuple[str, ...] = ()

    def show(self, figures: Sequence[Figure], lamps: tuple[str, ...], room: float) -> None:
        bars = [figure.share is not None for figure in figures]
        if (bars, room) != self._arrangement:
            self._arrangement = (bars, room)
            self._arrange(bars, max(int((room - _PAD) / _COLUMN), 1))
        for readout, figure in zip(self._readouts, figures):
            readout.show(figure)
        if lamps != self._lit:
            self._lit, left = lamps, 0.0
            self._lamps.destroy_children()
            for words in lamps:
                plate = Plate(self._lamps, (0, 0, 0, 0), AMBER)
                label = Label(self._lamps, (left + 0.014, 0.009), 0.0175, words, DARK, is_bold=True)
                plate.fill(left, 0, label.width + 0.028, 0.03)
                left += label.width + 0.028 + _GAP

    def _arrange(self, bars: list[bool], most: int) -> None:
        self._root.destroy_children()
        self._readouts, bottom = [], 0.0
        rows = -(-len(bars) // most)
        columns = -(-len(bars) // max(rows, 1))
        for row in range(rows):
            own = bars[row * columns : (row + 1) * columns]
            Plate(self._root, (0, bottom, len(own) * _COLUMN + _PAD, HEIGHT))
            for column, has_bar in enumerate(own):
                left = _PAD + column * _COLUMN
                self._readouts.append(_Readout(self._root, left, bottom, has_bar))
            bottom += HEIGHT + _GAP
        self._lamps.y = bottom
