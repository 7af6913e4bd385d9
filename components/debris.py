"""A part that has left its aircraft."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Debris:
    """A part has it for as long as the frame being shown has any of it apart from its aircraft.

    It is then drawn by itself, and lands with a lighter sound. When it is taken away, by a reset,
    a rewind or a seek, the wreckage is cleared and the part is drawn on its aircraft again.
    """

    pieces: tuple[int, ...]
    """Which of the frame's pieces have come off. A wing may lose only its outer sections."""
