"""Gets the physics' machine code ready.

What the cache lacks is compiled on all cores, in other processes, since the compiler never gives
its memory back.
"""

import gc
import os
import pkgutil
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from threading import Lock, Thread

from components.base.jit.entry import is_interpreted
from components.base.jit.kernel import Function, symbol_of
from engine.processes import core_count, start_main
from systems.stepping import step

_ENTRIES = (step.run, step.hold, step.rebuild, step.observe)
_UNITS_WORTH_A_PROCESS = 4
_loading = Lock()
_is_compiled: dict[Function, bool] = {}


def load_physics(on_compile: Callable[[], None] = lambda: None) -> None:
    """If any of it has to be compiled, `on_compile` is called once first."""
    from components.base.jit.units import missing_units

    with _loading:
        if not is_interpreted() and (missing := missing_units(e.unit for e in _ENTRIES)):
            _is_compiled.update(dict.fromkeys(missing, False))
            on_compile()
            _compile_elsewhere(missing)
        for entry in _ENTRIES:
            entry.load()  # which compiles here whatever is still missing


def compiled_share() -> float:
    return sum(_is_compiled.values()) / max(len(_is_compiled), 1)


def _compile_elsewhere(units: list[Function]) -> None:
    """Neighbours share kernels, which a process compiles once. So each takes a run of them."""
    units = sorted(units, key=symbol_of)
    count = min(core_count(), len(units) // _UNITS_WORTH_A_PROCESS)
    bounds = [len(units) * index // max(count, 1) for index in range(count + 1)]
    shares = [deque(units[start:stop]) for start, stop in pairwise(bounds)]
    threads = [Thread(target=_feed, args=(own, shares), daemon=True) for own in shares]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def _feed(own: deque[Function], shares: list[deque[Function]]) -> None:
    """Keeps one process busy: with its own share, and then with the end of the longest."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with suppress(OSError, IndexError), start_main(__name__, bufsize=0, **pipes) as compiler:
        assert compiler.stdin and compiler.stdout
        while any(shares):
            unit = own.popleft() if own else max(shares, key=len).pop()
            compiler.stdin.write(f"{symbol_of(unit)}\n".encode())
            if not compiler.stdout.readline():
                return
            _is_compiled[unit] = True


def main() -> None:
    """Compiles each unit that it is told of, until nobody tells it more."""
    from components.base.jit.units import compile_and_keep

    gc.disable()  # for good, since this process is short-lived
    for line in sys.stdin:
        named = pkgutil.resolve_name(line.strip())
        compile_and_keep(getattr(named, "unit", named))
        print(flush=True)
    os._exit(0)  # freeing them all would take seconds
