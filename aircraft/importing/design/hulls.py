"""A design's bodies as hulls."""

import math

import numpy as np

from aircraft.importing.design.filling import body_volume
from aircraft.importing.design.model import Body, placed, reflection
from aircraft.importing.design.surfaces import Side
from aircraft.importing.design.thinning import telling_rows
from aircraft.importing.result import Json, listed, unused_id
from components.base.tables import Floats

MOST_BODIES = 40
_MOST_STATIONS = 20
_LEAST_M = 2e-4
_POKING = 1.15  # of another's radius: a door or a window that stands no prouder is within it


def outer_bodies(bodies: list[Body], span_m: float, warnings: list[str]) -> list[Body]:
    """The largest first, each with its rings in order. The air never meets one inside another."""
    kept: list[Body] = []
    flat, wide, inner = [], [], []
    for body in sorted(map(_envelope, bodies), key=lambda body: -body_volume(body).mass):
        sizes = (np.ptp(body.rings[:, 0]), *body.rings[:, 3:].max(axis=0))
        points = body.points
        holders = (each for each in kept[:MOST_BODIES] if holds(each, points, _POKING))
        if min(sizes) * np.linalg.norm(body.frame[:3, 0]) < _LEAST_M:
            flat.append(body.name)
        elif np.ptp(points[:, 1]) > 1.5 * span_m:  # the ground, or a wind tunnel
            wide.append(body.name)
        elif holder := next(holders, None):
            inner += [] if holder.name == body.name else [body.name]  # it may be its own image
        else:
            kept.append(body)
    for names, cause in (
        (flat, "with no volume"),
        (wide, "far wider than the wing"),
        (inner, "that lie within another"),
        ([body.name for body in kept[MOST_BODIES:]], f"beyond the {MOST_BODIES} largest"),
    ):
        if names:
            warnings.append(f"Bodies {cause} are dropped, but for any mass: {listed(names)}.")
    return kept[:MOST_BODIES]


def _envelope(body: Body) -> Body:
    """Its outside alone, where its rings double back, and with a slope in place of each step."""
    x, centres, halves = body.rings[:, 0], body.rings[:, 1:3], body.rings[:, 3:] / 2
    reaches = np.c_[centres + halves, halves - centres]
    nudge = 1e-4 * np.ptp(x)
    if not nudge:
        return body
    places = np.unique(np.r_[x, x - nudge, x + nudge].clip(x.min(), x.max()))
    widest = np.full((len(places), 4), -np.inf)
    for ends, pair in zip(np.c_[x[:-1], x[1:]], np.stack([reaches[:-1], reaches[1:]], axis=1)):
        order, within = np.argsort(ends), (places >= ends.min()) & (places <= ends.max())
        found = [np.interp(places[within], ends[order], column[order]) for column in pair.T]
        widest[within] = np.maximum(widest[within], np.transpose(found))
    rows = np.c_[(widest[:, :2] - widest[:, 2:]) / 2, widest[:, :2] + widest[:, 2:]]
    kept = telling_rows(places, rows, _MOST_STATIONS, 0.01 * rows[:, 2:].max())
    return Body(body.name, np.c_[places, rows][kept], body.frame)


def holds(body: Body, points_m: Floats, reach: float) -> bool:
    """Whether all lie within that share of its width and its height."""
    points, x = placed(np.linalg.inv(body.frame), points_m), body.rings[:, 0]
    around = np.transpose([np.interp(points[:, 0], x, column) for column in body.rings.T])
    slack = 0.01 * body.rings[:, 3:].max()
    is_within = np.abs(points[:, 1:] - around[:, 1:3]) <= reach * around[:, 3:] / 2 + slack
    return bool(is_within.all() and np.abs(points[:, 0] - around[:, 0]).max() <= slack)


def guessed_fuselage(sides: list[Side], foremost_m: float) -> Body | None:
    """A pod and a boom, if a tail would otherwise hang in the air."""
    wing = max(sides, key=lambda side: (side.place == "wing", side.area_m2)).wing
    chord_m, nose_m = float(wing.chords[0]), wing.noses[0]
    roots = [side.wing for side in sides if side.place != "wing"]
    apart = [each for each in roots if abs(each.noses[0, 0] - nose_m[0]) > 1.2 * chord_m]
    if not (apart and chord_m > _LEAST_M):
        return None
    # A T-tail stands on its fin, whose root is the lowest.
    lowest = max(apart, key=lambda each: (-round(abs(each.noses[0, 1]), 2), each.noses[0, 2]))
    width_m = min(0.28 * chord_m, 0.12 * float(wing.lengths.sum()))
    front_m = max(nose_m[0] + 0.9 * chord_m, foremost_m, *(e.noses[0, 0] + width_m for e in apart))
    back_m = min(wing.tails[0, 0] - 0.2 * chord_m, *(each.tails[0, 0] for each in apart))
    waist_m = max(wing.tails[0, 0] - 0.5 * chord_m, (wing.tails[0, 0] + back_m) / 2)
    pod_z_m, end_z_m = nose_m[2] + 0.5 * width_m, lowest.noses[0, 2]
    front_z_m, back_z_m = (
        (end_z_m, pod_z_m) if lowest.noses[0, 0] > nose_m[0] else (pod_z_m, end_z_m)
    )
    rings = [
        (front_m, front_z_m, 0.15),
        (front_m - 0.3 * (front_m - nose_m[0]), front_z_m, 0.8),
        (nose_m[0], pod_z_m, 1.0),
        (wing.tails[0, 0], pod_z_m, 0.8),
        (
            waist_m,
            pod_z_m
            + (back_z_m - pod_z_m) * (waist_m - wing.tails[0, 0]) / (back_m - wing.tails[0, 0]),
            0.4,
        ),
        (back_m, back_z_m, 0.25),
    ]
    rows = [(-x_m, 0, -z_m, size * width_m, 1.2 * size * width_m) for x_m, z_m, size in rings]
    return _envelope(Body("fuselage", np.array(rows), np.diag([-1.0, 1, -1, 1])))


def add_hulls(entities: list[Json], bodies: list[Body]) -> dict[str, Body]:
    """With each left one that reflects a right one as its twin. Returns them by their ids."""
    added, twins = {}, set()
    for body in bodies:
        if body in twins:
            continue
        image = body.moved(reflection(1))
        others = (other for other in bodies if other is not body and other not in twins)
        twin = next((other for other in others if _is_same(other, image)), None)
        twins |= {body, twin}
        right = max((body, twin or body), key=lambda each: each.points[:, 1].mean())
        name = unused_id(right.name, entities)
        entities.append({"id": name, "mirror": bool(twin) or None} | _hull(right))
        added[name] = right
    return added


def _is_same(one: Body, other: Body) -> bool:
    if one.rings.shape != other.rings.shape:
        return False
    return np.allclose(np.sort(one.points, axis=0), np.sort(other.points, axis=0), atol=1e-5)


def _hull(body: Body) -> Json:
    """Its rings are centred from side to side, and it is turned as little as will do."""
    scale = float(np.linalg.norm(body.frame[:3, 0]))
    aft, up = body.frame[:3, 0] / scale, body.frame[:3, 2] / scale
    x, y, z, widths, heights = body.rings.T
    middle = int((widths * heights).argmax())
    centre_m = placed(body.frame, np.array([(x[0] + x[-1]) / 2, y[middle], z[middle]]))
    at, drops = (x - x[0]) / np.ptp(x), (z[middle] - z) / heights.max()
    if up[2] > 1e-6:
        up, drops = -up, -drops
    order = slice(None, None, -1 if aft[0] > 1e-6 else 1)
    if aft[0] > 1e-6:
        aft, at = -aft, 1 - at
    # A boom may rise by more than the deepest ring, which is all that a drop can say.
    depth = max(1.0, float(np.abs(drops).max()))
    shares = np.c_[widths / widths.max(), heights / heights.max() / depth].clip(0.01, 1)
    rows = np.c_[at, shares, drops / depth][order].round(5).tolist()
    loft = {row[0]: dict(zip(("at", "width", "height", "drop"), row)) for row in rows}
    size_m = np.array([np.ptp(x), widths.max(), heights.max() * depth]) * scale
    return {
        "position_m": centre_m.round(9),
        "rotation_deg": euler_deg(-aft, -up),
        "hull": {"size_m": size_m, "loft": list(loft.values())},
    }


def euler_deg(forward: Floats, down: Floats) -> Floats | None:
    """Of a part with those axes. None if it is not turned."""
    right = np.cross(down, forward)
    angles_rad = (math.atan2(right[2], down[2]), math.atan2(forward[1], forward[0]))
    if abs(forward[2]) > 1 - 1e-9:
        angles_rad = (0.0, math.atan2(-right[0], right[1]))
    pitch_rad = -math.asin(np.clip(forward[2], -1, 1))
    found: Floats = np.degrees([angles_rad[0], pitch_rad, angles_rad[1]]).round(4)
    return found if found.any() else None
