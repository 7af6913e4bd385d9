"""Flies a recording's controls again, and compares the flight with its track and its snapshots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from components.frame import Frame
from engine.recording.reader import Recording
from engine.recording.resume import NotResumableError, flying_again, simulation_for
from engine.simulation import Simulation, hash_state

_COMPARED = ("poses", "servos_rad", "rotors_rad_s")  # readings may be redefined on the same physics


class Verdict(NamedTuple):
    state_hash: str | None
    """Where it stopped."""
    problem: str | None
    differs_at_s: float | None = None


def verify(recording: Recording) -> Verdict:
    try:
        simulation = simulation_for(recording)
        with flying_again(recording):
            differs_at_s = _first_difference(simulation, recording)
    except NotResumableError as error:
        excuse = f"It plays but can't be verified: {error.cause}."
        return Verdict(None, f"{excuse} {recording.damage}" if recording.damage else excuse)
    problem = recording.damage
    if differs_at_s is not None:
        problem = f"The replay first differs at {differs_at_s:.2f} s."
    elif not problem and simulation.time_s < recording.seconds:
        problem = f"It can't be verified after {simulation.time_s:.2f} s: its controls end."
    return Verdict(simulation.state_hash(), problem, differs_at_s)


def _first_difference(simulation: Simulation, recording: Recording) -> float | None:
    snapshots = [s for s in recording.snapshot_steps if recording.first_step < s]
    if not _is_same(simulation.frame(), recording.frame_at(simulation.time_s)):
        return simulation.time_s
    for stop in (*snapshots, recording.last_step):
        for controls in recording.controls_between(simulation.step_count, stop):
            if (at_s := _first_unlike(simulation.run(controls).frames, recording)) is not None:
                return at_s
        snapshot = recording.snapshot(stop)
        if snapshot and snapshot.step == simulation.step_count:
            hashes = {snapshot.state_hash, hash_state(snapshot.state), simulation.state_hash()}
            if len(hashes) > 1:
                return simulation.time_s
    return None


def _first_unlike(frames: Sequence[Frame], recording: Recording) -> float | None:
    if not frames:
        return None
    stored = {f.time_s: f for f in recording.frames(frames[0].time_s, frames[-1].time_s)}
    unlike = (f for f in frames if f.time_s in stored and not _is_same(f, stored[f.time_s]))
    return next((frame.time_s for frame in unlike), None)


def _is_same(one: Frame, other: Frame) -> bool:
    return all(np.array_equal(one.record[name], other.record[name]) for name in _COMPARED)
