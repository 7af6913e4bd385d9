"""A strip's load once the air has left it: that of a plate, square to its chord."""

import math

from components.aero.strip import StripRow
from components.base.jit.kernel import kernel
from components.base.lanes import pick
from components.base.math.scalars import TINY, angle_of, clamp, lerp, smoothstep, squared
from components.base.math.vectors import Wrench, dot, norm
from components.tables import Tables
from systems.physics.fitted import FITTED_STALLED_FLAP
from systems.physics.wings.flaps import on_chord
from systems.physics.wings.polars import separated_section

# Estimates.
_SHED = 0.7  # the share of its lift that makes downwash
_SHARED, _MOST_SHARED = 0.8, 0.6


@kernel
def separated_load(
    tables: Tables, strip: StripRow, rolling_m_s: float, along_m_s: float, up_m_s: float
) -> tuple[Wrench, float]:
    """As `attached_load` gives them. A plate's figures allow for its own downwash.

    `rolling_m_s` is the part of `up_m_s` that comes from rolling.
    """
    cosine, pressure = along_m_s / strip.speed_m_s, squared(strip.speed_m_s)
    # In a tail slide a flap only turns the chord line.
    flap_rad = strip.stalled_flap_rad * smoothstep(-0.5, 0.3, cosine)
    alpha_rad = angle_of(_shared_m_s(up_m_s, rolling_m_s), along_m_s)
    plate = separated_section(tables, strip, _wrapped(alpha_rad + strip.turn.angle_rad + flap_rad))
    plate *= lerp(1.0, strip.edge.draining, squared(max(cosine, 0.0))) * (1.0 + strip.extension)

    normal, axial, moment = plate * pressure
    normal += FITTED_STALLED_FLAP * flap_rad * abs(up_m_s * along_m_s)
    moment -= 0.25 * (flap_rad * pressure + normal * strip.extension)
    skew = dot(strip.flow_m_s, strip.spanwise) / (norm(strip.flow_m_s) + TINY)
    rolling = strip.forward * (normal * skew * strip.windward.stalled_m)
    load = Wrench(
        on_chord(strip, normal, axial), strip.spanwise * (strip.chord_m * moment) + rolling
    )
    return load, _SHED * plate.lift * along_m_s * strip.attachment


@kernel
def _shared_m_s(up_m_s: float, rolling_m_s: float) -> float:
    """The dead air over a stalled wing has much the same pressure from tip to tip, so a slow roll
    changes its load little. That is why it loses its damping, and may autorotate."""
    most_m_s = _MOST_SHARED * abs(up_m_s - rolling_m_s)
    return up_m_s - _SHARED * clamp(rolling_m_s, -most_m_s, most_m_s)


@kernel
def _wrapped(angle_rad: float) -> float:
    return pick(abs(angle_rad) > math.pi, angle_rad - math.copysign(math.tau, angle_rad), angle_rad)
