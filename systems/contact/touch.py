"""Finds where a body may touch the ground during a step, and what each such contact allows."""

import math

from components.base.kernel import kernel
from components.base.scalars import clamp
from components.base.tables import Span, Table
from components.base.vectors import (
    FORWARD,
    ZERO,
    Mat,
    Vec,
    across,
    cross,
    dot,
    norm,
    rotation,
    transpose,
    unit,
)
from components.mass import BodyRow, Motion
from components.part import AircraftRow
from components.wheel import ContactRow, ProbeRow
from systems.contact.ground import ground_at, patch_at
from systems.physics.integrate import mobility_per_kg
from systems.physics.tables import Tables

IMPACT_M_S = 0.5
"""A rigid probe that arrives faster than this is an impact, and bounces."""
_RESTITUTION = 0.2
_MARGIN_M = 0.01


@kernel
def lowest_point_m(probe: ProbeRow, down: Vec) -> Vec:
    """In the aircraft's axes, like `down`. A disc lying flat touches at its centre."""
    if probe.radius_m == 0.0:
        return probe.centre_m
    toward_rim = across(down, probe.axis)
    return probe.centre_m + toward_rim * (probe.radius_m / max(norm(toward_rim), 0.2))


@kernel
def clearance(
    tables: Tables, body: BodyRow, motion: Motion, probe: ProbeRow
) -> tuple[Vec, Vec, float]:
    """A probe's arm in world axes, the direction into the ground under it, and its gap."""
    to_world = rotation(motion.attitude)
    arm_m = to_world @ (lowest_point_m(probe, transpose(to_world) @ body.ground_down) - body.cg_m)
    point_m = motion.position_m + arm_m
    ground = ground_at(tables.ground, point_m.x, point_m.y)
    return arm_m, ground.inward, (ground.down_m - point_m.z) * ground.inward.z


@kernel
def find_contacts(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> Table[ContactRow]:
    """Gaps are those at the start of the step, and speeds those of free flight at its end."""
    start, velocity_m_s = body.start, body.motion.velocity_m_s
    ground = ground_at(tables.ground, start.position_m.x, start.position_m.y)
    height_m = (ground.down_m - start.position_m.z) * ground.inward.z
    sweep_m = norm(body.motion.rate_rad_s) * body.reach_m + norm(velocity_m_s)
    near_m = _MARGIN_M + 0.1 * body.reach_m + sweep_m * tables.step_s
    down = transpose(rotation(start.attitude)) @ ground.inward
    count = 0
    if height_m < body.reach_m + near_m:
        for index in range(aircraft.probes.start, aircraft.probes.stop):
            probe = tables.probes[index]
            if tables.pieces[probe.piece].body != body.index:
                continue
            if height_m - dot(lowest_point_m(probe, down) - body.cg_m, down) < near_m:
                contact = tables.contacts[count]
                contact.probe = index
                count += _prepare(tables, aircraft, body, contact)
    return tables.contacts[Span(0, count)]


@kernel
def _prepare(tables: Tables, aircraft: AircraftRow, body: BodyRow, contact: ContactRow) -> bool:
    """Fill in a contact. Returns whether it can close within the step."""
    probe, step_s = tables.probes[contact.probe], tables.step_s
    to_world = rotation(body.start.attitude)
    contact.arm_m, inward, contact.gap_m = clearance(tables, body, body.start, probe)
    turning_m_s = cross(to_world @ body.motion.rate_rad_s, contact.arm_m)
    contact.approach_m_s = dot(body.motion.velocity_m_s + turning_m_s, inward)
    # Another contact's impulse may turn any of the body's speed toward the ground.
    if contact.gap_m > _MARGIN_M + (norm(body.motion.velocity_m_s) + norm(turning_m_s)) * step_s:
        return False

    rolling = _rolling_direction(tables, probe, to_world, inward)
    contact.directions = Mat(rolling, cross(inward, rolling), inward)
    to_body = transpose(to_world)
    arm_m = to_body @ contact.arm_m
    contact.mobility_per_kg = Vec(
        mobility_per_kg(body, arm_m, to_body @ rolling),
        mobility_per_kg(body, arm_m, to_body @ contact.directions.y),
        mobility_per_kg(body, arm_m, to_body @ inward),
    )
    contact.impulse_n_s = contact.directions @ probe.impulse_n_s
    patch = patch_at(tables.ground, body.start.position_m + contact.arm_m)
    is_tyre = probe.spring_n_m > 0.0 and body.index == aircraft.pieces.start
    if is_tyre:
        braking = clamp(aircraft.controls.brakes, 0.0, 1.0) if probe.has_brake else 0.0
        contact.grip = patch.tyre_grip
        contact.rolling_grip = max(patch.rolling_resistance, braking * patch.tyre_grip)
        _make_sprung(contact, probe, step_s)
    else:
        contact.grip, contact.rolling_grip = patch.sliding_grip, -1.0
        _make_rigid(contact, step_s)
    return True


@kernel
def _rolling_direction(tables: Tables, probe: ProbeRow, to_world: Mat, inward: Vec) -> Vec:
    rolling = cross(to_world @ probe.axis, inward)
    rolling = unit(rolling if norm(rolling) > 1e-3 else across(FORWARD, inward))
    if probe.servo < 0:
        return rolling
    steer_rad = tables.servos[probe.servo].angle_rad
    return rolling * math.cos(steer_rad) + cross(inward, rolling) * math.sin(steer_rad)


@kernel
def _make_sprung(contact: ContactRow, probe: ProbeRow, step_s: float) -> None:
    """A spring and damper by backward Euler: push = step·(k·(step·v - gap) + c·v)."""
    damping_n_s_m = probe.damping_n_s_m if contact.gap_m < 0.0 else 0.0
    resistance_n_s_m = probe.spring_n_m * step_s + damping_n_s_m
    contact.softness_per_kg = 1.0 / (step_s * resistance_n_s_m)
    contact.allowed_m_s = contact.gap_m * probe.spring_n_m / resistance_n_s_m


@kernel
def _make_rigid(contact: ContactRow, step_s: float) -> None:
    contact.softness_per_kg = 0.0
    contact.allowed_m_s = max(contact.gap_m, 0.0) / step_s
    # An impact is taken whole in one step, so that its load doesn't depend on when it falls.
    if contact.approach_m_s > max(contact.allowed_m_s, IMPACT_M_S):
        contact.allowed_m_s = -_RESTITUTION * (contact.approach_m_s - IMPACT_M_S)
        contact.impulse_n_s = ZERO
