"""The library of wing sections that bundles can name, with the user's own."""

from functools import cache
from pathlib import Path

from aircraft.links import unversioned
from components.airfoil import Airfoil, NamedAirfoil
from components.base.definition import Definition
from components.base.errors import InputError
from components.base.files import read_json
from components.base.folders import Shelf

_FOLDER = Path(__file__).parent
AIRFOILS = Shelf("airfoil", _FOLDER, "airfoils")


def airfoil_names() -> list[str]:
    return AIRFOILS.names()


def resolve_airfoil(airfoil: Airfoil | str) -> Airfoil:
    if not isinstance(airfoil, str):
        return airfoil
    path = AIRFOILS.find(airfoil)
    return _bundled(path) if path.parent == _FOLDER else _read(path)


class _File(Definition):
    airfoil: NamedAirfoil


def _read(path: Path) -> Airfoil:
    airfoil = _File.parse({"airfoil": unversioned(read_json(path), str(path))}, str(path)).airfoil
    if isinstance(airfoil, str):
        raise InputError(f"{path}: should hold an airfoil's figures or curves, not a name.")
    return airfoil


_bundled = cache(_read)
