"""Refits the sections' correction: `uv run -m benchmarks.validation.fit_sections [DATA_FOLDER]`."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import least_squares

from aircraft.airfoils.curves import FITTED, Correction, table_airfoil
from aircraft.airfoils.generate import predicted
from benchmarks.validation.options import parser
from benchmarks.validation.tunnel_files import Run, uiuc_runs
from components.base.tables import Floats

type Table = dict[str, Any]

# Round numbers, so that a fit owes nothing to the section that it leaves out.
_START = Correction(0.05, 0.05, 2.0, 500.0)
_SHARE_PER_DEG = 0.02  # a degree of the stall's angle counts as much as this share of its lift
_CRUISE_DEG = np.arange(-2.0, 7.0)


class Misses(NamedTuple):
    """Of a section's table, against one run."""

    stall_lift_share: float
    stall_deg: float
    cruise_lift: float
    slope_share: float
    """Within 2° of zero lift."""


def to_the_stall(run: Run) -> tuple[Floats, Floats]:
    """The angles and the lift, up to the first peak. Separated flow may lift more, later on."""
    rising = slice(int(run.alphas_deg.argmax()) + 1)
    alphas_deg, lifts = run.alphas_deg[rising], run.lifts[rising]
    peak = next(
        index
        for index, alpha_deg in enumerate(alphas_deg)
        if alpha_deg > 8 and not lifts[index:][alphas_deg[index:] < alpha_deg + 3].argmax()
    )
    return alphas_deg[: peak + 1], lifts[: peak + 1]


def misses(table: Table, run: Run) -> Misses:
    alphas_deg, lifts = to_the_stall(run)
    log_reynolds = np.log([polar["reynolds"] for polar in table["polars"]])
    curves = [np.array(polar["points"])[:, :2].T for polar in table["polars"]]

    def ours(figure: Callable[[Floats], Any]) -> float:
        return float(np.interp(np.log(run.reynolds), log_reynolds, list(map(figure, curves))))

    near_deg = np.interp(0, np.maximum.accumulate(lifts), alphas_deg) + np.array([-2, 2])
    return Misses(
        ours(lambda curve: curve[1, -1]) / lifts[-1] - 1,
        ours(lambda curve: curve[0, -1]) - alphas_deg[-1],
        ours(lambda curve: np.interp(_CRUISE_DEG, curve[0], curve[1]).mean())
        - np.interp(_CRUISE_DEG, alphas_deg, lifts).mean(),
        ours(lambda curve: np.ptp(np.interp(near_deg, curve[0], curve[1])))
        / np.ptp(np.interp(near_deg, alphas_deg, lifts))
        - 1,
    )


def fit(runs: list[Run]) -> Correction:
    """To the unflapped runs. Each section counts the same, however often it was tested."""
    runs = [run for run in runs if not run.flap_deg]
    counts = Counter(run.airfoil for run in runs)
    weights = np.outer([counts[run.airfoil] ** -0.5 for run in runs], [1, _SHARE_PER_DEG, 1, 0])

    def residuals(values: Floats) -> Floats:
        tables = {name: table_airfoil(*predicted(name), Correction(*values)) for name in counts}
        return np.ravel(weights * [misses(tables[run.airfoil], run) for run in runs])

    # Tables are rounded, so the differences need long steps.
    steps = [0.02] * len(_START)
    found = least_squares(residuals, _START, diff_step=steps, x_scale=_START, xtol=1e-3)
    return Correction(*found.x.tolist())


def held_out(runs: list[Run]) -> dict[str, Table]:
    """Each section's table, with a correction that is fitted to the other sections alone."""
    return {
        name: table_airfoil(*predicted(name), fit([run for run in runs if run.airfoil != name]))
        for name in {run.airfoil for run in runs}
    }


def main() -> None:
    found = fit(uiuc_runs(parser(__doc__).parse_args().data, "LFT"))
    for name, value, present in zip(found._fields, found, FITTED):
        print(f"{name}={value:.3g},  # now {present}")


if __name__ == "__main__":
    main()
