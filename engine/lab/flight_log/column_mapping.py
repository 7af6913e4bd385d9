"""The columns that the user names, as in `--column pitch=-C2`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from aircraft.text_tables import TextTable
from components.base.errors import InputError, suggest
from engine.lab.flight_log.headers import QUANTITIES
from engine.lab.flight_log.parsed_log import Column

_NUMBER = r"\d{0,20}\.?\d{1,20}(?:[eE][-+]?\d{1,2})?"
_SOURCE = re.compile(rf"(-?)\s*(.+?)\s*(?:\*\s*([-+]?{_NUMBER})\s*(?:([-+])\s*({_NUMBER}))?)?")


def parse_mapping(items: Iterable[str]) -> dict[str, str]:
    mapping = {}
    for item in items:
        quantity, equals, source = item.partition("=")
        if not equals:
            raise InputError(
                f"--column: {item[:80]!r} should be a quantity, '=' and a column, as in "
                "height_m=Baro."
            )
        mapping[quantity.strip()] = source.strip()
    return mapping


def named_column(table: TextTable, quantity: str, text: str) -> Column:
    name, column = parse_source(quantity, text)
    return replace(column, index=_index(table, name))


def parse_source(quantity: str, text: str) -> tuple[str, Column]:
    """The name, and a column with no place yet. Nor has it a unit, unless there is a factor."""
    if quantity not in QUANTITIES:
        raise InputError(f"--column: {quantity!r} is not known. {suggest(quantity, QUANTITIES)}")
    match = _SOURCE.fullmatch(text.strip()[:400])
    minus, name, factor, plus, offset = match.groups("") if match else [""] * 5
    column = Column(0, -1 if minus else 1, is_named=True)
    if not factor:
        return name, column
    return name, replace(
        column,
        sign=-column.sign if float(factor) < 0 else column.sign,
        factor=abs(float(factor)),
        offset=float(plus + offset) if offset else None,
        has_factor=True,
    )


def _index(table: TextTable, name: str) -> int:
    # A stray mark before a name can't be typed.
    unmarked = [re.sub(r"^[^ -~]+", "", header) for header in table.names]
    for headers in (table.names, unmarked):
        if name and name.casefold() in (folded := [header.casefold() for header in headers]):
            return folded.index(name.casefold())
    width = max(len(table.names), len(table.rows[0][1]))
    if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= width:
        return int(name) - 1
    raise InputError(f"{table.path}: has no column {name!r}. {suggest(name, table.names)}")
