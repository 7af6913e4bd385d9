"""A computer between the sticks and the surfaces."""

from typing import Annotated

from pydantic import Field

from components.base.component import Component
from components.base.definition import Number
from components.base.math.vectors import ZERO, Vec
from components.base.tables import Row, State


class FlyByWire(Component, key="fly_by_wire", is_unique=True):
    """The sticks ask for load, roll rate and sideslip. `aux2` above 0.5 switches it off."""

    max_g: Annotated[Number, Field(ge=1.5, le=50)] = 9
    """With the stick fully back."""
    min_g: Annotated[Number, Field(ge=-50, le=0)] = -3
    """With the stick fully forward."""
    max_alpha_deg: Annotated[Number, Field(ge=3, le=60)] = 25
    """The greatest angle of attack that it allows."""
    min_alpha_deg: Annotated[Number, Field(ge=-45, le=-1)] = -10
    """The least."""
    roll_deg_s: Annotated[Number, Field(ge=5, le=1000)] = 240
    """At full stick; less near the greatest angle of attack."""
    sideslip_deg: Annotated[Number, Field(ge=0, le=30)] = 8
    """At full rudder; less near the greatest angle of attack."""
    response_s: Annotated[Number, Field(ge=0.05, le=5)] = 0.4
    """The time constant in which the angle of attack follows the stick."""


class FlyByWireRow(Row):
    piece: int
    max_g: float
    min_g: float
    max_alpha_rad: float
    min_alpha_rad: float
    roll_rad_s: float
    sideslip_rad: float
    angle_gain_per_s: float
    rate_gain_per_s: float
    braking_share: float
    """Of its pitch control's power, which it counts on to stop the angle of attack from growing."""
    helix_rad: float
    """The most pb/2V that it asks for."""
    lag_s: float
    sticks_per_s: Vec
    """Of its servos."""

    # Measured in the tunnel.
    power_m3: Vec = ZERO
    """The moment from each full stick, for each pascal of dynamic pressure."""
    lift_slope_m2: float = 0.0

    rate_rad_s: State[Vec] = ZERO
    """In the last step."""
    moved: State[Vec] = ZERO
    """How far from their trim it reckons the surfaces to be, in sticks."""
