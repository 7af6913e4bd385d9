"""Puts files that lie as they were printed where their names say that they belong."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from components.base.tables import Floats
from components.structure.skin import SkinNode
from systems.skins.bones import Bone, main_bone, size_of_m
from systems.skins.facets import (
    NODE,
    Facets,
    Plane,
    areas_m2,
    bounds_m,
    joined,
    middle_m,
    numbers_of,
    scattered,
    section,
    transformed,
)
from systems.skins.limbs import limbs_of
from systems.skins.placing import turn_of
from systems.skins.roles import role_by_name, words_of
from systems.skins.surfaces import CHANNELS, devices_for

_KINDS = (
    ("winglet", r"winglet"),
    ("canopy", r"canopy|hatch"),
    ("fin", r"\bfin\b|\bv(ert\w*)? ?stab"),
    ("tail", r"stab|tailplane"),
    ("wing", r"\bwing"),
    ("hull", r"fus[ei]|\bbody|\bnose|\bpod\b"),
)
_ORDER = ("nose", "front", "root", "inner", "cent", "mid", "outer", "rear", "back", "tail", "tip")
_QUARTERS_DEG = (0, 90, 180, -90)
_RIGHT = np.array([0.0, 1.0, 0.0])

type Turn = tuple[float, float, float]


class _Piece(NamedTuple):
    name: str
    facets: Facets
    members: tuple["_Piece", ...] = ()
    """If it stands for several that lie end to end already, from the root out."""

    @property
    def rank(self) -> tuple[int, list[int]]:
        words = words_of(self.name)
        place = next((at for at, word in enumerate(_ORDER) if word in words), len(_ORDER) // 2)
        return place, [int(digits[:9]) for digits in re.findall(r"\d+", words)]


def laid_out(facets: Facets, names: Sequence[str], bones: Sequence[Bone]) -> dict[str, SkinNode]:
    """For each node that is plainly out of its place. The skin as a whole has been placed."""
    numbers = numbers_of(facets, NODE)
    groups: dict[tuple[str, int], list[_Piece]] = defaultdict(list)
    for number, name in enumerate(names):
        if areas_m2(own := facets[numbers == number]).any():
            groups[_kind(name), _side(name)].append(_Piece(name, own))
    return _Bench(groups, bones).nodes


def _kind(name: str) -> str:
    if (role := role_by_name(name)) != "fixed":
        return role
    words = words_of(name)
    if re.search(r"servo|mount|cover|joiner|spar|horn|bolt|lock|pin\b", words):
        return "other"
    return next((kind for kind, sign in _KINDS if re.search(sign, words)), "other")


def _side(name: str) -> int:
    words = words_of(name).split()
    return any(w in words for w in ("right", "r", "rh")) - any(
        w in words for w in ("left", "l", "lh")
    )


class _Bench:
    """Wings and hulls are laid first, and then what goes on them."""

    def __init__(self, groups: dict[tuple[str, int], list[_Piece]], bones: Sequence[Bone]) -> None:
        self.nodes: dict[str, SkinNode] = {}
        self._bones, self._size_m, self._limbs = bones, size_of_m(bones), limbs_of(bones)
        self._laid: dict[str, list[Facets]] = defaultdict(list)
        for kind in ("wing", "hull", "tail", "fin", "canopy", "winglet", *CHANNELS):
            for side in (1, -1, 0):
                if pieces := sorted(groups.get((kind, side), []), key=lambda piece: piece.rank):
                    moved = list(self._lay(kind, side, pieces))
                    self._laid[kind] += moved or [piece.facets for piece in pieces]

    def _lay(self, kind: str, side: int, pieces: list[_Piece]) -> Iterator[Facets]:
        """Nothing, if they are in their places or have none."""
        low_m, high_m = bounds_m(joined(piece.facets for piece in pieces))
        sizes_m, aside_m = high_m - low_m, (low_m[1] + high_m[1]) / 2
        is_off_centre = abs(aside_m) > 0.25 * sizes_m[1] + 0.005 * self._size_m
        if kind == "hull" and not side and (is_off_centre or _overlap(pieces, 0) > 0.7):
            yield from self._lay_hull(pieces)
        elif kind == "canopy" and (is_off_centre or sizes_m.argmax() != 0):
            yield self._lay_canopy(pieces[0])
        elif kind == "winglet" and side and aside_m * side < 0.25 * self._size_m:
            yield from (self._lay_winglet(piece, side) for piece in pieces)
        elif kind in ("wing", "tail", "fin", *CHANNELS):
            is_upright = kind in ("fin", "rudder")
            outward = np.array([0.0, 0.0, -1.0]) if is_upright else _RIGHT * side
            is_flat = sizes_m.argmin() == (1 if is_upright else 2)
            is_flat &= kind not in CHANNELS or sizes_m[0] < sizes_m[2 if is_upright else 1] * 1.5
            is_heaped = _overlap(pieces, 2 if is_upright else 1) > 0.7
            if outward.any() and (is_heaped or not is_flat):
                yield from self._lay_sheets(kind, pieces, outward)

    def _put(self, piece: _Piece, turn_deg: Turn, middle: Floats) -> Facets:
        for each in piece.members or (piece,):
            own_m = middle_m(each.facets)
            shift_m = middle + turn_of(turn_deg) @ (own_m - middle_m(piece.facets)) - own_m
            rounded_m = shift_m.round(4).clip(-1000, 1000) + 0.0
            self.nodes[each.name] = SkinNode(shift_m=rounded_m.tolist(), rotation_deg=turn_deg)
        return transformed(_turned(piece.facets, turn_deg), np.eye(3), middle)

    def _lay_sheets(self, kind: str, pieces: list[_Piece], outward: Floats) -> Iterator[Facets]:
        """End to end from the root or, for a control, in toward it from the drawn one's tip."""
        limbs = [limb for limb in self._limbs if limb.outward @ outward == 1]
        if kind in CHANNELS:
            devices = [d for d, _ in devices_for(kind, self._bones)]
            limbs = [limb for limb in limbs if any(b.index in dict(devices) for b in limb.bones)]
        if not (limbs := limbs[1:] if kind == "tail" else limbs):
            return
        out, edges_m = int(abs(outward).argmax()), limbs[0].edges_m
        pieces = _strung(pieces)
        turns_deg = [_sheet_turn(piece, outward, kind in CHANNELS) for piece in pieces]
        sizes_m = [
            np.diff(bounds_m(_turned(p.facets, t)), axis=0)[0] for p, t in zip(pieces, turns_deg)
        ]
        at_m = float(edges_m[0, 0] @ outward)
        holders = {"rudder": ["fin"], "elevator": ["tail"]}.get(kind, ["wing"])
        holder = joined(each for name in holders for each in self._laid[name])
        if kind in CHANNELS and kind != "flap" and len(holder):
            tip_m = float((holder[..., out] * outward[out]).max())
            at_m = max(at_m, 0.97 * tip_m - sum(size_m[out] for size_m in sizes_m))
        for piece, turn_deg, size_m in zip(pieces, turns_deg, sizes_m):
            out_m, at_m = at_m + size_m[out] / 2, at_m + size_m[out]
            front_m, back_m = (
                np.array([np.interp(out_m, limbs[0].stations_m, axis) for axis in edge_m.T])
                for edge_m in edges_m.swapaxes(0, 1)
            )
            if kind in CHANNELS:
                front_m = back_m + np.array([size_m[0], 0, 0])
                ends_m = [
                    _trailing_edge_m(holder, outward, out_m + s * size_m[out]) for s in (-0.3, 0.3)
                ]
                if ends_m[0] is not None and ends_m[1] is not None:
                    front_m, run_m = (ends_m[0] + ends_m[1]) / 2, ends_m[1] - ends_m[0]
                    turn_deg = _swept(turn_deg, outward, run_m)
            middle = front_m - np.array([size_m[0] / 2, 0, 0])
            middle[3 - out] -= np.median(
                scattered(_turned(piece.facets, turn_deg), 200)[:, 3 - out]
            )
            middle[out] = out_m * outward[out]
            yield self._put(piece, turn_deg, middle)

    def _lay_hull(self, pieces: list[_Piece]) -> Iterator[Facets]:
        """From the nose aft. If they are too short to reach the wing, they end at it."""
        turns_deg = [
            _hull_turn(piece.facets, is_front=2 * number < len(pieces))
            for number, piece in enumerate(pieces)
        ]
        lengths_m = [float(np.ptp(_turned(p.facets, t)[..., 0])) for p, t in zip(pieces, turns_deg)]
        main = main_bone(self._bones)
        at_m, level_m = float(main.points_m[:, 0].max()), float(main.origin_m[2])
        if len(root := section(joined(self._laid["wing"]), Plane(_RIGHT, 0.01 * self._size_m))):
            low_m, high_m = bounds_m(root)
            if at_m - sum(lengths_m) > low_m[0]:
                at_m = high_m[0] - 0.08 * (high_m[0] - low_m[0]) + sum(lengths_m)
                level_m = (low_m[2] + high_m[2]) / 2
        for piece, turn_deg, length_m in zip(pieces, turns_deg, lengths_m):
            yield self._put(piece, turn_deg, np.array([at_m - length_m / 2, 0.0, level_m]))
            at_m -= length_m

    def _lay_canopy(self, piece: _Piece) -> Facets:
        """On the back of the hull, behind its nose."""
        turn_deg = _hull_turn(piece.facets, is_front=False, is_lid=True)
        size_m = np.diff(bounds_m(_turned(piece.facets, turn_deg)), axis=0)[0]
        under = joined([*self._laid["hull"], *self._laid["wing"]])
        if len(spine := section(under, Plane(_RIGHT, 0.002 * self._size_m))):
            points_m = spine[..., :3].reshape(-1, 3).astype(float)
        else:
            points_m = main_bone(self._bones).points_m
        x_m = points_m[:, 0].max() - max(0.33 * np.ptp(points_m[:, 0]), 0.7 * size_m[0])
        is_under = abs(points_m[:, 0] - x_m) <= max(size_m[0] / 2, abs(points_m[:, 0] - x_m).min())
        top_m = points_m[is_under, 2].min()
        return self._put(piece, turn_deg, np.array([x_m, 0.0, top_m + 0.1 * size_m[2]]))

    def _lay_winglet(self, piece: _Piece, side: int) -> Facets:
        """Upright, with its point forward and its tabs inward, on the tip of the wing."""

        def merit(points: Floats, size_m: Floats) -> float:
            ahead_m, right_m, _ = points[:, :3].mean(axis=0)
            return float(size_m[0] - 9 * size_m[1] - ahead_m + side * right_m)

        turn_deg = _best_turn(piece.facets, merit)
        wings = joined(self._laid["wing"])
        points_m = wings[..., :3].reshape(-1, 3).astype(float)
        if not len(wings):
            points_m = np.concatenate([bone.points_m for bone in self._bones])
        out_m = points_m[:, 1] * side
        tip_m = points_m[out_m >= out_m.max() - 0.06 * self._size_m]
        middle, chord_m = (tip_m.min(axis=0) + tip_m.max(axis=0)) / 2, float(np.ptp(tip_m[:, 0]))
        ahead_m = tip_m[:, 0] - middle[0]
        front_m, back_m = (
            (side * tip_m[way * ahead_m >= 0.4 * chord_m, 1]).max() for way in (1, -1)
        )
        middle[1] = side * (front_m + back_m) / 2  # a tip may be raked
        yaw_deg = side * math.degrees(math.atan2(front_m - back_m, 0.9 * chord_m))
        return self._put(piece, _angles_deg(turn_of((0, 0, yaw_deg)) @ turn_of(turn_deg)), middle)


def _overlap(pieces: Sequence[_Piece], axis: int) -> float:
    """How much longer they are end to end than as they lie, over that, if they are in a pile."""
    lengths_m = [float(np.ptp(piece.facets[..., axis])) for piece in pieces]
    whole_m = float(np.ptp(joined(piece.facets for piece in pieces)[..., axis]))
    middles_m = np.array([middle_m(piece.facets) for piece in pieces])
    is_piled = np.ptp(middles_m, axis=0).max() < 0.5 * whole_m
    return sum(lengths_m) / max(whole_m, 1e-9) - 1 if is_piled else 0.0


def _strung(pieces: list[_Piece]) -> list[_Piece]:
    """As one, if each begins where the last ends."""
    whole = joined(piece.facets for piece in pieces)
    low_m, high_m = bounds_m(whole)
    axis = int((high_m - low_m).argmax())
    length_m = sum(float(np.ptp(piece.facets[..., axis])) for piece in pieces)
    is_one = len(pieces) > 1 and abs(length_m / (high_m - low_m)[axis] - 1) < 0.03
    return [_Piece(pieces[0].name, whole, tuple(pieces))] if is_one else pieces


def _trailing_edge_m(facets: Facets, outward: Floats, out_m: float) -> Floats | None:
    points_m = section(facets, Plane(outward, out_m))[..., :3].reshape(-1, 3).astype(float)
    if not len(points_m):
        return None
    back_m = points_m[points_m[:, 0] <= points_m[:, 0].min() + 0.02 * np.ptp(points_m[:, 0])]
    return np.asarray((back_m.min(axis=0) + back_m.max(axis=0)) / 2)


def _swept(turn_deg: Turn, outward: Floats, run_m: Floats) -> Turn:
    """Turned on, so that what ran outward runs that way."""
    axis = np.cross(outward, run_m / np.linalg.norm(run_m))
    lean_deg = np.degrees(np.arcsin(axis)).tolist()
    return _angles_deg(turn_of(lean_deg) @ turn_of(turn_deg))


def _angles_deg(matrix: Floats) -> Turn:
    pitch_rad = -math.asin(np.clip(matrix[2, 0], -1, 1))
    angles_rad = 0.0, pitch_rad, math.atan2(-matrix[0, 1], matrix[1, 1])  # if it points up or down
    if abs(matrix[2, 0]) < 1 - 1e-9:
        roll_rad, yaw_rad = math.atan2(*matrix[2, 1:]), math.atan2(matrix[1, 0], matrix[0, 0])
        angles_rad = roll_rad, pitch_rad, yaw_rad
    roll_deg, pitch_deg, yaw_deg = (round(math.degrees(each), 2) + 0.0 for each in angles_rad)
    return roll_deg, pitch_deg, yaw_deg


def _turned(facets: Facets, turn_deg: Turn) -> Facets:
    """With its middle at the origin."""
    turn = turn_of(turn_deg)
    return transformed(facets, turn, -turn @ middle_m(facets))


def _best_turn(facets: Facets, merit: Callable[[Floats, Floats], float]) -> Turn:
    """Of the square ones. `merit` is given points and normals about its middle, and its size."""
    points, (low_m, high_m) = scattered(facets, 1500), bounds_m(facets)
    points[:, :3] -= (low_m + high_m) / 2

    def merit_of(turn_deg: Turn) -> float:
        turn = turn_of(turn_deg).round()
        turned = np.hstack([points[:, :3] @ turn.T, points[:, 3:] @ turn.T])
        return merit(turned, abs(turn @ (high_m - low_m)))

    return max(product(_QUARTERS_DEG, (0, 90, -90), _QUARTERS_DEG), key=merit_of)


def _sheet_turn(piece: _Piece, outward: Floats, is_control: bool) -> Turn:
    """Flat, with its thick edge forward and its first or larger end inboard."""
    out = int(abs(outward).argmax())

    def merit(points: Floats, size_m: Floats) -> float:
        shares, across_m, is_front = size_m / size_m.max(), points[:, 3 - out], points[:, 0] > 0
        front_m, back_m = (np.ptp(np.append(across_m[half], 0)) for half in (is_front, ~is_front))
        # A wing's skin curves along its chord, and is straight along its span.
        curving = np.mean(abs(points[:, 3 + out]) * (abs(points[:, 6 - out]) > 0.5))
        spanwise = 3 * shares[out] if is_control else -90 * curving
        bluntness = (front_m - back_m) / max(size_m.min(), 1e-9)
        inboard = -(points[:, :3] @ outward).mean() / size_m.max()
        return float(-20 * shares[3 - out] + spanwise + bluntness + 0.3 * inboard)

    turn_deg = _best_turn(piece.facets, merit)
    if piece.members:
        first_m, last_m = (middle_m(piece.members[end].facets) for end in (0, -1))
        if turn_of(turn_deg) @ (last_m - first_m) @ outward < 0:
            return _angles_deg(turn_of((180, 0, 0)) @ turn_of(turn_deg))
    return turn_deg


def _hull_turn(facets: Facets, is_front: bool, is_lid: bool = False) -> Turn:
    """Lengthwise, alike on both sides, with its narrow end outward and any hatchway upward."""

    def merit(points: Floats, size_m: Floats) -> float:
        x, y, z = (points[:, :3] / size_m.max()).T
        lopsided = abs(np.sort(y) + np.sort(y)[::-1]).mean()
        taper = np.cov(x, np.hypot(y, z))[0, 1] * (-1 if is_front else 1)
        upright = np.cov(z, abs(y))[0, 1] * (1 if is_lid else -1)
        return float(0.3 * size_m[0] / size_m.max() - lopsided + taper + upright)

    return _best_turn(facets, merit)
