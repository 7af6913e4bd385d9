"""A design draws its propellers and nothing that turns them, so that is guessed from its weight."""

import math

import numpy as np

from aircraft.importing.airframe.equipment import CELL_V, rough
from aircraft.importing.design.hulls import euler_deg
from aircraft.importing.design.model import Airscrew
from aircraft.importing.result import Json, listed, unused_id
from components.base.math.scalars import clamp
from components.base.math.vectors import Vec
from components.base.units import INCH_M
from systems.world.atmosphere import SEA_LEVEL

MOST_AIRSCREWS = 16
_SHAFT_W_KG, _LIFTING_W_KG = 140.0, 330.0  # a brisk trainer's, and twice a hover's thrust
_HEAVIEST_ELECTRIC_KG = 40.0
_FASTEST_TIP_M_S = 250.0
_USUAL_PITCH, _LIFTING_PITCH, _FAN_PITCH = 0.6, 0.45, 1.3  # in diameters
_FAN_W_M2 = 30e3  # over its diameter squared: a disk that takes so much is a fan
_EFFICIENCY = 0.8
_FULL_THROTTLE_H = 0.1


def _axis(screw: Airscrew) -> Vec:
    """Of its thrust. It is forward or up, since a pusher is often drawn turned round."""
    axis = screw.frame[:3, 0] / np.linalg.norm(screw.frame[:3, 0])
    return Vec(*(axis * math.copysign(1, max(axis[0], -axis[2], key=abs))).tolist())


def useful_airscrews(screws: list[Airscrew], has_wing: bool, warnings: list[str]) -> list[Airscrew]:
    """Those that pull a wing along, or else those that lift. Each place has one."""
    kept: dict[tuple[float, ...], Airscrew] = {}
    dropped = []
    for screw in screws:
        along = _axis(screw).x if has_wing else -_axis(screw).z
        if along > 0.7 and 0.5 <= _diameter_m(screw) / INCH_M <= 400 and len(kept) < MOST_AIRSCREWS:
            kept.setdefault(tuple(screw.frame[:3, 3].round(4)), screw)
        else:
            dropped.append(screw.name)
    if dropped:
        warnings.append(
            f"Only propellers that point {'forward' if has_wing else 'up'} are kept, and at most "
            f"{MOST_AIRSCREWS}. These are dropped: {listed(dropped)}."
        )
    return list(kept.values())


def _diameter_m(screw: Airscrew) -> float:
    return screw.diameter * float(np.linalg.norm(screw.frame[:3, 0]))


def add_power(
    entities: list[Json],
    screws: list[Airscrew],
    kg: float,
    cg_m: Vec,
    is_folding: bool,
    warnings: list[str],
    cells: int | None = None,
) -> Json:
    """Adds a part for each propeller. Returns the components that the airframe then needs."""
    if not screws:
        return {}
    is_lifting, is_electric = _axis(screws[0]).x < 0.7, kg <= _HEAVIEST_ELECTRIC_KG
    is_electric = is_electric or is_lifting
    wanted_w = kg * (_LIFTING_W_KG if is_lifting else _SHAFT_W_KG)
    cells = cells or round(clamp(math.sqrt(wanted_w) / 5.5, 2, 100))
    volts, total_w = cells * CELL_V, 0.0
    for screw in screws:
        diameter_m, axis = _diameter_m(screw), np.array(_axis(screw))
        usual = _LIFTING_PITCH if is_lifting else _USUAL_PITCH
        share = diameter_m**2 / sum(_diameter_m(each) ** 2 for each in screws)
        if wanted_w * share > _FAN_W_M2 * diameter_m**2:
            usual = _FAN_PITCH
        pitch = clamp(screw.pitch_diameters or usual, 0.3, 1.5)
        # Its power coefficient at rest, roughly as UIUC's tests of small propellers have it.
        coefficient = 0.075 * pitch * (screw.blades / 2) ** 0.8
        absorbed = coefficient * SEA_LEVEL.density_kg_m3 * diameter_m**5
        turns_hz = min(
            math.cbrt(wanted_w * share / absorbed), _FASTEST_TIP_M_S / math.pi / diameter_m
        )
        shaft_w = absorbed * turns_hz**3
        total_w += shaft_w
        amperes = shaft_w / _EFFICIENCY / volts
        motor = {
            "kv": rough(clamp(60 * turns_hz / (0.85 * volts), 1, 1e5)),
            "resistance_ohm": rough(clamp(0.12 * volts / amperes, 1e-4, 100)),
            "idle_current_a": rough(min(0.03 * amperes, 100)),
        }
        engine = {"power_w": rough(clamp(shaft_w, 1, 1e7)), "rpm": rough(max(66 * turns_hz, 100))}
        hub_m = screw.frame[:3, 3]
        is_reversed = screw.is_reversed != (np.linalg.det(screw.frame) < 0)
        if is_lifting:
            is_reversed = _is_odd(screw, screws, cg_m)
        propeller = {
            "diameter_in": round(diameter_m / INCH_M, 1),
            "pitch_in": round(pitch * diameter_m / INCH_M, 1),
            "blades": screw.blades,
            "folding": is_folding or None,
            "spin": "ccw" if is_reversed else "cw",
        }
        down = np.cross(axis, (0, 1, 0))
        entities.append(
            {
                "id": unused_id(screw.name, entities),
                "position_m": hub_m.round(9),
                "rotation_deg": euler_deg(axis, down / np.linalg.norm(down)),
                "propeller": propeller,
            }
            | ({"motor": motor} if is_electric else {"engine": engine})
        )
    capacity_mah = rough(clamp(1000 * total_w / _EFFICIENCY / volts * _FULL_THROTTLE_H, 10, 1e7))
    drive = f"a motor, on a pack of {cells} cells"
    pitches = "" if all(screw.pitch_diameters for screw in screws) else " So is a disk's pitch."
    warnings.append(
        f"What turns each propeller is guessed: {drive if is_electric else 'an engine'}, for "
        f"{rough(total_w):,g} W in all.{pitches} Blades have a usual shape. Fit the real parts in "
        "the hangar."
    )
    if is_lifting:
        warnings.append("It has no wing, so it gets a flight controller, and its spins alternate.")
    return {
        "battery": {"cells": cells, "capacity_mah": capacity_mah} if is_electric else None,
        "flight_controller": {} if is_lifting else None,
    }


def _is_odd(screw: Airscrew, screws: list[Airscrew], cg_m: Vec) -> bool:
    """Counting round the aircraft."""

    def bearing(each: Airscrew) -> tuple[float, float]:
        x_m, y_m, z_m = each.frame[:3, 3] - cg_m
        return round(math.atan2(y_m, x_m), 3), z_m

    return sorted(screws, key=bearing).index(screw) % 2 == 1
