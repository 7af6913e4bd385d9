"""RCForge's motors, pack and controllers."""

import math
import re

import numpy as np

from aircraft.importing.propellers import PITCH_TO_ZERO_THRUST
from aircraft.importing.rcforge.format import Aircraft, Battery, Motor, Vtol
from aircraft.importing.result import Json
from components.base.math.scalars import clamp
from components.propulsion.propeller import METRES_PER_INCH, Propeller
from systems.physics.propulsion.motors import speed_for_rad_s
from systems.world.atmosphere import SEA_LEVEL

_USUAL_CELLS, _CELL_V = 3, 3.7
_USUAL_EFFICIENCY = 0.42  # an ideal disc's power over the pack's
_UNLOADED_SPEED = 1.15  # over the static speed
_YAW_THROTTLE = 0.25  # RCForge's 0.45 of the throttle, at a cruising throttle
_UPRIGHT_DEG = (0, 90, 0)


def motor_entity(motor: Motor, aircraft: Aircraft, warnings: list[str]) -> Json:
    is_lifting = aircraft.vehicle_type != "fixed-wing"
    spin = motor.spin or ("ccw" if motor.position_m[1] < -1e-6 else "cw")
    if is_lifting:  # RCForge looks at a rotor from above, against its thrust
        spin = "ccw" if spin == "cw" else "cw"
    if not motor.spin:
        warnings.append(f"{motor.id!r} has no spin, so it is {spin}, and now makes torque.")
    yaw = 0.0 if is_lifting else _YAW_THROTTLE * motor.yaw_mix
    if yaw:
        warnings.append("Differential thrust no longer grows with the throttle.")
    mix = {"throttle": 1, "yaw": yaw} if yaw else None
    return {
        "position_m": motor.position_m,
        "rotation_deg": _UPRIGHT_DEG if is_lifting else None,
        "motor": {"stand": _stand(motor, aircraft, warnings), "mix": mix},
        "propeller": _propeller(motor, warnings) | {"spin": spin},
        "tilt": aircraft.vtol and _tilt(motor, aircraft.vtol, aircraft),
    }


def _stand(motor: Motor, aircraft: Aircraft, warnings: list[str]) -> Json:
    volts = _CELL_V * (aircraft.battery.cells if aircraft.battery else _USUAL_CELLS)
    if table := motor.performance:
        thinning = SEA_LEVEL.density_kg_m3 / table.reference_density_kg_m3
        points = [[row.command, row.thrust_n * thinning, row.current_a] for row in table.points]
        volts = table.reference_voltage if aircraft.battery else volts
        if points[-1][2] > 0:
            return {"volts": volts, "points": points}
    else:
        points = [
            [share, share * motor.max_thrust_n, 0.0] for share in (0, 0.1, 0.25, 0.5, 0.75, 1)
        ]
    warnings.append(f"The current of {motor.id!r} is guessed from its thrust and diameter.")
    disc_m2 = math.pi * motor.prop_diameter_m**2 / 4
    amps = 1 / (math.sqrt(2 * SEA_LEVEL.density_kg_m3 * disc_m2) * _USUAL_EFFICIENCY * volts)
    return {"volts": volts, "points": [[at, n, amps * n**1.5] for at, n, _ in points]}


def _propeller(motor: Motor, warnings: list[str]) -> Json:
    """With its label's pitch, or else one whose thrust ends at the speed that RCForge gives."""
    diameter_in = motor.prop_diameter_m / METRES_PER_INCH
    style = "slow-fly" if re.search(r"slow.?fly|\dsf\b", motor.propeller, re.I) else "electric"
    label: Json = {"diameter_in": diameter_in, "blades": motor.prop_blades, "style": style}
    if size := re.search(r"\d\s*[x×]\s*(\d+(?:\.\d+)?)", motor.propeller, re.I):
        warnings.append("A propeller's label gives its pitch, so zeroThrustSpeedMps is dropped.")
        return label | {"pitch_in": float(size[1])}

    def last_thrust_m_s(ratio: float) -> float:
        propeller = Propeller(**label, pitch_in=ratio * diameter_in)
        turns_per_s = _UNLOADED_SPEED * speed_for_rad_s(propeller, motor.max_thrust_n) / math.tau
        return turns_per_s * motor.prop_diameter_m * (ratio + PITCH_TO_ZERO_THRUST)

    ratios = np.linspace(0.5, 1.1, 5).tolist()
    speeds_m_s = [last_thrust_m_s(ratio) for ratio in ratios]
    ratio = float(np.interp(motor.zero_thrust_speed_mps, speeds_m_s, ratios))
    pitch_in = round(ratio * diameter_in, 1)
    warnings.append(f"Pitch is guessed from zeroThrustSpeedMps: {diameter_in:.3g}x{pitch_in:g}.")
    return label | {"pitch_in": pitch_in}


def _tilt(motor: Motor, vtol: Vtol, aircraft: Aircraft) -> Json | None:
    servos = {
        vtol.front_left_motor_id: vtol.left_servo_part_id,
        vtol.front_right_motor_id: vtol.right_servo_part_id,
        vtol.rear_motor_id: vtol.rear_servo_part_id,
    }
    if motor.id not in servos:
        return None
    servo = {"seconds_per_60_deg": aircraft.servo_seconds_per_60_deg(servos[motor.id])}
    if motor.id != vtol.rear_motor_id:
        return {"servo": servo}
    return {
        "toward": [0, -1, 0],
        "travel_deg": vtol.yaw_tilt_deg,
        "mix": {"yaw": 1},
        "servo": servo,
    }


def battery_of(battery: Battery | None, warnings: list[str]) -> Json:
    if battery is None:
        warnings.append("There is no battery, so it gets a large one that weighs nothing.")
        steady = {"resistance_ohm": 0, "cell_curve_v": [_CELL_V, _CELL_V]}
        return {"cells": _USUAL_CELLS, "capacity_mah": 20_000} | steady
    charges, volts = np.array([(row.soc, row.volts_per_cell) for row in battery.voltage_curve]).T
    return {
        "cells": battery.cells,
        "capacity_mah": battery.capacity_mah,
        "resistance_ohm": battery.resistance_ohm,
        "charge": battery.initial_soc,
        "avionics_a": battery.avionics_current_a,
        "cutoff_v_per_cell": 0,  # RCForge has none
        "cell_curve_v": np.interp(np.linspace(0, 1, 21), charges, volts).round(4),
    }


def controller_of(aircraft: Aircraft) -> Json | None:
    if vtol := aircraft.vtol:
        profile = getattr(vtol.profiles, vtol.default_assistance)
        return {
            "mode": "position" if profile.position_hold else "angle",
            "yaw_deg_s": profile.yaw_rate_deg_s,
            "angle_deg": profile.bank_deg,
            "speed_m_s": profile.horizontal_speed_mps,
            "climb_m_s": profile.climb_mps,
            "transition": {
                "airspeed_m_s": vtol.transition_airspeed_mps,
                "height_m": vtol.transition_altitude_m,
                "timeout_s": vtol.transition_timeout_s,
                "tilt_s": 90 / vtol.tilt_rate_deg_s,
            },
        }
    if quad := aircraft.multirotor:
        rates = dict.fromkeys(("rate_deg_s", "yaw_deg_s"), max(quad.max_rate_deg_s, 10))
        return {"mode": quad.mode, "angle_deg": clamp(quad.max_tilt_deg, 5, 75)} | rates
    return None if aircraft.vehicle_type == "fixed-wing" else {}
