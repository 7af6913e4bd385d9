"""What ArduPilot's and PX4's logs share: messages, each kind at a rate of its own."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from aircraft.text_tables import MAX_LINES
from components.base.errors import InputError
from components.base.extras import install_command

if TYPE_CHECKING:
    from components.base.tables import Floats

DAMAGED = "Part of the log is damaged, and is left out."
_TICK_S = 0.002  # the messages of one pass of the autopilot's loop share a row
_LONGEST_S = 86_400
_LARGEST = 1e12


class Series(NamedTuple):
    times_s: Floats
    values: Floats
    source: str

    def scaled(self, factor: float, offset: float = 0.0) -> Series:
        words = f" × {factor:.4g}" * (factor != 1) + f" {offset:+g}" * (offset != 0)
        return Series(self.times_s, self.values * factor + offset, self.source + words)

    def at(self, times_s: Floats) -> Floats:
        return np.interp(times_s, self.times_s, self.values)


@dataclass
class Messages:
    fields: dict[str, Series] = field(default_factory=dict)
    """By `MESSAGE.Field`."""
    parameters: Mapping[str, float] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def add(self, name: str, times_s: Floats, values: Floats) -> None:
        """Without the samples that damage has left out of order, or with no number."""
        if len(times_s):
            is_sound = np.abs(times_s - np.median(times_s)) < _LONGEST_S
            is_sound[:-1] &= times_s[:-1] < times_s[1:]
            is_sound &= times_s >= np.maximum.accumulate(np.where(is_sound, times_s, 0))
            is_sound &= np.abs(values) < _LARGEST
            if is_sound.any():
                self.fields[name] = Series(times_s[is_sound], values[is_sound], name)

    def first(self, *names: str) -> Series | None:
        return next((self.fields[name] for name in names if name in self.fields), None)

    def found(self, recipes: Mapping[str, tuple[str, float]]) -> dict[str, Series]:
        """Each quantity's recipe has its fields, the best first, and their factor."""
        chosen = {name: self.first(*fields.split()) for name, (fields, _) in recipes.items()}
        return {name: each.scaled(recipes[name][1]) for name, each in chosen.items() if each}


def joined(how: Callable[..., Floats], *parts: Series) -> Series:
    """Worked out from others, at the first one's times."""
    times_s = parts[0].times_s
    source = ", ".join(dict.fromkeys(part.source for part in parts))
    return Series(times_s, how(*(part.at(times_s) for part in parts)), source)


def mean_of(parts: list[Series]) -> Series:
    return joined(lambda *values: np.mean(values, axis=0), *parts)


@contextmanager
def reading(path: Path, kind: str, extra: str, warnings: list[str]) -> Iterator[None]:
    """Turns whatever the library prints or raises into a warning or a message of ours."""
    said = io.StringIO()
    try:
        with redirect_stdout(said), redirect_stderr(said):
            yield
    except ImportError:
        raise InputError(
            f"{path}: is {kind}, which needs the `{extra}` extra. Install it with: "
            f"{install_command(extra)}"
        ) from None
    except InputError:
        raise
    except Exception:  # the libraries promise no particular kind
        raise InputError(f"{path}: is {kind}, but too damaged to read. Fetch it again.") from None
    if said.tell():
        warnings.append(DAMAGED)


def on_one_clock(quantities: Mapping[str, Series], path: Path) -> dict[str, Floats]:
    """A row for each moment with a sample. The other quantities are NaN there."""
    if not quantities:
        raise InputError(f"{path}: holds nothing of a flight. It may have been cut short.")
    ticks = {name: np.rint(each.times_s / _TICK_S) for name, each in quantities.items()}
    rows = np.unique(np.concatenate(list(ticks.values())))
    if len(rows) > MAX_LINES:
        raise InputError(f"{path}: has more than {MAX_LINES:,} rows, the limit. Log less of it.")
    trace = {"time_s": (rows - rows[0]) * _TICK_S}
    for name, each in quantities.items():
        trace[name] = np.full(len(rows), np.nan)
        trace[name][np.searchsorted(rows, ticks[name])] = each.values
    return trace
