"""How many steps make a second."""

from typing import Annotated

from pydantic import AfterValidator

from components.base.definition import Whole, mistake

RATES_HZ = range(120, 1921, 120)
DEFAULT_RATE_HZ = RATES_HZ[0]
STEP_S = 1 / DEFAULT_RATE_HZ
"""Of the game's own flights, and of every match."""
FRAMES_PER_S = 30
"""Of a track. It divides every rate."""


def _check_rate(rate_hz: int) -> int:
    if rate_hz not in RATES_HZ:
        raise mistake(f"should be a multiple of 120 from 120 to {RATES_HZ[-1]}, not {rate_hz}.")
    return rate_hz


RateHz = Annotated[Whole, AfterValidator(_check_rate)]
