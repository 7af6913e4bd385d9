"""An output that mixes into an array instead of a sound device, for a video."""

import math
from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from systems.audio.synthesis.waves import Sample, Signal, starting_share
from systems.audio.voice import Voice, Voices


class Soundtrack:
    def __init__(self) -> None:
        self._wanted: Voices = {}
        self._loops: dict[Hashable, tuple[Voice, float]] = {}
        self._strikes: list[tuple[Voice, float]] = []
        """Both with how far into its sample each voice has got."""
        self._starts = 0

    def load(self, sample: Sample) -> None:
        """Nothing waits for a frame here."""

    def sustain(self, voices: Voices) -> None:
        self._wanted = dict(voices)

    def strike(self, voice: Voice) -> None:
        self._strikes.append((voice, 0.0))

    def take(self, count: int) -> NDArray[np.float32]:
        """The next `count` samples, left and right. Loops glide to their new pitch and gain."""
        mix, loops = np.zeros((2, count)), {}
        for key, voice in self._wanted.items():
            was, place = self._loops.get(key) or (voice, self._fresh_place(voice))
            places = place + np.linspace(was.rate, voice.rate, count).cumsum()
            mix += np.linspace(_gains(was), _gains(voice), count).T * _played(voice.sample, places)
            loops[key] = voice, places[-1] % len(voice.sample.words)
        strikes = []
        for voice, place in self._strikes:
            places, last = place + voice.rate * np.arange(count), len(voice.sample.words) - 1
            mix += np.outer(_gains(voice), _played(voice.sample, places) * (places < last))
            if places[-1] < last:
                strikes.append((voice, places[-1] + voice.rate))
        self._loops, self._strikes = loops, strikes
        return np.nan_to_num(mix).clip(-1, 1).astype(np.float32)

    def _fresh_place(self, voice: Voice) -> float:
        self._starts += 1
        return starting_share(self._starts) * len(voice.sample.words)


def _gains(voice: Voice) -> tuple[float, float]:
    """The same power wherever it is panned."""
    angle_rad = (voice.pan + 1) * math.pi / 4
    return voice.gain * math.cos(angle_rad), voice.gain * math.sin(angle_rad)


def _played(sample: Sample, places: Signal) -> Signal:
    rows, fractions = places.astype(int), places % 1
    before, after = (sample.words.take(rows + ahead, mode="wrap") / 32767 for ahead in (0, 1))
    signal: Signal = before + (after - before) * fractions
    return signal
