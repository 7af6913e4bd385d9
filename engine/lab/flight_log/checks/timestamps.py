"""A log's time: its unit, its jumps, and the flights that they part."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from components.base.errors import InputError
from engine.lab.flight_log.parsed_log import ParsedLog, known

if TYPE_CHECKING:
    from components.base.tables import Floats

_UNITS = {1.0: "seconds", 1e-3: "milliseconds", 1e-6: "microseconds", 1e-9: "nanoseconds"}
_UNIX_TIMES_S = (9e8, 4.2e9)  # 1998 to 2103
_SLOWEST_STEP_S, _FASTEST_STEP_S = 10.0, 2e-5
_LONGEST_FLIGHT_S = 7200
# What a clock runs to before it starts again.
_DAY_S = 86_400
_COUNTER_S = 2**32 / 1e6  # of microseconds
_HOUR_S = 3600  # a spreadsheet saves 14:03:27.2 as 03:27.2
_JITTER_S = 2.0
_LEAST_BREAK_S = 5.0
_MOST_LISTED = 8


def read_times(log: ParsedLog) -> None:
    """Sets the times, which start at 0 and never go back, and drops the rows that have none."""
    log.keep_rows(np.flatnonzero(np.isfinite(log.values("time_s"))))
    is_clock = ":" in log.table.rows[0][1][log.columns["time_s"].index]
    _settle_unit(log, is_clock)
    times_s = log.values("time_s")
    steps_s = np.diff(times_s, prepend=times_s[0])
    for period_s in (_DAY_S, _COUNTER_S, *[_HOUR_S] * is_clock):
        wraps = (-period_s < steps_s) & (steps_s < period_s / 144 - period_s)
        if period_s == _DAY_S and is_clock:
            wraps |= (steps_s < 0) & _is_new_date(log)
        steps_s = steps_s + period_s * wraps
        times_s = times_s + period_s * np.cumsum(wraps)
    log.times_s = _in_order(log, times_s - times_s[0])


def usual_step(times: Floats) -> float:
    steps = np.diff(times)
    return float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0


def flights(times_s: Floats) -> list[tuple[float, float]]:
    """The start and the end of each stretch between breaks in the logging."""
    ends = np.flatnonzero(np.diff(times_s) > _break_s(times_s))
    return list(zip(times_s[np.r_[0, ends + 1]].tolist(), times_s[np.r_[ends, -1]].tolist()))


def describe_flights(spans: list[tuple[float, float]]) -> str:
    listed = ", ".join(f"{start:.1f} to {end:.1f} s" for start, end in spans[:_MOST_LISTED])
    start_s, _ = max(spans, key=lambda span: span[1] - span[0])
    return (
        f"The logging stops and starts, so it holds {len(spans)} flights: {listed}"
        f"{' and more' * (len(spans) > _MOST_LISTED)}. "
        f"Choose one by its start, as in --offset {round(start_s, 3):.10g} for the longest."
    )


def _is_new_date(log: ParsedLog) -> NDArray[np.bool_]:
    """The date is in a column of its own, or else before the time of day."""
    names = [name.lower() for name in log.table.names]
    index = names.index("date") if "date" in names else log.columns["time_s"].index
    cells = ("".join(cells[index : index + 1]) for _, cells in log.table.rows)
    dates = [re.sub(r"\d+:.*", "", cell) for cell in cells]
    return np.array([False, *map(str.__ne__, dates, dates[1:])])


def _break_s(times_s: Floats) -> float:
    return max(_LEAST_BREAK_S, 10 * usual_step(times_s))


def _settle_unit(log: ParsedLog, is_clock: bool) -> None:
    column, label = log.columns["time_s"], log.label("time_s")
    numbers = known(log.numbers(column.index))
    if column.has_factor or not (step := usual_step(numbers)):
        return
    if is_clock:
        log.change("time_s", factor=1.0)  # whatever the header says, as in "Time (h:min:s)"
        return
    dated = [unit for unit in _UNITS if _UNIX_TIMES_S[0] < numbers[0] * unit < _UNIX_TIMES_S[1]]
    likely = 1.0 if step < _SLOWEST_STEP_S else 1e-3 if step < 2000 else 1e-6
    if column.has_unit:
        if not _FASTEST_STEP_S < step * column.factor < 6 * _SLOWEST_STEP_S:
            log.warnings.append(
                f"By the unit of {label}, the rows are {step * column.factor:.3g} s apart, which "
                f"is unlikely. For {_UNITS[likely]}, give {log.cure('time_s', factor=likely)}."
            )
    elif dated and step * dated[0] <= _SLOWEST_STEP_S:
        log.change("time_s", factor=dated[0])
    elif likely != 1 or step > 2 or step * len(numbers) > _LONGEST_FLIGHT_S:
        log.change("time_s", factor=likely)
        other = 1e-3 if likely != 1e-3 else 1.0 if step <= 60 else 1e-6
        log.warnings.append(
            f"{label} has no unit. It is taken as {_UNITS[likely]}, which puts the rows "
            f"{step * likely:.3g} s apart. For {_UNITS[other]}, give "
            f"{log.cure('time_s', factor=other)}."
        )


def _in_order(log: ParsedLog, times_s: Floats) -> Floats:
    lines = np.array([line for line, _ in log.table.rows])
    is_back = np.diff(times_s, prepend=0) < 0
    if not is_back.any():
        return times_s
    if 4 * is_back.sum() > len(times_s):
        raise InputError(
            f"{log.table.path}: line {lines[is_back][0]}: the time goes backwards. "
            "Sort the rows in order of time."
        )
    before, at, after = times_s[:-2], times_s[1:-1], times_s[2:]
    is_stray = (before <= after) & ((at < before) | (at > after + _JITTER_S))
    kept = np.flatnonzero(~np.r_[False, is_stray, False])
    times_s = times_s[kept]
    steps_s = np.diff(times_s, prepend=0)
    if (restarts := steps_s < -_JITTER_S).any():
        times_s = times_s + np.cumsum(restarts * (2 * _break_s(times_s) - steps_s))
        log.warnings.append(
            f"The clock starts again at line {lines[kept][restarts][0]}. What follows is put "
            "after what came before, as another flight."
        )
    is_late = times_s >= np.maximum.accumulate(times_s)
    if len(dropped := np.delete(lines, kept[is_late])):
        log.warnings.append(
            f"Rows whose time is out of order are left out: {len(dropped):,}, from line "
            f"{dropped[0]} on."
        )
    log.keep_rows(kept[is_late])
    return times_s[is_late]
