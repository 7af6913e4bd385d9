"""A client's own aircraft, flown ahead of the host, and eased onto the truth."""

import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from components.base.math.vectors import LEVEL, ZERO, Quat, compose, norm, normalised, rotation
from components.control.channels import HANDS_OFF, Channels
from components.flight.frame import Frame, Pose
from engine.net.protocol.corrections import Corrections
from engine.net.protocol.datagrams import Update, as_sent
from engine.net.protocol.timing import steps_of
from engine.recording.format import Header
from engine.sim.simulation import Simulation

MOST_STEPS = steps_of(2.0)
"""That it flies ahead of the last correction. Then it waits for the host."""
_EASING_S = 0.12
_SNAP_S = 1.0  # an error of more than this much of its flight is not eased
_LEAST_SNAP_M = 5.0


class Prediction:
    def __init__(self, header: Header) -> None:
        bundle = header.bundles[header.own_slot]
        self.simulation = Simulation(
            [bundle], header.field, header.wind, header.seed, header.rate_hz, header.damage
        )
        self.simulation.tune()
        self.corrections_m: deque[float] = deque(maxlen=10_000)
        """How far each of the latest moved it."""
        self._corrections = Corrections(self.simulation)
        self._previous = self._latest = self.simulation.frame()
        self.begin(HANDS_OFF)

    def begin(self, controls: Channels) -> None:
        """A new flight, which its first correction places."""
        self.is_placed, self.corrected_step = False, -1
        self._rows: dict[int, NDArray[np.float16]] = {}
        self._first_row = as_sent(controls)
        self._shift_m, self._turn = ZERO, LEVEL

    @property
    def step(self) -> int:
        return self.simulation.step_count

    def rows(self, steps: range) -> NDArray[np.float16]:
        """Its controls. Before it had any, the host flew it with those of the launch."""
        rows = [self._rows.get(step, self._first_row) for step in steps]
        return np.array(rows, "<f2").reshape(len(steps), len(self._first_row))

    def fly(self, controls: list[Channels]) -> None:
        steps = range(self.step, self.step + len(controls))
        self._rows.update(zip(steps, as_sent(controls)))
        self._run_to(steps.stop)

    def correct(self, update: Update, flown_step: int) -> None:
        """Goes back to the host's state, and flies the controls since then again."""
        if update.step <= self.corrected_step:
            return
        if (state := self._corrections.snapshot(update.words, update.step)) is None:
            return
        was = self._latest.pose(0) if self.is_placed else None
        now = self.step if self.is_placed else flown_step
        self.simulation.restore(state)
        self._latest = self.simulation.frame()
        self._run_to(min(max(now, update.step), update.step + MOST_STEPS))
        self.is_placed, self.corrected_step = True, update.step
        self._rows = {step: row for step, row in self._rows.items() if step >= update.step - 32}
        if was and self.step == now:
            self._hide_jump(was, self._latest.pose(0))

    def frame(self, step: float, elapsed_s: float) -> Frame:
        """As it is shown, at a moment in its latest step."""
        left = math.exp(-elapsed_s / _EASING_S)
        self._shift_m *= left
        w, x, y, z = (part * left for part in self._turn)
        self._turn = normalised(Quat(w + 1 - left, x, y, z))
        frame = self._previous.toward(self._latest, min(max(step - self.step + 1, 0.0), 1.0))
        poses, (position_m, attitude, cg_m) = frame.record["poses"], frame.pose(0)
        eased = (*(position_m + self._shift_m), *compose(self._turn, attitude), *cg_m)
        poses[(poses == poses[0]).all(axis=1)] = eased
        return frame

    def _run_to(self, stop: int) -> None:
        self._previous = self._latest
        for until in (stop - 1, stop):
            if until > self.step:
                self.simulation.run(self.rows(range(self.step, until)), track=False)
                self._previous, self._latest = self._latest, self.simulation.frame()

    def _hide_jump(self, was: Pose, now: Pose) -> None:
        # A break moves the centre of gravity, so one point of the airframe is compared.
        error_m = was.datum_m + rotation(was.attitude) @ now.cg_m - now.position_m
        self.corrections_m.append(norm(error_m))
        w, x, y, z = now.attitude
        self._shift_m += error_m
        self._turn = compose(compose(self._turn, was.attitude), Quat(w, -x, -y, -z))
        if self._turn.w < 0:
            self._turn = Quat(*(-part for part in self._turn))
        reach_m = max(self._latest.readings()["ground_speed_m_s"] * _SNAP_S, _LEAST_SNAP_M)
        if not norm(self._shift_m) < reach_m:
            self._shift_m, self._turn = ZERO, LEVEL
