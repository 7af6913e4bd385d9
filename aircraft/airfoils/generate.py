"""Remakes the airfoil library: `uv run --with neuralfoil aircraft/airfoils/generate.py`.

The shapes come from the copy of the UIUC coordinate database that NeuralFoil's AeroSandbox holds.
"""

from pathlib import Path
from typing import Any

import aerosandbox
import neuralfoil
import numpy as np
import orjson

SECTIONS = {
    "ag35": "ag35",
    "avistar": "avistar",
    "clark-y": "clarky",
    "e205": "e205",
    "e387": "e387",
    "mh32": "mh32",
    "mh45": "mh45",
    "naca0009": "naca0009",
    "naca0012": "naca0012",
    "naca0015": "naca0015",
    "naca2412": "naca2412",
    "naca2415": "naca2415",
    "s1223": "s1223",
    "sd7037": "sd7037",
    "sd8020": "sd8020",
}
REYNOLDS = (30e3, 60e3, 100e3, 200e3, 400e3, 1e6, 3e6, 10e6)
ALPHAS_DEG = np.arange(-22.0, 23.0)
# XFOIL's figure for an average tunnel is 9. Built wings are rougher, and their bubbles shorter.
N_CRIT = 7.0


def polar(shape: Any, reynolds: float) -> dict[str, Any]:
    """From the negative stall to the positive one; the simulator supplies what lies beyond."""
    result = neuralfoil.get_aero_from_airfoil(
        shape, alpha=ALPHAS_DEG, Re=reynolds, n_crit=N_CRIT, model_size="xxxlarge"
    )
    rows = np.column_stack([ALPHAS_DEG, result["CL"], result["CD"], result["CM"]]).round(4)
    level = len(rows) // 2
    first = level - stall(-result["CL"][level::-1], result["CD"][level::-1])
    last = level + stall(result["CL"][level:], result["CD"][level:])
    return {"reynolds": reynolds, "points": rows[first : last + 1].tolist()}


def stall(lift: Any, drag: Any) -> int:
    """The first peak of lift past the wiggles that laminar bubbles make, or else a leap in drag."""
    for index in range(5, len(lift) - 2):
        if lift[index] >= lift[index : index + 3].max() or drag[index + 1] > drag[0] + 0.1:
            return index
    return len(lift) - 1


def main() -> None:
    for name, source in SECTIONS.items():
        shape = aerosandbox.Airfoil(source)
        head = {
            "thickness": round(float(shape.max_thickness()), 3),
            "camber": round(float(shape.max_camber()), 3),
        }
        lines = b",\n".join(orjson.dumps(polar(shape, reynolds)) for reynolds in REYNOLDS)
        text = orjson.dumps(head)[:-1] + b',"polars":[\n' + lines + b"\n]}\n"
        Path(__file__).with_name(f"{name}.json").write_bytes(text)


if __name__ == "__main__":
    main()
