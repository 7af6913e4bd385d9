"""A static test of a motor and its propeller, as RCbenchmark's stands log it."""

import re

import numpy as np

from aircraft.importing.result import Imported
from aircraft.importing.source import Source
from aircraft.text_tables import TextTable, read_table
from components.base.scalars import GRAVITY_M_S2
from components.base.tables import Floats

_CLOSED_US, _OPEN_US = 1000.0, 2000.0
_GRAM_N, _POUND_N = GRAVITY_M_S2 / 1000, 4.4482216
_UNITS = {
    "ESC signal": {"µs": 1.0},
    "Thrust": {"n": 1.0, "gf": _GRAM_N, "g": _GRAM_N, "kgf": GRAVITY_M_S2, "kg": GRAVITY_M_S2}
    | {"lbf": _POUND_N, "lb": _POUND_N, "ozf": _POUND_N / 16, "oz": _POUND_N / 16},
    "Voltage": {"v": 1.0, "mv": 1e-3},
    "Current": {"a": 1.0, "ma": 1e-3},
}
_HEADER = re.compile(r"esc[ _](?:signal|throttle).{0,999}thrust|thrust.{0,999}esc[ _]signal", re.I)


def recognises(source: Source) -> bool:
    return bool(_HEADER.search(source.text[:20_000]))


def read(source: Source) -> Imported:
    table = read_table(source.path)
    rows = np.column_stack([_column(source, table, name) for name in _UNITS])
    warnings = [
        "The test holds only with its own propeller, which the file doesn't name. Give that to "
        "the same entity.",
        f"Throttle is taken to run from {_CLOSED_US:.0f} to {_OPEN_US:.0f} µs. Speed and torque "
        "are dropped.",
    ]
    if not (is_whole := np.isfinite(rows).all(axis=1)).all():
        warnings.append(f"Rows with blank cells are dropped: {np.sum(~is_whole)}.")
    signals_us, thrusts_n, volts, currents_a = rows[is_whole].T
    if not len(volts) or signals_us.max() <= _CLOSED_US or signals_us.max() > 2500:
        raise source.error("has no row with an ESC signal from 1000 to 2000 µs. Log it as PWM.")
    if -thrusts_n.min() > thrusts_n.max():
        warnings.append("Thrust is negative, as a pusher's is, so its sign is changed.")
        thrusts_n = -thrusts_n
    throttles = ((signals_us - _CLOSED_US) / (_OPEN_US - _CLOSED_US)).clip(0, 1)
    readings = np.column_stack([throttles * volts, thrusts_n, currents_a * volts])
    steps = throttles.round(2)
    means = np.array([readings[steps == step].mean(axis=0) for step in np.unique(steps) if step])
    points = _rising(means, warnings)
    if not points:
        raise source.error("has no row with thrust, voltage and current. Check the stand's wiring.")
    top_v = points[-1][0]
    warnings.append(
        f"The supply ran from {volts.max():.1f} to {volts.min():.1f} V. Rows are restated for a "
        f"steady {top_v:.1f} V, the most that the motor got."
    )
    stand = [[motor_v / top_v, thrust_n, power_w / top_v] for motor_v, thrust_n, power_w in points]
    return Imported("motor", {"stand": {"volts": top_v, "points": stand}}, warnings)


def _column(source: Source, table: TextTable, name: str) -> Floats:
    pattern = re.compile(
        rf"{name.replace(' signal', '[ _](?:signal|throttle)')}[ _]*(?:[(\[](.*)[)\]])?", re.I
    )
    for index, heading in enumerate(table.names):
        if match := pattern.fullmatch(heading):
            unit = (match[1] or "").lower().strip()
            # The micro sign seldom survives a change of encoding.
            scale = 1.0 if name == "ESC signal" and "%" not in unit else _UNITS[name].get(unit)
            if scale is None:
                units = ", ".join(_UNITS[name])
                raise source.error(
                    f"the unit of {heading!r} should be one of {units}, in brackets."
                )
            return np.array([number * scale for number in table.numbers(index)])
    raise source.error(f"has no column {name!r}. It needs {', '.join(_UNITS)}.")


def _rising(means: Floats, warnings: list[str]) -> list[list[float]]:
    """A supply that reaches its limit gives the motor less at more throttle."""
    points: list[list[float]] = []
    for row in means.tolist():
        if min(row) > 0 and (not points or (row[0] > points[-1][0] and row[1] > points[-1][1])):
            points.append(row)
    if dropped := len(means) - len(points):
        warnings.append(f"Steps at which thrust did not rise are dropped: {dropped}.")
    return points
