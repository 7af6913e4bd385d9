"""Frames as a CSV file."""

import math
from collections.abc import Iterable
from typing import IO

from components.flight.frame import Frame, Layout
from components.world.field import FlyingField

_METRES_PER_DEGREE = 111_195.0  # on a sphere of the Earth's mean radius


class TelemetryWriter:
    def __init__(self, file: IO[bytes], layout: Layout, field: FlyingField, slot: int = 0) -> None:
        self._file, self._names, self._field, self._slot = file, layout.readings, field, slot
        self._write(["time_s", *layout.readings, "latitude_deg", "longitude_deg"])

    def add(self, frames: Iterable[Frame]) -> None:
        field = self._field
        east_m_per_degree = _METRES_PER_DEGREE * math.cos(math.radians(field.latitude_deg))
        for frame in frames:
            readings = frame.readings(self._slot)
            latitude_deg = field.latitude_deg + readings["north_m"] / _METRES_PER_DEGREE
            longitude_deg = field.longitude_deg + readings["east_m"] / east_m_per_degree
            values = (f"{readings[name] + 0.0:.8g}" for name in self._names)  # + 0.0 turns -0 to 0
            self._write(
                [f"{frame.time_s:.10g}", *values, f"{latitude_deg:.8f}", f"{longitude_deg:.8f}"]
            )

    def _write(self, cells: list[str]) -> None:
        self._file.write((",".join(cells) + "\n").encode())
