"""Forces from outside an aircraft."""

from components.base.directory import SingleRow
from components.base.math.vectors import NO_LOAD, ZERO, Vec, Wrench
from components.base.tables import State


class ExternalForceRow(SingleRow):
    """Whoever sets `force_n` pulls on the aircraft until it is set again."""

    force_n: State[Vec] = ZERO
    """In world axes."""
    hook_m: State[Vec] = ZERO
    """In the aircraft's axes."""

    load: Wrench = NO_LOAD
    """On the flown body, held through a step."""

    # A bungee, which sets the force for as long as it has any stiffness.
    stake_m: State[Vec] = ZERO
    slack_m: State[float] = 0.0
    stiffness_n_m: State[float] = 0.0
