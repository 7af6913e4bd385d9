"""Motors, propellers and batteries."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from components.base.definition import Definition, Fraction, Name, Number, Whole, one_of
from components.base.kernel import arithmetic
from components.base.tables import Row, Span, State
from components.base.vectors import NO_LOAD, ZERO, Vec, Wrench
from components.channels import Channels, Mix

METRES_PER_INCH = 0.0254


class Motor(Definition):
    """A brushless motor and its speed controller. It turns the propeller of the same entity."""

    kv: Annotated[Number, Field(ge=1, le=1e5)]
    """Revolutions a minute for each volt."""
    resistance_ohm: Annotated[Number, Field(ge=1e-4, le=100)] = 0.1
    idle_current_a: Annotated[Number, Field(ge=0, le=100)] = 0.5
    mix: Mix = Mix(throttle=1)
    battery: Name | None = None
    """The id of its pack; the nearest by default."""


class Propeller(Definition):
    """It pulls along the entity's own X."""

    diameter_in: Annotated[Number, Field(ge=0.5, le=400)]
    pitch_in: Annotated[Number, Field(ge=0.1, le=800)]
    blades: Annotated[Whole, Field(ge=1, le=16)] = 2
    style: Annotated[
        Literal["electric", "slow-fly", "sport"], one_of("electric", "slow-fly", "sport")
    ] = "electric"
    spin: Annotated[Literal["cw", "ccw"], one_of("cw", "ccw")] = "cw"
    """Looking along the thrust."""

    @property
    def radius_m(self) -> float:
        return self.diameter_in * METRES_PER_INCH / 2

    @property
    def handedness(self) -> float:
        """1 if it turns the right-handed way about its thrust, otherwise -1."""
        return 1.0 if self.spin == "cw" else -1.0


class Battery(Definition):
    """A lithium-polymer pack."""

    cells: Annotated[Whole, Field(ge=1, le=200)]
    capacity_mah: Annotated[Number, Field(ge=10, le=1e7)]
    resistance_ohm: Annotated[Number, Field(ge=0, le=10)] | None = None
    """Of the whole pack; typical for its size by default."""
    charge: Fraction = 1
    """At the start of a flight."""
    avionics_a: Annotated[Number, Field(ge=0, le=100)] = 0.15
    """What the receiver and the servos draw."""
    cutoff_v_per_cell: Annotated[Number, Field(ge=0, le=4)] = 3.2
    """The motors fade out as a resting cell comes down to this."""


class BatteryRow(Row):
    piece: int
    cells: float
    capacity_a_s: float
    resistance_ohm: float
    avionics_a: float
    cutoff_v: float
    charge: State[float]
    voltage_v: State[float] = 0.0
    current_a: State[float] = 0.0


class RotorRow(Row):
    """A propeller and the motor that turns it."""

    piece: int
    centre_m: Vec
    axis: Vec
    radial: Vec
    """Any direction across the axis."""
    handedness: float
    radius_m: float
    chord_m: float
    inertia_kg_m2: float
    blades: Span
    mix: Channels
    battery: int
    """-1 if there is no motor."""
    volts_per_rad_s: float
    """Which is also the torque for each ampere."""
    resistance_ohm: float
    idle_current_a: float
    speed_rad_s: State[float] = 0.0
    thrust_n: State[float] = 0.0
    is_jammed: State[bool] = False
    """By the ground, in the last step."""

    # Written in each step.
    duty: float = 0.0
    load: Wrench = NO_LOAD
    """On the airframe, about the hub."""
    flow_m_s: Vec = ZERO
    """The air's velocity at the hub, as the hub sees it."""
    induced_m_s: float = 0.0
    """What it adds to the air's speed at the disc."""
    swirl_rad_s: float = 0.0


@arithmetic
class BladeLoad(NamedTuple):
    thrust: float
    torque: float

    def __add__(self, other: BladeLoad) -> BladeLoad:  # type: ignore[override]
        return BladeLoad(self.thrust + other.thrust, self.torque + other.torque)

    def __mul__(self, factor: float) -> BladeLoad:  # type: ignore[override]
        return BladeLoad(self.thrust * factor, self.torque * factor)


class BladeRow(Row):
    """A propeller at one advance angle, from -90° (backing) through 0 (static) to 90° (stopped).

    The coefficients are for the disc's area and the dynamic pressure at 70% of the radius, so
    unlike CT and CP they stay finite when the propeller stops.
    """

    clean: BladeLoad
    viscous: BladeLoad
    """At a high and at a low Reynolds number."""
