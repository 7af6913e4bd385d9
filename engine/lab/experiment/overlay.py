"""An experiment's picture: one axis large, the other three small, and the table."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from engine.lab.experiment.experiment import AXES, Comparison
from engine.lab.plot_style import AMBER, BLUE, MUTED, WHITE, shortened

_INKS = (BLUE, AMBER)
_TITLES = {
    "height_m": "Height, m",
    "airspeed_m_s": "Airspeed, m/s",
    "ground_speed_m_s": "Ground speed, m/s",
    "roll_deg": "Roll, °",
    "pitch_deg": "Pitch, °",
}
_LEAST_RANGE = 1.0  # so that steady flight looks steady
_TABLE_LINES = 8


def draw_overlay(comparison: Comparison, axis: str | None = None) -> Figure:
    """Call it, and save the figure, inside `styled`."""
    axis = axis or comparison.axis
    names, logged = dict(AXES), comparison.log.trace if comparison.log else {}
    if "ground_speed_m_s" in logged and "airspeed_m_s" not in logged:
        names["speed"] = "ground_speed_m_s"  # few models carry a pitot tube
    chosen = names.pop(axis)
    figure = Figure((10, 8.6))
    large = figure.add_axes((0.075, 0.62, 0.895, 0.315))
    _plot(large, comparison, chosen)
    large.set_title(f"{_TITLES[chosen]}, against seconds", color=WHITE, fontweight="bold")
    if large.lines:
        large.legend(
            list(large.lines),
            [shortened(str(line.get_gid()), 18) for line in large.lines],
            loc="lower right",
            bbox_to_anchor=(1.01, 0.98),
            ncols=3,
            handlelength=1,
            columnspacing=1,
        )
    for place, other in enumerate(names.values()):
        small = figure.add_axes((0.075 + 0.32 * place, 0.37, 0.255, 0.16))
        _plot(small, comparison, other)
        small.set_title(_TITLES[other])
    _tabulate(figure, comparison)
    return figure


def _plot(axes: Axes, comparison: Comparison, name: str) -> None:
    log = comparison.log
    end_s = max(max(run.setup.scenario.seconds for run in comparison.runs), 0.1)
    for run, ink, width in zip(comparison.runs, _INKS, (2.6, 1.8)):
        if run.trace:
            axes.plot(run.trace["time_s"], run.trace[name], color=ink, lw=width, gid=run.label)
    if log and name in log.trace:
        times_s, values = log.trace["time_s"], log.trace[name]
        is_shown = np.isfinite(values) & (times_s >= 0) & (times_s <= end_s)
        axes.plot(times_s[is_shown], values[is_shown], "--", color=WHITE, lw=1.3, gid=log.name)
    low, high = axes.get_ylim()
    spare = max(_LEAST_RANGE - (high - low), 0) / 2
    axes.set(xlim=(0, end_s), ylim=(low - spare, high + spare))
    axes.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=3))
    axes.grid()


def _tabulate(figure: Figure, comparison: Comparison) -> None:
    lines = list(comparison.table())[: 2 * _TABLE_LINES]
    each = -(-len(lines) // 2)
    for left, half in ((0.03, lines[:each]), (0.52, lines[each:])):
        heading = ["", *(shortened(run.label, 11) for run in comparison.runs)]
        for place, (name, *cells) in enumerate([heading, *half]):
            y = 0.285 - 0.0325 * place
            figure.text(left, y, name, color=MUTED)
            for column, (cell, ink) in enumerate(zip(cells, _INKS)):
                weight = "normal" if place else "bold"
                figure.text(
                    left + 0.32 + 0.13 * column, y, cell, color=ink, ha="right", weight=weight
                )
