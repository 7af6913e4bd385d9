"""Eight pilots, all firing, through a relay with 150 ms, jitter and 2% loss.

uv run python -m benchmarks.multiplayer [SECONDS]
"""

import gc
import math
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from benchmarks.meeting import Meeting
from components.control.flight_controller import Mode
from components.weapons.gun import Gun
from engine.recording.reader import Recording
from engine.recording.resimulation.verify import verify
from engine.sim.compiling import load_physics
from scenery.spawn import load_field

FLEET = ("trainer", "aerobat", "sport", "park-jet", "flying-wing", "twin", "glider", "racing-quad")
GUNS = {"usual": Gun(), "fastest": Gun(rate_per_s=120, rounds=100_000, round_kg=0.05)}


def with_gun(bundle: Bundle, gun: Gun) -> Bundle:
    first, *others = (entity.model_copy(update={"gun": None}) for entity in bundle.entities)
    return bundle.model_copy(update={"entities": (first.model_copy(update={"gun": gun}), *others)})


def weaving(phase: float, time_s: float) -> dict[str, float]:
    """Sticks that never rest, with the assist to keep it out of the ground."""
    roll, pitch = math.sin(2.1 * time_s + phase), 0.15 + 0.4 * math.sin(3.3 * time_s + phase)
    return {"roll": 0.7 * roll, "pitch": pitch, "throttle": 0.7, "fire": 1, "mode": Mode.ASSIST}


def measure(name: str, gun: Gun, seconds: float, folder: Path) -> None:
    field = load_field("club")
    gusty = field.wind.model_copy(update={"turbulence": "moderate"})
    with closing(Meeting(field.model_copy(update={"wind": gusty}), folder)) as meeting:
        pilots = []
        for each in FLEET:
            pilots.append(meeting.join(each, with_gun(load_bundle(each), gun)))
            pilots[-1].moves = partial(weaving, len(pilots))
            meeting.until(lambda: pilots[-1].header or pilots[-1].ending)
        print(f"\nWith the {name} gun")
        gap_s = max(np.diff(pilots[0].heard_s))
        print(
            f"While the others joined, the first pilot waited {gap_s:.2f} s at most for a picture,"
        )
        print(f"and took {pilots[0].longest_listen_s:.2f} s at most to read a new roster.")
        meeting.launch(*pilots)
        meeting.fly(pilots[0], 5)
        for pilot in pilots:
            assert pilot.prediction
            pilot.prediction.corrections_m.clear()
        before, began_s = meeting.sent_bytes(), time.monotonic()
        meeting.fly(pilots[0], seconds)
        rates = np.subtract(meeting.sent_bytes(), before) / (time.monotonic() - began_s)
        print(f"{'':12}  kB/s  lag, ms  corrections/s  95%, m  worst, m")
        for each, pilot, rate in zip(FLEET, pilots, rates):
            assert pilot.prediction
            errors_m = pilot.prediction.corrections_m
            print(
                f"{each:12}{rate / 1000:6.1f}{pilot.pacing.lag_steps / 0.12:9.0f}"
                f"{len(errors_m) / seconds:15.1f}{np.percentile(errors_m, 95):8.3f}"
                f"{max(errors_m):10.3f}  {pilot.prediction.simulation.outcome()}"
            )
    recording = Recording.open(meeting.record)
    megabytes = meeting.record.stat().st_size / 1e6
    print(f"The host's recording: {megabytes:.1f} MB for {recording.seconds:.0f} s.", end=" ")
    print(verify(recording).problem or "It verifies.")


def main() -> None:
    load_physics(lambda: None)
    gc.freeze()  # a collection here would look like a pause of the host's
    for name, gun in GUNS.items():
        with tempfile.TemporaryDirectory() as folder:
            measure(name, gun, float(sys.argv[1]) if sys.argv[1:] else 15.0, Path(folder))


if __name__ == "__main__":
    main()
