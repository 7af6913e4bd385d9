# mypy: disable-error-code="misc, untyped-decorator"
"""Rows with lanes: eight neighbours in a table of columns, or eight from anywhere in a table."""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types

from components.base.jit.lowering.lane_numbers import FLAGS, REALS, WHOLES, LanesType, intrinsic
from components.base.jit.lowering.numba_private import (
    AttributeTemplate,
    next_item,
    on_stack,
    pack_array,
    unpack_tuple,
    value_of,
)
from components.base.jit.lowering.rows import (
    I32,
    I64,
    ColumnRowType,
    RowType,
    TableType,
    address_of,
    assemble,
    numba_type,
    numbers_of,
    word_addresses,
)
from components.base.lanes import LANES, abreast, abreast_on, any_of, sum_of
from components.base.tables import WORD_BYTES, Row


class PlaceType(types.Type):
    """Eight rows from `start`, of which those that are `live` count."""

    def __init__(self) -> None:
        super().__init__("Place")


class PlacesType(types.SimpleIteratorType):
    def __init__(self, table: TableType, is_filtered: bool) -> None:
        self.table, self.is_filtered = table, is_filtered
        super().__init__(f"Places[{table}, {is_filtered}]", PlaceType())


class AbreastType(types.Type):
    def __init__(self, row_class: type[Row]) -> None:
        self.row_class = row_class
        super().__init__(f"Abreast[{row_class.__name__}]")


class GatheredType(types.Type):
    def __init__(self, row_class: type[Row]) -> None:
        self.row_class = row_class
        super().__init__(f"Gathered[{row_class.__name__}]")


def _model(kind: type, fields: Any) -> None:
    @extending.register_model(kind)
    class Model(extending.models.StructModel):
        def __init__(self, manager: Any, own: Any) -> None:
            super().__init__(manager, own, list(fields(own).items()))


_COUNTER = types.EphemeralPointer(types.int64)
_model(PlaceType, lambda _: {"start": types.int64, "live": FLAGS})
_model(PlacesType, lambda own: {"table": own.table, "body": types.int64, "next": _COUNTER})
_model(AbreastType, lambda _: {"first": types.voidptr, "stride": types.int64, "live": FLAGS})
_model(GatheredType, lambda _: {"rows": types.UniTuple(types.voidptr, LANES)})


def _with_lanes(kind: Any) -> Any:
    if isinstance(kind, types.BaseTuple):
        return types.BaseTuple.from_types(list(map(_with_lanes, kind)), kind.instance_class)
    return LanesType(kind)


def _without_lanes(kind: Any) -> Any:
    if isinstance(kind, types.BaseTuple):
        return types.BaseTuple.from_types(list(map(_without_lanes, kind)), kind.instance_class)
    return kind.number


@extending.infer_getattr
class _AbreastFields(AttributeTemplate):
    key: type = AbreastType

    def generic_resolve(self, row: Any, name: str) -> Any:
        column = row.row_class.columns.get(name)
        return column and _with_lanes(numba_type(column.kind))


@extending.infer_getattr
class _GatheredFields(_AbreastFields):
    key = GatheredType


def _stored_as(lanes: LanesType) -> LanesType:
    return REALS if lanes == REALS else WHOLES


def _load(builder: Any, address: Any, lanes: LanesType) -> Any:
    return builder.load(builder.bitcast(address, lanes.vector.as_pointer()), align=WORD_BYTES)


def _from_words(builder: Any, words: Any, lanes: LanesType) -> Any:
    return builder.trunc(words, FLAGS.vector) if lanes == FLAGS else words


@extending.lower_getattr_generic(AbreastType)
def _read_abreast(context: Any, builder: Any, row: AbreastType, value: Any, name: str) -> Any:
    column = row.row_class.columns[name]
    addresses = word_addresses(builder, context.make_helper(builder, row, value), column)

    def read(lanes: LanesType) -> Any:
        return _from_words(builder, _load(builder, next(addresses), _stored_as(lanes)), lanes)

    return assemble(context, builder, _with_lanes(numba_type(column.kind)), read)


@extending.lower_setattr_generic(AbreastType)
def _write_abreast(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    """Lanes that aren't live are written back as they were."""
    row = context.make_helper(builder, signature.args[0], args[0])
    column = signature.args[0].row_class.columns[name]
    numbers = numbers_of(builder, signature.args[1], args[1])
    for address, code, (kind, number) in zip(
        word_addresses(builder, row, column), column.codes, numbers
    ):
        lanes = REALS if code == "d" else WHOLES
        new = context.cast(builder, number, kind, lanes)
        words = builder.select(row.live, new, _load(builder, address, lanes))
        # Unfenced, LLVM would make a masked store of it, which is very slow on AMD's Zen 3.
        words = intrinsic("arithmetic.fence")(builder, builder.bitcast(words, REALS.vector))
        builder.store(words, builder.bitcast(address, words.type.as_pointer()), align=WORD_BYTES)


@extending.lower_getattr_generic(GatheredType)
def _read_gathered(context: Any, builder: Any, row: GatheredType, value: Any, name: str) -> Any:
    column = row.row_class.columns[name]
    rows = unpack_tuple(builder, context.make_helper(builder, row, value).rows)
    offsets = iter(range(column.offset, row.row_class.size_bytes, WORD_BYTES))

    def read(lanes: LanesType) -> Any:
        words, offset = _stored_as(lanes).vector(None), I64(next(offsets))
        for lane, first in enumerate(rows):
            address = builder.bitcast(builder.gep(first, [offset]), words.type.element.as_pointer())
            words = builder.insert_element(words, builder.load(address), I32(lane))
        return _from_words(builder, words, lanes)

    return assemble(context, builder, _with_lanes(numba_type(column.kind)), read)


@extending.type_callable(operator.getitem)
def _type_indexing(context: Any) -> Any:
    def result(table: Any, index: Any) -> Any:
        row = getattr(table, "row", None)
        if isinstance(row, ColumnRowType) and isinstance(index, PlaceType):
            return AbreastType(row.row_class)
        return GatheredType(row.row_class) if isinstance(row, RowType) and index == WHOLES else None

    return result


@extending.lower_builtin(operator.getitem, TableType, PlaceType)
def _rows_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    table, place = (context.make_helper(builder, *pair) for pair in zip(signature.args, args))
    rows = context.make_helper(builder, signature.return_type)
    rows.first = address_of(context, builder, signature.args[0], args[0], place.start)
    rows.stride, rows.live = table.stride, place.live
    return value_of(rows)


@extending.lower_builtin(operator.getitem, TableType, LanesType)
def _gather(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    indices = (builder.extract_element(args[1], I32(lane)) for lane in range(LANES))
    gathered = context.make_helper(builder, signature.return_type)
    gathered.rows = pack_array(
        builder, [address_of(context, builder, signature.args[0], args[0], i) for i in indices]
    )
    return value_of(gathered)


extending.type_callable(abreast)(lambda _: lambda table: PlacesType(table, False))
extending.type_callable(abreast_on)(lambda _: lambda table, body: PlacesType(table, True))


@extending.lower_builtin(abreast, TableType)
@extending.lower_builtin(abreast_on, TableType, types.Integer)
def _start_loop(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    places = context.make_helper(builder, signature.return_type)
    places.table, places.next = args[0], on_stack(builder, I64(0))
    if signature.return_type.is_filtered:
        places.body = context.cast(builder, args[1], signature.args[1], types.int64)
    return value_of(places)


def _is_any(builder: Any, flags: Any) -> Any:
    return builder.icmp_unsigned(
        "!=", builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(LANES)(0)
    )


@extending.lower_builtin("iternext", PlacesType)
@next_item
def _next_place(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    """It passes over every eight in which no lane is live."""
    kind = signature.args[0]
    places, place = (
        context.make_helper(builder, kind, args[0]),
        context.make_helper(builder, PlaceType()),
    )
    table = context.make_helper(builder, kind.table, places.table)
    search, test, done = (builder.append_basic_block(name) for name in ("search", "test", "done"))

    def spread(number: Any) -> Any:
        return context.cast(builder, number, types.int64, WHOLES)

    builder.branch(search)
    builder.position_at_end(search)
    place.start = builder.load(places.next)
    builder.store(builder.add(place.start, I64(LANES)), places.next)
    left = builder.sub(table.count, place.start)
    is_inside = builder.icmp_signed(">", left, I64(0))
    builder.cbranch(is_inside, test, done)

    builder.position_at_end(test)
    place.live = builder.icmp_signed("<", WHOLES.vector(list(range(LANES))), spread(left))
    if kind.is_filtered:
        [column] = word_addresses(builder, table, kind.table.row_class.columns["body"])
        address = builder.gep(column, [builder.mul(place.start, I64(WORD_BYTES))])
        is_on = builder.icmp_signed("==", _load(builder, address, WHOLES), spread(places.body))
        place.live = builder.and_(place.live, is_on)
    builder.cbranch(_is_any(builder, place.live), done, search)

    builder.position_at_end(done)
    result.set_valid(is_inside)
    result.yield_(value_of(place))


extending.type_callable(any_of)(lambda _: lambda row, condition: types.boolean)
extending.type_callable(sum_of)(lambda _: lambda row, value: _without_lanes(value))


@extending.lower_builtin(any_of, AbreastType, LanesType)
def _any_of(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    live = context.make_helper(builder, signature.args[0], args[0]).live
    return _is_any(builder, builder.and_(live, args[1]))


@extending.lower_builtin(sum_of, AbreastType, types.Any)
def _sum_of(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    live = context.make_helper(builder, signature.args[0], args[0]).live
    numbers = numbers_of(builder, signature.args[1], args[1])

    def add_up(_: Any) -> Any:
        """Each half is folded onto the other until one lane is left."""
        terms, width = builder.select(live, next(numbers)[1], REALS.vector(None)), LANES
        while width := width // 2:
            low, high = (
                builder.shuffle_vector(terms, terms, ir.VectorType(I32, width)(list(half)))
                for half in (range(width), range(width, 2 * width))
            )
            terms = builder.fadd(low, high)
        return builder.extract_element(terms, I32(0))

    return assemble(context, builder, signature.return_type, add_up)
