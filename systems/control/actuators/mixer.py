"""The mixer, which makes each actuator's command from the channels."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.control.channels import Channels, CommandRow, ReceiverRow
from components.tables import Tables


@system(CommandRow)
def mix_channels(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    receiver = aircraft[ReceiverRow]
    mix(aircraft, receiver.channels)
    for command in aircraft[CommandRow]:
        if command.is_steering and command.is_mixed:
            # A builder sets a wheel's linkage to run straight with the rudder trimmed for flight.
            command.value = command.mix.yaw * receiver.sticks.yaw


@kernel
def mix(aircraft: AircraftRow, channels: Channels) -> None:
    for command in aircraft[CommandRow]:
        if command.is_mixed:
            total = 0.0
            for gain, value in zip(command.mix, channels):
                total += gain * value
            command.value = total + command.bias
