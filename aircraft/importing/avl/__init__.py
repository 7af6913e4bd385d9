"""AVL geometry, with the .mass, airfoil and body files beside it."""

import numpy as np

from aircraft.bundle import BUNDLE_FORMAT
from aircraft.importing.avl.geometry import Geometry, Shape, starts_shape
from aircraft.importing.avl.masses import Item, read_masses
from aircraft.importing.avl.surfaces import Surfaces, in_body_m
from aircraft.importing.coordinates import STATIONS, read_profile
from aircraft.importing.panels import add_panels
from aircraft.importing.result import Imported, Json, unused_id
from aircraft.importing.source import Source
from aircraft.importing.weights import add_structure, moments
from components.base.vectors import Vec

_CUBE_LOADING_KG_M3 = 6.0  # mass over wing area to the power 1.5, for a trainer
_MOST_ITEMS = 60
_BODY_STATIONS = [0, 6, 13, 21, 30, 40, 50, 60, 70, 82, 100]


def recognises(source: Source) -> bool:
    has_section = any(line.words[0].upper() in ("SECT", "SECTION") for line in source.lines)
    return has_section and any(map(starts_shape, source.lines))


def read(source: Source) -> Imported:
    warnings: list[str] = []
    geometry = Geometry(source, warnings)
    mass_name = f"{source.path.stem}.mass"
    if mass_path := source.beside(mass_name):
        unit_m, items = read_masses(Source(mass_path))
    else:
        unit_m, items = _guessed_unit_m(geometry, mass_name, warnings), []
    items = items or [_guessed_mass(geometry, unit_m, warnings)]
    cg_m = Vec(*np.average([i.centre_m for i in items], axis=0, weights=[i.kg for i in items]))

    entities: list[Json] = []
    for body in (shape for shape in geometry.shapes if shape.is_body):
        _add_body(entities, body, source, unit_m, warnings)
    add_panels(entities, Surfaces(source, unit_m, warnings).panels(geometry, cg_m))
    _add_masses(entities, items, geometry.span * unit_m, str(source.path), warnings)
    warnings.append("AVL describes no motor or landing gear, so it is a glider until given them.")
    bundle = {
        "format": BUNDLE_FORMAT,
        "name": geometry.title[:120] or source.path.stem[:120],
        "description": "Imported from AVL.",
        "reference": {
            "area_m2": geometry.area * unit_m**2 * (2 if geometry.is_half else 1),
            "span_m": geometry.span * unit_m,
            "chord_m": geometry.chord * unit_m,
        },
        "entities": entities,
    }
    return Imported("aircraft", bundle, warnings)


def _guessed_unit_m(geometry: Geometry, mass_name: str, warnings: list[str]) -> float:
    sizes = ((15, "metres", 1.0), (250, "inches", 0.0254), (np.inf, "millimetres", 1e-3))
    name, unit_m = next((name, unit_m) for most, name, unit_m in sizes if geometry.span < most)
    warnings.append(
        f"There is no {mass_name} beside it, so lengths are guessed to be in {name}, for a span "
        f"of {geometry.span * unit_m:.3g} m. If not, make that file with a line such as "
        "'Lunit = 0.3048 m'."
    )
    return unit_m


def _guessed_mass(geometry: Geometry, unit_m: float, warnings: list[str]) -> Item:
    kg = _CUBE_LOADING_KG_M3 * (geometry.area * unit_m**2) ** 1.5
    noses = [shape.place(s.nose) for shape in geometry.shapes for s in shape.sections]
    length, _, height = np.ptp(noses, axis=0) + geometry.chord
    spreads_m2 = (np.array([0.22 * length, 0.13 * geometry.span, 0.1 * height]) * unit_m) ** 2
    warnings.append(
        f"No masses are given, so it is guessed to weigh {kg:.3g} kg, with a usual inertia, and to "
        "balance at Xref. Set 'balance' in the bundle."
    )
    centre_m = np.array(in_body_m(geometry.centre, unit_m))
    return Item("", kg, centre_m, np.diag(kg * (spreads_m2.sum() - spreads_m2)))


def _add_body(
    entities: list[Json], body: Shape, source: Source, unit_m: float, warnings: list[str]
) -> None:
    """AVL's bodies are round, with the side view that their file gives."""
    if not (path := source.beside(body.file or "")):
        warnings.append(f"The body {body.name!r} is dropped: {body.file!r} is not found.")
        return
    outline = Source(path)
    upper, lower, (nose_x, nose_z), length = read_profile(outline, outline.lines)
    depth = max(float((upper - lower).max()), 1e-3)
    middle = float((upper + lower)[(upper - lower).argmax()]) / 2
    loft = [
        {"at": STATIONS[index], "width": size, "height": size, "drop": np.clip(drop, -1, 1)}
        for index in _BODY_STATIONS
        for size, drop in [
            (
                max((upper - lower)[index] / depth, 0.01),
                (middle - (upper + lower)[index] / 2) / depth,
            )
        ]
    ]
    centre_m = in_body_m(
        body.place(Vec(nose_x + length / 2, 0.0, nose_z + middle * length)), unit_m
    )
    size_m = np.abs(body.scale) * (1, depth, depth) * length * unit_m
    sides_m = [
        centre_m.y,
        *([] if body.twin_y is None else [2 * body.twin_y * unit_m - centre_m.y]),
    ]
    for y_m in sides_m:
        hull = {"size_m": size_m, "loft": loft}
        entities.append(
            {
                "id": unused_id(body.name, entities),
                "position_m": centre_m._replace(y=y_m),
                "hull": hull,
            }
        )


def _add_masses(
    entities: list[Json], items: list[Item], span_m: float, source: str, warnings: list[str]
) -> None:
    """Weights along the fuselage stay parts, which can be moved. The rest is the structure."""
    weights = [
        item
        for item in items
        if item.kg > 0 and not item.inertia_kg_m2.any() and abs(item.centre_m[1]) < 0.05 * span_m
    ][:_MOST_ITEMS]
    if sum(item.kg for item in items) - sum(item.kg for item in weights) < 1e-6:
        weights = []
    rest = [item for item in items if not any(item is weight for weight in weights)]
    add_structure(entities, np.sum([moments(*item[1:]) for item in rest], axis=0), source, warnings)
    holder = entities[0]["id"]
    for name, kg, centre_m, _ in weights:
        mass = {"kg": kg, "size_m": [0.003 * span_m] * 3}
        entities.append(
            {
                "id": unused_id(name or "weight", entities),
                "parent": holder,
                "position_m": centre_m,
                "mass": mass,
            }
        )
    if len(rest) > 1:
        warnings.append(
            f"{len(rest)} of the masses are shared between the surfaces and 'structure', with the "
            "same total, centre and inertia."
        )
