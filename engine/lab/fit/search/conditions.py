"""The delay and the trims of each log, for an aircraft that is left as it is."""

import numpy as np

from components.base.tables import Floats
from engine.lab.fit.roles import AXES
from engine.lab.fit.search.solver import CONDITIONS, Evidence, Problem
from engine.lab.flight_log.parsed_log import listed

_DELAYS_S = (0.0, 0.05, 0.1, 0.15, 0.2, 0.25)
_MOST_STEPS = 7
_CLEARLY = 0.75


def find_conditions(problem: Problem, changes: Floats) -> Floats:
    """All the unknowns: those changes of the aircraft's values, and the conditions that suit."""
    unknowns = np.r_[changes, np.zeros(CONDITIONS * len(problem.evidence))]
    for each, day in zip(problem.evidence, problem.conditions(unknowns)):
        _put_signs_right(problem, unknowns, each)
        day[0] = min(_DELAYS_S, key=lambda s: np.prod(_misses(problem, unknowns, each, s)))
    return problem.solve(unknowns, np.arange(len(unknowns)) >= problem.count, _MOST_STEPS).unknowns


def _misses(problem: Problem, unknowns: Floats, each: Evidence, delay_s: float) -> Floats:
    """Of how each rate changes, which a wrong trim hardly touches."""
    errors = each.errors(problem.bench(unknowns), np.r_[delay_s, np.zeros(CONDITIONS - 1)])
    problem.on_pass()
    lag = max(round(0.2 / each.stretches.step_s), 1)
    misses: Floats = np.sqrt(((errors[:, lag:, :3] - errors[:, :-lag, :3]) ** 2).mean(axis=(0, 1)))
    return misses


def _put_signs_right(problem: Problem, unknowns: Floats, each: Evidence) -> None:
    """Loggers differ, and the aircraft that flew can only have had its controls the right way."""
    rigging = each.stretches.rigging
    misses = _misses(problem, unknowns, each, _DELAYS_S[1])
    for axis, quantities in rigging.axes.items():
        rigging.reverse(axis)
        reversed_misses, index = _misses(problem, unknowns, each, _DELAYS_S[1]), AXES.index(axis)
        if reversed_misses[index] < _CLEARLY * misses[index]:
            misses = reversed_misses
            rigging.warnings.append(
                f"The aircraft turns against its {listed(list(quantities))}, so the {axis} "
                "control is taken the other way round."
            )
        else:
            rigging.reverse(axis)
