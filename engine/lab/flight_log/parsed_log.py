"""A log as it is being read: the column chosen for each quantity, and the doubts so far."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from aircraft.text_tables import TextTable
from components.base.errors import InputError
from engine.lab.flight_log.headers import columns_called, parse_header

if TYPE_CHECKING:
    from components.base.tables import Floats

type Kind = Literal["radio", "blackbox", "propwash", "table", "ardupilot", "px4"]

# Any shell leaves these alone between double quotes, and --column takes them for a name.
_PASTABLE = re.compile(r"[A-Za-z][\w ()\[\]/.@-]{0,60}", re.ASCII)


class Travel(NamedTuple):
    """What a stick's column holds at its two ends."""

    low: float
    high: float
    words: str = ""


@dataclass(frozen=True)
class Column:
    index: int
    sign: int = 1
    factor: float = 1.0
    offset: float | None = None
    travel: Travel | None = None
    has_unit: bool = False
    """From its header or its format."""
    is_named: bool = False
    """By the user, whose sign then holds."""
    has_factor: bool = False
    """From the user."""


@dataclass
class ParsedLog:
    table: TextTable
    kind: Kind
    warnings: list[str] = field(default_factory=list)
    columns: dict[str, Column] = field(default_factory=dict)
    times_s: Floats = field(default_factory=lambda: np.zeros(0))
    _numbers: dict[int, Floats] = field(default_factory=dict)

    def numbers(self, index: int) -> Floats:
        if index not in self._numbers:
            self._numbers[index] = np.array(self.table.numbers(index))
        return self._numbers[index]

    def numbers_or_blanks(self, index: int) -> Floats:
        """For a column that may not be needed, and so can't be a reason to refuse the file."""
        with suppress(InputError):
            return self.numbers(index)
        return np.full(len(self.table.rows), np.nan)

    def keep_rows(self, places: Any) -> None:
        self.table = replace(self.table, rows=[self.table.rows[place] for place in places])
        self._numbers.clear()

    def add_column(self, name: str, numbers: Floats) -> None:
        """One that is worked out from others. No rows may be dropped after this."""
        self._numbers[len(self.table.names)] = numbers
        self.table = replace(self.table, names=[*self.table.names, name])

    def values(self, quantity: str) -> Floats:
        """In our unit and with our sign."""
        column = self.columns[quantity]
        values = self.numbers(column.index) * column.factor
        if not (travel := column.travel):
            return column.sign * values + (column.offset or 0.0)
        stick = column.sign * (2 * values - travel.low - travel.high) / (travel.high - travel.low)
        return (stick + 1) / 2 if quantity == "throttle" else stick

    def witness(self, name: str) -> Floats | None:
        for index in columns_called(name, self.table.names):
            if spread(numbers := self.numbers_or_blanks(index)):
                return numbers * parse_header(self.table.names[index], name).factor
        return None

    def change(self, quantity: str, **changes: Any) -> None:
        self.columns[quantity] = replace(self.columns[quantity], **changes)

    def header(self, index: int) -> str:
        names = self.table.names
        return names[index] if index < len(names) and names[index] else f"column {index + 1}"

    def label(self, quantity: str) -> str:
        return repr(self.header(self.columns[quantity].index)[:60])

    def source(self, quantity: str) -> str:
        column = self.columns[quantity]
        words = self.header(column.index)
        if self.table.names.count(words) > 1:
            words += f" (column {column.index + 1})"
        if (factor := column.sign * column.factor) != 1:
            words += f" × {factor:.4g}"
        if column.offset:
            words += f" {column.offset:+g}"
        return f"{words}, {column.travel.words}" if column.travel and column.travel.words else words

    def cure(self, quantity: str, **changes: Any) -> str:
        """The option that reads the quantity with these changes to its column."""
        column = replace(self.columns[quantity], **changes)
        name = self.header(column.index)
        alike = [header.casefold() for header in self.table.names].count(name.casefold())
        text = name if alike == 1 and _PASTABLE.fullmatch(name) else str(column.index + 1)
        if column.has_factor or changes.keys() & {"factor", "offset"}:
            text += f"*{column.factor:.6g}"
        if column.offset is not None:
            text += f"{column.offset:+.6g}"
        return f'--column "{quantity}={"-" * (column.sign < 0)}{text}"'

    def reversal(self, quantity: str) -> str:
        return self.cure(quantity, sign=-self.columns[quantity].sign)


def known(values: Floats) -> Floats:
    return values[np.isfinite(values)]


def spread(values: Floats) -> float:
    return float(np.ptp(known(values))) if np.isfinite(values).any() else 0.0


def largest(values: Floats) -> float:
    return float(np.abs(known(values)).max(initial=0))


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
