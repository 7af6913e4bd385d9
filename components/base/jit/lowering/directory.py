# mypy: disable-error-code="misc, untyped-decorator"
"""`tables[RotorRow]` and `aircraft[RotorRow]`, as a look into a directory."""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types

from components.base.directory import ENTRY_WORDS, HasDirectory, OwnRows, SingleRow
from components.base.jit.kernel import symbol_of
from components.base.jit.lowering.numba_private import value_of
from components.base.jit.lowering.rows import I64, RowType, TableType, row_at
from components.base.tables import Row, RowClass


class RowClassType(types.Dummy):
    def __init__(self, row_class: type[Row]) -> None:
        self.row_class = row_class
        super().__init__(f"type[{symbol_of(row_class)}]")


extending.register_model(RowClassType)(extending.models.OpaqueModel)
extending.typeof_impl.register(RowClass)(lambda row_class, _: RowClassType(row_class))


@extending.type_callable(operator.getitem)
def _type_finding(context: Any) -> Any:
    def result(owner: Any, key: Any) -> Any:
        if not (isinstance(key, RowClassType) and isinstance(owner, RowType)):
            return None
        table = TableType(key.row_class)
        if issubclass(owner.row_class, OwnRows) and issubclass(key.row_class, SingleRow):
            return table.row
        return table if issubclass(owner.row_class, HasDirectory) else None

    return result


def _fixed_word(builder: Any, words: Any, index: Any) -> Any:
    """Nothing changes it during a call, so LLVM needn't read it again after each store."""
    address = builder.gep(builder.bitcast(words, I64.as_pointer()), [index])
    word = builder.load(address)
    word.set_metadata("invariant.load", builder.module.add_metadata([]))
    return word


def find_table(context: Any, builder: Any, owner: Any, row_class: type[Row]) -> Any:
    """The linker gives each class's symbol the address of its place in the directory."""
    module, symbol = builder.module, symbol_of(row_class)
    place = module.globals.get(symbol) or ir.GlobalVariable(module, I64, symbol)
    start = builder.mul(_fixed_word(builder, place, I64(0)), I64(ENTRY_WORDS))
    directory = builder.inttoptr(_fixed_word(builder, owner, I64(0)), I64.as_pointer())
    first, count, stride = (
        _fixed_word(builder, directory, builder.add(start, I64(word)))
        for word in range(ENTRY_WORDS)
    )
    table = context.make_helper(builder, TableType(row_class))
    table.first, table.count, table.stride = builder.inttoptr(first, owner.type), count, stride
    return table


@extending.lower_builtin(operator.getitem, RowType, RowClassType)
def _find(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row_class = signature.args[1].row_class
    table = value_of(find_table(context, builder, args[0], row_class))
    if isinstance(signature.return_type, TableType):
        return table
    return row_at(context, builder, TableType(row_class), table, I64(0))
