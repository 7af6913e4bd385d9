"""Times one sweep on one core and on two: `python -m benchmarks.sweep`, on an idle machine.

It times the whole command, with its start and its plot, and exits 1 if it misses the target.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from engine.sim.compiling import load_physics

LEAST_GAIN = 1.7
MAIN = Path(__file__).parents[1] / "main.py"


class Timing(NamedTuple):
    command_s: float
    cases_s: float
    cpu_s: float
    rows: bytes


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(jobs: int, out: Path) -> Timing:
    command = [sys.executable, str(MAIN), "sweep", "envelope", "--json", f"--jobs={jobs}"]
    began_s, began_cpu_s = time.perf_counter(), children_cpu_s()
    done = subprocess.run([*command, f"--out={out}"], capture_output=True, check=True)
    command_s, cpu_s = time.perf_counter() - began_s, children_cpu_s() - began_cpu_s
    return Timing(command_s, json.loads(done.stdout)["wall_s"], cpu_s, out.read_bytes())


def main() -> None:
    load_physics(lambda: print("Compiling first."))
    with tempfile.TemporaryDirectory() as folder:
        one, two = (timed(jobs, Path(folder) / f"{jobs}.csv") for jobs in (1, 2))
    for name, timing in (("One core", one), ("Two cores", two)):
        print(
            "{:<10} {:.1f} s, of which the cases {:.1f} s; {:.1f} s of CPU".format(
                name, *timing[:3]
            )
        )
    gain = one.command_s / two.command_s
    print(f"Gain       {gain:.2f}× (least {LEAST_GAIN}); cases {one.cases_s / two.cases_s:.2f}×")
    print(f"Rows       {'the same' if one.rows == two.rows else 'DIFFERENT'}")
    sys.exit(gain < LEAST_GAIN or one.rows != two.rows)


if __name__ == "__main__":
    main()
