"""Gathers a model's geoms into a design."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aircraft.importing.design.converter import convert
from aircraft.importing.design.filling import body_skin, body_volume, wing_skin, wing_volume
from aircraft.importing.design.model import Airscrew, Body, Design, Weight, Wing
from aircraft.importing.openvsp.bodies import read_body
from aircraft.importing.openvsp.geoms import Geom, geoms_of, triple
from aircraft.importing.openvsp.units import length_unit_m, mass_unit_kg
from aircraft.importing.openvsp.wings import grouped_channels, read_wing, thickness_of
from aircraft.importing.result import Imported, listed
from aircraft.importing.source import Source
from aircraft.importing.xml_tree import Element, read_tree, root_tag

_SHAPELESS = ("blank", "hinge")
_UNNAMED = ("Vehicle", "Default")
_OVERLAP = 0.3  # of the box round both: a hidden part that shares as much is another try at it


def recognises(source: Source) -> bool:
    return root_tag(source) == "vsp_geometry"


def read(source: Source, unit_m: float | None = None) -> Imported:
    root = read_tree(source)
    if root.every("component_list"):
        raise source.error(
            "is a model from OpenVSP 2 or earlier, which can't be imported. Bring it into OpenVSP "
            "3 with File, Import, and save it as a .vsp3 file."
        )
    warnings: list[str] = []
    design = read_design(root, warnings)
    if unit_m:
        warnings.append(f"In the unit that was given, its span is {design.size * unit_m:.3g} m.")
    unit_m = unit_m or length_unit_m(root, design.size, warnings)
    if (mass := sum(weight.mass for weight in design.weights)) > 1e-12:
        area_m2 = 2 * max((wing.area for wing in design.wings), default=0) * unit_m**2
        unit_kg = mass_unit_kg(mass, area_m2 * (area_m2 > 1e-9), unit_m, warnings)
        design.weights = [weight.times(unit_kg) for weight in design.weights]
    return replace(convert(design, unit_m, source, warnings), unit_m=unit_m)


def read_design(root: Element, warnings: list[str]) -> Design:
    name, settings = root.words("vehicle/parmcontainer/name"), root.first("vspaerosettings")
    design = Design("OpenVSP", "" if name in _UNNAMED else name)
    design.balance = centre if (centre := triple(settings, "{}cg")).any() else None
    groups = grouped_channels(settings)
    dropped, hidden, spare = [], [], []
    for geom in sorted(geoms_of(root), key=lambda geom: geom.is_hidden):
        shape: Wing | Body | None = None
        if geom.parm("negative_volume_flag", 0):
            dropped.append(f"{geom.name} (a hole)")
            continue
        if geom.kind == "wing":
            shape = read_wing(geom, groups, warnings)
        elif geom.kind in ("propeller", "disk"):
            design.airscrews += map(_airscrew(geom).moved, geom.copies)
        elif not (shape := read_body(geom, warnings)) and geom.kind not in _SHAPELESS:
            dropped.append(f"{geom.name} ({geom.kind})")
        if shape and geom.is_hidden:
            rivals = design.wings if isinstance(shape, Wing) else design.bodies
            if any(_overlaps(shape.moved(geom.matrix), rival) for rival in rivals):
                spare.append(geom.name)
                continue
            hidden.append(geom.name)
        if isinstance(shape, Wing):
            design.wings += map(shape.moved, geom.copies)
        elif shape:
            design.bodies += map(shape.moved, geom.copies)
        design.weights += [
            each.moved(copy) for each in _weights(geom, shape) for copy in geom.copies
        ]
    for names, message in (
        (dropped, "Parts of these kinds are dropped, but for any point mass"),
        (spare, "These are hidden and lie where another part does, so they are dropped"),
        (hidden, "These are hidden in OpenVSP, and are kept"),
    ):
        if names:
            warnings.append(f"{message}: {listed(names)}.")
    return design


def _overlaps(one: Wing | Body, other: Wing | Body) -> bool:
    """By their boxes, each made at least a fifth as thick as it is long."""
    corners = []
    for points in (one.points, other.points):
        low, high = points.min(axis=0), points.max(axis=0)
        half = np.maximum(high - low, 0.2 * (high - low).max()) / 2
        corners.append(((low + high) / 2 - half, (low + high) / 2 + half))
    lows, highs = np.swapaxes(corners, 0, 1)
    shared = (highs.min(axis=0) - lows.max(axis=0)).clip(0).prod()
    return bool(shared > _OVERLAP * (highs.max(axis=0) - lows.min(axis=0)).prod())


def _airscrew(geom: Geom) -> Airscrew:
    """A blade's angle is given at three quarters of its radius."""
    angle_deg = min(max(geom.parm("beta34", 0), 0), 80)
    return Airscrew(
        geom.name,
        geom.parm("diameter", 0),
        0.75 * math.pi * math.tan(math.radians(angle_deg)) or None,
        min(max(round(geom.parm("numblade", 2)), 1), 16),
        bool(geom.parm("reverseflag", 0)),
    )


def _weights(geom: Geom, shape: Wing | Body | None) -> Iterator[Weight]:
    """In its own axes. Parts that overlap each count in full."""
    if geom.parm("point_mass_flag", 0):  # a blank's, before any part could have one
        yield Weight.of(geom.name, np.zeros(3), geom.parm("point_mass", 0), is_placed=True)
    if mass := geom.parm("pointmass", 0):
        xx, yy, zz, xy, xz, yz = (
            geom.parm(f"i{a}", 0) for a in ("xx", "yy", "zz", "xy", "xz", "yz")
        )
        tensor = np.array([[xx, -xy, -xz], [-xy, yy, -yz], [-xz, -yz, zz]])
        point = Weight.of(geom.name, triple(geom.element, "cg{}"), mass, is_placed=True)
        yield point.with_inertia(tensor)
    if shape is None:
        return
    if (density := geom.parm("density", 1)) != 1:
        solid = (
            wing_volume(shape, thickness_of(geom))
            if isinstance(shape, Wing)
            else body_volume(shape)
        )
        yield solid.times(density * (4 / math.pi if geom.kind == "box" else 1))
    if geom.parm("shell_flag", 0) and (density := geom.parm("mass_area", 1)) != 1:
        yield (wing_skin(shape) if isinstance(shape, Wing) else body_skin(shape)).times(density)
