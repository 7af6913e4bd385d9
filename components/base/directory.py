"""Finds a table by its row's class, so that no file has to list the tables.

`tables[RotorRow]` is every rotor, and `aircraft[RotorRow]` is one aircraft's own. Both read alike
from Python and from kernels.
"""

import ctypes
from collections.abc import Mapping
from functools import cached_property
from typing import Any, overload
from weakref import WeakValueDictionary

import numpy as np

from components.base.tables import ROW_CLASSES, Row, Table, flatten

ENTRY_WORDS = 3
_by_address: WeakValueDictionary[int, "Directory"] = WeakValueDictionary()
_places: dict[type[Row], ctypes.c_int64] = {}


class SingleRow(Row):
    """Every aircraft has just one, which `aircraft[...]` gives in place of a table."""


def place_of(row_class: type[Row]) -> ctypes.c_int64:
    """In every directory. Machine code reads it, so a new kind of row compiles nothing else."""
    if row_class not in _places:
        _places[row_class] = ctypes.c_int64(ROW_CLASSES.index(row_class))
    return _places[row_class]


class Directory(dict[type[Row], Table[Any]]):
    """Tables by their rows' class, with a copy of their addresses for machine code."""

    def __init__(self, tables: Mapping[type[Row], Table[Any]]) -> None:
        super().__init__(tables)
        self._words = np.zeros((len(ROW_CLASSES), ENTRY_WORDS), np.int64)
        for row_class, table in tables.items():
            self._words[place_of(row_class).value] = flatten((table,))
        self.address: int = self._words.ctypes.data
        _by_address[self.address] = self

    def __missing__(self, row_class: type[Row]) -> Table[Any]:
        return Table.blank(row_class, 0)


class HasDirectory(Row):
    directory: int = 0
    """Its address. Something else has to keep it alive."""

    @cached_property
    def by_class(self) -> Directory:
        return _by_address[self.directory]


class AllRows(HasDirectory):
    def __getitem__[R: Row](self, row_class: type[R]) -> Table[R]:
        return self.by_class[row_class]


class OwnRows(HasDirectory):
    @overload
    def __getitem__[S: SingleRow](self, row_class: type[S]) -> S: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__[R: Row](self, row_class: type[R]) -> Table[R]: ...
    def __getitem__(self, row_class: type[Row]) -> Any:
        table = self.by_class[row_class]
        return table[0] if issubclass(row_class, SingleRow) else table
