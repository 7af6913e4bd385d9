# mypy: disable-error-code="misc"
"""Every use of a name that numba doesn't promise to keep. Check this file when numba is upgraded.

Left to itself, numba takes each function through some twenty passes, optimises it, makes machine
code for it, and does the last two again in every caller. Here it only writes LLVM's text.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from llvmlite import binding as llvm
from numba.core import cgutils, compiler, imputils, typed_passes, untyped_passes
from numba.core.codegen import CodeLibrary, JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.typeconv import Conversion
from numba.core.typing import templates

SAFE_CONVERSION = Conversion.safe
CallTemplate: Any = templates.AbstractTemplate
AttributeTemplate: Any = templates.AttributeTemplate
infer_global, signature = templates.infer_global, templates.signature
next_item = imputils.iternext_impl(imputils.RefType.UNTRACKED)
on_stack, declare = cgutils.alloca_once_value, cgutils.get_or_insert_function
pack_array, unpack_tuple = cgutils.pack_array, cgutils.unpack_tuple

_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


def value_of(structure: Any) -> Any:
    """Of what `context.make_helper` made."""
    return structure._getvalue()


class _Unlinked(JITCodeLibrary):
    """One function's code, and the libraries of those that it calls."""

    def __init__(self, name: str) -> None:
        CodeLibrary.__init__(self, cpu_target.target_context.codegen(), name)
        self.modules: list[Any] = []
        self.callees: dict[Any, None] = {}

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(llvm.parse_assembly(cgutils.normalize_ir_text(str(module))))

    def add_linking_library(self, library: Any) -> None:
        if library is not rtsys.library:  # kernels count no references
            self.callees[library] = None


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        manager = PassManager("kernel")
        for each in _PASSES:
            manager.add_pass(each)
        manager.finalize()
        return [manager]


class Lowered:
    """A function as LLVM's code, for these types of argument."""

    def __init__(self, function: Callable[..., Any], args: Sequence[Any], result: Any = None):
        """With no `result` its type is inferred, and the code is to be copied into its callers."""
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model, flags.forceinline = "numpy", result is None
        flags.nrt = False  # counting references would cost more than the physics
        contexts = cpu_target.typing_context, cpu_target.target_context
        self._library = _Unlinked(function.__qualname__)
        with global_compiler_lock:
            self._result = compiler.compile_extra(
                *contexts, function, tuple(args), result, flags, {}, self._library, _Pipeline
            )
        self.signature = self._result.signature
        self.name: str = self._result.fndesc.llvm_func_name

    def call(self, context: Any, builder: Any, args: Sequence[Any]) -> Any:
        context.add_linking_libs([self._library])
        return context.call_internal(builder, self._result.fndesc, self.signature, args)

    def modules(self) -> Iterator[Any]:
        """Its own, and those of all that is to be copied into it."""
        libraries = [self._library]
        for library in libraries:
            if isinstance(library, _Unlinked):
                yield from library.modules
                libraries += [callee for callee in library.callees if callee not in libraries]
            else:  # a function of numba's own
                with global_compiler_lock:
                    module = library._get_module_for_linking()
                yield module


def call_symbol(context: Any, builder: Any, symbol: str, types: Any, args: Sequence[Any]) -> Any:
    """A function that the linker will find. `types` is its signature."""
    convention = context.call_conv
    function = declare(
        builder.module, convention.get_function_type(types.return_type, types.args), symbol
    )
    status, result = convention.call_function(
        builder, function, types.return_type, types.args, args
    )
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result
