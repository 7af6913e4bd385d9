"""Seeks the aircraft's values and each log's conditions, by flying the stretches many times."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial

import numpy as np
from scipy.linalg import block_diag

from components.base.tables import Floats
from engine.analysis.bench import Bench
from engine.lab.fit.adjustable import Adjustable
from engine.lab.fit.evidence.measured import FORCES, RATES
from engine.lab.fit.evidence.stretches import Indices, Stretches
from engine.lab.fit.search.equations import Equations, Mask
from engine.lab.fit.search.flying import Conditions, fly, pack_charges
from engine.lab.fit.search.whitening import Whitening, whitening_of
from engine.processes import core_count
from engine.workers import can_fork, in_parallel

type Probed = tuple[int, list[Floats]]
"""An unknown, and the slope of each log's errors with it."""

CONDITIONS = len(Conditions._fields)
_DOUBTS = Conditions(
    0.1, 0.3, 0.3, 0.3, 0.05, 0.05, 0.02, 0.3, 0.04, 0.03
)  # the last two are in spans
_LEAST = Conditions(-0.05, -0.6, -0.6, -0.6, -0.25, -0.2, -0.1, -2.0, -0.25, -0.2)
_MOST = Conditions(0.3, 0.6, 0.6, 0.6, 0.25, 0.2, 0.1, 2.0, 0.25, 0.2)
_CALIBRATED_M_S2 = 0.03
# The least noise of each quantity that is weighed. The angles would only repeat the rates.
_FLOORS = dict.fromkeys(RATES, 0.3) | dict.fromkeys(FORCES, 0.05)
_FLOORS |= {"airspeed_m_s": 0.05, "climb_m_s": 0.05, "height_m": 0.05}
_ALONG = ("ax_m_s2", "airspeed_m_s", "climb_m_s", "height_m")
_PROBE, _NEAR = 0.04, 0.4  # of each one's doubt
_SETTLED = 2.0  # a step that explains less than this much chi-squared is the last


@dataclass
class Evidence:
    """Some stretches of one log."""

    stretches: Stretches
    which: Indices
    charges: Floats | None = None
    weighed: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.weighed = [i for i, name in enumerate(self.stretches.names) if name in _FLOORS]

    def errors(self, bench: Bench, conditions: Floats) -> Floats:
        flown = fly(bench, self.stretches, self.which, Conditions(*conditions), self.charges)
        return flown.errors[..., self.weighed]

    def find_charges(self, bench: Bench, conditions: Floats) -> None:
        flown = fly(bench, self.stretches, self.which, Conditions(*conditions), self.charges)
        self.charges = pack_charges(bench, self.stretches, self.which, flown.currents_a)

    def whitening(self, errors: Floats) -> Whitening:
        floors = np.array([_FLOORS[self.stretches.names[index]] for index in self.weighed])
        return whitening_of(errors, floors, self.stretches.step_s)


@dataclass(frozen=True)
class Estimate:
    unknowns: Floats
    """The changes of the aircraft's values, and then each log's conditions."""
    covariance: Floats
    correlations: Floats


class Problem:
    def __init__(
        self, aircraft: Adjustable, evidence: list[Evidence], on_pass: Callable[[], None]
    ) -> None:
        """`on_pass` is called each time that the stretches have been flown."""
        self.aircraft, self.evidence, self.on_pass = aircraft, evidence, on_pass
        self.count = len(aircraft.values)
        self._bench = lru_cache(4)(
            lambda changes: aircraft.bench(aircraft.edits(np.array(changes)))
        )
        span_m = self.bench(np.zeros(self.count)).span_m
        sizes = np.where(np.isin(Conditions._fields, ("ahead_m", "below_m")), span_m, 1.0)
        doubts = [np.array(_doubts(each.stretches)) * sizes for each in evidence]
        self.prior: Floats = block_diag(aircraft.plausibility(), np.diag(1 / np.ravel(doubts)))
        self.doubts = np.r_[[value.doubt for value in aircraft.values], np.ravel(doubts)]
        least, most = zip(*(value.bounds for value in aircraft.values))
        self.least = np.r_[least, np.tile(sizes * _LEAST, len(evidence))]
        self.most = np.r_[most, np.tile(sizes * _MOST, len(evidence))]
        is_curved = ~np.isin(
            Conditions._fields, ("gyro_tilt_rad", "ax_bias_m_s2", "ahead_m", "below_m")
        )
        self._is_curved = np.r_[np.full(self.count, True), np.tile(is_curved, len(evidence))]
        self._probed_at = np.zeros(len(self.doubts))
        self._probed: dict[int, list[Floats]] = {}

    def bench(self, unknowns: Floats) -> Bench:
        return self._bench(tuple(unknowns[: self.count]))

    def conditions(self, unknowns: Floats) -> Floats:
        """A line for each log."""
        return unknowns[self.count :].reshape(-1, CONDITIONS)

    def errors(self, unknowns: Floats) -> list[Floats]:
        self.on_pass()
        return self._flown(unknowns)

    def _flown(self, unknowns: Floats) -> list[Floats]:
        bench, days = self.bench(unknowns), self.conditions(unknowns)
        return [each.errors(bench, day) for each, day in zip(self.evidence, days)]

    def solve(self, unknowns: Floats, is_free: Mask, most_steps: int) -> Estimate:
        """The rest stay as they are, and have no variance."""
        is_free = is_free & (self.least < self.most)
        covariance, correlations = np.zeros((2, len(unknowns), len(unknowns)))
        last = np.zeros_like(unknowns)
        for _ in range(most_steps):
            for each, day in zip(self.evidence, self.conditions(unknowns)):
                each.find_charges(self.bench(unknowns), day)
            errors = self.errors(unknowns)
            whitenings = [each.whitening(own) for each, own in zip(self.evidence, errors)]
            news = [whiten(own) for whiten, own in zip(whitenings, errors)]
            slopes = self._slopes(unknowns, errors, whitenings, is_free)
            heeded = [self._heeded(*each) for each in zip(self.evidence, slopes)]
            equations = Equations(unknowns, is_free, self.prior, slopes, heeded, news)
            covariance[np.ix_(is_free, is_free)] = equations.covariance()
            correlations[np.ix_(is_free, is_free)] = equations.correlations()
            step = equations.step(self.least, self._most_at(unknowns))
            if equations.agreement(step, last) < 0:  # a servo's limit can set it swinging
                step /= 2
            last = self._search(unknowns, step, equations, whitenings) - unknowns
            unknowns = (unknowns + last).clip(self.least, self.most)
            if equations.agreement(last, last) < _SETTLED:
                break
        return Estimate(unknowns, covariance, correlations)

    def _slopes(
        self, unknowns: Floats, errors: list[Floats], whitenings: list[Whitening], is_free: Mask
    ) -> list[Floats]:
        """For each log: by stretch, sample and unknown. One pass probes a condition of them all.

        Those of an earlier step serve again, if it was near.
        """
        if (np.abs(unknowns - self._probed_at) > _NEAR * self.doubts)[self._is_curved].any():
            self._probed_at, self._probed = unknowns, {}
        firsts = np.flatnonzero(is_free[: self.count + CONDITIONS]).tolist()
        missing = [first for first in firsts if first not in self._probed]
        for first, found in _on_all_cores(partial(self._probe, unknowns, errors), missing):
            self._probed[first] = found
            self.on_pass()
        slopes = [np.zeros((*w(own).shape, len(unknowns))) for w, own in zip(whitenings, errors)]
        for first in firsts:
            for log, (place, slope) in enumerate(zip(self._places(first), self._probed[first])):
                slopes[log][..., place] = whitenings[log](slope)
        return slopes

    def _places(self, first: int) -> Indices:
        """Of an unknown, for each log."""
        return first + CONDITIONS * (first >= self.count) * np.arange(len(self.evidence))

    def _probe(self, unknowns: Floats, errors: list[Floats], first: int) -> Probed:
        places, shifted = self._places(first), unknowns.copy()
        probes = _PROBE * self.doubts[places]
        probes[unknowns[places] + probes > self.most[places]] *= -1
        shifted[places] += probes
        return first, [(a - b) / by for a, b, by in zip(self._flown(shifted), errors, probes)]

    def _heeded(self, evidence: Evidence, slopes: Floats) -> Floats:
        """Thrust and drag are judged by the forces that they make, and not by how it turns.

        Or a model that lacks some damping would be given a gale of a slipstream, and drag to match.
        """
        names = [evidence.stretches.names[index] for index in evidence.weighed]
        is_heeded = np.isin(names, _ALONG if evidence.stretches.has_wings else FORCES)
        day = np.equal(Conditions._fields, "throttle_trim")
        is_force = np.r_[
            [v.is_force for v in self.aircraft.values], np.tile(day, len(self.evidence))
        ]
        is_ignored = np.outer(np.resize(~is_heeded, slopes.shape[1]), is_force)
        return np.where(is_ignored, 0.0, slopes)

    def _most_at(self, unknowns: Floats) -> Floats:
        return np.append(self.aircraft.most(unknowns[: self.count]), self.most[self.count :])

    def _search(
        self, unknowns: Floats, step: Floats, equations: Equations, whitenings: list[Whitening]
    ) -> Floats:
        """As much of the step as comes nearer to solving them."""
        for share in (1, 0.5, 0.2, 0.05):
            moved = (unknowns + share * step).clip(self.least, self.most)
            moved = np.where(step, np.minimum(moved, self._most_at(moved)), moved)
            news = [whiten(each) for whiten, each in zip(whitenings, self.errors(moved))]
            if equations.miss(moved, news) < equations.first_miss:
                return moved
        return unknowns


def _on_all_cores(probe: Callable[[int], Probed], firsts: list[int]) -> Iterator[Probed]:
    """Only by forking, since a new process would take longer to start than the work does."""
    if can_fork() and (count := min(core_count(), len(firsts))) > 1:
        return in_parallel(probe, firsts, count, lost=lambda first, _: probe(first))
    return map(probe, firsts)


def _doubts(stretches: Stretches) -> Conditions:
    is_calibrated = stretches.calibration.accelerometer_bias_m_s2 is not None
    return _DOUBTS._replace(ax_bias_m_s2=_CALIBRATED_M_S2) if is_calibrated else _DOUBTS
