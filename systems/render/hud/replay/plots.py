"""Plots that scroll with a replay, and the grid that chooses what one of them shows."""

import math

import numpy as np

from systems.render.graphics.entity import Entity
from systems.render.hud.replay import layout
from systems.render.picture import Plots, Trace
from systems.render.ui.inks import AMBER, BLUE, DARK, FAINT, GREEN, MUTED, WHITE
from systems.render.ui.shapes import Plate, mark
from systems.render.ui.strokes import Strokes
from systems.render.ui.text import Label

_INKS = (AMBER, BLUE, GREEN)
_PAD = 0.014
_SCALE_ROOM = 0.05
_GRID = (0.03, 0.05, 0.09, 0.96)


class _Plot:
    def __init__(self, parent: Entity, place: int, size: layout.Size) -> None:
        box, self._ink = layout.plot(size, place), _INKS[place]
        Plate(parent, box)
        baseline = box.top - 0.028
        Label(parent, (box.left + _PAD, baseline), 0.0165, str(place + 1), AMBER, is_bold=True)
        self._title = Label(parent, (box.left + 0.032, baseline), 0.0165, ink=MUTED, is_bold=True)
        at = (box.right - _PAD, baseline - 0.002)
        self._value = Label(parent, at, 0.023, align="right", is_bold=True)
        left, bottom = box.left + _PAD + _SCALE_ROOM, box.bottom + _PAD
        self._area = area = layout.Box(left, bottom, box.right - _PAD - left, box.height - 0.058)
        self._limits = [
            Label(parent, (left - 0.008, y), 0.016, ink=MUTED, align="right")
            for y in (area.bottom, area.top - 0.011)
        ]
        self._zero = Plate(parent, (0, 0, 0, 0), FAINT)
        self._cursor = Plate(parent, (0, 0, 0, 0), (*WHITE[:3], 0.6))
        self._curve = Strokes(parent)
        self._dot = mark(parent, "disc", 0.016)
        self._drawn: tuple[object, ...] = ()

    def show(self, trace: Trace, plots: Plots) -> None:
        area, (start_s, stop_s) = self._area, plots.window_s
        per_s = area.width / max(stop_s - start_s, 1e-3)
        per_unit = area.height / (trace.high - trace.low)
        x = area.left + (plots.time_s - start_s) * per_s
        self._cursor.fill(x - 0.0008, area.bottom, 0.0016, area.height)
        value, is_known = trace.now, math.isfinite(trace.now)
        self._dot.visible = is_known
        if is_known:
            y = area.bottom + (value - trace.low) * per_unit
            self._dot.position = (x, min(max(y, area.bottom), area.top))
        self._value.say(f"{_figure(value)} {trace.unit}" if is_known else "Not recorded")
        if self._drawn and self._drawn[0] is trace.values and self._drawn[1] == plots.window_s:
            return
        self._drawn = (trace.values, plots.window_s)
        self._title.say(trace.title.upper())
        for label, limit in zip(self._limits, (trace.low, trace.high)):
            label.say(f"{limit:zg}".replace("-", "−"))
        zero = area.bottom - trace.low * per_unit
        self._zero.fill(
            area.left, zero - 0.0007, area.width * (trace.low <= 0 <= trace.high), 0.0014
        )
        is_shown = (start_s <= trace.times_s) & (trace.times_s <= stop_s)
        is_shown &= np.isfinite(trace.values)
        across = area.left + (trace.times_s[is_shown] - start_s) * per_s
        points = np.stack(
            [across, area.bottom + (trace.values[is_shown] - trace.low) * per_unit], 1
        )
        points[:, 1] = points[:, 1].clip(area.bottom, area.top)
        self._curve.draw(points[:-1], points[1:], 0.0028, self._ink)


def _figure(value: float) -> str:
    return f"{value:z.{0 if abs(value) >= 100 else 1 if abs(value) >= 3 else 2}f}".replace("-", "−")


class PlotsView:
    def __init__(self, parent: Entity) -> None:
        self._root = Entity(parent, "plots")
        self._column, self._grid = (Entity(self._root, name) for name in ("column", "choices"))
        self._plots: list[_Plot] = []
        self._size: object = None
        self._offered: object = None

    def show(self, plots: Plots | None, size: layout.Size) -> None:
        self._root.visible = plots is not None
        if plots is None:
            return
        if size != self._size:
            self._size = size
            self._column.destroy_children()
            self._plots = [_Plot(self._column, place, size) for place in range(layout.PLOT_COUNT)]
        for plot, trace in zip(self._plots, plots.traces):
            plot.show(trace, plots)
        if (plots.offer, size) != self._offered:
            self._offered = (plots.offer, size)
            self._grid.destroy_children()
            if plots.offer:
                self._draw_offer(*plots.offer, size)

    def _draw_offer(self, place: int, titles: tuple[str, ...], lit: int, size: layout.Size) -> None:
        cells = layout.choices(size, place, len(titles))
        left, bottom = cells[0].left - 0.012, cells[-1].bottom - 0.012
        right, top = max(cell.right for cell in cells) + 0.012, cells[0].top + 0.012
        Plate(self._grid, (left, bottom, right - left, top - bottom), _GRID)
        Plate(self._grid, cells[lit], AMBER)
        for index, (cell, title) in enumerate(zip(cells, titles)):
            at = (cell.left + 0.012, cell.bottom + 0.012)
            Label(self._grid, at, 0.021, title, DARK if index == lit else WHITE)
