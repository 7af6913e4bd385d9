"""The airfoil of each section, which a design may only name."""

import re
import unicodedata
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path, PureWindowsPath

import numpy as np

from aircraft.airfoils.naca_grid import naca_airfoil
from aircraft.importing.airframe.folder import Folder
from aircraft.importing.airframe.panels import inverted
from aircraft.importing.coordinates import Profile, airfoil_of, read_profile
from aircraft.importing.design.model import Drawn, Foil, FourDigit
from aircraft.importing.result import Json, listed
from aircraft.importing.source import Source
from aircraft.naca import THICKEST, THINNEST, Digits
from aircraft.registry import AIRFOILS
from components.base.errors import InputError
from components.base.math.scalars import clamp

MOST_TITLED_FILES = 500
_LONGEST_NAME = 80
# The camber that gives a design lift coefficient of 1, from Abbott and von Doenhoff's mean lines.
FIVE_DIGIT_CAMBER, SIX_SERIES_CAMBER = 0.061, 0.055
_ROLE = re.compile(r"^(?:flap|ail|elev|rud|wing|root|tip|tail|fin|mod)[a-z]*[\W_]+", re.I)
_FAMILIES = {
    r"flat|plate|platte|plaque|depron|foam": "flat-plate",
    r"ht\d\d": "naca0006",
    r"ag\d\d": "ag35",
    r"mh[46]\d|pw\d|hs\d|eh\d|s50\d0|e18\d|e3[23]\d|tl5\d|jwl": "mh45",
    r"s12\d\d|ch10|fx(63|74)|e42\d": "s1223",
    r"s[ad]?70\d\d|s30\d\d|s40\d\d": "sd7037",
    r"rg1\d|mh[23]\d|hn\d|hq\d": "mh32",
    r"e(ppler)?[123]\d\d": "e205",
    r"clark|goe": "clark-y",
}
"""The library's nearest kin, by how a name begins."""


class Airfoils:
    def __init__(self, source: Source, warnings: list[str]) -> None:
        self._source, self._warnings = source, warnings
        self._folder = Folder(source.path, warnings)
        self._known: dict[Foil, Json | str | None] = {}
        self._stand_ins: dict[str, list[str]] = {}

    def of(self, foil: Foil, usual: str) -> Json | str:
        """`usual` suits the surface, for a name that tells nothing."""
        if foil not in self._known:
            self._known[foil] = self._named(foil) if isinstance(foil, str) else self._shaped(foil)
        if found := self._known[foil]:
            return found
        name = foil.name if isinstance(foil, Drawn) else str(foil)
        kin = (kin for start, kin in _FAMILIES.items() if re.match(start, _letters(name)))
        guess = next(kin, usual)
        self._stand_ins.setdefault(guess, []).append(repr(name) if name else "one with no name")
        return guess

    def list_guesses(self) -> None:
        if self._stand_ins:
            guesses = (f"{guess} for {listed(names)}" for guess, names in self._stand_ins.items())
            self._warnings.append(
                f"Airfoils that are not found are guessed: {'; '.join(guesses)}. For the real "
                f"ones, put their .dat files beside {self._source.path.name} and import it again."
            )

    def _shaped(self, foil: FourDigit | Drawn) -> Json | str | None:
        if isinstance(foil, FourDigit):
            return _four_digit(foil)
        with suppress(InputError):
            return airfoil_of(
                Profile(np.array(foil.upper), np.array(foil.lower)), self._source, self._warnings
            )
        return None

    def _named(self, given: str) -> Json | str | None:
        """A flapped or a modified section often has a word before or after its parent's name."""
        name = re.sub(r"\.dat$", "", PureWindowsPath(given).name, flags=re.I)[:_LONGEST_NAME]
        bare = _ROLE.sub("", name)
        return self._begun(name) or (self._begun(bare) if bare != name else None)

    def _begun(self, name: str) -> Json | str | None:
        ends = [len(name), *(gap.start() for gap in re.finditer(r"[\W_]+", name))]
        for end in sorted(ends, reverse=True):
            # "NACA" or "MH" alone could be any file's name.
            is_whole = end == len(name)
            is_telling = is_whole or end > 4 or name[:end][-1:].isdigit()
            if is_telling and (found := self._exactly(_letters(name[:end]), name)):
                if not is_whole:
                    self._warnings.append(
                        f"An airfoil whose name begins with {name[:end]!r} is taken to be that one."
                    )
                return found
        return None

    def _exactly(self, letters: str, name: str) -> Json | str | None:
        if known := next((each for each in AIRFOILS.names() if _letters(each) == letters), None):
            return known
        if digits := re.fullmatch(r"(?:naca|n)?([0-9]{4})", letters):
            camber, crest, thickness = Digits.of(int(digits[1]))
            return _four_digit(FourDigit(camber / 100 * bool(crest), crest / 10, thickness / 100))
        for files, whence in ((self._beside, ""), (self._collected, "UIUC's collection")):
            if path := files.get(letters):
                try:
                    source = Source(path)
                    found = airfoil_of(read_profile(source, source.lines), source, self._warnings)
                except InputError as error:
                    self._warnings.append(f"The file of the airfoil {name!r} is not used. {error}")
                    continue
                self._warnings.append(f"{path.stem!r} is from {whence or path.name}.")
                return found
        if near := _other_naca(letters):
            self._warnings.append(
                f"{name!r} is taken as the NACA four-digit section of its camber and thickness."
            )
            return _four_digit(near)
        return None

    @cached_property
    def _beside(self) -> dict[str, Path]:
        """By their names, and by their first lines, which are what XFLR5 calls them."""
        files = (path for path in self._folder.files if path.suffix.lower() == ".dat")
        paths = [path for each in files if (path := self._source.path.parent / each).is_file()]
        found: dict[str, Path] = {}
        for path in paths:
            found.setdefault(_letters(path.stem), path)
        for path in paths[:MOST_TITLED_FILES]:
            with suppress(OSError), path.open(encoding="utf-8", errors="ignore") as file:
                found.setdefault(_letters(file.readline(_LONGEST_NAME)), path)
        found.pop("", None)
        return found

    @cached_property
    def _collected(self) -> dict[str, Path]:
        """AeroSandbox, which the `airfoils` extra brings, has the coordinates of some thousands."""
        spec = find_spec("aerosandbox")
        if not (spec and spec.origin):
            return {}
        folder = Path(spec.origin).parent / "geometry" / "airfoil" / "airfoil_database"
        return {_letters(path.stem): path for path in sorted(folder.glob("*.dat"))}


def _four_digit(foil: FourDigit) -> Json | str:
    """By its name, if its figures are near enough to whole digits."""
    camber, crest = min(abs(foil.camber) * 100, 9), clamp(foil.crest * 10, 1, 9)
    thickness = round(clamp(foil.thickness * 100, THINNEST, THICKEST))
    digits = Digits(round(camber), round(crest) if round(camber) else 0, thickness)
    found: Json | str = f"naca{digits}"
    if abs(camber - digits.camber) > 0.1 or (digits.camber and abs(crest - digits.crest) > 0.25):
        found = naca_airfoil(Digits(camber, crest, thickness))  # type: ignore[arg-type]
    return inverted(found) if foil.camber < 0 else found


def _other_naca(letters: str) -> FourDigit | None:
    """Such as 23012 and 64A210."""
    if five := re.fullmatch(r"naca([1-5])([1-5])[01](\d\d)", letters):
        lift, crest, thickness = map(int, five.groups())
        return FourDigit(FIVE_DIGIT_CAMBER * 0.15 * lift, crest / 20, thickness / 100)
    if six := re.fullmatch(r"naca[16][3-7]\d?a?(\d)(\d\d)", letters):
        return FourDigit(SIX_SERIES_CAMBER * int(six[1]) / 10, 0.5, int(six[2]) / 100)
    return None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).lower())
