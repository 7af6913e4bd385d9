"""Each unit's machine code: from the cache if it is there, and otherwise from the compiler."""

import ctypes
import gc
import hashlib
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from components.base.directory import ENTRY_WORDS, place_of
from components.base.jit.fingerprint import code_text, fingerprint
from components.base.jit.kernel import Function, symbol_of
from components.base.jit.target import Linker, processor
from components.base.lanes import LANES
from components.base.storage.cache import Cache
from components.base.tables import ROW_CLASSES, WORD_BYTES

MACHINE_CODE = Cache("kernels", most_files=600)
_HERE = Path(__file__).parent
_linked: set[Function] = set()


def units_under(roots: Iterable[Function]) -> list[Function]:
    """They and all that they call, with each caller before its callees."""
    found: dict[Function, None] = {}
    waiting = list(roots)[::-1]
    while waiting:
        if (unit := waiting.pop()) not in found:
            found[unit] = None
            waiting += fingerprint(unit).callees[::-1]
    return list(found)


def missing_units(roots: Iterable[Function]) -> list[Function]:
    wanted = [unit for unit in units_under(set(roots) - _linked) if unit not in _linked]
    if wanted:
        MACHINE_CODE.open()
    return [unit for unit in wanted if MACHINE_CODE.load(_key(unit)) is None]


def compile_and_keep(unit: Function) -> bytes:
    was_collecting = gc.isenabled()
    gc.disable()  # the compiler makes millions of objects, and keeps most
    try:
        from components.base.jit.lowering.compiler import compile_unit  # numba is slow to import

        code = compile_unit(unit)
    finally:
        if was_collecting:
            gc.enable()
    MACHINE_CODE.store(_key(unit), code)
    return code


def link(root: Function) -> int:
    """Returns its address."""
    for row_class in ROW_CLASSES:
        _linker().define(symbol_of(row_class), ctypes.addressof(place_of(row_class)))
    for unit in units_under([root]):
        if unit not in _linked:
            _linker().add(MACHINE_CODE.load(_key(unit)) or compile_and_keep(unit))
            _linked.add(unit)
    return _linker().address_of(symbol_of(root))


@cache
def _linker() -> Linker:
    return Linker()


def _key(unit: Function) -> str:
    return f"{_compiler_hash()} {fingerprint(unit).digest}"


@cache
def _compiler_hash() -> str:
    """Of all that turns a kernel into machine code, less its docstrings."""
    paths = [*sorted(_HERE.glob("lowering/*.py")), _HERE / "target.py"]
    own = [code_text(compile(path.read_bytes(), "", "exec", optimize=2)) for path in paths]
    versions = [sys.version, *map(metadata.version, ("numba", "llvmlite"))]
    return hashlib.sha256(
        repr((own, versions, processor(), LANES, WORD_BYTES, ENTRY_WORDS)).encode()
    ).hexdigest()
