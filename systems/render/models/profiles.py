"""How a wing's section is shared out between its fixed part, its flaps and its slats."""

from typing import NamedTuple

import numpy as np

from components.base.tables import Floats

_CHORD_POINTS = 8
_SLAT_HEEL = 0.3  # the share of a slat's chord that it has of the lower skin
_COVE = np.array([0.0, 0.08, 0.3, 0.6, 1.0])  # of the way from its heel to its trailing edge
_FLAP_STEPS = np.array([0.0, 0.03, 0.1, 0.2, 0.55, 1.0])
_FLAP_NOSE = 0.2  # of the flap's chord
_SHROUD = 0.4  # the height of its underside


class Profile(NamedTuple):
    """Heights run from -1, on the section's lower skin, to 1, on its upper."""

    steps: Floats
    """Fractions of the chord, from front to back."""
    top: Floats | float = 1.0
    bottom: Floats | float = -1.0


def solid(front: float, back: float, count: int = _CHORD_POINTS) -> Profile:
    """Points crowd toward the leading edge, where the section curves most."""
    return Profile(np.linspace(front**0.5, back**0.5, count) ** 2)


def slat(chord: float) -> Profile:
    """A shell round the nose, hollow behind."""
    nose = solid(0.0, _SLAT_HEEL * chord, 4).steps[:-1]
    steps, heights = _cove(chord)
    return Profile(np.append(nose, steps), bottom=np.append(-np.ones_like(nose), heights))


def behind_slat(chord: float, back: float) -> Profile:
    """Its nose fills the slat's hollow."""
    steps, heights = _cove(chord)
    rest = solid(chord, back, 6).steps[1:]
    return Profile(np.append(steps, rest), top=np.append(heights, np.ones_like(rest)))


def slotted_flap(front: float, is_shrouded: bool) -> Profile:
    """A small airfoil of its own, with a round nose."""
    top = _SHROUD if is_shrouded else 1.0
    middle, half = (top - 1) / 2, (top + 1) / 2 * _rounded(_FLAP_STEPS / _FLAP_NOSE)
    return Profile(front + (1 - front) * _FLAP_STEPS, middle + half, middle - half)


def shroud(front: float) -> Profile:
    """The upper skin, from under which a Fowler flap runs out."""
    return solid(front, 1.0, 3)._replace(bottom=_SHROUD)


def _cove(chord: float) -> tuple[Floats, Floats]:
    # It stops just short of the upper skin, so that each edge still has a normal.
    return chord * (_SLAT_HEEL + (1 - _SLAT_HEEL) * _COVE), 1.98 * _rounded(_COVE) - 1


def _rounded(way: Floats) -> Floats:
    """A quarter of a circle, which rises from almost 0 to 1 and stays there."""
    return np.asarray(np.sqrt(np.maximum(1 - (1 - np.minimum(way, 1)) ** 2, 1e-4)))
