"""The springs of wheels and skids, and the probes that they touch with."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from components.base.scalars import GRAVITY_M_S2
from components.base.vectors import DOWN, FORWARD, RIGHT, ZERO, norm
from components.contact import ProbeRow
from components.frame import PartRef
from components.part import Part
from components.wheel import RETRACT, STEERING, Skid, Wheel
from systems.control.servos import ServoRows
from systems.physics.airframe import Airframe

_SAG_RADII = 0.25
_DAMPING_RATIO = 0.5
_LEAST_WEIGHT_SHARE = 0.15
_STROKE_SHARE = 0.7  # of its leg's length, after which a wheel is on its stop


class Leg(NamedTuple):
    part: Part
    gear: Wheel | Skid
    carried_kg: float
    spring_n_m: float

    @property
    def damping_n_s_m(self) -> float:
        stated = self.gear.damping_n_s_m if isinstance(self.gear, Wheel) else None
        usual = 2 * _DAMPING_RATIO * math.sqrt(self.spring_n_m * self.carried_kg)
        return usual if stated is None else stated


def legs_of(airframe: Airframe) -> list[Leg]:
    """Each with the share of the weight that the balance of moments gives it when level."""
    found: list[tuple[Part, Wheel | Skid]] = [*airframe.having(Wheel), *airframe.having(Skid)]
    if not found:
        return []
    balance = np.array([(1.0, *(part.origin_m - airframe.cg_m)[:2]) for part, _ in found]).T
    shares = np.linalg.lstsq(balance, np.array([1.0, 0.0, 0.0]), rcond=1e-6)[0]
    legs = []
    for (part, gear), share in zip(
        found, np.clip(shares, _LEAST_WEIGHT_SHARE, 1).round(9).tolist()
    ):
        size_m = gear.radius_m if isinstance(gear, Wheel) else 0.03 * math.cbrt(airframe.mass_kg)
        carried_kg = airframe.mass_kg * share
        spring_n_m = gear.spring_n_m or carried_kg * GRAVITY_M_S2 / (_SAG_RADII * size_m)
        legs.append(Leg(part, gear, carried_kg, spring_n_m))
    return legs


def gear_probes(airframe: Airframe, servos: ServoRows) -> Iterator[ProbeRow]:
    for leg in legs_of(airframe):
        if isinstance(leg.gear, Wheel):
            airframe.packing.wheels.append(PartRef(slot=airframe.slot, part=leg.part.index))
            yield from _wheel_probes(airframe, servos, leg, leg.gear)
        else:
            for end in (-0.5, 0.5):
                yield ProbeRow(
                    piece=airframe.piece(leg.part),
                    centre_m=leg.part.place(FORWARD * (end * leg.gear.length_m)),
                    spring_n_m=leg.spring_n_m / 2,
                    damping_n_s_m=leg.damping_n_s_m / 2,
                )


def _wheel_probes(
    airframe: Airframe, servos: ServoRows, leg: Leg, wheel: Wheel
) -> Iterator[ProbeRow]:
    part = leg.part
    leg_m = airframe.mount_m(part) - part.origin_m
    retract = servos.get((part.index, RETRACT), -1)
    stowing_m = leg_m - DOWN * (1.1 * wheel.radius_m) if wheel.retract_s else ZERO
    has_brake = not (wheel.steering_deg or wheel.castor) if wheel.brake is None else wheel.brake
    yield ProbeRow(
        piece=airframe.piece(part),
        centre_m=part.origin_m,
        radius_m=wheel.radius_m,
        axis=part.axes @ RIGHT,
        tyre_m=0.25 * wheel.radius_m,
        area_m2=wheel.radius_m**2,
        volume_m3=wheel.radius_m**3,
        spring_n_m=leg.spring_n_m,
        damping_n_s_m=leg.damping_n_s_m,
        is_wheel=True,
        is_castor=wheel.castor,
        brake_share=wheel.brake_share * has_brake,
        steering=servos.get((part.index, STEERING), -1),
        retract=retract,
        stowing_m=stowing_m,
    )
    sag_m = leg.carried_kg * GRAVITY_M_S2 / leg.spring_n_m
    stroke_m = max(_STROKE_SHARE * norm(leg_m), 5 * sag_m, wheel.radius_m)
    yield ProbeRow(
        piece=airframe.piece(part),
        centre_m=part.origin_m - DOWN * (stroke_m - 0.7 * wheel.radius_m),
        radius_m=0.3 * wheel.radius_m,
        is_stop=True,
        retract=retract,
        stowing_m=stowing_m,
    )
