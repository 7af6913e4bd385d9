"""The loops of noise that air and ground make."""

from functools import cache
from typing import NamedTuple

from systems.audio.synthesis.waves import Sample, band, loop


class Noises(NamedTuple):
    wind: Sample
    airframe: Sample
    hard_ground: Sample
    soft_ground: Sample


@cache
def noises() -> Noises:
    return Noises(
        wind=loop(noise=band(70, 380) + 0.1 * band(400, 1800)),
        airframe=loop(noise=band(500, 1500) + 0.25 * band(1500, 4500)),
        hard_ground=loop(noise=band(110, 330) + 0.2 * band(600, 1500)),
        soft_ground=loop(noise=band(45, 170) + 0.07 * band(1000, 2600)),
    )
