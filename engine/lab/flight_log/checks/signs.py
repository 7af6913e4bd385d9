"""Each sign that the format leaves open, checked against the rest of the flight."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.lab.flight_log.checks.correlation import correlation, rate, unwrapped, verdict
from engine.lab.flight_log.checks.timestamps import usual_step
from engine.lab.flight_log.formats.radio import sends_nose_down
from engine.lab.flight_log.parsed_log import ParsedLog, largest, listed, spread

if TYPE_CHECKING:
    from components.base.tables import Floats

_LEAST_SWING_DEG = 3.0
_ANSWER_S = 0.5  # in which a model answers its stick, and the telemetry brings that back
_AXES = (("roll", "roll_deg", "p_deg_s"), ("pitch", "pitch_deg", "q_deg_s"))


def check_signs(log: ParsedLog) -> None:
    if log.kind in ("radio", "table"):
        for stick, angle, gyro in _AXES:
            is_sure = angle in log.columns and _check_angle(log, stick, angle)
            if gyro in log.columns and is_sure:
                _check_gyro(log, angle, gyro)
            if stick in log.columns and is_sure and _stick_verdict(log, stick, angle) < 0:
                _warn(log, stick, f"the change of {log.label(angle)}")
    if "throttle" in log.columns:
        current = log.witness("current_a")
        if current is not None and correlation(log.values("throttle"), current) < -0.5:
            _warn(log, "throttle", "the current")


def _warn(log: ParsedLog, quantity: str, opposed: str) -> None:
    log.warnings.append(
        f"As {quantity}, {log.label(quantity)} opposes {opposed}, so its sign may be wrong. "
        f"To reverse it, give {log.reversal(quantity)}."
    )


def _check_angle(log: ParsedLog, stick: str, angle: str) -> bool:
    """Whether its sign can be relied on. Flight controllers differ in what they send a radio."""
    if not (swing_deg := spread(log.values(angle))):
        return False
    verdicts = _angle_verdicts(log, stick, angle) if swing_deg > _LEAST_SWING_DEG else {}
    opposed = listed([name for name, found in verdicts.items() if found < 0])
    is_supported = 1 in verdicts.values()
    is_open = log.kind == "radio" and not log.columns[angle].is_named
    is_usual = stick == "pitch" and is_open and sends_nose_down(log.table)
    if (opposed or is_usual) and is_open and not is_supported:
        reason = f"opposes {opposed}" if opposed else "is from Betaflight or INAV, by the modes"
        log.warnings.append(
            f"{log.label(angle)} {reason}, so it is reversed. To read it as it was "
            f"logged, give {log.cure(angle)}."
        )
        log.change(angle, sign=-1)
        return True
    if is_supported and verdicts.get("the stick") == -1:
        return True  # it is the stick that is in doubt
    if opposed:
        _warn(log, angle, opposed)
    elif is_open and not is_supported and stick == "pitch":
        log.warnings.append(
            f"Nothing in this log shows the sign of {log.label(angle)}, so it is taken as "
            "positive nose up. Betaflight and INAV send nose down as positive: for those, give "
            f"{log.reversal(angle)}."
        )
    return not opposed and (is_supported or log.kind == "table")


def _angle_verdicts(log: ParsedLog, stick: str, angle: str) -> dict[str, int]:
    times_s, angles_deg = log.times_s, log.values(angle)
    verdicts = {}
    if stick == "roll":
        if (course_deg := log.witness("course_deg")) is not None:
            turn = rate(times_s, unwrapped(course_deg), 2)
            verdicts["the turn"] = verdict(times_s, _upright(log, angles_deg), turn)
    elif (climb_m_s := _climb_m_s(log)) is not None and largest(climb_m_s) > 0.5:
        found = verdict(times_s, angles_deg, climb_m_s)
        verdicts["the climb"] = found or _steady_climb(angles_deg, climb_m_s)
    if log.kind != "radio":
        return verdicts
    if stick in log.columns:
        verdicts["the stick"] = _stick_verdict(log, stick, angle)
    if stick == "pitch" and "ground_speed_m_s" in log.columns:
        # A multirotor's pitch says little of its climb, but sets its speed. An aeroplane may be
        # fastest as it climbs, so this doesn't outvote what opposes the logged sign.
        found = verdict(times_s, _upright(log, angles_deg), -log.values("ground_speed_m_s"))
        verdicts["the speed"] = min(found, 0) if any(verdicts.values()) else found
    return verdicts


def _climb_m_s(log: ParsedLog) -> Floats | None:
    if "height_m" in log.columns and spread(heights_m := log.values("height_m")):
        return rate(log.times_s, heights_m, 2)
    return log.values("climb_m_s") if "climb_m_s" in log.columns else None


def _steady_climb(pitches_deg: Floats, climbs_m_s: Floats) -> int:
    """For a log that is one climb, in which nothing varies enough to correlate."""
    if np.mean(climbs_m_s > 0.5) < 0.8:
        return 0
    return int(np.all(pitches_deg >= 0)) - int(np.all(pitches_deg <= 0))


def _upright(log: ParsedLog, values: Floats) -> Floats:
    """Blank in steep banks, where the elevator turns the nose more than it raises it."""
    if "roll_deg" not in log.columns:
        return values
    return np.where(np.abs(log.values("roll_deg")) > 70, np.nan, values)


def _stick_verdict(log: ParsedLog, stick: str, angle: str) -> int:
    times_s, sticks = log.times_s, log.values(stick)
    span_s = max(_ANSWER_S, usual_step(times_s))
    answer = rate(times_s, unwrapped(log.values(angle)), span_s, span_s / 2)
    return verdict(times_s, sticks, _upright(log, answer)) if spread(sticks) > 0.05 else 0


def _check_gyro(log: ParsedLog, angle: str, gyro: str) -> None:
    change = _upright(log, rate(log.times_s, unwrapped(log.values(angle)), 0.2))
    rates = log.values(gyro)
    found = verdict(log.times_s, rates, change)
    column = log.columns[gyro]
    if found < 0:
        _warn(log, gyro, f"the change of {log.label(angle)}")
    elif found and not column.has_factor:
        is_known = np.isfinite(rates + change)
        ratio = float(np.std(change[is_known]) / np.std(rates[is_known]))
        if not 0.2 < ratio < 5:
            log.warnings.append(
                f"{log.label(angle)} changes {ratio:.3g} times as fast as "
                f"{log.label(gyro)} says, so one has another unit. If it is the rate, give "
                f"{log.cure(gyro, factor=float(f'{column.factor * ratio:.3g}'))}."
            )
