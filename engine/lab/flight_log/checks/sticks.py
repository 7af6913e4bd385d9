"""The sticks: how far each travels, and whether it is under its own name."""

import re

import numpy as np

from engine.lab.flight_log.checks.correlation import correlation
from engine.lab.flight_log.headers import STICKS, is_among, parse_header
from engine.lab.flight_log.parsed_log import ParsedLog, Travel, known, largest, listed

_PULSES = Travel(1000, 2000, "as pulse widths")
_RADIO = Travel(-1024, 1024, "out of 1024")
_PER_CENT = Travel(-100, 100, "out of 100")
_ONE = Travel(-1, 1)
_OVERRUN = 1.5  # of its travel, which a channel with wide limits may reach
_FOLLOWS = 0.9


def settle_travels(log: ParsedLog) -> None:
    """From the unit or the format. Failing those, from the values of all the others together."""
    sticks = [
        stick
        for stick in STICKS
        if (column := log.columns.get(stick)) and not column.travel and column.offset is None
    ]
    numbers = {stick: known(np.abs(log.values(stick))) for stick in sticks}
    has_pulses = any(np.median(each) >= 800 and each.max() > 1100 for each in numbers.values())
    unsettled = []
    for stick in sticks:
        column = log.columns[stick]
        unit = "" if column.has_factor else parse_header(log.header(column.index), stick).unit
        is_positive = np.nanmin(log.numbers(column.index)) >= 0
        if unit == "percent":
            _set_travel(log, stick, _PER_CENT)
        elif numbers[stick].max() > 500 and (unit or (has_pulses and is_positive)):
            _set_travel(log, stick, _PULSES)
        elif column.has_factor and numbers[stick].max() <= _OVERRUN:
            _set_travel(log, stick, _ONE)
        else:
            unsettled.append(stick)
    if unsettled:
        _judge_together(log, unsettled)


def _set_travel(log: ParsedLog, stick: str, travel: Travel) -> None:
    column = log.columns[stick]
    least = np.nanmin(log.numbers(column.index)) * column.factor
    if stick == "throttle" and travel in (_PER_CENT, _ONE) and least >= -0.05 * travel.high:
        travel = travel._replace(low=0)
    log.change(stick, travel=travel)


def _judge_together(log: ParsedLog, sticks: list[str]) -> None:
    numbers = known(np.concatenate([log.values(stick) for stick in sticks]))
    size, is_whole = largest(numbers), not (numbers % 1).any()
    headers = (log.header(log.columns[stick].index) for stick in sticks)
    has_radio_names = any(
        is_among(parse_header(h, "roll").name, "ail ele thr rud") for h in headers
    )
    is_radio = is_whole and (log.kind == "radio" or (has_radio_names and size > 1))
    least_that_fits = next((t for t in (_ONE, _PER_CENT) if size <= t.high * _OVERRUN), _RADIO)
    travel = _RADIO if is_radio else least_that_fits
    for stick in sticks:
        _set_travel(log, stick, travel)
    if travel == _PER_CENT:
        other = _RADIO if is_whole else None
    elif travel == _RADIO and log.kind != "radio" and size <= (100 if is_radio else 500):
        other = _PER_CENT if is_radio else Travel(-500, 500, "out of 500")
    else:
        other = None
    if other:
        cures = " ".join(_cure_for(log, stick, other) for stick in sticks)
        log.warnings.append(
            f"The sticks have no unit and reach {size:g}, so they are taken as {travel.words}. "
            f"If they are {other.words}, give {cures}."
        )


def _cure_for(log: ParsedLog, stick: str, travel: Travel) -> str:
    factor = log.columns[stick].factor / travel.high
    if stick == "throttle" and travel != _PER_CENT:
        return log.cure(stick, factor=factor / 2, offset=0.5)
    return log.cure(stick, factor=factor)


def warn_of_overruns(log: ParsedLog) -> None:
    for stick in STICKS:
        if stick in log.columns:
            values = known(log.values(stick))
            low = 0 if stick == "throttle" else -1
            if np.mean((values < low - 0.15) | (values > 1.15)) > 0.01:
                log.warnings.append(
                    f"{log.label(stick)} gives a {stick} stick from {values.min():.3g} to "
                    f"{values.max():.3g}, which is cut to {low} to 1. If its scale is wrong, give "
                    f"a factor and an offset, as in --column {stick}=NAME*0.002-3."
                )


def untangle(log: ParsedLog) -> None:
    """Some releases of EdgeTX log the sticks in their order on the radio, under mode 1's names."""
    pitch, throttle = log.columns.get("pitch"), log.columns.get("throttle")
    if not (pitch and throttle) or pitch.is_named or throttle.is_named:
        return
    if not pitch.travel == throttle.travel == _RADIO:
        return
    ele, thr = log.numbers(pitch.index), log.numbers(throttle.index)
    signs = []
    if _rests_closed(log, pitch.index, throttle.index):
        signs.append("rests at its lower end")
    if (current := log.witness("current_a")) is not None:
        with_ele, with_thr = correlation(ele, current), correlation(thr, current)
        if with_thr > max(with_ele, 0.5):
            return
        if with_ele > 0.5 and with_ele > with_thr + 0.2:
            signs.append("follows the current")
    # The throttle is channel 3 and the elevator 2, or in Spektrum's order they are 1 and 3.
    channels = _channel(log, pitch.index), _channel(log, throttle.index)
    is_crossed = channels in ((3, 2), (1, 3))
    labels = log.label("pitch"), log.label("throttle")
    as_named = f"{log.cure('pitch')} {log.cure('throttle')}"
    swapped = f"{log.cure('pitch', index=throttle.index)} {log.cure('throttle', index=pitch.index)}"
    if signs:
        signs += [f"drives channel {channels[0]}"] * is_crossed
        log.change("pitch", index=throttle.index)
        log.change("throttle", index=pitch.index)
        log.warnings.append(
            f"{labels[0]} {listed(signs)}, so it is read as the throttle, and {labels[1]} "
            f"as the elevator. To go by their names, give {as_named}."
        )
    elif is_crossed:
        log.warnings.append(
            f"{labels[0]} drives channel {channels[0]} and {labels[1]} channel {channels[1]}, so "
            f"they may be under each other's names. To swap them, give {swapped}."
        )
    if signs or is_crossed:
        _warn_of_crossed_rudder(log)


def _warn_of_crossed_rudder(log: ParsedLog) -> None:
    """In mode 4, the same fault swaps the other two as well."""
    roll, yaw = log.columns.get("roll"), log.columns.get("yaw")
    if roll and yaw and not roll.is_named and _channel(log, roll.index) == 4:
        log.warnings.append(
            f"{log.label('roll')} drives channel 4, which is usually the rudder's. To swap it "
            f"with {log.label('yaw')}, give {log.cure('roll', index=yaw.index)} "
            f"{log.cure('yaw', index=roll.index)}."
        )


def _rests_closed(log: ParsedLog, index: int, other_index: int) -> bool:
    """A flight starts or ends with the throttle closed, and a spring centres the elevator."""
    stick, other = (known(log.numbers(each)) / _RADIO.high for each in (index, other_index))
    is_closed = [stick[end] < -0.93 and abs(other[end]) < 0.15 for end in (0, -1)]
    is_sprung = np.mean(np.abs(other) < 0.15) > np.mean(np.abs(stick) < 0.15)
    return bool(any(is_closed) and is_sprung and np.mean(other < -0.93) < np.mean(stick < -0.93))


def _channel(log: ParsedLog, index: int) -> int | None:
    """The one of the first four that follows the column, in either direction."""
    fits = {
        int(match[1]): abs(correlation(log.numbers(index), log.numbers_or_blanks(place)))
        for place, name in enumerate(log.table.names)
        if (match := re.fullmatch(r"(?:CH|K)([1-4])(?:\(us\))?", name, re.IGNORECASE))
    }
    best = max(fits, key=fits.__getitem__, default=None)
    return best if best and fits[best] > _FOLLOWS else None
