"""Generated airframes against AVL: `uv run --with optvl -m benchmarks.validation.survey 7 8`."""

import argparse
import json
from pathlib import Path

from aircraft.bundle import Bundle
from benchmarks.validation import airframes
from benchmarks.validation.avl import SPANWISE, avl_derivatives
from benchmarks.validation.figure import markdown
from benchmarks.validation.layouts import LAYOUTS, airframe
from engine.cli.output import load_physics_visibly


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="+", type=int, help="each makes one of every layout")
    parser.add_argument("--layout", choices=LAYOUTS, action="append", help="only these")
    parser.add_argument("--spanwise", type=int, default=SPANWISE, help="AVL's strips on a panel")
    parser.add_argument("--save", type=Path, help="keep AVL's figures in this file")
    options = parser.parse_args()
    load_physics_visibly()
    names = [f"{layout}-{seed}" for layout in options.layout or LAYOUTS for seed in options.seeds]
    solved = {
        name: avl_derivatives(
            Bundle.parse(airframe(name), name), airframes.ALPHA_DEG, options.spanwise
        )
        for name in names
    }
    if options.save:
        lines = (f"{json.dumps(name)}: {json.dumps(avl)}" for name, avl in solved.items())
        options.save.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    comparisons = airframes.generated_airframes(solved)
    print(*airframes.misses(comparisons), "", sep="\n")
    print(markdown(airframes.figures("Worst", comparisons)))


if __name__ == "__main__":
    main()
