"""The units that aircraft are drawn in."""

from components.base.units import FOOT_M, INCH_M

METRES = {
    "m meter metre": 1.0,
    "dm decimeter decimetre": 0.1,
    "cm centimeter centimetre": 0.01,
    "mm millimeter millimetre": 1e-3,
    "ft foot feet": FOOT_M,
    "in inch inches": INCH_M,
}


def likely_unit(span: float) -> tuple[str, float]:
    """Its name and its metres, for a file that gives none."""
    if span < 15:
        return "metres", 1.0
    return ("inches", INCH_M) if span < 250 else ("millimetres", 1e-3)
