"""Text and tables of numbers, as loggers, spreadsheets and people really save them."""

import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from components.base.errors import InputError
from components.base.files import decode_text, read_bytes

MAX_TEXT_BYTES = 64 * 2**20
MAX_CELLS = 10_000_000
_MOST_LINES = 2_000_000
_LONGEST_LINE = 20_000
_LARGEST = 1e30
_SAMPLED_LINES = 400
_DELIMITERS = ("\t", ";", "|", ",", " ")  # the first that fits, since a comma may be a decimal mark

SPREADSHEET_ERROR = re.compile(r"#(?:DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|N/A)")
"""At the start of a line, it is not the comment that it looks like."""
_BLANKS = {"", "-", "--", "nan", "na", "n/a", "#n/a", "null", "none"}
_NUMBER = re.compile(r"[-+]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?")
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?!\d)") for mark in ".,"}
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_CLOCK = re.compile(r"(?:\S+[ T])?(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)(?:Z|[-+]\d\d:?\d\d)?")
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
    hours, minutes, seconds = match.groups("0")
    return 3600 * float(hours) + 60 * float(minutes) + float(seconds.replace(",", "."))


@dataclass(frozen=True)
class TextTable:
    path: Path
    names: list[str]
    """From the header, with the units of a second header line. Empty if there is none."""
    rows: list[tuple[int, list[str]]]
    """Each line's number, and its cells."""
    decimal_mark: str

    def numbers(self, column: int) -> list[float]:
        """NaN where a cell is blank. A time of day counts as seconds."""
        return [self._number(line, cells, column) for line, cells in self.rows]

    def _number(self, line: int, cells: list[str], column: int) -> float:
        cell = cells[column] if column < len(cells) else ""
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
    lines = split_lines(read_text(path), _MOST_LINES, path)
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        raise InputError(
            f"{path}: line {lines.index(longest) + 1} has more than {_LONGEST_LINE:,} letters, "
            "the limit. Export it as CSV, with a row on each line."
        )
    delimiter = _delimiter(lines[:_SAMPLED_LINES], path)
    if sum(len(line.split(delimiter.strip(" ") or None)) for line in lines) > MAX_CELLS:
        raise InputError(f"{path}: has more than {MAX_CELLS:,} cells, the limit. Shorten it.")
    above: list[list[str]] = []
    rows: list[tuple[int, list[str]]] = []
    width = _usual_width(lines[:_SAMPLED_LINES], delimiter)
    for line, cells in _split(lines, delimiter, path):
        if _is_data(cells, least=1) if rows else _is_data(cells) and 2 * len(cells) > width:
            rows.append((line, cells))
        elif not rows and sum(map(bool, cells)) > 1:
            above.append(cells)
    names = _names(above, delimiter)
    for line, cells in rows if names else ():
        if any(cells[len(names) :]):
            raise InputError(
                f"{path}: line {line} has {len(cells)} cells, but the header has {len(names)}. "
                "If the numbers have decimal commas, separate the cells with semicolons."
            )
    sample = (cell for _, cells in rows[:_SAMPLED_LINES] for cell in cells)
    return TextTable(path, names, rows, _decimal_mark(sample, delimiter))


def _split(lines: list[str], delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """A line at a time, so that a stray quote in a title can't swallow the table."""
    for number, line in enumerate(lines, 1):
        if '"' not in line:
            cells = line.split(None if delimiter == " " else delimiter)
        else:
            try:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise InputError(f"{path}: line {number}: {error}. Check its quotes.") from None
        yield number, [cell.strip() for cell in cells]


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
