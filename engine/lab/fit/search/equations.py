"""One step of Gauss and Newton's method, and how sure its answer is."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_triangular
from scipy.optimize import lsq_linear

from components.base.tables import Floats

type Mask = NDArray[np.bool_]


class Equations:
    """That the errors pull on each free unknown as hard as its prior pulls back.

    They are those of least squares, but the errors pull only through the `heeded` slopes. Were the
    model perfect, the stretches would disagree only as their noise allows. They are trusted less
    by as much as they disagree more.
    """

    def __init__(
        self,
        unknowns: Floats,
        is_free: Mask,
        prior: Floats,
        slopes: list[Floats],
        heeded: list[Floats],
        news: list[Floats],
    ) -> None:
        """Each list has one for each log: by stretch and sample, and for slopes, by unknown."""
        self._unknowns, self._is_free, self._prior = unknowns, is_free, prior
        self._heeded = [each[..., is_free].transpose(0, 2, 1) for each in heeded]
        stiffness = prior[:, is_free].T @ prior[:, is_free]
        own = np.concatenate([a @ b[..., is_free] for a, b in zip(self._heeded, slopes)])
        noise = sum((each @ each.transpose(0, 2, 1)).sum(axis=0) for each in self._heeded)
        pulls = self._pulls(news)
        left = pulls - own @ np.linalg.solve(own.sum(axis=0) + stiffness, pulls.sum(axis=0))
        scatter = left.T @ left * len(left) / max(len(left) - is_free.sum() / 4, 1)
        inverse = np.linalg.inv(noise + stiffness)
        self._trust = min(np.trace(inverse @ noise) / max(np.trace(inverse @ scatter), 1e-12), 1)
        self._scatter = self._trust**2 * scatter + stiffness
        self._factor = np.linalg.cholesky(self._trust * noise + stiffness)
        self._slopes = self._scaled(self._trust * own.sum(axis=0) + stiffness)
        self._gaps = self._gaps_at(unknowns, news)
        self.first_miss = float(self._gaps @ self._gaps)

    def miss(self, unknowns: Floats, news: list[Floats]) -> float:
        gaps = self._gaps_at(unknowns, news)
        return float(gaps @ gaps)

    def step(self, least: Floats, most: Floats) -> Floats:
        low, high = ((end - self._unknowns)[self._is_free] for end in (least, most))
        step = np.zeros_like(self._unknowns)
        step[self._is_free] = lsq_linear(self._slopes, -self._gaps, (low, high), method="bvls").x
        return step

    def agreement(self, step: Floats, other: Floats) -> float:
        """The dot product of two steps, measured in standard deviations."""
        return float((self._slopes @ step[self._is_free]) @ (self._slopes @ other[self._is_free]))

    def covariance(self) -> Floats:
        """Of the free unknowns: Huber and White's sandwich, but never less than the noise gives."""
        sizes, axes = np.linalg.eigh(self._scaled(self._scaled(self._scatter).T))
        spread = np.linalg.solve(self._slopes, axes * np.sqrt(np.maximum(sizes, 1)))
        return spread @ spread.T

    def correlations(self) -> Floats:
        """By the slopes alone, since a few stretches' scatter would show some by chance."""
        spread = np.linalg.inv(self._slopes)
        spread /= np.linalg.norm(spread, axis=1, keepdims=True)
        return spread @ spread.T

    def _pulls(self, news: list[Floats]) -> Floats:
        """Of each stretch."""
        return np.concatenate([np.einsum("sun,sn->su", *each) for each in zip(self._heeded, news)])

    def _gaps_at(self, unknowns: Floats, news: list[Floats]) -> Floats:
        back = self._prior[:, self._is_free].T @ (self._prior @ unknowns)
        return self._scaled(self._trust * self._pulls(news).sum(axis=0) + back)

    def _scaled(self, pulls: Floats) -> Floats:
        """In standard deviations."""
        return solve_triangular(self._factor, pulls, lower=True)
