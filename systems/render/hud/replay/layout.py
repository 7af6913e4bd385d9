"""Where the viewer's controls lie, for drawing and for the mouse. It needs no display.

Places count right and up from the window's top left corner.
"""

from typing import NamedTuple

MARGIN = 0.022
TIMELINE_ROOM = 0.054
PLOT_COUNT = 3
_GAP = 0.012
_READOUTS = 0.134  # with a row of lamps on them
_PLOT = (0.43, 0.15)
PLOTS_ROOM = _PLOT[0] + _GAP
_CHOICE_COLUMNS, _CHOICE = 5, (0.188, 0.038)

type Size = tuple[float, float]


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.bottom + self.height / 2

    def holds(self, at: tuple[float, float]) -> bool:
        return self.left <= at[0] <= self.right and self.bottom <= at[1] <= self.top


def bar(size: Size) -> Box:
    return Box(MARGIN, MARGIN - size[1], size[0] - 2 * MARGIN, 0.044)


def play_button(size: Size) -> Box:
    return bar(size)._replace(width=0.125)


def track(size: Size) -> Box:
    whole = bar(size)
    return whole._replace(left=whole.left + 0.145, width=whole.width - 0.325)


def plot(size: Size, place: int) -> Box:
    """They stand in a column on the readouts, clear of an aircraft in the middle."""
    foot = MARGIN - size[1] + TIMELINE_ROOM + _READOUTS + _GAP
    return Box(MARGIN, foot + (PLOT_COUNT - 1 - place) * (_PLOT[1] + _GAP), *_PLOT)


def choices(size: Size, place: int, count: int) -> list[Box]:
    """A grid beside that plot, in reading order."""
    beside, (width, height) = plot(size, place), _CHOICE
    left = beside.right + 2 * _GAP
    top = beside.bottom + _GAP + height * ((count - 1) // _CHOICE_COLUMNS)
    cells = (divmod(index, _CHOICE_COLUMNS) for index in range(count))
    return [Box(left + column * width, top - row * height, *_CHOICE) for row, column in cells]
