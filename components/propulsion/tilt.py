"""Mounts that tilt a rotor."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from components.base.component import Component
from components.base.definition import Number, Signed, mistake
from components.base.math.vectors import Vec
from components.base.tables import Row
from components.control.channels import Mix
from components.control.servo import Servo
from components.propulsion.propeller import Propeller

TILT = 99
"""What stands for a control's number, for the servo of a tilt mount."""


class Tilt(Component, key="tilt", needs=Propeller):
    """A servo that swings the thrust of this entity's propeller."""

    toward: tuple[Signed, Signed, Signed] = (1, 0, 0)
    """The way that a positive mix leans it, in the aircraft's axes."""
    travel_deg: Annotated[Number, Field(ge=0, le=180)] = 90
    """At a mix of 1."""
    mix: Mix = Mix(aux1=1)
    servo: Servo = Servo()

    @model_validator(mode="after")
    def _check_direction(self) -> Self:
        if not any(self.toward):
            raise mistake("should be a direction, such as [1, 0, 0] for forward.", "toward")
        return self


class TiltRow(Row):
    rotor: int
    servo: int
    rest: Vec
    toward: Vec
    """The thrust with the servo centred, and a quarter of a turn on."""
