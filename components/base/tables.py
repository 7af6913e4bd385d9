"""Record tables that Python and kernels read and write with the same syntax.

A row is an annotated class. Each field is a number, a flag or a NamedTuple of those, stored as
8-byte words with no padding, so equal tables have equal bytes. Fields marked `State` are what a
snapshot holds; the others are fixed at packing or are worked out anew before they are read.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from functools import cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np
from numpy.typing import NDArray

type State[T] = Annotated[T, "in snapshots"]
type Floats = NDArray[np.float64]

WORD_BYTES = 8
_LINE_WORDS = 8
ROW_CLASSES: list[type[Row]] = []


class Span(NamedTuple):
    """The rows from `start` up to, but not including, `stop`."""

    start: int
    stop: int


NO_ROWS = Span(0, 0)


@cache
def members(named_tuple: type) -> tuple[type, ...]:
    return tuple(get_type_hints(named_tuple).values())


def codes_of(kind: Any) -> str:
    """The `struct` code of each word of a value."""
    if kind is float:
        return "d"
    if get_origin(kind) is Table:
        return "qqq"  # its address, its length and its stride
    return "q" if issubclass(kind, int | Row) else "".join(map(codes_of, members(kind)))


def _is_flat(kind: Any) -> bool:
    """A tuple of plain numbers, which needs no taking apart or putting together."""
    return issubclass(kind, tuple) and set(members(kind)) <= {float, int}


def flatten(values: tuple[Any, ...]) -> list[Any]:
    """Their words, in order."""
    words: list[Any] = []
    for value in values:
        if isinstance(value, Table):
            words += value.address, value.count, value.stride_bytes
        elif isinstance(value, tuple):
            words += flatten(value)
        else:
            words.append(value.address if isinstance(value, Row) else value)
    return words


def assemble(kind: Any, words: Iterator[Any]) -> Any:
    if issubclass(kind, tuple):
        return kind(*[assemble(member, words) for member in members(kind)])
    return kind(next(words))


class Column:
    """One field of a row class: where it lies, and how Python reads and writes it."""

    def __init__(self, name: str, hint: Any, offset: int, default: Any) -> None:
        self.name = name
        self.is_state = get_origin(hint) is State
        self.kind = get_args(hint)[0] if self.is_state else hint
        self.is_table = get_origin(self.kind) is Table
        self._is_pointer = self.is_table or issubclass(self.kind, Row)
        self.offset = offset
        self.default = default
        self.codes = codes_of(self.kind)
        if not self.codes:
            raise TypeError(f"{name}: a row holds only numbers, flags and NamedTuples of those")
        self.words = slice(offset // WORD_BYTES, offset // WORD_BYTES + len(self.codes))
        self._struct = struct.Struct(f"={self.codes}")
        self._is_flat = not self._is_pointer and _is_flat(self.kind)

    def __get__(self, row: Row, owner: type) -> Any:
        if self.kind is float:
            return row.memory.item(self.words.start)
        if self._is_pointer:
            return vars(row)[self.name]
        words = self._struct.unpack(row.memory[self.words].tobytes())
        return self.kind(*words) if self._is_flat else assemble(self.kind, iter(words))

    def __set__(self, row: Row, value: Any) -> None:
        if self.kind is float:
            row.memory[self.words.start] = float(value)
            return
        if self._is_pointer:
            vars(row)[self.name] = value  # keeps the memory alive while kernels know its address
        words = value if self._is_flat else flatten((value,))
        row.memory[self.words] = np.frombuffer(self._struct.pack(*words))


class RowClass(type):
    """So that the compiler can tell one, when a kernel names it."""


@dataclass_transform(kw_only_default=True, eq_default=False)
class Row(metaclass=RowClass):
    """One row: made with keywords to be packed, or met in a table as a window on its memory."""

    columns: ClassVar[dict[str, Column]]
    size_bytes: ClassVar[int]

    def __init_subclass__(cls) -> None:
        ROW_CLASSES.append(cls)
        inherited = {name: each.default for name, each in getattr(cls, "columns", {}).items()}
        cls.columns, cls.size_bytes = {}, 0
        for name, hint in get_type_hints(cls).items():
            if get_origin(hint) is not ClassVar:
                default = vars(cls).get(name, inherited.get(name))
                column = Column(name, hint, cls.size_bytes, default)
                setattr(cls, name, column)
                cls.columns[name] = column
                cls.size_bytes += WORD_BYTES * len(column.codes)

    def __init__(self, **values: Any) -> None:
        self.memory: Floats = np.zeros(self.size_bytes // WORD_BYTES)
        self.address: int = self.memory.ctypes.data
        for name, column in self.columns.items():
            if (value := values.pop(name, column.default)) is None:
                raise TypeError(f"{type(self).__name__} needs its {name}")
            setattr(self, name, value)
        if values:
            raise TypeError(f"{type(self).__name__} has no field {', '.join(values)}")

    def keep(self, *things: object) -> None:
        """Alive, for as long as kernels may know their addresses through this row."""
        self._kept = things

    @classmethod
    def at(cls, memory: Floats) -> Self:
        row = object.__new__(cls)
        row.memory = memory
        return row


class ColumnRow(Row):
    """Its table is stored by columns, so that kernels can take several rows at once."""


def _by_columns(words: Floats) -> Floats:
    """Copies of the last row follow it, so that lanes past the end read something sensible."""
    count, width = words.shape
    lines = (count // _LINE_WORDS + 2) | 1  # odd, or the columns would crowd the same cache sets
    memory = np.zeros((width * lines + 1) * _LINE_WORDS)
    aligned = memory[-memory.ctypes.data // WORD_BYTES % _LINE_WORDS :]
    columns = aligned[: width * lines * _LINE_WORDS].reshape(width, -1)
    if count:
        columns[:, :count], columns[:, count:] = words.T, words[-1:].T
    return columns.T[:count]


class Table[R: Row]:
    """Rows of one class, side by side in memory. `table[span]` is a table over some of them."""

    def __init__(self, row_class: type[R], words: Floats) -> None:
        """A table over `words`, which has a line for each row and is shared where it can be."""
        self.row_class = row_class
        width = row_class.size_bytes // WORD_BYTES
        if not issubclass(row_class, ColumnRow):
            self.words = np.ascontiguousarray(words, np.float64).reshape(-1, width)
        elif words.ndim == 2 and words.strides[0] == WORD_BYTES < words.strides[1]:
            self.words = words
        else:
            self.words = _by_columns(words.reshape(-1, width))
        self.stride_bytes: int = self.words.strides[1]
        self.address: int = self.words.ctypes.data
        self.count = len(self.words)

    @classmethod
    def of(cls, row_class: type[R], rows: Iterable[R]) -> Table[R]:
        return cls(row_class, np.array([row.memory for row in rows]))

    @classmethod
    def blank(cls, row_class: type[R], count: int) -> Table[R]:
        return cls(row_class, np.zeros((count, row_class.size_bytes // WORD_BYTES)))

    def __len__(self) -> int:
        return self.count

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: Span) -> Table[R]: ...
    def __getitem__(self, index: int | Span) -> R | Table[R]:
        if isinstance(index, Span):
            return Table(self.row_class, self.words[index.start : index.stop])
        return self.row_class.at(self.words[index])

    def __iter__(self) -> Iterator[R]:
        return map(self.row_class.at, self.words)

    def column(self, name: str) -> Floats:
        """A live view of one field of floats: a line for each row and a column for each word."""
        return self.words[:, self.row_class.columns[name].words]


class NumberedRow(Row):
    index: int = 0
    """Its own place in its table, which packing fills in."""


@cache
def state_words(row_class: type[Row]) -> list[int]:
    """Which words of a row belong in a snapshot."""
    slices = (column.words for column in row_class.columns.values() if column.is_state)
    return [word for words in slices for word in range(words.start, words.stop)]
