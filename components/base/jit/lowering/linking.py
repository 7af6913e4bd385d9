# mypy: disable-error-code="misc"
"""Compiles a kernel only as far as it takes to link it into an entry.

Left to itself, numba optimises each kernel and makes machine code for it, and then does both
again in every caller, all the way up. Only an entry's machine code is ever run.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

# No fastmath, which lets results differ between processors. No reference counting, which would
# cost more than the physics; the price is that kernels can't allocate.
ENTRY_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _Unfinished(JITCodeLibrary):
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _KernelCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Unfinished(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


KERNEL_OPTIONS = ENTRY_OPTIONS | {"pipeline_class": _KernelCompiler}
