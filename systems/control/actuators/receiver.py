"""The receiver, which adds the trim to the sticks."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.math.scalars import clamp
from components.control.channels import Channels, ReceiverRow
from components.tables import Tables


@kernel
def about_trim(stick: float, trim: float) -> float:
    """Centred it gives the trim, and at its ends still full travel."""
    stick = clamp(stick, -1.0, 1.0)
    return trim + stick - abs(stick) * trim


@system()
def add_trim(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    receiver = aircraft[ReceiverRow]
    sticks, trim = receiver.sticks, receiver.trim
    receiver.channels = Channels(
        about_trim(sticks.roll, trim.x),
        about_trim(sticks.pitch, trim.y),
        about_trim(sticks.yaw, trim.z),
        *sticks[3:],
    )
