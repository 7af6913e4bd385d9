"""ArduPilot's on-board log, through pymavlink. The meanings are from ArduPilot's source."""

import mmap
import os
import re
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from engine.lab.flight_log.formats.messages import Messages, Series, joined, mean_of, reading
from engine.lab.flight_log.headers import MOTORS, RADIAN_DEG, STICKS
from systems.world.atmosphere import SEA_LEVEL, SEA_LEVEL_PA

_RECIPES = {
    "height_m": ("POS.RelHomeAlt BARO.Alt", 1.0),
    "ground_speed_m_s": ("GPS.Spd", 1.0),
    "roll_deg": ("ANG.Roll ATT.Roll", 1.0),
    "pitch_deg": ("ANG.Pitch ATT.Pitch", 1.0),
    "yaw_deg": ("ANG.Yaw ATT.Yaw", 1.0),
    "p_deg_s": ("IMU.GyrX", RADIAN_DEG),
    "q_deg_s": ("IMU.GyrY", RADIAN_DEG),
    "r_deg_s": ("IMU.GyrZ", RADIAN_DEG),
    "ax_m_s2": ("IMU.AccX", 1.0),
    "ay_m_s2": ("IMU.AccY", 1.0),
    "az_m_s2": ("IMU.AccZ", 1.0),
    "north_m_s": ("XKF1.VN NKF1.VN", 1.0),
    "east_m_s": ("XKF1.VE NKF1.VE", 1.0),
    "climb_m_s": ("XKF1.VD NKF1.VD", -1.0),
    "voltage_v": ("BAT.Volt CURR.Volt", 1.0),
}
_MESSAGES = {"ARSP", "RCIN", "RCOU", "RCO2"} | {
    name.partition(".")[0] for names, _ in _RECIPES.values() for name in names.split()
}
# By SERVOn_FUNCTION: each output's surfaces, and the way that they move for more of it.
_SURFACES = {
    "roll_output": {4: 1, 24: 1, 25: 1, 77: -1, 78: 1},
    "pitch_output": {19: 1, 77: 1, 78: 1, 79: 1, 80: 1},
    "yaw_output": {21: 1, 79: 1, 80: -1},
}
_ONE_WAY = {"throttle_output": (70, 73, 74), "flaps": (2, 3)}
_FIRST_MOTOR = 33
# The format of a message with no length, which pymavlink would read for ever.
_ENDLESS = re.compile(rb"\xa3\x95\x80.\x00(?:[A-Z][A-Z0-9]..[A-Za-z]|.{84}\xa3\x95)", re.DOTALL)
_DENSITY_EXPONENT = 0.8097  # of the pressure, in the standard atmosphere


def read(path: Path, wanted: Collection[str]) -> tuple[Messages, dict[str, Series]]:
    """`wanted` are more kinds of message to keep, in small letters."""
    log = Messages()
    with reading(path, "an ArduPilot log", "ardupilot", log.warnings):
        _collect(path, wanted, log)
    found = log.found(_RECIPES) | dict(_air(log)) | dict(_sticks(log)) | dict(_outputs(log))
    return log, found


def _collect(path: Path, wanted: Collection[str], log: Messages) -> None:
    """Of several sensors or filters of one kind, the first."""
    from pymavlink import DFReader

    os.environ["PYMAVLINK_FAST_INDEX"] = "0"  # the fast one ends the process at a damaged record
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        is_text = data[:3] == b"FMT"
        if _ENDLESS.search(data):
            raise ValueError("a kind of message has no length")
    opened = DFReader.DFReader_text if is_text else DFReader.DFReader_binary
    numbers: dict[str, array[float]] = defaultdict(lambda: array("d"))
    with closing(opened(str(path), zero_time_base=True)) as reader:
        columns = {
            kind.name: [c for c, code in zip(kind.columns, kind.format) if code not in "nNZa"]
            for kind in reader.formats.values()
            if (kind.name in _MESSAGES or kind.name.lower() in wanted) and "TimeUS" in kind.columns
        }
        kinds = {*columns, "PARM"}
        while message := reader.recv_match(type=kinds):
            kind, instance = message.get_type(), message.fmt.instance_field
            if kind in columns and not (instance and getattr(message, instance)):
                numbers[kind].extend([getattr(message, column) for column in columns[kind]])
        log.parameters = dict(reader.params)
    for kind, flat in numbers.items():
        by_name = dict(zip(columns[kind], np.reshape(flat, (-1, len(columns[kind]))).T))
        for name, values in by_name.items():
            log.add(f"{kind}.{name}", by_name["TimeUS"] / 1e6, values)


def _air(log: Messages) -> Iterator[tuple[str, Series]]:
    """Its thermometer is warmed by the board, so the day is taken to be a standard one."""
    pitot, barometer = log.first("ARSP.Airspeed"), log.first("BARO.Press")
    if barometer:
        share = joined(lambda pa: (pa.clip(1) / SEA_LEVEL_PA) ** _DENSITY_EXPONENT, barometer)
        yield "density_kg_m3", share._replace(values=share.values * SEA_LEVEL.density_kg_m3)
        pitot = pitot and joined(lambda indicated, thin: indicated / np.sqrt(thin), pitot, share)
    if pitot:
        yield "airspeed_m_s", pitot


def _sticks(log: Messages) -> Iterator[tuple[str, Series]]:
    for usual, stick in enumerate(("roll", "pitch", "throttle", "yaw"), 1):
        number = f"{log.parameters.get(f'RCMAP_{stick.upper()}', usual):.0f}"
        pulses = log.first(f"RCIN.C{number}")
        if pulses and (share := _share(log, pulses, f"RC{number}", stick == STICKS[-1])):
            yield stick, share


def _outputs(log: Messages) -> Iterator[tuple[str, Series]]:
    servos = [
        (log.parameters.get(f"SERVO{number}_FUNCTION"), f"SERVO{number}", pulses)
        for number in range(1, 19)
        if (pulses := log.first(f"RCOU.C{number}", f"RCO2.C{number}"))
    ]

    def shares(function: int, is_one_way: bool, limits: str = "") -> list[Series]:
        own = ((pulses, limits or name) for job, name, pulses in servos if job == function)
        return list(filter(None, (_share(log, *each, is_one_way) for each in own)))

    for quantity, ways in _SURFACES.items():
        parts = [part.scaled(way) for job, way in ways.items() for part in shares(job, False)]
        if parts:
            yield quantity, mean_of(parts)
    for quantity, functions in _ONE_WAY.items():
        if parts := [part for function in functions for part in shares(function, True)]:
            yield quantity, mean_of(parts)
    limits = next((n for n in ("MOT_PWM", "Q_M_PWM") if log.parameters.get(f"{n}_MAX")), "")
    for function, motor in enumerate(MOTORS, _FIRST_MOTOR):
        if parts := shares(function, True, limits):
            yield motor, parts[0]


def _share(log: Messages, pulses: Series, name: str, is_one_way: bool) -> Series | None:
    """Of its travel, by the parameters that start with `name`. A pulse of 0 is no signal."""
    low, trim, high, is_reversed = (
        log.parameters.get(f"{name}_{key}", usual)
        for key, usual in (("MIN", 1000), ("TRIM", 1500), ("MAX", 2000), ("REVERSED", 0))
    )
    if not (high > low and (is_live := pulses.values > 500).any()):
        return None
    rest = (high if is_reversed else low) if is_one_way else trim
    travel = (high - low) * (1 if is_one_way else 0.5) * (-1 if is_reversed else 1)
    return Series(pulses.times_s[is_live], (pulses.values[is_live] - rest) / travel, pulses.source)
