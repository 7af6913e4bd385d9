"""The impulses that keep a body out of the ground: accumulated, clamped and iterated (Catto)."""

import math
from typing import NamedTuple

from components.base.kernel import kernel
from components.base.scalars import TINY, clamp
from components.base.tables import Table
from components.base.vectors import ZERO, Mat, Vec, cross, norm, rotation, transpose, turned
from components.mass import BodyRow
from components.wheel import ContactRow

_MAX_PASSES = 60
_TOLERANCE_M_S = 1e-7
_CORNERING_PER_RAD = 8.0  # a tyre's side force over its load, for each radian of slip (an estimate)


class Twist(NamedTuple):
    """A body's velocity and rate, both in world axes."""

    velocity_m_s: Vec
    rate_rad_s: Vec


@kernel
def world_impulse_n_s(contact: ContactRow) -> Vec:
    return transpose(contact.directions) @ contact.impulse_n_s


@kernel
def _pushed(
    twist: Twist, body: BodyRow, inverse_inertia: Mat, arm_m: Vec, impulse_n_s: Vec
) -> Twist:
    return Twist(
        twist.velocity_m_s + impulse_n_s / body.mass_kg,
        twist.rate_rad_s + inverse_inertia @ cross(arm_m, impulse_n_s),
    )


@kernel
def _speeds_m_s(twist: Twist, contact: ContactRow) -> Vec:
    return contact.directions @ (twist.velocity_m_s + cross(twist.rate_rad_s, contact.arm_m))


@kernel
def solve_impulses(body: BodyRow, contacts: Table[ContactRow]) -> Twist:
    """Leaves each contact's impulse in its row, and returns the change that they make together."""
    to_world = rotation(body.start.attitude)
    inverse_inertia = turned(body.inverse_inertia, to_world)
    free = twist = Twist(body.motion.velocity_m_s, to_world @ body.motion.rate_rad_s)
    for contact in contacts:
        twist = _pushed(twist, body, inverse_inertia, contact.arm_m, world_impulse_n_s(contact))
    for _ in range(_MAX_PASSES):
        largest_m_s = 0.0
        for contact in contacts:
            for is_normal in (True, False):
                before_n_s, speeds_m_s = contact.impulse_n_s, _speeds_m_s(twist, contact)
                contact.impulse_n_s = (
                    _normal(contact, speeds_m_s) if is_normal else _friction(contact, speeds_m_s)
                )
                change_n_s = transpose(contact.directions) @ (contact.impulse_n_s - before_n_s)
                if change_n_s == ZERO and contact.impulse_n_s == ZERO:
                    break
                twist = _pushed(twist, body, inverse_inertia, contact.arm_m, change_n_s)
                largest_m_s = max(largest_m_s, norm(change_n_s) / body.mass_kg)
        if largest_m_s < _TOLERANCE_M_S:
            break
    return Twist(twist.velocity_m_s - free.velocity_m_s, twist.rate_rad_s - free.rate_rad_s)


@kernel
def _normal(contact: ContactRow, speeds_m_s: Vec) -> Vec:
    """The ground only pushes, which is against the third direction."""
    rolling, sideways, inward = contact.impulse_n_s
    excess_m_s = speeds_m_s.z - contact.allowed_m_s + contact.softness_per_kg * inward
    inward -= excess_m_s / (contact.mobility_per_kg.z + contact.softness_per_kg)
    return Vec(rolling, sideways, min(inward, 0.0))


@kernel
def _friction(contact: ContactRow, speeds_m_s: Vec) -> Vec:
    """Whatever stops the slip, up to Coulomb's limit. So what is at rest stays exactly at rest."""
    rolling, sideways, inward = contact.impulse_n_s
    mobility, load_n_s = contact.mobility_per_kg, -inward
    if contact.rolling_grip < 0.0:
        # One mobility for both directions keeps sliding friction straight against the slip.
        rolling -= speeds_m_s.x / (mobility.x + mobility.y)
        sideways -= speeds_m_s.y / (mobility.x + mobility.y)
    else:
        limit_n_s = contact.rolling_grip * load_n_s
        rolling = clamp(rolling - speeds_m_s.x / mobility.x, -limit_n_s, limit_n_s)
        # A rolling tyre creeps sideways at its slip angle.
        creep_per_kg = abs(speeds_m_s.x) / (_CORNERING_PER_RAD * load_n_s + TINY)
        sideways -= (speeds_m_s.y + creep_per_kg * sideways) / (mobility.y + creep_per_kg)
    within = min(contact.grip * load_n_s / (math.sqrt(rolling**2 + sideways**2) + TINY), 1.0)
    return Vec(rolling * within, sideways * within, inward)
