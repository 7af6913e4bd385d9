"""A file of words and numbers whose lines differ in shape, however it was saved."""

import math
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from aircraft.text_tables import SPREADSHEET_ERROR, parse_number, read_text, split_lines
from components.base.errors import InputError

MAX_BYTES = 4 * 2**20
"""Of the files that are read word by word, all together."""
MAX_LINES = 100_000
MAX_LINE_LENGTH = 2000
_COMMA_NUMBER = re.compile(r"[-+]?\d*,\d+(?:[eEdD][-+]?\d+)?")
_ALL_COMMAS = re.compile(r"\d(?:,-?\d+){3}")
_BRACKETED = re.compile(r'[-+\d.,;"eE\s]*(\(\d*[.,]\d+\))')  # as accountants write a loss
_RUN_TOGETHER = re.compile(r"(?<=\d)(?=-[\dN.])")  # Fortran's columns, when one is full
_MISTYPED = re.compile(r"[-+]?(?:\w?\d*\.\d|\d+[.*]|nan$|inf$)", re.I)
_FORTRAN_EXPONENT = re.compile(r"(?<=[\d.])[dD](?=[-+]?\d)")


class Line(NamedTuple):
    number: int
    text: str
    words: list[str]
    values: list[float]
    """The numbers that it begins with."""
    margin: str
    """The blanks before its text."""


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        if path.exists() and not path.is_file():
            raise self.error("is not a file. Check the path.")
        self.text = read_text(path).replace("−", "-")
        if not self.text.strip():
            raise self.error("is empty.")

    def error(self, message: str, line: Line | None = None) -> InputError:
        return InputError(f"{self.path}: {f'line {line.number}: ' if line else ''}{message}")

    @cached_property
    def lines(self) -> list[Line]:
        """Without the blank ones."""
        if len(self.text) > MAX_BYTES:
            raise self.error(f"is larger than {MAX_BYTES // 2**20} MB, the limit. Shorten it.")
        texts = split_lines(self.text, MAX_LINES, self.path)
        lines = (self._line(n, text[:MAX_LINE_LENGTH]) for n, text in enumerate(texts, 1))
        return [line for line in lines if line.words]

    @cached_property
    def _has_decimal_commas(self) -> bool:
        return len(re.findall(r"\d,\d", self.text)) > 4 * len(re.findall(r"\d\.\d", self.text))

    def _line(self, number: int, whole: str) -> Line:
        text = whole.strip()
        if found := SPREADSHEET_ERROR.match(text):
            raise self.error(f"line {number}: {found[0]} is not a number. Correct it.")
        cells = re.split(r'[\s;"()]+', re.sub(r"([!#|])", r" \1", _RUN_TOGETHER.sub(" ", text)))
        cells = [cell.rstrip(",") for cell in cells if cell.strip(",")]
        words: list[str] = []
        for cell in cells:
            if _COMMA_NUMBER.fullmatch(cell) and (len(cells) > 1 or self._has_decimal_commas):
                words.append(cell.replace(",", "."))
            else:
                words += filter(None, cell.split(","))
        return Line(number, text, words, leading_numbers(words), whole[: whole.find(text)])

    def numbers(self, line: Line, count: int, meaning: str) -> list[float]:
        if self._has_decimal_commas and _ALL_COMMAS.search(line.text):
            raise self.error(
                "its commas could be decimal commas or could part the cells. Separate the cells "
                "with semicolons.",
                line,
            )
        if found := _BRACKETED.match(line.text):
            raise self.error(f"{found[1]} may be negative. Write it with no brackets.", line)
        if len(line.values) < count:
            raise self.error(f"should give {meaning}, not {line.text[:60]!r}.", line)
        return line.values[:count]

    def optional_numbers(self, line: Line, words: list[str]) -> list[float]:
        """Those that `words` begin with. A remark may follow them, but not a mistyped number."""
        self.numbers(line, 0, "")
        values = leading_numbers(words)
        rest = words[len(values) :]
        if rest and _MISTYPED.match(rest[0]):
            raise self.error(f"{rest[0][:40]!r} is not a number. Correct it.", line)
        return values


def leading_numbers(words: list[str]) -> list[float]:
    values = []
    for word in words:
        value = parse_number(_FORTRAN_EXPONENT.sub("e", word))
        if value is None or math.fabs(value) > 1e12:
            break
        values.append(value)
    return values
