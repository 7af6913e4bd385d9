"""Which column holds each quantity."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from components.base.errors import InputError
from engine.lab.flight_log.formats import blackbox, radio
from engine.lab.flight_log.headers import (
    FURTHER,
    MOTORS,
    QUANTITIES,
    SHARES,
    SINKS,
    STICKS,
    SURFACES,
    columns_called,
    is_among,
    parse_header,
    plain,
)
from engine.lab.flight_log.parsed_log import Column, ParsedLog, known, largest, spread

_MOTOR = re.compile(r"(?:motor|mot)\d(?:us|pwm|percent|output)?")
_COUNTING = ("radio", "blackbox")


def choose_time(log: ParsedLog, named: Mapping[str, Column]) -> None:
    _choose(log, "time_s", named, _called(log, "time_s"))
    if not (column := log.columns.get("time_s")):
        raise _lacks(log, "the time", "time_s")
    if log.kind == "radio" and not column.has_factor and radio.counts_ticks(log.table):
        log.columns["time_s"] = radio.in_ticks(column)


def choose_the_rest(log: ParsedLog, named: Mapping[str, Column]) -> None:
    placed = radio.sticks_by_place(log)
    sticks = {column.index for column in placed.values()}  # "Höhe" is a height and a stick
    for quantity in list(QUANTITIES)[1:]:
        called = [each for each in _called(log, quantity) if each.index not in sticks]
        if quantity in FURTHER and quantity not in named:
            _choose_if_sound(log, quantity, named, called)
        else:
            _choose(log, quantity, named, [placed[quantity]] if quantity in placed else called)
    if len(log.columns) < 2:
        raise _lacks(log, "the flight", "height_m")


def _called(log: ParsedLog, quantity: str) -> list[Column]:
    if log.kind == "blackbox" and (fields := blackbox.candidates(log, quantity)):
        return fields
    names = log.table.names
    indices = columns_called(quantity, names)
    if quantity in MOTORS:  # some programs count from 0
        motors = [i for i, name in enumerate(names) if _MOTOR.fullmatch(plain(name))]
        indices = motors[MOTORS.index(quantity) :][:1]
    roll = log.columns.get("roll")
    if quantity == "yaw" and not (roll and (roll.is_named or plain(names[roll.index]) == "roll")):
        indices = [index for index in indices if plain(names[index]) != "yaw"]  # it is a heading
    return [
        _scaled(log, quantity, Column(index, _sign(quantity, names[index]))) for index in indices
    ]


def _sign(quantity: str, header: str) -> int:
    is_sink = quantity == "climb_m_s" and is_among(parse_header(header, quantity).name, SINKS)
    return -1 if is_sink else radio.stick_sign(quantity, header)


def _choose_if_sound(
    log: ParsedLog, quantity: str, named: Mapping[str, Column], candidates: list[Column]
) -> None:
    """With no unit, "Elevator" is a stick, and a radio's or a blackbox's column is in counts."""
    needs_unit = quantity in SURFACES or (log.kind in _COUNTING and quantity not in SHARES)
    candidates = [each for each in candidates if each.has_unit or not needs_unit]
    try:
        filled = [each for each in candidates if len(known(log.numbers(each.index)))]
        _choose(log, quantity, named, filled)
    except InputError as error:
        problem = str(error).removeprefix(f"{log.table.path}: ")
        log.warnings.append(f"The log's {quantity} is left out: {problem}")


def _scaled(log: ParsedLog, quantity: str, column: Column) -> Column:
    if column.has_factor:
        return column
    if log.kind == "blackbox":
        return blackbox.scaled(log, quantity, column)
    header = parse_header(log.header(column.index), quantity)
    return replace(column, factor=header.factor, has_unit=bool(header.unit))


def _choose(
    log: ParsedLog, quantity: str, named: Mapping[str, Column], candidates: list[Column]
) -> None:
    if quantity in named:
        column = _scaled(log, quantity, named[quantity])
    else:
        taken = {column.index for column in (*named.values(), *log.columns.values())}
        if not (candidates := [each for each in candidates if each.index not in taken]):
            return
        column = _liveliest(log, quantity, candidates)
    header = log.header(column.index)
    if math.isnan(column.factor):
        raise InputError(
            f"{log.table.path}: column {header!r} has two different units. "
            f"Remove one, or give the factor, as in --column {quantity}={column.index + 1}*1."
        )
    if not len(known(log.numbers(column.index))):
        log.warnings.append(f"{header[:60]!r} is empty, so the log has no {quantity}.")
        return
    log.columns[quantity] = column
    if any(each.index == column.index and each.sign < column.sign for each in candidates):
        log.warnings.append(
            f"{log.label(quantity)} is read as you named it, but such a column usually has the "
            f"opposite sign to {quantity}. To reverse it, give {log.reversal(quantity)}."
        )
    if quantity not in (*SHARES, "time_s"):
        _warn_of_namesake(log, quantity, candidates)
        _warn_of_unknown_unit(log, quantity)


def _liveliest(log: ParsedLog, quantity: str, candidates: list[Column]) -> Column:
    """A radio keeps the column of a sensor that is gone, and leaves it empty or 0."""

    def liveliness(column: Column) -> tuple[bool, ...]:
        numbers = known(log.numbers_or_blanks(column.index))
        is_full = 2 * len(numbers) > len(log.table.rows)
        may_rest = quantity in STICKS or quantity.endswith("_deg_s")
        return len(numbers) > 0, may_rest or largest(numbers) > 0, is_full

    for column in candidates:  # a mistyped cell is refused, unless a better column has numbers
        if len(known(log.numbers(column.index))):
            break
    return max(candidates, key=liveliness)


def _warn_of_namesake(log: ParsedLog, quantity: str, candidates: list[Column]) -> None:
    index = log.columns[quantity].index
    for other in candidates:
        if log.header(other.index) == log.header(index):
            numbers = log.numbers_or_blanks(other.index)
            if spread(numbers) and not np.array_equal(numbers, log.numbers(index), True):
                log.warnings.append(
                    f"Columns {index + 1} and {other.index + 1} are both called "
                    f"{log.label(quantity)}, and differ. Column {index + 1} is used. For the "
                    f"other, give {log.cure(quantity, index=other.index)}."
                )
                return


def _warn_of_unknown_unit(log: ParsedLog, quantity: str) -> None:
    column = log.columns[quantity]
    is_bracketed = re.search(r"[(\[]\D+[)\]]", log.header(column.index))
    is_doubtful = is_bracketed or log.kind in _COUNTING
    if is_doubtful and not (column.has_unit or column.has_factor):
        units = QUANTITIES[quantity][1]
        other = next(unit for unit in ("ft", "kts", "rad", "rads", "g", *units) if unit in units)
        log.warnings.append(
            f"{log.label(quantity)} has no known unit, so it is taken as {quantity}. For "
            f"{other.replace('rads', 'rad/s')}, give {log.cure(quantity, factor=units[other])}."
        )


def _lacks(log: ParsedLog, wanted: str, quantity: str) -> InputError:
    names = ", ".join(log.table.names)[:400] or "no header, so count from 1"
    return InputError(
        f"{log.table.path}: no column is known to hold {wanted}. Name one, as in "
        f"--column {quantity}=NAME. It has: {names}."
    )
