"""The library of wing sections that bundles can name."""

from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from components.airfoil import Airfoil
from components.base.files import read_json

_FOLDER = Path(__file__).parent


@cache
def airfoil_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.json"))


def resolve_airfoil(airfoil: Airfoil | str) -> Airfoil:
    return _load(airfoil) if isinstance(airfoil, str) else airfoil


@cache
def _load(name: str) -> Airfoil:
    return TypeAdapter(Airfoil).validate_python(read_json(_FOLDER / f"{name}.json"))
