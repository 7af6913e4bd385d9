"""Gunfire: a loop of reports at the guns' own rate, for as long as they fire."""

from functools import cache
from typing import NamedTuple

import esper
import numpy as np

from components.structure.part import Part
from components.weapons.gun import Gun
from systems.audio.listener import SoundPath
from systems.audio.synthesis.one_shots import one_shots
from systems.audio.synthesis.waves import RATE_HZ, Sample, sample_of
from systems.audio.voice import Voices

_LOOP_S = 0.5
_TAG_GAIN, _LIVE_GAIN = 0.5, 6.0


class Gunfire(NamedTuple):
    sample: Sample
    gain: float


@cache
def _reports(kind: str, rate_per_s: float) -> Sample:
    """The tail of each runs under the next, and round the loop's end."""
    one, count = one_shots()[kind], max(round(_LOOP_S * rate_per_s), 1)
    signal = np.zeros(round(count * RATE_HZ / rate_per_s))
    for shot in range(count):
        places = (shot * len(signal) // count + np.arange(len(one.words))) % len(signal)
        np.add.at(signal, places, one.words * (1 + 0.12 * np.sin(2.4 * shot)))
    return sample_of(0.9 * signal / np.abs(signal).max(), one.centre_hz)


def survey_guns() -> dict[int, Gunfire]:
    """By slot, in the current world. Guns that fire together sound as one louder one."""
    guns: dict[int, list[Gun]] = {}
    for _, (part, gun) in esper.get_components(Part, Gun):
        guns.setdefault(part.slot, []).append(gun)
    found = {}
    for slot, own in guns.items():
        loudest = max(own, key=lambda gun: (gun.live, gun.round_kg))
        kind, gain = ("shot", _LIVE_GAIN) if loudest.live else ("pop", _TAG_GAIN)
        found[slot] = Gunfire(_reports(kind, loudest.rate_per_s), gain * len(own) ** 0.5)
    return found


def add_gunfire(voices: Voices, slot: int, gunfire: Gunfire, path: SoundPath) -> None:
    voices[slot, "guns"] = path.carry(gunfire.sample, 1.0, gunfire.gain)
