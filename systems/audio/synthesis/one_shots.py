"""The samples that are played once: each is some noise and some ringing, dying away."""

from functools import cache
from typing import NamedTuple

import numpy as np

from systems.audio.synthesis.waves import RATE_HZ, Sample, band, noise_of, sample_of

_ATTACK_S = 0.002
_PEAK = 0.9


class _Recipe(NamedTuple):
    low_hz: float
    high_hz: float
    fades_s: float
    rings: tuple[tuple[float, float, float], ...] = ()
    """Frequency, amplitude and the time in which it fades."""
    echoes_s: tuple[float, ...] = ()
    """When it happens again, more weakly each time."""


_RECIPES = {
    "thud": _Recipe(60, 520, 0.05, ((95, 2.2, 0.06), (170, 1.2, 0.04))),
    "smack": _Recipe(200, 3000, 0.022, ((140, 1.6, 0.04), (310, 1.2, 0.03), (620, 0.6, 0.02))),
    "splash": _Recipe(450, 4200, 0.13, ((120, 1.3, 0.05),), (0.07, 0.19)),
    "rustle": _Recipe(1300, 5500, 0.07, (), (0.06, 0.15, 0.22, 0.34)),
    "clang": _Recipe(400, 3500, 0.012, ((523, 1.0, 0.15), (1410, 0.7, 0.1), (2740, 0.4, 0.06))),
    "rattle": _Recipe(500, 3500, 0.018, ((240, 1.0, 0.04), (870, 0.6, 0.04)), (0.05, 0.11, 0.19)),
    "crack": _Recipe(800, 5200, 0.011, ((430, 0.7, 0.02),), (0.014, 0.041, 0.058, 0.1)),
    "snap": _Recipe(1500, 6000, 0.004, ((2100, 1.0, 0.007),), (0.012, 0.028, 0.05, 0.08, 0.125)),
    "bump": _Recipe(90, 700, 0.02, ((130, 2.5, 0.035), (260, 1.0, 0.02))),
    "shot": _Recipe(120, 3200, 0.014, ((85, 2.0, 0.03), (210, 1.0, 0.015))),
    "pop": _Recipe(700, 3800, 0.005, ((900, 1.5, 0.008),)),
    "tick": _Recipe(1200, 5000, 0.004, ((1900, 1.6, 0.02), (3100, 0.7, 0.012))),
    "latch": _Recipe(1200, 4500, 0.004, ((1500, 1.0, 0.008),), (0.045,)),
}


def _one_shot(recipe: _Recipe) -> Sample:
    slowest_s = max((recipe.fades_s, *(fades_s for _, _, fades_s in recipe.rings)))
    count = 2048 * (1 + int(5 * slowest_s * RATE_HZ / 2048))
    times_s = np.arange(count, dtype=np.float32) / RATE_HZ
    gains = band(
        recipe.low_hz, recipe.high_hz, np.arange(count // 2 + 1, dtype=np.float32) * RATE_HZ / count
    )
    once = noise_of(gains) * np.exp(-times_s / recipe.fades_s)
    for hz, amplitude, fades_s in recipe.rings:
        once += amplitude * np.sin(2 * np.pi * hz * times_s) * np.exp(-times_s / fades_s)
    once *= np.minimum(times_s / _ATTACK_S, 1) * (1 - times_s / times_s[-1])

    starts = [round(at_s * RATE_HZ) for at_s in (0.0, *recipe.echoes_s)]
    signal = np.zeros(count + starts[-1], np.float32)
    for place, start in enumerate(starts):
        signal[start : start + count] += once * (-0.72) ** place
    return sample_of(signal * _PEAK / np.abs(signal).max(), (recipe.low_hz * recipe.high_hz) ** 0.5)


@cache
def one_shots() -> dict[str, Sample]:
    return {name: _one_shot(recipe) for name, recipe in _RECIPES.items()}
