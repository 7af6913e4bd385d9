"""Moving parts and stretching the wing, with what is joined to them."""

from itertools import pairwise

from aircraft.assembly import Placed, named
from aircraft.edits.rotors import main_rotors, scale_rotors
from aircraft.edits.values import Json, assembled
from aircraft.edits.weights import heavier, settle_balance
from components.aero.coefficients import CoefficientTables
from components.base.errors import InputError, suggest
from components.base.math.vectors import ZERO, Vec, norm
from systems.packing.solids import nearest_on_panel

_JOINED_CHORDS = 0.25  # a root this close to a tip carries the same wing on
_SAME_AREA = 0.9  # halves that are written one by one, and wings in tandem
_STACKED_AREA = 0.35  # a sesquiplane's lower wing is about half of its upper


def move_part(data: Json, entity_id: str, by_m: Vec) -> Json:
    """What is joined to it comes too. A mirrored part's twin moves as its reflection."""
    data = settle_balance(data)
    bundle, parts = assembled(data)
    moved = [placed for placed in named(entity_id, parts) if placed.entity.id == entity_id]
    if not moved:
        ids = (entity.id for entity in bundle.entities)
        raise InputError(f"there is no part {entity_id!r}. {suggest(entity_id, ids)}")
    if moved[0].entity.continues:
        raise InputError(f"{entity_id!r} starts at another panel's tip. Move that panel.")
    shifts_m: list[Vec] = []
    for placed in parts:
        if placed.entity.id == entity_id:
            shifts_m.append(by_m._replace(y=-by_m.y) if placed.is_twin else by_m)
        else:
            shifts_m.append(_mean([shifts_m[parent] for parent in placed.part.parents]))
    return shifted(data, parts, shifts_m)


def span_m(data: Json) -> float:
    """Of the main wing, from tip to tip, or of the rotor that lifts it."""
    if lifting := main_rotors(assembled(data)[1]):
        return 2 * lifting[0][1].radius_m
    edges = [
        p.part.place(p.panel.point(end, 0)).y for p in main_wing(data) if p.panel for end in (0, 1)
    ]
    return max(edges) - min(edges)


def scale_span(data: Json, factor: float) -> Json:
    """Stretches the main wing's panels. Their mass grows too, and what sits on them follows."""
    if not factor > 0:
        raise InputError("that span leaves no wing. Give a larger one.")
    if main_rotors(assembled(data)[1]):
        return scale_rotors(data, factor)
    data = settle_balance(data)
    parts = assembled(data)[1]
    runs = _main_runs(data)
    ids = {placed.entity.id for run in runs for placed in run}
    # A panel moves with the tip that it carries on from, even if a hull is what holds it.
    inners = {
        outer.part.index: [inner.part.index] for run in runs for inner, outer in pairwise(run)
    }
    shifts_m: list[Vec] = []

    def carried_m(placed: Placed, parent: Placed) -> Vec:
        shift_m = shifts_m[parent.part.index]
        if parent.panel and parent.entity.id in ids:
            span = nearest_on_panel(placed.part.origin_m, parent.part, parent.panel)[1]
            shift_m += parent.part.axes @ parent.panel.point(span, 0) * (factor - 1)
        return shift_m

    for placed in parts:
        holders = inners.get(placed.part.index, placed.part.parents)
        shifts_m.append(_mean([carried_m(placed, parts[index]) for index in holders]))
    data = shifted(data, parts, shifts_m)
    data["entities"] = [_longer(e, factor) if e["id"] in ids else e for e in data["entities"]]
    if reference := data.get("reference"):
        grown = {
            key: reference[key] * factor for key in ("area_m2", "span_m") if reference.get(key)
        }
        data["reference"] = reference | grown
    return data


def set_span(data: Json, wanted_m: float) -> Json:
    """From tip to tip. A gap between the roots stays as it is."""
    now_m = span_m(data)
    if main_rotors(assembled(data)[1]):
        return scale_span(data, wanted_m / now_m)
    return scale_span(data, 1 + (wanted_m - now_m) / (span_m(scale_span(data, 2)) - now_m))


def main_wing(data: Json) -> list[Placed]:
    """The panels of the largest run from root to tip, and of any as large or stacked."""
    return [placed for run in _main_runs(data) for placed in run]


def _main_runs(data: Json) -> list[list[Placed]]:
    bundle, parts = assembled(data)
    if bundle.has(CoefficientTables):
        raise InputError(f"{bundle.name} flies on coefficient tables, which a span can't change.")
    runs: list[list[Placed]] = []
    for placed in parts:
        if placed.is_level_panel:
            joined = (run for run in runs if _carries_on(placed, run[-1]))
            run = min(joined, key=lambda run: _gap_m(placed, run[-1], 1), default=None)
            if run is None:
                runs.append(run := [])
            run.append(placed)
    if not runs:
        raise InputError(f"{bundle.name} has no wing.")
    areas_m2 = [sum(placed.panel.area_m2() for placed in run if placed.panel) for run in runs]
    most_m2 = max(areas_m2)
    root = runs[areas_m2.index(most_m2)][0]
    return [
        run
        for run, area_m2 in zip(runs, areas_m2)
        if area_m2 >= most_m2 * (_STACKED_AREA if _is_stacked(run[0], root) else _SAME_AREA)
    ]


def _is_stacked(other: Placed, root: Placed) -> bool:
    """It lies above or below, as a biplane's wings do."""
    assert root.panel
    apart_m, chord_m = other.part.origin_m - root.part.origin_m, root.panel.root_chord_m
    return abs(apart_m.x) < chord_m and abs(apart_m.z) > chord_m / 3


def _carries_on(outer: Placed, inner: Placed) -> bool:
    """A short panel's tip is near its twin's root too, but that is nearer to its root."""
    assert inner.panel
    gap_m = _gap_m(outer, inner, 1)
    return gap_m <= _JOINED_CHORDS * inner.panel.tip_chord_m + 1e-9 and (
        gap_m < _gap_m(outer, inner, 0)
    )


def _gap_m(outer: Placed, inner: Placed, end: float) -> float:
    assert inner.panel
    return norm(outer.part.origin_m - inner.part.place(inner.panel.point(end, 0)))


def _mean(vectors: list[Vec]) -> Vec:
    return sum(vectors, ZERO) / max(len(vectors), 1)


def shifted(data: Json, parts: list[Placed], shifts_m: list[Vec]) -> Json:
    positions_m = {
        placed.entity.id: [round(at_m, 9) for at_m in Vec(*placed.entity.position_m) + shift_m]
        for placed, shift_m in zip(parts, shifts_m)
        if not (placed.is_twin or placed.entity.continues) and norm(shift_m) > 1e-12
    }
    entities = [
        entity | {"position_m": positions_m[entity["id"]]}
        if entity["id"] in positions_m
        else entity
        for entity in data["entities"]
    ]
    return data | {"entities": entities}


def _longer(entity: Json, factor: float) -> Json:
    surface = entity["surface"]
    entity = heavier(entity, factor) | {"surface": surface | {"span_m": surface["span_m"] * factor}}
    mass = entity.get("mass") or {}
    if size_m := mass.get("size_m"):
        mass["size_m"] = [size_m[0], size_m[1] * factor, size_m[2]]
    if moments := mass.get("inertia_kg_m2"):
        # The moments about X and Z share the integral of y squared, which is what stretches.
        about_x, about_y, about_z = moments
        gain = max(about_x + about_z - about_y, 0) / 2 * (factor**2 - 1)
        mass["inertia_kg_m2"] = [about_x + gain, about_y, about_z + gain]
    return entity
