"""Bodies meet each other and the world, and shed whatever can't bear it."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel, subroutine
from components.base.jit.stage import system
from components.base.math.vectors import NO_LOAD, ZERO, force_at, norm, rotation, transpose
from components.base.tables import Table
from components.contact import ContactRow, MoverRow, Stuff
from components.flight.event import EventKind
from components.flight.level_of_detail import LevelOfDetailRow
from components.structure.body import BodyRow, Motion
from components.structure.joint import JointRow
from components.structure.mass import PieceRow
from components.tables import Tables
from systems.contact.detection.contacts import IMPACT_M_S, found_contacts, is_impact
from systems.contact.detection.ground_contacts import touch_ground
from systems.contact.detection.propeller_strikes import free_propellers
from systems.contact.detection.shape_contacts import (
    keep_out_of_obstacles,
    touch_obstacles,
    touch_other,
)
from systems.contact.detection.spatial_hash import bucket_of, hash_movers, squares_around
from systems.contact.solver.arrivals import log_break, log_contacts
from systems.contact.solver.impulses import (
    IMMOVABLE,
    pushed,
    side_of,
    solve_impulses,
    world_impulse_n_s,
)
from systems.contact.solver.settling import (
    correct_penetration,
    keep_warm_start,
    redo_travel,
    sleep_if_still,
)
from systems.physics.dynamics.bodies import reshape
from systems.physics.dynamics.events import emit_event
from systems.physics.dynamics.sleep import wake
from systems.physics.lod.switching import alert, flew_linear_model
from systems.structure.joint_loads import most_loaded_joint

_MARKED_IMPACT_M_S = 1.5


@system()
def collide_with_world(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    """What breaks off has a later row than the body it left, so its own turn is to come."""
    free_propellers(tables, aircraft)
    for body in aircraft[BodyRow]:
        if body.is_used and not (body.is_asleep or flew_linear_model(tables, body)):
            _meet_world(tables, aircraft, body)


@kernel
def _meet_world(tables: Tables, aircraft: AircraftRow, body: BodyRow) -> None:
    while True:
        tables.contact_count = 0
        touch_ground(tables, aircraft, body)
        touch_obstacles(tables, aircraft, body)
        contacts = found_contacts(tables)
        if len(contacts):
            solve_impulses(side_of(body), IMMOVABLE, contacts)
        joint, use = _weakest(tables, body, contacts, False)
        stuff = _push(tables, body, contacts, False, use)
        log_contacts(tables, aircraft, body, contacts)
        if not use > 1.0:
            break
        _break(tables, body, joint, stuff)
    _mark_impact(tables, body, contacts)
    if body.is_pushed:
        redo_travel(tables, body)
    if body.is_pushed or len(contacts):
        keep_out_of_obstacles(tables, aircraft, body)
    correct_penetration(tables, aircraft, body, contacts)
    keep_warm_start(tables, aircraft, body, contacts)
    sleep_if_still(tables, aircraft, body, contacts)


@system()
def collide_bodies(tables: Tables) -> None:
    movers = hash_movers(tables)
    for index, one in enumerate(movers):
        for square in squares_around(one.corner):
            other = bucket_of(movers, square).first_in_bucket
            while other > index:  # the later ones come first, and each pair meets once
                if movers[other].square == square:
                    _approach(tables, one, movers[other])
                other = movers[other].next_in_bucket


@kernel
def _approach(tables: Tables, one: MoverRow, other: MoverRow) -> None:
    apart_m = norm(one.centre_m - other.centre_m)
    if apart_m < one.notice_m + other.notice_m:
        alert(tables[LevelOfDetailRow][tables.bodies[one.body].aircraft])
        alert(tables[LevelOfDetailRow][tables.bodies[other.body].aircraft])
    if apart_m < one.reach_m + other.reach_m:
        _meet(tables, tables.bodies[one.body], tables.bodies[other.body])


@subroutine
def _meet(tables: Tables, body: BodyRow, other: BodyRow) -> None:
    """What sleeps stays put under a gentle touch, and wakes at a knock."""
    while not (body.is_asleep and other.is_asleep):
        tables.contact_count = 0
        touch_other(tables, body, other)
        contacts = found_contacts(tables)
        if len(contacts) == 0:
            return
        for contact in contacts:
            if contact.approach_m_s > IMPACT_M_S:
                wake(tables, body)
                wake(tables, other)
        solve_impulses(side_of(body), side_of(other), contacts)
        joint, use = _weakest(tables, body, contacts, False)
        other_joint, other_use = _weakest(tables, other, contacts, True)
        _push(tables, body, contacts, False, max(use, other_use))
        _push(tables, other, contacts, True, max(use, other_use))
        if not max(use, other_use) > 1.0:
            return
        stuff = Stuff.AIR if body.aircraft == other.aircraft else Stuff.AIRCRAFT
        if use >= other_use:
            _break(tables, body, joint, stuff)
        else:
            _break(tables, other, other_joint, stuff)


@subroutine
def _weakest(
    tables: Tables, body: BodyRow, contacts: Table[ContactRow], is_other: bool
) -> tuple[int, float]:
    """The joint that these impulses load most, and its load over its strength."""
    if body.is_asleep:
        return -1, 0.0
    aircraft = tables.aircraft[body.aircraft]
    for piece in aircraft[PieceRow]:
        if piece.body == body.index:
            piece.contact = NO_LOAD
    for contact in contacts:
        to_body = transpose(rotation(body.start.attitude))
        force_n = to_body @ world_impulse_n_s(contact) / (tables.step_s * contact.cushion)
        if is_other:
            tables.pieces[contact.other_piece].contact += force_at(
                to_body @ contact.other_arm_m, -force_n
            )
        else:
            tables.pieces[contact.piece].contact += force_at(to_body @ contact.arm_m, force_n)
    joint, use = most_loaded_joint(tables, aircraft, body)
    return joint, use * tables.has_damage


@subroutine
def _push(
    tables: Tables, body: BodyRow, contacts: Table[ContactRow], is_other: bool, use: float
) -> Stuff:
    """Returns what pushed hardest.

    An impact's force grows as a ramp. A joint that fails part of the way up it lets through the
    square of that share of the impulse; then both sides of the break start afresh.
    """
    stuff, hardest_n_s = Stuff.AIR, 0.0
    if body.is_asleep or len(contacts) == 0:
        return stuff
    side, share = side_of(body), (-1.0 if is_other else 1.0) / max(use, 1.0) ** 2
    for contact in contacts:
        if contact.impulse_n_s == ZERO:
            continue
        arm_m = contact.other_arm_m if is_other else contact.arm_m
        side = pushed(side, arm_m, world_impulse_n_s(contact) * share)
        until_s = max(contact.gap_m / contact.approach_m_s, 0.0) if is_impact(contact) else 0.0
        body.is_pushed, body.unhindered_s = True, min(body.unhindered_s, until_s)
        if norm(contact.impulse_n_s) > hardest_n_s:
            stuff, hardest_n_s = contact.stuff, norm(contact.impulse_n_s)
    if hardest_n_s > 0.0:
        rate_rad_s = transpose(rotation(body.start.attitude)) @ side.rate_rad_s
        body.motion = Motion(
            body.motion.position_m, body.motion.attitude, side.velocity_m_s, rate_rad_s
        )
    return stuff


@subroutine
def _break(tables: Tables, body: BodyRow, index: int, stuff: Stuff) -> None:
    aircraft, joint = tables.aircraft[body.aircraft], tables[JointRow][index]
    arm_m = rotation(body.start.attitude) @ (joint.position_m - body.cg_m)
    if joint.drops_in_the_air:
        emit_event(tables, EventKind.RELEASE, joint.outer, body, arm_m, stuff)
    elif tables.pieces[joint.outer].supports == 1:  # or else its other parent still holds it
        log_break(tables, aircraft, body, joint.outer, stuff)
        emit_event(tables, EventKind.BREAK, joint.outer, body, arm_m, stuff)
    joint.is_broken = True
    reshape(tables, aircraft, body)


@kernel
def _mark_impact(tables: Tables, body: BodyRow, contacts: Table[ContactRow]) -> None:
    """Note a hard knock, or a plunge into water or leaves, for the dust that it raises."""
    for contact in contacts:
        is_plunge = not body.is_touching and contact.gap_m == 0.0 and contact.impulse_n_s != ZERO
        if (is_impact(contact) or is_plunge) and contact.approach_m_s > _MARKED_IMPACT_M_S:
            emit_event(tables, EventKind.IMPACT, contact.piece, body, contact.arm_m, contact.stuff)
            return
