"""Results as CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import orjson

from components.base.storage.files import write_atomically
from components.base.storage.locks import Lock


def write_csv(
    path: Path, columns: Sequence[str], rows: Iterable[Iterable[object]], held: Lock | None = None
) -> None:
    with write_atomically(path, held) as file:
        text = io.TextIOWrapper(file, "utf-8", newline="")
        writer = csv.writer(text)
        writer.writerow(map(_cell, columns))
        writer.writerows(map(_cell, row) for row in rows)
        text.detach()


def _cell(value: object) -> str:
    if isinstance(value, str):
        # A spreadsheet would take these for the start of a formula.
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    if isinstance(value, float):
        return f"{value + 0.0:.10g}"
    return "" if value is None else orjson.dumps(value).decode()
