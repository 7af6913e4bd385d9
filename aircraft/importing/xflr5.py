"""A plane or a wing in the XML of XFLR5, or of flow5, which grew out of it.

Neither program's manual gives the format. The meanings are those of their own readers.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from aircraft.importing.airframe.roles import FLAP, channels_named
from aircraft.importing.design.converter import convert
from aircraft.importing.design.filling import body_skin, wing_volume
from aircraft.importing.design.model import (
    MOST_PARTS,
    MOST_SECTIONS,
    Body,
    Design,
    Flap,
    Weight,
    Wing,
    reflection,
    transform,
)
from aircraft.importing.result import Imported
from aircraft.importing.source import Source
from aircraft.importing.xml_tree import Element, read_tree, root_tag
from components.base.tables import Floats

_PROGRAMS = {"explane": "XFLR5", "xflplane": "flow5", "xflwing": "flow5"}
_DEFLECTED = re.compile(r"\d\s*(?:°|deg)|[\s_]f?[-+]\d+(?:\.\d+)?$", re.I)
_SPLINE_SAMPLES = 41


def recognises(source: Source) -> bool:
    return root_tag(source) in _PROGRAMS


def read(source: Source, unit_m: float | None = None) -> Imported:
    root = read_tree(source)
    warnings: list[str] = []
    if root.every("polar") or root.every("*/polar_type"):
        raise source.error(
            "sets up an analysis, and holds no aircraft. Choose the plane, export it to an XML "
            "file, and import that."
        )
    plane, *others = root.every("plane") or [root]
    if others:
        warnings.append(f"It holds {len(others) + 1} planes, and only the first is read.")
    unit_kg = _unit(root, "mass_unit_to_kg", "kg_to_mass_unit") or 1.0
    unit_m = unit_m or _unit(root, "length_unit_to_meter", "meter_to_length_unit")
    if not unit_m:
        warnings.append("It gives no unit of length, so as in its own program that is the metre.")
    wings, bodies = plane.every("wing"), plane.every("body")
    if len(wings) + len(bodies) + len(list(plane.descendants("point_mass"))) > MOST_PARTS:
        raise source.error(f"has more than {MOST_PARTS} wings, bodies and masses, the limit.")
    design = Design(_PROGRAMS[root.tag], plane.words("name"), plane.words("description"))
    design.weights += _point_masses(plane, np.zeros(3), unit_kg)
    # flow5 gives inertias in a unit of their own.
    unit_kg_m2 = _unit(root, "inertia_unit_to_kgm2", "kgm2_to_inertia_unit") or 1.0
    for wing in wings:
        sides = list(_sides(wing, warnings))
        design.wings += sides
        design.weights += _wing_masses(wing, sides, unit_kg, unit_kg_m2 / (unit_m or 1) ** 2)
    for element in bodies if plane.flag("has_body", True) else ():
        design.weights += _point_masses(element, element.first("position").point(), unit_kg)
        if body := _body(element, warnings):
            design.bodies.append(body)
            design.weights.append(body_skin(body).with_mass(_volume_kg(element)))
    if any(wing.flaps for wing in design.wings):
        warnings.append(
            "The file holds no hinges, but its airfoils' names show where there are flaps."
        )
    return convert(design, unit_m or 1.0, source, warnings)


def _unit(root: Element, *tags: str) -> float | None:
    """flow5 7.50 turned the tags' names round, and kept their meaning."""
    for tag in (tag for tag in tags if root.words(f"units/{tag}")):
        if not 1e-9 < (size := root.number(f"units/{tag}")) < 1e6:
            raise root.first(f"units/{tag}").error("should be the size of a unit, above 0.")
        return size
    return None


def _sides(wing: Element, warnings: list[str]) -> Iterator[Wing]:
    """Both programs make a fin of a left wing, which they roll by -90°."""
    name, kind = wing.words("name") or "wing", wing.words("type").lower()
    sections = wing.every("sections/section")
    if not 2 <= len(sections) <= MOST_SECTIONS:
        raise wing.error(f"has {len(sections)} sections, and should have 2 to {MOST_SECTIONS}.")
    right = _half(name, sections, "right")
    is_symmetric = wing.flag("symetric", True) and wing.flag("symmetric", True)
    left = (right if is_symmetric else _half(name, sections, "left")).moved(reflection(1))
    is_flow5 = bool(wing.every("rx_angle") or wing.every("two_sided"))
    is_fin = kind == "fin" and not is_flow5
    is_fin = is_fin or (wing.flag("isfin") and kind in ("", "fin", "otherwing"))
    rolled = transform(0, (wing.number("rx_angle", 0) or -90 * is_fin, 0, 0))
    tilt_deg = wing.number("ry_angle", wing.number("tilt_angle", 0))
    position = wing.first("position").point()
    is_double = is_fin and wing.flag("isdoublefin") and not wing.flag("issymfin")
    if is_double:
        matrix = transform(position * (1, -1, 1), (0, 0, tilt_deg)) @ rolled
        yield right.moved(reflection(1) @ matrix @ reflection(1))
        yield left.moved(matrix)
        return
    if position[1] and not is_flow5:
        warnings.append(f"As in XFLR5, {name!r} is on the centre line, whatever its y.")
        position[1] = 0
    if wing.flag("two_sided", not is_fin or wing.flag("issymfin")):
        matrix = transform(position, (0, tilt_deg, 0)) @ rolled
        yield from (right.moved(matrix), left.moved(matrix))
    else:
        yield left.moved(transform(position, (0, 0, tilt_deg)) @ rolled)
    if kind == "fin" and abs(rolled[1, 1]) > 0.99 and abs(sections[0].number("dihedral", 0)) < 10:
        warnings.append(f"{name!r} lies flat, as in flow5. For a fin, give it an Rx_angle of -90.")


def _half(name: str, sections: list[Element], side: str) -> Wing:
    """As a right wing. `y_position` runs along the panels, and twist is about the quarter chord."""
    places, chords = (
        np.array([s.number(tag) for s in sections]) for tag in ("y_position", "chord")
    )
    offsets, dihedrals_deg, twists_deg = (
        np.array([section.number(tag, 0) for section in sections])
        for tag in ("xoffset", "dihedral", "twist")
    )
    for section, step, chord in zip(sections, np.diff(places, prepend=places[0]), chords):
        if step < 0 or chord < 0:
            raise section.error("should have a chord, and lie no further in than the one before.")
    angles_rad = np.radians(dihedrals_deg[:-1])
    steps = np.diff(places)[:, None] * np.c_[np.cos(angles_rad), np.sin(angles_rad)]
    quarters = np.c_[offsets + chords / 4, np.cumsum([(places[0], 0), *steps], axis=0)]
    # A section stands halfway between its two panels, and the root upright.
    leans_rad = np.r_[0, (angles_rad[:-1] + angles_rad[1:]) / 2, angles_rad[-1]]
    sines, cosines = np.sin(np.radians(twists_deg)), np.cos(np.radians(twists_deg))
    aft = chords[:, None] * np.c_[cosines, sines * np.sin(leans_rad), -sines * np.cos(leans_rad)]
    foils = tuple(_foil_name(section, side) for section in sections)
    wing = Wing(name, quarters - aft / 4, quarters + 0.75 * aft, foils)
    return Wing(name, wing.noses, wing.tails, foils, tuple(_flaps(foils, wing.stations)))


def _foil_name(section: Element, side: str) -> str:
    tags = (f"{s}_side_{key}" for s in (side, "right", "left") for key in ("foilname", "foil_file"))
    return next(filter(None, map(section.words, tags)), "")


def _flaps(foils: tuple[str, ...], stations: Floats) -> Iterator[Flap]:
    """A flap belongs to an airfoil, and a panel has one if the airfoils at both its ends do."""

    def is_flapped(foil: str) -> bool:
        return bool(channels_named(foil) or FLAP.search(foil.lower()) or _DEFLECTED.search(foil))

    names = (re.sub(r"(?i).*[\\/]|\.dat$", "", foil[-200:]) for foil in foils)
    for (inner, outer), span in zip(pairwise(names), pairwise(stations.tolist())):
        if is_flapped(inner) and is_flapped(outer):
            given = re.search(r"(?<![\d.])([1-8]\d)\s*%", inner)
            chord = min(int(given[1]), 100 - int(given[1])) / 100 if given else 0
            yield Flap(inner, span, (chord, chord) if chord else None)


def _point_masses(owner: Element, origin: Floats, unit_kg: float) -> Iterator[Weight]:
    for each in owner.every("inertia/point_mass"):
        place = origin + each.first("coordinates").point()
        yield Weight.of(each.words("tag"), place, each.number("mass", 0) * unit_kg, is_placed=True)


def _volume_kg(owner: Element) -> float:
    """It is in kilograms, whatever the unit of the other masses."""
    return owner.number("inertia/volume_mass", 0)


def _wing_masses(
    wing: Element, sides: list[Wing], unit_kg: float, unit_inertia: float
) -> Iterator[Weight]:
    origin, inertia = wing.first("position").point(), wing.first("inertia")
    yield from _point_masses(wing, origin, unit_kg)
    kg = _volume_kg(wing) or inertia.number("mass", 0) * unit_kg
    if wing.flag("autoinertia", True) or not inertia.words("cog"):
        yield Weight(sides[0].name, sum(map(_moments, sides), np.zeros((4, 4)))).with_mass(kg)
    else:
        own = [inertia.number(f"cog_i{axes}", 0) * unit_inertia for axes in ("xx", "yy", "zz")]
        centre = origin + inertia.first("cog").point()
        yield Weight.of(sides[0].name, centre, kg, is_placed=True).with_inertia(np.diag(own))


def _moments(side: Wing) -> Floats:
    return wing_volume(side).moments


def _body(body: Element, warnings: list[str]) -> Body | None:
    """Each frame gives one side. They are a spline's control points, or flat panels' corners."""
    name, frames = body.words("name") or "body", list(body.descendants("frame"))
    counts = {len(frame.every("point")) for frame in frames}
    if max(len(frames), *counts, 0) > MOST_SECTIONS:
        raise body.error(f"has more than {MOST_SECTIONS} frames, or points in one, the limit.")
    if len(frames) < 2 or len(counts) > 1 or min(counts) < 2:
        warnings.append(f"The body {name!r} is dropped: it needs frames, each with as many points.")
        return None
    net = np.array([[point.point() for point in frame.every("point")] for frame in frames])
    for frame, points in zip(frames, net):
        if frame.words("position"):
            points[:, 0] = frame.first("position").point()[0]
    if body.words("type").lower() == "nurbs":
        for axis, tags in enumerate((("x_degree", "u_degree"), ("hoop_degree", "v_degree"))):
            degree = body.number(tags[0], body.number(f"nurbs/{tags[1]}", 3))
            net = _splined(net, axis, round(degree))
    top, bottom = net[..., 2].max(axis=1), net[..., 2].min(axis=1)
    widths = 2 * np.abs(net[..., 1]).max(axis=1)
    rings = np.c_[net[:, 0, 0], np.zeros(len(net)), (top + bottom) / 2, widths, top - bottom]
    return Body(name, rings, transform(body.first("position").point()))


def _splined(net: Floats, axis: int, degree: int) -> Floats:
    """With even knots, and its ends on the end points."""
    from scipy.interpolate import BSpline

    degree = min(max(degree, 1), net.shape[axis] - 1, 9)
    knots = np.pad(np.linspace(0, 1, net.shape[axis] - degree + 1), degree, "edge")
    return np.asarray(BSpline(knots, net, degree, axis=axis)(np.linspace(0, 1, _SPLINE_SAMPLES)))
