"""A multirotor's frame, which RCForge gives only as the flat box that holds all its arms."""

import math

from aircraft.importing.rcforge.format import Aircraft, Motor, Part
from aircraft.importing.result import Json

_BOX = [{"at": 0}, {"at": 1}]
_FLATTEST = 0.2  # its height over its width
# Shares of the box's length, width and height, after the proportions of a 5 inch racer.
_HUB = (0.65, 0.27, 1.0)
_ARM_WIDTH, _ARM_HEIGHT = 0.11, 0.5


def stands_for_a_frame(part: Part, aircraft: Aircraft) -> bool:
    """It is a plain, level plate that reaches under every rotor."""
    length_m, width_m, height_m = part.size_m

    def is_under(motor: Motor) -> bool:
        x_m, y_m = _from_middle_m(part, motor)
        beyond_m = math.hypot(max(abs(x_m) - length_m / 2, 0), max(abs(y_m) - width_m / 2, 0))
        return beyond_m < motor.prop_diameter_m / 2

    is_plain = not (part.body_loft or any(part.orientation_deg))
    is_plate = is_plain and height_m < _FLATTEST * min(length_m, width_m)
    is_multirotor = aircraft.vehicle_type == "multirotor" and bool(aircraft.motors)
    return is_multirotor and is_plate and all(map(is_under, aircraft.motors))


def hub_of(part: Part) -> Json:
    return {"size_m": [size_m * share for size_m, share in zip(part.size_m, _HUB)], "loft": _BOX}


def arm_of(part: Part, motor: Motor) -> Json:
    """From the middle to just past the motor. Its mass stays with the hub, so it can't come off."""
    x_m, y_m = _from_middle_m(part, motor)
    width_m, bearing_rad = _ARM_WIDTH * min(part.size_m[:2]), math.atan2(y_m, x_m)
    length_m = math.hypot(x_m, y_m) + width_m / 2
    way = (math.cos(bearing_rad), math.sin(bearing_rad), 0.0)
    return {
        "position_m": [at_m + along * length_m / 2 for at_m, along in zip(part.position_m, way)],
        "rotation_deg": [0, 0, math.degrees(bearing_rad)],
        "hull": {"size_m": [length_m, width_m, _ARM_HEIGHT * part.size_m[2]], "loft": _BOX},
    }


def _from_middle_m(part: Part, motor: Motor) -> tuple[float, float]:
    return motor.position_m[0] - part.position_m[0], motor.position_m[1] - part.position_m[1]
