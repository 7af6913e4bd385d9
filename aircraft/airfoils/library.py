"""The library of wing sections that bundles can name, with the user's own."""

from functools import cache
from pathlib import Path

from aircraft.links import unversioned
from aircraft.registry import AIRFOILS
from components.aero.airfoil import Airfoil, NamedAirfoil
from components.base.definition import Definition
from components.base.errors import InputError
from components.base.storage.files import read_json


def airfoil_names() -> list[str]:
    return AIRFOILS.names()


def resolve_airfoil(airfoil: Airfoil | str | None) -> Airfoil:
    """With none it is the bundled flat plate, whatever the user has by that name."""
    if not isinstance(airfoil, str | None):
        return airfoil
    path = AIRFOILS.find(airfoil) if airfoil else AIRFOILS.bundled_paths()["flat-plate"]
    return _bundled(path) if AIRFOILS.is_bundled(path) else _read(path)


class _File(Definition):
    airfoil: NamedAirfoil


def _read(path: Path) -> Airfoil:
    airfoil = _File.parse({"airfoil": unversioned(read_json(path), str(path))}, str(path)).airfoil
    if isinstance(airfoil, str):
        raise InputError(f"{path}: should hold an airfoil's figures or curves, not a name.")
    return airfoil


_bundled = cache(_read)
