"""An aircraft as a whole: its slot, and where its rows are."""

from dataclasses import dataclass

from components.base.math.vectors import NO_LOAD, ZERO, Vec, Wrench
from components.base.tables import NO_ROWS, Row, Span, State
from components.control.channels import HANDS_OFF, Channels


@dataclass(frozen=True)
class Aircraft:
    slot: int
    name: str


class AircraftRow(Row):
    """Where an aircraft's rows lie in each table. Its first piece is the one the pilot flies."""

    slot: int
    pieces: Span = NO_ROWS
    joints: Span = NO_ROWS
    probes: Span = NO_ROWS
    shapes: Span = NO_ROWS
    servos: Span = NO_ROWS
    batteries: Span = NO_ROWS
    motors: Span = NO_ROWS
    engines: Span = NO_ROWS
    rotors: Span = NO_ROWS
    tilts: Span = NO_ROWS
    lifters: Span = NO_ROWS
    controllers: Span = NO_ROWS
    strips: Span = NO_ROWS
    groups: Span = NO_ROWS
    drags: Span = NO_ROWS
    hulls: Span = NO_ROWS
    guns: Span = NO_ROWS
    rounds: Span = NO_ROWS
    trails: Span = NO_ROWS
    tanks: Span = NO_ROWS
    stores: Span = NO_ROWS
    governors: Span = NO_ROWS
    turbofans: Span = NO_ROWS
    coefficients: Span = NO_ROWS
    transonics: Span = NO_ROWS
    computers: Span = NO_ROWS
    wing_m: Vec = ZERO
    """The middle of its main wing."""
    wing_span_m: float = 0.0
    wing_area_m2: float = 0.0
    wing_chord_m: float = 0.0
    trim: State[Vec] = ZERO
    """Of the roll, pitch and yaw sticks."""
    controls: State[Channels] = HANDS_OFF
    """As the receiver sees them, with the trim."""
    outside: Wrench = NO_LOAD
    """From a line or the like, held through a step."""
    is_frozen: State[bool] = False
    """Its numbers ran away, and it was stopped."""
    is_reshaped: bool = False
    """In this step, so that its wings must be solved again."""
