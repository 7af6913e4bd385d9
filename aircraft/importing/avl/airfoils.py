"""The airfoil of each of AVL's sections."""

import re
from pathlib import PureWindowsPath

from aircraft.airfoils.naca_grid import naca_airfoil
from aircraft.importing.airframe.folder import Folder
from aircraft.importing.avl.geometry import Section
from aircraft.importing.coordinates import airfoil_of, read_profile
from aircraft.importing.result import Json
from aircraft.importing.source import Line, Source
from aircraft.naca import THICKEST, THINNEST, Digits
from aircraft.registry import AIRFOILS
from components.base.storage.files import read_json


class Airfoils:
    def __init__(self, source: Source, folder: Folder, warnings: list[str]) -> None:
        self._source, self._folder, self._warnings = source, folder, warnings
        self._known: dict[object, Json | None] = {None: None, 0: None}

    def of(self, section: Section) -> Json | None:
        """None if it is flat."""
        given = section.airfoil
        key = tuple(tuple(line.values) for line in given) if isinstance(given, tuple) else given
        if given is not None and key not in self._known:
            self._known[key] = self._read(given)
        return self._known[key]

    def _read(self, given: str | int | tuple[Line, ...]) -> Json | None:
        source = self._source
        if isinstance(given, tuple):
            return airfoil_of(read_profile(source, given), source, self._warnings)
        if isinstance(given, int):
            if 0 < given <= 9999:
                return self._naca(Digits.of(given))
            self._warnings.append(
                f"NACA {given} is flat, since AVL's NACA takes four digits. Give its coordinates "
                "with AFILE."
            )
            return None
        if path := self._folder.find(given):
            source = Source(path)
            return airfoil_of(read_profile(source, source.lines), source, self._warnings)
        airfoil, instead = self._stand_in(_letters(PureWindowsPath(given).stem))
        self._warnings.append(
            f"The airfoil {given!r} is not found, so it is {instead}. Put its file in the folder "
            "of the .avl file, or below."
        )
        return airfoil

    def _naca(self, given: Digits) -> Json:
        """AVL takes any four digits, since it uses only their camber line."""
        camber = given.camber if given.crest else 0
        nearest = Digits(camber, given.crest, min(max(given.thickness, THINNEST), THICKEST))
        if nearest != given:
            self._warnings.append(
                f"NACA {given} is taken as {nearest}. A section is {THINNEST} to {THICKEST}% "
                "thick, and its camber needs a place, which is the second digit."
            )
        return naca_airfoil(nearest)

    def _stand_in(self, name: str) -> tuple[Json | None, str]:
        for known, path in AIRFOILS.bundled_paths().items():
            if _letters(known) == name:
                content: Json = read_json(path)
                return content | {"format": None}, f"the library's {known!r}"
        if digits := re.fullmatch(r"naca([0-9]{4})", name):
            return self._read(int(digits[1])), f"calculated as NACA {digits[1]}"
        return None, "flat"


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
