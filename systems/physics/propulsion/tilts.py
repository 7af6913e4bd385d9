"""Mounts whose servos swing a rotor's thrust."""

import math

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.math.vectors import FORWARD, Vec, across, cross, dot, norm, unit
from components.propulsion.tilt import TILT, Tilt, TiltRow
from components.structure.part import Part
from components.tables import Tables
from systems.control.actuators.servos import ServoRows
from systems.packing.airframe import Airframe


def lean_of(part: Part, tilt: Tilt) -> Vec:
    """Square to the thrust. A mirrored twin leans the mirrored way."""
    x, y, z = tilt.toward
    is_twin = dot(cross(part.axes.x, part.axes.y), part.axes.z) < 0
    lean = across(Vec(x, -y if is_twin else y, z), part.axes @ FORWARD)
    return unit(lean) if norm(lean) > 1e-6 else part.axes @ Vec(0.0, 0.0, 1.0)


def pack_tilts(airframe: Airframe, servos: ServoRows, rotors: dict[int, int]) -> None:
    for part, tilt in airframe.having(Tilt):
        row = TiltRow(
            rotor=rotors[part.index],
            servo=servos[part.index, TILT],
            rest=part.axes @ FORWARD,
            toward=lean_of(part, tilt),
        )
        airframe.packing.add(row)


@kernel
def aim_rotors(tables: Tables, aircraft: AircraftRow) -> None:
    for tilt in tables.tilts[aircraft.tilts]:
        rotor, angle_rad = tables.rotors[tilt.rotor], tables.servos[tilt.servo].angle_rad
        rotor.axis = tilt.rest * math.cos(angle_rad) + tilt.toward * math.sin(angle_rad)
        rotor.radial = tilt.toward * math.cos(angle_rad) - tilt.rest * math.sin(angle_rad)
