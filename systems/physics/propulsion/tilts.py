"""Mounts whose servos swing a rotor's thrust."""

import math

from components.aircraft import AircraftRow
from components.base.jit.stage import system
from components.base.math.vectors import FORWARD, Vec, across, cross, dot, norm, unit
from components.control.servo import ServoRow
from components.propulsion.propeller import RotorRow
from components.propulsion.tilt import TILT, Tilt, TiltRow
from components.structure.part import Part
from components.tables import Tables
from systems.packing.airframe import Airframe, packer


def lean_of(part: Part, tilt: Tilt) -> Vec:
    """Square to the thrust. A mirrored twin leans the mirrored way."""
    x, y, z = tilt.toward
    is_twin = dot(cross(part.axes.x, part.axes.y), part.axes.z) < 0
    lean = across(Vec(x, -y if is_twin else y, z), part.axes @ FORWARD)
    return unit(lean) if norm(lean) > 1e-6 else part.axes @ Vec(0.0, 0.0, 1.0)


@packer(TiltRow)
def pack_tilts(airframe: Airframe) -> None:
    for part, tilt in airframe.having(Tilt):
        row = TiltRow(
            rotor=airframe.index_of(RotorRow, part),
            servo=airframe.index_of(ServoRow, part, TILT),
            rest=part.axes @ FORWARD,
            toward=lean_of(part, tilt),
        )
        airframe.add(row)


@system(TiltRow)
def aim_rotors(tables: Tables, aircraft: AircraftRow) -> None:
    for tilt in aircraft[TiltRow]:
        rotor, angle_rad = tables[RotorRow][tilt.rotor], tables[ServoRow][tilt.servo].angle_rad
        rotor.axis = tilt.rest * math.cos(angle_rad) + tilt.toward * math.sin(angle_rad)
        rotor.radial = tilt.toward * math.cos(angle_rad) - tilt.rest * math.sin(angle_rad)


@system(TiltRow)
def follow_servos(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    aim_rotors(tables, aircraft)
