"""What changes a rotor's own inflow from that of straight, free flight."""

import math

from components.base.jit.kernel import kernel
from components.base.math.scalars import TINY, smoothstep
from components.base.math.vectors import across, dot, norm, rotation
from components.propulsion.propeller import RotorRow
from components.structure.body import BodyRow
from systems.physics.fitted import FITTED_GROUND_EFFECT_GAIN, FITTED_INFLOW_GAIN

_RING_INFLOW = 1.1  # an estimate, in the hover's, of what the heart of the vortex ring adds


@kernel
def extra_inflow_m_s(rotor: RotorRow, body: BodyRow) -> float:
    """Along its axis, from the last step's thrust."""
    if not rotor.thrust_n > 0.0 or rotor.is_ducted:
        return 0.0
    disc_kg_m = body.air.density_kg_m3 * math.pi * rotor.disc.radius_m**2
    hover_m_s = math.sqrt(rotor.thrust_n / (2.0 * disc_kg_m)) + TINY
    climb = -dot(rotor.flow_m_s, rotor.axis) / hover_m_s
    edgewise = norm(across(rotor.flow_m_s, rotor.axis)) / hover_m_s
    through = 0.5 * max(climb, 0.0) + math.sqrt(0.25 * max(climb, 0.0) ** 2 + 1.0)
    # Glauert: flow across the disc brings it fresh air, which is translational lift.
    induced = 1.0 / math.sqrt(through**2 + edgewise**2 * edgewise**2 / (1.0 + edgewise**2))
    extra = induced - 1.0 / through
    if climb < 0.0:  # it sinks into its own wake, unless it slips away sideways
        sinking = smoothstep(0.2, 0.8, -climb) * smoothstep(1.8, 1.0, -climb)
        extra += _RING_INFLOW * sinking * smoothstep(1.0, 0.3, edgewise)
    if body.height_m < body.reach_m + 8.0 * rotor.disc.radius_m:
        extra -= FITTED_GROUND_EFFECT_GAIN * induced * _cushion(rotor, body) / (1.0 + edgewise**2)
    # Blades that are hardly faster than the air make no disc, and no wake to speak of.
    tip_m_s = rotor.speed_rad_s * rotor.disc.radius_m
    disc = smoothstep(0.5, 2.0, tip_m_s / (norm(rotor.flow_m_s) + TINY))
    return FITTED_INFLOW_GAIN * extra * hover_m_s * disc


@kernel
def _cushion(rotor: RotorRow, body: BodyRow) -> float:
    """The share of its induced flow that the ground stops (Cheeseman and Bennett)."""
    to_world = rotation(body.motion.attitude)
    height_m = body.height_m - dot(to_world @ (rotor.centre_m - body.cg_m), body.ground_down)
    radii = max(height_m / rotor.disc.radius_m, 0.5)
    facing = max(-dot(to_world @ rotor.axis, body.ground_down), 0.0)
    return (facing / (4.0 * radii)) ** 2 * smoothstep(8.0, 5.0, radii)
