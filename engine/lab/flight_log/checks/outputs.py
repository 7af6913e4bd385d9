"""The scale of what an autopilot sent to its servos and motors."""

import numpy as np

from engine.lab.flight_log.headers import ONE_WAY, SHARES, STICKS, parse_header
from engine.lab.flight_log.parsed_log import ParsedLog, known

_DSHOT_OFF, _DSHOT_FULL = 48, 2047
_OVERRUN = 1.5


def settle_outputs(log: ParsedLog) -> None:
    """As shares of their travel. One whose scale can't be told is left out, with a warning."""
    for quantity in [name for name in SHARES if name in log.columns and name not in STICKS]:
        column = log.columns[quantity]
        if column.has_factor:
            continue
        numbers = known(log.numbers(column.index))
        unit = parse_header(log.header(column.index), quantity).unit
        is_one_way, size = quantity in ONE_WAY, float(np.abs(numbers).max())
        if log.kind == "blackbox" and numbers.min() < 900:
            low, high = _DSHOT_OFF, _DSHOT_FULL
        elif unit == "percent" or size <= _OVERRUN:
            high = 100 if unit == "percent" else 1
            low = 0 if is_one_way else -high
        elif np.median(numbers) > 800 and size < 2500:
            low, high = 1000, 2000
        else:
            if log.kind != "radio":  # which logs a slider of any name
                log.warnings.append(
                    f"{log.label(quantity)} reaches {size:g}, which fits no usual scale, so it is "
                    f"left out. Give a factor, as in {log.cure(quantity, factor=1 / size)}."
                )
            del log.columns[quantity]
            continue
        factor = (1 if is_one_way else 2) / (high - low)
        offset = 0.5 * is_one_way - column.sign * factor * (low + high) / 2
        log.change(quantity, factor=factor, offset=round(offset, 9) or None)
