"""What makes a propeller a constant-speed one."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from components.base.component import Component, Siblings
from components.base.definition import Number, mistake
from components.base.tables import Row, Span, State
from components.propulsion.propeller import Propeller

BladeAngle = Annotated[Number, Field(ge=0, le=90)]


class Governor(
    Component,
    key="governor",
    example={"rpm": 8000, "fine_deg": 10, "coarse_deg": 40},
    needs=Propeller,
):
    """It turns the blades of the same entity's propeller, whose own pitch gives their twist."""

    rpm: Annotated[Number, Field(ge=50, le=1e5)]
    """Of the propeller."""
    fine_deg: BladeAngle
    """The blades' least angle, at three quarters of the radius."""
    coarse_deg: BladeAngle
    """Their greatest."""
    rate_deg_s: Annotated[Number, Field(ge=2, le=1000)] = 15
    """The fastest that they turn."""

    @model_validator(mode="after")
    def _check_stops(self) -> Self:
        if self.coarse_deg <= self.fine_deg:
            raise mistake("should be greater than fine_deg.", "coarse_deg")
        return self

    def check_beside(self, siblings: Siblings) -> None:
        if (propeller := siblings.get(Propeller)) and propeller.table:
            raise mistake("needs a 'propeller' on this entity, with no 'table'.", self.key)


class GovernorRow(Row):
    rotor: int
    speed_rad_s: float
    blades: Span
    """A whole blade table for each of its settings, from fine to coarse."""
    settings: int
    settings_per_s: float
    setting: State[float] = 0.0
