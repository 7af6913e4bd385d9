"""The rigid bodies that joined pieces make."""

from __future__ import annotations

from typing import NamedTuple

from components.base.jit.kernel import arithmetic
from components.base.math.vectors import DOWN, IDENTITY, LEVEL, NULL, ZERO, Mat, Quat, Vec
from components.base.tables import NumberedRow, State
from components.world.weather import Atmosphere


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


class BodyRow(NumberedRow):
    """A rigid group of pieces. Each piece owns the body row of the same number, mostly unused."""

    aircraft: int
    inertia_correction: Mat = IDENTITY
    cg_correction_m: Vec = ZERO
    """From what its pieces add up to, to what was measured."""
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
    has_joints: bool = False
    is_broken: bool = False
    """It has parted from something."""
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
    has_met_air: bool = False
    is_held: bool = False
    """To be measured, which wants the mean of what is unsteady."""
    height_m: float = 0.0
    ground_down: Vec = DOWN
    air: Atmosphere = Atmosphere(0.0, 0.0, 0.0)
    wind_gradient: Mat = NULL
    """How the wind changes with position, in body axes, per second."""
    unhindered_s: float = 0.0
    """How far into the step it got before something touched it."""
    is_pushed: bool = False
    """By a contact, so that its free flight through this step no longer holds."""
