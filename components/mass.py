"""Mass, the pieces that carry it, and the rigid bodies that joined pieces make."""

from __future__ import annotations

from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from components.base.definition import Definition, Number, Positive, Size, mistake
from components.base.kernel import arithmetic
from components.base.tables import Row, State
from components.base.vectors import (
    DOWN,
    IDENTITY,
    LEVEL,
    NO_LOAD,
    NULL,
    ZERO,
    Mat,
    Quat,
    Vec,
    Wrench,
)
from components.weather import Atmosphere


class Mass(Definition):
    """Weight and inertia. It makes no air force."""

    kg: Annotated[Number, Field(ge=0, le=1e6)]
    """For each side, if the entity is mirrored."""
    size_m: Size | None = None
    """Its shape as a solid box. By default it has the entity's own shape."""
    inertia_kg_m2: tuple[Positive, Positive, Positive] | None = None
    """Principal moments about its own X, Y and Z, in place of those of its shape."""

    @model_validator(mode="after")
    def _check_inertia(self) -> Self:
        moments = self.inertia_kg_m2
        if moments and 2 * max(moments) > sum(moments) * 1.001:
            message = "no body has one moment above the sum of the other two. Check the figures."
            raise mistake(message, "inertia_kg_m2")
        return self


@arithmetic
class Motion(NamedTuple):
    """The state of a rigid body, or that state's rate of change."""

    position_m: Vec
    """Of the centre of gravity: north, east and down from the field's datum."""
    attitude: Quat
    velocity_m_s: Vec
    """In world axes."""
    rate_rad_s: Vec
    """In body axes."""

    def __add__(self, other: Motion) -> Motion:  # type: ignore[override]
        return Motion(
            self.position_m + other.position_m,
            self.attitude + other.attitude,
            self.velocity_m_s + other.velocity_m_s,
            self.rate_rad_s + other.rate_rad_s,
        )

    def __mul__(self, factor: float) -> Motion:  # type: ignore[override]
        return Motion(
            self.position_m * factor,
            self.attitude * factor,
            self.velocity_m_s * factor,
            self.rate_rad_s * factor,
        )


AT_REST = Motion(ZERO, LEVEL, ZERO, ZERO)


class PieceRow(Row):
    """The smallest thing that can come off: a part, or one section of a wing.

    All geometry stays in the aircraft's axes for good, so a break changes nothing but `body`.
    """

    mass_kg: State[float]
    centre_m: Vec
    gyration_m2: Mat
    """Its inertia about its centre, for each kilogram."""
    body: int = 0
    """The row of the body it is on: that of the first piece it is still joined to."""
    load: Wrench = NO_LOAD
    """From air and thrust, about the body's centre of gravity."""
    contact: Wrench = NO_LOAD
    """From what it touches, averaged over the step."""
    burden: Wrench = NO_LOAD
    """What its joints must supply, for itself and all that hangs on it."""
    supports: int = 0
    """How many joints still hold it."""


class BodyRow(Row):
    """A rigid group of pieces. Each piece owns the body row of the same number, mostly unused."""

    index: int
    aircraft: int
    motion: State[Motion] = AT_REST
    anchor_m: State[Vec] = ZERO
    still_s: State[float] = 0.0
    """How long it has stayed close to its anchor."""
    is_asleep: State[bool] = False
    is_touching: State[bool] = False
    """Or so nearly that its probes may hold impulses."""
    wind_m_s: State[Vec] = ZERO
    load_g: State[Vec] = ZERO
    """What an accelerometer at the centre of gravity reads."""
    stress: State[float] = 0.0
    """Its worst joint's load over its strength."""

    # Written by assembly, whenever the pieces change.
    is_used: bool = False
    is_changing: bool = False
    """Its piece was on the body that is being reshaped."""
    mass_kg: float = 0.0
    cg_m: Vec = ZERO
    inertia_kg_m2: Mat = IDENTITY
    inverse_inertia: Mat = IDENTITY
    reach_m: float = 0.0
    air_damping_m2_kg: float = 0.0
    """Times density and airspeed, a bound on how fast the air damps its motion."""

    # Written in each step.
    start: Motion = AT_REST
    height_m: float = 0.0
    ground_down: Vec = DOWN
    air: Atmosphere = Atmosphere(0.0, 0.0, 0.0)
    wind_gradient: Mat = NULL
    """How the wind changes with position, in body axes, per second."""
    unhindered_s: float = 0.0
    """How far into the step it got before something touched it."""
    is_pushed: bool = False
    """By a contact, so that its free flight through this step no longer holds."""
