"""The units that aircraft are drawn in."""

from components.base.errors import InputError
from components.base.units import FOOT_M, INCH_M, by_spelling

METRES = {
    "m meter metre": 1.0,
    "dm decimeter decimetre": 0.1,
    "cm centimeter centimetre": 0.01,
    "mm millimeter millimetre": 1e-3,
    "ft foot feet": FOOT_M,
    "in inch inches": INCH_M,
}
SYMBOLS = {names.split()[0]: size_m for names, size_m in METRES.items()}


def unit_named_m(name: str) -> float:
    sizes_m, word = by_spelling(METRES), name.strip().lower()
    if size_m := sizes_m.get(word) or sizes_m.get(word.removesuffix("s")):
        return size_m
    raise InputError(f"{name[:40]!r} is no unit of length. Use one of {', '.join(SYMBOLS)}.")


def likely_unit(span: float) -> tuple[str, float]:
    """Its name and its metres, for a file that gives none."""
    if span < 15:
        return "metres", 1.0
    return ("inches", INCH_M) if span < 250 else ("millimetres", 1e-3)
