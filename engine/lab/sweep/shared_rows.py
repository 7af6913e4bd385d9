"""A sweep's rows as they may leave the machine, with their paths cut to their files' names."""

from collections import Counter
from pathlib import PureWindowsPath
from typing import Any

from engine.lab.sweep.checkpoint import Row
from engine.lab.sweep.plan import Sweep
from engine.redaction import is_rooted, without_folders


class PathCutter:
    """Files of one name in several folders are numbered, so that their cases stay apart."""

    def __init__(self, sweep: Sweep) -> None:
        self._columns = [axis.column for axis in sweep.vary]
        self._names: dict[str, str] = {}
        words = (word for axis in sweep.vary for word in axis.values or () if isinstance(word, str))
        counts: Counter[str] = Counter()
        for path in dict.fromkeys(word for word in words if is_rooted(word)):
            counts[name := PureWindowsPath(path).name] += 1
            self._names[path] = name if counts[name] == 1 else f"{name} ({counts[name]})"

    def row(self, row: Row) -> Row:
        inputs = {column: self._value(row[column]) for column in self._columns}
        return row | inputs | {"reason": row["reason"] and without_folders(row["reason"])}

    def _value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._value(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._value(each) for each in value]
        if isinstance(value, str):
            return self._names.get(value) or without_folders(value)
        return value
