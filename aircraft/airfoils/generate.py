"""Remakes the airfoil library: `uv run python -m aircraft.airfoils.generate`.

The shapes come from the copy of the UIUC coordinate database that NeuralFoil's AeroSandbox holds.
"""

from pathlib import Path

import aerosandbox
import orjson

from aircraft.airfoils.curves import neuralfoil_polars
from aircraft.links import COMPONENT_FORMAT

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


def main() -> None:
    for name, source in SECTIONS.items():
        shape = aerosandbox.Airfoil(source)
        head = {
            "format": COMPONENT_FORMAT,
            "thickness": round(float(shape.max_thickness()), 3),
            "camber": round(float(shape.max_camber()), 3),
        }
        lines = b",\n".join(map(orjson.dumps, neuralfoil_polars(shape.coordinates)))
        text = orjson.dumps(head)[:-1] + b',"polars":[\n' + lines + b"\n]}\n"
        Path(__file__).with_name(f"{name}.json").write_bytes(text)


if __name__ == "__main__":
    main()
