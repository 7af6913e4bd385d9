"""A picture of a wind tunnel's rows."""

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from engine.analysis.wind_tunnel import TunnelRun
from engine.lab.plot_style import AMBER, WHITE, shortened

_LABELS = {
    "alpha_deg": "Angle of attack, °",
    "beta_deg": "Sideslip, °",
    "CL": "Lift, CL",
    "CD": "Drag, CD",
    "Cm": "Pitching moment, Cm",
    "CY": "Side force, CY",
    "Cl": "Rolling moment, Cl",
    "Cn": "Yawing moment, Cn",
    "L/D": "Lift over drag",
}
_MOST_NAMED = 8  # curves; more get a bar of colours
_MOST_MARKED = 100
_NOISE = 1e-4


def draw_tunnel(run: TunnelRun) -> Figure:
    """Against whichever angle has more values, with a curve for each of the other's.

    Call it, and save the figure, inside `styled`.
    """
    columns = {name: np.array([row[name] for row in run.rows]) for name in run.rows[0]}
    drags = np.where(columns["CD"] > 0, columns["CD"], np.nan)  # thrust can outweigh the drag
    columns["L/D"] = columns["CL"] / drags
    swept, other = sorted(("alpha_deg", "beta_deg"), key=lambda name: -len(set(columns[name])))
    levels = np.unique(columns[other])
    shades = ScalarMappable(Normalize(levels[0], levels[-1]), colormaps["cool"])
    pairs = [(swept, name) for name in ("CL", "CD", "Cm", "L/D", "CY", "Cl", "Cn")]
    pairs.insert(3, ("CD", "CL"))

    figure = Figure(figsize=(14, 7), layout="constrained")
    for axes, (across, up) in zip(figure.subplots(2, 4).flat, pairs):
        for level in levels:
            rows = columns[other] == level
            axes.plot(
                columns[across][rows],
                columns[up][rows],
                color=shades.to_rgba(level) if len(levels) > 1 else AMBER,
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
        figure.legend(handles=figure.axes[0].lines, title=_LABELS[other], loc="outside right upper")
    fixed = {other: levels[0]} if len(levels) == 1 and levels[0] else {}
    settings = (f"{name} {value:g}" for name, value in (fixed | run.controls | run.rates).items())
    title = ", ".join([f"{shortened(run.name, 40)} at {run.speed_m_s:g} m/s", *settings])
    figure.suptitle(title, color=WHITE, fontweight="bold")
    return figure
