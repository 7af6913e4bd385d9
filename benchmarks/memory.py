"""The real game's memory through an hour of flights, crashes and changes of aircraft and field.

The hour is of flying time, and only some of its frames are drawn. It reads Linux's /proc.
"""

import gc
import re
import sys
from itertools import cycle
from pathlib import Path

from benchmarks.player import Player, open_game
from engine.cli.output import load_physics_visibly

FIELDS = ("club", "alpine", "mesa", "coast")
AIRCRAFT = ("trainer", "racing-quad", "jet", "glider", "twin", "warbird")
FLIGHTS = 60
ROUND = 12  # flights in which each field and aircraft has had a turn


def megabytes(key: str) -> float:
    found = re.search(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(found[1]) / 1024 if found else 0.0


def fly_a_minute(player: Player, field: str, aircraft: str) -> None:
    player.fly("chase", field=field, aircraft=aircraft, start="air")
    for seconds, keys in (
        (1, ["space"]),
        (35, ["e"]),
        (4, ["x", "arrow_up"]),
        (20, ["arrow_right"]),
    ):
        player.play(seconds, *keys)
        player.loop.window.draw()


def main() -> None:
    load_physics_visibly()
    used_mb = []
    with open_game({}) as player:
        for flight, field, aircraft in zip(range(1, FLIGHTS + 1), cycle(FIELDS), cycle(AIRCRAFT)):
            fly_a_minute(player, field, aircraft)
            if flight % ROUND == 0:
                gc.collect()
                used_mb.append(megabytes("VmRSS"))
                print(f"After {flight} minutes: {used_mb[-1]:.0f} MB", file=sys.stderr)
    growth = used_mb[-1] / used_mb[0] - 1
    print(f"At most {megabytes('VmHWM'):.0f} MB. It grew by {growth:.1%} after the first round.")


if __name__ == "__main__":
    main()
