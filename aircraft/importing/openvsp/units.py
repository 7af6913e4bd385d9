"""A model has no units, but the settings of OpenVSP's tools often show which were meant."""

import math

from aircraft.importing.airframe.lengths import likely_unit
from aircraft.importing.design.masses import usual_kg
from aircraft.importing.xml_tree import Element
from components.base.units import FOOT_M, INCH_M, OUNCE_KG, POUND_KG

_LENGTHS = (("millimetres", 1e-3), ("centimetres", 0.01), ("metres", 1.0), ("inches", INCH_M))
"""In OpenVSP's order. The next is the foot, which every tool has until it is changed."""
_SETTINGS = {
    "Parasite Drag": "parasitedragmgr/parmcontainer/*/lengthunit",
    "STEP export": "vehicle/parmcontainer/stepsettings/lenunit",
    "IGES export": "vehicle/parmcontainer/igessettings/lenunit",
    "Measure": "vehicle/parmcontainer/measure/lenunit",
}
_FEET = 4
_LIKELY_SPANS_M = (0.1, 100.0)
_METRIC = {"kilograms": 1.0, "grams": 1e-3}
_IMPERIAL = {"pounds": POUND_KG, "slugs": 14.593903, "ounces": OUNCE_KG}
_LIKELY_MASSES = (0.06, 12.0)  # of the usual, for its wing


def length_unit_m(root: Element, span: float, warnings: list[str]) -> float:
    signs = [
        (_LENGTHS[index], f"as its {tool} settings are")
        for tool, path in _SETTINGS.items()
        if (index := round(root.number(path, -1))) in range(len(_LENGTHS))
    ]
    if root.number(_SETTINGS["Measure"], -1) == _FEET:  # the one that begins with no unit
        signs.append((("feet", FOOT_M), "as its Measure settings are"))
    if 0.4 < root.number("vspaerosettings/parmcontainer/*/rho", 0) < 1.4:
        signs.append((_LENGTHS[2], "as VSPAERO's density is"))
    low_m, high_m = _LIKELY_SPANS_M
    likely = (sign for sign in signs if low_m < span * sign[0][1] < high_m)
    guess = _LENGTHS[1] if 120 < span < 400 else likely_unit(span)
    (name, unit_m), cause = next(likely, (guess, "by a guess from its size"))
    warnings.append(
        f"OpenVSP has no unit of length. It is taken to be in {name}, {cause}, for a span of "
        f"{span * unit_m:.3g} m. If not, choose its unit as you import it, as in --unit ft."
    )
    return unit_m


def mass_unit_kg(mass: float, area_m2: float, unit_m: float, warnings: list[str]) -> float:
    """Whichever gives the likeliest wing loading, or 0 if none gives a likely one."""
    units = _IMPERIAL if unit_m in (INCH_M, FOOT_M) else _METRIC
    name, (low, high) = next(iter(units)), _LIKELY_MASSES
    if area_m2:
        ratios = {name: mass * size / usual_kg(area_m2) for name, size in units.items()}
        name = min(ratios, key=lambda name: abs(math.log(ratios[name])))
        if not low < ratios[name] < high:
            warnings.append(
                f"Its masses are dropped: they add up to {mass:.3g}, which suits its wing in none "
                f"of {', '.join(units)}."
            )
            return 0.0
    warnings.append(
        f"Its masses are taken to be in {name}, for {mass * units[name]:.3g} kg. A density that is "
        "still OpenVSP's default of 1 counts for nothing."
    )
    return units[name]
