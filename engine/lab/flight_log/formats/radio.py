"""The logs that EdgeTX, OpenTX and Ethos write: the date, the time, the sensors, then the sticks.

The first two are described from `radio/src/logs.cpp` in their source, and Ethos from its logs.
"""

import re
from dataclasses import replace

import numpy as np

from aircraft.text_tables import TextTable
from engine.lab.flight_log.headers import STICKS, columns_called, is_among, plain
from engine.lab.flight_log.parsed_log import Column, ParsedLog, known, largest, listed

# In the order in which every radio logs them, with their names in the radios' other languages.
_STICK_NAMES = {
    "yaw": "rud rudder sr sei seite seitenruder dir direction dérive timone sk smě sid rod lem",
    "pitch": "ele elevator hr höh höhe höhenruder prf prof profondeur sw výš høj hjd pfd",
    "throttle": "thr throttle gas gaz mot motor motore pln",
    "roll": "ail aileron ailerons qr que quer querruder ale alettoni lot kři kræ ske",
}
# Flight modes that Betaflight or INAV sends, and ArduPilot doesn't.
_NOSE_DOWN_MODES = {"AIR", "ANGL", "HOR", "ERR", "FS", "WAIT", "HRST", "CRUZ"}
_TICK_S = 0.01  # of a radio that has no clock


def recognises(table: TextTable) -> bool:
    names = [plain(name) for name in table.names]
    if "lsw" in names or "txbatv" in names:
        return True
    has_sensors = any(re.fullmatch(r"(ptch|rssi|1rss|rxbt|gspd|vspd)\w{0,4}", n) for n in names)
    return {"date", "time"} <= set(names) and (has_sensors or _first_stick(table) is not None)


def rejoined(table: TextTable) -> TextTable:
    """Ethos has written bare commas inside a name, as in "RSSI 2,4G", and inside a position."""
    names: list[str] = []
    for name in table.names:
        if names and names[-1].endswith(" 2") and name.upper().startswith("4G"):
            names[-1] += f".{name}"
        else:
            names.append(name)
    if "GPS" in names:
        at = names.index("GPS")
        for _, cells in table.rows:
            position = " ".join(cells[at : at + 2])
            if len(cells) == len(names) + 1 and re.fullmatch(r"(-?\d+\.\d{5,} ?){2}", position):
                cells[at : at + 2] = [position]
    return replace(table, names=names)


def counts_ticks(table: TextTable) -> bool:
    return table.names[0] == "Time" and table.rows[0][1][0].isdecimal()


def in_ticks(column: Column) -> Column:
    return replace(column, factor=_TICK_S, has_unit=True)


def sends_nose_down(table: TextTable) -> bool:
    """Whether the flight modes are those of a firmware whose pitch is positive nose down."""
    if "FM" not in table.names:
        return False
    at = table.names.index("FM")
    modes = {cell.strip("!*?") for _, cells in table.rows for cell in cells[at : at + 1]}
    return bool(modes & _NOSE_DOWN_MODES)


def stick_sign(quantity: str, header: str) -> int:
    """A radio logs forward stick as positive, and that is nose down."""
    return -1 if quantity == "pitch" and is_among(plain(header), "ele elevator") else 1


def sticks_by_place(log: ParsedLog) -> dict[str, Column]:
    """Those that have no English name, found from their places beside the others."""
    table = log.table
    if (first := _first_stick(table)) is None:
        return {}
    english = {stick: columns_called(stick, table.names) for stick in STICKS}
    found = {}
    for index, (stick, names) in enumerate(_STICK_NAMES.items(), first):
        is_called = is_among(plain(table.names[index]), names)
        is_free = not english[stick] and not any(index in each for each in english.values())
        if is_called or (is_free and log.kind == "radio"):
            found[stick] = Column(index, -1 if stick == "pitch" else 1)
    return found


def warn_of_renamed_sticks(log: ParsedLog) -> None:
    for stick, names in _STICK_NAMES.items():
        if (column := log.columns.get(stick)) and not column.is_named:
            header = log.header(column.index)
            if not is_among(plain(header), names) and not columns_called(stick, [header]):
                log.warnings.append(
                    f"{log.label(stick)} is taken as the {stick} stick, from its place beside "
                    f"the others. If it isn't, name that one, as in --column {stick}=NAME."
                )


def blank_lost_telemetry(log: ParsedLog) -> None:
    """EdgeTX logs every sensor as 0 while nothing is received."""
    if (link := log.witness("link")) is None:
        return
    is_blanked = np.zeros(len(link), bool)
    for quantity, column in log.columns.items():
        numbers = log.numbers(column.index)
        if quantity not in (*STICKS, "time_s") and largest(numbers):
            is_lost = (link == 0) & (numbers == 0)
            numbers[is_lost] = np.nan
            is_blanked |= is_lost
    if is_blanked.any():
        log.warnings.append(
            f"No telemetry was received in {is_blanked.sum():,} rows, from "
            f"{log.times_s[is_blanked][0]:.1f} s on. The sensors' zeros there are left out."
        )


def warn_of_idle_sensors(log: ParsedLog) -> None:
    idle = [
        log.label(quantity)
        for quantity, column in log.columns.items()
        if quantity not in (*STICKS, "time_s") and not known(log.numbers(column.index)).any()
    ]
    if idle:
        log.warnings.append(f"Only zeros are in {listed(idle)}, as when a sensor is not connected.")


def _first_stick(table: TextTable) -> int | None:
    """Where four columns with no unit start, of which two or more are named as those sticks."""
    scores = {
        first: sum(map(is_among, map(plain, four), _STICK_NAMES.values()))
        for first in range(len(table.names) - 3)
        for four in [table.names[first : first + 4]]
        if all(name and "(" not in name for name in four)
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] >= 2 else None
