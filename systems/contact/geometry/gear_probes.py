"""The probes that wheels and skids touch with."""

from collections.abc import Iterator

from components.base.math.scalars import GRAVITY_M_S2
from components.base.math.vectors import DOWN, FORWARD, RIGHT, ZERO, norm
from components.contact import ProbeRow
from components.control.servo import ServoRow
from components.flight.frame import PartRef
from components.gear.wheel import RETRACT, STEERING, Wheel
from systems.packing.airframe import Airframe
from systems.structure.legs import Leg, legs_of

_STROKE_SHARE = 0.7  # of its leg's length, after which a wheel is on its stop


def gear_probes(airframe: Airframe) -> Iterator[ProbeRow]:
    for leg in legs_of(airframe):
        if isinstance(leg.gear, Wheel):
            airframe.packing.wheels.append(PartRef(slot=airframe.slot, part=leg.part.index))
            yield from _wheel_probes(airframe, leg, leg.gear)
        else:
            for end in (-0.5, 0.5):
                yield ProbeRow(
                    piece=airframe.piece(leg.part),
                    centre_m=leg.part.place(FORWARD * (end * leg.gear.length_m)),
                    spring_n_m=leg.spring_n_m / 2,
                    damping_n_s_m=leg.damping_n_s_m / 2,
                )


def _wheel_probes(airframe: Airframe, leg: Leg, wheel: Wheel) -> Iterator[ProbeRow]:
    part = leg.part
    leg_m = airframe.mount_m(part) - part.origin_m
    retract = airframe.index_of(ServoRow, part, RETRACT)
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
        steering=airframe.index_of(ServoRow, part, STEERING),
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
