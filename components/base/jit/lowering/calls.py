# mypy: disable-error-code="misc, untyped-decorator"
"""Calls between kernels: a copy of a kernel or an operator, or a real call to a unit."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

from numba import extending, types

from components.base.jit.kernel import ARITHMETIC, KERNELS, UNITS, Function, operators_of, symbol_of
from components.base.jit.lowering.checks import KernelError, check_kernel
from components.base.jit.lowering.directory import find_table
from components.base.jit.lowering.numba_private import (
    CallTemplate,
    Lowered,
    call_symbol,
    infer_global,
    signature,
)
from components.base.jit.lowering.rows import I64, numba_type
from components.base.jit.stage import STAGES, Stage

_ANY_ARGUMENTS = types.VarArg(types.Any)


def teach_calls() -> None:
    """Of all that has been marked so far."""
    for function in KERNELS:
        _teach_kernel(function)
    for function in UNITS:
        _teach_unit(function)
    for stage in STAGES:
        _teach_stage(stage)
    for named_tuple in ARITHMETIC:
        _teach_operators(named_tuple)


def signature_of(unit: Function) -> Any:
    *args, result = map(numba_type, get_type_hints(unit).values())
    return signature(result, *args)


@cache
def _lowered(function: Function, args: tuple[Any, ...]) -> Lowered:
    if len(args) != function.__code__.co_argcount:
        raise KernelError(f"compiled code must give {symbol_of(function)} all its arguments")
    check_kernel(function)
    return Lowered(function, args)


def _type_as(called: Any, function: Function, is_meant: Callable[[Any], bool]) -> None:
    """Where `is_meant` likes the arguments, `called` stands for a copy of `function`."""

    class Template(CallTemplate):
        key = called

        def generic(self, args: Any, keywords: Any) -> Any:
            if keywords or not is_meant(args):
                return None
            return _lowered(function, tuple(map(types.unliteral, args))).signature

        def get_impl_key(self, _: Any) -> Function:
            return function

    infer_global(called, types.Function(Template))


def _lower_as_copy(function: Function) -> None:
    @extending.lower_builtin(function, _ANY_ARGUMENTS)
    def lower(context: Any, builder: Any, types_of: Any, args: Any) -> Any:
        return _lowered(function, types_of.args).call(context, builder, args)


@cache
def _teach_kernel(function: Function) -> None:
    _type_as(function, function, lambda _: True)
    _lower_as_copy(function)


@cache
def _teach_operators(named_tuple: type) -> None:
    def is_ours(args: Any) -> bool:
        return getattr(args[0], "instance_class", None) is named_tuple

    for name, method in operators_of(named_tuple).items():
        _lower_as_copy(method)
        _type_as(getattr(operator, name), method, is_ours)
        if in_place := getattr(operator, f"i{name}", None):
            _type_as(in_place, method, is_ours)


def _type_by_signature(called: Any, unit: Function) -> None:
    class Template(CallTemplate):
        key = called

        def generic(self, args: Any, keywords: Any) -> Any:
            wanted = signature_of(unit)
            fits = len(args) == len(wanted.args) and all(
                map(self.context.can_convert, args, wanted.args)
            )
            return wanted if fits and not keywords else None

    infer_global(called, types.Function(Template))


@cache
def _teach_unit(unit: Function) -> None:
    _type_by_signature(unit, unit)

    @extending.lower_builtin(unit, _ANY_ARGUMENTS)
    def lower(context: Any, builder: Any, types_of: Any, args: Any) -> Any:
        return call_symbol(context, builder, symbol_of(unit), types_of, args)


@cache
def _teach_stage(stage: Stage[*tuple[Any, ...]]) -> None:
    _type_by_signature(stage, stage.systems[0][0])

    @extending.lower_builtin(stage, _ANY_ARGUMENTS)
    def lower(context: Any, builder: Any, types_of: Any, args: Any) -> Any:
        for unit, rows in stage.systems:
            count = find_table(context, builder, args[1], rows).count if rows else I64(1)
            with builder.if_then(builder.icmp_signed(">", count, I64(0))):
                call_symbol(context, builder, symbol_of(unit), types_of, args)
        return context.get_dummy_value()
