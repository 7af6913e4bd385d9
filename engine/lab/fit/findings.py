"""What a fit has found, and what it could not."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from components.base.tables import Floats
from engine.lab.fit.evidence.stretches import Stretches
from engine.lab.fit.search.equations import Mask
from engine.lab.fit.search.flying import Conditions
from engine.lab.fit.search.solver import CONDITIONS, Estimate, Problem
from engine.lab.fit.values import Value
from engine.lab.flight_log.headers import STICKS

SURE = 0.1
"""A value is found if it is known to within this share of itself."""
_SURE_CHORDS = 0.025  # a tenth of the usual distance from the leading edge
AT_BOUND = "it is at its bound, and may lie beyond that"
_DEVIATIONS = 2.5
_ENTANGLED = 0.7
_WORTH_CHANGING, _MAKING_UP = 2.0, 1.0  # standard deviations
_CONDITION_NAMES = (
    *("delay", "roll trim", "pitch trim", "yaw trim", "throttle's curve", "sensors' tilt"),
    "sensors' tilt",
    *("accelerometer's bias", "accelerometer's place", "accelerometer's place"),
)


@dataclass(frozen=True)
class Finding:
    name: str
    unit: str
    before: float
    after: float
    least: float
    most: float
    """What the log allows."""
    is_minor: bool
    is_seen: bool
    """The log bears on it at all."""
    is_sure: bool
    reason: str
    """Why it isn't."""
    confused_with: list[str]
    paths: list[str]
    """The keys of the bundle that were changed for it."""

    @property
    def is_changed(self) -> bool:
        return self.after != self.before

    def doubted(self, reason: str) -> Self:
        return replace(self, is_sure=False, reason=reason) if self.is_sure else self

    def figure(self, number: float) -> str:
        if self.unit == "m":
            return f"{number * 1000:.1f} mm"
        return f"{float(f'{number:.3g}'):g}{' ' * (self.unit not in '°')}{self.unit}"

    @property
    def range(self) -> str:
        return f"{self.figure(self.least).split()[0].rstrip('°')} to {self.figure(self.most)}"


@dataclass(frozen=True)
class Day:
    """What was found of one log. Each is None where it has too little to tell."""

    log: str
    wind_m_s: float | None
    wind_from_deg: float | None
    delay_s: float
    trims: dict[str, float]
    gyro_bias_deg_s: list[float] | None
    accelerometer_bias_m_s2: list[float] | None
    airspeed_scale: float | None
    sensor_tilt_deg: float
    motors: dict[str, str]


def day_of(stretches: Stretches, found: Conditions) -> Day:
    errors = stretches.calibration
    wind, gyro, force = errors.wind_m_s, errors.gyro_bias_rad_s, errors.accelerometer_bias_m_s2
    if stretches.measured.force_m_s2 is not None and force is not None:
        force = np.add(force, (found.ax_bias_m_s2, 0, 0))
    return Day(
        log=stretches.log.name,
        wind_m_s=None if wind is None else math.hypot(*wind),
        wind_from_deg=None if wind is None else math.degrees(math.atan2(-wind[1], -wind[0])) % 360,
        delay_s=found.delay_s,
        trims={stick: getattr(found, f"{stick}_trim") for stick in STICKS},
        gyro_bias_deg_s=None if gyro is None else np.degrees(gyro).tolist(),
        accelerometer_bias_m_s2=None if force is None else force.tolist(),
        airspeed_scale=errors.airspeed_scale,
        sensor_tilt_deg=math.degrees(found.tilt_rad),
        motors=stretches.rigging.motors,
    )


def _allowed(value: Value) -> float:
    return _SURE_CHORDS if value.scale else math.log1p(SURE)


def with_method_error(problem: Problem, best: Estimate) -> Estimate:
    """With what no length of log cures: chiefly the time between its samples."""
    step_s = max(each.stretches.command_step_s for each in problem.evidence)
    errors = np.zeros(len(best.unknowns))
    for index, (value, change) in enumerate(zip(problem.aircraft.values, best.unknowns)):
        if best.covariance[index, index]:
            blur = value.blur_per_s * step_s / math.exp(change * (value.unit[:1] == "s"))
            errors[index] = math.hypot(value.error, min(blur, value.doubt))
    return replace(best, covariance=best.covariance + np.diag(errors**2))


def worth_changing(best: Floats, covariance: Floats, count: int) -> Mask:
    """Of the first `count`, one whose change may be chance is left out, the least likely first.

    It stays if the others would have to make up for it, as when two can't be told apart.
    """
    deviations, unknowns = np.sqrt(np.diag(covariance)), best
    is_kept = deviations > 0
    kept = np.flatnonzero(is_kept[:count])
    for index in kept[np.argsort(np.abs(best[kept]) / deviations[kept])]:
        if unknowns[index] ** 2 < _WORTH_CHANGING**2 * covariance[index, index]:
            pulled = covariance[index] / covariance[index, index]
            without = unknowns - pulled * unknowns[index]
            is_kept[index] = False
            if (np.abs(without - best) > _MAKING_UP * deviations)[is_kept].any():
                is_kept[index] = True
            else:
                unknowns, covariance = without, covariance - np.outer(pulled, covariance[index])
    return is_kept


def findings_of(
    problem: Problem, estimate: Estimate, chosen: Floats, paths: list[list[str]]
) -> Iterator[Finding]:
    """`estimate` is with every value free, and `chosen` with only those that are worth changing."""
    values, best = problem.aircraft.values, estimate.unknowns
    names = [value.name for value in values] + [*_CONDITION_NAMES] * (len(best) // CONDITIONS)
    deviations, correlations = np.sqrt(np.diag(estimate.covariance)), np.abs(estimate.correlations)
    for index, value in enumerate(values):
        others = [i for i in np.argsort(-correlations[index]) if i != index]
        tangled = dict.fromkeys(names[i] for i in others if correlations[index, i] > _ENTANGLED)
        free, deviation, taken = (float(each[index]) for each in (best, deviations, chosen))
        yield _finding(value, free, deviation, taken, list(tangled)[:3], paths[index])


def _finding(
    value: Value, best: float, deviation: float, chosen: float, tangled: list[str], paths: list[str]
) -> Finding:
    low, high = value.bounds
    spread = _DEVIATIONS * deviation
    least, most = (best - spread, best + spread) if deviation else (low, high)
    is_at_limit = bool(best) and min(best - low, high - best) < 1e-6
    if not deviation:
        reason = f"the {value.role} hardly moves" if value.role else "the log doesn't show it"
    elif value.is_minor:
        reason = "it may only be making up for something else"
    elif is_at_limit and chosen:
        reason = AT_BOUND
        low, high = (-math.inf, high) if best < 0 else (low, math.inf)
    elif max(most - chosen, chosen - least) <= _allowed(value):
        reason, tangled = "", []
    elif tangled:
        reason = f"the log can't tell it apart from the {' or the '.join(tangled)}"
    else:
        reason = "the log says too little of it"
    return Finding(
        name=value.name,
        unit=value.unit,
        before=value.before,
        after=value.after(chosen),
        least=value.after(min(max(least, low), chosen)),
        most=value.after(max(min(most, high), chosen)),
        is_minor=value.is_minor,
        is_seen=bool(deviation),
        is_sure=not reason,
        reason=reason,
        confused_with=tangled,
        paths=paths,
    )
