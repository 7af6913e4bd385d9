"""A fit's picture: some stretches that it didn't see, as logged and as flown before and after."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from engine.lab.fit import wording
from engine.lab.fit.evidence.measured import RATES
from engine.lab.fit.scoring import Score
from engine.lab.plot_style import AMBER, BLUE, GREEN, MUTED, WHITE, shortened

_STRETCHES = 6
_SHOWN = (*RATES, "az_m_s2", "ax_m_s2")


def draw_fit(score: Score, name: str) -> Figure:
    """Call it, and save the figure, inside `styled`."""
    shown = sorted(wording.liveliest(score, _STRETCHES), key=lambda each: each.times_s[0])
    quantities = [each for each in _SHOWN if each in score.after]
    height_in = 1.4 + 1.7 * len(quantities)
    figure = Figure((12, height_in))
    figure.subplots_adjust(0.07, 0.65 / height_in, 0.99, 1 - 0.8 / height_in, 0.06, 0.25)
    grid = figure.subplots(len(quantities), len(shown), sharex="col", sharey="row", squeeze=False)
    for quantity, row in zip(quantities, grid):
        for stretch, axes in zip(shown, row):
            for label, traces, ink, width in (
                ("Logged", stretch.logged, WHITE, 1.0),
                ("Before", stretch.before, BLUE, 1.4),
                ("Conditions only", stretch.unchanged, GREEN, 1.2),
                ("After", stretch.after, AMBER, 1.8),
            ):
                axes.plot(stretch.times_s, traces[quantity], color=ink, lw=width, label=label)
            axes.xaxis.set_major_locator(MaxNLocator(3, integer=np.ptp(stretch.times_s) > 1))
            axes.grid()
        errors = f"{score.before[quantity]:.3g} before, {score.unchanged[quantity]:.3g} with "
        errors += f"the conditions only, {score.after[quantity]:.3g} after"
        row[0].set_ylabel(wording.TITLES[quantity])
        row[0].set_title(f"RMS error over all: {errors}", color=MUTED)
    figure.supxlabel("Seconds into the log", size="medium")
    heading = f"{len(shown)} of the {len(score.stretches)} stretches that weren't fitted"
    figure.suptitle(
        f"{shortened(name, 40)}: {heading}", x=0.01, ha="left", color=WHITE, weight="bold"
    )
    figure.legend(handles=grid[0, 0].lines, loc="upper right", ncols=4)
    return figure
