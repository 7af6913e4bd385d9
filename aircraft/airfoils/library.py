"""The library of wing sections that bundles can name, with the user's own."""

from functools import cache, lru_cache
from pathlib import Path

from aircraft import naca
from aircraft.airfoils.naca_grid import naca_airfoil
from aircraft.component_format import unversioned
from aircraft.registry import AIRFOILS
from components.aero.airfoil import Airfoil, NamedAirfoil, TableAirfoil
from components.base.definition import Definition
from components.base.errors import InputError, respelled, suggest
from components.base.storage.files import read_json


def airfoil_names() -> list[str]:
    """To choose from. Other NACA four-digit sections can be named too."""
    return sorted({*AIRFOILS.names(), *naca.COMMON_NAMES})


def name_problem(name: str) -> str | None:
    if _file_name(name) or naca.is_naca(name):
        return None
    if reason := naca.problem(name):
        return f"{name!r} {reason}"
    nearest = suggest(name, airfoil_names())
    return f"{name!r} is not in the library. {nearest} Others can be imported."


def resolve_airfoil(airfoil: Airfoil | str | None) -> Airfoil:
    """With none it is the bundled flat plate, whatever the user has by that name."""
    if not isinstance(airfoil, str | None):
        return airfoil
    if not airfoil:
        return _bundled(AIRFOILS.bundled_paths()["flat-plate"])
    name = _file_name(airfoil)
    if not name and naca.is_naca(airfoil):
        return _naca(naca.digits_of(airfoil))
    path = AIRFOILS.find(name or airfoil)
    return _bundled(path) if AIRFOILS.is_bundled(path) else _read(path)


def _file_name(name: str) -> str | None:
    """The user's file of a NACA section serves for every spelling of its name."""
    names = AIRFOILS.names()
    if (found := respelled(name, names)) in names:
        return found
    if not naca.is_naca(name):
        return None
    digits = naca.digits_of(name)
    return next((own for own in names if naca.is_naca(own) and naca.digits_of(own) == digits), None)


@lru_cache(256)
def _naca(digits: naca.Digits) -> TableAirfoil:
    return TableAirfoil.model_validate(naca_airfoil(digits))


class _File(Definition):
    airfoil: NamedAirfoil


def _read(path: Path) -> Airfoil:
    airfoil = _File.parse({"airfoil": unversioned(read_json(path), str(path))}, str(path)).airfoil
    if isinstance(airfoil, str):
        raise InputError(f"{path}: should hold an airfoil's figures or curves, not a name.")
    return airfoil


_bundled = cache(_read)
