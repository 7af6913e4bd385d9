"""Remakes the airfoil library and the NACA grid: `uv run python -m aircraft.airfoils.generate`.

The shapes come from the copy of the UIUC coordinate database that NeuralFoil's AeroSandbox holds.
"""

from functools import cache
from pathlib import Path
from typing import Any

import aerosandbox
import orjson

from aircraft import naca
from aircraft.airfoils.curves import Shape, table_airfoil
from aircraft.airfoils.naca_grid import remake_grid, shape_of
from aircraft.airfoils.prediction import Prediction, predictions
from aircraft.component_format import COMPONENT_FORMAT

SECTIONS = (
    "ag35",
    "avistar",
    "clark-y",
    "e205",
    "e387",
    "mh32",
    "mh45",
    "s1223",
    "sd7037",
    "sd8020",
)


@cache
def predicted(name: str) -> tuple[Shape, list[Prediction]]:
    """For one of the library's sections, or a NACA one, straight from NeuralFoil."""
    if naca.is_naca(name):
        digits = naca.digits_of(name)
        shape, coordinates = shape_of(digits), naca.coordinates(digits)
    else:
        section = aerosandbox.Airfoil(name.replace("-", ""))
        level = section.normalize()  # some are drawn resting on their flat undersides
        shape = Shape(round(float(level.max_thickness()), 3), round(float(level.max_camber()), 3))
        coordinates = section.coordinates
    return shape, predictions(coordinates, shape.camber)


def main() -> None:
    for name in SECTIONS:
        head: dict[str, Any] = {"format": COMPONENT_FORMAT} | table_airfoil(*predicted(name))
        lines = b",\n".join(map(orjson.dumps, head.pop("polars")))
        text = orjson.dumps(head)[:-1] + b',"polars":[\n' + lines + b"\n]}\n"
        Path(__file__).with_name(f"{name}.json").write_bytes(text)
    remake_grid()


if __name__ == "__main__":
    main()
