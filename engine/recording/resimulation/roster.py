"""Aircraft that come and go in a match, and which words of a snapshot are whose.

A slot is never taken away. One that has no pilot is parked far off, and one that has yet to join
takes no steps. An aircraft is only ever put somewhere at a snapshot, with an event that says so.
"""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from components.base.math.vectors import LEVEL, ZERO, Vec
from components.base.tables import WORD_BYTES, Span, state_words
from components.flight.arrival import ArrivalRow
from components.propulsion.propeller import RotorRow
from components.structure.body import BodyRow, Motion
from components.tables import Tables
from components.weapons.gun import TrailRow
from engine.recording.format import AWAY_M
from engine.sim.simulation import Simulation
from systems.stepping.snapshots import stateful

PLACINGS = ("join", "launch", "leave")
"""The kinds of event at which a slot's state comes from the snapshot, and not from flying."""
_PARKING_M = 1000.0


def park(tables: Tables, slot: int) -> None:
    """As a frozen wreck, which nothing meets or chases."""
    aircraft, spot_m = tables.aircraft[slot], Vec(AWAY_M + slot * _PARKING_M, 0.0, 0.0)
    for body in aircraft[BodyRow]:
        body.motion, body.is_asleep = Motion(spot_m, LEVEL, ZERO, ZERO), True
    for rotor in aircraft[RotorRow]:
        rotor.speed_rad_s = 0.0
    aircraft.is_frozen = tables[ArrivalRow][slot].is_crashed = True
    forget_trail(tables, slot)


def forget_trail(tables: Tables, slot: int) -> None:
    """So that no late shot meets it where it never was."""
    aircraft = tables.aircraft[slot]
    motion = tables.bodies[aircraft.pieces.start].motion
    trail = aircraft[TrailRow]
    trail.column("position_m")[:], trail.column("attitude")[:] = motion.position_m, motion.attitude


class Roster:
    """A simulation of all who were ever in a match, which takes snapshots of fewer."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._tables = simulation, simulation.tables

    @cached_property
    def words(self) -> tuple[NDArray[np.int64], NDArray[np.str_]]:
        """The slot and the table of each word of a snapshot. The step's slot is -1."""
        tables = self._tables
        slots = [np.full(len(state_words(Tables)), -1)]
        names = [np.full(len(slots[0]), "")]
        for kind in stateful(tables):
            width = len(state_words(kind))
            counts = [width * len(aircraft.by_class[kind]) for aircraft in tables.aircraft]
            slots.append(np.repeat(np.arange(len(counts)), counts))
            names.append(np.full(sum(counts), kind.__name__))
        return np.concatenate(slots), np.concatenate(names)

    def snapshot(self) -> bytes:
        """Of the aircraft that have joined."""
        count = self._tables.active.stop
        if count == len(self._tables.aircraft):
            return self._simulation.snapshot()
        return self._now()[self.words[0] < count].tobytes()

    def count_in(self, state: bytes) -> int | None:
        """How many aircraft a snapshot is of, or None if it is of others."""
        sizes = np.bincount(self.words[0] + 1).cumsum()[1:] * WORD_BYTES
        found = np.flatnonzero(sizes == len(state))
        return int(found[0]) + 1 if len(found) else None

    def widened(self, state: bytes, count: int, slots: Collection[int] | None = None) -> bytes:
        """The simulation's own state, with those slots' or all that there are from a snapshot."""
        owners, now, given = self.words[0], self._now(), self._now()
        given[owners < count] = np.frombuffer(state, np.int64)
        is_taken = True if slots is None else np.isin(owners, list(slots))
        return np.where(is_taken, given, now).tobytes()

    def restore(self, state: bytes, count: int) -> None:
        """From a `widened` snapshot of `count` aircraft."""
        self._simulation.restore(state)
        self._tables.active = Span(0, count)
        if absent := range(count, len(self._tables.aircraft)):
            for slot in absent:
                park(self._tables, slot)
            self._simulation.restore(self._simulation.snapshot())

    def _now(self) -> NDArray[np.int64]:
        return np.frombuffer(self._simulation.snapshot(), np.int64).copy()
