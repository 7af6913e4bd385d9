"""An hour's recording: its size, the memory it takes, and how long opening and seeking take.

uv run python -m benchmarks.recording [MINUTES] [AIRCRAFT ...]
"""

import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from scipy.signal import lfilter

from aircraft.spawn import load_bundle
from components.control.channels import Channels
from components.control.flight_controller import Mode
from components.flight.start import Start
from components.world.weather import Wind
from engine.recording.reader import Recording
from engine.recording.resimulation.resume import seek, simulation_for
from engine.recording.summary import summarise
from engine.recording.writer import Recorder
from engine.sim.simulation import Simulation
from scenery.spawn import load_field

_STEPS_PER_S = 120
_LEG_S = 60


def fly(aircraft: str, minutes: int, path: Path) -> tuple[float, float]:
    """Returns the growth of memory after the first minute in MB, and the seconds spent recording.

    Every stick is moved in every step, in gusts. No charge or fuel lasts an hour, and a parked
    aircraft is easy to pack, so each minute starts again from the launch. The flight stays lively
    all through, at the price of verifying.
    """
    simulation = Simulation(
        [load_bundle(aircraft)], load_field("flat"), Wind(speed_m_s=4, turbulence="moderate")
    )
    sticks = simulation.launch(Start(height_m=1500))._replace(mode=Mode.ASSIST)
    launch, dice = simulation.snapshot(), np.random.default_rng(1)
    recorder, recording_s, first_mb = Recorder(path, simulation), 0.0, 0.0
    for minute in range(minutes):
        step = simulation.step_count
        simulation.restore(launch)
        simulation.tables.step = step
        for controls in np.split(_thumbs(sticks, dice), _LEG_S):
            recording_s += _timed(partial(recorder.append, simulation.run(controls)))
        assert simulation.outcome() == "flying"
        first_mb = first_mb if minute else _peak_mb()
    recorder.close()
    return _peak_mb() - first_mb, recording_s


def _thumbs(sticks: Channels, dice: np.random.Generator) -> np.typing.NDArray[np.float64]:
    """Wandering sticks with a tremor, and no steps of resolution that would help the packing."""
    noise = dice.standard_normal((2, _LEG_S * _STEPS_PER_S, 4))
    controls = np.tile(sticks, (_LEG_S * _STEPS_PER_S, 1))
    controls[:, :4] += lfilter([0.02], [1, -0.99], noise[0], axis=0) + 0.003 * noise[1]
    return controls.clip(-1, None)


def _peak_mb() -> float:
    scale = 1e6 if sys.platform == "darwin" else 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / scale


def _timed(action: Callable[[], object]) -> float:
    began_s = time.process_time()
    action()
    return time.process_time() - began_s


def measure(aircraft: str, minutes: int, folder: Path) -> dict[str, float]:
    path, cut = folder / "whole.mcap", folder / "cut.mcap"
    growth_mb, recording_s = fly(aircraft, minutes, path)
    with path.open("rb") as file:
        cut.write_bytes(file.read(path.stat().st_size * 97 // 100))
    recording = Recording.open(path)
    simulation = simulation_for(recording)
    simulation.tune()
    moments_s = [random.Random(n).uniform(0, recording.seconds) for n in range(100)]
    steps = [round(at_s * _STEPS_PER_S) for at_s in moments_s]
    plot = partial(recording.series, ["height_m", "airspeed_m_s", "load_g"])
    times_s = {
        "recording a second": recording_s / recording.seconds,
        "opening": _timed(partial(Recording.open, path)),
        "opening it cut": _timed(partial(Recording.open, cut)),
        "summarising": _timed(partial(summarise, path)),
        "slowest seek": max(_timed(partial(recording.frame_at, at_s)) for at_s in moments_s),
        "slowest exact seek": max(_timed(partial(seek, simulation, recording, s)) for s in steps),
        "plotting all": _timed(plot),
        "plotting it again": _timed(plot),
    }
    seek(simulation, recording, recording.last_step - 1000)
    times_s["carrying it over"] = _timed(lambda: Recorder(cut, simulation, recording).close())
    sizes = {"MB a minute": path.stat().st_size / 1e6 / minutes, "MB more memory": growth_mb}
    return sizes | {f"ms {name}": 1000 * taken_s for name, taken_s in times_s.items()}


def main() -> None:
    minutes = int(sys.argv[1]) if len(sys.argv) > 1 else 60
    for aircraft in sys.argv[2:] or ("trainer", "jet", "racing-quad"):
        # A process for each, so that one's peak of memory doesn't hide the next one's.
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as pool:
            figures = pool.submit(measure, aircraft, minutes, Path(folder)).result()
        print(aircraft, *(f"{value:10.2f} {name}" for name, value in figures.items()), sep="\n")


if __name__ == "__main__":
    main()
