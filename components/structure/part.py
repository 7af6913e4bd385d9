"""What every spawned part has: a place in its aircraft."""

from dataclasses import dataclass

from components.base.math.vectors import Mat, Vec


@dataclass(frozen=True)
class Part:
    slot: int
    """Which aircraft it belongs to."""
    index: int
    """Its place among that aircraft's parts. Parents come before their children."""
    name: str
    origin_m: Vec
    axes: Mat
    """From its own axes to the aircraft's. For a mirrored twin this is a reflection."""
    parents: tuple[int, ...] = ()

    def place(self, own_m: Vec) -> Vec:
        return self.origin_m + self.axes @ own_m
