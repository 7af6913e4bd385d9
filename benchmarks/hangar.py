"""From an edit to flying it, in the real game. It needs a display."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager

from aircraft.edits.values import change_value
from benchmarks.player import open_game
from engine.hangar.inspector import Inspector
from engine.hangar.workbench import Workbench

_EDITS = 7


def main() -> None:
    spent_ms: dict[str, list[float]] = defaultdict(list)
    lines = []

    @contextmanager
    def timed(label: str) -> Iterator[None]:
        started_s = time.perf_counter()
        yield
        spent_ms[label].append(1000 * (time.perf_counter() - started_s))

    with open_game({}) as player, closing(Inspector()) as inspector:
        for name in ("trainer", "tiltrotor", "jet"):
            player.fly("chase", aircraft=name)
            player.loop.window.draw()
            bench = Workbench(name)
            for _ in range(_EDITS):
                with timed("to the first frame of the flight"):
                    with timed("edit"):
                        bench.edit(change_value, "*.mass.kg", lambda kg: kg * 1.01)
                    with timed("apply"):
                        bench.apply()
                    player.leave_menu()
                    player.loop.window.draw()
                assert player.game.flight.simulation.bundles[0] == bench.bundle
                with timed("figures"):
                    inspector.ask(bench.bundle)
                    while not inspector.poll():
                        time.sleep(0.002)
            medians = (f"{label} {statistics.median(ms):.0f} ms" for label, ms in spent_ms.items())
            lines.append(f"{name}: {', '.join(medians)}")
            spent_ms.clear()
    print("\n".join(lines))


if __name__ == "__main__":
    main()
