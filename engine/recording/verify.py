"""Flies a recording's controls again, and compares the state with each of its snapshots."""

from itertools import pairwise
from typing import NamedTuple

from engine.recording.reader import Recording
from engine.simulation import Simulation
from systems.step import PHYSICS_VERSION


class Verdict(NamedTuple):
    state_hash: str | None
    """At the last snapshot that was reached."""
    problem: str | None


def verify(recording: Recording) -> Verdict:
    header, snapshots = recording.header, recording.snapshots
    if header.physics != PHYSICS_VERSION or not snapshots:
        versions = f"its physics is version {header.physics} and this is {PHYSICS_VERSION}"
        return Verdict(None, f"It plays but can't be verified: {versions}.")
    simulation = Simulation(
        header.bundles, header.field, header.wind, header.seed, header.step_s, header.damage
    )
    try:
        simulation.restore(snapshots[0].state)
    except ValueError as error:
        return Verdict(None, f"It plays but can't be verified: {error}.")
    first = snapshots[0].step
    for before, after in pairwise(snapshots):
        simulation.run(recording.controls[before.step - first : after.step - first], track=False)
        if simulation.state_hash() != after.state_hash:
            start_s, stop_s = before.step * header.step_s, after.step * header.step_s
            problem = f"The replay first differs between {start_s:.2f} s and {stop_s:.2f} s."
            return Verdict(simulation.state_hash(), problem)
    return Verdict(simulation.state_hash(), recording.damage)
