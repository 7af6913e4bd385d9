"""Starts more of Propwash in another process."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parents[1]


def start_main(module: str, *arguments: str | Path, **options: Any) -> subprocess.Popen[bytes]:
    """Calls that module's `main`, from this copy of the code. `options` are `Popen`'s."""
    paths = os.pathsep.join(filter(None, (str(_ROOT), os.environ.get("PYTHONPATH"))))
    python = (sys.executable, "-P", "-c", f"from {module} import main; main()")
    return subprocess.Popen(
        [*python, *arguments], env=os.environ | {"PYTHONPATH": paths}, **options
    )


def core_count() -> int:
    """Those that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
