"""Electric motors and the packs that feed them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from components.base.definition import (
    Definition,
    Flag,
    Fraction,
    Name,
    Number,
    Positive,
    Whole,
    mistake,
    rising,
)
from components.base.tables import Row, Span, State
from components.channels import Channels, Mix

Reading = Annotated[Number, Field(ge=0, le=1e5)]
CellVolts = Annotated[Number, Field(ge=0.5, le=5)]

# A typical lithium-polymer cell at rest, from empty to full in tenths.
_LIPO_V = (3.0, 3.68, 3.73, 3.77, 3.80, 3.84, 3.87, 3.95, 4.02, 4.11, 4.2)


class Stand(Definition):
    """A static test of the motor with this entity's propeller, at sea level."""

    volts: Positive
    """Of the supply in the test."""
    points: Annotated[
        tuple[tuple[Fraction, Reading, Reading], ...],
        Field(min_length=1, max_length=2000),
        rising("throttles"),
    ]
    """Rows of throttle, thrust in newtons and current in amperes."""

    @model_validator(mode="after")
    def _check_top(self) -> Self:
        if min(self.points[-1]) <= 0:
            raise mistake("the last row should have throttle, thrust and current.", "points")
        return self


class Motor(Definition):
    """A brushless motor and its speed controller. It turns the propeller of the same entity."""

    kv: Annotated[Number, Field(ge=1, le=1e5)] | None = None
    """Revolutions a minute for each volt."""
    resistance_ohm: Annotated[Number, Field(ge=1e-4, le=100)] = 0.1
    """With its controller and wires."""
    idle_current_a: Annotated[Number, Field(ge=0, le=100)] = 0.5
    """With no propeller, at 10 V."""
    stand: Stand | None = None
    """In place of those three."""
    brake: Flag | None = None
    """Whether the controller brakes at closed throttle; by default, for a folding propeller."""
    mix: Mix = Mix(throttle=1)
    battery: Name | None = None
    """The id of its pack; the nearest by default."""

    @model_validator(mode="after")
    def _check_one_description(self) -> Self:
        if self.kv is None and self.stand is None:
            raise mistake("is missing. Add it, or a 'stand' with a thrust-stand test.", "kv")
        if self.kv and self.stand:
            raise mistake("describes the motor a second time. Remove it, or 'kv'.", "stand")
        return self


class Battery(Definition):
    """A pack; lithium-polymer unless its curve says otherwise."""

    cells: Annotated[Whole, Field(ge=1, le=200)]
    """In series."""
    capacity_mah: Annotated[Number, Field(ge=10, le=1e7)]
    """From the label."""
    resistance_ohm: Annotated[Number, Field(ge=0, le=10)] | None = None
    """Of the whole pack; typical for its size by default."""
    charge: Fraction = 1
    """At the start of a flight."""
    avionics_a: Annotated[Number, Field(ge=0, le=100)] = 0.15
    """What the receiver and the servos draw."""
    cutoff_v_per_cell: Annotated[Number, Field(ge=0, le=4)] = 3.2
    """The controllers wind the power down to keep a loaded cell above this."""
    cell_curve_v: Annotated[tuple[CellVolts, ...], Field(min_length=2, max_length=101)] = _LIPO_V
    """A resting cell's voltage at even steps from empty to full."""


class BatteryRow(Row):
    piece: int
    curve: Span
    capacity_a_s: float
    resistance_ohm: float
    avionics_a: float
    cutoff_v: float
    charge: State[float]
    allowed: State[float] = 1.0
    """The most throttle that the low-voltage cut-off lets through."""
    voltage_v: State[float] = 0.0
    current_a: State[float] = 0.0


class VoltageRow(Row):
    resting_v: float


class MotorRow(Row):
    rotor: int
    battery: int
    mix: Channels
    throttles: Span
    volts_per_rad_s: float
    torque_n_m_a: float
    resistance_ohm: float
    idle_current_a: float
    has_brake: bool
    is_commanded: bool = False
    """By a flight controller, in place of its mix. It then brakes as well as drives."""

    # Written in each step.
    command: float = 0.0
    duty: float = 0.0
    draw: float = 0.0


class ThrottleRow(Row):
    """A speed controller at one of some even steps of throttle."""

    duty: float
    """The share of the pack's voltage that the motor gets."""
    draw: float
    """The pack's current for each ampere in the motor, which is the duty if nothing is lost."""
