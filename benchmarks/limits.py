"""Time and memory for a usual input, ten times that, and the most that is accepted.

Each is measured in a process of its own, once the physics is loaded.
"""

import json
import math
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from aircraft.importing.importer import import_file
from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from components.base.storage.files import read_json
from engine.lab.flight_log.reader import read_log
from engine.scripted import fly_scenario
from engine.sim.compiling import load_physics
from engine.sim.scenario import load_scenario

type Job = Callable[[], object]


def _json(path: Path, **members: Any) -> Path:
    path.write_text(json.dumps({"format": 1, "name": "Large"} | members, separators=(",", ":")))
    return path


def _flight(folder: Path, aircraft: Path | str = "trainer", **keys: Any) -> Job:
    """Loading, and two seconds of flight. A trim would vary too much with the design."""
    start = {"mode": "free", "height_m": 50, "velocity_m_s": [12, 0, 0]}
    scenario = _json(folder / "scenario.json", **{"seconds": 2, "start": start} | keys)
    return lambda: fly_scenario(load_bundle(aircraft), *load_scenario(scenario))


def panels(count: int, folder: Path) -> Job:
    """One wing of slender panels, each with a control, which makes the most strips."""
    control = {"mix": {"roll": 1}, "span": [0.3, 0.6]}
    panel = {"span_m": 0.7, "root_chord_m": 0.1, "controls": [control]}
    entities = [
        {"id": f"w{n}", "mirror": True, "mass": {"kg": 0.1}}
        | {"surface": panel | ({"continues": f"w{n - 1}"} if n else {})}
        for n in range(count // 2)
    ]
    return _flight(folder, _json(folder / "aircraft.json", entities=entities))


def parts(count: int, folder: Path) -> Job:
    """On the trainer, each with a hull, a motor, a wheel and a gun."""
    part = {
        "mirror": True,
        "mass": {"kg": 0.01},
        "hull": {"size_m": [0.05, 0.02, 0.02]},
        "motor": {"kv": 3000},
        "propeller": {"diameter_in": 2, "pitch_in": 2},
        "wheel": {"radius_m": 0.01},
        "gun": {},
    }
    entities = read_json(AIRCRAFT.find("trainer"))["entities"]
    entities += [
        part | {"id": f"p{n}", "position_m": [n // 14 * -0.06, 0.1 + n % 14 * 0.04, 0]}
        for n in range(count // 2)
    ]
    return _flight(folder, _json(folder / "aircraft.json", entities=entities))


def scenery(percent: int, folder: Path) -> Job:
    """Of the most trees, poles, buildings, hedges and fences."""
    rows = [{"from_m": [-1000, 50 + n], "to_m": [1000, 50 + n]} for n in range(64)]
    field = _json(
        folder / "field.json",
        woods={"trees": 200 * percent},
        poles=[{"at_m": [n % 50, -50 - n // 50]} for n in range(20 * percent)],
        buildings=[{"centre_m": [n, -200], "size_m": [5, 5, 3]} for n in range(5 * percent)],
        hedges=rows[: math.ceil(0.64 * percent)],
        fences=rows[: math.ceil(0.64 * percent)],
    )
    return _flight(folder, field=str(field))


def cues(count: int, folder: Path) -> Job:
    """A thousand in each second of flight."""
    controls = [{"at_s": n / 1000, "roll": n % 2} for n in range(count)]
    return _flight(folder, controls=controls, seconds=count / 1000)


def log_cells(count: int, folder: Path) -> Job:
    with (path := folder / "log.csv").open("w") as file:
        file.write("time,alt" + ",other" * 18 + "\n")
        file.writelines(f"{n / 100},1.5" + ",12.5" * 18 + "\n" for n in range(count // 20 - 2))
    return lambda: read_log(path)


def imported_lines(count: int, folder: Path) -> Job:
    """A propeller's table, under that many lines that have to be looked through."""
    notes = "Run 12.5 at 0.0500 and 0.5000 again\n" * count
    rows = "".join(f"{n / 10} {0.1 - n / 100} 0.05 0.5\n" for n in range(9))
    (path := folder / "apc_10x7_5000.txt").write_text(f"{notes}J CT CP eta\n{rows}")
    return lambda: import_file(path)


SIZES = {
    panels: (6, 60, 100),
    parts: (20, 200, 370),
    scenery: (3, 30, 100),
    cues: (1000, 10_000, 100_000),
    log_cells: (100_000, 1_000_000, 10_000_000),
    imported_lines: (1000, 10_000, 99_000),
}


def _measure(prepare: Callable[[int, Path], Job], size: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        job = prepare(size, Path(folder))
        before_kb, began_s = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
        job()
        gained_kb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before_kb
        return f"{size:,}: {time.process_time() - began_s:.2f} s, {gained_kb / 1024:.0f} MB"


def main() -> None:
    load_physics(lambda: None)
    with tempfile.TemporaryDirectory() as folder:
        _flight(Path(folder))()  # whatever is imported late
    for prepare, sizes in SIZES.items():
        if prepare.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(prepare.__name__, end="", flush=True)
            for size in sizes:
                with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
                    print(
                        " |", process.submit(_measure, prepare, size).result(), end="", flush=True
                    )
            print()


if __name__ == "__main__":
    main()
