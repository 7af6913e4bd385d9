"""All that `inspect` says about an aircraft."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from aircraft.bundle import Bundle
from components.base.math.vectors import Mat, Vec
from components.control.channels import HANDS_OFF, Channels
from components.control.fly_by_wire import FlyByWireRow
from components.propulsion.engine import Engine
from components.propulsion.motor import Motor
from engine.analysis import performance
from engine.analysis.bench import Bench
from engine.analysis.derivatives import derivatives
from engine.analysis.margin import static_margin
from engine.analysis.modes import Mode, find_modes
from engine.analysis.rigging import reversals
from engine.analysis.walkround import gear_faults, layout_faults
from systems.bench.trim import Trim, find_trim, find_wing_trim
from systems.bench.tunnel import Stall

_UNTRIMMED_ALPHA_RAD = math.radians(3)
# Estimates of what fly-by-wire can hold. The figures themselves are those of the bare airframe.
_LEAST_STABILISED_MARGIN, _LEAST_STABILISED_DOUBLING_S = -0.15, 0.25


@dataclass
class Report:
    """Figures that an aircraft doesn't have, such as a glider's climb, are None."""

    name: str
    mass_kg: float
    cg_m: Vec
    inertia_kg_m2: Mat
    reference: dict[str, float]
    thrust_to_weight: float
    hover_throttle: float | None = None
    speed_m_s: float | None = None
    alpha_deg: float | None = None
    """Where the derivatives were taken."""
    static_margin: float | None = None
    neutral_point_x_m: float | None = None
    stall_speed_m_s: float | None = None
    best_glide: performance.Glide | None = None
    climb_m_s: float | None = None
    endurance_s: float | None = None
    derivatives: dict[str, float] = field(default_factory=dict)
    modes: dict[str, Mode] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def inspect_aircraft(
    bundle: Bundle, speed_m_s: float | None = None, alpha_deg: float | None = None
) -> Report:
    """At its trim, or at `alpha_deg` with the controls neutral and the motors off."""
    bench = Bench(bundle)
    tunnel, body = bench.tunnel, bench.tunnel.body
    report = Report(
        name=bundle.name,
        mass_kg=body.mass_kg,
        cg_m=body.cg_m,
        inertia_kg_m2=body.inertia_kg_m2,
        reference=bench.reference,
        thrust_to_weight=performance.thrust_to_weight(tunnel),
        warnings=list(layout_faults(bundle, body.cg_m)),  # first, as they may cause the rest
    )
    trim = find_trim(tunnel, speed_m_s)
    if trim.reason:
        report.warnings.append(f"It doesn't trim: {trim.reason}.")
    if tunnel.hovers and not trim.reason:
        report.endurance_s = performance.endurance_s(tunnel, trim)
        report.hover_throttle = None if trim.speed_m_s else trim.balance.throttle
        report.speed_m_s = trim.speed_m_s or None
    if tunnel.hovers and report.thrust_to_weight < 1.4:
        report.warnings.append("It has too little thrust to spare for control in a hover.")
    if tunnel.stall:
        trim = find_wing_trim(tunnel, speed_m_s) if tunnel.hovers else trim
        _add_flight(report, bench, tunnel.stall, trim)
        report.warnings += _warnings(report, bench, tunnel.stall, trim)
        if alpha_deg is not None:  # after the warnings, which are about ordinary flight
            _add_derivatives(report, bench, trim.speed_m_s, HANDS_OFF, math.radians(alpha_deg))
            _add_margin(report, report.derivatives["static_margin"])
    report.warnings += gear_faults(bundle, body.cg_m)  # last, as balancing it may cure them
    return report


def _add_derivatives(
    report: Report, bench: Bench, speed_m_s: float, controls: Channels, alpha_rad: float
) -> None:
    report.speed_m_s, report.alpha_deg = speed_m_s, math.degrees(alpha_rad)
    report.derivatives = derivatives(bench, speed_m_s, controls, alpha_rad)


def _add_margin(report: Report, margin: float) -> None:
    """There is none if lift doesn't change with the angle."""
    if math.isfinite(margin):
        report.static_margin = margin
        report.neutral_point_x_m = report.cg_m.x - margin * report.reference["chord_m"]


def _add_flight(report: Report, bench: Bench, stall: Stall, trim: Trim) -> None:
    tunnel = bench.tunnel
    untrimmed = HANDS_OFF, _UNTRIMMED_ALPHA_RAD
    controls, alpha_rad = untrimmed if trim.reason else (trim.controls, trim.balance.alpha_rad)
    _add_derivatives(report, bench, trim.speed_m_s, controls, alpha_rad)
    _add_margin(report, static_margin(bench, stall))
    report.stall_speed_m_s = stall.speed_m_s
    report.best_glide = performance.best_glide(tunnel, stall)
    if trim.reason is None:
        report.modes = {} if tunnel.hovers else find_modes(bench, trim)  # its controller hides them
        if tunnel.is_powered:
            report.climb_m_s = performance.climb_m_s(tunnel, trim)
            report.endurance_s = performance.endurance_s(tunnel, trim)


def _warnings(report: Report, bench: Bench, stall: Stall, trim: Trim) -> Iterator[str]:
    margin = report.static_margin or 0.0
    is_stabilised = len(bench.tunnel.aircraft[FlyByWireRow]) > 0
    if margin < (_LEAST_STABILISED_MARGIN if is_stabilised else 0.02):
        forward_mm = (0.08 - margin) * report.reference["chord_m"] * 1000
        yield (
            f"It is tail-heavy: the static margin is {margin:z.0%}. "
            f"Move the centre of gravity about {forward_mm:.0f} mm forward."
        )
    elif margin > 0.4:
        yield f"It is nose-heavy: the static margin is {margin:z.0%}. Move some weight aft."
    yield from _reversed(report, bench, stall)
    if report.derivatives["Cn_beta"] < 0:
        yield "It doesn't turn into a sideslip. Give it more fin, or move the fin aft."
    if trim.reason and "full throttle is not enough" in trim.reason:
        yield f"It can't climb at {trim.speed_m_s:.1f} m/s. It needs more power, or less weight."
    if report.climb_m_s is not None and report.climb_m_s < 0.5:
        yield f"It can't climb faster than {report.climb_m_s:.1f} m/s. It needs more power."
    for name, mode in report.modes.items():
        doubling_s = math.log(2) / mode.real_per_s if mode.real_per_s > 0 else math.inf
        if doubling_s < (_LEAST_STABILISED_DOUBLING_S if is_stabilised else 3):
            yield f"Its {name.replace('_', ' ')} mode is unstable, doubling in {doubling_s:.1f} s."


def _reversed(report: Report, bench: Bench, stall: Stall) -> Iterator[str]:
    found = {reversal.stick: reversal for reversal in reversals(bench, stall)}
    for stick, parts, is_whole in found.values():
        harm = "" if is_whole else ", against the other surfaces"
        yield (
            f"A surface is reversed: {stick} works backwards on {' and '.join(parts)}{harm}. "
            "Change the sign of its mix."
        )
    bundle = bench.simulation.bundles[0]
    steers_by_thrust = any(drive.mix.yaw for drive in bundle.having(Motor) + bundle.having(Engine))
    if steers_by_thrust and report.derivatives["Cn_yaw"] < -1e-4 and "yaw" not in found:
        yield "A control is reversed: yaw works backwards. Change the sign of the motors' mix."
