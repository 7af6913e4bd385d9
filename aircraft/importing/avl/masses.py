"""Reads AVL's .mass file: its units, and its items."""

import re
from typing import NamedTuple

import numpy as np

from aircraft.importing.source import Line, Source, leading_numbers
from components.base.tables import Floats

_UNITS = {
    "lunit": {"m": 1.0, "cm": 0.01, "mm": 1e-3, "ft": 0.3048, "in": 0.0254},
    "munit": {"kg": 1.0, "g": 1e-3, "lb": 0.45359237, "oz": 0.028349523, "slug": 14.593903},
}
_COLUMNS = 10
TO_BODY = np.diag([-1.0, 1.0, -1.0])
"""From AVL's axes, which point aft, right and up."""


class Item(NamedTuple):
    name: str
    kg: float
    centre_m: Floats
    inertia_kg_m2: Floats


def read_masses(source: Source) -> tuple[float, list[Item]]:
    """The metres in its unit of length, which is the geometry's too, and its items."""
    units = {"lunit": 1.0, "munit": 1.0}
    factors, offsets = np.ones(_COLUMNS), np.zeros(_COLUMNS)
    rows = []
    for line in source.lines:
        first = line.words[0]
        if setting := re.match(r"\W?(lunit|munit)\W*?=", line.text.lstrip('"'), re.I):
            if first[0] not in "#!":
                units[setting[1].lower()] = _unit(source, line, setting[1].lower())
        elif first == "*":
            factors = _padded(leading_numbers(line.words[1:]), 1.0)
        elif first == "+":
            offsets = _padded(leading_numbers(line.words[1:]), 0.0)
        elif line.values or (first[0] not in "#!" and len(leading_numbers(line.words[1:])) > 2):
            source.numbers(line, 4, "mass, x, y and z")
            name = "".join(re.split(r"[!#]", line.text, maxsplit=1)[1:]).strip(' \t;,"')
            rows.append((name, _padded(line.values, 0.0) * factors + offsets))
    unit_m, unit_kg = units["lunit"], units["munit"]
    items = []
    for name, (mass, x, y, z, xx, yy, zz, xy, xz, yz) in rows:
        tensor = np.array([[xx, -xy, -xz], [-xy, yy, -yz], [-xz, -yz, zz]]) * unit_kg * unit_m**2
        items.append(
            Item(name, mass * unit_kg, TO_BODY @ (x, y, z) * unit_m, TO_BODY @ tensor @ TO_BODY)
        )
    if items and sum(item.kg for item in items) <= 0:
        raise source.error("its masses add up to nothing. Check the first column.")
    return unit_m, items


def _padded(values: list[float], filler: float) -> Floats:
    return np.array([*values, *[filler] * _COLUMNS][:_COLUMNS])


def _unit(source: Source, line: Line, key: str) -> float:
    words = " ".join(line.words).partition("=")[2].lower().split()
    size = leading_numbers([word.replace(",", ".") for word in words[:1]])
    name = words[1].removesuffix("s") if len(words) > 1 and words[1][0] not in "#!" else None
    if not size or size[0] <= 0 or (name and name not in _UNITS[key]):
        raise source.error(f"should give a size in {', '.join(_UNITS[key])}.", line)
    return size[0] * _UNITS[key].get(name or "", 1.0)
