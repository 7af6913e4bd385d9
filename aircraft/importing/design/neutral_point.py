"""An estimate of how a design pitches, so that a guessed balance is stable and can be trimmed.

It has to be quick and to need no compiled code, so it is a row of horseshoe vortices along each
panel (Weissinger's method), with Munk's moment for the bodies.
"""

import math
from typing import NamedTuple

import numpy as np

from aircraft.airfoils.library import resolve_airfoil
from aircraft.importing.design.filling import body_volume
from aircraft.importing.design.model import Body
from aircraft.importing.design.surfaces import Piece, Side
from aircraft.importing.result import Json
from components.base.math.vectors import FORWARD
from components.base.tables import Floats

_STRIPS_A_SIDE = 12
_AFT = -np.array(FORWARD)


class Pitching(NamedTuple):
    neutral_x_m: float
    moment_m3: float
    """About that point, nose up, over the dynamic pressure."""


class _Strips(NamedTuple):
    starts_m: Floats
    ends_m: Floats
    """Of their quarter-chord lines."""
    probes_m: Floats
    normals: Floats
    angles_rad: Floats
    """From that of no lift."""
    moments_m3: Floats
    roots_m: Floats
    """The x of their wing's root, which tells one wing from another."""


def pitching(sides: list[Side], bodies: list[Body]) -> Pitching | None:
    """None if nothing lifts."""
    each = (_strips(piece, side) for side in sides for piece in side.pieces)
    strips = _Strips(*map(np.concatenate, zip(*each)))
    runs_m = strips.ends_m - strips.starts_m
    # A tail in the wing's wake would otherwise feel each vortex alone.
    is_own = np.abs(strips.roots_m[:, None] - strips.roots_m) < 1e-6
    cores_m = np.where(is_own, 1e-3, 0.3) * np.linalg.norm(runs_m[:, 1:], axis=1)
    first_m, second_m = (strips.probes_m[:, None] - ends_m for ends_m in strips[:2])
    washes = _bound(first_m, second_m, cores_m)
    washes += _trailing(second_m, cores_m) - _trailing(first_m, cores_m)
    across = np.einsum("ijk,ik->ij", washes, strips.normals) / (4 * math.pi)
    inflows = np.c_[strips.normals[:, 2], -strips.angles_rad]
    strengths_m = np.linalg.lstsq(across, inflows, rcond=1e-9)[0]
    slopes_m2, lifts_m2 = 2 * strengths_m.T * runs_m[:, 1]
    if not slopes_m2.sum() > 0.05 * sum(side.area_m2 for side in sides):
        return None
    x_m = (strips.starts_m + strips.ends_m)[:, 0] / 2
    neutral_m = (slopes_m2 @ x_m + sum(map(_munk_m3, bodies))) / slopes_m2.sum()
    return Pitching(float(neutral_m), float(lifts_m2 @ (x_m - neutral_m) + strips.moments_m3.sum()))


def _strips(piece: Piece, side: Side) -> _Strips:
    panel, surface = piece.stretch.panel, piece.stretch.panel.surface
    count = math.ceil(_STRIPS_A_SIDE * (piece.span[1] - piece.span[0]))
    shares = np.linspace(0, 1, 2 * count + 1)[:, None]  # their edges and their middles
    run = np.add(panel.outward, _AFT * math.tan(math.radians(surface["sweep_deg"])))
    chords_m = np.interp(shares, (0, 1), (surface["root_chord_m"], surface["tip_chord_m"]))
    quarters_m = np.array(panel.root_m) + shares * surface["span_m"] * run + _AFT * chords_m / 4
    zero_lift_deg, moment = _section(surface["airfoil"])
    return _Strips(
        quarters_m[:-1:2],
        quarters_m[2::2],
        (quarters_m + _AFT * chords_m / 2)[1::2],
        np.tile(panel.lifting, (count, 1)),
        np.radians(
            surface["incidence_deg"] + shares[1::2, 0] * surface["twist_deg"] - zero_lift_deg
        ),
        -panel.lifting.z * moment * chords_m[1::2, 0] ** 2 * surface["span_m"] / count,
        np.full(count, side.wing.noses[0, 0]),
    )


def _section(airfoil: Json | str) -> tuple[float, float]:
    """Its angle of no lift, and its moment, at a middling Reynolds number."""
    known = resolve_airfoil(airfoil).model_dump() if isinstance(airfoil, str) else airfoil
    if "polars" not in known:
        return known["zero_lift_deg"], known["cm"]
    alphas_deg, lifts, _, moments = np.transpose(
        known["polars"][len(known["polars"]) // 2]["points"]
    )
    lift, more = np.interp((0, 3), alphas_deg, lifts)
    return float(-3 * lift / max(more - lift, 0.1)), float(np.interp(2, alphas_deg, moments))


def _bound(first_m: Floats, second_m: Floats, cores_m: Floats) -> Floats:
    normal, run_m = np.cross(first_m, second_m), first_m - second_m
    one, other = (
        r / (np.linalg.norm(r, axis=2, keepdims=True) + 1e-12) for r in (first_m, second_m)
    )
    spread = (normal**2).sum(axis=2) + cores_m**2 * (run_m**2).sum(axis=2)
    return np.asarray(normal * ((run_m * (one - other)).sum(axis=2) / spread)[..., None])


def _trailing(offsets_m: Floats, cores_m: Floats) -> Floats:
    normal = np.cross(_AFT, offsets_m)
    reach = 1 + offsets_m @ _AFT / (np.linalg.norm(offsets_m, axis=2) + 1e-12)
    return np.asarray(normal * (reach / ((normal**2).sum(axis=2) + cores_m**2))[..., None])


def _munk_m3(body: Body) -> float:
    """Rising, it carries a cylinder of air as wide as itself. Some of that moment is shed."""
    rings = body.rings[:, [0, 1, 2, 3, 3]]
    return 1.5 * body_volume(Body(body.name, rings, body.frame)).mass
