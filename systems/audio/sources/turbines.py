"""A jet engine's whine, its roar and its afterburner's thunder. All levels are estimates."""

from functools import cache
from typing import NamedTuple

import esper

from components.base.math.scalars import clamp
from components.propulsion.turbofan import Turbofan
from components.structure.part import Part
from systems.audio.listener import SoundPath
from systems.audio.synthesis.waves import Sample, band, loop, loop_hz
from systems.audio.voice import Voices

WHINE_HZ = loop_hz(3200)
"""At full speed."""
_THRUST_N = 50_000.0  # a smaller engine is quieter and shriller
_SLOWEST = 0.02


class Turbine(NamedTuple):
    whine: Sample
    roar: Sample
    thunder: Sample


@cache
def turbine() -> Turbine:
    partials = [(WHINE_HZ / 2, 0.4), (WHINE_HZ, 1.0), (1.37 * WHINE_HZ, 0.35), (2 * WHINE_HZ, 0.2)]
    return Turbine(
        whine=loop(partials, band(1800, 6000), 0.3, roughness=0.25),
        roar=loop(noise=band(110, 750) + 0.2 * band(800, 3000)),
        thunder=loop(noise=band(30, 190) + 0.1 * band(300, 1800)),
    )


def survey_turbines() -> dict[int, float]:
    """The dry thrust of each slot of the current world that has any, in newtons."""
    thrusts_n: dict[int, float] = {}
    for _, (part, turbofan) in esper.get_components(Part, Turbofan):
        thrusts_n[part.slot] = thrusts_n.get(part.slot, 0.0) + turbofan.thrust_n
    return thrusts_n


def add_turbines(
    voices: Voices, slot: int, thrust_n: float, readings: dict[str, float], path: SoundPath
) -> None:
    """An aircraft's engines sound as one, which has the dry `thrust_n` of them all."""
    spool, burning = readings.get("spool", 0.0), readings.get("afterburner", 0.0)
    if spool < _SLOWEST:
        return
    size = clamp(thrust_n / _THRUST_N, 1e-3, 2.0)
    loudness, shrillness, (whine, roar, thunder) = size**0.2, size**-0.1, turbine()
    voices[slot, whine] = path.carry(whine, shrillness * spool, 0.6 * loudness * spool)
    voices[slot, roar] = path.carry(roar, shrillness * spool, 2.4 * loudness * spool**4)
    if burning > _SLOWEST:
        voices[slot, thunder] = path.carry(thunder, shrillness, 4.5 * loudness * burning**0.5)
