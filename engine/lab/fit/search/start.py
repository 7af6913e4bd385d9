"""Where a search starts: each log's delay, trims and signs, and any servo that is far slower."""

import numpy as np

from components.base.tables import Floats
from engine.lab.fit.roles import AXES
from engine.lab.fit.search.equations import Mask
from engine.lab.fit.search.solver import CONDITIONS, Evidence, Problem
from engine.lab.flight_log.parsed_log import listed

_DELAYS_S = (0.0, 0.05, 0.1, 0.15, 0.2, 0.25)
_MOST_STEPS = 7
_CLEARLY = 0.75
_SOONER_S, _BETTER = 0.03, 0.05


def find_conditions(problem: Problem, changes: Floats) -> Floats:
    """All the unknowns: those changes of the aircraft's values, and the conditions that suit."""
    unknowns = np.r_[changes, np.zeros(CONDITIONS * len(problem.evidence))]
    for each, day in zip(problem.evidence, problem.conditions(unknowns)):
        _put_signs_right(problem, unknowns, each)
        day[0] = min(_DELAYS_S, key=lambda s: np.prod(_misses(problem, unknowns, each, s)))
    return problem.solve(unknowns, np.arange(len(unknowns)) >= problem.count, _MOST_STEPS).unknowns


def best_start(problem: Problem, unknowns: Floats, is_free: Mask) -> Floats:
    """A delay may have stood in for a slow servo, so each is tried with a shorter one too."""

    def miss(tried: Floats) -> float:
        days = zip(problem.evidence, problem.conditions(tried))
        return sum(
            min(np.log(_misses(problem, tried, each, day[0] - s)).sum() for s in (0, _SOONER_S))
            for each, day in days
        ) / len(problem.evidence)

    least = miss(unknowns)
    for index, value in enumerate(problem.aircraft.values):
        for change in (each for each in value.tries if is_free[index] and each > unknowns[index]):
            tried = np.where(np.arange(len(unknowns)) == index, change, unknowns)
            if (found := miss(tried)) < least - _BETTER:
                unknowns, least = tried, found
    return unknowns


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
