"""How well an aircraft flies the stretches that were not fitted."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from components.base.tables import Floats
from engine.analysis.bench import Bench
from engine.lab.fit.search.flying import Conditions, fly
from engine.lab.fit.search.solver import Evidence

type Traces = dict[str, Floats]
"""By quantity."""


class Compared(NamedTuple):
    """One stretch."""

    log: str
    times_s: Floats
    logged: Traces
    before: Traces
    unchanged: Traces
    after: Traces


@dataclass(frozen=True)
class Score:
    """Root mean square errors, by quantity."""

    before: dict[str, float]
    """The aircraft as it was given, with nothing fitted."""
    unchanged: dict[str, float]
    """The same with the log's delay and trims, so that the rest is due to the changes."""
    after: dict[str, float]
    spreads: dict[str, float]
    """Of the log about its own mean."""
    stretches: list[Compared]


def score(
    held_out: list[Evidence], given: Bench, fitted: Bench, given_days: Floats, fitted_days: Floats
) -> Score:
    compared = []
    for each, given_day, fitted_day in zip(held_out, given_days, fitted_days):
        stretches, logged = each.stretches, each.stretches.logged[each.which]
        runs = (
            (given, Conditions()),
            (given, Conditions(*given_day)),
            (fitted, Conditions(*fitted_day)),
        )
        flown = [logged + fly(b, stretches, each.which, d, each.charges).errors for b, d in runs]
        for rows, *own in zip(stretches.rows[each.which], logged, *flown):
            traces = (dict(zip(stretches.names, values.T)) for values in own)
            compared.append(Compared(stretches.log.name, stretches.times_s[rows], *traces))
    names = [name for name in compared[0].logged if all(name in c.logged for c in compared)]

    def whole(key: str, name: str) -> Floats:
        return np.concatenate([getattr(each, key)[name] for each in compared])

    def errors(key: str) -> dict[str, float]:
        gaps = {name: whole(key, name) - whole("logged", name) for name in names}
        return {name: float(np.sqrt(np.mean(gap**2))) for name, gap in gaps.items()}

    spreads = {name: float(whole("logged", name).std()) for name in names}
    return Score(errors("before"), errors("unchanged"), errors("after"), spreads, compared)
