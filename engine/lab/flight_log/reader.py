"""The steps from a file to a flight, in their order."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from aircraft.text_tables import TextTable
from components.base.errors import InputError
from engine.lab.flight_log import column_choice
from engine.lab.flight_log.autopilot_log import read_quantities
from engine.lab.flight_log.checks import sticks, timestamps
from engine.lab.flight_log.checks.outputs import settle_outputs
from engine.lab.flight_log.checks.rows import drop_misfits
from engine.lab.flight_log.checks.scales import check_scales
from engine.lab.flight_log.checks.signs import check_signs
from engine.lab.flight_log.column_mapping import named_column
from engine.lab.flight_log.formats import blackbox, radio
from engine.lab.flight_log.formats.messages import on_one_clock
from engine.lab.flight_log.headers import ONE_WAY, STICKS
from engine.lab.flight_log.loading import autopilot_of, load_table
from engine.lab.flight_log.parsed_log import Kind, ParsedLog, known

if TYPE_CHECKING:
    from components.base.tables import Floats
    from engine.lab.measures import Trace


@dataclass(frozen=True)
class FlightLog:
    name: str
    kind: Kind
    trace: Trace
    """In the telemetry's names, units and signs, with NaN where a cell was blank."""
    sources: dict[str, str]
    """The column that each quantity came from, and what it was multiplied by."""
    flights: list[tuple[float, float]]
    """When each stretch of logging starts and ends."""
    warnings: list[str]

    def at(self, name: str, times_s: Floats) -> Floats:
        is_known = np.isfinite(self.trace[name])
        return np.interp(times_s, self.trace["time_s"][is_known], self.trace[name][is_known])

    def ranges(self) -> dict[str, tuple[float, float]]:
        ends = {name: known(values) + 0.0 for name, values in self.trace.items()}  # with no -0
        return {name: (float(values.min()), float(values.max())) for name, values in ends.items()}


def read_log(
    path: Path, mapping: Mapping[str, str] | None = None, offset_s: float = 0
) -> FlightLog:
    """`mapping` gives a quantity's column, as in `-Ele` or `Alt*0.3048`.

    Time 0 is `offset_s` after the first row.
    """
    if kind := autopilot_of(path):
        quantities, warnings = read_quantities(path, kind, mapping or {})
        trace = on_one_clock(quantities, path)
        sources = {"time_s": "each message's"} | {k: each.source for k, each in quantities.items()}
    else:
        log = _read_columns(path, mapping or {})
        _check(log)
        trace = {name: log.values(name) for name in log.columns} | {"time_s": log.times_s}
        kind, sources, warnings = log.kind, {k: log.source(k) for k in trace}, log.warnings
    times_s = trace["time_s"]
    if not times_s[-1] > offset_s:
        raise InputError(
            f"{path}: it lasts {times_s[-1]:g} s, so nothing is left after {offset_s:g} s."
        )
    flights = timestamps.flights(times_s)
    if len(flights) > 1:
        warnings.append(timestamps.describe_flights(flights))
    trace["time_s"] = times_s - offset_s
    for name in trace.keys() & (*STICKS, *ONE_WAY):
        trace[name] = trace[name].clip(0 if name in ONE_WAY else -1, 1)
    flights = [(start_s - offset_s, end_s - offset_s) for start_s, end_s in flights]
    return FlightLog(path.name, kind, trace, sources, flights, warnings)


def _read_columns(path: Path, mapping: Mapping[str, str]) -> ParsedLog:
    table, warnings = load_table(path)
    if not table.rows:
        raise InputError(f"{path}: has no rows of numbers. It needs two columns or more.")
    kind = _kind(table)
    log = ParsedLog(radio.rejoined(table) if kind == "radio" else table, kind, warnings)
    drop_misfits(log)
    named = {name: named_column(log.table, name, text) for name, text in mapping.items()}
    column_choice.choose_time(log, named)
    timestamps.read_times(log)
    if kind == "blackbox":
        blackbox.unwrap_throttle(log)
        blackbox.add_attitude(log)
    column_choice.choose_the_rest(log, named)
    sticks.settle_travels(log)
    settle_outputs(log)
    return log


def _kind(table: TextTable) -> Kind:
    if blackbox.recognises(table):
        return "blackbox"
    if {"time_s", "height_m", "p_deg_s", "load_g"} <= set(table.names):
        return "propwash"
    return "radio" if radio.recognises(table) else "table"


def _check(log: ParsedLog) -> None:
    """The sticks are put right before the angles, whose signs are checked against them."""
    if log.kind == "radio":
        radio.blank_lost_telemetry(log)
        radio.warn_of_idle_sensors(log)
        radio.warn_of_renamed_sticks(log)
    elif log.kind == "blackbox":
        blackbox.blank_before_fix(log)
        blackbox.warn_of_estimates(log)
    sticks.untangle(log)
    sticks.warn_of_overruns(log)
    check_scales(log)
    check_signs(log)
