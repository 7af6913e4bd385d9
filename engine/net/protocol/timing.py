"""A match always runs at the default rate, and its messages count in those steps."""

from components.flight.rate import STEP_S
from components.tables import steps_in


def steps_of(seconds: float) -> int:
    return steps_in(seconds, STEP_S)
