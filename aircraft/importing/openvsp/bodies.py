"""OpenVSP's fuselages, stacks, pods and other bodies, as rings."""

import math

import numpy as np

from aircraft.importing.design.model import MOST_SECTIONS, Body, transform
from aircraft.importing.openvsp.geoms import Geom, parm, sections_of, triple
from aircraft.importing.xml_tree import Element
from aircraft.naca import Digits, coordinates
from components.base.tables import Floats

_STEPS = np.linspace(0, 1, 7)[:, None]
_SIZES = ("ellipse_", "super_", "roundedrect_", "")
_SIDES = {"right": (0, 1, 0), "left": (0, -1, 0), "top": (0, 0, 1), "bottom": (0, 0, -1)}
# The two cubics of a pod's outline, in its length and its radius.
_POD = (((0, 0), (0.05, 0.95), (0.2, 1), (0.5, 1)), ((0.5, 1), (0.6, 1), (0.95, 0.3), (1, 0)))
_FLOW_THROUGH, _LOOP = 0, 1


def read_body(geom: Geom, warnings: list[str]) -> Body | None:
    """In its own axes. None if it is of another kind."""
    is_open = geom.kind == "duct"
    match geom.kind:
        case "fuselage" | "stack":
            rings, is_open = _skinned(geom), geom.parm("orderpolicy", 0) == _LOOP
        case "pod":
            length = geom.parm("length")
            x, radii = np.vstack([_cubic(np.array(each)) for each in _POD]).T
            diameters = 2 * radii * length / max(geom.parm("fineratio"), 1)
            rings = _rings(x * length, diameters, diameters)
        case "ellipsoid":
            a, b, c = (geom.parm(f"{axis}_radius") for axis in "abc")
            turn_rad = np.linspace(0, math.pi, 17)
            sines = np.sin(turn_rad)
            rings = _rings(a - a * np.cos(turn_rad), 2 * b * sines, 2 * c * sines)
        case "bodyofrevolution":
            rings, is_open = _revolved(geom), geom.parm("mode", 0) == _FLOW_THROUGH
        case "box" | "duct":
            length = geom.parm("length", geom.parm("chord", 0))
            ends = np.array([0, length]) - length / 2 * is_open  # a duct is placed by its middle
            rings = _rings(ends, geom.parm("width", 0), geom.parm("height", 0))
        case "cone":
            diameters = np.array([geom.parm("diameter", 0), 0])
            rings = _rings((0, geom.parm("height", 0)), diameters, diameters)
        case "transportfuse":
            rings = _airliner(geom)
        case _:
            return None
    if is_open and np.ptp(rings[:, 0]) < rings[:, 3:].max():
        return None  # a ring round a propeller, which would be a great blunt disc
    if is_open:
        warnings.append(f"{geom.name!r} is open to the air, and is taken as solid.")
    return Body(geom.name, rings)


def _rings(x: object, widths: object, heights: object, z: object = 0) -> Floats:
    columns = (np.asarray(each, float) for each in (x, 0, z, widths, heights))
    rings: Floats = np.column_stack(np.broadcast_arrays(*columns))
    rings[:, 3:] = np.abs(rings[:, 3:])
    return rings


def _cubic(points: Floats) -> Floats:
    """Bézier's curve, at even steps."""
    weights = [math.comb(3, i) * _STEPS**i * (1 - _STEPS) ** (3 - i) for i in range(4)]
    return np.asarray(np.hstack(weights) @ points)


def _size(curve: Element) -> tuple[float, float]:
    """Its width and its height, whose names vary with its shape."""
    diameter, chord = parm(curve, "circle_diameter", 0), parm(curve, "chord", 0)
    width, height = (
        max(parm(curve, f"{shape}{size}", 0) for shape in _SIZES) for size in ("width", "height")
    )
    return diameter or chord or width, diameter or chord * parm(curve, "thickchord", 0) or height


def _skinned(geom: Geom) -> Floats:
    """Its top, its bottom and each side is a cubic from one section to the next."""
    sections = sections_of(geom, MOST_SECTIONS)
    frames = [np.eye(4)]
    for section in sections:
        angles_deg = triple(section, "{}rotate")
        if geom.kind == "stack":
            frames.append(frames[-1] @ transform(triple(section, "{}delta"), angles_deg))
        else:
            frames.append(
                transform(triple(section, "{}locpercent") * geom.parm("length"), angles_deg)
            )
    del frames[0]
    sizes = np.array([_size(section.first("xsec/xseccurve")) for section in sections])
    steps = np.diff([frame[:3, 3] for frame in frames], axis=0)
    gaps = np.hypot(np.linalg.norm(steps, axis=1), np.abs(np.diff(sizes, axis=0)).max(axis=1) / 2)
    scales = np.minimum(np.r_[np.inf, gaps], np.r_[gaps, np.inf])  # of each one's strengths
    lines = []
    for side, outward in _SIDES.items():
        points = [(f @ (*(np.r_[0, size] * outward / 2), 1))[:3] for f, size in zip(frames, sizes)]
        curves = []
        for index, (start, stop) in enumerate(zip(points, points[1:])):  # noqa: RUF007
            # The first section's skin is given as if it came from ahead.
            ends = ((index, "r" if index else "l"), (index + 1, "l"))
            leaving, arriving = (
                frames[at][:3, :3] @ tangent * scales[at] if tangent is not None else stop - start
                for at, end in ends
                for tangent in [_tangent(sections[at], side, end)]
            )
            curves.append(_cubic(np.array([start, start + leaving / 3, stop - arriving / 3, stop])))
        lines.append(np.vstack(curves))
    low, high = np.min(lines, axis=0), np.max(lines, axis=0)
    x = np.mean(lines, axis=0)[:, :1]
    return np.hstack([x, (low + high)[:, 1:] / 2, (high - low)[:, 1:]])


def _tangent(section: Element, side: str, end: str) -> Floats | None:
    """An angle that the designer left free is stored too, as the skin came out."""
    if not (strength := parm(section, f"{side}{end}strength", 0)):
        return None
    angle_rad = math.radians(parm(section, f"{side}{end}angle", 0))
    return np.asarray(
        strength * (np.array(_SIDES[side]) * math.sin(angle_rad) + (math.cos(angle_rad), 0, 0))
    )


def _revolved(geom: Geom) -> Floats:
    curve = next(geom.element.descendants("xseccurve"), geom.element)
    length, depth = _size(curve)
    x, halves = coordinates(Digits(0, 0, 10))[100::-5].T
    shares = halves / 0.05 if parm(curve, "chord", 0) else 2 * np.sqrt(x * (1 - x))
    bore = geom.parm("diameter", 0) if geom.parm("mode", 0) == _FLOW_THROUGH else 0
    return _rings(x * length, bore + depth * shares, bore + depth * shares)


def _airliner(geom: Geom) -> Floats:
    length, diameter = geom.parm("length", 0), geom.parm("diameter", 0)
    nose, tail = (diameter * geom.parm(f"{end}mult", 1) for end in ("nose", "aft"))
    drop, rise = (diameter * geom.parm(f"{end}center", 0) for end in ("nose", "aft"))
    fullness = np.sin(np.linspace(0, math.pi / 2, 6))
    x = [*nose * (1 - np.sqrt(1 - fullness**2)), length - tail, length]
    widths, heights = (
        diameter * np.r_[fullness, 1, geom.parm(f"aft{size}", 0)] for size in ("width", "height")
    )
    return _rings(x, widths, heights, [*drop * (1 - fullness), 0, rise])
