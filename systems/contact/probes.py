"""Packs the points and rims with which each part touches the ground."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from components.base.scalars import GRAVITY_M_S2
from components.base.vectors import FORWARD, RIGHT, Vec
from components.frame import PartRef
from components.hull import Hull
from components.mass import Mass
from components.part import Part
from components.propeller import Propeller
from components.surface import Panel
from components.wheel import ProbeRow, Wheel
from systems.control.servos import ServoRows
from systems.physics.airframe import Airframe
from systems.physics.shapes import box_size_m

_SIDES = (-1.0, 1.0)
_FOLDED_RADII = 0.2  # folding blades give way, and only their hub can take a load
_SAG_RADII = 0.25
_DAMPING_RATIO = 0.5
_LEAST_WEIGHT_SHARE = 0.15


def pack_probes(airframe: Airframe, servos: ServoRows, rotors: dict[int, int]) -> None:
    packing = airframe.packing
    for part, mass in airframe.having(Mass):
        panel = airframe.get(part, Panel)
        edge_m = 0.25 * panel.airfoil.thickness * panel.chord_m(0.5) if panel else 0.0
        for piece, point_m in _corners(airframe, part, mass):
            packing.add(ProbeRow(piece=piece, centre_m=part.place(point_m), radius_m=edge_m))
    for part, propeller in airframe.having(Propeller):
        disc = ProbeRow(
            piece=airframe.piece(part),
            centre_m=part.origin_m,
            radius_m=propeller.radius_m * (_FOLDED_RADII if propeller.folding else 1),
            axis=part.axes @ FORWARD,
            rotor=rotors[part.index],
        )
        packing.add(disc)
    for (part, wheel), share in zip(airframe.having(Wheel), weight_shares(airframe)):
        carried_kg = airframe.mass_kg * share
        spring_n_m = wheel.spring_n_m or carried_kg * GRAVITY_M_S2 / (_SAG_RADII * wheel.radius_m)
        damping_n_s_m = 2 * _DAMPING_RATIO * math.sqrt(spring_n_m * carried_kg)
        tyre = ProbeRow(
            piece=airframe.piece(part),
            centre_m=part.origin_m,
            radius_m=wheel.radius_m,
            axis=part.axes @ RIGHT,
            spring_n_m=spring_n_m,
            damping_n_s_m=damping_n_s_m if wheel.damping_n_s_m is None else wheel.damping_n_s_m,
            has_brake=not wheel.steering_deg if wheel.brake is None else wheel.brake,
            servo=servos.get((part.index, None), -1),
        )
        packing.add(tyre)
        packing.wheels.append(PartRef(slot=airframe.slot, part=part.index))


def weight_shares(airframe: Airframe) -> list[float]:
    """How much of the weight each wheel carries when level, from the balance of moments."""
    arms_m = [part.origin_m - airframe.cg_m for part, _ in airframe.having(Wheel)]
    if not arms_m:
        return []
    balance = np.array([(1.0, arm_m.x, arm_m.y) for arm_m in arms_m]).T
    shares = np.linalg.lstsq(balance, np.array([1.0, 0.0, 0.0]), rcond=1e-6)[0]
    return [round(float(share), 9) for share in np.clip(shares, _LEAST_WEIGHT_SHARE, 1)]


def _corners(airframe: Airframe, part: Part, mass: Mass) -> Iterator[tuple[int, Vec]]:
    hull, panel = airframe.get(part, Hull), airframe.get(part, Panel)
    if hull:
        for station, right, down in product(hull.stations, _SIDES, _SIDES):
            yield airframe.piece(part), hull.point(station, right, down)
    if panel:
        for piece in airframe.pieces[part.index]:
            for span, chord in product(airframe.packing.pieces[piece].span, (0.0, 1.0)):
                yield piece, panel.point(span, chord)
    if not (hull or panel or airframe.get(part, Wheel)):
        x_m, y_m, z_m = box_size_m(mass) * 0.5
        for forward, right, down in product(_SIDES, repeat=3):
            yield airframe.piece(part), Vec(forward * x_m, right * y_m, down * z_m)
