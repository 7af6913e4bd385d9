"""A picture of a wind tunnel's rows."""

from typing import Literal

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from components.base.tables import Floats
from engine.analysis.wind_tunnel import TunnelRun
from engine.lab.plot_style import AMBER, BLUE, WHITE, shortened

_LABELS = {
    "alpha_deg": "Angle of attack, °",
    "beta_deg": "Sideslip, °",
    "CL": "Lift, CL",
    "CD_wind": "Drag along the wind, CD_wind",
    "Cm": "Pitching moment, Cm",
    "CY": "Side force, CY",
    "Cl": "Rolling moment, Cl",
    "Cn": "Yawing moment, Cn",
    "L/D": "Lift over drag",
}
_UP, _DOWN = "Going up", "Coming down"
_WAYS: dict[str, tuple[str, Literal["-", "--"]]] = {_UP: (AMBER, "-"), _DOWN: (BLUE, "--")}
_MOST_NAMED = 8  # curves; more get a bar of colours
_MOST_MARKED = 100
_NOISE = 1e-4


def draw_tunnel(run: TunnelRun) -> Figure:
    """Against whichever angle has more values, with a curve for each of the other's.

    Call it, and save the figure, inside `styled`.
    """
    columns = {name: np.array([row[name] for row in run.rows]) for name in run.rows[0]}
    drags = columns["CD_wind"]
    columns["L/D"] = columns["CL"] / np.where(drags > 0, drags, np.nan)  # thrust can outweigh it
    swept, other = sorted(("alpha_deg", "beta_deg"), key=lambda name: -len(set(columns[name])))
    levels = np.unique(columns[other])
    shades = ScalarMappable(Normalize(levels[0], levels[-1]), colormaps["cool"])
    pairs = [(swept, name) for name in ("CL", "CD_wind", "Cm", "L/D", "CY", "Cl", "Cn")]
    pairs.insert(3, ("CD_wind", "CL"))

    figure = Figure(figsize=(14, 7), layout="constrained")
    for axes, (across, up) in zip(figure.subplots(2, 4).flat, pairs):
        for level in levels:
            rows = columns[other] == level
            for way, shown in _ways(columns[swept][rows]).items():
                ink, style = _WAYS[way]
                axes.plot(
                    np.append(columns[across][rows], np.nan)[shown],
                    np.append(columns[up][rows], np.nan)[shown],
                    color=shades.to_rgba(level) if len(levels) > 1 else ink,
                    linestyle=style,
                    marker="." if rows.sum() <= _MOST_MARKED else "",
                    label=f"{level:g}",
                )
        axes.set(title=_LABELS[up], xlabel=_LABELS[across])
        axes.grid()
        if (np.abs(columns[up]) < _NOISE).all():
            axes.set_ylim(-0.01, 0.01)
    if len(levels) > _MOST_NAMED:
        figure.colorbar(shades, ax=figure.axes, label=_LABELS[other], aspect=40, pad=0.01)
    elif len(levels) > 1:
        solid = [line for line in figure.axes[0].lines if line.get_linestyle() == "-"]
        figure.legend(handles=solid, title=_LABELS[other], loc="outside right upper")
    if len(figure.axes[0].lines) > len(levels):
        keys = [
            Line2D([], [], color=WHITE if len(levels) > 1 else ink, linestyle=style, label=way)
            for way, (ink, style) in _WAYS.items()
        ]
        figure.axes[0].legend(handles=keys)
    fixed = {other: levels[0]} if len(levels) == 1 and levels[0] else {}
    settings = (f"{name} {value:g}" for name, value in (fixed | run.controls | run.rates).items())
    title = ", ".join([f"{shortened(run.name, 40)} at {run.speed_m_s:g} m/s", *settings])
    figure.suptitle(title, color=WHITE, fontweight="bold")
    return figure


def _ways(angles_deg: Floats) -> dict[str, list[int]]:
    """The rows of each way's curve, with -1 where it is broken. A list that never turns has one."""
    steps_deg = np.diff(angles_deg)
    if not ((steps_deg > 0).any() and (steps_deg < 0).any()):
        return {_UP: list(range(len(angles_deg)))}
    ways: dict[str, list[int]] = {_UP: [], _DOWN: []}
    for row, step_deg in enumerate(steps_deg):
        rows = ways[_DOWN if step_deg < 0 else _UP]
        rows += [row + 1] if rows[-1:] == [row] else [-1, row, row + 1]
    return ways
