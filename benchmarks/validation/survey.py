"""Generated airframes against AVL: `uv run --with optvl -m benchmarks.validation.survey`."""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from aircraft.bundle import Bundle
from benchmarks.validation import airframes
from benchmarks.validation.avl import avl_derivatives
from benchmarks.validation.figure import markdown
from benchmarks.validation.layouts import LAYOUTS, airframe
from engine.cli.output import load_physics_visibly


def solve(seeds: Iterable[int]) -> Iterator[dict[str, Any]]:
    for seed in seeds:
        for layout in LAYOUTS:
            source = airframe(layout, seed)
            avl = avl_derivatives(Bundle.parse(source, layout), airframes.ALPHA_DEG)
            yield {"bundle": source, "avl": avl}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 2, 3], help="one of each layout")
    parser.add_argument("--save", type=Path, help="keep the airframes and AVL's figures here")
    parser.add_argument("--load", type=Path, help="use saved ones, with no need of AVL")
    options = parser.parse_args()
    load_physics_visibly()
    cases = airframes.read_cases(options.load) if options.load else list(solve(options.seeds))
    if options.save:
        options.save.write_text("".join(json.dumps(case) + "\n" for case in cases))
    comparisons = [airframes.compare_case(case) for case in cases]
    for found in comparisons:
        for key in found.misses:
            print(f"{found.name}: {key} is {found.ours[key]:.4f}, and AVL's {found.avl[key]:.4f}")
    passed = sum(not found.misses for found in comparisons)
    print(f"{passed} of {len(comparisons)} airframes are within every limit.\n")
    print(markdown(airframes.figures("Worst", comparisons)))


if __name__ == "__main__":
    main()
