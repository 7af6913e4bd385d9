"""A match always runs at the default rate, and its messages count in those steps."""

from components.flight.rate import STEP_S


def steps_of(seconds: float) -> int:
    return round(seconds / STEP_S)
