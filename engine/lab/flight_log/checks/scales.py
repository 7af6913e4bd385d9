"""Sizes that a model's flight can't have, and so point to another unit."""

import numpy as np

from engine.lab.flight_log.checks.correlation import rate
from engine.lab.flight_log.headers import GPS_HEIGHTS, RADIAN_DEG, is_among, parse_header
from engine.lab.flight_log.parsed_log import ParsedLog, known, largest

_ANGLES = {"roll_deg": 360, "pitch_deg": 180}
_GYROS = ("p_deg_s", "q_deg_s", "r_deg_s")
_MOST_GYRO_DEG_S = 2100
_GYRO_COUNT_DEG_S = 1 / 16.4  # of the usual gyros, at their range of 2,000°/s
_MOST_SPEED_M_S = 340
_SEA_LEVEL_DOUBT_M = 20
_WALKING_M_S = 1.5


def check_scales(log: ParsedLog) -> None:
    if log.kind == "propwash":
        return
    free = {name for name, column in log.columns.items() if not column.has_factor}
    sizes = {name: _usual_size(log, name) for name in log.columns if name in free}
    angles = [name for name in _ANGLES if name in sizes]
    if any(sizes[name] > _ANGLES[name] for name in angles):
        _doubt(log, angles, "is too large for degrees", "tenths of a degree", 0.1)
    elif angles and all(sizes[name] < 3.2 and _is_bare(log, name) for name in angles):
        _doubt(log, angles, "has no unit and is taken as degrees", "radians", RADIAN_DEG)
    gyros = [name for name in _GYROS if name in sizes]
    if any(sizes[name] > _MOST_GYRO_DEG_S for name in gyros):
        _doubt(log, gyros, "is too large for °/s", "a gyro's raw counts", _GYRO_COUNT_DEG_S)
    elif gyros and all(sizes[name] < 7 and _is_bare(log, name) for name in gyros):
        _doubt(log, gyros, "has no unit and is taken as °/s", "rad/s", RADIAN_DEG)
    for name in ("airspeed_m_s", "ground_speed_m_s"):
        if sizes.get(name, 0) > _MOST_SPEED_M_S and _is_bare(log, name):
            _doubt(log, [name], "has no unit and is large for m/s", "cm/s", 0.01)
    if "height_m" in sizes:
        climbs_m_s = known(np.abs(rate(log.times_s, log.values("height_m"), 2)))
        if _is_bare(log, "height_m") and np.percentile(climbs_m_s, 75) > 50:
            _doubt(log, ["height_m"], "has no unit and changes fast for metres", "cm", 0.01)
        _check_datum(log)


def _usual_size(log: ParsedLog, quantity: str) -> float:
    """But for a spike or two."""
    return float(np.percentile(np.abs(known(log.values(quantity))), 99.5))


def _is_bare(log: ParsedLog, quantity: str) -> bool:
    return log.kind == "table" and not log.columns[quantity].has_unit


def _doubt(log: ParsedLog, quantities: list[str], finding: str, unit: str, factor: float) -> None:
    most = max(quantities, key=lambda name: largest(log.values(name)))
    if size := largest(log.values(most)):
        cures = (log.cure(name, factor=factor * log.columns[name].factor) for name in quantities)
        log.warnings.append(
            f"{log.label(most)}, which reaches {size:.4g}, {finding}. "
            f"For {unit}, give {' '.join(cures)}."
        )


def _check_datum(log: ParsedLog) -> None:
    """A run's height is above the field, but a GPS's is often above the sea."""
    column, heights_m = log.columns["height_m"], log.values("height_m")
    row = int(np.argmax(np.abs(heights_m) > 0))  # it is blank or 0 until there is a fix
    if not abs(first_m := float(heights_m[row])) > _SEA_LEVEL_DOUBT_M:
        return
    label = log.label("height_m")
    is_gps = is_among(parse_header(log.header(column.index), "height_m").name, GPS_HEIGHTS)
    is_still = _is_under(log, "ground_speed_m_s", row, _WALKING_M_S)
    if is_gps and is_still and _is_under(log, "throttle", row, 0.1) and not column.is_named:
        log.warnings.append(
            f"{label} is {first_m:.0f} m while the model is still parked, so that is taken off. "
            f"To read it as it was logged, give {log.cure('height_m', offset=None)}."
        )
        log.change("height_m", offset=-first_m)
    elif is_gps or is_still:
        log.warnings.append(
            f"{label} starts at {first_m:.0f} m, so it may be above sea level. "
            f"For the height above its start, give {log.cure('height_m', offset=-first_m)}."
        )


def _is_under(log: ParsedLog, quantity: str, row: int, most: float) -> bool:
    return quantity in log.columns and bool(log.values(quantity)[row] < most)
