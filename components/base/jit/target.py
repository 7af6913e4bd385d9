"""This machine's processor, as LLVM knows it: making machine code for it, and running that."""

from functools import cache
from typing import Any

from llvmlite import binding as llvm


@cache
def processor() -> tuple[str, str, str]:
    """Its triple, its name and its features."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # not every system tells
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _machine() -> Any:
    triple, name, features = processor()
    relocation = "static" if triple.startswith("x86") else "default"
    return llvm.Target.from_triple(triple).create_target_machine(
        name, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


def object_code(module: Any) -> bytes:
    """With no fast maths, which would let results differ between processors."""
    machine, tuning = _machine(), llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


class Linker:
    """Holds machine code. Objects find each other's symbols, in whatever order they are added."""

    def __init__(self) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())

    def add(self, code: bytes) -> None:
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))

    def define(self, symbol: str, address: int) -> None:
        llvm.add_symbol(symbol, address)

    def address_of(self, symbol: str) -> int:
        self._engine.finalize_object()
        return int(self._engine.get_function_address(symbol))
