"""The speed at which the overspeed warning comes on."""

import math

from components.base.math.vectors import Vec
from engine.sim.simulation import Simulation
from systems.bench.tunnel import Tunnel, air_velocity_m_s

_HEIGHT_M = 100.0
_TRIAL_STALL_SPEEDS = 4.0


def manoeuvring_speed_m_s(simulation: Simulation) -> float:
    """Above it, the wing can lift hard enough to break a joint. Ask before the launch."""
    tunnel = Tunnel(simulation.tables, 0, Vec(*simulation.field.start_m, -_HEIGHT_M))
    stress = trial_m_s = 0.0
    if stall := tunnel.stall:
        trial_m_s = _TRIAL_STALL_SPEEDS * stall.speed_m_s
        tunnel.load(air_velocity_m_s(trial_m_s, stall.alpha_rad))
        stress = simulation.frame().readings()["stress"]
    tunnel.reset()
    return trial_m_s / math.sqrt(stress) if stress > 0 else math.inf
