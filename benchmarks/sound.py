"""What the sound costs in processor time: a take-off and a dive, played at 25 frames a second."""

import argparse
import os
import statistics
import time

import numpy as np

from aircraft.dolly import ready_for
from aircraft.spawn import load_bundle
from components.flight.start import Start
from engine.cli.output import load_physics_visibly
from engine.game.shell.screen import Screen
from engine.game.shell.settings import Sound
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.audio.output.mixer import Mixer
from systems.audio.output.speaker import open_speaker
from systems.audio.processor import AudioProcessor
from systems.render.camera.processor import CameraProcessor
from systems.render.picture import Picture, Subject

FRAME_S = 1 / 25
FRAMES = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aircraft", nargs="?", default="trainer")
    start = Start.model_validate({"mode": "ground"})
    bundle = ready_for(start, load_bundle(parser.parse_args().aircraft))
    os.environ.setdefault("ALSOFT_DRIVERS", "null")  # it mixes as usual, into nothing
    load_physics_visibly()
    simulation = Simulation([bundle], load_field("club"))
    controls = simulation.launch(start)._replace(throttle=1.0)
    picture, frames, choices = Picture(bundle.name, "pilot"), [], Sound()
    for count in range(FRAMES):
        pitch = 0.0 if count < 45 else 0.25 if count < 100 else -0.7
        steps = round((count + 1) * FRAME_S / simulation.tables.step_s) - simulation.tables.step
        stretch = simulation.run(np.tile(controls._replace(pitch=pitch), (steps, 1)))
        picture.events = [*picture.events, *stretch.events]
        frames.append(simulation.frame())

    screen = Screen(simulation.world, picture)
    screen.add(Subject(screen.world))
    with screen.world:
        camera, costs_s, started_s = CameraProcessor(), [], time.process_time()
        with open_speaker() as speaker:
            if speaker is None:
                raise SystemExit("There is no sound device. Unset ALSOFT_DRIVERS.")
            audio = AudioProcessor(Mixer(speaker), lambda: choices)
            print(f"Start          {time.process_time() - started_s:.3f} s")
            others_s = time.process_time() - time.thread_time()
            for picture.frame in frames:
                time.sleep(FRAME_S)  # which also leaves the caches cold, as drawing does
                camera.process(FRAME_S)
                started_s = time.thread_time()
                audio.process(FRAME_S)
                costs_s.append(time.thread_time() - started_s)
            others_s = time.process_time() - time.thread_time() - others_s
    print(f"Each frame     {1000 * statistics.mean(costs_s):.2f} ms")
    print(f"Worst frame    {1000 * max(costs_s):.2f} ms")
    print(f"Mixing thread  {others_s / (FRAMES * FRAME_S):.1%} of a core")


if __name__ == "__main__":
    main()
