"""What the frame in which an aircraft shatters costs, in the real window, at 60 frames a second."""

import argparse
import os
import statistics
import tempfile
import time
from contextlib import ExitStack, closing

from aircraft.spawn import load_bundle
from engine.cli.output import load_physics_visibly
from engine.game.flight.components import Progress
from engine.game.flight.screen import Flight, free_flight
from engine.game.shell.loop import Loop, open_loop
from engine.game.shell.settings import open_settings
from engine.sim.scenario import load_scenario
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.render.picture import Picture

FRAME_S = 1 / 60
FRAMES = 24
ROUNDS = 9


def extra_ms(loop: Loop, flight: Flight) -> tuple[float, float]:
    """The worst frame with a break, over the one before the first: wall and processor time."""
    flight.reset()
    costs_ms, breaks = [], []
    for _ in range(FRAMES):
        known = len(flight[Progress].events)
        wall_s, busy_s = time.perf_counter(), time.process_time()
        flight.process(FRAME_S)
        loop.window.draw()
        costs_ms.append(
            (1000 * (time.perf_counter() - wall_s), 1000 * (time.process_time() - busy_s))
        )
        breaks.append(any(event.kind == "break" for event in flight[Progress].events[known:]))
    before_ms = costs_ms[breaks.index(True) - 1]
    wall_ms, busy_ms = zip(*(cost for cost, has_break in zip(costs_ms, breaks) if has_break))
    return max(wall_ms) - before_ms[0], max(busy_ms) - before_ms[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aircraft", nargs="?", default="trainer")
    bundle = load_bundle(parser.parse_args().aircraft)
    load_physics_visibly()
    simulation = Simulation([bundle], load_field("club"))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        os.environ["PROPWASH_HOME"] = folder  # for its recordings, and the usual settings
        loop = stack.enter_context(open_loop(open_settings({}), is_timed=True))
        start, picture = load_scenario("dive")[0].start, Picture(bundle.name, "chase")
        flight = free_flight(simulation, picture, loop.controllers, start, seconds=3600)
        with closing(flight):
            flight.draw_with(loop.drawing(simulation.world))
            rounds_ms = [extra_ms(loop, flight) for _ in range(ROUNDS)]
    for name, column_ms in zip(("Wall", "All cores"), zip(*rounds_ms)):
        median_ms = statistics.median(column_ms)
        print(
            f"{name:<16}{column_ms[0]:+6.1f} ms in the first crash, {median_ms:+6.1f} at the median"
        )


if __name__ == "__main__":
    main()
