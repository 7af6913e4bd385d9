"""An aircraft's receiver and servos, with no air, motors or flight controller."""

from aircraft.bundle import Bundle
from components.control.channels import Channels, ReceiverRow
from components.control.servo import ServoRow
from components.flight.frame import ServoRef
from components.flight.rate import STEP_S
from engine.analysis.bench import Bench
from systems.control.actuators.mixer import mix_channels
from systems.control.actuators.receiver import add_trim
from systems.control.actuators.servos import move_servos


class ControlBench:
    def __init__(self, bundle: Bundle) -> None:
        simulation = Bench(bundle).simulation
        self._tables, self._refs = simulation.tables, simulation.layout.servos
        self.travels_rad = {
            ref: max(row.positive_rad, row.negative_rad)
            for ref, row in zip(self._refs, self._tables[ServoRow])
        }

    def step(self, sticks: Channels) -> None:
        """One step of the physics' own length, through its own kernels."""
        aircraft = self._tables.aircraft[0]
        aircraft[ReceiverRow].sticks = sticks
        add_trim(self._tables, aircraft, STEP_S)
        mix_channels(self._tables, aircraft, STEP_S)
        move_servos(self._tables, aircraft, STEP_S)

    @property
    def angles_rad(self) -> dict[ServoRef, float]:
        return {ref: row.angle_rad for ref, row in zip(self._refs, self._tables[ServoRow])}
