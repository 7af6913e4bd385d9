"""A skin's control surfaces: its named nodes, or else what lies behind each hinge."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from components.aero.hinged import Control
from components.base.tables import Floats
from components.structure.skin import Role
from systems.skins.bones import Bone
from systems.skins.facets import (
    NORMAL,
    PLACE,
    Facets,
    Plane,
    along,
    bounds_m,
    centres_m,
    joined,
    section,
    split,
    within,
)
from systems.skins.limbs import AHEAD, Ribs, line_through
from systems.skins.outlines import lid, outline_of

CHANNELS: dict[Role, tuple[str, ...]] = {
    "aileron": ("roll",),
    "elevator": ("pitch",),
    "rudder": ("yaw",),
    "flap": ("flaps",),
    "elevon": ("roll", "pitch"),
    "spoiler": ("airbrake",),
}
_FARTHEST = 0.25  # of the aircraft's size, from a node to the control that it is
_ALL_MOVING = 0.98
_SPOILER_FRONT = 0.35  # of the chord
_PROUD = 2e-4  # of the aircraft's size

type Device = tuple[int, int]
"""A part, and which of its panel's devices."""


class Surface(NamedTuple):
    device: Device
    facets: Facets
    hinge_m: tuple[Floats, Floats]


def matched(
    node: Facets, role: Role, bones: Sequence[Bone], size_m: float
) -> Iterator[tuple[Device | None, Facets]]:
    """The control that each half of it is, if the aircraft has one."""
    low_m, high_m = bounds_m(node)
    is_pair = role != "rudder" and min(-low_m[1], high_m[1]) > 0.02 * size_m
    is_pair |= min(-low_m[1], high_m[1]) > 0.05 * size_m
    halves = split(node, Plane(np.array([0.0, 1.0, 0.0]), 0.0)) if is_pair else (node,)
    for half in (half for half in halves if len(half)):
        middle_m = centres_m(half).mean(axis=0)
        gaps_m = [
            (float(np.linalg.norm(at_m - middle_m)), device)
            for device, at_m in devices_for(role, bones)
        ]
        gap_m, device = min(gaps_m, default=(np.inf, None))
        yield (device if gap_m < _FARTHEST * size_m else None), half


def devices_for(role: Role, bones: Sequence[Bone]) -> Iterator[tuple[Device, Floats]]:
    """Those that such a node could be, and where each is."""
    for bone in bones:
        if bone.panel and bone.is_wing != (role == "rudder"):
            for number, device in enumerate(bone.panel.hinged):
                is_worked = any(getattr(device.mix, channel) for channel in CHANNELS[role])
                if isinstance(device, Control) != (role == "spoiler") and is_worked:
                    yield (bone.index, number), bone.panel_point_m(sum(device.span) / 2, 0.85)


def named_surface(device: Device, facets: Facets, outward: Floats) -> Surface:
    """It turns about its own front edge, wherever its node's origin is."""
    out_m, across = along(facets, outward), np.cross(AHEAD, outward)
    rows = []
    for at_m in np.linspace(out_m.min(), out_m.max(), 13)[1:-1].tolist():
        if len(lines := section(facets, Plane(outward, at_m))):
            ahead_m, across_m = lines[..., 0], along(lines, across)
            front_m = across_m[ahead_m >= ahead_m.max() - 0.3 * np.ptp(ahead_m)]
            rows.append((at_m, ahead_m.max(), (front_m.min() + front_m.max()) / 2))
    if len(rows) < 2:
        middle_m = centres_m(facets).mean(axis=0)
        return Surface(device, facets, (middle_m, middle_m + outward))
    return Surface(device, facets, _hinge_m(np.array(rows), outward))


def _hinge_m(rows: Floats, outward: Floats) -> tuple[Floats, Floats]:
    """Through places that are given outward, ahead and across."""
    ends_m = rows[[0, -1], 0]
    lines = (np.polyval(line_through(rows[:, 0], column), ends_m) for column in rows.T[1:])
    inner_m, outer_m = np.column_stack([ends_m, *lines]) @ [
        outward,
        AHEAD,
        np.cross(AHEAD, outward),
    ]
    return inner_m, outer_m


def cut_surface(
    facets: Facets, ribs: Ribs, bone: Bone, number: int, bare: Floats, size_m: float
) -> tuple[Surface | None, Facets]:
    """That device, at the same shares of the skin's span and chord, and the rest of the limb."""
    assert bone.panel
    device, outward, across = bone.panel.hinged[number], ribs.limb.outward, ribs.limb.across
    start_m, stop_m = (ribs.place_m(bone, span) for span in device.span)
    if stop_m - start_m < 0.005 * size_m or bone.outward @ outward < 1:
        return None, facets
    if isinstance(device, Control):
        shares = [bone.panel.moving_share(device, span) for span in device.span]
    else:
        shares = [1 - _SPOILER_FRONT] * 2
    is_whole = min(shares) > _ALL_MOVING
    out_m = np.linspace(start_m, stop_m, 9)
    back_m, front_m = (np.interp(out_m, ribs.out_m, column) for column in ribs.chords_m.T)
    moving = np.full(9, 0.75) if is_whole else np.linspace(shares[0], shares[1], 9)
    level_m = np.interp(out_m, ribs.out_m, ribs.depths_m.mean(axis=1))
    rows = np.column_stack([out_m, back_m + moving * (front_m - back_m), level_m])
    inner_m, outer_m = _hinge_m(rows, outward)
    aft = np.cross(outer_m - inner_m, across)
    hinge = Plane.through(inner_m, aft * -np.sign(aft[0]))
    is_last = stop_m > ribs.tip_m - 0.005 * size_m
    planes = [Plane(outward, start_m), *[Plane(-outward, -stop_m)] * (not is_last)]
    if not isinstance(device, Control):
        rear = hinge.moved(device.chord * float(np.mean(front_m - back_m))).flipped()
        plate = within(facets, [*planes, hinge, rear])[0]
        return _spoiler((bone.index, number), plate, bone, size_m), facets
    planes += [hinge] * (not is_whole)
    flap, rest = within(facets, planes)
    if not len(flap):
        return None, facets
    lengths = [outward if plane is hinge else AHEAD for plane in planes]
    ends = [outline_of(flap, p.flipped(), length, size_m) for p, length in zip(planes, lengths)]
    if not is_whole and (front := ends[-1]):  # midway between its own two skins
        middles_m = front.sides[..., PLACE].mean(axis=1).astype(float)
        inner_m, outer_m = _hinge_m(middles_m @ np.array([outward, AHEAD, across]).T, outward)
    lids = joined(lid(end, bare) for end in ends)
    facing = lids.copy()
    facing[..., NORMAL] *= -1
    surface = Surface((bone.index, number), joined([flap, lids]), (inner_m, outer_m))
    return surface, joined([rest, facing])


def with_foot(
    rudder: Surface, facets: Facets, ribs: Ribs, bare: Floats, size_m: float
) -> tuple[Surface, Facets]:
    """A rudder goes on down behind the fuselage, below the fin's root. Gives the rest too."""
    outward, across = ribs.limb.outward, ribs.limb.across
    inner_m, outer_m = rudder.hinge_m
    aft = np.cross(outer_m - inner_m, across)
    hinge = Plane.through(inner_m, aft * -np.sign(aft[0]))
    widest_m = 1.5 * float(np.diff(ribs.depths_m[0])[0]) + 0.002 * size_m
    lanes = [Plane.through(inner_m - way * 2 * widest_m, way) for way in (across, -across)]
    behind, foot_m = within(facets, [hinge, *lanes])[0], ribs.root_m
    for out_m in (ribs.root_m - (ribs.tip_m - ribs.root_m) * np.linspace(0.02, 1, 50)).tolist():
        lines = section(behind, Plane(outward, out_m))
        if len(lines) and np.ptp(along(lines, across)) > widest_m:
            break
        foot_m = out_m
        if not len(lines):
            break
    if foot_m == ribs.root_m:
        return rudder, facets
    foot, rest = within(facets, [hinge, *lanes, Plane(outward, foot_m)])
    front = lid(outline_of(foot, hinge.flipped(), outward, size_m), bare)
    return rudder._replace(facets=joined([rudder.facets, foot, front])), joined([rest, front])


def _spoiler(device: Device, plate: Facets, bone: Bone, size_m: float) -> Surface | None:
    """A copy of the upper skin, which lies on it."""
    assert bone.panel
    upward = np.array(bone.part.axes @ bone.panel.upward)
    plate = plate[plate[:, 0, NORMAL] @ upward > 0.5]
    plate[..., PLACE] += upward * (_PROUD * size_m)
    return named_surface(device, plate, bone.outward) if len(plate) else None
