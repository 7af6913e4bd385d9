"""The forces on wing strips, at any angle: a blend of attached flow and a stalled plate."""

import math

from components.aero.airfoil import Range
from components.aero.strip import GroupRow, StripRow
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.lanes import abreast_on, any_of
from components.base.math.scalars import TINY, angle_of, clamp, smoothstep, squared
from components.base.math.vectors import Vec, Wrench, cross, dot, norm
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.dynamics.airflow import Airflow, flow_at
from systems.physics.wings.attached import attached_load, squeeze_at
from systems.physics.wings.flaps import set_devices
from systems.physics.wings.hull_flow import hull_breeze_m_s
from systems.physics.wings.lifting_line import downwash_m_s
from systems.physics.wings.polars import choose_polars
from systems.physics.wings.separated import separated_load
from systems.physics.wings.stall import STILL_M_S, past_burst_rad

_ATTACHED_COSINE = math.cos(math.radians(40))
_BROADSIDE_COSINE = math.cos(math.radians(70))
# So far past its stall a strip separates at once, however quickly it got there.
_LATE_RAD, _LATEST_RAD = math.radians(6), math.radians(21)
_SPANWISE_FRICTION = 0.02
_RUBBING = 0.7  # an estimate: the share of a section's least drag that is friction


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
        speed_m_s = norm(flow_m_s)
        skew = clamp(dot(flow_m_s, strip.spanwise) / (speed_m_s + STILL_M_S), -0.3, 0.3)
        squeeze = 1.0 + strip.windward.drift * skew
        squeeze /= strip.edge.draining * (1.0 - strip.hull_flow.corner)
        strip.squeeze = Range(squeeze, squeeze)
        set_devices(tables, strip)
        choose_polars(tables, strip, speed_m_s * strip.chord_m * (1.0 / body.air.viscosity_m2_s))


@system(StripRow)
def load_strips(tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow) -> None:
    for group in aircraft[GroupRow]:
        strips = tables[StripRow][group.strips]
        for place in abreast_on(strips, body.index):
            _meet_air(strips[place], body, airflow)
        for place in abreast_on(strips, body.index):
            strip = strips[place]
            arm_m = strip.centre_m - body.cg_m
            load = _load(tables, strip, arm_m, airflow, downwash_m_s(tables, group, place))
            load *= 0.5 * body.air.density_kg_m3 * strip.chord_m * strip.width_m
            lever_n_m = cross(arm_m, load.force_n)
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
    cosine = max(along_m_s, chordwise_m_s) / (strip.speed_m_s + STILL_M_S)
    strip.attachment = smoothstep(_BROADSIDE_COSINE, _ATTACHED_COSINE, cosine)
    through_m_s = up_m_s + along_m_s * (strip.flap_rad - strip.zero_lift_rad)
    lift_m_s = strip.lift_slope_per_rad * through_m_s + along_m_s * strip.extra.lift
    shedding = smoothstep(0.0, _BROADSIDE_COSINE, cosine)
    strip.source_m2_s = 0.5 * strip.chord_m * (1.0 + strip.extension) * lift_m_s * shedding


@kernel
def _load(tables: Tables, strip: StripRow, arm_m: Vec, airflow: Airflow, downwash: float) -> Wrench:
    """About its quarter chord, over half the density and over its area."""
    along_m_s, up_m_s = -dot(strip.flow_m_s, strip.forward), dot(strip.flow_m_s, strip.normal)
    through_m_s = up_m_s - downwash + along_m_s * strip.shortfall_rad
    alpha_rad = angle_of(through_m_s, along_m_s) + strip.flap_rad
    strip.alpha_rad = alpha_rad * squeeze_at(strip, alpha_rad)
    past_rad = past_burst_rad(strip.stall, strip.alpha_rad)
    forced = smoothstep(_LATE_RAD, _LATEST_RAD, past_rad) * (1.0 - strip.vortex)
    attached = min(1.0 - max(strip.separation, forced), strip.attachment)

    load, shed_m_s = _rubbing(strip, airflow), 0.0
    if any_of(strip, attached > 0.0):
        if any_of(strip, strip.relief_m_s != 0.0):
            through_m_s += strip.relief_m_s
            alpha_rad = angle_of(through_m_s, along_m_s) + strip.flap_rad
        speed_m_s = min(strip.speed_m_s, math.sqrt(squared(along_m_s) + squared(through_m_s)))
        part, part_m_s = attached_load(tables, strip, airflow, alpha_rad, speed_m_s)
        load, shed_m_s = load + part * attached, part_m_s * attached
    if any_of(strip, attached < 1.0):
        rolling_m_s = dot(arm_m, strip.spanwise) * dot(airflow.rate_rad_s, strip.forward)
        part, part_m_s = separated_load(tables, strip, rolling_m_s, along_m_s, up_m_s)
        load, shed_m_s = load + part * (1.0 - attached), shed_m_s + part_m_s * (1.0 - attached)
    strip.circulation_m2_s = 0.5 * strip.chord_m * shed_m_s
    return load


@kernel
def _rubbing(strip: StripRow, airflow: Airflow) -> Wrench:
    """Friction along the span and damping in pitch, which are the same in any flow."""
    sideways_m_s = dot(strip.flow_m_s, strip.spanwise)
    rubbing_m_s = _RUBBING * strip.least_drag * strip.speed_m_s
    rubbing_m_s += _SPANWISE_FRICTION * abs(sideways_m_s)
    pitching_m_s = dot(airflow.rate_rad_s, strip.spanwise) * strip.chord_m
    damping = strip.chord_m * strip.speed_m_s * strip.pitch_damping * pitching_m_s
    return Wrench(strip.spanwise * (rubbing_m_s * sideways_m_s), strip.spanwise * -damping)
