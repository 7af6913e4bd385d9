"""A body meets the ground, and sheds whatever can't bear it."""

import math

from components.base.kernel import kernel
from components.base.scalars import GRAVITY_M_S2, TINY, clamp
from components.base.tables import Table
from components.base.vectors import (
    NO_LOAD,
    ZERO,
    Wrench,
    compose,
    cross,
    dot,
    force_at,
    norm,
    normalised,
    rotation,
    transpose,
    turn_by,
)
from components.event import Happening
from components.mass import BodyRow, Motion
from components.part import AircraftRow
from components.wheel import ContactRow
from systems.contact.events import note, note_crash, note_ground
from systems.contact.impulses import Twist, solve_impulses, world_impulse_n_s
from systems.contact.joints import most_loaded_joint
from systems.contact.touch import IMPACT_M_S, clearance, find_contacts
from systems.physics.bodies import reshape
from systems.physics.tables import Tables

_CRASH_M_S = 4.0  # anything but a wheel that hits the ground this fast has crashed, broken or not
_DEBRIS_ROLLING = 0.15  # an estimate of the resistance that stops a loose wheel
_SLOP_M = 1e-4
_STILL_M_S = 0.02
_SLEEP_S = 0.5


@kernel
def meet_ground(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> bool:
    """Returns whether anything broke. What breaks off has a later row, so its turn is to come."""
    has_broken, is_flown = False, body.index == aircraft.pieces.start
    while True:
        contacts = find_contacts(tables, aircraft, body)
        change = solve_impulses(body, contacts)
        _share_out(tables, aircraft, body, contacts)
        joint, use = most_loaded_joint(tables, aircraft, body)
        # The ground's push lasts only until the joint gives way; then both sides start afresh.
        _push(body, change, 1.0 / max(use, 1.0))
        if is_flown and body.is_pushed:
            note_ground(tables, aircraft, True)
        if not use > 1.0:
            break
        if is_flown:
            note_crash(tables, aircraft)
        _break(tables, aircraft, body, joint)
        has_broken = True

    if is_flown and not body.is_pushed:
        note_ground(tables, aircraft, False)
    if is_flown and _hardest_impact_m_s(contacts) > _CRASH_M_S:
        note_crash(tables, aircraft)
    if body.is_pushed:
        _move_again(tables, body, contacts)
    _lift_out(tables, body, contacts)
    _remember(tables, aircraft, body, contacts)
    _drowse(tables, aircraft, body)
    return has_broken


@kernel
def _share_out(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, contacts: Table[ContactRow]
) -> None:
    for piece in tables.pieces[aircraft.pieces]:
        if piece.body == body.index:
            piece.contact = NO_LOAD
    to_body = transpose(rotation(body.start.attitude))
    for contact in contacts:
        force_n = to_body @ world_impulse_n_s(contact) / tables.step_s
        tables.pieces[tables.probes[contact.probe].piece].contact += force_at(
            to_body @ contact.arm_m, force_n
        )


@kernel
def _push(body: BodyRow, change: Twist, share: float) -> None:
    if norm(change.velocity_m_s) > 1e-12:
        position_m, attitude, velocity_m_s, rate_rad_s = body.motion
        rate_rad_s += transpose(rotation(body.start.attitude)) @ change.rate_rad_s * share
        body.motion = Motion(
            position_m, attitude, velocity_m_s + change.velocity_m_s * share, rate_rad_s
        )
        body.is_pushed = True


@kernel
def _break(tables: Tables, aircraft: AircraftRow, body: BodyRow, joint: int) -> None:
    tables.joints[joint].is_broken = True
    note(tables, Happening.BREAK, tables.joints[joint].outer)
    cg_m = body.cg_m
    reshape(tables, aircraft, body)
    for piece in tables.pieces[aircraft.pieces]:
        heir = tables.bodies[piece.body]
        if heir.is_changing:
            force_n, moment_n_m = piece.load
            piece.load = Wrench(force_n, moment_n_m + cross(cg_m - heir.cg_m, force_n))


@kernel
def _is_impact(contact: ContactRow) -> bool:
    is_rigid = contact.softness_per_kg == 0.0
    return is_rigid and contact.impulse_n_s.z < 0.0 and contact.approach_m_s > IMPACT_M_S


@kernel
def _hardest_impact_m_s(contacts: Table[ContactRow]) -> float:
    hardest_m_s = 0.0
    for contact in contacts:
        if _is_impact(contact):
            hardest_m_s = max(hardest_m_s, contact.approach_m_s)
    return hardest_m_s


@kernel
def _move_again(tables: Tables, body: BodyRow, contacts: Table[ContactRow]) -> None:
    """Redo the step's travel: as it began until the first impact, then as the ground left it."""
    before_s, is_arriving = tables.step_s, False
    for contact in contacts:
        if _is_impact(contact):
            before_s, is_arriving = min(before_s, contact.gap_m / contact.approach_m_s), True
        elif contact.impulse_n_s.z < 0.0:
            before_s = 0.0
    before_s = clamp(before_s, 0.0, tables.step_s) if is_arriving else 0.0
    after_s, start, end = tables.step_s - before_s, body.start, body.motion
    turn = turn_by(start.rate_rad_s * before_s + end.rate_rad_s * after_s)
    body.motion = Motion(
        start.position_m + start.velocity_m_s * before_s + end.velocity_m_s * after_s,
        normalised(compose(start.attitude, turn)),
        end.velocity_m_s,
        end.rate_rad_s,
    )


@kernel
def _lift_out(tables: Tables, body: BodyRow, contacts: Table[ContactRow]) -> None:
    """Turning carries points along curves that the impulses didn't foresee. Speed pays for it."""
    deepest_m = _SLOP_M
    for contact in contacts:
        probe = tables.probes[contact.probe]
        contact.gap_m = clearance(tables, body, body.motion, probe)[2]
        if contact.softness_per_kg == 0.0:
            deepest_m = max(deepest_m, -contact.gap_m)
    if deepest_m > _SLOP_M:
        position_m, attitude, velocity_m_s, rate_rad_s = body.motion
        spin_j_kg = 0.5 * dot(rate_rad_s, body.inertia_kg_m2 @ rate_rad_s) / body.mass_kg
        kinetic_j_kg = 0.5 * dot(velocity_m_s, velocity_m_s) + spin_j_kg + TINY
        position_m -= body.ground_down * (deepest_m - _SLOP_M)
        body.motion = Motion(position_m, attitude, velocity_m_s, rate_rad_s)
        _slow(body, math.sqrt(max(1.0 - GRAVITY_M_S2 * (deepest_m - _SLOP_M) / kinetic_j_kg, 0.0)))


@kernel
def _slow(body: BodyRow, factor: float) -> None:
    position_m, attitude, velocity_m_s, rate_rad_s = body.motion
    body.motion = Motion(position_m, attitude, velocity_m_s * factor, rate_rad_s * factor)


@kernel
def _remember(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, contacts: Table[ContactRow]
) -> None:
    if body.is_touching:
        for probe in tables.probes[aircraft.probes]:
            if tables.pieces[probe.piece].body == body.index:
                probe.impulse_n_s, probe.compression_m = ZERO, 0.0
                if probe.rotor >= 0:
                    tables.rotors[probe.rotor].is_jammed = False
    body.is_touching = len(contacts) > 0
    is_steady = _hardest_impact_m_s(contacts) == 0.0  # an impact is no guide to the next step
    for contact in contacts:
        probe = tables.probes[contact.probe]
        probe.impulse_n_s = world_impulse_n_s(contact) if is_steady else ZERO
        if contact.softness_per_kg > 0.0:
            probe.compression_m = max(-contact.gap_m, 0.0)
        if probe.rotor >= 0:
            tables.rotors[probe.rotor].is_jammed = contact.impulse_n_s.z < 0.0


@kernel
def _drowse(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> None:
    """Wreckage that has come to rest sleeps, and costs nothing more."""
    speed_m_s = norm(body.motion.velocity_m_s) + norm(body.motion.rate_rad_s) * body.reach_m
    is_wreckage = aircraft.is_crashed or body.index != aircraft.pieces.start
    if body.is_pushed and body.index != aircraft.pieces.start:
        _slow(
            body,
            max(1.0 - _DEBRIS_ROLLING * GRAVITY_M_S2 * tables.step_s / (speed_m_s + TINY), 0.0),
        )
    is_still = is_wreckage and body.is_pushed and speed_m_s < _STILL_M_S
    body.still_s = body.still_s + tables.step_s if is_still else 0.0
    if body.still_s > _SLEEP_S:
        body.is_asleep = True
        _slow(body, 0.0)
