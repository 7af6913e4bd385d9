"""Coefficient tables take the place of the strips' and hulls' total, as far as they can be trusted.

The parts still meet the air, which loads their joints, and carries on where the tables end.
"""

import math

from components.aero.coefficients import CoefficientRow, CoverRow, GaugeRow, StripShareRow, TermRow
from components.aero.strip import StripRow
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.math.scalars import TINY, smoothstep
from components.base.math.vectors import NO_LOAD, ZERO, Vec, Wrench, cross, dot, force_at, norm
from components.control.servo import ServoRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.packing.grids import look_up
from systems.physics.dynamics.airflow import Airflow, flow_at
from systems.world.atmosphere import mach_of

# Estimates of where the tables start to give way to the parts, and where they have done so.
_PAST_ANGLES_RAD = math.radians(20)
_PITCH_RATES, _OTHER_RATES = (0.025, 0.06), (0.25, 0.5)  # qc/2V; and pb/2V with rb/2V
_LOST_SHARES = (0.2, 0.5)  # of the surfaces' area


@system(CoefficientRow)
def load_coefficients(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow
) -> None:
    given = aircraft[CoefficientRow][0]
    holder = tables.pieces[given.piece]
    if holder.body != body.index:
        return
    arm_m = given.about_m - body.cg_m
    velocity_m_s, rate_rad_s = -flow_at(airflow, arm_m), airflow.rate_rad_s
    speed_m_s = norm(velocity_m_s) + TINY
    alpha_rad = math.atan2(velocity_m_s.z, velocity_m_s.x)
    beta_rad = math.atan2(velocity_m_s.y, math.hypot(velocity_m_s.x, velocity_m_s.z))
    x_m, y_m, z_m = given.rate_lengths_m
    rates = Vec(rate_rad_s.x * x_m, rate_rad_s.y * y_m, rate_rad_s.z * z_m) / speed_m_s

    of_parts, lost = _parts_load(tables, given, body)
    trust = _trust(given, alpha_rad, beta_rad, rates, lost)
    if trust > 0.0:
        flight = Vec(math.degrees(alpha_rad), math.degrees(beta_rad), mach_of(body.air, speed_m_s))
        dynamic_pa = 0.5 * body.air.density_kg_m3 * speed_m_s**2
        force_n, moment_n_m = _load_per_pa(tables, given, flight, rates) * dynamic_pa
        whole = Wrench(force_n, moment_n_m + cross(arm_m, force_n))
        whole -= _lost_load(tables, given, body, airflow)
        holder.load += (whole - of_parts) * trust


@kernel
def _parts_load(tables: Tables, given: CoefficientRow, body: BodyRow) -> tuple[Wrench, float]:
    """That of the parts that the tables stand for, and the share of their area that has gone."""
    total, lost = NO_LOAD, 0.0
    for cover in tables[CoverRow][given.covers]:
        if tables.pieces[cover.piece].body == body.index:
            total += tables.pieces[cover.piece].load
        else:
            lost += cover.share
    return total, lost


@kernel
def _trust(
    given: CoefficientRow, alpha_rad: float, beta_rad: float, rates: Vec, lost: float
) -> float:
    past_rad = max(given.lowest_rad - alpha_rad, alpha_rad - given.highest_rad)
    trust = 1.0 - smoothstep(0.0, _PAST_ANGLES_RAD, past_rad)
    trust *= 1.0 - smoothstep(0.0, _PAST_ANGLES_RAD, abs(beta_rad) - given.widest_rad)
    trust *= 1.0 - smoothstep(_PITCH_RATES[0], _PITCH_RATES[1], abs(rates.y))
    trust *= 1.0 - smoothstep(_OTHER_RATES[0], _OTHER_RATES[1], math.hypot(rates.x, rates.z))
    return trust * (1.0 - smoothstep(_LOST_SHARES[0], _LOST_SHARES[1], lost))


@kernel
def _deflections(tables: Tables, given: CoefficientRow) -> tuple[Vec, float, float]:
    """The sticks, flaps and airbrake that would put the servos where they are."""
    sticks, flaps, airbrake = ZERO, 0.0, 0.0
    for gauge in tables[GaugeRow][given.gauges]:
        servo = tables[ServoRow][gauge.servo]
        travel_rad = servo.positive_rad if servo.angle_rad > 0.0 else servo.negative_rad
        share = servo.angle_rad / (travel_rad + TINY)
        sticks += gauge.sticks * share
        flaps += gauge.flaps * share
        airbrake += gauge.airbrake * share
    return sticks, flaps, airbrake


@kernel
def _load_per_pa(tables: Tables, given: CoefficientRow, flight: Vec, rates: Vec) -> Wrench:
    (alpha_deg, beta_deg, mach), (p, q, r) = flight, rates
    (roll, pitch, yaw), flaps, airbrake = _deflections(tables, given)
    quantities = (alpha_deg, beta_deg, mach, p, q, r, roll, pitch, yaw, flaps, airbrake, 1.0)
    total = NO_LOAD
    for term in tables[TermRow][given.terms]:
        value = look_up(
            tables, term.grid, quantities[term.row_quantity], quantities[term.column_quantity]
        )
        total += term.load_per_pa * (value * quantities[term.times])
    return total


@kernel
def _lost_load(tables: Tables, given: CoefficientRow, body: BodyRow, airflow: Airflow) -> Wrench:
    """The lift that the strips that have gone would make if they were still in their places."""
    total = NO_LOAD
    for share_row in tables[StripShareRow][given.strip_shares]:
        strip = tables[StripRow][share_row.strip]
        if strip.body == body.index:
            continue
        arm_m = strip.centre_m - body.cg_m
        flow_m_s = flow_at(airflow, arm_m)
        along_m_s, up_m_s = -dot(flow_m_s, strip.forward), dot(flow_m_s, strip.normal)
        up_m_s += share_row.downwash * airflow.velocity_m_s.z * strip.normal.z
        set_rad = -strip.zero_lift_rad
        if strip.servo >= 0:
            set_rad += strip.flap.lift * tables[ServoRow][strip.servo].angle_rad
        pressure_pa = 0.5 * body.air.density_kg_m3 * along_m_s * (up_m_s + along_m_s * set_rad)
        total += force_at(arm_m, strip.normal * (pressure_pa * share_row.lift_m2))
    return total
