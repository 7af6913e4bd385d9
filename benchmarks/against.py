"""This checkout beside an earlier commit, taking turns: compiling, the step, the frame and flights.

It drives both only through the command line and the public API, which all versions share.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from io import BytesIO
from operator import methodcaller
from pathlib import Path

ROOT = Path(__file__).parents[1]
_SOURCES = ("aircraft", "components", "engine", "scenery", "systems")
_FLIGHT = ("main.py", "run", "trainer", "cruise", "--seconds", "0.1")
_EDITED = ("load_hulls", "govern", "load_strips", "control_flight", "cross")
_STEP = """
import sys, time, engine
simulator = engine.Simulator(wind={"speed_m_s": 3, "turbulence": "light"})
height = {"height_m": 300} if sys.argv[2] == "air" else {}
simulator.spawn(engine.load_aircraft(sys.argv[1]), mode=sys.argv[2], **height)
launched, times_s = simulator.snapshot(), []
for _ in range(15):
    simulator.restore(launched)
    began_s = time.process_time()
    simulator.step(2400)
    times_s.append(time.process_time() - began_s)
print(min(times_s) / 2400 * 1e6)
"""
_HASHES = """
import hashlib, pathlib, engine
stirred = dict(pitch=0.5, roll=0.3, yaw=-0.4, throttle=1, flaps=1, aux1=1, fire=1, drop=1)
flights = {
    "stirred": (dict(height_m=1500), stirred),
    "take-off": (dict(mode="ground"), dict(mode=5)),
    "cheap model": (dict(height_m=900, cheap_beyond_m=0), dict(mode=3)),
    "crash": (dict(mode="free", height_m=6, velocity_m_s=[18, 2, 9]), {}),
}
for path in sorted(pathlib.Path("aircraft/bundles").glob("*.json")):
    for name, (start, channels) in flights.items():
        simulator = engine.Simulator(wind={"speed_m_s": 3, "turbulence": "light"}, seed=3)
        aircraft, digest = simulator.spawn(engine.load_aircraft(path), **start), hashlib.sha256()
        aircraft.control(**channels)
        for _ in range(40):
            simulator.step(30)
            read = aircraft.read()
            motion = [read[k] for k in sorted(read) if k.endswith(("_m", "_m_s", "_deg", "_deg_s"))]
            digest.update(repr(motion).encode())
        print(f"{path.stem}, {name}: {digest.hexdigest()}")
"""


class Checkout:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        own = {"PROPWASH_HOME": folder / "home", "PROPWASH_CACHE": folder / "cache"}
        self._variables = os.environ | {name: str(path) for name, path in own.items()}
        self._variables["PYTHONPATH"] = str(folder)
        self._variables.pop("PYTHONDONTWRITEBYTECODE", None)

    def python(self, *arguments: str) -> str:
        command = [sys.executable, *arguments]
        return subprocess.check_output(
            command, cwd=self.folder, env=self._variables, text=True, stderr=subprocess.DEVNULL
        )

    def flight_s(self) -> float:
        began_s = time.perf_counter()
        self.python(*_FLIGHT)
        return time.perf_counter() - began_s

    def first_game_s(self) -> float:
        shutil.rmtree(self.folder / "cache")
        began_s = time.perf_counter()
        self.python("main.py", "fly", "--seconds", "0.1")
        return time.perf_counter() - began_s

    def flight_after_edit_s(self, kernel: str, line: str) -> float:
        """With `line` as that kernel's first."""
        heading = re.compile(rf"^def {kernel}\(.*?\) -> [^\n]*:\n", re.S | re.M)
        for path in self.folder.rglob("*.py"):
            if heading.search(text := path.read_text("utf-8")):
                path.write_text(heading.sub(rf"\g<0>    {line}\n", text, 1), "utf-8")
                try:
                    return self.flight_s()
                finally:
                    path.write_text(text, "utf-8")
        raise LookupError(kernel)

    def step_us(self, aircraft: str, mode: str) -> float:
        return float(self.python("-c", _STEP, aircraft, mode))

    def frame_ms(self, key: str) -> float:
        pace = json.loads(self.python("main.py", "fly", "--seconds", "8", "--json"))
        return float(1000 / pace[key] if key == "frames_per_s" else pace[key])


def compare(
    name: str, measure: Callable[[Checkout], float], pair: list[Checkout], rounds: int = 1
) -> None:
    samples = [[measure(checkout) for checkout in pair] for _ in range(rounds)]
    then, now = map(statistics.median, zip(*samples))
    print(f"{name:<44}{then:8.2f}{now:8.2f}{now / then:8.2f}×", flush=True)


def lay_out(revision: str, folder: Path) -> list[Checkout]:
    archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder / "then", filter="data")
    for name in _SOURCES:
        shutil.copytree(ROOT / name, folder / "now" / name, ignore=lambda *_: ["__pycache__"])
    shutil.copy(ROOT / "main.py", folder / "now")
    return [Checkout(folder / "then"), Checkout(folder / "now")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision")
    with tempfile.TemporaryDirectory() as folder:
        pair = lay_out(parser.parse_args().revision, Path(folder))
        print(f"{'':<44}{'then':>8}{'now':>8}")
        compare("The first flight, s", Checkout.flight_s, pair)
        compare("A later flight, s", Checkout.flight_s, pair, 3)
        for case in (("trainer", "air"), ("trainer", "ground"), ("racing-quad", "air")):
            compare(f"A step, {', '.join(case)}, µs", methodcaller("step_us", *case), pair, 9)
        if os.environ.get("DISPLAY"):
            compare("The first start of the game, s", Checkout.first_game_s, pair)
            compare("A frame, ms", methodcaller("frame_ms", "frames_per_s"), pair, 7)
            compare("Its Python, ms", methodcaller("frame_ms", "python_ms_per_frame"), pair, 7)
        then, now = (set(checkout.python("-c", _HASHES).splitlines()) for checkout in pair)
        print(f"{len(then & now)} of {len(now)} flights are the same. The others:")
        print(*sorted(f"  {line.split(':')[0]}" for line in now - then), sep="\n")
        edit = "flight_after_edit_s"
        compare("After editing a comment, s", methodcaller(edit, _EDITED[0], "# new"), pair)
        for kernel in _EDITED:
            compare(f"After editing {kernel}, s", methodcaller(edit, kernel, "_ = 1.0"), pair)


if __name__ == "__main__":
    main()
