"""Wheels, and the probes with which everything touches the ground."""

from typing import Annotated

from pydantic import Field

from components.base.definition import Definition, Flag, Length, Number, Positive
from components.base.tables import Row, State
from components.base.vectors import ZERO, Mat, Vec


class Wheel(Definition):
    """A sprung wheel. The entity's position is its axle, with no load on it."""

    radius_m: Length
    steering_deg: Annotated[Number, Field(ge=-90, le=90)] = 0
    """How far the rudder stick turns it. It turns the aircraft the stick's way, nose or tail."""
    brake: Flag | None = None
    """Wheels that don't steer have one by default."""
    spring_n_m: Positive | None = None
    """By default it sags a quarter of its radius under its share of the weight."""
    damping_n_s_m: Annotated[Number, Field(ge=0, le=1e9)] | None = None


class ProbeRow(Row):
    """A ball, or the rim of a disc, that can touch the ground."""

    piece: int
    centre_m: Vec
    radius_m: float = 0.0
    axis: Vec = ZERO
    """A disc's. A ball has none."""
    spring_n_m: float = 0.0
    """Above zero for a wheel, which also rolls. The rest are rigid, and slide."""
    damping_n_s_m: float = 0.0
    has_brake: bool = False
    servo: int = -1
    rotor: int = -1
    impulse_n_s: State[Vec] = ZERO
    """Last step's, in world axes. The solver starts from it."""
    compression_m: State[float] = 0.0


class ContactRow(Row):
    """A probe that may touch during this step.

    Mobility and impulse are along its `directions`: rolling, sideways and into the ground.
    """

    probe: int
    arm_m: Vec
    """From the body's centre of gravity, in world axes."""
    directions: Mat
    gap_m: float
    approach_m_s: float
    allowed_m_s: float
    """How fast it may move into the ground with no push back."""
    mobility_per_kg: Vec
    softness_per_kg: float
    grip: float
    rolling_grip: float
    """Negative if it slides instead of rolling."""
    impulse_n_s: Vec
