"""Which column holds each quantity."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from components.base.errors import InputError
from engine.lab.flight_log import blackbox, radio
from engine.lab.flight_log.headers import QUANTITIES, STICKS, columns_called, parse_header, plain
from engine.lab.flight_log.reading import Column, Reading, known, largest, spread


def choose_time(reading: Reading, named: Mapping[str, Column]) -> None:
    _choose(reading, "time_s", named, _called(reading, "time_s"))
    if not (column := reading.columns.get("time_s")):
        raise _lacks(reading, "the time", "time_s")
    if reading.kind == "radio" and not column.has_factor and radio.counts_ticks(reading.table):
        reading.columns["time_s"] = radio.in_ticks(column)


def choose_the_rest(reading: Reading, named: Mapping[str, Column]) -> None:
    placed = radio.sticks_by_place(reading)
    sticks = {column.index for column in placed.values()}  # "Höhe" is a height and a stick
    for quantity in list(QUANTITIES)[1:]:
        called = [each for each in _called(reading, quantity) if each.index not in sticks]
        _choose(reading, quantity, named, [placed[quantity]] if quantity in placed else called)
    if len(reading.columns) < 2:
        raise _lacks(reading, "the flight", "height_m")


def _called(reading: Reading, quantity: str) -> list[Column]:
    if reading.kind == "blackbox" and (fields := blackbox.candidates(reading, quantity)):
        return fields
    names = reading.table.names
    indices = columns_called(quantity, names)
    roll = reading.columns.get("roll")
    if quantity == "yaw" and not (roll and (roll.is_named or plain(names[roll.index]) == "roll")):
        indices = [index for index in indices if plain(names[index]) != "yaw"]  # it is a heading
    return [
        _scaled(reading, quantity, Column(index, radio.stick_sign(quantity, names[index])))
        for index in indices
    ]


def _scaled(reading: Reading, quantity: str, column: Column) -> Column:
    if column.has_factor:
        return column
    if reading.kind == "blackbox":
        return blackbox.scaled(reading, quantity, column)
    header = parse_header(reading.header(column.index), quantity)
    return replace(column, factor=header.factor, has_unit=bool(header.unit))


def _choose(
    reading: Reading, quantity: str, named: Mapping[str, Column], candidates: list[Column]
) -> None:
    if quantity in named:
        column = _scaled(reading, quantity, named[quantity])
    else:
        taken = {column.index for column in (*named.values(), *reading.columns.values())}
        if not (candidates := [each for each in candidates if each.index not in taken]):
            return
        column = _liveliest(reading, quantity, candidates)
    header = reading.header(column.index)
    if math.isnan(column.factor):
        raise InputError(
            f"{reading.table.path}: column {header!r} has two different units. "
            f"Remove one, or give the factor, as in --column {quantity}={column.index + 1}*1."
        )
    if not len(known(reading.numbers(column.index))):
        reading.warnings.append(f"{header[:60]!r} is empty, so the log has no {quantity}.")
        return
    reading.columns[quantity] = column
    if any(each.index == column.index and each.sign < column.sign for each in candidates):
        reading.warnings.append(
            f"{reading.label(quantity)} is read as you named it, but such a column usually has the "
            f"opposite sign to {quantity}. To reverse it, give {reading.reversal(quantity)}."
        )
    if quantity not in (*STICKS, "time_s"):
        _warn_of_namesake(reading, quantity, candidates)
        _warn_of_unknown_unit(reading, quantity)


def _liveliest(reading: Reading, quantity: str, candidates: list[Column]) -> Column:
    """A radio keeps the column of a sensor that is gone, and leaves it empty or 0."""

    def liveliness(column: Column) -> tuple[bool, ...]:
        numbers = known(reading.numbers_or_blanks(column.index))
        is_full = 2 * len(numbers) > len(reading.table.rows)
        may_rest = quantity in STICKS or quantity.endswith("_deg_s")
        return len(numbers) > 0, may_rest or largest(numbers) > 0, is_full

    for column in candidates:  # a mistyped cell is refused, unless a better column has numbers
        if len(known(reading.numbers(column.index))):
            break
    return max(candidates, key=liveliness)


def _warn_of_namesake(reading: Reading, quantity: str, candidates: list[Column]) -> None:
    index = reading.columns[quantity].index
    for other in candidates:
        if reading.header(other.index) == reading.header(index):
            numbers = reading.numbers_or_blanks(other.index)
            if spread(numbers) and not np.array_equal(numbers, reading.numbers(index), True):
                reading.warnings.append(
                    f"Columns {index + 1} and {other.index + 1} are both called "
                    f"{reading.label(quantity)}, and differ. Column {index + 1} is used. For the "
                    f"other, give {reading.cure(quantity, index=other.index)}."
                )
                return


def _warn_of_unknown_unit(reading: Reading, quantity: str) -> None:
    column = reading.columns[quantity]
    is_bracketed = re.search(r"[(\[]\D+[)\]]", reading.header(column.index))
    is_doubtful = is_bracketed or reading.kind in ("radio", "blackbox")
    if is_doubtful and not (column.has_unit or column.has_factor):
        units = QUANTITIES[quantity][1]
        other = next(unit for unit in ("ft", "kts", "rad", "rads") if unit in units)
        reading.warnings.append(
            f"{reading.label(quantity)} has no known unit, so it is taken as {quantity}. For "
            f"{other.replace('rads', 'rad/s')}, give {reading.cure(quantity, factor=units[other])}."
        )


def _lacks(reading: Reading, wanted: str, quantity: str) -> InputError:
    names = ", ".join(reading.table.names)[:400] or "no header, so count from 1"
    return InputError(
        f"{reading.table.path}: no column is known to hold {wanted}. Name one, as in "
        f"--column {quantity}=NAME. It has: {names}."
    )
