"""Gets the physics' machine code ready.

It is compiled in a process of its own, since the compiler never gives its memory back.
"""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from components.base.jit import kernel
from engine.processes import start_main
from systems.sensors.telemetry import observe
from systems.stepping import step

_ENTRIES = (step.run, step.hold, step.rebuild, observe)
_REPORT_S = 0.2
_reported = [0.0]


def load_physics(on_compile: Callable[[], None]) -> None:
    """If it has to be compiled, `on_compile` is called once first."""
    if not all(entry.fetch() for entry in _ENTRIES):
        on_compile()
        with suppress(OSError, ValueError):
            _compile_elsewhere()
        _load()  # from the cache; or, if that could not be filled, by compiling here


def compiled_share() -> float:
    return max(_reported[0], kernel.compiled_share())


def _load() -> None:
    for entry in _ENTRIES:
        entry.load()


def _compile_elsewhere() -> None:
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with start_main(__name__, **pipes) as compiler:
        for line in compiler.stdout or ():
            _reported[0] = float(line)


def _report() -> None:
    """Until nobody listens, when the work is no longer wanted."""
    with suppress(OSError):
        while True:
            os.write(sys.stdout.fileno(), f"{kernel.compiled_share()}\n".encode())
            time.sleep(_REPORT_S)
    os._exit(1)


def main() -> None:
    gc.set_threshold(100_000)  # the compiler makes millions of objects, and keeps most
    Thread(target=_report, daemon=True).start()
    _load()
    os._exit(0)  # freeing them all would take seconds
