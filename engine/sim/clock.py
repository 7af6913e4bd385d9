"""Turning the time that frames take into whole physics steps."""

STALL_S = 0.25
_ROUNDING = 1e-9  # of a step; without it, 144 frames of 1/144 s could come to 119 steps


class Clock:
    def __init__(self, step_s: float) -> None:
        self._step_s = step_s
        self._owed_steps = 0.0

    @property
    def fraction(self) -> float:
        """How far the present lies into the next step, from 0 to 1."""
        return max(self._owed_steps, 0.0)

    def advance(self, elapsed_s: float, speed: float = 1.0) -> int | None:
        """How many steps are now due, or None after a stall, whose time is dropped.

        Catching up would fly the aircraft blind, and a longer step would change the physics.
        So slow motion is fewer steps too, and never shorter ones.
        """
        if elapsed_s > STALL_S:
            return None
        self._owed_steps += max(elapsed_s, 0.0) * speed / self._step_s
        steps = int(self._owed_steps + _ROUNDING)
        self._owed_steps -= steps
        return steps
