# mypy: disable-error-code="misc, untyped-decorator"
"""Teaches numba our rows, tables and vectors, through its extension interface.

In machine code a row is one pointer and a table is a pointer and a length. That keeps calls
between kernels cheap and compiling quick, however many tables there are.
"""

import operator
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numba
from numba import extending, types
from numba.core import cgutils, event, imputils
from numba.core.typing.templates import AttributeTemplate

from components.base import kernel
from components.base.tables import Row, Span, Table, members

# No fastmath, which lets results differ between processors. No reference counting, which would
# cost more than the physics; the price is that kernels can't allocate.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
_OPERATORS = ("add", "sub", "mul", "truediv", "matmul", "neg")


class RowType(types.Type):
    def __init__(self, row_class: type[Row]) -> None:
        self.row_class = row_class
        super().__init__(row_class.__name__)


class TableType(types.IterableType):
    def __init__(self, row: RowType) -> None:
        self.row = row
        super().__init__(f"Table[{row}]")

    @property
    def iterator_type(self) -> "CursorType":
        return CursorType(self)


class CursorType(types.SimpleIteratorType):
    def __init__(self, table: TableType) -> None:
        self.table = table
        super().__init__(f"Cursor[{table.row}]", table.row)


def numba_type(hint: Any) -> Any:
    if hint in (float, int, bool, type(None)):
        return numba.typeof(hint())
    if get_origin(hint) is Table:
        return TableType(RowType(get_args(hint)[0]))
    if issubclass(hint, IntEnum):
        return types.IntEnumMember(hint, types.int64)
    if issubclass(hint, Row):
        return RowType(hint)
    return types.BaseTuple.from_types([numba_type(member) for member in members(hint)], hint)


extending.register_model(RowType)(extending.models.OpaqueModel)


@extending.register_model(TableType)
class _TableModel(extending.models.StructModel):
    def __init__(self, manager: Any, table: TableType) -> None:
        super().__init__(manager, table, [("first", table.row), ("count", types.int64)])


@extending.register_model(CursorType)
class _CursorModel(extending.models.StructModel):
    def __init__(self, manager: Any, cursor: CursorType) -> None:
        fields = [("table", cursor.table), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, cursor, fields)


@extending.infer_getattr
class _RowFields(AttributeTemplate):
    key = RowType

    def generic_resolve(self, row: RowType, name: str) -> Any:
        column = row.row_class.columns.get(name)
        return column and numba_type(column.kind)


def _field(context: Any, builder: Any, row: RowType, pointer: Any, name: str) -> tuple[Any, Any]:
    """The type and the address of a row's field."""
    column = row.row_class.columns[name]
    kind = numba_type(column.kind)
    address = builder.gep(pointer, [cgutils.intp_t(column.offset)], inbounds=True)
    return kind, builder.bitcast(address, context.get_data_type(kind).as_pointer())


@extending.lower_getattr_generic(RowType)
def _read_field(context: Any, builder: Any, row: RowType, pointer: Any, name: str) -> Any:
    return context.unpack_value(builder, *_field(context, builder, row, pointer, name))


@extending.lower_setattr_generic(RowType)
def _write_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, address = _field(context, builder, signature.args[0], args[0], name)
    context.pack_value(
        builder, kind, context.cast(builder, args[1], signature.args[1], kind), address
    )


def _row_at(context: Any, builder: Any, table: TableType, value: Any, index: Any) -> Any:
    offset = builder.mul(index, cgutils.intp_t(table.row.row_class.size_bytes))
    return builder.gep(context.make_helper(builder, table, value).first, [offset], inbounds=True)


@extending.type_callable(operator.getitem)
def _type_indexing(context: Any) -> Any:
    def result(table: Any, index: Any) -> Any:
        if not isinstance(table, TableType):
            return None
        return table if index == numba_type(Span) else table.row

    return result


@extending.lower_builtin(operator.getitem, TableType, types.Integer)
def _index(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    index = context.cast(builder, args[1], signature.args[1], types.int64)
    return _row_at(context, builder, signature.args[0], args[0], index)


@extending.lower_builtin(operator.getitem, TableType, types.NamedUniTuple)
def _slice(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    start, stop = cgutils.unpack_tuple(builder, args[1])
    part = context.make_helper(builder, signature.return_type)
    part.first = _row_at(context, builder, signature.args[0], args[0], start)
    part.count = builder.sub(stop, start)
    return part._getvalue()


extending.make_attribute_wrapper(TableType, "count", "count")


@extending.overload(len, jit_options=_OPTIONS, strict=False)
def _length(table: Any) -> Any:
    return (lambda table: table.count) if isinstance(table, TableType) else None


@extending.lower_builtin("getiter", TableType)
def _start_loop(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cursor = context.make_helper(builder, signature.return_type)
    cursor.table = args[0]
    cursor.index = cgutils.alloca_once_value(builder, cgutils.intp_t(0))
    return cursor._getvalue()


@extending.lower_builtin("iternext", CursorType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next_row(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    table = signature.args[0].table
    cursor = context.make_helper(builder, signature.args[0], args[0])
    index = builder.load(cursor.index)
    count = context.make_helper(builder, table, cursor.table).count
    result.set_valid(builder.icmp_signed("<", index, count))
    result.yield_(_row_at(context, builder, table, cursor.table, index))
    builder.store(builder.add(index, cgutils.intp_t(1)), cursor.index)


def _integer_attribute(call: Any, thing: Any, name: str) -> Any:
    attribute = call.pyapi.object_getattr_string(thing, name)
    value = call.pyapi.long_as_longlong(attribute)
    call.pyapi.decref(attribute)
    return value


@extending.unbox(RowType)
def _unbox_row(row: RowType, thing: Any, call: Any) -> Any:
    pointer = call.builder.inttoptr(_integer_attribute(call, thing, "address"), cgutils.voidptr_t)
    return extending.NativeValue(pointer, is_error=call.pyapi.c_api_error())


@extending.unbox(TableType)
def _unbox_table(table: TableType, thing: Any, call: Any) -> Any:
    value = call.context.make_helper(call.builder, table)
    value.first = _unbox_row(table.row, thing, call).value
    value.count = _integer_attribute(call, thing, "count")
    return extending.NativeValue(value._getvalue(), is_error=call.pyapi.c_api_error())


def _register_operator(named_tuple: type, name: str) -> None:
    method = vars(named_tuple)[f"__{name}__"]

    def choose(*operands: Any) -> Any:
        return method if getattr(operands[0], "instance_class", None) is named_tuple else None

    # Left unregistered, `+=` on tuples would join them end to end.
    for operation in filter(None, (getattr(operator, name), getattr(operator, f"i{name}", None))):
        extending.overload(operation, jit_options=_OPTIONS, strict=False)(choose)


def _register_new_kernels() -> None:
    while kernel.unregistered_kernels:
        function, is_inlined = kernel.unregistered_kernels.pop()
        extending.register_jitable(forceinline=is_inlined, **_OPTIONS)(function)
    while kernel.unregistered_values:
        named_tuple = kernel.unregistered_values.pop()
        for name in _OPERATORS:
            if f"__{name}__" in vars(named_tuple):
                _register_operator(named_tuple, name)


class _FirstCompile(event.Listener):
    def __init__(self, notify: Callable[[], None]) -> None:
        self._pending = [notify]

    def on_start(self, _: Any) -> None:
        if self._pending:
            self._pending.pop()()

    def on_end(self, _: Any) -> None:
        pass


def compile_entry[F: Callable[..., Any]](
    function: F, cache: Path, on_compile: Callable[[], None]
) -> F:
    _register_new_kernels()
    *arguments, result = map(numba_type, get_type_hints(function).values())
    others_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache)
    try:
        dispatcher = numba.njit(cache=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = others_cache
    with event.install_listener("numba:compile", _FirstCompile(on_compile)):
        compiled: F = dispatcher.compile(result(*arguments))
    _dispatchers.append(dispatcher)
    return compiled


_dispatchers: list[Any] = []  # they own the machine code
