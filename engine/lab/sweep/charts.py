"""A sweep's picture: curves for one axis, maps for more, and scatters for Monte Carlo."""

import math
from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from engine.lab.plot_style import AMBER, BLUE, RED, WHITE, shortened
from engine.lab.setups import Change, is_number, value_at
from engine.lab.sweep.checkpoint import Row
from engine.lab.sweep.runner import Study

_MOST_PANELS = 6  # on a side
_MOST_TICKS = 9
_NOISE = 1e-3  # a curve that stays below this is not worth a panel
# Why a case has no result, by a word in its reason.
_LIMITS = {
    "stall": ("The wing stalls", "#59627a"),
    "throttle": ("Out of power", "#7d4048"),
    "": ("Another limit, or failed", "#2a3447"),
}


def draw_sweep(study: Study, rows: list[Row]) -> Figure:
    """Call it, and save the figure, inside `styled`."""
    shown = _shown(study, rows)
    rows, inputs = _in_units(study, rows)
    varied = [name for name in inputs if len(_levels(rows, name)) > 1] or inputs[:1]
    figure = Figure(layout="constrained")
    if study.sweep.samples:
        _scatters(figure, rows, varied, shown)
    elif len(varied) == 1:
        _curves(figure, study, rows, varied[0], shown)
    else:
        _maps(figure, rows, varied, shown)
    done = sum(row["status"] == "ok" for row in rows)
    title = f"{shortened(study.setup.bundle.name, 40)}: {shown}, in {done} of {len(rows)} cases"
    figure.suptitle(title, color=WHITE, fontweight="bold")
    return figure


def _in_units(study: Study, rows: list[Row]) -> tuple[list[Row], list[str]]:
    """A factor becomes the value that it gives, until an axis has changed what it starts from."""
    inputs = study.inputs
    for place, axis in enumerate(study.sweep.vary):
        is_numeric = all(is_number(row[axis.column]) for row in rows)
        if axis.how != "set" and is_numeric and axis.path not in inputs:
            base = value_at(study.setup, axis.path, axis.operator)
            changes = (Change(axis.path, axis.operator, row[axis.column]) for row in rows)
            rows = [row | {axis.path: change.update(base)} for row, change in zip(rows, changes)]
            inputs[place] = axis.path
        if axis.path != "speed_m_s":
            break
    return rows, inputs


def _shown(study: Study, rows: list[Row]) -> str:
    """A glider has no throttle to show, but it has a flight path."""
    name = study.sweep.show or ("end_height_m" if study.sweep.scenario else "throttle")
    return "path_deg" if name == "throttle" and not any(row[name] for row in rows) else name


def _levels(rows: list[Row], name: str) -> list[Any]:
    return list(dict.fromkeys(_plottable(row[name]) for row in rows))


def _plottable(value: Any) -> Any:
    return value if is_number(value) else shortened(str(value), 24)


def _words(value: Any) -> str:
    return f"{float(f'{value:.3g}'):g}" if is_number(value) else str(value)


def _points(axes: Axes, rows: list[Row], across: str, up: str, style: str) -> None:
    """Cases with no result are crosses along the foot."""
    is_numeric = all(is_number(row[across]) for row in rows)
    places = [row[across] if is_numeric else _words(_plottable(row[across])) for row in rows]
    values = [math.nan if row[up] is None else row[up] for row in rows]
    if any(isinstance(value, str) for value in values):
        values = [_plottable(row[up] or "none") for row in rows]
    axes.plot(places, values, style if is_numeric else "o", color=AMBER, markersize=4)
    if failed := [place for place, row in zip(places, rows) if row["status"] != "ok"]:
        axes.plot(
            failed, [0.03] * len(failed), "x", color=RED, transform=axes.get_xaxis_transform()
        )
    axes.set(xlabel=shortened(across, 44), title=up)
    axes.grid()


def _panels(figure: Figure, count: int) -> list[Axes]:
    across = min(count, 3 if count != 4 else 2)
    down = -(-count // across)
    figure.set_size_inches(max(4 * across, 8), 3.2 * down + 0.6)
    return [figure.add_subplot(down, across, place + 1) for place in range(count)]


def _curves(figure: Figure, study: Study, rows: list[Row], across: str, shown: str) -> None:
    usual = (
        ("max_load_g", "max_airspeed_m_s") if study.sweep.scenario else ("alpha_deg", "endurance_s")
    )
    others = (*usual, "pitch", "static_margin", "stall_speed_m_s")
    names = [
        shown,
        *(n for n in others if n != shown and any(abs(row[n] or 0) > _NOISE for row in rows)),
    ]
    if all(is_number(row[across]) for row in rows):
        rows = sorted(rows, key=lambda row: row[across])
    for axes, name in zip(_panels(figure, len(names)), names):
        _points(axes, rows, across, name, "o-")


def _scatters(figure: Figure, rows: list[Row], varied: list[str], shown: str) -> None:
    *panels, spread = _panels(figure, len(varied) + 1)
    for axes, name in zip(panels, varied):
        _points(axes, rows, name, shown, ".")
    spread.hist([row[shown] for row in rows if row[shown] is not None], bins=20, color=BLUE)
    spread.set(xlabel=shown, title="Cases")


def _maps(figure: Figure, rows: list[Row], varied: list[str], shown: str) -> None:
    """The first two axes make a map, the next two a grid of maps, and the rest are averaged."""
    x, y, *others = varied
    facets = [name for name in others if len(_levels(rows, name)) <= _MOST_PANELS][:2]
    groups: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
    for row in rows:
        groups[tuple(_plottable(row[name]) for name in facets)].append(row)
    across, down = [*(len(_levels(rows, name)) for name in facets), 1, 1][:2]
    figure.set_size_inches(max(4 * across + 1, 8), max(3 * down + 1, 5))
    grid = figure.subplots(down, across, sharex=True, sharey=True, squeeze=False)
    words = sorted({row[shown] for row in rows if isinstance(row[shown], str)})
    codes = {word: code for code, word in enumerate(words)}
    known: list[Any] = [
        codes.get(row[shown], row[shown]) for row in rows if row[shown] is not None
    ] or [0]
    scale = Normalize(min(known), max(known))
    inks = ListedColormap([ink for _, ink in _LIMITS.values()])
    for axes, (key, group) in zip(grid.T.flat, groups.items()):
        values, limits = _cells(group, x, y, shown, codes)
        axes.imshow(limits, inks, Normalize(0, len(_LIMITS) - 1), origin="lower", aspect="auto")
        image = axes.imshow(values, "viridis", scale, origin="lower", aspect="auto")
        axes.set_title(", ".join(f"{shortened(n, 24)} {_words(v)}" for n, v in zip(facets, key)))
        for ruler, name in ((axes.xaxis, x), (axes.yaxis, y)):
            levels = _levels(rows, name)
            places = range(0, len(levels), -(-len(levels) // _MOST_TICKS))
            ruler.set_ticks(places, [_words(levels[place]) for place in places])
            ruler.set_label_text(shortened(name, 44))
        axes.label_outer()
    averaged = [name for name in others if name not in facets]
    label = shortened(f"{shown}, averaged over {', '.join(averaged)}", 70) if averaged else shown
    bar = figure.colorbar(image, ax=grid, label=label)
    if 0 < len(words) <= _MOST_TICKS:
        bar.set_ticks(range(len(words)), labels=words)
    else:
        bar.locator = MaxNLocator(6)
    if any(row[shown] is None for row in rows):
        patches = [Patch(color=ink, label=text) for text, ink in _LIMITS.values()]
        figure.legend(handles=patches, loc="outside lower center", ncols=len(patches))


def _cells(rows: list[Row], x: str, y: str, shown: str, codes: dict[Any, int]) -> tuple[Any, Any]:
    """The mean result in each cell of a map, and the limit that a cell with none has met."""
    xs, ys = ({level: at for at, level in enumerate(_levels(rows, name))} for name in (x, y))
    totals, counts = np.zeros((2, len(ys), len(xs)))
    limits = np.full_like(totals, np.nan)
    for row in rows:
        cell = ys[_plottable(row[y])], xs[_plottable(row[x])]
        if row[shown] is None:
            reason = row["reason"] if row["status"] == "no-trim" else ""
            limits[cell] = next(code for code, word in enumerate(_LIMITS) if word in reason)
        else:
            totals[cell] += codes.get(row[shown], row[shown])
            counts[cell] += 1
    return totals / np.where(counts, counts, np.nan), limits
