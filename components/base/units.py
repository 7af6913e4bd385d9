"""The sizes of the units that people's files are written in."""

from collections.abc import Mapping

INCH_M = 0.0254
FOOT_M = 0.3048
MILE_PER_HOUR_M_S = 0.44704
KNOT_M_S = 1852 / 3600
POUND_KG = 0.45359237
OUNCE_KG = POUND_KG / 16
KILOGRAM_CM_N_M = 0.0980665


def by_spelling(sizes: Mapping[str, float]) -> dict[str, float]:
    """Each key lists a unit's spellings, with spaces between them.

    Each kind of file has its own, since "ms" is a time or a speed, and "lb" a mass or a force.
    """
    return {spelling: size for spellings, size in sizes.items() for spelling in spellings.split()}
