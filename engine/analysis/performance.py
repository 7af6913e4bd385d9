"""How well an aircraft glides, pulls, climbs and lasts."""

import math
from typing import NamedTuple

from components.base.math.vectors import ZERO, norm
from components.control.channels import HANDS_OFF
from components.propulsion.battery import BatteryRow
from components.propulsion.propeller import RotorRow
from components.propulsion.turbofan import TurbofanRow
from systems.bench.trim import Trim, trim_at
from systems.bench.tunnel import Stall, Tunnel
from systems.physics.propulsion.fuel_gauge import fuel_aboard_kg, fuel_flow_kg_s

_GLIDE_SPEEDS = (1.1, 1.2, 1.3, 1.45, 1.6, 1.8, 2.1)  # in stall speeds
_USABLE_CHARGE = 0.8


class Glide(NamedTuple):
    ratio: float
    speed_m_s: float
    sink_m_s: float


def best_glide(tunnel: Tunnel, stall: Stall) -> Glide | None:
    trims = (trim_at(tunnel, stall, ratio * stall.speed_m_s, glide=True) for ratio in _GLIDE_SPEEDS)
    best = max(
        (t for t in trims if t.reason is None), key=lambda t: t.balance.path_rad, default=None
    )
    if best is None:
        return None
    down_rad = max(-best.balance.path_rad, 1e-6)
    return Glide(1 / math.tan(down_rad), best.speed_m_s, best.speed_m_s * math.sin(down_rad))


def thrust_to_weight(tunnel: Tunnel) -> float:
    """At rest, at full throttle."""
    tunnel.load(ZERO, HANDS_OFF._replace(throttle=1.0))
    forces_n = (rotor.load.force_n for rotor in tunnel.aircraft[RotorRow])
    jets_n = (turbofan.force_n for turbofan in tunnel.aircraft[TurbofanRow])
    return norm(sum((*forces_n, *jets_n), ZERO)) / tunnel.weight_n


def climb_m_s(tunnel: Tunnel, trim: Trim) -> float:
    """From the power to spare at full throttle, at the trim's speed."""
    trimmed, opened = (
        tunnel.load(trim.velocity_m_s, controls).force_n.x
        for controls in (trim.controls, trim.controls._replace(throttle=1.0))
    )
    return trim.speed_m_s * min((opened - trimmed) / tunnel.weight_n, 1.0)


def endurance_s(tunnel: Tunnel, trim: Trim) -> float | None:
    """At the trim's current, down to a fifth of the first pack's charge, or of the fuel."""
    tunnel.load(trim.velocity_m_s, trim.controls)
    batteries = tunnel.aircraft[BatteryRow]
    lives_s = (
        b.capacity_a_s * b.charge * _USABLE_CHARGE / b.current_a for b in batteries if b.current_a
    )
    flow_kg_s = fuel_flow_kg_s(tunnel.tables, tunnel.aircraft)
    if flow_kg_s and (fuel_kg := fuel_aboard_kg(tunnel.tables, tunnel.aircraft)):
        return min([_USABLE_CHARGE * fuel_kg / flow_kg_s, *lives_s])
    return min(lives_s, default=None)
