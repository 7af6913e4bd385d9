"""What the air's compressibility does to an aircraft."""

from typing import Annotated

from pydantic import Field

from components.base.component import Component
from components.base.definition import Number
from components.base.grid import Grid
from components.base.tables import Row


class Transonic(Component, key="transonic", example={"wave_drag_m2": 0.005}, is_unique=True):
    """With none, an aircraft flies as if the air could not be compressed."""

    wave_drag_m2: Annotated[Number, Field(ge=0, le=1000)]
    """Drag coefficient times area, at its greatest, just above the speed of sound."""
    critical_mach: Annotated[Number, Field(ge=0.3, le=0.95)] = 0.75
    """Where that drag begins."""
    aft_shift: Annotated[Number, Field(ge=0, le=0.5)] = 0.15
    """How far the lift has moved aft by then, in mean chords."""


class TransonicRow(Row):
    piece: int
    lift_gain: Grid
    wave_drag_m2: Grid
    aft_shift_m: Grid
    """Each by Mach number."""
