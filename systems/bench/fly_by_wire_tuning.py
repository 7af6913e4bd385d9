"""Tells each fly-by-wire computer how strong its aircraft's wing and controls are."""

from components.base.math.vectors import DOWN, Vec
from components.control.channels import HANDS_OFF
from components.control.fly_by_wire import FlyByWireRow
from components.tables import Tables
from systems.bench.tunnel import Tunnel, air_velocity_m_s

_HEIGHT_M = 500.0
_STALL_SPEEDS = 2.0
_STICK = 0.3


def tune_fly_by_wire(tables: Tables) -> None:
    for aircraft in tables.aircraft:
        for computer in aircraft[FlyByWireRow]:
            tunnel = Tunnel(tables, aircraft.slot, DOWN * -_HEIGHT_M)
            if stall := tunnel.stall:
                _measure(computer, tunnel, _STALL_SPEEDS * stall.speed_m_s)
            tunnel.reset()


def _measure(computer: FlyByWireRow, tunnel: Tunnel, speed_m_s: float) -> None:
    dynamic_pa = 0.5 * tunnel.density_kg_m3 * speed_m_s**2
    alpha_rad = computer.max_alpha_rad / 4

    def power_m3(axis: int, stick: str) -> float:
        pulled, pushed = (
            tunnel.load(air_velocity_m_s(speed_m_s, alpha_rad), HANDS_OFF._replace(**{stick: by}))
            for by in (_STICK, -_STICK)
        )
        return (pulled.moment_n_m[axis] - pushed.moment_n_m[axis]) / (2 * _STICK * dynamic_pa)

    computer.power_m3 = Vec(power_m3(0, "roll"), power_m3(1, "pitch"), power_m3(2, "yaw"))
    lift_n = tunnel.lift_n(speed_m_s, 2 * alpha_rad) - tunnel.lift_n(speed_m_s, 0.0)
    computer.lift_slope_m2 = max(lift_n, 0.0) / (2 * alpha_rad * dynamic_pa)
