"""All that `inspect` says about an aircraft."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from aircraft.bundle import Bundle
from components.base.vectors import Mat, Vec
from components.channels import HANDS_OFF
from engine.analysis import performance
from engine.analysis.bench import Bench
from engine.analysis.derivatives import derivatives
from engine.analysis.modes import Mode, find_modes
from systems.trim import Trim, find_trim
from systems.tunnel import Stall

_UNTRIMMED_ALPHA_RAD = math.radians(3)
_STICKS = {"roll": "Cl_roll", "pitch": "Cm_pitch", "yaw": "Cn_yaw"}


@dataclass
class Report:
    """Figures that an aircraft doesn't have, such as a glider's climb, are None."""

    name: str
    mass_kg: float
    cg_m: Vec
    inertia_kg_m2: Mat
    reference: dict[str, float]
    thrust_to_weight: float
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
        reference={"area_m2": bench.area_m2, "span_m": bench.span_m, "chord_m": bench.chord_m},
        thrust_to_weight=performance.thrust_to_weight(tunnel),
    )
    trim = find_trim(tunnel, speed_m_s)
    if trim.reason:
        report.warnings.append(f"It doesn't trim: {trim.reason}.")
    if tunnel.stall:
        _add_flight(report, bench, tunnel.stall, trim, alpha_deg)
        report.warnings += _warnings(report, trim)
    return report


def _add_flight(
    report: Report, bench: Bench, stall: Stall, trim: Trim, alpha_deg: float | None
) -> None:
    tunnel = bench.tunnel
    if alpha_deg is None and trim.reason is None:
        controls, alpha_rad = trim.controls, trim.balance.alpha_rad
    else:
        controls = HANDS_OFF
        alpha_rad = _UNTRIMMED_ALPHA_RAD if alpha_deg is None else math.radians(alpha_deg)
    report.speed_m_s, report.alpha_deg = trim.speed_m_s, math.degrees(alpha_rad)
    report.derivatives = derivatives(bench, trim.speed_m_s, controls, alpha_rad)
    report.static_margin = report.derivatives["static_margin"]
    report.neutral_point_x_m = report.cg_m.x - report.static_margin * bench.chord_m
    report.stall_speed_m_s = stall.speed_m_s
    report.best_glide = performance.best_glide(tunnel, stall)
    if trim.reason is None:
        report.modes = find_modes(bench, trim)
        if tunnel.is_powered:
            report.climb_m_s = performance.climb_m_s(tunnel, trim)
            report.endurance_s = performance.endurance_s(tunnel, trim)


def _warnings(report: Report, trim: Trim) -> Iterator[str]:
    slopes = report.derivatives
    margin = slopes["static_margin"]
    if margin < 0.02:
        forward_mm = (0.08 - margin) * report.reference["chord_m"] * 1000
        yield (
            f"It is tail-heavy: the static margin is {margin:.0%}. "
            f"Move the centre of gravity about {forward_mm:.0f} mm forward."
        )
    elif margin > 0.4:
        yield f"It is nose-heavy: the static margin is {margin:.0%}. Move some weight aft."
    for stick, name in _STICKS.items():
        if slopes[name] < -1e-4:
            yield f"A surface is reversed: {stick} works backwards. Change the sign of its mix."
    if slopes["Cn_beta"] < 0:
        yield "It doesn't turn into a sideslip. Give it more fin, or move the fin aft."
    if trim.reason and "full throttle" in trim.reason:
        yield "It can't climb. It needs more power, or less weight."
    if report.climb_m_s is not None and report.climb_m_s < 0.5:
        yield f"It can't climb faster than {report.climb_m_s:.1f} m/s. It needs more power."
    for name, mode in report.modes.items():
        doubling_s = math.log(2) / mode.real_per_s if mode.real_per_s > 0 else math.inf
        if doubling_s < 3:
            yield f"Its {name.replace('_', ' ')} mode is unstable, doubling in {doubling_s:.1f} s."
