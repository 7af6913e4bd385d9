"""AVL geometry, with the .mass, airfoil and body files beside it."""

import numpy as np

from aircraft.assembly import MOST_PANELS
from aircraft.bundle import BUNDLE_FORMAT
from aircraft.importing.airframe.folder import Folder
from aircraft.importing.airframe.lengths import likely_unit
from aircraft.importing.airframe.panels import add_panels
from aircraft.importing.airframe.roles import Stretch
from aircraft.importing.airframe.weights import (
    CUBE_LOADING_KG_M3,
    CUBE_LOADINGS_KG_M3,
    Item,
    add_masses,
    balance_m,
)
from aircraft.importing.avl.airfoils import Airfoils
from aircraft.importing.avl.controls import with_controls
from aircraft.importing.avl.geometry import Geometry, Shape, in_body_m, is_geometry
from aircraft.importing.avl.masses import Masses, find_masses, is_mass_file
from aircraft.importing.avl.surfaces import Surfaces
from aircraft.importing.avl.units import read_units
from aircraft.importing.coordinates import STATIONS, read_profile
from aircraft.importing.result import Imported, Json, unused_id
from aircraft.importing.source import Source
from components.base.math.vectors import Vec, norm

_BODY_STATIONS = [0, 6, 13, 21, 30, 40, 50, 60, 70, 82, 100]


def recognises(source: Source) -> bool:
    return is_geometry(source) or is_mass_file(source)


def read_all(sources: list[Source]) -> Imported:
    """A geometry, with or without its masses, in either order."""
    source, *given = sorted(sources, key=lambda source: not is_geometry(source))
    if not is_geometry(source):
        raise source.error("holds AVL's masses, but no shape. Give its .avl file with it.")
    if len(given) > 1 or any(map(is_geometry, given)):
        raise given[-1].error("is one too many. Give one .avl file, and at most one .mass file.")
    warnings: list[str] = []
    geometry, folder = Geometry(source, warnings), Folder(source.path, warnings)
    if not given and (mass_path := find_masses(source.path, folder, warnings)):
        given = [Source(mass_path)]
    unit_m, items = _unit_and_items(geometry, source, given[0] if given else None, warnings)
    stretches = Surfaces(Airfoils(source, folder, warnings), unit_m, warnings).stretches(geometry)
    if not stretches:
        raise source.error("has no surface with any span. Check its sections, and its Lunit.")
    if len(stretches) > MOST_PANELS:
        raise source.error(
            f"makes {len(stretches)} panels, counting both sides, and the limit is {MOST_PANELS} "
            "surfaces. Remove some of its sections."
        )
    reference, area_m2 = _reference(geometry, stretches, unit_m, warnings)
    if items:
        _check_masses(items, stretches, area_m2, warnings)
    else:
        items = [_guessed_mass(geometry, area_m2, unit_m, warnings)]

    entities: list[Json] = []
    for body in (shape for shape in geometry.shapes if shape.is_body):
        _add_body(entities, body, geometry.is_half, folder, unit_m, warnings)
    add_panels(entities, with_controls(stretches, balance_m(items), warnings))
    shared = add_masses(entities, items, _span(geometry) * unit_m, str(source.path), warnings)
    if shared > 1:
        warnings.append(
            f"{shared} of the masses are shared between the surfaces and 'structure', with the "
            "same total, centre and inertia."
        )
    warnings.append(
        "The counts and spacings of vortices are dropped: panels have their own strips."
    )
    warnings.append("AVL describes no motor or landing gear, so it is a glider until given them.")
    bundle = {
        "format": BUNDLE_FORMAT,
        "name": geometry.title[:120] or source.path.stem[:120],
        "description": "Imported from AVL.",
        "reference": reference,
        "entities": entities,
    }
    return Imported("aircraft", bundle, warnings)


def _span(geometry: Geometry) -> float:
    """In the file's unit. It is measured, since Bref may be any number."""
    noses = [
        (shape.place(s.nose), shape.twin_y) for shape in geometry.shapes for s in shape.sections
    ]
    rights = [nose.y for nose, _ in noses]
    rights += [2 * twin_y - nose.y for nose, twin_y in noses if twin_y is not None]
    rights += [-y for y in rights] if geometry.is_half else []
    return float(max(np.ptp(rights), np.ptp([nose.z for nose, _ in noses])))


def _unit_and_items(
    geometry: Geometry, source: Source, given: Source | None, warnings: list[str]
) -> tuple[float, list[Item]]:
    if not given:
        return _guessed_unit_m(geometry, f"There is no {source.path.stem}.mass", warnings), []
    masses = Masses(given, warnings)
    unit_m, unit_kg = read_units(given, masses.settings, masses.has_items, warnings)
    unit_m = unit_m or _guessed_unit_m(geometry, f"{given.path.name} has no Lunit", warnings)
    items = masses.items(unit_m, unit_kg, _span(geometry) * unit_m)
    if items:
        apart_m = norm(balance_m(items) - in_body_m(geometry.centre, unit_m))
        if apart_m > 1e-3:
            warnings.append(
                f"Xref, Yref and Zref are dropped: the masses balance {apart_m * 1000:,.0f} mm "
                "from there."
            )
    return unit_m, items


def _guessed_unit_m(geometry: Geometry, cause: str, warnings: list[str]) -> float:
    span = _span(geometry)
    name, unit_m = likely_unit(span)
    warnings.append(
        f"{cause}, so lengths are guessed to be in {name}, for a span of {span * unit_m:.3g} m. "
        "If not, give that file a line such as 'Lunit = 0.3048 m'."
    )
    return unit_m


def _reference(
    geometry: Geometry, stretches: list[Stretch], unit_m: float, warnings: list[str]
) -> tuple[Json | None, float]:
    """And the wing's area. Sref is that of both sides, even where the file has only one."""
    level = [stretch for stretch in stretches if stretch.tilt < 0.9] or stretches
    drawn_m2, area_m2 = sum(stretch.area_m2 for stretch in level), geometry.area * unit_m**2
    if min(geometry.area, geometry.chord, geometry.span) <= 0:
        warnings.append("Sref, Cref and Bref are not all above 0, so the main wing's are used.")
        return None, drawn_m2
    fits = 0.52 < area_m2 / drawn_m2 < 1.5
    if not fits:
        warnings.append(
            f"Sref is {area_m2:.3g} m², but the wings and tail have {drawn_m2:.3g} m². It scales "
            "only the coefficients that are reported. If it is wrong, correct 'reference'."
        )
    sizes_m = {"span_m": geometry.span * unit_m, "chord_m": geometry.chord * unit_m}
    return {"area_m2": area_m2} | sizes_m, area_m2 if fits else drawn_m2


def _check_masses(
    items: list[Item], stretches: list[Stretch], area_m2: float, warnings: list[str]
) -> None:
    """A wrong unit, or another aircraft's file, shows in the wing loading or in the balance."""
    kg, low, high = sum(item.kg for item in items), *CUBE_LOADINGS_KG_M3
    ends_m = [s.middle_m.x + side * s.chord_m for s in stretches for side in (-1, 1)]
    cure = "Check Lunit and Munit, and that the .mass file is this aircraft's."
    if not low < kg / area_m2**1.5 < high:
        warnings.append(f"{kg:.3g} kg is unlikely for a wing of {area_m2:.3g} m². {cure}")
    if not min(ends_m) < balance_m(items).x < max(ends_m):
        warnings.append(f"It balances well clear of all its surfaces. {cure}")


def _guessed_mass(geometry: Geometry, area_m2: float, unit_m: float, warnings: list[str]) -> Item:
    kg, span = CUBE_LOADING_KG_M3 * area_m2**1.5, _span(geometry)
    noses = [shape.place(s.nose) for shape in geometry.shapes for s in shape.sections]
    length, _, height = np.ptp(noses, axis=0) + area_m2 / unit_m**2 / span
    spreads_m2 = (np.array([0.22 * length, 0.13 * span, 0.1 * height]) * unit_m) ** 2
    warnings.append(
        f"No masses are given, so it is guessed to weigh {float(f'{kg:.3g}'):,g} kg, with a usual "
        "inertia, and to balance at Xref. Set 'balance' in the bundle."
    )
    centre_m = np.array(in_body_m(geometry.centre, unit_m))
    return Item("", kg, centre_m, np.diag(kg * (spreads_m2.sum() - spreads_m2)))


def _add_body(
    entities: list[Json],
    body: Shape,
    is_half: bool,
    folder: Folder,
    unit_m: float,
    warnings: list[str],
) -> None:
    """AVL's bodies are round, with the side view that their file gives."""
    if not (path := folder.find(body.file or "")):
        cause = f"{body.file!r} is not found in the folder or below" if body.file else "no BFILE"
        warnings.append(f"The body {body.name!r} is dropped: {cause}.")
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
    sides_m += [-y_m for y_m in sides_m] if is_half else []
    for y_m in dict.fromkeys(round(y_m, 9) for y_m in sides_m):
        hull = {"size_m": size_m, "loft": loft}
        entities.append(
            {
                "id": unused_id(body.name, entities),
                "position_m": centre_m._replace(y=y_m),
                "hull": hull,
            }
        )
