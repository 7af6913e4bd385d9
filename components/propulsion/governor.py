"""What makes a propeller a constant-speed one."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from components.base.component import Component, Siblings
from components.base.definition import Definition, Number, mistake
from components.base.tables import Row, Span, State
from components.control.channels import Mix
from components.propulsion.propeller import Propeller

BladeAngle = Annotated[Number, Field(ge=0, le=90)]
Rpm = Annotated[Number, Field(ge=50, le=1e5)]


class Lever(Definition):
    """It lets the pilot choose a governor's speed. Centred, it gives the governor's `rpm`."""

    low_rpm: Rpm
    """Of the propeller, with the lever at -1."""
    high_rpm: Rpm | None = None
    """With it at 1. The governor's `rpm` by default."""
    mix: Mix = Mix(aux3=1)


class Governor(
    Component,
    key="governor",
    example={"rpm": 8000, "fine_deg": 10, "coarse_deg": 40},
    needs=Propeller,
):
    """It turns the blades of the same entity's propeller, whose own pitch gives their twist."""

    rpm: Rpm
    """Of the propeller."""
    fine_deg: BladeAngle
    """The blades' least angle, at three quarters of the radius."""
    coarse_deg: BladeAngle
    """Their greatest."""
    rate_deg_s: Annotated[Number, Field(ge=2, le=1000)] = 15
    """The fastest that they turn."""
    lever: Lever | None = None

    @model_validator(mode="after")
    def _check_stops(self) -> Self:
        if self.coarse_deg <= self.fine_deg:
            raise mistake("should be greater than fine_deg.", "coarse_deg")
        if self.lever and self.lever.low_rpm > self.rpm:
            raise mistake(
                f"should be at most the governor's rpm, {self.rpm:g}.", "lever", "low_rpm"
            )
        if self.lever and (self.lever.high_rpm or self.rpm) < self.rpm:
            message = f"should be at least the governor's rpm, {self.rpm:g}."
            raise mistake(message, "lever", "high_rpm")
        return self

    def check_beside(self, siblings: Siblings) -> None:
        if (propeller := siblings.get(Propeller)) and propeller.table:
            raise mistake("needs a 'propeller' on this entity, with no 'table'.", self.key)


class GovernorRow(Row):
    rotor: int
    speed_rad_s: float
    lever: int
    """Its command; -1 if it has none."""
    low_rad_s: float
    high_rad_s: float
    blades: Span
    """A whole blade table for each of its settings, from fine to coarse."""
    settings: int
    settings_per_s: float
    setting: State[float] = 0.0
