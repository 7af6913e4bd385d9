"""From a unit's Python to an object file that defines one symbol."""

from llvmlite import binding as llvm
from numba import NumbaError

from components.base.jit.kernel import Function, symbol_of
from components.base.jit.lowering import lane_rows  # noqa: F401  (which teaches numba lanes)
from components.base.jit.lowering.calls import signature_of, teach_calls
from components.base.jit.lowering.checks import KernelError, check_kernel
from components.base.jit.lowering.numba_private import Lowered
from components.base.jit.target import object_code


def compile_unit(unit: Function) -> bytes:
    teach_calls()
    types = signature_of(unit)
    try:
        check_kernel(unit)
        lowered = Lowered(unit, types.args, types.return_type)
    except (KernelError, NumbaError) as error:  # less the compiler's own hundred lines
        raise KernelError(str(error)) from None
    whole, *others = (module.clone() for module in lowered.modules())
    for other in others:
        whole.link_in(other)
    for defined in (*whole.functions, *whole.global_variables):
        if defined.name == lowered.name:
            defined.name = symbol_of(unit)
        elif not defined.is_declaration:
            defined.linkage = llvm.Linkage.internal
    return object_code(whole)
