"""Errors of a flight, with all that could have been foreseen from the last few taken out.

A gust, or a wrong start, spoils a stretch for a second or more, and a pilot or an autopilot then
works against it. Plain least squares would count those errors many times over, and blame the
aircraft for them. So they are described by a vector autoregression, and only what is new in each
sample is weighed: Ljung's prediction error method.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from components.base.tables import Floats

MEMORY_S = 0.1
# So much of the usual error is taken as noise. With none, a fit would heed only the quickest
# motion, where the sampling and the model are least right.
_UNFORESEEN = 0.5
_USUAL = 1.3  # a stretch whose errors are over so many times the median counts for less


@dataclass(frozen=True)
class Whitening:
    filter: Floats
    """From a sample and those before it, to what is new in it, in standard deviations."""
    lags: int
    weights: Floats
    """Of each stretch."""

    def __call__(self, errors: Floats) -> Floats:
        """From errors by stretch, time and quantity, to a line for each stretch."""
        news = _with_past(errors, self.lags) @ self.filter
        return news.reshape(len(errors), -1) * self.weights[:, None]


def whitening_of(errors: Floats, floors: Floats, step_s: float) -> Whitening:
    """`floors` is each quantity's least noise, so that a log with none is not trusted wholly."""
    lags, count = max(round(MEMORY_S / step_s), 2), errors.shape[-1]
    floors = np.hypot(floors, _UNFORESEEN * np.median(np.abs(errors), axis=(0, 1)))
    samples, weights = _with_past(errors, lags), np.ones(len(errors))
    for _ in range(3):
        lines = (samples * weights[:, None, None]).reshape(-1, samples.shape[-1])
        covariance = lines.T @ lines / len(lines) + np.diag(np.tile(floors**2, lags + 1))
        # The last lines of the factor's inverse are the newest sample, given all the others.
        factor = np.linalg.cholesky(covariance)
        news = solve_triangular(factor, np.eye(len(factor)), lower=True)[-count:].T
        sizes = np.sqrt(((samples @ news) ** 2).mean(axis=(1, 2)))
        weights = np.minimum(_USUAL * np.median(sizes) / (sizes + 1e-12), 1.0)
    return Whitening(news, lags, weights)


def _with_past(errors: Floats, lags: int) -> Floats:
    length = errors.shape[1] - lags
    return np.concatenate([errors[:, lag : lag + length] for lag in range(lags + 1)], axis=-1)
