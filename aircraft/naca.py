"""NACA four-digit sections: their names and their shapes."""

import math
import re
from typing import NamedTuple, Self

import numpy as np

from components.base.tables import Floats

THINNEST, THICKEST = 1, 40
COMMON_NAMES = tuple(
    f"naca{number:04}" for number in (6, 9, 12, 15, 18, 2410, 2412, 2415, 4412, 4415, 6409)
)
"""Those that lists offer."""

_NAME = re.compile(r"\s*naca[\s_-]*([0-9]{4})\s*", re.I)
_LIKE_A_NAME = re.compile(r"\s*(naca[\s_-]*([0-9].*)?|[0-9]{4})\s*", re.I)


class Digits(NamedTuple):
    camber: int
    """In hundredths of the chord."""
    crest: int
    """Where the camber is greatest, in tenths."""
    thickness: int
    """In hundredths."""

    @classmethod
    def of(cls, number: int) -> Self:
        return cls(number // 1000, number // 100 % 10, number % 100)

    def __str__(self) -> str:
        return f"{self.camber}{self.crest}{self.thickness:02}"


def is_naca(name: str) -> bool:
    """Whether it names a section that can be made, as `naca4412` and `NACA 4412` do."""
    return bool(_NAME.fullmatch(name)) and not problem(name)


def digits_of(name: str) -> Digits:
    return Digits.of(int(name.rstrip()[-4:]))


def problem(name: str) -> str | None:
    """The rest of a sentence about a name that is meant for a NACA section, and gives none."""
    if not _NAME.fullmatch(name):
        if not _LIKE_A_NAME.fullmatch(name):
            return None
        return (
            "is not in the library. A NACA section is named by 'naca' and four digits, such as "
            "'naca2412'. For another series, import its coordinates."
        )
    digits = digits_of(name)
    if not THINNEST <= digits.thickness <= THICKEST:
        plate = " For a plate, use 'flat-plate'." * (not digits.thickness)
        return (
            f"is {digits.thickness}% thick. The last two digits should be {THINNEST:02} to "
            f"{THICKEST}.{plate}"
        )
    if digits.camber and not digits.crest:
        return (
            "has camber, but no place for it. The second digit should be 1 to 9 tenths of the "
            f"chord, as in 'naca{digits._replace(crest=4)}'."
        )
    return None


def coordinates(digits: Digits) -> Floats:
    """In Selig's order (Abbott and von Doenhoff), with the thickness upright, as XFOIL has it."""
    x = (1 - np.cos(np.linspace(0, math.pi, 101))) / 2
    half = 1.4845 * np.sqrt(x) + np.polyval([-0.5075, 1.4215, -1.758, -0.63, 0], x)
    half *= digits.thickness / 100
    crest = digits.crest / 10
    line = digits.camber / 100 * (1 - ((x - crest) / np.where(x < crest, crest, 1 - crest)) ** 2)
    return np.concatenate([np.c_[x, line + half][::-1], np.c_[x, line - half][1:]])
