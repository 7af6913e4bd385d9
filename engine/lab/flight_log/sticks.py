"""The sticks: how far each travels, and whether it is under its own name."""

import re

import numpy as np

from engine.lab.flight_log.evidence import correlation
from engine.lab.flight_log.headers import STICKS, is_among, parse_header
from engine.lab.flight_log.reading import Reading, Travel, known, largest, listed

_PULSES = Travel(1000, 2000, "as pulse widths")
_RADIO = Travel(-1024, 1024, "out of 1024")
_PER_CENT = Travel(-100, 100, "out of 100")
_ONE = Travel(-1, 1)
_OVERRUN = 1.5  # of its travel, which a channel with wide limits may reach
_FOLLOWS = 0.9


def settle_travels(reading: Reading) -> None:
    """From the unit or the format. Failing those, from the values of all the others together."""
    sticks = [
        stick
        for stick in STICKS
        if (column := reading.columns.get(stick)) and not column.travel and column.offset is None
    ]
    numbers = {stick: known(np.abs(reading.values(stick))) for stick in sticks}
    has_pulses = any(np.median(each) >= 800 and each.max() > 1100 for each in numbers.values())
    unsettled = []
    for stick in sticks:
        column = reading.columns[stick]
        unit = "" if column.has_factor else parse_header(reading.header(column.index), stick).unit
        is_positive = np.nanmin(reading.numbers(column.index)) >= 0
        if unit == "percent":
            _set_travel(reading, stick, _PER_CENT)
        elif numbers[stick].max() > 500 and (unit or (has_pulses and is_positive)):
            _set_travel(reading, stick, _PULSES)
        elif column.has_factor and numbers[stick].max() <= _OVERRUN:
            _set_travel(reading, stick, _ONE)
        else:
            unsettled.append(stick)
    if unsettled:
        _judge_together(reading, unsettled)


def _set_travel(reading: Reading, stick: str, travel: Travel) -> None:
    column = reading.columns[stick]
    least = np.nanmin(reading.numbers(column.index)) * column.factor
    if stick == "throttle" and travel in (_PER_CENT, _ONE) and least >= -0.05 * travel.high:
        travel = travel._replace(low=0)
    reading.change(stick, travel=travel)


def _judge_together(reading: Reading, sticks: list[str]) -> None:
    numbers = known(np.concatenate([reading.values(stick) for stick in sticks]))
    size, is_whole = largest(numbers), not (numbers % 1).any()
    headers = (reading.header(reading.columns[stick].index) for stick in sticks)
    has_radio_names = any(
        is_among(parse_header(h, "roll").name, "ail ele thr rud") for h in headers
    )
    is_radio = is_whole and (reading.kind == "radio" or (has_radio_names and size > 1))
    least_that_fits = next((t for t in (_ONE, _PER_CENT) if size <= t.high * _OVERRUN), _RADIO)
    travel = _RADIO if is_radio else least_that_fits
    for stick in sticks:
        _set_travel(reading, stick, travel)
    if travel == _PER_CENT:
        other = _RADIO if is_whole else None
    elif travel == _RADIO and reading.kind != "radio" and size <= (100 if is_radio else 500):
        other = _PER_CENT if is_radio else Travel(-500, 500, "out of 500")
    else:
        other = None
    if other:
        cures = " ".join(_cure_for(reading, stick, other) for stick in sticks)
        reading.warnings.append(
            f"The sticks have no unit and reach {size:g}, so they are taken as {travel.words}. "
            f"If they are {other.words}, give {cures}."
        )


def _cure_for(reading: Reading, stick: str, travel: Travel) -> str:
    factor = reading.columns[stick].factor / travel.high
    if stick == "throttle" and travel != _PER_CENT:
        return reading.cure(stick, factor=factor / 2, offset=0.5)
    return reading.cure(stick, factor=factor)


def warn_of_overruns(reading: Reading) -> None:
    for stick in STICKS:
        if stick in reading.columns:
            values = known(reading.values(stick))
            low = 0 if stick == "throttle" else -1
            if np.mean((values < low - 0.15) | (values > 1.15)) > 0.01:
                reading.warnings.append(
                    f"{reading.label(stick)} gives a {stick} stick from {values.min():.3g} to "
                    f"{values.max():.3g}, which is cut to {low} to 1. If its scale is wrong, give "
                    f"a factor and an offset, as in --column {stick}=NAME*0.002-3."
                )


def untangle(reading: Reading) -> None:
    """Some releases of EdgeTX log the sticks in their order on the radio, under mode 1's names."""
    pitch, throttle = reading.columns.get("pitch"), reading.columns.get("throttle")
    if not (pitch and throttle) or pitch.is_named or throttle.is_named:
        return
    if not pitch.travel == throttle.travel == _RADIO:
        return
    ele, thr = reading.numbers(pitch.index), reading.numbers(throttle.index)
    signs = []
    if _rests_closed(reading, pitch.index, throttle.index):
        signs.append("rests at its lower end")
    if (current := reading.witness("current_a")) is not None:
        with_ele, with_thr = correlation(ele, current), correlation(thr, current)
        if with_thr > max(with_ele, 0.5):
            return
        if with_ele > 0.5 and with_ele > with_thr + 0.2:
            signs.append("follows the current")
    # The throttle is channel 3 and the elevator 2, or in Spektrum's order they are 1 and 3.
    channels = _channel(reading, pitch.index), _channel(reading, throttle.index)
    is_crossed = channels in ((3, 2), (1, 3))
    labels = reading.label("pitch"), reading.label("throttle")
    as_named = f"{reading.cure('pitch')} {reading.cure('throttle')}"
    swapped = (
        f"{reading.cure('pitch', index=throttle.index)} "
        f"{reading.cure('throttle', index=pitch.index)}"
    )
    if signs:
        signs += [f"drives channel {channels[0]}"] * is_crossed
        reading.change("pitch", index=throttle.index)
        reading.change("throttle", index=pitch.index)
        reading.warnings.append(
            f"{labels[0]} {listed(signs)}, so it is read as the throttle, and {labels[1]} "
            f"as the elevator. To go by their names, give {as_named}."
        )
    elif is_crossed:
        reading.warnings.append(
            f"{labels[0]} drives channel {channels[0]} and {labels[1]} channel {channels[1]}, so "
            f"they may be under each other's names. To swap them, give {swapped}."
        )
    if signs or is_crossed:
        _warn_of_crossed_rudder(reading)


def _warn_of_crossed_rudder(reading: Reading) -> None:
    """In mode 4, the same fault swaps the other two as well."""
    roll, yaw = reading.columns.get("roll"), reading.columns.get("yaw")
    if roll and yaw and not roll.is_named and _channel(reading, roll.index) == 4:
        reading.warnings.append(
            f"{reading.label('roll')} drives channel 4, which is usually the rudder's. To swap it "
            f"with {reading.label('yaw')}, give {reading.cure('roll', index=yaw.index)} "
            f"{reading.cure('yaw', index=roll.index)}."
        )


def _rests_closed(reading: Reading, index: int, other_index: int) -> bool:
    """A flight starts or ends with the throttle closed, and a spring centres the elevator."""
    stick, other = (known(reading.numbers(each)) / _RADIO.high for each in (index, other_index))
    is_closed = [stick[end] < -0.93 and abs(other[end]) < 0.15 for end in (0, -1)]
    is_sprung = np.mean(np.abs(other) < 0.15) > np.mean(np.abs(stick) < 0.15)
    return bool(any(is_closed) and is_sprung and np.mean(other < -0.93) < np.mean(stick < -0.93))


def _channel(reading: Reading, index: int) -> int | None:
    """The one of the first four that follows the column, in either direction."""
    fits = {
        int(match[1]): abs(correlation(reading.numbers(index), reading.numbers_or_blanks(place)))
        for place, name in enumerate(reading.table.names)
        if (match := re.fullmatch(r"(?:CH|K)([1-4])(?:\(us\))?", name, re.IGNORECASE))
    }
    best = max(fits, key=fits.__getitem__, default=None)
    return best if best and fits[best] > _FOLLOWS else None
