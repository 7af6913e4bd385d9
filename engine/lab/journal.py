"""The rows that a sweep has finished, kept on disk so that it can go on after an interruption."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from components.base.errors import InputError
from components.base.files import unwritable, write_atomically

JOURNAL_FORMAT = 1

type Row = dict[str, Any]


class Journal:
    """A line of JSON that says which sweep it is, and then a line for each case."""

    def __init__(self, path: Path, fingerprint: str, *, restart: bool = False) -> None:
        self.path = path
        heading = {"format": JOURNAL_FORMAT, "sweep": fingerprint}
        self.rows: dict[int, Row] = {} if restart else self._read(heading)
        with write_atomically(path) as file:  # afresh, without a line that a kill cut short
            file.writelines(map(_line, (heading, *self.rows.values())))

    def add(self, row: Row) -> None:
        try:
            with self.path.open("ab") as file:
                file.write(_line(row))
        except OSError as error:
            raise unwritable(self.path, error) from None
        self.rows[row["case"]] = row

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)

    def _read(self, heading: Row) -> dict[int, Row]:
        try:
            first, *lines = self.path.read_bytes().splitlines(keepends=True) or [b""]
        except OSError:
            return {}
        if lines and first != _line(heading):
            raise InputError(
                f"{self.path}: holds another sweep that isn't finished, or this one before a "
                "change to its files. Choose another output, or add --restart to discard it."
            )
        rows = {}
        for line in lines:
            with suppress(orjson.JSONDecodeError, KeyError, TypeError):
                row = orjson.loads(line)
                rows[row["case"]] = row
        return rows


def _line(value: Row) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
