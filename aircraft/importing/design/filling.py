"""How mass lies in a wing or a body that is filled evenly, or whose skin is."""

import math

import numpy as np

from aircraft.importing.design.model import Body, Weight, Wing, placed
from aircraft.naca import Digits, coordinates
from components.base.tables import Floats

_SHARES = (np.arange(10) + 0.5) / 10
_ROUND_RAD = np.arange(8) * math.pi / 4


def wing_volume(wing: Wing, thickness: float = 0.12) -> Weight:
    """Its mass is its volume. Every section is taken to be as full as a NACA one."""
    along, heights = coordinates(Digits(0, 0, 10))[100::-1].T
    depths = 2 * np.interp(_SHARES, along, heights) * thickness / 0.1
    points, areas, chords = _wing_cells(wing)
    return Weight.of(wing.name, points, (areas * chords * depths).ravel())


def wing_skin(wing: Wing) -> Weight:
    """Its mass is the area of both its sides."""
    points, areas, _ = _wing_cells(wing)
    return Weight.of(wing.name, points, 2 * areas.ravel())


def _wing_cells(wing: Wing) -> tuple[Floats, Floats, Floats]:
    """Their middles; and their areas and chords, with a row for each strip."""
    noses, tails = _between(wing.noses), _between(wing.tails)
    chords = np.linalg.norm(tails - noses, axis=1, keepdims=True)
    widths = np.repeat(wing.lengths, len(_SHARES))[:, None] / len(_SHARES)
    points = noses[:, None] + (tails - noses)[:, None] * _SHARES[:, None]
    return points.reshape(-1, 3), chords * widths * np.ones(len(_SHARES)) / len(_SHARES), chords


def body_volume(body: Body) -> Weight:
    """Its mass is its volume, with oval rings."""
    rings, lengths = _body_slices(body)
    return _round(body, rings, math.sqrt(0.5), math.pi / 4 * rings[:, 3] * rings[:, 4] * lengths)


def body_skin(body: Body) -> Weight:
    """Its mass is its area, less that of any flat ends."""
    rings, lengths = _body_slices(body)
    return _round(body, rings, 1.0, math.pi / 2 * (rings[:, 3] + rings[:, 4]) * lengths)


def _body_slices(body: Body) -> tuple[Floats, Floats]:
    """Its rings in its own axes, and the length of each as it is placed."""
    scale = float(np.linalg.norm(body.frame[:3, 0]))
    lengths = np.repeat(np.abs(np.diff(body.rings[:, 0])), len(_SHARES)) / len(_SHARES)
    return _between(body.rings) * (1, 1, 1, scale, scale), lengths * scale


def _round(body: Body, rings: Floats, reach: float, masses: Floats) -> Weight:
    """With each ring's mass at that share of its radius."""
    radii = reach / 2 * rings[:, 3:] / np.linalg.norm(body.frame[:3, 0])
    offsets = radii[:, None] * np.c_[np.cos(_ROUND_RAD), np.sin(_ROUND_RAD)]
    points = rings[:, None, :3] + np.pad(offsets, ((0, 0), (0, 0), (1, 0)))
    each = np.repeat(masses, len(_ROUND_RAD)) / len(_ROUND_RAD)
    return Weight.of(body.name, placed(body.frame, points.reshape(-1, 3)), each)


def _between(rows: Floats) -> Floats:
    """Even steps between each row and the next."""
    steps = rows[:-1, None] + np.diff(rows, axis=0)[:, None] * _SHARES[:, None]
    return np.asarray(steps.reshape(-1, rows.shape[1]))
