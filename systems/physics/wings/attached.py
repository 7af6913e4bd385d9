"""A strip's load while the air follows it, or a vortex holds the air on."""

import math

from components.aero.airfoil import Coefficients
from components.aero.strip import StripRow
from components.base.jit.kernel import kernel
from components.base.lanes import any_of, pick
from components.base.math.scalars import TINY, clamp, lerp, smoothstep, squared
from components.base.math.vectors import ZERO, Wrench, cross, dot
from components.tables import Tables
from systems.physics.dynamics.airflow import Airflow
from systems.physics.wings.flaps import on_chord
from systems.physics.wings.polars import attached_section

# Estimates, in chords from the quarter chord: where the vortices of the leading edge and of a tip
# lift, and how far a long bubble behind a sharp edge moves the lift.
_VORTEX_LEAD, _TIP_LAG, _BUBBLE_LAG = 0.1, 0.3, 0.1
_SHORT_BUBBLE, _LONG_BUBBLE = 0.02, 0.12  # the thrust that is lost at each
_GENTLE_LIFT, _HARD_LIFT = 0.45, 1.0


@kernel
def squeeze_at(strip: StripRow, alpha_rad: float) -> float:
    """From its angle to that at which its section is as near to the stall."""
    return pick(alpha_rad > 0.0, strip.squeeze.high, strip.squeeze.low)


@kernel
def attached_load(
    tables: Tables, strip: StripRow, airflow: Airflow, alpha_rad: float, speed_m_s: float
) -> tuple[Wrench, float]:
    """Over its area and half the density; and its circulation, over half its chord."""
    squeeze = squeeze_at(strip, alpha_rad)
    table_rad = alpha_rad * squeeze
    section = attached_section(tables, strip, table_rad)
    # Past its stall a section's lift stops growing, unless a vortex holds the flow on.
    unstalled_rad = clamp(table_rad, strip.stall.low, strip.stall.high)
    held_rad = lerp(unstalled_rad / squeeze, alpha_rad, strip.vortex)
    gained = Coefficients(strip.lift_slope_per_rad * (held_rad - unstalled_rad), 0.0, 0.0)
    whole = (section + gained + strip.extra) * (1.0 + strip.extension)

    load = _section_load(strip, airflow, whole, speed_m_s)
    edge, edge_lift = strip.edge, strip.lift_slope_per_rad * held_rad
    lost = edge.thrust_per_lift2 * squared(edge_lift) - edge.most_thrust
    if any_of(strip, lost > 0.0):
        lost = math.copysign(max(lost, 0.0), edge_lift)
        # A swept edge's suction also pulls outward, and that goes with it.
        outward = (
            dot(load.force_n, strip.spanwise) * abs(lost) / (abs(lost) + edge.most_thrust + TINY)
        )
        load += _lost_suction(strip, lost, section.drag, whole.lift) * squared(speed_m_s)
        load += Wrench(strip.spanwise * -outward, ZERO)
    # A thick tip holds its suction up to some angle. These are circulations.
    onset = squared(0.5 * strip.chord_m * strip.lift_slope_per_rad * edge.tip_onset_rad * speed_m_s)
    beyond = squared(strip.source_m2_s) - onset
    if any_of(strip, (edge.tip_gain > 0.0) & (beyond > 0.0)):
        share = max(beyond, 0.0) / (squared(strip.source_m2_s) + TINY)
        share *= 1.0 - strip.contagion  # it feeds on the lift inboard of it
        normal = edge.tip_gain * whole.lift * abs(whole.lift) * share * squared(speed_m_s)
        moment = strip.spanwise * (-_TIP_LAG * strip.chord_m * normal)
        load += Wrench(on_chord(strip, normal, 0.0), moment)
    return load, whole.lift * speed_m_s


@kernel
def _section_load(
    strip: StripRow, airflow: Airflow, section: Coefficients, speed_m_s: float
) -> Wrench:
    lift, drag, moment = section
    flow_m_s, chord_m = strip.flow_m_s, strip.chord_m
    sideways_m_s = dot(flow_m_s, strip.spanwise)
    sectional_m_s = flow_m_s - strip.spanwise * sideways_m_s
    # Kutta and Joukowski's law. In a yaw, a swept vortex meets its own sideways flow.
    yawing_m_s = strip.spanwise * (0.5 * chord_m * dot(airflow.rate_rad_s, strip.normal))
    force = cross(flow_m_s + yawing_m_s, strip.bound) * lift
    force += sectional_m_s * drag - strip.forward * (lift * strip.trailing_m_s)

    moment += lift * strip.lift_lead + (moment - 0.25 * lift) * strip.extension
    hardness = smoothstep(_GENTLE_LIFT, _HARD_LIFT, abs(lift))
    windward_m = lerp(strip.windward.gentle_m, strip.windward.hard_m, hardness)
    # The theory is for a small sideslip.
    windward_m *= 1.0 - smoothstep(0.4, 1.0, abs(sideways_m_s) / (speed_m_s + TINY))
    pitching = strip.spanwise * (chord_m * squared(speed_m_s) * moment)
    rolling = strip.forward * (lift * speed_m_s * sideways_m_s * windward_m)
    return Wrench(force * speed_m_s, pitching + rolling)


@kernel
def _lost_suction(strip: StripRow, lost: float, section_drag: float, lift: float) -> Wrench:
    """It is drag, as far as the section's table lacks it. A vortex turns it into lift as well."""
    axial = max(abs(lost) - max(section_drag - strip.least_drag, 0.0), 0.0)
    normal = lost * strip.edge.vortex_gain * strip.vortex
    bubble = smoothstep(_SHORT_BUBBLE, _LONG_BUBBLE, abs(lost)) * (1.0 - strip.vortex)
    moment = _VORTEX_LEAD * normal - _BUBBLE_LAG * bubble * lift
    return Wrench(on_chord(strip, normal, axial), strip.spanwise * (moment * strip.chord_m))
