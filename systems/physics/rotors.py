"""Propellers: their air loads, their spin, and the gyroscopic moment that comes with it."""

import math

from components.base.kernel import kernel
from components.base.scalars import TINY, angle_of, locate
from components.base.vectors import (
    DOWN,
    FORWARD,
    NO_LOAD,
    Vec,
    Wrench,
    across,
    cross,
    dot,
    force_at,
    norm,
)
from components.channels import NO_GAINS
from components.frame import PartRef
from components.mass import BodyRow
from components.part import AircraftRow
from components.power import BladeLoad, BladeRow, Motor, Propeller, RotorRow
from systems.physics.airflow import Airflow, flow_at
from systems.physics.airframe import Airframe
from systems.physics.blades import REFERENCE_RADIUS, blade_table, reference_chord_m, viscous_share
from systems.physics.electrics import motor_torque_n_m
from systems.physics.tables import Tables

# With the motor's bell, a two-bladed propeller has about this inertia for each metre⁵ of diameter.
_INERTIA_KG_M3 = 0.06
_SWIRL_KEPT = 0.5  # an estimate: the fuselage and the wing straighten the rest


def pack_rotors(airframe: Airframe, batteries: dict[str, int]) -> dict[int, int]:
    """Returns the row of each part's rotor."""
    packing, rows = airframe.packing, {}
    for part, propeller in airframe.having(Propeller):
        motor = airframe.get(part, Motor)
        blades = blade_table(propeller.model_copy(update={"spin": "cw"}))
        rotor = RotorRow(
            piece=airframe.piece(part),
            centre_m=part.origin_m,
            axis=part.axes @ FORWARD,
            radial=part.axes @ DOWN,
            handedness=propeller.handedness,
            radius_m=propeller.radius_m,
            chord_m=reference_chord_m(propeller),
            inertia_kg_m2=_INERTIA_KG_M3 * (2 * propeller.radius_m) ** 5 * propeller.blades / 2,
            blades=packing.share(blades, BladeRow, blades.__iter__),
            mix=motor.mix.gains() if motor else NO_GAINS,
            battery=batteries[motor.battery] if motor and motor.battery else -1,
            volts_per_rad_s=60 / (math.tau * motor.kv) if motor else 0.0,
            resistance_ohm=motor.resistance_ohm if motor else 1.0,
            idle_current_a=motor.idle_current_a if motor else 0.0,
        )
        rows[part.index] = packing.add(rotor)
        packing.rotors.append(PartRef(slot=airframe.slot, part=part.index))
    return rows


@kernel
def blade_load(
    tables: Tables, rotor: RotorRow, body: BodyRow, axial_m_s: float, blade_m_s: float
) -> BladeLoad:
    """In N and N m, if all its blades met the air at `blade_m_s` at the reference radius."""
    blades, speed_m_s = tables.blades[rotor.blades], math.sqrt(axial_m_s**2 + blade_m_s**2)
    advance_rad = angle_of(axial_m_s, blade_m_s)
    index, fraction = locate((advance_rad / math.pi + 0.5) * (len(blades) - 1), len(blades))
    below, above = blades[index], blades[index + 1]
    viscous = viscous_share(speed_m_s * rotor.chord_m / body.viscosity_m2_s)
    load = (below.clean * (1.0 - fraction) + above.clean * fraction) * (1.0 - viscous)
    load += (below.viscous * (1.0 - fraction) + above.viscous * fraction) * viscous
    force_n = 0.5 * body.density_kg_m3 * speed_m_s**2 * math.pi * rotor.radius_m**2
    return BladeLoad(load.thrust * force_n, load.torque * force_n * rotor.radius_m)


@kernel
def _disc_load(tables: Tables, rotor: RotorRow, body: BodyRow, airflow: Airflow) -> Wrench:
    """About the hub. Four points round the disc give P-factor, side force and damping as well."""
    total, radial, reach_m = NO_LOAD, rotor.radial, REFERENCE_RADIUS * rotor.radius_m
    for _ in range(4):
        onward = cross(rotor.axis, radial) * rotor.handedness
        flow_m_s = rotor.flow_m_s + cross(radial * reach_m, airflow.rate_rad_s)
        blade_m_s = max(rotor.speed_rad_s * reach_m - dot(flow_m_s, onward), 0.0)
        thrust_n, torque_n_m = blade_load(
            tables, rotor, body, -dot(flow_m_s, rotor.axis), blade_m_s
        )
        total += force_at(radial * reach_m, rotor.axis * thrust_n - onward * (torque_n_m / reach_m))
        radial = onward
    return total * 0.25


@kernel
def turn_rotors(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow, step_s: float
) -> None:
    for rotor in tables.rotors[aircraft.rotors]:
        if tables.pieces[rotor.piece].body != body.index:
            continue
        arm_m = rotor.centre_m - body.cg_m
        rotor.flow_m_s = flow_at(airflow, arm_m) + body.wind_gradient @ arm_m
        if body.index != aircraft.pieces.start or rotor.is_jammed:
            rotor.speed_rad_s = rotor.thrust_n = rotor.induced_m_s = 0.0
            rotor.load = NO_LOAD
            continue
        air = _disc_load(tables, rotor, body, airflow)
        spin_axis = rotor.axis * rotor.handedness
        air_torque_n_m = -dot(air.moment_n_m, spin_axis)
        spin_up_n_m = _spin_up(tables, rotor, body, air_torque_n_m, step_s)
        rotor.load = Wrench(air.force_n, air.moment_n_m - spin_axis * spin_up_n_m)
        rotor.thrust_n = dot(air.force_n, rotor.axis)
        _make_slipstream(rotor, body.density_kg_m3, air_torque_n_m)


@kernel
def _air_stiffness_n_m_s(tables: Tables, rotor: RotorRow, body: BodyRow) -> float:
    """How much the air's torque grows for each rad/s."""
    reach_m = REFERENCE_RADIUS * rotor.radius_m
    axial_m_s, blade_m_s = -dot(rotor.flow_m_s, rotor.axis), rotor.speed_rad_s * reach_m
    faster_m_s = 1.1 * blade_m_s + 1.0
    now_n_m = blade_load(tables, rotor, body, axial_m_s, blade_m_s).torque
    faster_n_m = blade_load(tables, rotor, body, axial_m_s, faster_m_s).torque
    return abs(faster_n_m - now_n_m) * reach_m / (faster_m_s - blade_m_s)


@kernel
def _spin_up(
    tables: Tables, rotor: RotorRow, body: BodyRow, air_torque_n_m: float, step_s: float
) -> float:
    """A linearly implicit step, stable for the lightest rotor. Returns the torque it took."""
    motor_n_m, stiffness_n_m_s = motor_torque_n_m(tables, rotor)
    stiffness_n_m_s += _air_stiffness_n_m_s(tables, rotor, body) + rotor.inertia_kg_m2 / step_s
    change_rad_s = max((motor_n_m - air_torque_n_m) / stiffness_n_m_s, -rotor.speed_rad_s)
    rotor.speed_rad_s += change_rad_s
    return rotor.inertia_kg_m2 * change_rad_s / step_s


@kernel
def _make_slipstream(rotor: RotorRow, density_kg_m3: float, torque_n_m: float) -> None:
    """Momentum theory, with Glauert's allowance for flow across the disc."""
    disc_kg_m = density_kg_m3 * math.pi * rotor.radius_m**2
    axial_m_s = max(-dot(rotor.flow_m_s, rotor.axis), 0.0)
    edgewise_m_s = norm(across(rotor.flow_m_s, rotor.axis))
    hover_m2_s2 = rotor.thrust_n / (2.0 * disc_kg_m)
    through_m_s = 0.5 * axial_m_s + math.sqrt(max(0.25 * axial_m_s**2 + hover_m2_s2, 0.0))
    speed_m_s = max(math.sqrt(through_m_s**2 + edgewise_m_s**2), math.sqrt(abs(hover_m2_s2)) + TINY)
    rotor.induced_m_s = hover_m2_s2 / speed_m_s
    swirl_rad_s = 2.0 * torque_n_m / (disc_kg_m * (speed_m_s + 0.1) * rotor.radius_m**2)
    rotor.swirl_rad_s = _SWIRL_KEPT * swirl_rad_s * rotor.handedness


@kernel
def spin_momentum(rotor: RotorRow) -> Vec:
    return rotor.axis * (rotor.handedness * rotor.inertia_kg_m2 * rotor.speed_rad_s)


@kernel
def load_rotors(tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow) -> None:
    for rotor in tables.rotors[aircraft.rotors]:
        piece = tables.pieces[rotor.piece]
        if piece.body == body.index:
            lever_n_m = cross(rotor.centre_m - body.cg_m, rotor.load.force_n)
            gyroscopic_n_m = cross(spin_momentum(rotor), airflow.rate_rad_s)
            piece.load += Wrench(
                rotor.load.force_n, rotor.load.moment_n_m + lever_n_m + gyroscopic_n_m
            )
