"""Polars as XFOIL, XFLR5 and airfoiltools save them, and other tables with such headers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from aircraft.importing.result import Imported
from aircraft.importing.source import Line, Source
from aircraft.text_tables import parse_number

_USUAL_REYNOLDS = 200e3
_MOST_POINTS = 1500
_REYNOLDS = re.compile(
    r"\b(?:re\s*=|reynolds (?:number|#))[\s:=,;\"]*(\d[\d.,]*)(?:[\s;]*e[\s;]*\+?(\d\d?)\b)?", re.I
)
_NAME = re.compile(r"(?:polar for:|^\"?airfoil\"?[:,;\t])(.*)", re.I)


class Block(NamedTuple):
    header: Line
    above: str
    rows: list[Line]


def _columns(line: Line) -> dict[str, int]:
    """Empty unless it is a polar's header."""
    words = [word.lower().strip("[]") for word in line.words]
    words = [word for word in words if word not in ("/", "//", "#", "deg", "°")]
    words = [re.sub(r"^(alpha|alfa|aoa|α).*", "alpha", w).replace("cm25", "cm") for w in words]
    if not {"alpha", "cl"} <= set(words[:4]) or "max" in words:
        return {}
    return {name: words.index(name) for name in ("alpha", "cl", "cd", "cm") if name in words}


def recognises(source: Source) -> bool:
    return any(map(_columns, source.lines))


def _blocks(source: Source) -> Iterator[Block]:
    above: list[str] = []
    block, has_ended = None, False
    for line in source.lines:
        if _columns(line):
            yield from [block] if block else []
            block, above, has_ended = Block(line, " \n".join(above), []), [], False
        elif block and not has_ended and (len(line.values) > 1 or _is_figures(line)):
            block.rows.append(line)
        else:
            above.append(line.text)
            has_ended |= "reynolds" in line.text.lower()
    yield from [block] if block else []


def _is_figures(line: Line) -> bool:
    numbers = sum(parse_number(word) is not None for word in line.words)
    return numbers > 1 and 2 * numbers >= len(line.words) and line.text[0] not in "#!"


def read_all(sources: list[Source]) -> Imported:
    warnings: list[str] = []
    found: defaultdict[float, list[list[float]]] = defaultdict(list)
    names = set()
    for source in sources:
        reynolds = None
        for block in _blocks(source):
            reynolds = _reynolds(source, block) or reynolds
            if reynolds is None:
                warnings.append(f"No Reynolds number is given, so it is {_USUAL_REYNOLDS:,.0f}.")
            found[reynolds or _USUAL_REYNOLDS] += _rows(source, block, warnings)
        titles = (_NAME.search(line.text) for line in source.lines[:20])
        names |= {title[1].strip(' ,;"\t').upper() for title in titles if title}
        if re.search(r"reynolds number\s*~", source.text, re.I):
            warnings.append("Its Reynolds number varies with lift. That at CL = 1 is used for all.")
    if len(names) > 1:
        warnings.append(f"The polars name different airfoils: {', '.join(sorted(names))}.")
    polars = []
    for reynolds, rows in sorted(found.items()):
        if len({row[0] for row in rows}) < 3:
            warnings.append(f"The polar at {reynolds:,.0f} is dropped: it has under three angles.")
        else:
            polars.append({"reynolds": reynolds, "points": _rising(rows, warnings)})
    if not polars:
        raise sources[0].error("has fewer than three angles of attack. Run more.")
    if len(polars) == 1:
        warnings.append("One polar serves at every speed. Import several together to blend them.")
    warnings.append("Only alpha, CL, CD and CM are kept. The section is drawn 10% thick.")
    return Imported("airfoil", {"polars": polars}, warnings)


def _reynolds(source: Source, block: Block) -> float | None:
    if not (matches := _REYNOLDS.findall(block.above)):
        return None
    digits, exponent = matches[-1]
    digits = digits.rstrip(",.")
    # Without an exponent, 500.000 and 500,000 can only be grouped thousands.
    digits = digits.replace(",", ".") if exponent else re.sub(r"[.,](?=\d{3}\b)", "", digits)
    reynolds = (parse_number(digits) or 0.0) * 10.0 ** int(exponent or 0)
    if reynolds < 1e3:
        raise source.error(f"its Reynolds number is {reynolds:g}. Save a viscous polar.")
    return float(round(reynolds))


def _rows(source: Source, block: Block, warnings: list[str]) -> Iterator[list[float]]:
    columns = _columns(block.header)
    if "cd" not in columns:
        raise source.error("has no column of drag. Import a polar with CD.", block.header)
    if "cm" not in columns:
        warnings.append("There is no column of CM, so the pitching moment is 0.")
    widths = Counter(len(line.words) for line in block.rows).most_common(1)
    for line in block.rows:
        values = source.numbers(line, max(columns.values()) + 1, "a number in each column")
        if len(line.words) != widths[0][0]:
            raise source.error(f"has {len(line.words)} cells, and most have {widths[0][0]}.", line)
        row = [values[index] for index in columns.values()] + [0.0] * ("cm" not in columns)
        if abs(row[0]) > 180 or max(map(abs, row[1:])) > 5 or row[2] < 0:
            raise source.error(
                f"alpha {row[0]:g}, CL {row[1]:g} and CD {row[2]:g} can't be right. If the "
                "numbers have decimal commas, separate the cells with semicolons.",
                line,
            )
        yield row


def _rising(rows: list[list[float]], warnings: list[str]) -> list[list[float]]:
    """XFOIL appends points in the order that they were run, and may repeat them."""
    by_angle = {row[0]: row for row in rows}
    if len(by_angle) < len(rows):
        warnings.append("Where an angle is given twice, the last row is kept.")
    points = sorted(by_angle.values())
    if len(points) > _MOST_POINTS:
        warnings.append(f"A polar is thinned to {_MOST_POINTS} rows.")
        points = [points[i] for i in np.linspace(0, len(points) - 1, _MOST_POINTS, dtype=int)]
    if points[0][1] > -0.2 or points[-1][0] < 8:
        warnings.append(
            f"A polar runs only from {points[0][0]:g}° to {points[-1][0]:g}°, and the section "
            "stalls at its ends."
        )
    return points
