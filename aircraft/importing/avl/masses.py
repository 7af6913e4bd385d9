"""Reads AVL's .mass file: its settings, and its items."""

import re
from itertools import takewhile
from pathlib import Path

import numpy as np

from aircraft.importing.airframe.folder import Folder
from aircraft.importing.airframe.weights import Item
from aircraft.importing.avl.units import Setting
from aircraft.importing.source import Line, Source, leading_numbers
from components.base.tables import Floats

_SETTING = re.compile(r"\W*([lmt]_?unit|g\w*|rho\w*)\W*?=(.*)", re.I)
_COLUMNS = 10
_GYRATIONS = (0.04, 0.7)  # of the widest part, in spans. An even wing's radius is 0.29
TO_BODY = np.diag([-1.0, 1.0, -1.0])
"""From AVL's axes, which point aft, right and up."""


def is_mass_file(source: Source) -> bool:
    has_units = re.search(r"^\W?[lm]unit *=", source.text[:20_000], re.I | re.M)
    return source.path.suffix.lower() == ".mass" or bool(has_units)


def find_masses(geometry: Path, folder: Folder, warnings: list[str]) -> Path | None:
    """That of the same name, or else the folder's only one, unless it is another aircraft's."""
    stem = geometry.stem
    if own := folder.find(f"{stem}.mass"):
        return own
    near = [path for path in folder.files if len(path.parts) == 1]
    others = [path for path in near if path.suffix.lower() == ".mass"]
    cure = f"give it after the .avl file, or name it {stem}.mass"
    if len(others) == 1:
        its_stem = others[0].stem.lower()
        is_taken = any(path.name.lower() == f"{its_stem}.avl" for path in near)
        if not is_taken or stem.lower().startswith(its_stem):
            warnings.append(
                f"The masses are from {others[0]}, the folder's only .mass file. For another, "
                f"{cure}."
            )
            return geometry.parent / others[0]
    if others:
        listed = ", ".join(map(str, others[:10]))
        warnings.append(f"Not used: {listed}. If one is this aircraft's, {cure}.")
    return None


class Masses:
    def __init__(self, source: Source, warnings: list[str]) -> None:
        self._source, self._warnings = source, warnings
        self.settings: dict[str, Setting] = {}
        self._rows: list[tuple[str, Floats]] = []
        # A short line of multipliers or adders leaves the later columns as they were.
        changes = {"*": np.ones(_COLUMNS), "+": np.zeros(_COLUMNS)}
        for line in (line for line in source.lines if line.words[0][0] not in "#!"):
            first, *rest = line.words
            # AVL looks at the first letter alone, so an indented +0.5 is a mass.
            if first[0] in changes and not (line.margin and line.values):
                values = self._numbers(line, [*filter(None, [first[1:]]), *rest])
                changes[first[0]][: len(values)] = values
            elif setting := _SETTING.match(" ".join(line.words)):
                self._read_setting(line, setting[1].lower().replace("_", ""), setting[2])
            elif line.values or len(leading_numbers(rest)) > 2:
                row = self._item(line) * changes["*"] + changes["+"]
                name = "".join(re.split(r"[!#]", line.text, maxsplit=1)[1:]).strip(' \t;,"')
                self._rows.append((name, row))
            else:
                self._warn(line, f"is not known: {line.text[:40]!r}.")
        if self._rows and sum(row[0] for _, row in self._rows) <= 0:
            raise source.error("its masses add up to nothing. Check the first column.")

    @property
    def has_items(self) -> bool:
        return bool(self._rows)

    def items(self, unit_m: float, unit_kg: float, span_m: float) -> list[Item]:
        items, unit_kg_m2 = [], self._inertia_unit_kg_m2(unit_m, unit_kg, span_m)
        for name, (mass, x, y, z, xx, yy, zz, xy, xz, yz) in self._rows:
            tensor = np.array([[xx, -xy, -xz], [-xy, yy, -yz], [-xz, -yz, zz]])
            inertia_kg_m2 = TO_BODY @ tensor @ TO_BODY * unit_kg_m2
            items.append(Item(name, mass * unit_kg, TO_BODY @ (x, y, z) * unit_m, inertia_kg_m2))
        return items

    def _inertia_unit_kg_m2(self, unit_m: float, unit_kg: float, span_m: float) -> float:
        """Some versions of XFLR5 write inertias in kg·m², whatever the file's units are."""
        own = [(row[0] * unit_kg, row[4:7].max()) for _, row in self._rows if row[0] > 0]
        widest = max((inertia / kg for kg, inertia in own), default=0.0) / span_m**2
        low, high = _GYRATIONS
        stated, plain = (low**2 < widest * unit < high**2 for unit in (unit_kg * unit_m**2, 1.0))
        # Small parts may have their inertias while the wing is only points.
        is_most = 4 * sum(kg for kg, inertia in own if inertia) > sum(kg for kg, _ in own)
        if stated or not is_most:
            return unit_kg * unit_m**2
        if plain:
            self._warnings.append(
                f"The inertias in {self._source.path.name} don't suit its size in its own units, "
                "and do in kg·m², so they are read so. If that is wrong, correct them there."
            )
            return 1.0
        self._warnings.append(
            f"The inertias in {self._source.path.name} are unlikely for its span. Check that "
            "they are in Munit times Lunit squared."
        )
        return unit_kg * unit_m**2

    def _warn(self, line: Line, message: str) -> None:
        self._warnings.append(f"Line {line.number} of {self._source.path.name} {message}")

    def _read_setting(self, line: Line, key: str, value: str) -> None:
        words = re.sub(r"^\s*([-+\d.,]+)(?![eEdD][-+\d])", r"\1 ", value).lower().split()
        if not (size := leading_numbers([word.replace(",", ".") for word in words[:1]])):
            raise self._source.error("should give a number after its '='.", line)
        name = words[1].strip("[].") if len(words) > 1 and words[1][0] not in "#!|" else ""
        key = key if key.endswith("unit") else "g" if key[0] == "g" else "rho"
        self.settings[key] = Setting(line, size[0], name)

    def _numbers(self, line: Line, words: list[str]) -> list[float]:
        return self._source.optional_numbers(line, words)[:_COLUMNS]

    def _item(self, line: Line) -> Floats:
        values = self._numbers(line, line.words)
        words = list(takewhile(lambda word: word[0] != "!", line.words))
        if len(values) < min(len(words), _COLUMNS):
            self._source.numbers(line, 4, "mass, x, y and z")
            self._warn(line, "is counted, though AVL skips a line whose remark has no '!'.")
        elif len(values) < 4:
            self._warn(line, "has less than mass, x, y and z. As in AVL, the rest are 0.")
        return np.array([*values, *[0.0] * (_COLUMNS - len(values))])
