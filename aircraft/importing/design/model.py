"""A design as its program draws it, with every copy that symmetry makes written out.

Readers give it in the file's own unit and axes, which are aft, right and up. `moved` takes it to
metres in body axes, and its angles and names stay as they are.
"""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from components.base.tables import Floats

MOST_PARTS = 400
MOST_SECTIONS = 200
"""Of one wing or body."""


def transform(shift: ArrayLike = 0.0, angles_deg: ArrayLike = (0, 0, 0)) -> Floats:
    """Turns about Z, then Y, then X, each by the right hand, and then shifts."""
    matrix = np.eye(4)
    matrix[:3, 3] = shift
    for axis, angle_rad in enumerate(np.radians(np.asarray(angles_deg, float))):
        turn, first, second = np.eye(4), (axis + 1) % 3, (axis + 2) % 3
        turn[first, first] = turn[second, second] = math.cos(angle_rad)
        turn[second, first], turn[first, second] = math.sin(angle_rad), -math.sin(angle_rad)
        matrix = matrix @ turn
    return matrix


def reflection(axis: int) -> Floats:
    return np.diag(np.where(np.arange(4) == axis, -1.0, 1.0))


def placed(matrix: Floats, points: Floats) -> Floats:
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3])


class FourDigit(NamedTuple):
    """A NACA section whose figures, in chords, need not be whole digits."""

    camber: float
    crest: float
    thickness: float


class Drawn(NamedTuple):
    """An airfoil's heights, at the stations of a `Profile`."""

    name: str
    upper: tuple[float, ...]
    lower: tuple[float, ...]


type Foil = str | FourDigit | Drawn


@dataclass(frozen=True)
class Flap:
    name: str
    span: tuple[float, float]
    """In fractions of the length of the whole wing, from its root."""
    chords: tuple[float, float] | None
    """The share of the chord that moves, at each end, if that is known."""
    channels: tuple[str, ...] = ()
    """Those that the file suggests, the likeliest first."""


@dataclass(frozen=True, eq=False)
class Wing:
    """One side of a wing or a tail, or a fin. It has a row for each section, from the root."""

    name: str
    noses: Floats
    tails: Floats
    foils: tuple[Foil, ...]
    flaps: tuple[Flap, ...] = ()
    hand: float = 1.0
    """1 for a right wing, whose top faces along its chord crossed with its span; else -1."""

    def moved(self, matrix: Floats) -> Self:
        noses, tails = placed(matrix, self.noses), placed(matrix, self.tails)
        hand = self.hand * np.sign(np.linalg.det(matrix))
        return replace(self, noses=noses, tails=tails, hand=float(hand))

    @property
    def chords(self) -> Floats:
        return np.asarray(np.linalg.norm(self.tails - self.noses, axis=1))

    @property
    def lengths(self) -> Floats:
        """Of each panel, across the flow."""
        quarters = 0.75 * self.noses + 0.25 * self.tails
        return np.asarray(np.linalg.norm(np.diff(quarters[:, 1:], axis=0), axis=1))

    @property
    def stations(self) -> Floats:
        """Of each section, as a flap's span is given."""
        return np.asarray(np.append(0.0, self.lengths.cumsum()) / (self.lengths.sum() or 1.0))

    @property
    def area(self) -> float:
        return float(self.lengths @ (self.chords[1:] + self.chords[:-1]) / 2)

    @property
    def facing(self) -> float:
        """In body axes, 1 if its leading edge is ahead of its trailing edge, and else -1."""
        return math.copysign(1, float((self.noses - self.tails)[:, 0].sum()))

    @property
    def points(self) -> Floats:
        return np.vstack([self.noses, self.tails])


@dataclass(frozen=True, eq=False)
class Body:
    name: str
    rings: Floats
    """In its own axes, a row for each: x, the y and z of its centre, its width and its height."""
    frame: Floats = field(default_factory=lambda: np.eye(4))

    def moved(self, matrix: Floats) -> Self:
        return replace(self, frame=matrix @ self.frame)

    @property
    def points(self) -> Floats:
        """The top, the bottom and the sides of each ring."""
        centres, halves = self.rings[:, :3], self.rings[:, 3:] / 2
        reaches = ((1, 0), (-1, 0), (0, 1), (0, -1))
        own = [centres + np.c_[np.zeros(len(halves)), halves * reach] for reach in reaches]
        return placed(self.frame, np.vstack(own))


@dataclass(frozen=True, eq=False)
class Airscrew:
    name: str
    diameter: float
    pitch_diameters: float | None = None
    blades: int = 2
    is_reversed: bool = False
    frame: Floats = field(default_factory=lambda: np.eye(4))
    """It turns about this X."""

    def moved(self, matrix: Floats) -> Self:
        return replace(self, frame=matrix @ self.frame)


@dataclass(frozen=True, eq=False)
class Weight:
    name: str
    moments: Floats
    """The sum of m·(x, y, z, 1)ᵀ(x, y, z, 1)."""
    is_placed: bool = False
    """The designer put it there, where others only fill a part."""

    @classmethod
    def of(cls, name: str, points: Floats, masses: ArrayLike, is_placed: bool = False) -> Self:
        rows = np.c_[np.atleast_2d(points), np.ones(np.size(masses))]
        return cls(name, rows.T * masses @ rows, is_placed)

    @property
    def mass(self) -> float:
        return float(self.moments[3, 3])

    def moved(self, matrix: Floats) -> Self:
        return replace(self, moments=matrix @ self.moments @ matrix.T)

    def times(self, factor: float) -> Self:
        return replace(self, moments=self.moments * factor)

    def with_mass(self, mass: float) -> Self:
        return self.times(mass / self.mass if self.mass else 0.0)

    def with_inertia(self, tensor: Floats) -> Self:
        """Added about its own centre."""
        moments = self.moments.copy()
        moments[:3, :3] += np.trace(tensor) / 2 * np.eye(3) - tensor
        return replace(self, moments=moments)


@dataclass
class Design:
    program: str
    name: str
    description: str = ""
    wings: list[Wing] = field(default_factory=list)
    bodies: list[Body] = field(default_factory=list)
    airscrews: list[Airscrew] = field(default_factory=list)
    weights: list[Weight] = field(default_factory=list)
    """In kilograms, whatever the unit of length."""
    balance: Floats | None = None
    """Where the file takes moments about, which may be its centre of gravity."""

    def moved(self, matrix: Floats) -> Self:
        return replace(
            self,
            wings=[each.moved(matrix) for each in self.wings],
            bodies=[each.moved(matrix) for each in self.bodies],
            airscrews=[each.moved(matrix) for each in self.airscrews],
            weights=[each.moved(matrix) for each in self.weights],
            balance=None if self.balance is None else placed(matrix, self.balance),
        )

    @property
    def size(self) -> float:
        """Its span, or its height if that is more."""
        hubs = [each.frame[None, :3, 3] for each in self.airscrews]
        points = [each.points for each in self.wings or self.bodies] + hubs
        return float(np.ptp(np.vstack(points)[:, 1:], axis=0).max()) if points else 0.0
