"""From an autopilot's own file to its quantities, with any that the user names."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

import numpy as np

from components.base.errors import InputError, respelled, suggest
from components.base.storage import guard
from engine.lab.flight_log.column_mapping import parse_source
from engine.lab.flight_log.formats import ardupilot, px4
from engine.lab.flight_log.formats.messages import Messages, Series
from engine.lab.flight_log.headers import ONE_WAY, SHARES
from engine.lab.flight_log.parsed_log import Kind

MAX_BYTES = 512 * 2**20
type Reader = Callable[[Path, Collection[str]], tuple[Messages, dict[str, Series]]]
READERS: dict[Kind, Reader] = {"ardupilot": ardupilot.read, "px4": px4.read}


def read_quantities(
    path: Path, kind: Kind, mapping: Mapping[str, str]
) -> tuple[dict[str, Series], list[str]]:
    """With its warnings."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: is larger than {MAX_BYTES // 2**20} MB, the limit.")
    guard.note_input(path)
    named = {quantity: parse_source(quantity, text) for quantity, text in mapping.items()}
    if "time_s" in named:
        raise InputError(f"{path}: each of its messages has its own time. Leave out time_s.")
    log, found = READERS[kind](path, {name.partition(".")[0].lower() for name, _ in named.values()})
    for quantity, (name, column) in named.items():
        if not (series := log.first(respelled(name, log.fields))):
            raise InputError(f"{path}: has no field {name!r}. {suggest(name, log.fields)}")
        factor, offset = column.sign * column.factor, column.offset or 0.0
        if quantity in SHARES and not column.has_factor and np.median(series.values) > 500:
            factor /= 1000 if quantity in ONE_WAY else 500  # pulse widths
            offset = 0.5 * (quantity in ONE_WAY) - 1500 * factor
        found[quantity] = series.scaled(factor, offset)
    return found, log.warnings
