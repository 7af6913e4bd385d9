"""The rows that a sweep has finished, kept on disk so that it can go on after an interruption."""

import os
import re
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Any

import orjson

from components.base.errors import InputError
from components.base.storage.files import unwritable, write_atomically
from components.base.storage.locks import Lock
from engine.lab.spreadsheets import write_csv
from systems.stepping.step import PHYSICS_VERSION

CHECKPOINT_FORMAT = 2
_ANY_HEADING = re.compile(
    rb'\{"format":[1-9]\d{0,8},"sweep":"[0-9a-f]+"(,"physics":[1-9]\d{0,8})?\}\n'
)

type Row = dict[str, Any]


class Checkpoint:
    """A line of JSON that says which sweep it is, and then a line for each case.

    It lies beside the results, and is locked until it is closed, so no two sweeps share one.
    """

    def __init__(self, results: Path, fingerprint: str, *, restart: bool = False) -> None:
        self.path = results.with_name(f"{results.name}.progress")
        heading = {"format": CHECKPOINT_FORMAT, "sweep": fingerprint, "physics": PHYSICS_VERSION}
        with ExitStack() as opened:
            self.results_lock = opened.enter_context(Lock(results))
            lock = opened.enter_context(Lock(self.path))
            self.rows, physics = self._read(heading, restart)
            self.note = self._set_aside(results, physics) if physics < PHYSICS_VERSION else None
            # Afresh, without a line that a kill cut short.
            with write_atomically(self.path, lock) as file:
                file.writelines(map(_line, (heading, *self.rows.values())))
            self.close = opened.pop_all().close

    def add(self, row: Row) -> None:
        try:
            with self.path.open("ab") as file:
                file.write(_line(row))
        except OSError as error:
            raise unwritable(self.path, error) from None
        self.rows[row["case"]] = row

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)

    def _set_aside(self, results: Path, physics: int) -> str | None:
        """One table may not mix two versions of the physics, so older rows get their own."""
        rows, self.rows = list(self.rows.values()), {}
        if not rows:
            return None
        stem = f"{results.stem}-physics-{physics}"
        paths = (results.with_name(f"{stem}{f'-{n}' * (n > 1)}.csv") for n in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        write_csv(path, list(rows[0]), (row.values() for row in rows))
        return (
            f"The {len(rows)} cases in {self.path} were flown with older physics. "
            f"They are now in {path}, and the sweep starts afresh."
        )

    def _read(self, heading: Row, restart: bool) -> tuple[dict[int, Row], int]:
        """Its rows, and the version of the physics that they are from."""
        if not os.path.lexists(self.path):
            return {}, PHYSICS_VERSION
        try:
            first, *lines = self.path.read_bytes().splitlines(keepends=True) or [_line(heading)]
        except OSError as error:
            raise InputError(f"{self.path}: can't be read: {error.strerror}.") from None
        if not _ANY_HEADING.fullmatch(first):
            raise InputError(
                f"{self.path}: is not a sweep's progress, which would be kept there. "
                "Choose another output, or move that file away."
            )
        if restart:
            return {}, PHYSICS_VERSION
        physics = orjson.loads(first).get("physics", 1)  # format 1 was only ever of the first
        if lines and physics >= PHYSICS_VERSION and first != _line(heading):
            raise InputError(
                f"{self.path}: holds another sweep that isn't finished, or this one before a "
                "change to its files. Choose another output, or add --restart to discard it."
            )
        rows = {}
        for line in lines:
            with suppress(orjson.JSONDecodeError, KeyError, TypeError):
                row = orjson.loads(line)
                rows[row["case"]] = row
        return rows, physics


def _line(value: Row) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
