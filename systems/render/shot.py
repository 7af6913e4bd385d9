"""Where a camera is, and what it takes in."""

from typing import NamedTuple

from components.base.math.vectors import DOWN, Vec


class Shot(NamedTuple):
    eye_m: Vec
    ahead: Vec
    height_rad: float
    """The field of view, from bottom to top."""
    near_m: float
    up: Vec = -DOWN
    faded_trees: tuple[int, ...] = ()
    """Those that would hide its subject, by their places in `Trees`."""
