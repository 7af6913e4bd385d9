"""Gives a design's hinges to the sticks, and cuts those that it needs in order to be flown."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from aircraft.importing.airframe.panels import LoosePanel, hinge_point
from aircraft.importing.airframe.roles import (
    ALL_MOVING_TRAVEL_DEG,
    FLAP,
    STICKS,
    TRAVEL_DEG,
    channels_named,
)
from aircraft.importing.design.model import Flap
from aircraft.importing.design.surfaces import Piece, Side
from aircraft.importing.result import Json, listed
from components.base.math.vectors import Vec

_AILERON, _ELEVON = (0.5, 0.95), (0.35, 0.95)  # of the half span
_USUAL_CHORDS = {"wing": 0.25, "tail": 0.3, "v-tail": 0.35, "fin": 0.4}
_DROOP = 0.5  # of the travel, for flaps on a surface that also steers
_SHORTEST = 0.03  # of a panel
_MOST_ON_A_PANEL = 8
_NARROW = 0.25  # of the largest of its kind: such a one is a strut or a strake


def with_controls(sides: list[Side], cg_m: Vec, warnings: list[str]) -> list[LoosePanel]:
    has_tail = any(side.place.endswith("tail") for side in sides)
    for side in sides:
        side.flaps = [replace(f, channels=_channels(f, side, has_tail)) for f in side.flaps]
    before = {id(side): len(side.flaps) for side in sides}
    _add_roll(sides, has_tail)
    _add_pitch(sides, has_tail)
    _add_yaw(sides, cg_m)
    own = [_described(f, side) for side in sides for f in side.flaps[: before[id(side)]]]
    cut = [_described(f, side) for side in sides for f in side.flaps[before[id(side)] :]]
    if own:
        warnings.append(f"Controls go to channels by their names and places: {listed(own)}.")
    if cut:
        warnings.append(f"So that it can be flown, controls are guessed: {listed(cut)}.")
    if any(not flap.chords for side in sides for flap in side.flaps):
        usual = ", ".join(f"{share:.0%} on a {place}" for place, share in _USUAL_CHORDS.items())
        warnings.append(f"Where no hinge is given, the chord that moves is guessed: {usual}.")
    if own or cut:
        warnings.append(
            f"Travel is guessed as {TRAVEL_DEG:g}°, or {ALL_MOVING_TRAVEL_DEG:g}° if all-moving."
        )
    if idle := [stick for stick in STICKS if not _is_worked(sides, stick)]:
        warnings.append(f"No control works {' or '.join(idle)}. One can be added in the hangar.")
    return [_hinged(piece, side, cg_m) for side in sides for piece in side.pieces]


def _described(flap: Flap, side: Side) -> str:
    return f"{flap.name[:20]} on {side.wing.name[:16]} ({' and '.join(flap.channels)})"


def _channels(flap: Flap, side: Side, has_tail: bool) -> tuple[str, ...]:
    named = channels_named(flap.name) or flap.channels
    if named == ("airbrake",):
        return named
    if side.place == "fin":
        return ("yaw",)
    if side.place == "v-tail":
        return named if named == ("roll",) else ("pitch", "yaw")
    if side.place == "tail":
        return named if "roll" in named else ("pitch",)
    if named or FLAP.search(flap.name.lower()):
        return named or ("flaps",)
    # On a swept flying wing, a hinge near the root is too close to the balance to pitch it.
    return ("flaps",) if has_tail or flap.span[1] < 0.4 else ("pitch",)


def _is_worked(sides: list[Side], channel: str) -> bool:
    return any(channel in flap.channels for side in sides for flap in side.flaps)


def _largest(sides: list[Side], *places: str) -> list[Side]:
    found = [side for side in sides if side.place in places]
    return [side for side in found if side.area_m2 > _NARROW * max(s.area_m2 for s in found)]


def _out_m(side: Side, station: float) -> float:
    return abs(float(np.interp(station, side.wing.stations, side.wing.noses[:, 1])))


def _add_roll(sides: list[Side], has_tail: bool) -> None:
    """To the hinges of the outer wing, or else to new ones there."""
    wings = [side for side in sides if side.place == "wing"]
    if not wings or _is_worked(sides, "roll"):
        return
    tip_m = max(float(np.abs(side.wing.noses[:, 1]).max()) for side in wings)
    for side in wings:
        for index, flap in enumerate(side.flaps):
            inner_m, outer_m = sorted(_out_m(side, end) for end in flap.span)
            if outer_m > 0.7 * tip_m and flap.channels in (("flaps",), ("pitch",)):
                is_aileron = flap.channels == ("flaps",) and inner_m > 0.3 * tip_m
                kept = () if is_aileron and not FLAP.search(flap.name.lower()) else flap.channels
                side.flaps[index] = replace(flap, channels=(*kept, "roll"))
    if _is_worked(sides, "roll"):
        return
    low, high = _AILERON if has_tail else _ELEVON
    stations = np.linspace(0, 1, 201)
    for side in wings:
        outs = np.array([_out_m(side, station) / (tip_m or 1) for station in stations])
        is_free = (low - 1e-9 <= outs) & (outs <= high + 1e-9)
        for flap in side.flaps:
            is_free &= stations >= flap.span[1]
        if is_free.sum() > 10 and side.area_m2 > 0.1 * max(each.area_m2 for each in wings):
            span = (float(stations[is_free][0]), float(stations[is_free][-1]))
            name, channels = ("aileron", ("roll",)) if has_tail else ("elevon", ("pitch", "roll"))
            side.flaps.append(Flap(name, span, None, channels))


def _add_pitch(sides: list[Side], has_tail: bool) -> None:
    if _is_worked(sides, "pitch"):
        return
    if has_tail:
        tails = _largest(sides, "tail", "v-tail")
        for side in tails:
            is_v = side.place == "v-tail" and not _largest(sides, "fin")
            name, channels = ("ruddervator", ("pitch", "yaw")) if is_v else ("elevator", ("pitch",))
            _cut(side, tails, Flap(name, (0, 1), None, channels))
        return
    for side in sides:
        side.flaps = [
            replace(flap, channels=(*flap.channels, "pitch")) if "roll" in flap.channels else flap
            for flap in side.flaps
        ]


def _add_yaw(sides: list[Side], cg_m: Vec) -> None:
    if _is_worked(sides, "yaw"):
        return
    behind = [side for side in sides if side.wing.tails[:, 0].max() < cg_m.x]
    able = _largest(behind, "fin", "v-tail")
    for side in able:
        if side.place == "fin":
            _cut(side, able, Flap("rudder", (0, 1), None, ("yaw",)))
        else:
            side.flaps = [replace(f, channels=(*f.channels, "yaw")) for f in side.flaps]


def _cut(side: Side, fellows: list[Side], flap: Flap) -> None:
    """One that is drawn as a surface of its own, hard behind another, moves as a whole."""
    if side.flaps:
        side.flaps = [replace(f, channels=(*f.channels, *flap.channels)) for f in side.flaps]
    elif any(_follows(side, other) for other in fellows):
        side.flaps.append(replace(flap, chords=(1.0, 1.0)))
    elif not any(_follows(other, side) for other in fellows):
        side.flaps.append(flap)


def _follows(side: Side, other: Side) -> bool:
    gaps_m = np.linalg.norm(side.wing.noses[:, None] - other.wing.tails, axis=2)
    is_behind = side.wing.points[:, 0].mean() < other.wing.tails[:, 0].mean()
    return bool(is_behind and gaps_m.min() < 0.1 * other.wing.chords.max())


def _hinged(piece: Piece, side: Side, cg_m: Vec) -> LoosePanel:
    panel, (start, stop) = piece.stretch.panel, piece.span
    controls: list[Json] = []
    spoilers: list[Json] = []
    line, reached = [], 0.0
    for flap in sorted(side.flaps, key=lambda flap: flap.span):
        low, high = (_snapped((end - start) / (stop - start)) for end in flap.span)
        is_spoiler = "spoil" in flap.name.lower()
        low = low if is_spoiler else max(low, reached)
        if high - low < _SHORTEST or len(controls) + len(spoilers) == _MOST_ON_A_PANEL:
            continue
        ends = start + np.array([low, high]) * (stop - start)
        given = flap.chords or [_USUAL_CHORDS[side.place]] * 2
        chords = np.interp(ends, flap.span, given).clip(0.02, 1).tolist()
        chord, span = sum(chords) / 2, None if (low, high) == (0, 1) else (low, high)
        if is_spoiler:
            spoilers.append({"span": (low, high), "chord": min(chord, 0.5)})
        elif mix := _mix(flap, piece, side, cg_m):
            travel_deg = ALL_MOVING_TRAVEL_DEG if chord == 1 else TRAVEL_DEG
            controls.append({"mix": mix, "span": span, "chord": chord, "travel_deg": travel_deg})
            line, reached = list(zip((low, high), chords)), high
    if any(inner["span"][1] > outer["span"][0] for inner, outer in pairwise(spoilers)):
        spoilers = spoilers[:1]
    surface = panel.surface | {"controls": controls or None, "spoilers": spoilers or None}
    if len(controls) == 1 and abs(line[0][1] - line[1][1]) > 0.02:
        hinge = [hinge_point(surface, span, 1 - chord) for span, chord in line]
        # It is given in root chords, which a pointed root can't do.
        surface["hinge"] = hinge if np.abs(hinge).max() < 100 else None
    return replace(panel, surface=surface)


def _snapped(span: float) -> float:
    return 0.0 if span < _SHORTEST else 1.0 if span > 1 - _SHORTEST else round(span, 4)


def _mix(flap: Flap, piece: Piece, side: Side, cg_m: Vec) -> dict[str, float]:
    """A positive gain pushes toward the side that lifts, and each stick needs its own moment."""
    lifting, arm_m = piece.stretch.panel.lifting, piece.stretch.middle_m - cg_m
    # An elevon works through its section's moment, wherever it is, and so does a winglet's rudder.
    lead_m = 0.0 if side.place != "wing" else 0.5 * side.wing.chords.max()  # as a tandem's has
    ahead = 1.0 if side.wing.points[:, 0].mean() > cg_m.x + lead_m else -1.0
    effects = {
        "roll": lifting.z * math.copysign(1, arm_m.y),
        "pitch": -lifting.z * ahead,
        "yaw": lifting.y * ahead,
        "flaps": -lifting.z,
        "airbrake": -lifting.z or 1.0,
    }
    steers = any(stick in flap.channels for stick in STICKS)
    sizes = {name: _DROOP if steers and name not in STICKS else 1.0 for name in flap.channels}
    least = 0.1 if side.place == "v-tail" else 0.4  # so that a wing's control stops at its winglet
    return {
        channel: math.copysign(size, effects[channel])
        for channel, size in sizes.items()
        if abs(effects[channel]) > least
    }
