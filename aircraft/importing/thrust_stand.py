"""A static test of a motor and its propeller, from a thrust stand's log or a maker's table."""

import re
from dataclasses import replace
from itertools import pairwise, starmap

import numpy as np

from aircraft.importing.result import Imported, listed
from aircraft.importing.source import Source
from aircraft.importing.stand_columns import GRAM_N, PER_CENT, UNITS, Column, column_of, is_header
from aircraft.text_tables import read_table
from components.base.tables import Floats

# What a closed and a full throttle read.
_SIGNALS = {
    "µs": (1000.0, 2000.0),
    "ms": (1.0, 2.0),
    "%": (0.0, 100.0),
    "DShot steps": (48.0, 2047.0),
    "of full": (0.0, 1.0),
}
_GRAMS_PER_W = (0.4, 40.0)  # from a small ducted fan to a large rotor at idle
_TEST = re.compile(
    r"(prop(eller)?s?|motor|item|type|model)\W*(no\.?|name|size|\(?in(ch)?\)?)?", re.I
)


def recognises(source: Source) -> bool:
    return any(map(is_header, source.text[:20_000].splitlines()))


def read(source: Source) -> Imported:
    warnings = ["The test holds only with its own propeller. Give that to the same entity."]
    throttles, thrusts_n, volts, currents_a = _Log(source, warnings).readings()
    readings = np.column_stack([throttles * volts, thrusts_n, currents_a * volts])
    steps = throttles.round(2)
    means = np.array([readings[steps == step].mean(axis=0) for step in np.unique(steps) if step])
    points = _rising(means, warnings)
    if not points:
        raise source.error("has no row with thrust, voltage and current. Check the stand's wiring.")
    top_v, top_n, top_w = points[-1]
    if not _GRAMS_PER_W[0] < top_n / GRAM_N / top_w < _GRAMS_PER_W[1]:
        warnings.append(
            f"{top_n:.3g} N for {top_w:.3g} W is unlikely. Check the units in the header, and the "
            "stand's calibration."
        )
    if abs(idle_n := float(np.median(thrusts_n[steps == 0])) if 0 in steps else 0) > 0.05 * top_n:
        warnings.append(
            f"It reads {idle_n:.3g} N at closed throttle, and that is in every row. Zero the "
            "stand, and test in still air, with the motor turning one way only."
        )
    if (reached := top_v / np.median(volts[steps == steps.max()])) < 0.9:
        warnings.append(
            f"The test ends at {reached:.0%} throttle, so more than that is calculated."
        )
    warnings.append(
        f"The supply ran from {volts.max():.1f} to {volts.min():.1f} V. Rows are restated for a "
        f"steady {top_v:.1f} V, the most that the motor got."
    )
    stand = [[motor_v / top_v, thrust_n, power_w / top_v] for motor_v, thrust_n, power_w in points]
    return Imported("motor", {"stand": {"volts": top_v, "points": stand}}, warnings)


class _Log:
    def __init__(self, source: Source, warnings: list[str]) -> None:
        self._source, self._warnings = source, warnings
        table = read_table(source.path)
        self._table = replace(table, names=_joined(table.names))
        found = filter(None, starmap(column_of, enumerate(self._table.names)))
        self._columns = [column for column in found if self._is_filled(column.place)]
        self._keep_one_test()

    def _keep_one_test(self) -> None:
        """A maker's table has a block for each propeller, and may name it only in its first row."""
        headings = self._table.names
        tests = [place for place, name in enumerate(headings) if _TEST.fullmatch(name.strip())]
        tests = [place for place in tests if self._is_filled(place)]
        rows = [
            (n, [*cells, *[""] * (len(headings) - len(cells))]) for n, cells in self._table.rows
        ]
        for place in tests:
            if 2 * sum(bool(cells[place]) for _, cells in rows) <= len(rows):  # merged cells
                for (_, above), (_, cells) in pairwise(rows):
                    cells[place] = cells[place] or above[place]
        names = [" ".join(cells[place] for place in tests) for _, cells in rows]
        if len(found := list(dict.fromkeys(filter(str.strip, names)))) > 1:
            rows = [row for row, name in zip(rows, names) if name == found[0]]
            self._warnings.append(
                f"Only the test of {found[0][:60]!r} is kept, and not {listed(found[1:])}. For "
                "another, save its rows alone."
            )
        self._table = replace(self._table, rows=rows)

    def readings(self) -> list[Floats]:
        """Throttle from 0 to 1, thrust in newtons, volts and amperes."""
        thrust = self._strongest()
        throttle, supply = (self._beside(thrust, name) for name in ("throttle", "voltage"))
        draw = self._beside(thrust, "current", "power")
        used = (throttle, thrust, supply, draw)
        rows = np.column_stack([self._numbers(column) for column in used])
        rows[:, 2] = _unmerged(rows[:, 2])
        if not (is_whole := np.isfinite(rows).all(axis=1)).all():
            self._warnings.append(f"Rows with blank cells are dropped: {np.sum(~is_whole)}.")
        if not is_whole.any():
            raise self._source.error("has no row with throttle, thrust, voltage and current.")
        signals, thrusts, volts, draws = rows[is_whole].T
        throttles = self._throttles(throttle, signals)
        volts = volts * self._scale(supply)
        if not 0 < np.median(volts) < 1000:
            raise self._source.error(
                f"{supply.heading!r} is about {np.median(volts):.4g} V. Check the stand's wiring, "
                "or put the unit in the heading, such as 'Voltage (mV)'."
            )
        draws = self._upright(draw, draws * self._scale(draw), throttles)
        currents_a = draws if draw.quantity == "current" else draws / np.maximum(volts, 1e-3)
        thrusts = self._upright(thrust, thrusts, throttles)
        # Only grams can give a figure above the watts.
        if not thrust.unit and thrusts.max() > (currents_a * volts).max():
            self._warnings.append(f"{thrust.heading!r} has no unit. By its size, it is in grams.")
            thrust = thrust._replace(unit="g")
        if "total" in thrust.heading.lower():
            self._warnings.append(
                f"{thrust.heading!r} is taken as one motor's. If it is several motors', divide it "
                "and the current by their number."
            )
        self._list_dropped(used)
        return [throttles, thrusts * self._scale(thrust), volts, currents_a]

    def _is_filled(self, place: int) -> bool:
        return any(any(cells[place : place + 1]) for _, cells in self._table.rows)

    def _numbers(self, column: Column) -> Floats:
        table, place = self._table, column.place
        if column.quantity == "throttle" and self._has_per_cents(place):
            rows = [(n, [cell.removesuffix("%") for cell in cells]) for n, cells in table.rows]
            table = replace(table, rows=rows)
        return np.array(table.numbers(place))

    def _has_per_cents(self, place: int) -> bool:
        return any("%" in "".join(cells[place : place + 1]) for _, cells in self._table.rows)

    def _strongest(self) -> Column:
        """Of a stand's several motors, the one that was run hardest."""
        thrusts = [column for column in self._columns if column.quantity == "thrust"]
        if not thrusts:
            raise self._missing("thrust")
        motors = {column.motor: column for column in reversed(thrusts)}
        motors = {motor: column for motor, column in motors.items() if motor} or motors
        if len(motors) == 1:
            return next(iter(motors.values()))
        ranked = sorted(motors.values())
        best = max(ranked, key=lambda column: np.nan_to_num(np.abs(self._numbers(column))).max())
        self._warnings.append(
            f"It has {len(motors)} motors, and {best.heading!r} is used, being the strongest. For "
            "another, delete that column."
        )
        return best

    def _beside(self, thrust: Column, *quantities: str) -> Column:
        for quantity in quantities:
            own = [column for column in self._columns if column.quantity == quantity]
            fitting = [column for column in own if column.motor == thrust.motor]
            fitting += [column for column in own if not (column.motor and thrust.motor)]
            if fitting:
                return fitting[0]
        raise self._missing(quantities[0])

    def _missing(self, quantity: str) -> Exception:
        return self._source.error(
            f"has no column of {quantity} with numbers in it. It needs such headings as "
            "'Throttle (%)' or 'ESC signal (µs)', 'Thrust (g)', 'Voltage (V)' and 'Current (A)'."
        )

    def _scale(self, column: Column) -> float:
        units = UNITS[column.quantity]
        if column.unit not in units and (column.unit or column.quantity == "thrust"):
            symbols = {scale: name for name, scale in reversed(units.items())}
            raise self._source.error(
                f"the unit of {column.heading!r} should be one of "
                f"{', '.join(reversed(symbols.values()))}, in brackets."
            )
        return units.get(column.unit, 1.0)

    def _throttles(self, column: Column, signals: Floats) -> Floats:
        """The micro sign seldom survives a change of encoding, so a pulse is told by its size."""
        words, most = re.findall(r"[a-z]+|%", column.heading.lower()), signals.max()
        least = signals[signals > 0].min(initial=most)
        if set(words) & set(PER_CENT) or self._has_per_cents(column.place):
            unit = "%" if 1 < most <= 101 else "of full" if most <= 1 else None
        elif "dshot" in words:
            unit = "DShot steps" if most <= 2048 else None
        elif least >= 700:
            unit = "µs" if most <= 2500 else None
        elif "ms" in words:
            unit = "ms" if most <= 2.5 else None
        else:
            unit = None if column.unit[-1:] == "s" or most > 100 else "%" if most > 1 else "of full"
        closed, full = _SIGNALS.get(unit or "", (0.0, 0.0))
        if most < closed + 0.01 * (full - closed) or not unit:
            raise self._source.error(
                f"{column.heading!r} runs from {signals.min():g} to {most:g}, which is no open "
                "throttle. Give it from 1000 to 2000 µs, or in per cent, or head it 'DShot'."
            )
        if unit != "%" or not set(words) & set(PER_CENT):
            self._warnings.append(
                f"Throttle is taken to run from {closed:g} to {full:g} {unit}. If the ESC's range "
                "is another, give it in per cent, headed 'Throttle (%)'."
            )
        return ((signals - closed) / (full - closed)).clip(0, 1)

    def _upright(self, column: Column, values: Floats, throttles: Floats) -> Floats:
        """A pusher's thrust is negative, and so is the current through a reversed sensor."""
        if values @ throttles >= 0:  # over the whole test, since a motor may cut out at the top
            return values
        self._warnings.append(f"{column.heading!r} is negative, so its sign is changed.")
        return -values

    def _list_dropped(self, used: tuple[Column, ...]) -> None:
        places = {column.place for column in used}
        names = [
            n for i, n in enumerate(self._table.names) if i not in places and self._is_filled(i)
        ]
        if any(names):
            self._warnings.append(f"These columns are dropped: {listed(filter(None, names))}.")
        for column in (column for column in self._columns if column.quantity == "airspeed"):
            if np.nan_to_num(self._numbers(column)).mean() > 2:
                self._warnings.append(
                    f"{column.heading!r} shows moving air, but the test is taken as static. Keep "
                    "only the rows in still air."
                )


def _unmerged(volts: Floats) -> Floats:
    """A maker's table gives it once for each block, or once in all."""
    given = np.flatnonzero(np.isfinite(volts))
    if not 0 < 2 * len(given) <= len(volts):
        return volts
    latest = np.searchsorted(given, range(len(volts)), side="right") - 1
    return np.asarray(volts[given[latest.clip(0)]])


def _joined(names: list[str]) -> list[str]:
    """Where spaces part the cells, they also part a unit from its heading."""
    if any(" " in name for name in names):
        return names
    joined: list[str] = []
    for name in names:
        if joined and re.fullmatch(r"[(\[].*[)\]]", name):
            name = f"{joined.pop()} {name}"
        joined.append(name)
    return joined


def _rising(means: Floats, warnings: list[str]) -> list[list[float]]:
    """A supply that reaches its limit gives the motor less at more throttle."""
    points: list[list[float]] = []
    for row in means.tolist():
        if min(row) > 0 and (not points or (row[0] > points[-1][0] and row[1] > points[-1][1])):
            points.append(row)
    if dropped := len(means) - len(points):
        warnings.append(f"Steps at which thrust did not rise are dropped: {dropped}.")
    return points
