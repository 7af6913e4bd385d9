"""Dragging a panel's corners, as when it is traced from a plan. Masses stay as they are.

A drag is in the aircraft's axes, and lies square to `sight`, the way that the view looks. Parts are
given by their places in the assembly, so either twin can be dragged.
"""

import math
from collections.abc import Collection
from typing import Literal

from aircraft.assembly import Placed
from aircraft.edits.geometry import shifted
from aircraft.edits.parts import free_id
from aircraft.edits.values import Json, assembled, entity_of, with_entity
from components.aero.surface import MOST_SWEEP_DEG, Panel, Surface
from components.base.math.scalars import clamp
from components.base.math.vectors import FORWARD, ZERO, Vec, across, dot, norm, transpose, unit
from systems.packing.solids import nearest_on_panel

type End = Literal[0, 1]
"""Root or tip; leading or trailing edge."""

LEAST_M = 0.002
"""A drag leaves no span, root chord or length shorter than this."""
_SEEN = 0.3  # of a length: any less, and a pixel would stand for too much of it
_DIGITS = 5


def is_seen(way: Vec, sight: Vec) -> bool:
    return norm(across(way, sight)) > _SEEN


def is_seen_beside(way: Vec, length: Vec, sight: Vec) -> bool:
    """It can be told from `length` on the screen."""
    return is_seen(_square_to(way, length, sight), sight)


def split_m(by_m: Vec, way: Vec, length: Vec, sight: Vec) -> tuple[float, float]:
    """How far to go along each of the two, to keep up with that drag. `length` must be seen."""
    seen, square = across(length, sight), across(_square_to(way, length, sight), sight)
    aside_m = dot(by_m, square) / dot(square, square) if norm(square) > _SEEN else 0.0
    return aside_m, dot(by_m - way * aside_m, seen) / dot(seen, seen)


def _square_to(way: Vec, length: Vec, sight: Vec) -> Vec:
    return across(way, unit(across(length, sight)))


def inner_panel(placed: Placed, parts: list[Placed]) -> Placed | None:
    """The one that it continues."""
    inner = [p for p in parts if placed.entity.continues in (p.entity.id, p.part.name)]
    return min(inner, key=lambda other: other.side != placed.side, default=None)


def drag_corner(data: Json, index: int, span: End, chord: End, by_m: Vec, sight: Vec) -> Json:
    """The other corners stay where they are. What continues it or sits on it follows."""
    parts = assembled(data)[1]
    placed, inner = parts[index], inner_panel(parts[index], parts)
    assert placed.panel
    if span or not inner or (chord and not _is_flush(placed, inner)):
        data = _with_corner(data, placed, span, chord, by_m, sight)
        return _carried(_kept_flush(data, parts), parts, {placed.entity.id})
    # Its root is the other's tip. So that is dragged, and its own tip is put back.
    data = _kept_flush(_with_corner(data, inner, 1, chord, by_m, sight), parts)
    moved = assembled(data)[1][index]
    back_m = across(corner_m(placed, 1, 0) - corner_m(moved, 1, 0), sight)
    data = _with_corner(data, moved, 1, 0, back_m, sight)
    data = _with_surface(data, placed, tip_chord_m=placed.panel.tip_chord_m)
    return _carried(data, parts, {placed.entity.id, inner.entity.id})


def corner_m(placed: Placed, span: float, chord: float) -> Vec:
    assert placed.panel
    return placed.part.place(placed.panel.point(span, chord))


def drag_outline(data: Json, index: int, corner: int, by_m: Vec, sight: Vec) -> Json:
    """One corner of a traced `outline`. Those on the root stay on it, and the tip stays square."""
    parts = assembled(data)[1]
    placed, panel, surface = parts[index], parts[index].panel, parts[index].entity.get(Surface)
    assert panel
    assert surface
    assert surface.outline
    out_m, aft_m = _out_and_aft_m(placed, by_m, sight)
    points = [list(point) for point in surface.outline]
    points[corner][1] += aft_m / panel.root_chord_m
    span_m, out = panel.span_m, points[corner][0]
    if out == 1:
        within_m = max(each for each, _ in points if each < 1) * panel.span_m
        span_m = max(span_m + out_m, within_m + LEAST_M)
    elif out > 0:
        points[corner][0] = clamp(out + out_m / span_m, 0.001, 0.999)
    shrink = panel.span_m / span_m
    outline = [_rounded(1 if out == 1 else out * shrink, aft) for out, aft in points]
    hinge = {"hinge": [_rounded(o * shrink, a) for o, a in surface.hinge]} if surface.hinge else {}
    data = _with_surface(data, placed, span_m=span_m, outline=outline, **hinge)
    return _carried(data, parts, {placed.entity.id})


def add_tip_panel(data: Json, index: int) -> Json:
    """One more, last in the list, that carries on from its tip, as for a crank."""
    placed = assembled(data)[1][index]
    assert placed.panel
    panel, written = placed.panel, entity_of(data, placed.entity.id)
    span_m = round(panel.span_m / 4, 3) or panel.span_m
    like = {k: v for k, v in written["surface"].items() if k in ("sweep_deg", "dihedral_deg")}
    added = {
        "id": free_id(data, f"{placed.entity.id[:100]}-tip"),
        "surface": {"continues": placed.entity.id, "span_m": span_m, **like},
        "mass": {"kg": placed.entity.mass_kg * span_m * panel.tip_chord_m / panel.area_m2()},
    } | {key: written[key] for key in ("paint",) if key in written}
    return data | {"entities": [*data["entities"], added]}


def _out_and_aft_m(placed: Placed, by_m: Vec, sight: Vec) -> tuple[float, float]:
    assert placed.panel
    outward, aft = placed.part.axes @ placed.panel.outward, placed.part.axes @ -FORWARD
    return split_m(by_m, outward, aft, sight)


def _with_corner(data: Json, placed: Placed, span: End, chord: End, by_m: Vec, sight: Vec) -> Json:
    assert placed.panel
    panel, axes, sign = placed.panel, placed.part.axes, 1 if span else -1
    is_origin = not (span or chord)
    if is_origin:
        data, by_m = _with_origin(data, placed, by_m)
    if not is_seen(axes @ FORWARD, sight):  # from the front, which shows the dihedral
        tip_m = panel.outward * panel.span_m + transpose(axes) @ by_m * sign
        span_m = max(math.hypot(tip_m.y, tip_m.z), LEAST_M)
        return _with_surface(
            data,
            placed,
            span_m=span_m,
            dihedral_deg=round(math.degrees(math.atan2(-tip_m.z, tip_m.y)), 2),
            **({} if panel.ribs_m else {"sweep_deg": _sweep_deg(panel.setback_m(1), span_m)}),
        )
    out_m, aft_m = _out_and_aft_m(placed, by_m, sight)
    span_m = max(panel.span_m + sign * out_m * (span or is_origin), LEAST_M)
    setback_m = panel.setback_m(1) + sign * aft_m * (not chord)
    chords_m = [panel.root_chord_m, panel.tip_chord_m]
    grown_m = (aft_m if chord else -aft_m) / math.cos(panel.incidence_rad(span))
    if chord or chords_m[span] + grown_m > LEAST_M:  # or it has passed the other, which follows
        chords_m[span] = max(chords_m[span] + grown_m, 0.0 if span else LEAST_M)
    values: Json = {"span_m": span_m, "sweep_deg": _sweep_deg(setback_m, span_m)}
    values |= {"tip_chord_m": chords_m[1]} | ({} if span else {"root_chord_m": chords_m[0]})
    if panel.hinge_m:
        values["hinge"] = [
            _rounded(out, _hinge_m(panel, out, old_m, setback_m, chords_m) / chords_m[0])
            for out, old_m in panel.hinge_m
        ]
    return _with_surface(data, placed, **values)


def _with_origin(data: Json, placed: Placed, by_m: Vec) -> tuple[Json, Vec]:
    """With how far it went, since a pair's roots stop at the centreline."""
    side, (x_m, y_m, z_m) = -1 if placed.is_twin else 1, placed.entity.position_m
    if placed.side and y_m >= 0:
        by_m = by_m._replace(y=side * max(side * by_m.y, -y_m))
    position_m = _rounded(x_m + by_m.x, y_m + side * by_m.y, z_m + by_m.z)
    return with_entity(data, entity_of(data, placed.entity.id) | {"position_m": position_m}), by_m


def _hinge_m(
    old: Panel, out: float, aft_m: float, setback_m: float, chords_m: list[float]
) -> float:
    """At the same share of the chord as it was."""
    share = (aft_m - old.setback_m(out)) / max(old.chord_m(out), LEAST_M)
    return setback_m * out + share * max(chords_m[0] + (chords_m[1] - chords_m[0]) * out, LEAST_M)


def _sweep_deg(setback_m: float, span_m: float) -> float:
    sweep_deg = math.degrees(math.atan2(setback_m, span_m))
    return round(clamp(sweep_deg, -MOST_SWEEP_DEG, MOST_SWEEP_DEG), 3)


def _rounded(*values: float) -> list[float]:
    return [round(value, _DIGITS) + 0 for value in values]


def _with_surface(data: Json, placed: Placed, **values: object) -> Json:
    """A default is left unwritten."""
    entity = entity_of(data, placed.entity.id)
    changes = {
        key: round(value, _DIGITS) if isinstance(value, float) else value
        for key, value in values.items()
        if value or key in entity["surface"] or not key.endswith("_deg")
    }
    return with_entity(data, entity | {"surface": entity["surface"] | changes})


def _is_flush(outer: Placed, inner: Placed) -> bool:
    assert outer.panel
    assert inner.panel
    return abs(outer.panel.root_chord_m - inner.panel.tip_chord_m) < LEAST_M / 2


def _kept_flush(data: Json, before: list[Placed]) -> Json:
    """A root chord that is written out, and matched the tip that it continues, still does."""
    after = assembled(data)[1]
    for placed in before:
        surface, inner = placed.entity.get(Surface), inner_panel(placed, before)
        if surface and surface.root_chord_m and inner and _is_flush(placed, inner):
            old, new = inner.panel, after[inner.part.index].panel
            if old and new and old.tip_chord_m != new.tip_chord_m:
                data = _with_surface(data, placed, root_chord_m=max(new.tip_chord_m, LEAST_M))
    return data


def _carried(data: Json, before: list[Placed], dragged: Collection[str]) -> Json:
    """What sits on a panel keeps its share of the span and of the chord."""
    now = {placed.part.name: placed for placed in assembled(data)[1]}
    shifts_m: list[Vec] = []

    def carried_m(placed: Placed, parent: Placed) -> Vec:
        shift_m = shifts_m[parent.part.index]
        if panel := parent.panel:
            seat_m, span = nearest_on_panel(placed.part.origin_m, parent.part, panel)
            chord = norm(seat_m - corner_m(parent, span, 0)) / max(panel.chord_m(span), 1e-9)
            shift_m += corner_m(now[parent.part.name], span, chord) - seat_m
        return shift_m

    for placed in before:
        parents = [] if placed.entity.id in dragged else placed.part.parents
        if inner := inner_panel(placed, before):
            shifts_m.append(shifts_m[inner.part.index])
        else:
            moves_m = [carried_m(placed, before[index]) for index in parents]
            mean_m = sum(moves_m, ZERO) / max(len(moves_m), 1)
            shifts_m.append(Vec(*_rounded(*mean_m)))
    return shifted(data, before, shifts_m)
