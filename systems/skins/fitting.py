"""Finds the axes, the scale and the place at which a mesh lies best on an aircraft's parts."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from components.base.tables import Floats
from components.structure.skin import AXES, Axis, Skin
from systems.skins.bones import Bone, is_winged, size_of_m
from systems.skins.facets import NODE, Facets, areas_m2, joined, middle_m, numbers_of, scattered
from systems.skins.gear import legs_of
from systems.skins.loose import laid_out
from systems.skins.model import Model
from systems.skins.placing import axes_of, placed, turn_of
from systems.skins.roles import role_of

UNITS_M = {
    "metres": 1.0,
    "centimetres": 0.01,
    "millimetres": 0.001,
    "inches": 0.0254,
    "feet": 0.3048,
}
_SAME_UNIT, _SAME_ROTORCRAFT_UNIT = 0.02, 0.15
_MOST_SETTLING = 0.06  # of the aircraft's size
_POINTS, _STEPS = 500, 5
_LEANS_DEG = (-12.0, -8.0, 8.0, 12.0)  # of a model that stands on its wheels
# Factors on a misfit, which were chosen on sample meshes: for an axis that its format doesn't
# use, for a wing that is blunt at its back, and for a turn that isn't square.
_ODD_UP, _ODD_FORWARD, _BACKWARD, _ASKEW = 1.3, 1.03, 0.3, 1.3

type Turn = tuple[float, float, float]


class _Target(NamedTuple):
    points_m: Floats
    has_wing: bool


class _Trial(NamedTuple):
    misfit: float
    forward: Axis
    up: Axis
    rotation_deg: Turn
    scale: float
    position_m: Floats


@lru_cache(maxsize=8)
def fitted(model: Model, skin: Skin, bones: tuple[Bone, ...]) -> Skin:
    """With all that it leaves out filled in."""
    if not (skin.forward and skin.up and skin.scale and skin.position_m):
        best = _best_trial(model, skin, bones)
        found = {
            "forward": best.forward,
            "up": best.up,
            "scale": best.scale,
            "rotation_deg": best.rotation_deg,
        }
        skin = skin.model_copy(update=found)
        if skin.position_m is None:
            rough = skin.model_copy(update={"position_m": tuple(best.position_m.tolist())})
            position_m = best.position_m + _settling_m(placed(model, rough), bones)
            rounded_m = position_m.clip(-1000, 1000).round(4) + 0.0
            skin = skin.model_copy(update={"position_m": tuple(rounded_m.tolist())})
    if skin.nodes is None:
        nodes = laid_out(placed(model, skin), model.nodes, bones) if model.is_of_files else {}
        skin = skin.model_copy(update={"nodes": nodes})
    return skin


def misfit_m(facets: Facets, bones: Sequence[Bone]) -> float:
    """The mean distance from the parts to a placed skin and back."""
    points_m, target_m = scattered(facets, 8 * _POINTS)[:, :3], _even_points_m(bones)
    shapes_m = np.concatenate([bone.points_m for bone in bones])
    return (_gap_m(points_m, target_m) + _gap_m(shapes_m, points_m)) / 2


def gap_to_skin_m(facets: Facets, bones: Sequence[Bone]) -> float:
    """The mean distance from only those parts."""
    shapes_m = np.concatenate([bone.points_m for bone in bones])
    return _gap_m(scattered(facets, 20 * _POINTS)[:, :3], shapes_m)


def overhang_m(facets: Facets, bones: Sequence[Bone]) -> float:
    """How far those parts stick out of it, seen from above."""
    shapes_m = np.concatenate([bone.points_m for bone in bones])[:, :2]
    return float(np.max(KDTree(scattered(facets, 20 * _POINTS)[:, :2]).query(shapes_m)[0]))


def _gap_m(to_m: Floats, from_m: Floats) -> float:
    return float(np.mean(KDTree(to_m).query(from_m)[0]))


def _settling_m(facets: Facets, bones: Sequence[Bone]) -> Floats:
    """What puts its outer wing over the drawn one, and its own wheels or feet on the ground."""
    shift_m, size_m = np.zeros(3), size_of_m(bones)
    if not areas_m2(facets).any():
        return shift_m
    if is_winged(bones):
        wings_m = [bone.points_m for bone in bones if bone.is_wing]
        drawn_m, own_m = np.concatenate(wings_m), scattered(facets, 20 * _POINTS)[:, :3]
        tip_m = abs(drawn_m[:, 1]).max()
        leads_m = []
        for share in np.linspace(0.35, 0.95, 13):  # strip by strip, as a few have booms or nacelles
            drawn_x_m, own_x_m = (
                each_m[abs(abs(each_m[:, 1]) - share * tip_m) < 0.025 * tip_m, 0]
                for each_m in (drawn_m, own_m)
            )
            if len(drawn_x_m) and len(own_x_m):
                leads_m.append(drawn_x_m.max() + drawn_x_m.min() - own_x_m.max() - own_x_m.min())
        shift_m[0] = np.median(leads_m) / 2 if leads_m else 0.0
        drawn_z_m, own_z_m = (
            each_m[abs(each_m[:, 1]) < 0.08 * tip_m, 2] for each_m in (_even_points_m(bones), own_m)
        )
        if len(drawn_z_m) and len(own_z_m):  # the fuselage counts for more than the dihedral
            shift_m[2] = np.median(drawn_z_m) - np.median(own_z_m)
    elif sum(bool(bone.disc_m) for bone in bones) > 2:  # a multirotor stands on its lowest point
        shift_m[2] = max(bone.points_m[:, 2].max() for bone in bones) - facets[..., 2].max()
        return shift_m.clip(-3 * _MOST_SETTLING * size_m, 3 * _MOST_SETTLING * size_m)
    legs, _ = legs_of(facets, np.zeros(len(facets), bool), bones, size_m)
    gaps_m = [
        bones[index].origin_m[2] + bones[index].wheel_m - joined(leg)[..., 2].max()
        for index, leg in legs.items()
    ]
    shift_m[2] = np.median(gaps_m) if gaps_m else shift_m[2]
    return shift_m.clip(-_MOST_SETTLING * size_m, _MOST_SETTLING * size_m)


def _best_trial(model: Model, skin: Skin, bones: Sequence[Bone]) -> _Trial:
    roles = [role_of(skin, name) for name in model.nodes]
    is_body = np.array([role not in ("hidden", "propeller") for role in roles])
    body = model.facets[is_body[numbers_of(model.facets, NODE)]]
    body = body if areas_m2(body).any() else model.facets
    points = scattered(body, _POINTS)
    corners = body[..., :3].reshape(-1, 3)[:: 1 + len(body) // 5000] - middle_m(model.facets)
    points[:, :3] -= middle_m(model.facets)
    targets = list(_targets(bones))

    def tried(forward: Axis, up: Axis, turn_deg: Turn) -> _Trial:
        matrix = turn_of(turn_deg) @ np.diag(skin.stretch) @ axes_of(forward, up)
        places, normals = points[:, :3] @ matrix.T, points[:, 3:] @ matrix.T
        fits = (_fit(places, corners @ matrix.T, target, skin.scale) for target in targets)
        misfit, scale, position_m = min(fits, key=lambda fit: fit[0])
        misfit *= 1 if up in ([model.up] if model.up else ["+y", "+z"]) else _ODD_UP
        misfit *= 1 if forward == ("+z" if up == "+y" else "+x") else _ODD_FORWARD
        misfit *= _ASKEW if any(turn_deg) else 1
        if targets[0].has_wing:
            misfit *= 1 - _BACKWARD * _bluntness(places, normals)
        return _Trial(misfit, forward, up, turn_deg, scale, position_m)

    has_wing, square = targets[0].has_wing, skin.rotation_deg or (0.0, 0.0, 0.0)
    turns_deg = [square] if has_wing or skin.rotation_deg else [square, (0.0, 0.0, 45.0)]
    trials = [
        tried(forward, up, turn_deg)
        for forward in ([skin.forward] if skin.forward else AXES)
        for up in ([skin.up] if skin.up else AXES)
        for turn_deg in turns_deg
        if forward[1] != up[1]
    ]
    best = min(trials, key=lambda trial: trial.misfit)
    if has_wing and not skin.rotation_deg:
        trials += [tried(best.forward, best.up, (0.0, lean, 0.0)) for lean in _LEANS_DEG]
    return min(trials, key=lambda trial: trial.misfit)


def _targets(bones: Sequence[Bone]) -> Iterator[_Target]:
    """A rotorcraft's mesh may have its blades or not, and its size depends on which."""
    points_m, has_wing = _even_points_m(bones), is_winged(bones)
    yield _Target(points_m, has_wing)
    discs = [bone for bone in bones if bone.disc_m]
    if discs and not has_wing:
        steps = np.arange(max(_POINTS // 4 // len(discs), 8))
        turns_rad, radii = 2.4 * steps, (steps + 1) / len(steps)
        flat = np.column_stack([0 * radii, radii * np.cos(turns_rad), radii * np.sin(turns_rad)])
        blades_m = (flat @ np.array(b.part.axes).T * b.disc_m + b.origin_m for b in discs)
        yield _Target(np.concatenate([points_m, *blades_m]), has_wing)


def _even_points_m(bones: Sequence[Bone]) -> Floats:
    dice, total_m2 = np.random.default_rng(0), sum(bone.area_m2 for bone in bones) or 1.0
    found_m = []
    for bone in bones:
        count = math.ceil(_POINTS * bone.area_m2 / total_m2)
        found_m.append(dice.permutation(bone.points_m)[:count])
        if bone.disc_m and bone.part.parents:  # something holds it there
            seats_m = bones[bone.part.parents[0]].points_m
            seat_m = seats_m[np.linalg.norm(seats_m - bone.origin_m, axis=1).argmin()]
            count = 2 + int(_POINTS * math.dist(seat_m, bone.origin_m) / size_of_m(bones) / 4)
            found_m.append(np.linspace(seat_m, bone.origin_m, count))
        elif bone.panel:
            found_m.append(bone.points_m[-1:])  # its tip, from which the span is taken
    points_m = np.concatenate(found_m)
    return points_m if len(points_m) else np.array([bone.origin_m for bone in bones])


def _fit(
    places: Floats, corners: Floats, target: _Target, scale: float | None
) -> tuple[float, float, Floats]:
    """The misfit, the scale and the shift. Spans are made equal, or else widths from above."""
    goal_m = target.points_m
    if scale is None:
        turns_rad = np.array([math.pi / 2]) if target.has_wing else np.arange(8) * math.pi / 8
        ways = np.array([np.cos(turns_rad), np.sin(turns_rad), 0 * turns_rad])
        wanted_m, own = (float(np.ptp(each @ ways, axis=0).max()) for each in (goal_m, corners))
        scale = max(wanted_m, 0.01) / max(own, 1e-3 * float(np.ptp(corners, axis=0).max()), 1e-6)
        leeways = dict.fromkeys(UNITS_M.values(), _SAME_UNIT)
        if not target.has_wing:  # guards, aerials and blades make its size less sure
            leeways |= dict.fromkeys((1.0, 0.001), _SAME_ROTORCRAFT_UNIT)
        units_m = (unit_m for unit_m, most in leeways.items() if abs(scale / unit_m - 1) < most)
        scale = next(units_m, max(float(f"{scale:.4g}"), 1e-9))
    places_m = places * scale
    shift_m = goal_m.mean(axis=0) - places_m.mean(axis=0)
    own_y_m, goal_y_m = ((y.min() + y.max()) / 2 for y in (corners[:, 1] * scale, goal_m[:, 1]))
    shift_m[1] = (goal_y_m if abs(goal_y_m) > 0.05 * np.ptp(goal_m[:, 1]) else 0.0) - own_y_m
    own_tree, goal_tree = KDTree(places_m), KDTree(goal_m)
    for _ in range(_STEPS):  # iterated closest points, both ways
        out_m, theirs = goal_tree.query(places_m + shift_m)
        back_m, ours = own_tree.query(goal_m - shift_m)
        pulls_m = (goal_m[theirs] - places_m).mean(axis=0) + (goal_m - places_m[ours]).mean(axis=0)
        shift_m[::2] += 1.5 * (pulls_m / 2 - shift_m)[::2]
    mirrored_m = places_m * (1, -1, 1) + (0, 2 * own_y_m, 0)
    misfit_m = np.mean(out_m) + np.mean(back_m) + np.mean(own_tree.query(mirrored_m)[0])
    return (
        float(misfit_m / max(np.ptp(places_m, axis=0).max(), 1e-9)),
        scale,
        shift_m.clip(-1000, 1000),
    )


def _bluntness(places: Floats, normals: Floats) -> float:
    """From -1 to 1: how much more of the outer wing slopes down toward its back than its front."""
    out = abs(places[:, 1] - np.median(places[:, 1]))
    is_skin = (out > 0.3 * out.max()) & (abs(normals[:, 2]) > 0.5)
    slopes = normals[is_skin, 0]
    return float(np.clip(-3 * np.mean(np.sign(slopes.round(2))), -1, 1)) if len(slopes) else 0.0
