"""The air's moment about a control's hinge, by Glauert's thin-airfoil theory.

The theory leaves out the boundary layer and any balance ahead of the hinge, which both ease it.
"""

import math

from components.aero.hinged import Hinged, Spoiler
from components.aero.strip import StripRow
from components.aero.surface import Panel
from components.base.math.vectors import across, cross, dot, norm, unit

# Estimates.
_ALL_MOVING_ARM = 0.1  # in chords, from its pivot to its centre of pressure
_PLATE_PRESSURE = 1.2  # on a plate that stands square to the flow


def hinge_coefficient(share: float, lift: float, zero_lift_rad: float, angle_rad: float) -> float:
    """Over the dynamic pressure and the whole chord squared. Positive lifts the trailing edge.

    The load along the chord is a flat plate's, a parabolic camber line's and the logarithmic peak
    at the hinge. The plate's takes whatever the others leave of `lift`, so downwash is counted.
    """
    cosine = 2 * share - 1
    sine, aft_rad = math.sqrt(1 - cosine**2), math.pi - math.acos(cosine)
    camber = -2 * zero_lift_rad
    plate = (lift - math.pi * camber - 2 * angle_rad * sine) / math.tau
    return (
        plate * ((cosine - 0.5) * aft_rad + sine * (1 - cosine / 2))
        + camber * (cosine * (aft_rad + sine * cosine) / 2 + sine**3 / 3)
        + angle_rad * sine * (sine + aft_rad * cosine) / math.tau
    )


def strip_moment_n_m(
    panel: Panel,
    control: Hinged,
    span: float,
    strip: StripRow,
    angle_rad: float,
    density_kg_m3: float,
) -> float:
    """Of a strip that has just met the air, at that fraction of its panel's span."""
    flow_m_s = across(strip.flow_m_s, strip.spanwise)
    force_n = 0.5 * density_kg_m3 * dot(flow_m_s, flow_m_s) * strip.chord_m * strip.width_m
    if isinstance(control, Spoiler):
        pressure = _PLATE_PRESSURE * math.sin(angle_rad)
        return force_n * strip.chord_m * pressure * control.chord**2 / 2
    normal_n, share = dot(strip.load.force_n, strip.normal), panel.moving_share(control, span)
    if control.chord == 1 and share == 1:
        return normal_n * strip.chord_m * _ALL_MOVING_ARM
    # A swept hinge meets the air at less of an angle, and takes less of the moment.
    hinge = unit(panel.hinge_point(control, 1) - panel.hinge_point(control, 0))
    square = norm(cross(hinge, panel.forward(span)))
    lift = normal_n / (force_n or math.inf)
    moment = hinge_coefficient(share, lift, strip.zero_lift_rad, angle_rad * square)
    return force_n * strip.chord_m * moment * square
