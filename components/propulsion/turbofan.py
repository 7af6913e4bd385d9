"""Jet engines, with their afterburners and nozzles."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from components.base.component import Component
from components.base.definition import Definition, Length, Number, Positive, mistake
from components.base.grid import Grid, Places, Values, check_shape
from components.base.math.vectors import ZERO, Mat, Vec
from components.base.tables import Row, State
from components.control.channels import Mix

Consumption = Annotated[Number, Field(gt=0, le=2)]


class Nozzle(Definition):
    """It turns the jet while `aux1` is above 0.5."""

    travel_deg: Annotated[Number, Field(gt=0, le=45)] = 15
    """To each side."""
    rate_deg_s: Annotated[Number, Field(ge=1, le=2000)] = 60
    """The fastest that it turns."""
    up: Mix = Mix(pitch=1)
    """What turns the jet up."""
    right: Mix = Mix(yaw=1)
    """What turns the jet to the right."""


class ThrustTables(Definition):
    """Net thrust, with a row for each Mach number and a column for each altitude."""

    mach: Places
    """Rising, one for each row."""
    altitude_m: Places
    """Rising, one for each column."""
    idle_n: Values
    """At closed throttle."""
    dry_n: Values
    """The most with no afterburner."""
    afterburner_n: Values | None = None
    """The most with it."""

    @model_validator(mode="after")
    def _check_shapes(self) -> Self:
        for key in ("idle_n", "dry_n", "afterburner_n"):
            if values := getattr(self, key):
                check_shape(values, len(self.mach), len(self.altitude_m), key)
        return self


class Turbofan(
    Component,
    key="turbofan",
    example={"thrust_n": 60, "diameter_m": 0.09, "length_m": 0.25},
    propels=True,
):
    """It pushes along the entity's own X, and is running when a flight begins."""

    thrust_n: Positive
    """At rest at sea level, with no afterburner."""
    afterburner_n: Positive | None = None
    """The whole thrust with it. It lights above 77% throttle, once the fan is nearly up to
    speed."""
    diameter_m: Length
    """Of its casing."""
    length_m: Length
    """The jet leaves half of this behind the entity's position."""
    spool_s: Annotated[Number, Field(ge=0.01, le=5)] = 1.5
    """The time constant in which thrust follows the throttle."""
    fuel_kg_n_h: Consumption = 0.08
    """With no afterburner."""
    afterburner_fuel_kg_n_h: Consumption = 0.2
    """For the whole thrust."""
    tables: ThrustTables | None = None
    """In place of the usual change of thrust with speed and height."""
    nozzle: Nozzle | None = None
    mix: Mix = Mix(throttle=1)

    @model_validator(mode="after")
    def _check_afterburner(self) -> Self:
        if self.afterburner_n and self.afterburner_n <= self.thrust_n:
            raise mistake("is the whole thrust, so it should be above thrust_n.", "afterburner_n")
        if self.tables and bool(self.tables.afterburner_n) != bool(self.afterburner_n):
            raise mistake(
                "should be given both here and in 'tables', or in neither.", "afterburner_n"
            )
        return self


class TurbofanRow(Row):
    piece: int
    exit_m: Vec
    axes: Mat
    command: int
    dry_throttle: float
    """Where the afterburner begins."""
    idle_n: Grid
    dry_n: Grid
    wet_n: Grid
    """By Mach number and altitude, and divided by the air's pressure over that at sea level."""
    spool_s: float
    idle_kg_s: float
    dry_kg_n_s: float
    wet_kg_n_s: float
    up_command: int
    right_command: int
    travel_rad: float
    rate_rad_s: float

    is_stopped: State[bool] = False
    running: State[float] = 1.0
    """It falls from 1 to 0 as a stopped engine runs down."""
    spool: State[float] = 0.0
    """From 0 at idle to 1 at full dry thrust."""
    afterburner: State[float] = 0.0
    up_rad: State[float] = 0.0
    right_rad: State[float] = 0.0
    thrust_n: State[float] = 0.0

    # Written in each step.
    force_n: Vec = ZERO
    fuel_kg_s: float = 0.0
