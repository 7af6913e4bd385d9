"""The steps of a fit, in their order."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np
from scipy.optimize import brentq

from aircraft.bundle import Bundle
from aircraft.edits.values import Json, checked
from components.base.errors import InputError, suggest
from components.base.tables import Floats
from engine.analysis.bench import Bench
from engine.lab.fit.adjustable import Adjustable
from engine.lab.fit.evidence.measured import RATES
from engine.lab.fit.evidence.stretches import Stretches
from engine.lab.fit.findings import (
    AT_BOUND,
    Day,
    Finding,
    day_of,
    findings_of,
    with_method_error,
    worth_changing,
)
from engine.lab.fit.provenance import marked_source, path_of
from engine.lab.fit.scoring import Score, score
from engine.lab.fit.search.equations import Mask
from engine.lab.fit.search.flying import Conditions
from engine.lab.fit.search.selection import Selection, select
from engine.lab.fit.search.solver import Estimate, Evidence, Problem
from engine.lab.fit.search.start import best_start, find_conditions
from engine.lab.fit.values import Value
from engine.lab.flight_log.parsed_log import known, listed
from engine.lab.flight_log.reader import FlightLog
from systems.world.atmosphere import atmosphere

MOST_LOGS = 8
_MOST_STEPS, _POLISHING_STEPS = 12, 5
_USUAL_PASSES = 170
_MOST_LEFT = 0.65  # of the roll or the pitch rate; gusts alone leave less in a lively log
_LOWEST_M, _HIGHEST_M = -450.0, 9000.0


@dataclass(frozen=True)
class Fit:
    source: Json
    """The fitted bundle."""
    findings: list[Finding]
    days: list[Day]
    fitted_stretches: int
    score: Score
    warnings: list[str]

    @property
    def changes(self) -> list[Finding]:
        return [each for each in self.findings if each.is_changed]

    @property
    def confirmed(self) -> list[Finding]:
        return [each for each in self.findings if each.is_sure and not each.is_changed]

    @property
    def untold(self) -> list[Finding]:
        return [each for each in self.findings if not each.is_sure]


def fit_aircraft(
    bundle: Bundle,
    logs: Sequence[FlightLog],
    check: FlightLog | None = None,
    altitude_m: float | None = None,
    on_progress: Callable[[float], None] = lambda share: None,
    kept: Collection[str] = (),
) -> Fit:
    """It is judged on the `check` log, or else on every third stretch, which is then not fitted.

    `altitude_m` is the density altitude. By default it follows from the log.
    The values that are named in `kept` were measured, and stay as they are.
    """
    check_count(len(logs))
    altitude_m = _density_altitude_m(logs) if altitude_m is None else altitude_m
    bench = Bench(bundle, altitude_m)
    flights = [Stretches(log, bench) for log in logs]
    checked_flight = Stretches(check, bench) if check else None
    chosen = select(flights, checked_flight)
    rigging = flights[0].rigging
    angled_roles = {rigging.roles[command] for command in rigging.by_angle.values()}
    aircraft = Adjustable(bundle, altitude_m, chosen.fitted[0].stretches.speed_m_s, angled_roles)
    on_pass = _counter(on_progress)
    problem = Problem(aircraft, chosen.fitted, on_pass)
    is_free, is_sought = np.full(len(problem.doubts), True), _sought(aircraft.values, kept)
    is_free[: problem.count] = [v.role in (None, *chosen.moved_roles) for v in aircraft.values]
    is_free[: problem.count] &= is_sought
    given = find_conditions(problem, np.zeros(problem.count))
    best = with_method_error(problem, _search(problem, given, is_free))
    is_kept = worth_changing(best.unknowns, best.covariance, problem.count)
    unknowns = problem.solve(best.unknowns * is_kept, is_kept, _POLISHING_STEPS).unknowns

    edits = list(aircraft.edits(unknowns[: problem.count]))
    paths = [
        [path_of(aircraft, edit.steps) for edit in edits if index in edit.values]
        for index in range(problem.count)
    ]
    findings = list(findings_of(problem, best, unknowns, paths))
    judged = _judge(problem, chosen, given, unknowns)
    doubts = list(_unlikeness(judged, findings, bundle.name))
    if doubts:
        findings = [each.doubted("the log doesn't fly like this aircraft") for each in findings]
    source = marked_source(aircraft, edits, findings, listed([log.name for log in logs]))
    checked(source, bundle.name)
    days = zip(chosen.fitted, problem.conditions(unknowns).tolist())
    on_progress(1.0)
    return Fit(
        source=source,
        findings=[
            f for f in compress(findings, is_sought) if (f.is_changed and f.paths) or not f.is_minor
        ],
        days=[day_of(each.stretches, Conditions(*day)) for each, day in days],
        fitted_stretches=sum(len(each.which) for each in chosen.fitted),
        score=judged,
        warnings=[
            *doubts,
            *chosen.warnings,
            *_warnings([*flights, *filter(None, [checked_flight])], judged),
        ],
    )


def check_count(logs: int) -> None:
    if logs > MOST_LOGS:
        raise InputError(f"A fit takes {MOST_LOGS} logs at most, not {logs}.")


def _search(problem: Problem, given: Floats, is_free: Mask) -> Estimate:
    """A slow servo may show only once the other values are right."""
    found = problem.solve(best_start(problem, given, is_free), is_free, _MOST_STEPS)
    again = best_start(problem, found.unknowns, is_free)
    return found if again is found.unknowns else problem.solve(again, is_free, _MOST_STEPS)


def _counter(on_progress: Callable[[float], None]) -> Callable[[], None]:
    """How many passes it will take isn't known, so the bar slows as it nears its end."""
    passes = count(1)
    return lambda: on_progress(float(np.tanh(1.5 * next(passes) / _USUAL_PASSES)))


def _density_altitude_m(logs: Sequence[FlightLog]) -> float:
    """By the logged density, or else a standard day at a field at sea level."""

    def usual(name: str) -> float | None:
        found = [known(log.trace[name]) for log in logs if name in log.trace]
        return float(np.median(np.concatenate(found))) if found else None

    def excess_kg_m3(altitude_m: float) -> float:
        return atmosphere(altitude_m).density_kg_m3 - (density_kg_m3 or 0)

    density_kg_m3 = usual("density_kg_m3")
    if excess_kg_m3(_LOWEST_M) > 0 > excess_kg_m3(_HIGHEST_M):
        return brentq(excess_kg_m3, _LOWEST_M, _HIGHEST_M)
    return min(max(usual("height_m") or 0.0, 0.0), _HIGHEST_M)


def _judge(problem: Problem, chosen: Selection, given: Floats, unknowns: Floats) -> Score:
    """Another log had its own day, so its conditions are found afresh, for both aircraft alike."""
    if chosen.is_checked:
        changes = unknowns[: problem.count]
        problem = Problem(problem.aircraft, chosen.held_out, problem.on_pass)
        given, unknowns = (find_conditions(problem, each) for each in (0 * changes, changes))
    held_out = [
        Evidence(each.stretches, each.which, charged.charges)
        for each, charged in zip(chosen.held_out, problem.evidence)
    ]
    days = problem.conditions(given), problem.conditions(unknowns)
    return score(held_out, problem.bench(given), problem.bench(unknowns), *days)


def _sought(values: list[Value], kept: Collection[str]) -> list[bool]:
    names = [value.name for value in values]
    wanted = {name: re.sub(r"[-_]", " ", name.strip().lower()) for name in kept}
    for name, words in wanted.items():
        if not any(words and words in each for each in names):
            raise InputError(f"--keep: {name[:60]!r} isn't fitted. {suggest(words, names)}")
    return [not any(words in name for words in wanted.values()) for name in names]


def _unlikeness(judged: Score, findings: list[Finding], name: str) -> Iterator[str]:
    """The ranges hold only if the model can be the aircraft that flew."""
    left = {rate: judged.after[rate] / (judged.spreads[rate] + 1e-9) for rate in RATES}
    if min(left.values()) > 0.9:
        raise InputError(
            f"Even when it is fitted, {name} foresees none of the logged rates, so nothing is "
            "changed. The log may have more gusts than manoeuvres, or be of another aircraft. "
            "Check with `propwash log` that its controls and rates come from the right columns."
        )
    cure = "Check that the log is of this aircraft, at this mass, and was flown in calm air."
    if len(bound := [each.name for each in findings if each.reason == AT_BOUND]) > 1:
        yield f"The {listed(bound)} are at their bounds, so no value is sure. {cure}"
    elif (most := max(left[rate] for rate in RATES[:2])) > _MOST_LEFT:
        yield f"The error in a rate is still {most:.0%} of its size, so no value is sure. {cure}"


def _warnings(flights: list[Stretches], judged: Score) -> list[str]:
    warnings = [
        f"{each.log.name}: {warning}"
        for each in flights
        for warning in (*each.log.warnings, *each.rigging.warnings)
        if not warning.startswith(
            tuple(f"As {axis}," for axis in each.rigging.axes)
        )  # it is seen to
    ]
    if worse := [name for name in RATES if judged.after[name] > 1.1 * judged.unchanged[name]]:
        warnings.append(
            f"On stretches that weren't fitted, the changes make {listed(worse)} worse. Trust "
            "them less, and fit a longer log in calmer air."
        )
    return warnings
