"""How a rigid body answers a moment or an impulse."""

from components.base.jit.kernel import kernel
from components.base.math.vectors import Vec, cross, dot, rotation
from components.structure.body import BodyRow, Motion


@kernel
def angular_acceleration(body: BodyRow, rate_rad_s: Vec, moment_n_m: Vec) -> Vec:
    return body.inverse_inertia @ (moment_n_m - cross(rate_rad_s, body.inertia_kg_m2 @ rate_rad_s))


@kernel
def mobility_per_kg(body: BodyRow, arm_m: Vec, direction: Vec) -> float:
    """The speed that a unit impulse gives the point it acts on, along itself, in body axes."""
    lever_m = cross(arm_m, direction)
    return 1.0 / body.mass_kg + dot(lever_m, body.inverse_inertia @ lever_m)


@kernel
def kick(body: BodyRow, arm_m: Vec, impulse_n_s: Vec) -> None:
    """Both are in body axes."""
    position_m, attitude, velocity_m_s, rate_rad_s = body.motion
    body.motion = Motion(
        position_m,
        attitude,
        velocity_m_s + rotation(attitude) @ impulse_n_s / body.mass_kg,
        rate_rad_s + body.inverse_inertia @ cross(arm_m, impulse_n_s),
    )
