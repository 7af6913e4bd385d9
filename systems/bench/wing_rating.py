"""Sets the strength of a wing from its `limit_g`, by loading it in a pull-up."""

import math

from components.base.math.vectors import DOWN
from components.control.channels import HANDS_OFF
from components.structure.joint import JointRow
from components.tables import Tables
from systems.bench.tunnel import Stall, Tunnel, air_velocity_m_s

_HEIGHT_M = 500.0
_SPEED_MARGIN = 1.25  # over the least speed at which the wing can pull that much
_ROOT_MARGIN = 1.25  # a faster pull-up bends it more for each g, since the tail pushes down harder
_OUTER_MARGIN = 1.5  # so that in flight it is the root that fails


def rate_wings(tables: Tables) -> None:
    for aircraft in tables.aircraft:
        joints = list(aircraft[JointRow])
        limits_g = sorted({joint.limit_g for joint in joints} - {0.0})
        if not limits_g:
            continue
        tunnel = Tunnel(tables, aircraft.slot, DOWN * -_HEIGHT_M)
        if stall := tunnel.stall:
            for limit_g in limits_g:
                _rate(joints, limit_g, limit_g / _pull_up_g(tunnel, stall, limit_g))
        tunnel.reset()


def _rate(joints: list[JointRow], limit_g: float, scale: float) -> None:
    """`scale` takes the loads that the joints carry now to those at the limit."""
    rated: set[int] = set()
    for joint in joints:
        bending_n_m = scale * joint.moment_n_m
        if joint.limit_g == limit_g:
            joint.strength_n_m = _ROOT_MARGIN * bending_n_m
        elif joint.inner in rated and not joint.limit_g:
            joint.strength_n_m = max(joint.strength_n_m, _OUTER_MARGIN * bending_n_m)
        else:
            continue
        joint.strength_n = max(joint.strength_n, 2 * scale * joint.force_n)
        rated.add(joint.outer)


def _pull_up_g(tunnel: Tunnel, stall: Stall, load_g: float) -> float:
    """Hold the aircraft near that load with its pitching balanced. Returns the load it got."""
    speed_m_s = _SPEED_MARGIN * stall.speed_m_s * math.sqrt(load_g)
    alpha_rad, pitch = stall.alpha_rad / 2, 0.0

    def measure(alpha_rad: float, pitch: float) -> tuple[float, float]:
        load = tunnel.load(air_velocity_m_s(speed_m_s, alpha_rad), HANDS_OFF._replace(pitch=pitch))
        return -load.force_n.z / tunnel.weight_n, load.moment_n_m.y

    for _ in range(5):
        got_g, moment_n_m = measure(alpha_rad, pitch)
        per_rad = (measure(alpha_rad - 0.02, pitch)[0] - got_g) / -0.02
        per_stick = (measure(alpha_rad, pitch - 0.05)[1] - moment_n_m) / -0.05
        alpha_rad = min(max(alpha_rad + (load_g - got_g) / (per_rad or 1), 0), stall.alpha_rad)
        pitch = min(max(pitch - moment_n_m / per_stick, -0.9), 1) if per_stick else 0.0
    return max(measure(alpha_rad, pitch)[0], 1e-3)
