"""Stability and control derivatives: stability axes, about the centre of gravity, per radian.

Rates are scaled by b/2V and c/2V, and controls are for each unit of stick.
"""

import math
from typing import NamedTuple

from components.base.math.vectors import Vec, dot, from_euler, rotation, transpose
from components.control.channels import Channels
from engine.analysis import performance
from engine.analysis.bench import Bench
from systems.bench.tunnel import air_velocity_m_s


class Condition(NamedTuple):
    alpha: float = 0.0
    beta: float = 0.0
    p: float = 0.0
    q: float = 0.0
    r: float = 0.0
    roll: float = 0.0
    pitch: float = 0.0
    yaw: float = 0.0


# Wide enough to span the rows of a section table, so that one kink doesn't decide a slope.
_NUDGES = Condition(0.0175, 0.0175, 0.01, 0.002, 0.01, 0.1, 0.1, 0.1)
_WANTED = {
    "alpha": ("CL", "CD", "Cm"),
    "q": ("CL", "Cm"),
    "pitch": ("CL", "Cm"),
} | dict.fromkeys(("beta", "p", "r", "roll", "yaw"), ("CY", "Cl", "Cn"))


def coefficients(
    bench: Bench, speed_m_s: float, controls: Channels, at: Condition
) -> dict[str, float]:
    """The sticks in `at` are added to `controls`."""
    to_body = rotation(from_euler(0, -at.alpha, 0))
    rate_rad_s = Vec(at.p / bench.span_m, at.q / bench.chord_m, at.r / bench.span_m) * (
        2 * speed_m_s
    )
    controls = controls._replace(
        roll=controls.roll + at.roll, pitch=controls.pitch + at.pitch, yaw=controls.yaw + at.yaw
    )
    load = bench.tunnel.load(
        air_velocity_m_s(speed_m_s, at.alpha, at.beta), controls, to_body @ rate_rad_s
    )
    scale_n = 0.5 * bench.tunnel.density_kg_m3 * speed_m_s**2 * bench.area_m2
    force, moment_m = (transpose(to_body) @ part / scale_n for part in load)
    return {
        "CL": -force.z,
        "CD": -force.x,
        "CY": force.y,
        "Cl": moment_m.x / bench.span_m,
        "Cm": moment_m.y / bench.chord_m,
        "Cn": moment_m.z / bench.span_m,
    }


def derivatives(
    bench: Bench, speed_m_s: float, controls: Channels, alpha_rad: float
) -> dict[str, float]:
    centre = Condition(alpha=alpha_rad)
    here = coefficients(bench, speed_m_s, controls, centre)
    found = {name: here[name] for name in ("CL", "CD", "Cm")}
    if controls.throttle:  # in level flight the thrust would cancel the drag
        thrust_n = dot(performance.thrust_n(bench.tunnel), air_velocity_m_s(1.0, alpha_rad))
        found["CD"] += thrust_n / (0.5 * bench.tunnel.density_kg_m3 * speed_m_s**2 * bench.area_m2)
    for cause, nudge in _NUDGES._asdict().items():
        above, below = (
            coefficients(
                bench, speed_m_s, controls, centre._replace(**{cause: getattr(centre, cause) + by})
            )
            for by in (nudge, -nudge)
        )
        found |= {
            f"{name}_{cause}": (above[name] - below[name]) / (2 * nudge) for name in _WANTED[cause]
        }
    found["static_margin"] = (
        -found["Cm_alpha"] / found["CL_alpha"] if found["CL_alpha"] else math.nan
    )
    return found
