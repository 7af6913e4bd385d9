"""An aircraft as a whole."""

from dataclasses import dataclass

from components.base.directory import OwnRows
from components.base.math.vectors import ZERO, Vec
from components.base.tables import NO_ROWS, Span, State


@dataclass(frozen=True)
class Aircraft:
    slot: int
    name: str


class AircraftRow(OwnRows):
    """`aircraft[RotorRow]` gives its own rows of any table."""

    slot: int
    pieces: Span = NO_ROWS
    """And bodies. The first is the one that the pilot flies."""
    wing_m: Vec = ZERO
    """The middle of its main wing."""
    wing_span_m: float = 0.0
    wing_area_m2: float = 0.0
    wing_chord_m: float = 0.0
    crashing_s: State[float] = 0.0
    """How much longer its bodies are followed in substeps."""
    is_frozen: State[bool] = False
    """Its numbers ran away, and it was stopped."""
    is_reshaped: bool = False
    """In this step, so that its wings must be solved again."""
