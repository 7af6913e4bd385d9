"""What a skin costs: to read, to fit, to cut up and to draw. It needs a display."""

import argparse
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from aircraft.bundle import Bundle
from aircraft.edits.skins import put_on
from aircraft.edits.values import checked
from aircraft.skins.files import meshes_among
from aircraft.skins.reading import read_meshes
from aircraft.spawn import load_bundle
from aircraft.value_paths import json_of
from benchmarks.player import open_window_loop
from components.base.storage.attachments import attach
from components.flight.start import Start
from engine.cli.output import load_physics_visibly
from engine.game.flight.screen import free_flight
from engine.game.shell.loop import Loop
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.render.picture import Picture

_FRAMES = 60


def _timed[T](work: Callable[[], T]) -> tuple[T, float]:
    start_s = time.process_time()
    return work(), time.process_time() - start_s


def _drawing_s(loop: Loop, bundle: Bundle) -> tuple[float, float]:
    """For its first frame, and for each later one."""
    simulation, picture = Simulation([bundle], load_field("flat")), Picture("", "chase")
    with closing(free_flight(simulation, picture, loop.controllers, Start(), seconds=60)) as flight:
        flight.draw_with(loop.silent_drawing(simulation.world))

        def frame() -> None:
            flight.process(1 / 60)
            loop.window.draw()

        first_s = _timed(frame)[1]
        later_s = sorted(_timed(frame)[1] for _ in range(_FRAMES))
    return first_s, later_s[_FRAMES // 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aircraft", help="a name or a path")
    parser.add_argument("mesh", type=Path, nargs="+")
    options = parser.parse_args()
    load_physics_visibly()
    bare = load_bundle(options.aircraft)
    model, read_s = _timed(lambda: read_meshes(meshes_among(options.mesh)[0]).model)
    packed, pack_s = _timed(model.packed)
    source, fit_s = _timed(lambda: put_on(json_of(bare), {"file": attach("mesh", packed)}))
    print(f"{len(model.facets):,} triangles, {len(packed) / 2**20:.2f} MB in a recording")
    print(f"read in {read_s + pack_s:.2f} s, and fitted in {fit_s:.2f} s, of the processor")
    with open_window_loop({}) as loop:
        _drawing_s(loop, bare)  # which builds the scenery
        costs_s = {"without": _drawing_s(loop, bare), "with": _drawing_s(loop, checked(source))}
    for name, (first_s, each_s) in costs_s.items():
        print(f"{name}: first frame {first_s:.2f} s, then {1000 * each_s:.0f} ms a frame")


if __name__ == "__main__":
    main()
