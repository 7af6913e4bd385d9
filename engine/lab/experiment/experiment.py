"""One scenario flown by two aircraft, or before and after a change, or beside a measured log."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from components.base.errors import CannotFlyError, InputError
from engine.lab.experiment.log_scenario import MAX_FLOWN_S, following
from engine.lab.flight_log.reader import FlightLog, read_log
from engine.lab.measures import FLIGHT_FIGURES, TRACED, Figures, Trace, measure_flight, measure_trim
from engine.lab.setups import Change, Setup, changed
from engine.sim.scenario import Scenario

AXES = {"height": "height_m", "speed": "airspeed_m_s", "roll": "roll_deg", "pitch": "pitch_deg"}

_TABLE = (
    ("Mass", "mass_kg", "{:.4g} kg"),
    ("Centre of gravity", "cg_x_m", "{:z.3f} m"),
    ("Static margin", "static_margin", "{:z.1%}"),
    ("Stall speed", "stall_speed_m_s", "{:.1f} m/s"),
    ("Trim speed", "trim_speed_m_s", "{:.1f} m/s"),
    ("Trim alpha", "alpha_deg", "{:z.2f}°"),
    ("Trim pitch stick", "pitch", "{:+z.3f}"),
    ("Trim throttle", "throttle", "{:.0%}"),
    ("Outcome", "outcome", "{}"),
    ("Height at the end", "end_height_m", "{:z.1f} m"),
    ("Greatest load", "max_load_g", "{:.2f} g"),
)
_ERRORS = {
    "height_m": ("Height", " m"),
    "airspeed_m_s": ("Airspeed", " m/s"),
    "ground_speed_m_s": ("Ground speed", " m/s"),
    "roll_deg": ("Roll", "°"),
    "pitch_deg": ("Pitch", "°"),
    "p_deg_s": ("Roll rate", "°/s"),
    "q_deg_s": ("Pitch rate", "°/s"),
    "r_deg_s": ("Yaw rate", "°/s"),
}


@dataclass(frozen=True)
class Experiment:
    aircraft: str
    scenario: str
    other: str | None = None
    changes: Sequence[Change] = ()
    """To the second run, which is of `other` if there is one."""
    shared: Sequence[Change] = ()
    """To both."""
    log: Path | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    offset_s: float = 0.0
    flies_log: bool = False


@dataclass(frozen=True)
class Run:
    label: str
    setup: Setup
    figures: Figures
    reason: str | None
    """Why it has no trim."""
    trace: Trace
    """Empty if it couldn't start."""
    errors: dict[str, float]
    """The root mean square of its differences from the log."""


@dataclass(frozen=True)
class Comparison:
    runs: list[Run]
    log: FlightLog | None
    axis: str
    """The one under test."""

    def table(self) -> Iterator[list[str]]:
        """A line for each figure: its name, and its value in each run."""
        for name, key, words in _TABLE:
            values = [run.figures[key] for run in self.runs]
            if any(value is not None for value in values):
                yield [name, *("–" if value is None else words.format(value) for value in values)]
        for key, (name, unit) in _ERRORS.items():
            errors = [run.errors.get(key) for run in self.runs]
            if any(error is not None for error in errors):
                cells = ("–" if error is None else f"{error:.2f}{unit}" for error in errors)
                yield [f"{name} error", *cells]

    def remarks(self) -> Iterator[str]:
        for run in self.runs:
            if run.reason:
                yield f"{run.label} has no trim: {run.reason}."
            if run.figures["verdict"]:
                yield f"{run.label}: {run.figures['verdict']}."

    def warnings(self) -> Iterator[str]:
        """The log's own, and those about the part of it that was used."""
        if not self.log:
            return
        yield from self.log.warnings
        start_s = next(start_s for start_s, end_s in self.log.flights if end_s > 0)
        if start_s > 0.1 and start_s > self.log.flights[0][0]:
            yield f"The offset is between two flights. The next starts {start_s:.1f} s later."
        if any(run.trace and not run.errors for run in self.runs):
            yield "The log has no height, speed, angle or rate during the run, so none is compared."


def compare(experiment: Experiment) -> Comparison:
    path = experiment.log
    log = read_log(path, experiment.columns, experiment.offset_s) if path else None

    def prepared(aircraft: str, changes: Sequence[Change]) -> Setup:
        setup = Setup.load(aircraft, experiment.scenario)
        setup = following(setup, log) if log and experiment.flies_log else setup
        setup = changed(setup, [*experiment.shared, *changes])
        if setup.scenario.seconds > MAX_FLOWN_S:
            raise InputError(f"An experiment lasts {MAX_FLOWN_S} s at most. Give fewer --seconds.")
        return setup

    first = prepared(experiment.aircraft, ())
    runs = [_run(first.bundle.name, first, log)]
    if experiment.other or experiment.changes:
        second = prepared(experiment.other or experiment.aircraft, experiment.changes)
        label = second.bundle.name
        if not experiment.other:
            runs, label = [replace(runs[0], label="Before")], "After"
            second = _at_speed_of(runs[0], second)
        elif label == first.bundle.name:
            label += " (second)"
        runs.append(_run(label, second, log))
    return Comparison(runs, log, axis_under_test(first.scenario))


def axis_under_test(scenario: Scenario) -> str:
    """From the stick that moves furthest. The rudder shows in roll, and the throttle in height."""
    pitch, roll, yaw = (
        max((abs(getattr(cue, stick) or 0.0) for cue in scenario.controls), default=0.0)
        for stick in ("pitch", "roll", "yaw")
    )
    if max(pitch, roll, yaw) < 0.01:
        return "height"
    return "pitch" if pitch >= max(roll, yaw) else "roll"


def _at_speed_of(before: Run, setup: Setup) -> Setup:
    """A change moves the cruising speed too, which would hide its own effect."""
    start, speed_m_s = setup.scenario.start, before.figures["trim_speed_m_s"]
    if start.mode != "air" or start.speed_m_s or not speed_m_s:
        return setup
    matched = changed(setup, [Change("speed_m_s", "=", speed_m_s)])
    return setup if measure_trim(matched).reason else matched


def _run(label: str, setup: Setup, log: FlightLog | None) -> Run:
    trimmed, reason = measure_trim(setup)
    try:
        flown, trace = measure_flight(setup)
    except CannotFlyError as error:
        flown, trace = dict.fromkeys(FLIGHT_FIGURES) | {"outcome": "no trim"}, {}
        reason = reason or str(error).rstrip(".")
    return Run(label, setup, trimmed | flown, reason, trace, _errors(trace, log) if log else {})


def _errors(trace: Trace, log: FlightLog) -> dict[str, float]:
    """At the log's own samples, for as long as both last."""
    errors = {}
    for name in (name for name in TRACED if name in trace and name in log.trace):
        times_s, measured = log.trace["time_s"], log.trace[name]
        is_used = np.isfinite(measured) & (times_s >= 0) & (times_s <= trace["time_s"][-1])
        if is_used.any():
            is_angle = name.endswith("_deg")
            flown = np.unwrap(trace[name], period=360) if is_angle else trace[name]
            gaps = np.interp(times_s[is_used], trace["time_s"], flown) - measured[is_used]
            gaps = (gaps + 180) % 360 - 180 if is_angle else gaps
            errors[name] = float(np.sqrt(np.mean(gaps**2)))
    return errors
