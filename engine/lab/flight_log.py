"""A measured flight from a CSV file: which column is what, and in which unit."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from aircraft.text_tables import TextTable, read_table
from components.base.errors import InputError, suggest
from components.base.tables import Floats
from engine.lab.measures import Trace
from engine.lab.setups import Setup
from engine.scenario import Cue

STICKS = ("roll", "pitch", "yaw", "throttle")
MAX_FLOWN_S = 1800
_CUES_PER_S = 30
_DAY_S = 86_400

_TIME = {"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "us": 1e-6, "µs": 1e-6, "min": 60}
_LENGTH = {"m": 1, "cm": 0.01, "mm": 1e-3, "ft": 0.3048, "feet": 0.3048}
_SPEED = {"ms": 1, "mps": 1, "cms": 0.01, "fts": 0.3048, "mph": 0.44704}
_SPEED |= dict.fromkeys(("kmh", "kph"), 1 / 3.6)
_SPEED |= dict.fromkeys(("kt", "kts", "kn", "knots"), 1852 / 3600)
_ANGLE = {"deg": 1, "degrees": 1, "rad": math.degrees(1), "cdeg": 0.01}
_RATE = {"degs": 1, "dps": 1, "rads": math.degrees(1)}
_STICK = {"us": 1, "µs": 1, "pwm": 1}
# Each quantity's usual names, in small letters alone, and the factor for each of its units.
_QUANTITIES: dict[str, tuple[str, Mapping[str, float]]] = {
    "time_s": ("time t timestamp elapsed zeit", _TIME),
    "height_m": ("height alt altitude agl relalt baroalt altitudemsl höhe", _LENGTH),
    "airspeed_m_s": ("airspeed aspd ias tas trueairspeed speed", _SPEED),
    "ground_speed_m_s": ("groundspeed gspd gpsspeed spd", _SPEED),
    "roll_deg": ("roll rollangle bank phi eulerangleroll", _ANGLE),
    "pitch_deg": ("pitch pitchangle ptch theta euleranglepitch", _ANGLE),
    "p_deg_s": ("p rollrate gyrx gyrox", _RATE),
    "q_deg_s": ("q pitchrate gyry gyroy", _RATE),
    "r_deg_s": ("r yawrate gyrz gyroz", _RATE),
    "roll": ("rollstick ail aileron roll", _STICK),
    "pitch": ("pitchstick ele elevator pitch", _STICK),
    "yaw": ("yawstick rud rudder yaw", _STICK),
    "throttle": ("throttle thr", _STICK),
}
_MAPPING = re.compile(r"(-?)\s*(.+?)\s*(?:\*\s*([-+]?\d*\.?\d+(?:[eE][-+]?\d{1,2})?))?")


@dataclass(frozen=True)
class FlightLog:
    name: str
    trace: Trace
    """In the telemetry's names and units, with NaN where a cell was blank."""
    sources: dict[str, str]
    """The column that each quantity came from, and what it was multiplied by."""

    def at(self, name: str, times_s: Floats) -> Floats:
        is_known = np.isfinite(self.trace[name])
        return np.interp(times_s, self.trace["time_s"][is_known], self.trace[name][is_known])


def read_log(
    path: Path, mapping: Mapping[str, str] | None = None, offset_s: float = 0
) -> FlightLog:
    """`mapping` gives a quantity's column, as in `-Ele` or `Alt*0.3048`.

    Time 0 is `offset_s` after the first row.
    """
    table = read_table(path)
    columns = _recognised(table.names, mapping or {})
    columns |= {name: _mapped(table, name, text) for name, text in (mapping or {}).items()}
    for name, (index, factor) in columns.items():
        if math.isnan(factor):
            raise InputError(
                f"{path}: column {table.names[index]!r} has two different units. "
                f"Remove one, or give the factor, as in --column {name}={index + 1}*1."
            )
    read = {name: np.array(table.numbers(index)) * by for name, (index, by) in columns.items()}
    is_timed = np.isfinite(read.get("time_s", np.zeros(len(table.rows))))
    timed = {name: values[is_timed] for name, values in read.items()}
    trace = {name: values for name, values in timed.items() if np.isfinite(values).any()}
    if "time_s" not in trace or len(trace) < 2:
        wanted, cure = (
            ("the time", "time_s") if "time_s" not in trace else ("the flight", "height_m")
        )
        raise InputError(
            f"{path}: no column is known to hold {wanted}. Name one, as in --column {cure}=NAME. "
            f"It has: {', '.join(table.names)[:400] or 'no header, so count from 1'}."
        )
    sources = {name: _describe(table, *columns[name]) for name in trace}
    lines = np.array([line for line, _ in table.rows])[is_timed]
    trace["time_s"] = _elapsed_s(trace["time_s"], lines.tolist(), path) - offset_s
    if not trace["time_s"][-1] > 0:
        lasts_s = trace["time_s"][-1] + offset_s
        raise InputError(
            f"{path}: it lasts {lasts_s:g} s, so nothing is left after {offset_s:g} s."
        )
    _scale_sticks(trace, sources)
    return FlightLog(path.name, trace, sources)


def following(setup: Setup, log: FlightLog) -> Setup:
    """With the log's sticks for controls. An air start takes the log's speed and height."""
    sticks = [name for name in STICKS if name in log.trace]
    if not sticks:
        raise InputError(f"{log.name}: has no sticks. Name them, as in --column pitch=NAME.")
    seconds = min(float(log.trace["time_s"][-1]), MAX_FLOWN_S)
    times_s = np.arange(0, seconds, 1 / _CUES_PER_S)
    start = setup.scenario.start
    if start.mode == "air":
        for key, name in (("speed_m_s", "airspeed_m_s"), ("height_m", "height_m")):
            if name in log.trace and 1 < (first := float(log.at(name, times_s[:1])[0])) <= 1000:
                start = start.model_copy(update={key: first})
    moves = {}
    for name in sticks:
        # Each cue holds, so it takes the value in the middle of its time.
        values = log.at(name, times_s + 0.5 / _CUES_PER_S)
        trim = 0.0 if name == "throttle" else log.at(name, times_s[:1])[0]
        # A stick's whole throw covers what its trim leaves of the travel on that side.
        left = np.maximum(1 - trim * np.sign(values - trim), 0.1)
        moves[name] = ((values - trim) / left).clip(0 if name == "throttle" else -1, 1).tolist()
    cues = tuple(
        Cue.model_validate({"at_s": at_s, **dict(zip(sticks, values))})
        for at_s, *values in zip(times_s.tolist(), *moves.values())
    )
    changes = {"controls": cues, "seconds": seconds, "start": start}
    return replace(setup, scenario=setup.scenario.model_copy(update=changes))


def _words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header.replace("°", " deg "))
    return re.findall(r"[^\W_]+", spaced.lower().replace("μ", "µ"))


def _name_and_factor(header: str, units: Mapping[str, float]) -> tuple[str, float]:
    """The header without the unit that it holds, if any, and its factor: NaN if it has two."""
    words = _words(header)[:12]
    for length in (2, 1):
        for start in range(len(words) - length, 0, -1):
            if (unit := "".join(words[start : start + length])) in units:
                rest = words[:start] + words[start + length :]
                name, again = _name_and_factor(" ".join(rest), units)
                agrees = name == "".join(rest) or again == units[unit]
                return name, units[unit] if agrees else math.nan
    return "".join(words), 1.0


def _recognised(headers: list[str], mapping: Mapping[str, str]) -> dict[str, tuple[int, float]]:
    found: dict[str, tuple[int, float]] = {}
    taken = {match[2] for text in mapping.values() if (match := _MAPPING.fullmatch(text))}
    for quantity, (names, units) in _QUANTITIES.items():
        choices = [
            (names.split().index(name), index, factor)
            for index, header in enumerate(headers)
            for name, factor in [_name_and_factor(header, units)]
            if name in names.split() and header not in taken
        ]
        if choices and quantity not in mapping:
            # Of `roll` and `roll_deg`, the one with a unit is the angle.
            _, index, factor = min(choices, key=lambda c: (c[0], -len(_words(headers[c[1]]))))
            is_forward_up = headers[index] == "Ele"  # as EdgeTX and OpenTX log the stick
            found[quantity] = index, -factor if is_forward_up else factor
            taken.add(headers[index])
    if "yaw" in found and "roll" not in found and headers[found["yaw"][0]].lower() == "yaw":
        del found["yaw"]  # beside angles, it is a heading
    return found


def _mapped(table: TextTable, quantity: str, text: str) -> tuple[int, float]:
    if quantity not in _QUANTITIES:
        raise InputError(f"--column: {quantity!r} is not known. {suggest(quantity, _QUANTITIES)}")
    match = _MAPPING.fullmatch(text.strip())
    minus, name, factor = match.groups() if match else ("", "", None)
    names = [header.casefold() for header in table.names]
    sign = -1 if minus else 1
    if name.casefold() in names:
        index = names.index(name.casefold())
    elif name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(table.rows[0][1]):
        index = int(name) - 1
    else:
        raise InputError(f"{table.path}: has no column {name!r}. {suggest(name, table.names)}")
    header = table.names[index] if index < len(names) else ""
    usual = _name_and_factor(header, _QUANTITIES[quantity][1])[1]
    return index, sign * (float(factor) if factor else usual)


def _describe(table: TextTable, index: int, factor: float) -> str:
    name = table.names[index] if index < len(table.names) else f"column {index + 1}"
    return name if factor == 1 else f"{name} × {factor:.4g}"


def _elapsed_s(times_s: Floats, lines: list[int], path: Path) -> Floats:
    gaps_s = np.diff(times_s, prepend=times_s[0])
    times_s = times_s + _DAY_S * np.cumsum((gaps_s < 600 - _DAY_S) & (gaps_s > -_DAY_S))  # midnight
    if len(back := np.flatnonzero(np.diff(times_s) < 0)):
        raise InputError(
            f"{path}: line {lines[back[0] + 1]}: the time goes backwards. "
            "Keep one flight in the file, in order of time."
        )
    elapsed_s: Floats = times_s - times_s[0]
    return elapsed_s


def _scale_sticks(trace: Trace, sources: dict[str, str]) -> None:
    """To -1..1 and 0..1, from pulse widths, per cent or a radio's ±1024, judged by them all."""
    sticks = [name for name in STICKS if name in trace]
    sizes = np.abs(np.concatenate([[math.nan], *(trace[name] for name in sticks)]))
    if not sticks or np.nanmax(sizes) <= 1.5:
        half, centre, words = 1.0, 0.0, ""
    elif np.nanmin(sizes) >= 800 and np.nanmax(sizes) > 1100:
        half, centre, words = 500.0, 1500.0, ", as pulse widths"
    else:
        half, centre = (100.0 if np.nanmax(sizes) <= 150 else 1024.0), 0.0
        words = f", out of {half:g}"
    for name in sticks:
        values = (trace[name] - math.copysign(centre, np.nanmax(trace[name]))) / half
        is_centred = name == "throttle" and (centre or half > 100 or np.nanmin(values) < -0.05)
        trace[name] = (values + 1) / 2 if is_centred else values
        sources[name] += words
