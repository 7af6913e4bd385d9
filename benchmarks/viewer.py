"""What a replay's plots and force arrows add to a frame at 1280×720. It needs a display."""

import time

from benchmarks.player import Player, open_game
from engine.cli.output import load_physics_visibly

FRAMES = 150
FRAME_S = 1 / 30
CASES = {"Plain": "", "With plots": "g", "And force arrows": "f", "And backwards": "b"}


def measure(player: Player) -> tuple[float, float]:
    """Frames a second, and milliseconds of Python in each."""
    wall_s, python_s = time.perf_counter(), 0.0
    for _ in range(FRAMES):
        started_s = time.thread_time()
        player.loop.make_frame(player.screen, FRAME_S)
        python_s += time.thread_time() - started_s
        player.loop.window.draw()
    return FRAMES / (time.perf_counter() - wall_s), 1000 * python_s / FRAMES


def main() -> None:
    load_physics_visibly()
    with open_game({"graphics.quality": "low"}) as player:
        player.fly("chase", start="air")
        player.play(40, "space")
        viewer, costs = player.watch(), {}
        for name, key in CASES.items():
            player.play(0.05, *key)
            viewer.playhead.seek(15.0)
            player.look()
            costs[name] = measure(player)
    print(f"{'':<20}{'Frames/s':>10}{'Python ms':>11}")
    for name, (frames_per_s, python_ms) in costs.items():
        print(f"{name:<20}{frames_per_s:>10.1f}{python_ms:>11.2f}")


if __name__ == "__main__":
    main()
