"""What holds the pieces together, how strong it is, and what it has to carry."""

import math
from itertools import pairwise

from components.base.kernel import kernel
from components.base.scalars import GRAVITY_M_S2
from components.base.vectors import NO_LOAD, Vec, Wrench, cross, norm
from components.hull import Hull
from components.joint import Joint, JointRow
from components.mass import BodyRow, PieceRow
from components.part import AircraftRow, Part
from components.surface import Panel, StripRow
from components.wheel import Wheel
from systems.contact.probes import weight_shares
from systems.physics.airframe import Airframe
from systems.physics.integrate import angular_acceleration
from systems.physics.planform import Planform, area_m2
from systems.physics.shapes import nearest_on_panel, nearest_point_m
from systems.physics.tables import Tables

# Estimates of what a sound model survives, in g. A joint is made for the sum of them.
_JOLT_G = 60.0  # of all that hangs on it
_FLIGHT_G = 16.0  # of the whole aircraft, spread evenly over its wing
_LANDING_G = 22.0  # of a wheel's share of the weight
_KNOCK_G = 6.0  # of the whole aircraft, close to the joint


def pack_joints(airframe: Airframe, planform: Planform) -> None:
    joints = [joint for part in airframe.parts for joint in _joints_of(airframe, part)]
    demands = _demands(airframe, planform)
    pieces = airframe.packing.rows(PieceRow)
    first_massive = next(row for rows in airframe.pieces for row in rows if pieces[row].mass_kg)
    hanging: dict[int, set[int]] = {row: {row} for rows in airframe.pieces for row in rows}
    knock_n = _KNOCK_G * airframe.mass_kg * GRAVITY_M_S2
    for joint, stated in reversed(joints):
        hanging[joint.inner] |= hanging[joint.outer]
        loads = [load for piece in sorted(hanging[joint.outer]) for load in demands[piece]]
        size_m = math.sqrt(sum(row[i] for i, row in enumerate(pieces[joint.outer].gyration_m2)))
        force_n = knock_n + sum(force_n for force_n, _ in loads)
        moment_n_m = 0.5 * knock_n * size_m
        moment_n_m += sum(
            force_n * (norm(at_m - joint.position_m) + 0.1 * size_m) for force_n, at_m in loads
        )
        joint.strength_n = stated.strength_n or force_n
        joint.strength_n_m = stated.strength_n_m or moment_n_m
        # Every body must keep some mass.
        if not pieces[joint.outer].mass_kg or joint.outer == first_massive:
            joint.strength_n = joint.strength_n_m = math.inf
    airframe.packing.extend(JointRow, (joint for joint, _ in joints))


def _joints_of(airframe: Airframe, part: Part) -> list[tuple[JointRow, Joint]]:
    """To its parents, and between its own sections; each with what the bundle states about it."""

    def row(inner: int, outer: int, position_m: Vec) -> JointRow:
        return JointRow(
            inner=inner, outer=outer, position_m=position_m, strength_n=0, strength_n_m=0
        )

    joints, panel = [], airframe.get(part, Panel)
    root_m = part.place(panel.point(0, 0.3)) if panel else part.origin_m
    for parent in (airframe.parts[index] for index in part.parents):
        hull, parents_panel = airframe.get(parent, Hull), airframe.get(parent, Panel)
        span = nearest_on_panel(root_m, parent, parents_panel)[1] if parents_panel else 0.0
        position_m = root_m if panel else nearest_point_m(root_m, parent, hull, parents_panel)
        joint = row(airframe.piece(parent, span), airframe.piece(part), position_m)
        joints.append((joint, airframe.get(part, Joint) or Joint()))
    for inner, outer in pairwise(airframe.pieces[part.index] if panel else ()):
        assert panel
        spar_m = part.place(panel.point(airframe.packing.pieces[outer].span[0], 0.3))
        joints.append((row(inner, outer, spar_m), Joint()))
    return joints


def _demands(airframe: Airframe, planform: Planform) -> dict[int, list[tuple[float, Vec]]]:
    """The forces that each piece is built to bear, and where they act."""
    packing, weight_n = airframe.packing, airframe.mass_kg * GRAVITY_M_S2
    demands = {
        row: [(_JOLT_G * GRAVITY_M_S2 * piece.mass_kg, piece.centre_m)]
        for rows in airframe.pieces
        for row in rows
        for piece in [packing.rows(PieceRow)[row]]
    }
    for strip in packing.rows(StripRow):
        if strip.piece in demands:
            share = strip.chord_m * strip.width_m / area_m2(planform.main)
            demands[strip.piece].append((_FLIGHT_G * weight_n * share, strip.centre_m))
    for (part, wheel), share in zip(airframe.having(Wheel), weight_shares(airframe)):
        tread_m = part.origin_m + Vec(0.0, 0.0, wheel.radius_m)
        demands[airframe.piece(part)].append((_LANDING_G * weight_n * max(share, 0.3), tread_m))
    return demands


@kernel
def most_loaded_joint(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> tuple[int, float]:
    """A joint's row and its load over its strength. Also reads the body's accelerometer."""
    _burden_pieces(tables, aircraft, body)
    worst, worst_use = -1, 0.0
    for index in range(aircraft.joints.stop - 1, aircraft.joints.start - 1, -1):
        joint = tables.joints[index]
        outer = tables.pieces[joint.outer]
        if outer.body != body.index or joint.is_broken:
            continue
        carried = outer.burden * (1.0 / outer.supports)
        tables.pieces[joint.inner].burden += carried
        moment_n_m = carried.moment_n_m - cross(joint.position_m - body.cg_m, carried.force_n)
        use = max(norm(carried.force_n) / joint.strength_n, norm(moment_n_m) / joint.strength_n_m)
        if use > worst_use:
            worst, worst_use = index, use
    return worst, worst_use


@kernel
def _burden_pieces(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> None:
    """What each piece needs to move with the body, less what it gets directly. Gravity cancels."""
    pieces, total = tables.pieces[aircraft.pieces], NO_LOAD
    for piece in pieces:
        if piece.body == body.index:
            total += piece.load + piece.contact
    rate = body.motion.rate_rad_s
    acceleration = total.force_n / body.mass_kg
    spin_up = angular_acceleration(body, rate, total.moment_n_m)
    body.load_g = acceleration / GRAVITY_M_S2
    for piece in pieces:
        if piece.body == body.index:
            arm_m = piece.centre_m - body.cg_m
            linear = acceleration + cross(spin_up, arm_m) + cross(rate, cross(rate, arm_m))
            angular = piece.gyration_m2 @ spin_up + cross(rate, piece.gyration_m2 @ rate)
            needed = Wrench(linear, cross(arm_m, linear) + angular) * piece.mass_kg
            piece.burden = needed + (piece.load + piece.contact) * -1.0
