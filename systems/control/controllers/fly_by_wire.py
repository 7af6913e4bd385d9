"""Fly-by-wire, by incremental dynamic inversion.

It moves each surface from where it is by as much as will turn the angular acceleration that it
measures into the one that it wants. So it needs only the controls' power, and no model of the
airframe's stability, its trim or its damage.
"""

import math
from typing import NamedTuple

from components.aero.surface import Panel
from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.math.scalars import GRAVITY_M_S2, TINY, clamp, lerp, settled_share, smoothstep
from components.base.math.vectors import Vec, cross, dot, rotation
from components.control.channels import Channels, CommandRow, ReceiverRow
from components.control.fly_by_wire import FlyByWire, FlyByWireRow
from components.control.servo import ServoRow
from components.flight.arrival import ArrivalRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.control.actuators.mixer import mix
from systems.packing.airframe import Airframe, packer
from systems.physics.dynamics.airflow import air_data, airflow_of
from systems.physics.propulsion.turbofans import nozzle_power_n_m

_AIM, _PUSHING_AIM = 0.97, 0.94  # of each limit, which leaves room for what lags
_RATE_OVER_ANGLE_GAIN = 3.0
_BRAKING_SHARE, _HELIX_RAD = 0.06, 0.07
_TAKING_OVER_S = 0.5  # after the wheels have left the ground
_LEAST_RANGE_G = 0.3  # that a full stick asks for, however slow it flies


class Flow(NamedTuple):
    """What the computer's sensors tell it."""

    speed_m_s: float
    alpha_rad: float
    beta_rad: float
    alpha_rad_s: float
    swerve_rad_s: float
    """How fast the flight path bends to the right."""
    lift_g: float
    g_per_rad: float


@packer(FlyByWireRow)
def pack_fly_by_wire(airframe: Airframe) -> None:
    hinged = [
        airframe.rows(ServoRow)[airframe.index_of(ServoRow, part, index)]
        for part, panel in airframe.having(Panel)
        for index in range(len(panel.controls))
    ]

    mixes = [airframe.rows(CommandRow)[servo.command].mix for servo in hinged]

    def sticks_per_s(stick: str) -> float:
        """That of the slowest surface on it."""
        travels = (
            (s, abs(getattr(gains, stick)) * s.positive_rad) for s, gains in zip(hinged, mixes)
        )
        return min((s.speed_rad_s / rad for s, rad in travels if rad), default=1 / _TAKING_OVER_S)

    for part, given in airframe.having(FlyByWire)[:1]:
        row = FlyByWireRow(
            piece=airframe.piece(part),
            max_g=_AIM * given.max_g,
            min_g=lerp(1.0, given.min_g, _PUSHING_AIM),
            max_alpha_rad=_AIM * math.radians(given.max_alpha_deg),
            min_alpha_rad=_AIM * math.radians(given.min_alpha_deg),
            roll_rad_s=math.radians(given.roll_deg_s),
            sideslip_rad=math.radians(given.sideslip_deg),
            angle_gain_per_s=1 / given.response_s,
            rate_gain_per_s=_RATE_OVER_ANGLE_GAIN / given.response_s,
            braking_share=_BRAKING_SHARE,
            helix_rad=_HELIX_RAD,
            lag_s=max((s.lag_s for s, gains in zip(hinged, mixes) if any(gains[:3])), default=0.05),
            sticks_per_s=Vec(*map(sticks_per_s, ("roll", "pitch", "yaw"))),
        )
        airframe.add(row)


@system(FlyByWireRow)
def fly_by_wire(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    """On its wheels, switched off or broken off, it leaves the surfaces to the sticks."""
    computer = aircraft[FlyByWireRow][0]
    body, controls = tables.bodies[aircraft.pieces.start], aircraft[ReceiverRow].channels
    direct = Vec(controls.roll, controls.pitch, controls.yaw)
    share = smoothstep(0.0, _TAKING_OVER_S, aircraft[ArrivalRow].airborne_s)
    if controls.aux2 > 0.5 or tables.pieces[computer.piece].body != body.index:
        share = 0.0
    sent = direct
    if share > 0.0:
        sent += (_surfaces(tables, aircraft, computer, body, direct) - direct) * share
    mix(aircraft, Channels(sent.x, sent.y, sent.z, *controls[3:]))
    computer.rate_rad_s = body.motion.rate_rad_s
    _follow_servos(computer, sent - aircraft[ReceiverRow].trim, step_s)


@kernel
def _surfaces(
    tables: Tables, aircraft: AircraftRow, computer: FlyByWireRow, body: BodyRow, direct: Vec
) -> Vec:
    dynamic_pa, trim = air_data(tables, aircraft).dynamic_pa, aircraft[ReceiverRow].trim
    moment_n_m = computer.power_m3 * dynamic_pa + nozzle_power_n_m(tables, aircraft, body)
    turning = body.inverse_inertia
    power_rad_s2 = Vec(
        moment_n_m.x * turning.x.x, moment_n_m.y * turning.y.y, moment_n_m.z * turning.z.z
    )
    flow, rate_rad_s = _sense(computer, body, dynamic_pa), body.motion.rate_rad_s
    alpha_rad_s = _alpha_rate_rad_s(computer, flow, _stick(direct.y, trim.y), power_rad_s2.y)
    roll_rad_s, yaw_rad_s = _turn_rates_rad_s(
        computer, flow, _stick(direct.x, trim.x), _stick(direct.z, trim.z), aircraft.wing_span_m
    )
    error_rad_s = Vec(
        roll_rad_s - rate_rad_s.x, alpha_rad_s - flow.alpha_rad_s, yaw_rad_s - rate_rad_s.z
    )
    measured_rad_s2 = (rate_rad_s - computer.rate_rad_s) / tables.step_s
    lacking_rad_s2 = error_rad_s * computer.rate_gain_per_s - measured_rad_s2
    now = trim + computer.moved
    return Vec(
        _inverted(now.x, lacking_rad_s2.x, power_rad_s2.x),
        _inverted(now.y, lacking_rad_s2.y, power_rad_s2.y),
        _inverted(now.z, lacking_rad_s2.z, power_rad_s2.z),
    )


@kernel
def _stick(control: float, trim: float) -> float:
    """The stick that the receiver made this control from."""
    return (control - trim) / max(1.0 - trim if control > trim else 1.0 + trim, TINY)


@kernel
def _inverted(now: float, lacking_rad_s2: float, power_rad_s2: float) -> float:
    return clamp(now + lacking_rad_s2 / power_rad_s2, -1.0, 1.0) if power_rad_s2 > TINY else now


@kernel
def _sense(computer: FlyByWireRow, body: BodyRow, dynamic_pa: float) -> Flow:
    velocity_m_s, rate_rad_s = airflow_of(body, body.motion)
    upright_m_s = math.hypot(velocity_m_s.x, velocity_m_s.z) + TINY
    alpha_rad = math.atan2(velocity_m_s.z, velocity_m_s.x)
    below = Vec(-math.sin(alpha_rad), 0.0, math.cos(alpha_rad))
    acceleration_m_s2 = (body.load_g + rotation(body.motion.attitude).z) * GRAVITY_M_S2
    return Flow(
        upright_m_s,
        alpha_rad,
        math.atan2(velocity_m_s.y, upright_m_s),
        dot(acceleration_m_s2 - cross(rate_rad_s, velocity_m_s), below) / upright_m_s,
        acceleration_m_s2.y / upright_m_s,
        -dot(body.load_g, below),
        computer.lift_slope_m2 * dynamic_pa / (body.mass_kg * GRAVITY_M_S2) + TINY,
    )


@kernel
def _alpha_rate_rad_s(
    computer: FlyByWireRow, flow: Flow, stick: float, power_rad_s2: float
) -> float:
    """Centred, the stick asks for 1 g, and at its ends for whichever limit comes first."""
    up_rad = computer.max_alpha_rad - flow.alpha_rad
    down_rad = computer.min_alpha_rad - flow.alpha_rad
    if stick > 0.0:
        range_g = min(computer.max_g, flow.lift_g + flow.g_per_rad * up_rad) - 1.0
    else:
        range_g = 1.0 - max(computer.min_g, flow.lift_g + flow.g_per_rad * down_rad)
    wanted_g = 1.0 + stick * max(range_g, _LEAST_RANGE_G)
    error_rad = clamp((wanted_g - flow.lift_g) / flow.g_per_rad, down_rad, up_rad)
    stoppable_rad_s = math.sqrt(2.0 * computer.braking_share * abs(power_rad_s2 * error_rad))
    return clamp(error_rad * computer.angle_gain_per_s, -stoppable_rad_s, stoppable_rad_s)


@kernel
def _turn_rates_rad_s(
    computer: FlyByWireRow, flow: Flow, roll: float, yaw: float, span_m: float
) -> tuple[float, float]:
    """It rolls about the flight path, and more slowly near the stall, where the rudder is weak."""
    spare = lerp(1.0, 0.25, clamp(abs(flow.alpha_rad) / computer.max_alpha_rad, 0.0, 1.0))
    fastest_rad_s = min(computer.roll_rad_s, computer.helix_rad * 2.0 * flow.speed_m_s / span_m)
    roll_rad_s = roll * spare * fastest_rad_s
    slip_rad = flow.beta_rad + yaw * spare * computer.sideslip_rad
    yaw_rad_s = flow.swerve_rad_s + computer.angle_gain_per_s * slip_rad
    sin, cos = math.sin(flow.alpha_rad), math.cos(flow.alpha_rad)
    return roll_rad_s * cos - yaw_rad_s * sin, roll_rad_s * sin + yaw_rad_s * cos


@kernel
def _follow_servos(computer: FlyByWireRow, sent: Vec, step_s: float) -> None:
    x, y, z = (sent - computer.moved) * settled_share(step_s / computer.lag_s)
    most = computer.sticks_per_s * step_s
    computer.moved += Vec(
        clamp(x, -most.x, most.x), clamp(y, -most.y, most.y), clamp(z, -most.z, most.z)
    )
