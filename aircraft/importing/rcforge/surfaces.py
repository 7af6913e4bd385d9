"""RCForge's panels. Their figures are for the finite wing, and ours are for the section."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from aircraft.importing.airframe.panels import LoosePanel
from aircraft.importing.rcforge.format import Aircraft, Control, PolarRow, Surface
from aircraft.importing.result import Json
from components.aero.outline import Point, Rib, along, rib_at, ribs_of
from components.base.errors import InputError
from components.base.math.scalars import clamp, lerp
from components.base.math.vectors import FORWARD, Vec, cross

_STEEPEST_PER_RAD = 2 * math.pi
_LEAST_DRAG = 0.003
_SLIVER = 1e-3  # of the span


def panels_of(surface: Surface, aircraft: Aircraft, warnings: list[str]) -> Iterator[LoosePanel]:
    """One, or two halves if it lies across the centre line.

    Its places are in metres from its force point: along its span axis, and aft.
    """
    roll_rad, incidence_rad = math.radians(surface.roll_deg), math.radians(surface.incidence_deg)
    along_span = Vec(0.0, math.cos(roll_rad), math.sin(roll_rad))
    lifting, centre_m = cross(along_span, FORWARD), Vec(*surface.position_m)
    ribs_m = ribs_of(_outline_m(surface))
    if not ribs_m or max(rib.back - rib.front for rib in ribs_m) <= 0:
        raise InputError(f"the outline of the surface {surface.id!r} has no area.")
    airfoil = _airfoil(surface, warnings)
    halves = _halves_m(ribs_m, centre_m, along_span)
    for root, tip in halves:
        ribs = _between(ribs_m, root, halves[0][1] if _is_even(ribs_m, halves) else tip)
        chord_m, front_m = max(rib.back - rib.front for rib in ribs), ribs[0].front
        shape: Json = {"span_m": abs(tip - root), "root_chord_m": chord_m}
        corners = [(r.out, r.front) for r in ribs] + [(r.out, r.back) for r in reversed(ribs)]
        if surface.panel or surface.foam_wing:
            shape["outline"] = [
                [round(o, 5), round((aft - front_m) / chord_m, 5)] for o, aft in corners
            ]
        if surface.control and (hinge_m := _hinge_m(surface)):
            ends = enumerate((root, tip))
            shape["hinge"] = [[end, (along(*hinge_m, at) - front_m) / chord_m] for end, at in ends]
        shape |= {
            "incidence_deg": surface.incidence_deg,
            "controls": surface.control and [_control(surface.control, surface, aircraft)],
            "airfoil": airfoil,
        }
        # It turns about its force point, and ours about its leading edge.
        nose_m = FORWARD * -front_m + lifting * (surface.chord_m / 4 * math.sin(incidence_rad))
        yield LoosePanel(
            name=surface.id,
            root_m=centre_m + along_span * root + nose_m,
            outward=along_span * math.copysign(1, tip - root),
            lifting=lifting,
            surface=shape,
            paint=_paint(centre_m, aircraft),
        )


def _outline_m(surface: Surface) -> list[Point]:
    span_m, chord_m = surface.span_m, surface.chord_m
    if wing := surface.foam_wing:
        side = -1 if surface.position_m[1] < 0 else 1
        edges = [(f, front) for f, front, _ in wing.tip_stations]
        edges += [(f, back) for f, _, back in reversed(wing.tip_stations)]
        return [(side * span_m * (f - 0.5), c * wing.root_chord_m - chord_m / 4) for f, c in edges]
    plain = ((0.25, -0.5), (0.25, 0.5), (-0.75, 0.5), (-0.75, -0.5))
    corners = surface.panel.outline if surface.panel else plain
    # Traced corners that are meant to be abreast seldom quite are.
    return [(round(b / _SLIVER) * _SLIVER * span_m, -a * chord_m) for a, b in corners]


def _hinge_m(surface: Surface) -> tuple[Point, Point] | None:
    if wing := surface.foam_wing:
        aft_m = wing.hinge_fraction * wing.root_chord_m - surface.chord_m / 4
        return (0.0, aft_m), (1.0, aft_m)
    if not surface.panel:
        return None
    points = surface.panel.control_hinge or ((-0.5, -0.5), (-0.5, 0.5))
    first, second = ((b * surface.span_m, -a * surface.chord_m) for a, b in points)
    if first[0] == second[0]:
        raise InputError(f"the hinge of the surface {surface.id!r} should run along its span.")
    return first, second


def _halves_m(ribs_m: Sequence[Rib], centre_m: Vec, along_span: Vec) -> list[tuple[float, float]]:
    """Each one's root and tip. A root is the end nearer the centre line, or else the datum."""
    low, high = ribs_m[0].out, ribs_m[-1].out
    if abs(along_span.y) > 0.5:
        crossing = -centre_m.y / along_span.y
        if low + 0.1 * (high - low) < crossing < high - 0.1 * (high - low):
            return [(crossing, high), (crossing, low)]
    nearest = -centre_m.y / along_span.y if abs(along_span.y) > 0.5 else -centre_m.z * along_span.z
    return [(low, high) if nearest < (low + high) / 2 else (high, low)]


def _is_even(ribs_m: Sequence[Rib], halves: list[tuple[float, float]]) -> bool:
    """Whether there are two halves that differ only as a tracing does."""
    outs = np.linspace(0.05, 0.95, 19).tolist()
    edges_m = np.array([[rib_at(ribs_m, lerp(*half, out))[1:] for out in outs] for half in halves])
    return len(halves) == 2 and np.ptp(edges_m, axis=0).max() < 0.01 * np.ptp(edges_m)


def _between(ribs_m: Sequence[Rib], root: float, tip: float) -> list[Rib]:
    """Going out in fractions from the root to the tip."""
    inside = [rib for rib in ribs_m if min(root, tip) + 1e-9 < rib.out < max(root, tip) - 1e-9]
    ribs = [rib_at(ribs_m, root), *(inside if tip > root else inside[::-1]), rib_at(ribs_m, tip)]
    return [rib._replace(out=(rib.out - root) / (tip - root)) for rib in ribs]


def _control(control: Control, surface: Surface, aircraft: Aircraft) -> Json:
    mix = {name: getattr(control.mix, name) for name in ("roll", "pitch", "yaw")}
    mix[control.axis] += control.gain
    travel_deg, rate_deg_s = control.max_deg, control.rate_limit_deg_s or 2000.0
    if linkage := control.linkage:
        ratio = linkage.servo_arm_m / linkage.surface_arm_m
        travel_deg = min(travel_deg, linkage.servo_travel_deg * ratio)
        if seconds := aircraft.servo_seconds_per_60_deg(linkage.servo_part_id):
            rate_deg_s = min(rate_deg_s, 60 * ratio / seconds)
    # The chord at which a thin airfoil's flap is as effective (Glauert).
    angles_rad = np.linspace(math.pi, 0, 200)
    effects = 1 - (angles_rad - np.sin(angles_rad)) / math.pi
    chord = (1 + math.cos(np.interp(control.effectiveness, effects, angles_rad))) / 2
    servo = {"seconds_per_60_deg": 60 / rate_deg_s, "lag_s": control.response_seconds}
    return {
        "mix": {name: gain for name, gain in mix.items() if gain},
        "span": surface.foam_wing and surface.foam_wing.control_span,
        "chord": None if _hinge_m(surface) else max(round(chord, 3), 0.02),
        "travel_deg": travel_deg,
        "servo": servo | {"horn_ratio": 1},
    }


def section_slope_per_rad(wing_slope_per_rad: float, aspect_ratio: float) -> float:
    """Helmbold's equation, solved for the section. No section is steeper than a thin one."""
    inverse_squared = wing_slope_per_rad**-2 - 2 / (wing_slope_per_rad * math.pi * aspect_ratio)
    return float(max(inverse_squared, _STEEPEST_PER_RAD**-2) ** -0.5)


def _airfoil(surface: Surface, warnings: list[str]) -> Json:
    wing, plate = surface.foam_wing, surface.panel
    depth_m = (
        wing.fold_height_m + wing.board_thickness_m / 2 if wing else plate and plate.thickness_m
    )
    thickness = clamp(depth_m / surface.chord_m, 0.005, 0.5) if depth_m else 0.08
    shape = {"thickness": round(thickness, 3), "camber": round(thickness / 3, 3) if wing else 0}
    if surface.reynolds_polars:
        tables = surface.reynolds_polars.tables
        polars = [
            {"reynolds": t.reynolds, "points": _section_rows(t.points, surface)} for t in tables
        ]
        return shape | {"polars": polars}
    if surface.polar:
        return shape | {"polars": [{"points": _section_rows(surface.polar, surface)}]}
    slope_per_rad = max(section_slope_per_rad(surface.lift_slope, surface.aspect_ratio), 0.5)
    if slope_per_rad > _STEEPEST_PER_RAD - 1e-6:
        warnings.append(
            f"The lift slope of {surface.id!r} is more than its shape allows, and falls."
        )
    # The same greatest lift.
    reach_deg = max(surface.stall_deg * surface.lift_slope / slope_per_rad, 2.01)
    return shape | {
        "lift_slope_per_rad": slope_per_rad,
        "zero_lift_deg": surface.zero_lift_deg,
        "stall_deg": clamp(surface.zero_lift_deg + reach_deg, 3, 45),
        "cd0": surface.cd0,
        "cm": surface.cm,
    }


def _section_rows(rows: Sequence[PolarRow], surface: Surface) -> list[list[float]]:
    """Less the angle and the drag that the wing induces, which the lifting line puts back."""
    alphas_deg, lifts = np.array([(row.alpha_deg, row.cl) for row in rows]).T
    slope_per_rad = max(
        float(np.diff(np.interp((-3, 3), alphas_deg, lifts))[0]) / math.radians(6), 0.5
    )
    induced_rad = 1 / slope_per_rad - 1 / section_slope_per_rad(slope_per_rad, surface.aspect_ratio)
    points: list[list[float]] = []
    for row in rows:
        attached = abs(row.alpha_deg) < 60
        alpha_deg = row.alpha_deg - attached * math.degrees(max(induced_rad, 0.0) * row.cl)
        drag = row.cd - attached * row.cl**2 / (math.pi * surface.aspect_ratio * surface.efficiency)
        if not points or alpha_deg > points[-1][0] + 1e-3:
            points.append([alpha_deg, row.cl, max(drag, _LEAST_DRAG), row.cm])
    return points


def _paint(centre_m: Vec, aircraft: Aircraft) -> Json | None:
    """The colour of the nearest part that stands for a wing or a tail."""
    skins = [part for part in aircraft.parts if part.kind.lower() in ("wing", "tail")]
    nearest = min(skins, key=lambda part: math.dist(part.position_m, centre_m), default=None)
    return {"top": nearest.color, "bottom": nearest.color} if nearest and nearest.color else None
