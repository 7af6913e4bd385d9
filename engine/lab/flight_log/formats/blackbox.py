"""Betaflight's and INAV's blackbox, as `blackbox_decode` and the Blackbox Explorer write it.

The units are from the source of those two programs. The axes are forward, left and up, so pitch is
positive nose down and yaw to the left, for the sticks' commands as well as the gyros.
"""

import math
import re
from dataclasses import replace

import numpy as np

from aircraft.text_tables import TextTable, parse_number
from components.base.math.scalars import GRAVITY_M_S2
from engine.lab.flight_log.formats.attitude import euler_deg
from engine.lab.flight_log.headers import RADIAN_DEG, parse_header
from engine.lab.flight_log.parsed_log import Column, ParsedLog, Travel, largest

# Each quantity's fields, the best first: the name, and the factor if the header has no unit.
_FIELDS: dict[str, dict[str, float]] = {
    "time_s": {"time": 1e-6},
    "height_m": {"baroalt": 0.01, "navpos[2]": 0.01, "gps_altitude": 0.1},
    "airspeed_m_s": {"airspeed": 0.01},
    "ground_speed_m_s": {"gps_speed": 0.01},
    "roll_deg": {"attitude[0]": 0.1, "quaternion roll": 1, "roll": 1, "heading[0]": RADIAN_DEG},
    "pitch_deg": {
        "attitude[1]": -0.1,
        "quaternion pitch": -1,
        "pitch": -1,
        "heading[1]": -RADIAN_DEG,
    },
    "p_deg_s": {"gyroadc[0]": 1, "gyrodata[0]": 1, "gyrounfilt[0]": 1, "gyroraw[0]": 1},
    "q_deg_s": {"gyroadc[1]": -1, "gyrodata[1]": -1, "gyrounfilt[1]": -1, "gyroraw[1]": -1},
    "r_deg_s": {"gyroadc[2]": -1, "gyrodata[2]": -1, "gyrounfilt[2]": -1, "gyroraw[2]": -1},
    "roll": {"rccommand[0]": 1, "rcdata[0]": 1},
    "pitch": {"rccommand[1]": -1, "rcdata[1]": -1},
    "yaw": {"rccommand[2]": -1, "rcdata[2]": 1},
    "throttle": {"rccommand[3]": 1, "rcdata[3]": 1},
    "ax_m_s2": {"accsmooth[0]": 1},
    "ay_m_s2": {"accsmooth[1]": -1},
    "az_m_s2": {"accsmooth[2]": -1},
}
_MARK = re.compile(r"loopiteration|(?:gyroadc|rccommand|gps_coord)\[\d\]")
_PULSES = Travel(1000, 2000, "from 1000 to 2000")
_COMMAND = Travel(-500, 500, "out of 500")


def recognises(table: TextTable) -> bool:
    return any(map(_MARK.fullmatch, _fields(table)))


def candidates(log: ParsedLog, quantity: str) -> list[Column]:
    fields = _fields(log.table)
    return [
        scaled(log, quantity, Column(fields.index(name), -1 if factor < 0 else 1))
        for name, factor in _FIELDS.get(quantity, {}).items()
        if name in fields
    ]


def scaled(log: ParsedLog, quantity: str, column: Column) -> Column:
    """In the unit of its field, even if that is another axis's."""
    header = log.header(column.index)
    field, parsed = _field(header), parse_header(header, quantity)
    factor = next((abs(each[field]) for each in _FIELDS.values() if field in each), None)
    if parsed.unit:
        factor = parsed.factor
    elif factor is None:
        return column
    elif field == "gps_altitude" and "gps_fixtype" in _fields(log.table):
        factor = 1  # INAV's
    elif field.startswith(("gyroadc", "gyrodata", "gyrounfilt")):
        factor = _gyro_count_deg_s(log.table)
    elif field.startswith("accsmooth"):
        factor = GRAVITY_M_S2 / _counts_in_g(log)
    if field.startswith(("gyroadc", "gyrounfilt", "rccommand")) and _is_in_tenths(log):
        factor /= 10
    travel = None
    if field.startswith(("rccommand", "rcdata")):
        travel = _PULSES if field == "rccommand[3]" or field.startswith("rcdata") else _COMMAND
    return replace(column, factor=factor, travel=travel, has_unit=True)


def unwrap_throttle(log: ParsedLog) -> None:
    """The Explorer adds 2**32 to the throttle of Betaflight 3 when it is under `minthrottle`."""
    if "rccommand[3]" in (fields := _fields(log.table)):
        numbers = log.numbers_or_blanks(fields.index("rccommand[3]"))
        numbers[numbers >= 2**32] -= 2**32


def add_attitude(log: ParsedLog) -> None:
    """Betaflight logs it as the vector part of a unit quaternion, out of 32,767."""
    fields, parts = _fields(log.table), [f"imuquaternion[{axis}]" for axis in range(3)]
    if set(parts) <= set(fields):
        x, y, z = (log.numbers(fields.index(part)) / 32_767 for part in parts)
        w = np.sqrt((1 - x**2 - y**2 - z**2).clip(0))
        roll_deg, pitch_deg, _ = euler_deg(w, x, y, z)
        log.add_column("quaternion roll", roll_deg)
        log.add_column("quaternion pitch", pitch_deg)


def blank_before_fix(log: ParsedLog) -> None:
    """`--merge-gps` writes zeros until the first of the GPS's frames."""
    fields = _fields(log.table)
    if "gps_numsat" not in fields:
        return
    is_unfixed = log.numbers_or_blanks(fields.index("gps_numsat")) == 0
    for column in log.columns.values():
        if _field(log.header(column.index)).startswith("gps_"):
            numbers = log.numbers(column.index)
            if largest(numbers):
                numbers[is_unfixed & (numbers == 0)] = math.nan


def warn_of_estimates(log: ParsedLog) -> None:
    fields = _fields(log.table)
    used = {
        _field(log.header(column.index)): quantity
        for quantity, column in log.columns.items()
        if not column.is_named
    }
    if used.keys() & {"roll", "heading[0]"}:
        log.warnings.append(
            "Roll and pitch weren't logged, but estimated by the program that wrote the CSV file. "
            "They drift in hard flying, so trust the rates."
        )
    is_recent = "gps_fixtype" in fields or "setpoint[0]" in fields
    if "gps_altitude" in used and not is_recent:
        log.warnings.append(
            f"{log.label('height_m')} is taken as decimetres, as Betaflight logs it from "
            f"version 4 on. For centimetres, give {log.cure('height_m', factor=0.01)}, and "
            f"for metres, {log.cure('height_m', factor=1)}."
        )


def _field(header: str) -> str:
    return header.partition("(")[0].strip().lower()


def _fields(table: TextTable) -> list[str]:
    return [_field(header) for header in table.names]


def _setting(table: TextTable, name: str) -> float | None:
    """From the lines that the Explorer puts above the header."""
    return next((parse_number(cells[1]) for cells in table.preamble if cells[0] == name), None)


def _gyro_count_deg_s(table: TextTable) -> float:
    radians_per_us = _setting(table, "gyroScale") or 0
    if not 0 < radians_per_us < 1e-6:
        return 1.0
    return float(f"{math.degrees(radians_per_us * 1e6):.6g}")


def _counts_in_g(log: ParsedLog) -> float:
    """`blackbox_decode` doesn't say. It is a power of two, and a log starts on the ground."""
    fields = _fields(log.table)
    axes = (i for i, field in enumerate(fields) if field.startswith("accsmooth"))
    size = math.hypot(*(np.nan_to_num(log.numbers_or_blanks(i)[:50]).mean() for i in axes))
    return _setting(log.table, "acc_1G") or 2.0 ** round(math.log2(max(size, 1)))


def _is_in_tenths(log: ParsedLog) -> bool:
    """As with `blackbox_high_resolution`, which `blackbox_decode` neither shows nor undoes."""
    fields = _fields(log.table)
    if _setting(log.table, "blackbox_high_resolution"):
        return True
    return (
        "rccommand[3]" in fields
        and largest(log.numbers_or_blanks(fields.index("rccommand[3]"))[:100]) > 5000
    )
