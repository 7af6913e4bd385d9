"""The forces on wing strips, at any angle: a blend of attached flow and a stalled plate."""

import math

from components.aero.airfoil import Coefficients
from components.aero.surface import GroupRow, StripRow
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.lanes import abreast_on, any_of, pick
from components.base.math.scalars import TINY, angle_of, clamp, lerp, smoothstep, squared
from components.base.math.vectors import Vec, Wrench, cross, dot, norm
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.aero.flaps import set_devices
from systems.physics.aero.hull_flow import hull_breeze_m_s
from systems.physics.aero.lifting_line import downwash_m_s
from systems.physics.aero.polars import attached_section, choose_polars, separated_section
from systems.physics.dynamics.airflow import Airflow, flow_at

_ATTACHED_COSINE = math.cos(math.radians(40))
_BROADSIDE_COSINE = math.cos(math.radians(70))
# So far past its stall a strip separates at once, however quickly it got there.
_LATE_RAD, _LATEST_RAD = math.radians(6), math.radians(21)
_SPANWISE_FRICTION = 0.02
_SHARED = 0.8
_STILL_M_S = 0.01
_RUBBING = 0.7
_STALLED_SHEDDING = 0.7
_VORTEX_LEAD, _BUBBLE_LAG = 0.1, 0.1


@system(StripRow)
def prepare_strips(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow, step_s: float
) -> None:
    """What is held through a step: gusts across the span, hulls' flow, flaps, Reynolds number."""
    strips = aircraft[StripRow]
    for place in abreast_on(strips, body.index):
        strip = strips[place]
        arm_m = strip.centre_m - body.cg_m
        strip.breeze_m_s += body.wind_gradient @ arm_m
        flow_m_s = flow_at(airflow, arm_m) + strip.breeze_m_s
        if body.index == aircraft.pieces.start:
            strip.breeze_m_s += hull_breeze_m_s(strip, flow_m_s, airflow.velocity_m_s)
        strip.shielding = 0.0
        set_devices(tables, strip)
        choose_polars(tables, strip, norm(flow_m_s) * strip.chord_m / body.air.viscosity_m2_s)


@system(StripRow)
def load_strips(tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow) -> None:
    for group in aircraft[GroupRow]:
        strips = tables[StripRow][group.strips]
        for place in abreast_on(strips, body.index):
            _meet_air(strips[place], body, airflow)
        for place in abreast_on(strips, body.index):
            strip = strips[place]
            load = _load(tables, strip, airflow, downwash_m_s(tables, group, place))
            load *= 0.5 * body.air.density_kg_m3 * strip.chord_m * strip.width_m
            lever_n_m = cross(strip.centre_m - body.cg_m, load.force_n)
            strip.load = Wrench(load.force_n, load.moment_n_m + lever_n_m)
    for each in aircraft[StripRow]:
        if each.body == body.index:
            tables.pieces[each.piece].load += each.load


@kernel
def _meet_air(strip: StripRow, body: BodyRow, airflow: Airflow) -> None:
    """The flow at the three-quarter chord, and the circulation it would make with no downwash."""
    rear_m = strip.centre_m - strip.forward * (0.5 * strip.chord_m) - body.cg_m
    strip.flow_m_s = flow_at(airflow, rear_m) + strip.breeze_m_s
    along_m_s, up_m_s = -dot(strip.flow_m_s, strip.forward), dot(strip.flow_m_s, strip.normal)
    strip.speed_m_s = math.sqrt(along_m_s * along_m_s + up_m_s * up_m_s + TINY)
    chordwise_m_s = along_m_s * strip.turn.cosine - up_m_s * strip.turn.sine
    cosine = max(along_m_s, chordwise_m_s) / (strip.speed_m_s + _STILL_M_S)
    strip.attachment = smoothstep(_BROADSIDE_COSINE, _ATTACHED_COSINE, cosine)
    through_m_s = up_m_s + along_m_s * (strip.flap_rad - strip.zero_lift_rad)
    lift_m_s = strip.lift_slope_per_rad * through_m_s + along_m_s * strip.extra.lift
    shedding = smoothstep(0.0, _BROADSIDE_COSINE, cosine)
    strip.source_m2_s = 0.5 * strip.chord_m * (1.0 + strip.extension) * lift_m_s * shedding


@kernel
def _load(tables: Tables, strip: StripRow, airflow: Airflow, downwash: float) -> Wrench:
    """About its quarter chord, over half the density and over its area."""
    along_m_s, up_m_s = -dot(strip.flow_m_s, strip.forward), dot(strip.flow_m_s, strip.normal)
    through_m_s = up_m_s - downwash + along_m_s * strip.shortfall_rad
    alpha_rad = angle_of(through_m_s, along_m_s) + strip.flap_rad
    strip.alpha_rad = _squeezed_rad(strip, alpha_rad)
    past_rad = max(strip.alpha_rad - strip.stall.high_burst, strip.stall.low_burst - strip.alpha_rad)
    forced = smoothstep(_LATE_RAD, _LATEST_RAD, past_rad) * (1.0 - strip.vortex)
    attached = min(1.0 - max(strip.separation, forced), strip.attachment)
    if any_of(strip, strip.relief_m_s != 0.0):
        through_m_s += strip.relief_m_s
        alpha_rad = angle_of(through_m_s, along_m_s) + strip.flap_rad

    speed_m_s = min(strip.speed_m_s, math.sqrt(squared(along_m_s) + squared(through_m_s)))
    load = _attached_load(tables, strip, airflow, alpha_rad, speed_m_s) * attached
    strip.circulation_m2_s *= attached
    if any_of(strip, attached < 1.0):
        load += _separated_load(tables, strip, airflow, along_m_s, up_m_s, 1.0 - attached)

    sideways_m_s = dot(strip.flow_m_s, strip.spanwise)
    rubbing_m_s = _RUBBING * strip.least_drag * strip.speed_m_s + _SPANWISE_FRICTION * abs(sideways_m_s)
    pitching_m_s = dot(airflow.rate_rad_s, strip.spanwise) * strip.chord_m
    damping = strip.chord_m * strip.speed_m_s * strip.pitch_damping * pitching_m_s
    return load + Wrench(strip.spanwise * (rubbing_m_s * sideways_m_s), strip.spanwise * -damping)


@kernel
def _squeezed_rad(strip: StripRow, alpha_rad: float) -> float:
    return alpha_rad * pick(alpha_rad > 0.0, strip.squeeze.high, strip.squeeze.low)


@kernel
def _attached_load(
    tables: Tables, strip: StripRow, airflow: Airflow, alpha_rad: float, speed_m_s: float
) -> Wrench:
    flow_m_s, chord_m, slope = strip.flow_m_s, strip.chord_m, strip.lift_slope_per_rad
    table_rad = _squeezed_rad(strip, alpha_rad)
    section = attached_section(tables, strip, table_rad)
    # Past its stall a section's lift stops growing, unless a vortex holds the flow on.
    unstalled_rad = clamp(table_rad, strip.stall.low, strip.stall.high)
    held_rad = lerp(unstalled_rad * alpha_rad / (table_rad + TINY), alpha_rad, strip.vortex)
    gained = Coefficients(slope * (held_rad - unstalled_rad), 0.0, 0.0)
    lift, drag, moment = (section + gained + strip.extra) * (1.0 + strip.extension)
    strip.circulation_m2_s = 0.5 * chord_m * speed_m_s * lift

    # Kutta and Joukowski's law. In a yaw, a swept vortex meets its own sideways flow.
    yawing_m_s = strip.spanwise * (0.5 * chord_m * dot(airflow.rate_rad_s, strip.normal))
    force = cross(flow_m_s + yawing_m_s, strip.bound_m) * (speed_m_s * lift / strip.width_m)
    sideways_m_s = dot(flow_m_s, strip.spanwise)
    sectional_m_s = flow_m_s - strip.spanwise * sideways_m_s
    force += sectional_m_s * (drag * speed_m_s)
    force -= strip.forward * (lift * speed_m_s * strip.trailing_m_s)

    pressure = speed_m_s * speed_m_s
    moment += lift * (strip.lift_lead - 0.25 * strip.extension) + strip.extension * moment
    windward_m = lerp(strip.windward.gentle_m, strip.windward.hard_m, smoothstep(0.45, 1.0, abs(lift)))
    rolling = lift * sideways_m_s * windward_m
    load = Wrench(force, strip.spanwise * (chord_m * pressure * moment) - sectional_m_s * rolling)

    edge = strip.edge
    lost = edge.thrust_per_lift2 * squared(slope * held_rad) - edge.most_thrust
    if any_of(strip, lost > 0.0):
        lost = max(lost, 0.0)
        axial = max(lost - max(section.drag - strip.least_drag, 0.0), 0.0)
        normal = math.copysign(lost * edge.vortex_gain * strip.vortex, held_rad)
        bubble = _BUBBLE_LAG * smoothstep(0.02, 0.12, lost) * (1.0 - strip.vortex)
        load += Wrench(
            _on_chord(strip, normal, axial) * pressure,
            strip.spanwise * ((_VORTEX_LEAD * normal - bubble * lift) * chord_m * pressure),
        )
    ideal_m_s = abs(strip.source_m2_s) / (0.5 * chord_m * slope) + TINY
    rolled = 1.0 - squared(edge.tip_onset_rad * strip.speed_m_s / ideal_m_s)
    if any_of(strip, (edge.tip_gain > 0.0) & (rolled > 0.0)):
        normal = edge.tip_gain * lift * abs(lift) * max(rolled, 0.0) * pressure
        load += Wrench(_on_chord(strip, normal, 0.0), strip.spanwise * (-0.3 * normal * chord_m))
    return load


@kernel
def _on_chord(strip: StripRow, normal: float, axial: float) -> Vec:
    """A force square to its chord line and one aft along it, as its flap has turned that."""
    _, sine, cosine = strip.turn
    return strip.normal * (normal * cosine - axial * sine) - strip.forward * (
        normal * sine + axial * cosine
    )


@kernel
def _separated_load(
    tables: Tables, strip: StripRow, airflow: Airflow, along_m_s: float, up_m_s: float, share: float
) -> Wrench:
    """A stalled plate makes its own downwash, so it takes the angle as it comes."""
    # In a tail slide a flap only turns the chord line.
    ahead = smoothstep(-0.5, 0.3, along_m_s / strip.speed_m_s)
    beyond_rad = strip.stalled_flap_rad * ahead
    rolling_m_s = strip.out_m * dot(airflow.rate_rad_s, strip.forward)
    most_m_s = 0.6 * abs(up_m_s - rolling_m_s)
    shared_m_s = up_m_s - _SHARED * clamp(rolling_m_s, -most_m_s, most_m_s)
    alpha_rad = _wrapped(angle_of(shared_m_s, along_m_s) + strip.turn.angle_rad + beyond_rad)
    drained = lerp(1.0, strip.edge.draining, squared(max(along_m_s, 0.0) / strip.speed_m_s))
    plate = separated_section(tables, strip, alpha_rad) * (share * drained * (1.0 + strip.extension))
    normal, axial, moment = plate * squared(strip.speed_m_s)
    normal += 1.2 * beyond_rad * share * abs(up_m_s * along_m_s)
    moment -= 0.25 * (beyond_rad * share * squared(strip.speed_m_s) + normal * strip.extension)
    shed_m_s = _STALLED_SHEDDING * plate.lift * along_m_s * strip.attachment
    strip.circulation_m2_s += 0.5 * strip.chord_m * shed_m_s

    skew = dot(strip.flow_m_s, strip.spanwise) / (norm(strip.flow_m_s) + TINY)
    rolling = strip.forward * (normal * skew * strip.windward.stalled_m)
    pitching = strip.spanwise * (strip.chord_m * moment)
    return Wrench(_on_chord(strip, normal, axial), pitching + rolling)


@kernel
def _wrapped(angle_rad: float) -> float:
    return pick(abs(angle_rad) > math.pi, angle_rad - math.copysign(math.tau, angle_rad), angle_rad)
