"""Text and tables of numbers, as loggers, spreadsheets and people really save them."""

import csv
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from components.base.errors import InputError
from components.base.storage.files import decode_text, read_bytes

MAX_TEXT_BYTES = 64 * 2**20
MAX_CELLS = 10_000_000
MAX_LINES = 2_000_000
_LONGEST_LINE = 20_000
_LARGEST = 1e30
_SAMPLED_LINES = 1000  # a blackbox's settings alone take some hundreds
_DELIMITERS = ("\t", ";", "|", ",", " ")  # the first that fits, since a comma may be a decimal mark

SPREADSHEET_ERROR = re.compile(r"#(?:DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|N/A)")
"""At the start of a line, it is not the comment that it looks like."""
_BLANKS = {"", "-", "--", "nan", "na", "n/a", "#n/a", "null", "none"}
_NUMBER = re.compile(r"[-+]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?")
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?!\d)") for mark in ".,"}
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_CLOCK = re.compile(
    r"(?:\S+[ T])?(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)(?:Z|[-+]\d\d:?\d\d|\s?([AaPp])[Mm])?"
)
_UNIT = re.compile(
    r"[\[(].*[\])]|\w+/\w+|[%°-]|[mµμu]?s|sec|min|[cmk]?m|ft|deg|rad|mph|kts?|rpm|hz|°[cf]|h?pa"
    r"|(?:k?g|lb|oz)f?|n|n[·.]?m|m?[vaw]|m?[aw]h|",
    re.IGNORECASE,
)


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path, MAX_TEXT_BYTES), path)


def split_lines(text: str, most: int, path: Path) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > most:
        raise InputError(f"{path}: has more than {most:,} lines, the limit. Shorten it.")
    return text.split("\n")


def parse_number(cell: str, decimal_mark: str = ".") -> float | None:
    """`decimal_mark` only decides what could be either, such as 1,234."""
    if len(cell) < 20 and cell.removeprefix("-").isdecimal():  # as most of a log's cells are
        return float(cell)
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    cell = _SPACED_THOUSANDS.sub("", cell.strip())
    if not _NUMBER.fullmatch(cell):
        return None
    if "." in cell and "," in cell:
        decimal_mark = max(".,", key=cell.rfind)
    grouping = "," if decimal_mark == "." else "."
    if _GROUPED[grouping].match(cell):
        cell = cell.replace(grouping, "")
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def parse_clock_s(cell: str) -> float | None:
    """A time such as 14:03:27.25 or 3:27.25, after a date or not, as seconds of the day."""
    if not (match := _CLOCK.fullmatch(cell.strip())):
        return None
    hours, minutes, seconds, half_day = match.groups("0")
    hour = float(hours) if half_day == "0" else float(hours) % 12 + 12 * (half_day in "Pp")
    return 3600 * hour + 60 * float(minutes) + float(seconds.replace(",", "."))


@dataclass(frozen=True)
class TextTable:
    path: Path
    names: list[str]
    """From the header, with the units of a second header line. Empty if there is none."""
    rows: list[tuple[int, list[str]]]
    """Each line's number, and its cells."""
    decimal_mark: str
    preamble: list[list[str]]
    """The lines above the first row that have two cells or more."""

    def numbers(self, column: int) -> list[float]:
        """NaN where a cell is blank. A time of day counts as seconds."""
        known: dict[str, float] = {}
        numbers = []
        for line, cells in self.rows:
            cell = cells[column] if column < len(cells) else ""
            if cell not in known:
                known[cell] = self._number(line, cell, column)
            numbers.append(known[cell])
        return numbers

    def overlong_error(self, line: int, cells: list[str]) -> InputError:
        return InputError(
            f"{self.path}: line {line} has {len(cells)} cells, but the header has "
            f"{len(self.names)}. If the numbers have decimal commas, separate the cells with "
            "semicolons."
        )

    def _number(self, line: int, cell: str, column: int) -> float:
        number = parse_number(cell, self.decimal_mark)
        if number is None:
            number = math.nan if cell.lower() in _BLANKS else parse_clock_s(cell)
        if number is None or abs(number) > _LARGEST:
            name = repr(self.names[column]) if column < len(self.names) else column + 1
            raise InputError(
                f"{self.path}: line {line}, column {name}: {cell[:40]!r} is "
                f"{'not a number' if number is None else 'too large'}. "
                "Correct it, or leave the cell empty."
            )
        return number


def read_table(path: Path) -> TextTable:
    """Titles, comments, blank lines, repeated headers and footers are passed over."""
    table = ragged_table(read_text(path), path)
    for line, cells in table.rows if table.names else ():
        if any(cells[len(table.names) :]):
            raise table.overlong_error(line, cells)
    return table


def ragged_table(text: str, path: Path) -> TextTable:
    """The same, but a row may have more cells than the header."""
    lines = split_lines(text, MAX_LINES, path)
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        raise InputError(
            f"{path}: line {lines.index(longest) + 1} has more than {_LONGEST_LINE:,} letters, "
            "the limit. Export it as CSV, with a row on each line."
        )
    delimiter = _delimiter(lines[:_SAMPLED_LINES], path)
    gaps = (len(line.split()) - 1 if delimiter == " " else line.count(delimiter) for line in lines)
    _limit_cells(sum(gaps) + len(lines), path)
    above: list[list[str]] = []
    rows: list[tuple[int, list[str]]] = []
    names: list[str] = []
    places: list[int] = []  # of the cells under a later header that differs from the first
    width = _usual_width(lines[:_SAMPLED_LINES], delimiter)
    for line, cells in _split(lines, delimiter, path):
        is_under_header = above and len(above[-1]) == len(cells) == width
        has_begun = rows or (is_under_header and _is_data(cells[:1], 1))  # the rest may be blank
        if _is_data(cells, least=1) if has_begun else _is_data(cells) and 2 * len(cells) > width:
            names = names if rows else _names(above, delimiter)
            rows.append((line, _placed(cells, places, len(names)) if places else cells))
        elif sum(map(bool, cells)) > 1:
            if not rows:
                above.append(cells)
            elif cells in above:
                places = places and list(range(len(above[-1])))
            elif names and cells[0] == names[0]:
                before = len(names)
                places = _join_header(names, cells)
                _limit_cells(len(names) * len(lines), path)
                for _, earlier in rows if len(names) > before else ():
                    earlier[before:before] = [""] * (len(names) - before)
    sample = (cell for _, cells in rows[:_SAMPLED_LINES] for cell in cells)
    return TextTable(path, names, rows, _decimal_mark(sample, delimiter), above)


def _limit_cells(count: int, path: Path) -> None:
    if count > MAX_CELLS:
        raise InputError(f"{path}: has more than {MAX_CELLS:,} cells, the limit. Shorten it.")


def _join_header(names: list[str], header: list[str]) -> list[int]:
    """Where each of its columns is among the names, to which the new ones are added."""
    names += (Counter(header) - Counter(names)).elements()
    free = defaultdict(list)
    for place, name in enumerate(names):
        free[name].append(place)
    return [free[name].pop(0) for name in header]


def _placed(cells: list[str], places: list[int], width: int) -> list[str]:
    by_place = dict(zip(places, cells))
    return [by_place.get(place, "") for place in range(width)] + cells[len(places) :]


def _split(lines: list[str], delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """A line at a time, so that a stray quote in a title can't swallow the table."""
    stripped = lru_cache(2**16)(str.strip)  # equal cells share one string, as most of a log's do
    for number, line in enumerate(lines, 1):
        if '"' not in line:
            cells = line.split(None if delimiter == " " else delimiter)
        else:
            try:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise InputError(f"{path}: line {number}: {error}. Check its quotes.") from None
        yield number, list(map(stripped, cells))


def _is_data(cells: list[str], least: int = 2) -> bool:
    first = cells[0] if cells else ""
    if first.lower().startswith(("#", "//", "total")) and not SPREADSHEET_ERROR.match(first):
        return False
    values = (c for c in cells if parse_number(c) is not None or parse_clock_s(c) is not None)
    return len(list(islice(values, least))) == least


def _data_rows(lines: list[str], delimiter: str) -> list[list[str]]:
    return [cells for _, cells in _split(lines, delimiter, Path("the table")) if _is_data(cells)]


def _usual_width(lines: list[str], delimiter: str) -> int:
    return Counter(map(len, _data_rows(lines, delimiter))).most_common(1)[0][0]


def _delimiter(lines: list[str], path: Path) -> str:
    counts = {delimiter: len(_data_rows(lines, delimiter)) for delimiter in _DELIMITERS}
    if not (most := max(counts.values())):
        raise InputError(f"{path}: has no rows of numbers. It needs two columns or more.")
    return next(delimiter for delimiter, count in counts.items() if 2 * count > most)


def _names(above: list[list[str]], delimiter: str) -> list[str]:
    above = [cells for cells in above if not cells[0].startswith("#")] or above
    if not above:
        return []
    names = above[-1][1:] if above[-1][0] in ("#", "%") and delimiter == " " else above[-1]
    if len(above) > 1 and all(_UNIT.fullmatch(cell) for cell in names):
        units = [unit.strip("[]()-") for unit in names] + [""] * len(above[-2])
        names = [
            f"{name} [{unit}]" if unit and not name.endswith((f"({unit})", f"[{unit}]")) else name
            for name, unit in zip(above[-2], units)
        ]
    return [names[0].lstrip("#% "), *names[1:]]


def _decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """From the numbers that can only be read one way. Failing those, semicolons go with commas."""
    sure: Counter[str] = Counter()
    unsure: Counter[str] = Counter()
    for cell in cells:
        if _NUMBER.fullmatch(cell) and ("." in cell or "," in cell):
            mark = max(".,", key=cell.rfind)
            (unsure if _GROUPED[mark].fullmatch(cell) else sure)[mark] += 1
    if sure:
        return sure.most_common(1)[0][0]
    return "," if unsure[","] and delimiter != "," else "."
