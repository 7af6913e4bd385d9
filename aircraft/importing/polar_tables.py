"""Finds the tables of alpha, CL and CD in a file, with their columns in any order."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from aircraft.importing.source import Line, Source
from aircraft.text_tables import parse_number

# Of a heading in lower case, with no unit and nothing but its letters, digits and slashes.
_QUANTITIES = {
    "alpha": r"(alpha|alfa|aoa|α|angleofattack|angle$)(?!.*/(?!deg|rad)).*",
    "cl": r"cl|liftcoef\w*|coef\w*oflift",
    "cd": r"cd|dragcoef\w*|coef\w*ofdrag",
    "cm": r"cm(0?25c?|c/?4|1/4c?|qc)?|(pitch(ing)?)?momentcoef\w*",
    "re": r"re|reynolds(number|no)?",
    "case": r"(flap|delta|deflection|mach|ncrit|airfoil|aerofoil|foil|name)\w*",
    "aircraft": r"cdi|icd|cdind\w*|cdff|cdtot|tcd|cni|qinf|c[lny]beta|aspectratio|oswald\w*",
}
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]")
# Where spaces part the headings, these belong to the word before.
_SECOND_WORDS = re.compile(r"xtr|itr|deg|°|rad|0?\.25|of|attack|coef\w*|number|\[.*\]", re.I)


class Header(NamedTuple):
    line: Line
    names: list[str]
    delimiter: str | None
    places: dict[str, list[int]]
    """Of the columns that hold each quantity."""

    def cells(self, row: Line) -> list[str]:
        if not self.delimiter or self.delimiter not in row.text:
            return row.words
        return _cells(row, self.delimiter, "\t" in self.line.margin)


class Block(NamedTuple):
    header: Header
    above: str
    rows: list[Line]

    @property
    def width(self) -> int:
        return Counter(len(self.header.cells(row)) for row in self.rows).most_common(1)[0][0]


def _cells(line: Line, delimiter: str, has_margin: bool) -> list[str]:
    text = line.margin + line.text if has_margin and delimiter == "\t" else line.text
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter))]


def _spaced_names(line: Line) -> list[str]:
    names: list[str] = []
    for word in (word for word in line.words if word not in ("/", "//", "#", "%", "!", "|")):
        word = f"{names.pop()} {word}" if names and _SECOND_WORDS.fullmatch(word) else word
        names.append(word)
    return names


def _places(names: list[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        bare = _UNIT.sub("", name.lower()) or name.lower()
        letters = re.sub(r"[^\w/]|_", "", bare)
        for quantity, pattern in _QUANTITIES.items():
            if re.fullmatch(pattern, letters):
                places.setdefault(quantity, []).append(place)
    return places


def _header(line: Line) -> Header | None:
    if line.values or not re.search("alpha|alfa|aoa|α|angle", line.text, re.I):
        return None
    for delimiter in (*(mark for mark in "\t;," if mark in line.text), None):
        names = _cells(line, delimiter, True) if delimiter else _spaced_names(line)
        places = _places(names)
        if {"alpha", "cl"} <= set(places) and "max" not in map(str.lower, names):
            return Header(line, names, delimiter, places)
    return None


def blocks(source: Source) -> Iterator[Block]:
    """A line with no rows under it is prose, whatever words it has."""
    above: list[str] = []
    block, has_ended = None, False
    for line in source.lines:
        if header := _header(line):
            if block and not block.rows:
                above = [block.above, block.header.line.text, *above]
            yield from [block] if block and block.rows else []
            block, above, has_ended = Block(header, " \n".join(above), []), [], False
        elif block and not has_ended and (len(line.values) > 1 or _is_figures(line)):
            block.rows.append(line)
        else:
            above.append(line.text)
            has_ended |= "reynolds" in line.text.lower() and bool(block and block.rows)
    yield from [block] if block and block.rows else []


def _is_figures(line: Line) -> bool:
    numbers = sum(parse_number(word) is not None for word in line.words)
    is_setting = "=" in line.text or line.text[0] in "#!"
    return numbers > 1 and 2 * numbers >= len(line.words) and not is_setting
