"""Rates, expo, smoothing and trims: what lies between a stick and its channel."""

import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from components.base.definition import Definition, Fraction, Number

AXES = ("roll", "pitch", "yaw")
MOST_TRIM = 0.5
_SETTLED = 1e-4

Rate = Annotated[Number, Field(ge=0.1, le=1)]
Trim = Annotated[Number, Field(ge=-MOST_TRIM, le=MOST_TRIM)]


class Response(Definition):
    """Each triple is for roll, pitch and yaw."""

    rates: tuple[Rate, Rate, Rate] = (1, 1, 1)
    expo: tuple[Fraction, Fraction, Fraction] = (0, 0, 0)
    smoothing_s: Annotated[Number, Field(ge=0, le=0.3)] = 0

    def curve(self, axis: int, stick: float) -> float:
        expo = self.expo[axis]
        return self.rates[axis] * ((1 - expo) * stick + expo * stick**3)


PRESETS = {  # RCForge's figures
    "gentle": Response(rates=(0.55, 0.45, 0.65), expo=(0.4, 0.4, 0.4), smoothing_s=0.09),
    "standard": Response(rates=(0.8, 0.75, 0.85), expo=(0.2, 0.2, 0.2), smoothing_s=0.035),
    "direct": Response(),
}


class Feel(Definition):
    """What a pilot has set for one aircraft, on one kind of controller."""

    response: Response | None = None
    """By default, the first preset."""
    trims: tuple[Trim, Trim, Trim] = (0, 0, 0)


def first_preset(kind: str, suggested: str | None) -> str:
    """A radio has expo of its own, and keys are eased already."""
    if kind == "radio":
        return "direct"
    return suggested or ("direct" if kind == "keyboard" else "standard")


def trimmed(value: float, trim: float) -> float:
    """Centred it gives the trim, and at its ends still full travel."""
    return value + trim * (1 - abs(value))


class Shaper:
    """It smooths one physics step at a time, so the frame rate can't change the feel."""

    def __init__(self, step_s: float) -> None:
        self._step_s = step_s
        self._values = [0.0] * len(AXES)

    def centre(self) -> None:
        self._values = [0.0] * len(AXES)

    def step(self, sticks: Sequence[float], response: Response) -> list[float]:
        kept = math.exp(-self._step_s / response.smoothing_s) if response.smoothing_s else 0.0
        for axis, stick in enumerate(sticks):
            target = response.curve(axis, stick)
            behind = (self._values[axis] - target) * kept
            self._values[axis] = target + behind if abs(behind) > _SETTLED else target
        return self._values
