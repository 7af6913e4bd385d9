"""Puts a simulation into the very state that a recorded flight had at one of its steps."""

from components.base.errors import InputError
from engine.recording.reader import Recording
from engine.simulation import Simulation
from systems.step import PHYSICS_VERSION


def simulation_for(recording: Recording) -> Simulation:
    """The recording's aircraft, field and weather, at its start."""
    _require_same_physics(recording)
    header = recording.header
    simulation = Simulation(
        header.bundles, header.field, header.wind, header.seed, header.step_s, header.damage
    )
    seek(simulation, recording, 0)
    return simulation


def seek(simulation: Simulation, recording: Recording, step: int) -> None:
    """A step outside the recording is taken as its first or its last."""
    _require_same_physics(recording)
    first = recording.snapshots[0].step
    step = min(max(step, first), first + len(recording.controls))
    snapshot = next(s for s in reversed(recording.snapshots) if s.step <= step)
    simulation.restore(snapshot.state)
    simulation.run(recording.controls[snapshot.step - first : step - first], track=False)


def _require_same_physics(recording: Recording) -> None:
    if recording.header.physics != PHYSICS_VERSION:
        raise InputError(
            f"{recording.path}: can be watched but not flown again: its physics is version "
            f"{recording.header.physics} and this is {PHYSICS_VERSION}."
        )
