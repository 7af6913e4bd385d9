# mypy: disable-error-code="misc, untyped-decorator"
"""Numbers with lanes, as LLVM's vectors. Each operation is IEEE's, so any processor agrees."""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

from components.base.jit.lowering.numba_private import (
    SAFE_CONVERSION,
    CallTemplate,
    declare,
    infer_global,
    signature,
    unpack_tuple,
)
from components.base.jit.lowering.rows import I32
from components.base.lanes import LANES, pick

_NUMBERS = (types.boolean, types.int64, types.float64)  # each converts to those after it
_ELEMENTS = dict(zip(_NUMBERS, (ir.IntType(1), ir.IntType(64), ir.DoubleType())))


class LanesType(types.Type):
    def __init__(self, number: Any) -> None:
        self.number = number
        super().__init__(f"Lanes[{number}]")

    @property
    def vector(self) -> Any:
        return ir.VectorType(_ELEMENTS[self.number], LANES)

    def unify(self, context: Any, other: Any) -> Any:
        return _common(self, other)

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return SAFE_CONVERSION if _common(self, other) == self else None


FLAGS, WHOLES, REALS = map(LanesType, _NUMBERS)


@extending.register_model(LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _number(kind: Any) -> Any:
    families = zip((types.Boolean, types.Integer, types.Float), _NUMBERS)
    plain = (number for family, number in families if isinstance(kind, family))
    return kind.number if isinstance(kind, LanesType) else next(plain, None)


def _common(*kinds: Any) -> Any:
    """The type that all of them convert to, which has lanes if any of them has."""
    numbers = list(map(_number, kinds))
    if None in numbers:
        return None
    number = max(numbers, key=_NUMBERS.index)
    return LanesType(number) if any(isinstance(kind, LanesType) for kind in kinds) else number


@extending.lower_cast(types.Boolean, LanesType)
@extending.lower_cast(types.Number, LanesType)
def _spread(context: Any, builder: Any, plain: Any, lanes: LanesType, value: Any) -> Any:
    value = context.cast(builder, value, plain, lanes.number)
    first = builder.insert_element(lanes.vector(None), value, I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(I32, LANES)(None))


@extending.lower_cast(LanesType, LanesType)
def _widen(context: Any, builder: Any, narrow: LanesType, wide: LanesType, value: Any) -> Any:
    if narrow == FLAGS:
        value = builder.zext(value, WHOLES.vector)
    return builder.sitofp(value, REALS.vector) if wide == REALS else value


@extending.lower_cast(types.BaseNamedTuple, types.BaseNamedTuple)
def _spread_members(context: Any, builder: Any, plain: Any, wanted: Any, value: Any) -> Any:
    members = zip(unpack_tuple(builder, value), plain, wanted)
    return context.make_tuple(builder, wanted, [context.cast(builder, *each) for each in members])


type _Emit = Callable[..., Any]


def _define(function: Any, count: int, emits: dict[LanesType, _Emit], gives: Any = None) -> None:
    """`emits` has, from the narrowest type that it works on, how to write the instruction."""

    class Template(CallTemplate):
        def generic(self, args: Any, keywords: Any) -> Any:
            if len(args) != count or not isinstance(_common(*args), LanesType):
                return None
            lanes = next((lanes for lanes in emits if _common(lanes, *args) == lanes), None)
            return lanes and signature(gives or lanes, *[lanes] * count)

    infer_global(function)(Template)

    @extending.lower_builtin(function, *[LanesType] * count)
    def lower(context: Any, builder: Any, types_of: Any, args: Any) -> Any:
        return emits[types_of.args[0]](builder, *args)


def intrinsic(name: str) -> _Emit:
    def emit(builder: Any, *args: Any) -> Any:
        kind = ir.FunctionType(REALS.vector, [REALS.vector] * len(args))
        declared = declare(builder.module, kind, f"llvm.{name}.v{LANES}f64")
        return builder.call(declared, args)

    return emit


def _comparing(sign: str) -> dict[LanesType, _Emit]:
    real = ir.IRBuilder.fcmp_unordered if sign == "!=" else ir.IRBuilder.fcmp_ordered
    return {
        WHOLES: lambda builder, a, b: builder.icmp_signed(sign, a, b),
        REALS: lambda builder, a, b: real(builder, sign, a, b),
    }


def _choosing(sign: str) -> dict[LanesType, _Emit]:
    """As Python's `min` and `max` do, which keep the first unless the second beats it."""

    def choose(compare: _Emit) -> _Emit:
        return lambda builder, a, b: builder.select(compare(builder, b, a), b, a)

    return {lanes: choose(compare) for lanes, compare in _comparing(sign).items()}


_B = ir.IRBuilder
for _name, _emits in {
    "add": {WHOLES: _B.add, REALS: _B.fadd},
    "sub": {WHOLES: _B.sub, REALS: _B.fsub},
    "mul": {WHOLES: _B.mul, REALS: _B.fmul},
    "truediv": {REALS: _B.fdiv},
    "and": {FLAGS: _B.and_},
    "or": {FLAGS: _B.or_},
}.items():
    _define(getattr(operator, f"__{_name}__"), 2, _emits)
    _define(getattr(operator, f"__i{_name}__"), 2, _emits)
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _define(getattr(operator, _name), 2, _comparing(_sign), FLAGS)
_define(min, 2, _choosing("<"))
_define(max, 2, _choosing(">"))
_define(operator.neg, 1, {REALS: _B.fneg})
_define(abs, 1, {REALS: intrinsic("fabs")})
_define(math.sqrt, 1, {REALS: intrinsic("sqrt")})
_define(math.copysign, 2, {REALS: intrinsic("copysign")})
_define(int, 1, {REALS: lambda builder, value: builder.fptosi(value, WHOLES.vector)}, WHOLES)


@infer_global(pick)
class _Pick(CallTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        kind = _common(*args)
        return kind and signature(
            kind, FLAGS if isinstance(kind, LanesType) else types.boolean, kind, kind
        )


@extending.lower_builtin(pick, types.Any, types.Any, types.Any)
def _pick(context: Any, builder: Any, types_of: Any, args: Any) -> Any:
    return builder.select(*args)
