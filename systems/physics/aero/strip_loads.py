"""The forces on wing strips, at any angle."""

import math

from components.aero.airfoil import Coefficients
from components.aero.surface import GroupRow, StripRow
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.lanes import abreast_on, any_of, pick
from components.base.math.scalars import (
    TINY,
    angle_of,
    lerp,
    settled_share,
    sine_and_cosine,
    smoothstep,
)
from components.base.math.vectors import Vec, Wrench, cross, dot, force_at, norm
from components.control.servo import ServoRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.aero.lifting_line import downwash_m_s
from systems.physics.aero.polars import choose_polars, section_of, steady_separation
from systems.physics.dynamics.airflow import Airflow, flow_at

_SEPARATION_CHORDS = 2.0  # the travel in which separation follows the angle
_ATTACHED_COSINE = math.cos(math.radians(28))
_BROADSIDE_COSINE = math.cos(math.radians(65))
_SPANWISE_FRICTION = 0.02
_WINDWARD_CHORDS = 0.75  # an estimate: the chord behind the lifting line, which a sideslip skews
# A plain flap's boundary layer takes some of its effect, and more at large angles (after DATCOM).
_FLAP_EFFICIENCY = 0.88
_FLAP_KNEE_RAD = math.radians(18)
_SPOILED_LIFT, _SPOILER_KNEE, _SPOILER_DRAG = 1.8, 0.1, 1.3
_NOTHING = Coefficients(0.0, 0.0, 0.0)


@system(StripRow)
def prepare_strips(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow, step_s: float
) -> None:
    """What is held through a step: gusts across the span, flaps, Reynolds number, separation."""
    strips = aircraft[StripRow]
    for place in abreast_on(strips, body.index):
        strip = strips[place]
        arm_m = strip.centre_m - body.cg_m
        strip.breeze_m_s += body.wind_gradient @ arm_m
        strip.flap_extra = _NOTHING
        # A strip with no flap or spoiler reads the first servo, to no effect.
        if any_of(strip, strip.servo >= 0):
            _deflect(strip, tables[ServoRow][max(strip.servo, 0)].angle_rad * strip.flap.streamwise)
        if any_of(strip, strip.spoiler_servo >= 0):
            _spoil(strip, tables[ServoRow][max(strip.spoiler_servo, 0)].angle_rad)
        speed_m_s = norm(flow_at(airflow, arm_m) + strip.breeze_m_s)
        choose_polars(tables, strip, speed_m_s * strip.chord_m * (1.0 / body.air.viscosity_m2_s))
        change = steady_separation(tables, strip) - strip.separation
        if any_of(strip, change != 0.0):
            # Flow along the span has no angle of attack, so only that across it counts.
            share = settled_share(step_s * strip.speed_m_s / (_SEPARATION_CHORDS * strip.chord_m))
            strip.separation += change * pick(abs(change) > 1e-9, share, 1.0)


@kernel
def _deflect(strip: StripRow, angle_rad: float) -> None:
    flap = strip.flap
    knees, (sine, _) = angle_rad * (1.0 / _FLAP_KNEE_RAD), sine_and_cosine(angle_rad)
    efficiency = _FLAP_EFFICIENCY / math.sqrt(math.sqrt(1.0 + knees * knees))
    felt_rad = angle_rad * lerp(efficiency, 1.0, flap.chord * flap.chord)
    strip.flap_turn_rad = angle_rad * flap.chord
    strip.flap_extra = Coefficients(
        strip.lift_slope_per_rad * (flap.lift * felt_rad - strip.flap_turn_rad),
        flap.drag * sine * sine,
        flap.moment_per_rad * felt_rad,
    )


@kernel
def _spoil(strip: StripRow, angle_rad: float) -> None:
    """A fence on the upper surface sheds the flow behind it. The figures are estimates."""
    height = strip.spoiler_chord * sine_and_cosine(angle_rad)[0]
    lost_lift = _SPOILED_LIFT * height / (height + _SPOILER_KNEE)
    strip.flap_extra += Coefficients(-lost_lift, _SPOILER_DRAG * height, 0.05 * lost_lift)


@system(StripRow)
def load_strips(tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow) -> None:
    for group in aircraft[GroupRow]:
        strips = tables[StripRow][group.strips]
        for place in abreast_on(strips, body.index):
            _meet_air(strips[place], body, airflow)
        for place in abreast_on(strips, body.index):
            strip = strips[place]
            downwash = downwash_m_s(tables, group, place) * strip.attachment
            strip.load = _strip_load(tables, strip, body, airflow, downwash)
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
    strip.attachment = smoothstep(_BROADSIDE_COSINE, _ATTACHED_COSINE, along_m_s / strip.speed_m_s)
    through_m_s = up_m_s + along_m_s * (strip.flap_turn_rad - strip.zero_lift_rad)
    lift_m_s = strip.lift_slope_per_rad * through_m_s + along_m_s * strip.flap_extra.lift
    held = strip.attachment * (1.0 - 0.5 * strip.separation)
    strip.source_m2_s = 0.5 * strip.chord_m * lift_m_s * held


@kernel
def _strip_load(
    tables: Tables, strip: StripRow, body: BodyRow, airflow: Airflow, downwash: float
) -> Wrench:
    flow_m_s, speed_m_s, chord_m = strip.flow_m_s, strip.speed_m_s, strip.chord_m
    alpha_rad = angle_of(dot(flow_m_s, strip.normal) - downwash, -dot(flow_m_s, strip.forward))
    strip.alpha_rad = _wrapped(alpha_rad + strip.flap_turn_rad)
    flapped = strip.flap_extra * ((1.0 - strip.separation) * strip.attachment)
    section = section_of(tables, strip) + flapped

    circulation_m2_s = 0.5 * chord_m * speed_m_s * section.lift
    strip.circulation_m2_s = circulation_m2_s * strip.attachment
    # Kutta and Joukowski's law. In a yaw, a swept vortex meets its own sideways flow.
    yawing_m_s = strip.spanwise * (0.5 * chord_m * dot(airflow.rate_rad_s, strip.normal))
    lift_n = cross(flow_m_s + yawing_m_s, strip.bound_m) * (
        body.air.density_kg_m3 * circulation_m2_s
    )

    half_mass_kg_m = 0.5 * body.air.density_kg_m3 * chord_m * strip.width_m
    sideways_m_s = dot(flow_m_s, strip.spanwise)
    sectional_m_s = flow_m_s - strip.spanwise * sideways_m_s
    drag_m_s = section.drag * speed_m_s + section.lift * strip.trailing_m_s
    friction = strip.spanwise * (_SPANWISE_FRICTION * abs(sideways_m_s) * sideways_m_s)
    drag_n = (sectional_m_s * drag_m_s + friction) * half_mass_kg_m

    pitching_m_s = dot(airflow.rate_rad_s, strip.spanwise) * chord_m
    moment = section.moment + section.lift * strip.lift_lead * strip.attachment
    moment_m_s = moment * speed_m_s - strip.pitch_damping * pitching_m_s
    moment_n_m = strip.spanwise * (half_mass_kg_m * chord_m * speed_m_s * moment_m_s)

    load = force_at(strip.centre_m - body.cg_m, lift_n + drag_n)
    if any_of(strip, strip.separation > 0.0):
        moment_n_m += _windward_moment_n_m(strip, dot(load.force_n, strip.normal))
    return Wrench(load.force_n, load.moment_n_m + moment_n_m)


@kernel
def _windward_moment_n_m(strip: StripRow, normal_n: float) -> Vec:
    """A plate's pressure centres toward its upwind edge, and in a sideslip that is a tip.

    This is how the rudder rolls a wing that has no dihedral, into a snap or a spin. It acts only
    on separated flow, which the lifting line doesn't describe.
    """
    skew = dot(strip.flow_m_s, strip.spanwise) / (norm(strip.flow_m_s) + TINY)
    shift_m = strip.spanwise * (-_WINDWARD_CHORDS * strip.chord_m * skew * strip.separation)
    return cross(shift_m, strip.normal * normal_n)


@kernel
def _wrapped(angle_rad: float) -> float:
    return pick(abs(angle_rad) > math.pi, angle_rad - math.copysign(math.tau, angle_rad), angle_rad)
