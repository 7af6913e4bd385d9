"""Whether the same parts break at 120, 480 and 960 steps a second, in seeded drops and dives."""

import argparse
from collections import Counter
from itertools import combinations
from random import Random

import engine

_RATES_HZ = (120, 480, 960)


def broken(aircraft: str, rate_hz: int, start: dict[str, object]) -> set[str]:
    simulator = engine.Simulator(rate_hz=rate_hz)
    simulator.spawn(engine.load_aircraft(aircraft), mode="free", **start)
    return {event["part"] for event in simulator.step(3 * rate_hz) if event["kind"] == "break"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aircraft", nargs="?", default="trainer")
    aircraft, dice = parser.parse_args().aircraft, Random(0)
    differences: Counter[int] = Counter()
    for _ in range(200):
        tilt = dice.choice((0, 0.2, 1))
        start: dict[str, object] = {
            "height_m": dice.uniform(0.8, 4),
            "velocity_m_s": [dice.choice((0, dice.uniform(0, 15))), 0, dice.uniform(0, 10)],
            "attitude_deg": [tilt * dice.uniform(-180, 180), tilt * dice.uniform(-90, 90), 0],
        }
        outcomes = [broken(aircraft, rate_hz, start) for rate_hz in _RATES_HZ]
        differences[max(len(one ^ other) for one, other in combinations(outcomes, 2))] += 1
    for parts, count in sorted(differences.items()):
        print(f"{count:4} drops differ by {parts} parts")


if __name__ == "__main__":
    main()
