"""Polars as XFOIL, XFLR5 and airfoiltools save them, and other tables with such headers."""

import math
import re
from collections import defaultdict

import numpy as np

from aircraft.importing.polar_tables import Block, blocks
from aircraft.importing.result import Imported, listed
from aircraft.importing.source import Line, Source, leading_numbers
from aircraft.text_tables import parse_number
from components.base.math.scalars import clamp

_USUAL_REYNOLDS = 200e3
_MOST_POINTS = 1500
_LEAST_CD = 0.002
_REYNOLDS = re.compile(
    r"\b(?:re\s*[=:]|reynolds (?:number|no|#)|reynolds\s*[=:]|reynolds(?= +\d))"
    r"[\s:=,;.\"]*(\d[\d.,]*(?: \d{3}\b)*)"
    r"(?:[\s;]*(?:e|[x×*]\s*10\^)[\s;]*\+?(\d\d?)\b| ?(k|million|m)\b(?!\s*=))?",
    re.I,
)
# As AeroDyn writes it.
_MILLIONS = re.compile(r"^(\d*\.?\d+)\s[^\n]{0,80}reynolds numbers? in millions", re.I | re.M)
_REYNOLDS_IN_NAME = re.compile(r"(?<![a-z])re[-_= ]?(\d+(?:\.\d+)?)(?:e(\d)|(k))?", re.I)
_NAME = re.compile(r"(?:polar for:|^\"?airfoil\"?[:,;\t])(.*)", re.I)
_AIRCRAFT = re.compile(r"^\W*((?:plane|wing) name)", re.I | re.M)
_MACH = re.compile(r"\bmach\W*?(\d*[.,]?\d+)", re.I)
_BLANKS = ("", "nan", "na", "n/a", "null", "none")
_KEPT = ("alpha", "cl", "cd", "cm")

type Rows = list[list[float]]


def recognises(source: Source) -> bool:
    """A line with far more words than the cells under it is a remark, and no header."""
    tables = (block for block in blocks(source) if len(block.header.names) < 4 * block.width)
    return any(block.width > 2 or len(block.header.names) == 2 for block in tables)


def read_all(sources: list[Source]) -> Imported:
    warnings: list[str] = []
    found: defaultdict[float, Rows] = defaultdict(list)
    names = set()
    for source in sources:
        stated = None
        for block in blocks(source):
            _check_header(source, block, warnings)
            stated = _stated_reynolds(source, block) or stated
            for reynolds, rows in _polars(source, block, warnings).items():
                found[reynolds or stated or _guessed_reynolds(source, warnings)] += rows
            titles = map(_NAME.search, block.above.splitlines()[:20])
            names |= {title[1].strip(' ,;"\t').upper() for title in titles if title}
        if re.search(r"reynolds number\s*~", source.text, re.I):
            warnings.append("Its Reynolds number varies with lift. That at CL = 1 is used for all.")
    if len(names) > 1:
        warnings.append(f"The polars name different airfoils: {listed(sorted(names))}.")
    polars = []
    for reynolds, rows in sorted(found.items()):
        if len({row[0] for row in rows}) < 3:
            warnings.append(f"The polar at {reynolds:,.0f} is dropped: it has under three angles.")
        else:
            polars.append({"reynolds": reynolds, "points": _rising(rows, warnings)})
    if not polars:
        raise sources[0].error("has fewer than three angles of attack. Run more.")
    _check_slopes(found[max(found)], warnings)  # at the lowest, a real section's may be odd
    if len(polars) == 1:
        warnings.append("One polar serves at every speed. Import several together to blend them.")
    warnings.append("Only alpha, CL, CD and CM are kept. The section is drawn 10% thick.")
    return Imported("airfoil", {"polars": polars}, warnings)


def _check_header(source: Source, block: Block, warnings: list[str]) -> None:
    line, names, delimiter, places = block.header
    signs = [names[place] for place in places.get("aircraft", ())] + _AIRCRAFT.findall(block.above)
    if signs:
        raise source.error(
            f"is the polar of a whole aircraft or wing, as {listed(map(repr, signs))} shows, so "
            "induced drag and any tail's moment are in it. Import its airfoil's polar, or export "
            "the aircraft to AVL and import that."
        )
    if "cd" not in places:
        raise source.error("has no column of drag. Import a polar with CD.", line)
    if "cm" not in places:
        warnings.append("There is no column of CM, so the pitching moment is 0.")
    used = [places[quantity][0] for quantity in (*_KEPT, "re") if quantity in places]
    # XFLR5 writes more cells than headings, so a count is held only against later columns.
    if not delimiter and max(used[:3]) > 3 and block.width != len(names):
        raise source.error(
            f"has {len(names)} headings over {block.width} cells. Give each column one word, or "
            "separate them with tabs or semicolons.",
            line,
        )
    if dropped := [name for place, name in enumerate(names) if place not in used and name]:
        warnings.append(f"These columns are dropped: {listed(dropped)}.")
    machs = [parse_number(mach.replace(",", ".")) or 0 for mach in _MACH.findall(block.above)]
    if any(mach > 0.3 for mach in machs[-1:]):
        warnings.append(f"The polar is for Mach {machs[-1]:g}, but is taken as for slow flight.")


def _stated_reynolds(source: Source, block: Block) -> float | None:
    if millions := _MILLIONS.findall(block.above):
        return _viscous(source, float(millions[-1]) * 1e6)
    if not (matches := _REYNOLDS.findall(block.above)):
        return None
    digits, exponent, prefix = matches[-1]
    exponent = exponent or {"": "", "k": "3"}.get(prefix.lower(), "6")
    return _viscous(source, _number(digits.rstrip(",."), bool(exponent)) * 10 ** int(exponent or 0))


def _number(digits: str, is_scaled: bool = False) -> float:
    """Unless it is scaled, 500.000 and 500,000 can only be grouped thousands."""
    if not is_scaled and re.fullmatch(r"\d{1,3}([.,]\d{3})+", digits):
        digits = re.sub(r"[.,]", "", digits)
    return parse_number(digits.replace(",", ".")) or 0.0


def _viscous(source: Source, reynolds: float) -> float:
    if reynolds < 1e3:
        raise source.error(
            f"its Reynolds number is {reynolds:g}. Save a viscous polar, or write it in full."
        )
    return float(round(reynolds))


def _guessed_reynolds(source: Source, warnings: list[str]) -> float:
    reynolds, origin = _USUAL_REYNOLDS, ""
    if match := _REYNOLDS_IN_NAME.search(source.path.stem):
        size = float(match[1])  # XFLR5 names its files in millions
        size *= 10 ** int(match[2] or (3 if match[3] else 6 if "." in match[1] else 0))
        reynolds, origin = (size, ", from the file's name") if size >= 1e3 else (reynolds, "")
    warnings.append(
        f"No Reynolds number is given, so it is {reynolds:,.0f}{origin}. For another, put a line "
        "such as 'Re = 150000' above the header."
    )
    return float(round(reynolds))


def _polars(source: Source, block: Block, warnings: list[str]) -> dict[float, Rows]:
    """By Reynolds number, which is 0 unless a column gives it."""
    header, width = block.header, block.width
    rows = [(line, header.cells(line)) for line in block.rows]
    for line, cells in rows:
        source.numbers(line, 0, "")
        if len(cells) != width and not (header.delimiter == "\t" and len(cells) < width):
            raise source.error(f"has {len(cells)} cells, and most have {width}.", line)
    rows = [(line, [*cells, *[""] * max(width, len(header.names))]) for line, cells in rows]
    for place in header.places.get("case", ()):
        rows = _one_case(rows, place, header.names[place], warnings)
    places = [header.places[quantity][0] for quantity in _KEPT if quantity in header.places]
    if max(places) >= width:
        raise source.error("should give a number in each column.", block.rows[0])
    found: defaultdict[float, Rows] = defaultdict(list)
    for line, cells in rows:
        if any(cells[place].lower() in _BLANKS for place in places):
            warnings.append("Rows with no answer in a column are dropped.")
            continue
        given = [_number(cells[place]) for place in header.places.get("re", ())[:1]]
        reynolds = _viscous(source, given[0]) if given else 0.0
        found[reynolds].append(_row(source, line, [cells[place] for place in places]))
    if len(found) > 1 and 3 * len(found) > sum(map(len, found.values())):
        warnings.append("Its Reynolds number varies from row to row. The median is used for all.")
        every = [row for rows in found.values() for row in rows]
        return _in_degrees(block, {float(np.median(list(found))): every}, warnings)
    return _in_degrees(block, found, warnings)


def _one_case(
    rows: list[tuple[Line, list[str]]], place: int, name: str, warnings: list[str]
) -> list[tuple[Line, list[str]]]:
    """Of a table that holds several airfoils or flap angles: the one nearest 0, or the first."""
    cases = list(dict.fromkeys(cells[place] for _, cells in rows))
    if len(cases) == 1 or 3 * len(cases) > len(rows):
        return rows
    case = min(cases, key=lambda case: abs(_number(case, is_scaled=True)))
    warnings.append(
        f"It has {len(cases)} values of {name!r}, and only the rows for {case[:60]!r} are kept. "
        "For another, save its rows alone."
    )
    return [(line, cells) for line, cells in rows if cells[place] == case]


def _row(source: Source, line: Line, cells: list[str]) -> list[float]:
    row = leading_numbers([cell.replace(",", ".") for cell in cells])
    if len(row) < len(cells):
        raise source.error(f"should give a number in each column, not {line.text[:60]!r}.", line)
    if not -180 <= row[0] <= 360 or max(map(abs, row[1:])) > 5 or row[2] < 0:
        raise source.error(
            f"alpha {row[0]:g}, CL {row[1]:g} and CD {row[2]:g} can't be right. If the "
            "numbers have decimal commas, separate the cells with semicolons.",
            line,
        )
    return [row[0] - 360 * (row[0] > 180), *row[1:], 0.0][:4]


def _in_degrees(block: Block, polars: dict[float, Rows], warnings: list[str]) -> dict[float, Rows]:
    """No section gains as much as 0.5 in CL for each degree, so then its angles are radians."""
    name = block.header.names[block.header.places["alpha"][0]]
    for rows in polars.values():
        alphas, lifts = np.array(rows).T[:2]
        is_steep = np.abs(alphas).max() < 3.2 and np.ptp(lifts) > 0.5 * np.ptp(alphas) > 0
        if "rad" in name.lower() or (is_steep and "deg" not in name.lower()):
            warnings.append(f"{name!r} is read as radians.")
            for row in rows:
                row[0] = clamp(math.degrees(row[0]), -180.0, 180.0)
    return polars


def _check_slopes(points: Rows, warnings: list[str]) -> None:
    """A section's lift rises by about 0.11 a degree, and its moment hardly changes with it."""
    if min(point[2] for point in points) < _LEAST_CD:
        warnings.append(
            "Its least CD is under any real section's, so it may be inviscid, or a wing's induced "
            "drag alone. Import a viscous polar of the airfoil."
        )
    attached = np.array([point for point in points if -3 <= point[0] <= 7])
    if len(attached) < 3 or np.ptp(attached[:, 0]) < 4:
        return
    lift, _, moment = np.polyfit(attached[:, 0], attached[:, 1:], 1)[0]
    if lift < 0.07:
        warnings.append(
            f"CL changes by only {lift:.3f} a degree, and a section's by about 0.11. If it is a "
            "whole wing's or aircraft's polar, import its airfoil's. Check the columns and signs."
        )
    elif abs(moment / lift) > 0.1:
        warnings.append(
            f"CM changes by {moment / lift:.2f} for each unit of CL, so it may be a whole "
            "aircraft's, or not about the quarter chord. If so, delete that column."
        )


def _rising(rows: list[list[float]], warnings: list[str]) -> list[list[float]]:
    """XFOIL appends points in the order that they were run, and may repeat them."""
    by_angle = {row[0]: row for row in rows}
    if len(by_angle) < len(rows):
        warnings.append("Where an angle is given twice, the last row is kept.")
    points = sorted(by_angle.values())
    if len(points) > _MOST_POINTS:
        warnings.append(f"A polar is thinned to {_MOST_POINTS} rows.")
        points = [points[i] for i in np.linspace(0, len(points) - 1, _MOST_POINTS, dtype=int)]
    if (points[0][1] > -0.2 and points[0][0] > -20) or points[-1][0] < 8:
        warnings.append(
            f"A polar runs only from {points[0][0]:g}° to {points[-1][0]:g}°, and the section "
            "stalls at its ends."
        )
    return points
