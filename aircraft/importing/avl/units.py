"""The units of a .mass file. To AVL their names are labels, but g and rho are given in them."""

import math
from typing import NamedTuple

from aircraft.importing.airframe.lengths import METRES
from aircraft.importing.source import Line, Source
from components.base.math.scalars import GRAVITY_M_S2
from components.base.units import POUND_KG, by_spelling
from systems.world.atmosphere import SEA_LEVEL

_KILOGRAMS = {
    "kg kilo kilogram kilogramme": 1.0,
    "g gm gr gram gramme": 1e-3,
    "lb lbm lbf pound": POUND_KG,
    "oz ozm ounce": 0.028349523,
    "slug sl": 14.593903,
    "slinch snail blob": 175.12684,
}


class Setting(NamedTuple):
    line: Line
    size: float
    name: str


def read_units(
    source: Source, settings: dict[str, Setting], has_masses: bool, warnings: list[str]
) -> tuple[float | None, float]:
    """The metres in a unit of length, if anything tells them, and the kilograms in one of mass."""
    gravity, density = (settings[key].size if key in settings else 0.0 for key in ("g", "rho"))
    shown_m = _nearest(METRES, GRAVITY_M_S2 / gravity, 1.05) if gravity > 0 else None
    # The air may be thin, so the match is loose. A kilogram and a pound are still told apart.
    air_kg = SEA_LEVEL.density_kg_m3 * shown_m**3 / density if shown_m and density > 0 else 0.0
    shown_kg = _nearest(_KILOGRAMS, air_kg, 1.45) if air_kg else None
    unit_m = _unit(source, "Lunit", settings.get("lunit"), METRES, shown_m, warnings)
    said = warnings if has_masses else []
    unit_kg = _unit(source, "Munit", settings.get("munit"), _KILOGRAMS, shown_kg, said)
    if dropped := [key for key in ("Tunit", "g", "rho") if key.lower() in settings]:
        warnings.append(
            f"Dropped, since the field has its own gravity and air: {', '.join(dropped)}."
        )
    return unit_m, unit_kg or 1.0


def _nearest(units: dict[str, float], size: float, within: float) -> float | None:
    return next((each for each in units.values() if 1 / within < each / size < within), None)


def _unit(
    source: Source,
    key: str,
    setting: Setting | None,
    units: dict[str, float],
    shown: float | None,
    warnings: list[str],
) -> float | None:
    """`shown` is the size of the unit that g and rho are in."""
    symbols = {size: names.split()[0] for names, size in units.items()}
    size, name = (setting.size, setting.name) if setting else (1.0, "")
    sizes = by_spelling(units)
    named = sizes.get(name) or sizes.get(name.removesuffix("s"))
    if setting and (size <= 0 or (name and not named and not shown)):
        raise source.error(f"should give a size in {', '.join(symbols.values())}.", setting.line)
    if named and named != 1 and named != shown and math.isclose(size, named, rel_tol=0.01):
        warnings.append(f"'{key} = {size:g} {name}' is taken to mean 1 {name}.")
        return named
    if named:
        if shown and shown != named:
            warnings.append(
                f"{key} is in {name}, and is read so, but g and rho are in {symbols[shown]}. "
                f"If that is its unit, write '{key} = {size:g} {symbols[shown]}'."
            )
        return size * named
    if not (setting or shown or key == "Munit"):
        return None
    warnings.append(
        f"{source.path.name} names no known unit for {key}, so it is {size:g} {symbols[shown or 1]}"
        f"{', to suit g and rho' if shown else ''}. If not, give its size and unit there."
    )
    return size * (shown or 1.0)
