"""OpenVSP's wings, with their airfoils and their control surfaces."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aircraft.importing.airframe.roles import FLAP, channels_named
from aircraft.importing.coordinates import STATIONS, resampled
from aircraft.importing.design.airfoils import FIVE_DIGIT_CAMBER, SIX_SERIES_CAMBER
from aircraft.importing.design.model import MOST_SECTIONS, Drawn, Flap, Foil, FourDigit, Wing
from aircraft.importing.openvsp.geoms import Geom, parm, sections_of
from aircraft.importing.xml_tree import Element
from components.base.tables import Floats

type Groups = dict[str, tuple[str, ...]]
"""The channels of each control, by its id."""

_FOUR_DIGIT, _FILE, _CST = 7, 12, 13
_NEAR_FOUR_DIGIT = {
    8: "six-series",
    9: "biconvex",
    10: "wedge",
    14: "Karman-Trefftz",
    15: "modified four-digit",
    16: "five-digit",
    17: "modified five-digit",
    18: "16-series",
}
_CONTROL, _UPPER_SKIN = 3, 0
_MOST_CONTROLS, _MOST_DEGREE = 50, 30


def read_wing(geom: Geom, groups: Groups, warnings: list[str]) -> Wing:
    """In its own axes. Each section but the first also holds the panel that ends at it."""
    sections = sections_of(geom, MOST_SECTIONS)
    panels = sections[1:]
    chords = np.array([parm(panels[0], "root_chord"), *(parm(s, "tip_chord") for s in panels)])
    spans = np.array([parm(panel, "span") for panel in panels])
    if min(chords.min(), spans.min()) < 0:
        raise geom.element.error("has a span or a chord below 0. Correct it.")
    dihedrals_rad = np.radians([0, *(parm(panel, "dihedral", 0) for panel in panels)])
    twists_rad = np.radians([parm(section, "twist", 0) for section in sections])
    if geom.parm("relativedihedralflag", 0):
        dihedrals_rad = dihedrals_rad.cumsum()
    if geom.parm("relativetwistflag", 0):
        twists_rad = twists_rad.cumsum()
    sweeps_rad = np.radians([parm(panel, "sweep", 0) for panel in panels]).clip(-1.56, 1.56)
    swept_at = np.array([parm(panel, "sweep_location", 0) for panel in panels])
    setbacks = spans * np.tan(sweeps_rad) - swept_at * np.diff(chords)
    steps = np.c_[setbacks, spans * np.cos(dihedrals_rad[1:]), spans * np.sin(dihedrals_rad[1:])]
    pivots = chords * [parm(section, "twist_location", 0.25) for section in sections]
    sines = np.sin(twists_rad)
    aft = np.c_[np.cos(twists_rad), sines * np.sin(dihedrals_rad), -sines * np.cos(dihedrals_rad)]
    noses = np.cumsum([np.zeros(3), *steps], axis=0) + pivots[:, None] * ((1, 0, 0) - aft)
    if any(
        parm(s, f"{end}{edge}mode", 0)
        for s in sections
        for end in ("in", "out")
        for edge in ("le", "te")
    ):
        warnings.append(f"The blending of {geom.name!r} is dropped, so its edges are straight.")
    foils = tuple(_foil(section.first("xsec/xseccurve"), warnings) for section in sections)
    wing = Wing(geom.name, noses, noses + chords[:, None] * aft, foils)
    return replace(wing, flaps=tuple(_flaps(geom, wing, groups, warnings)))


def thickness_of(geom: Geom) -> float:
    """The mean of its sections', in chords."""
    curves = geom.element.every("*/xsecsurf/xsec/xsec/xseccurve")
    return float(np.mean([parm(curve, "thickchord", 0.05) for curve in curves] or 0.1))


def _foil(curve: Element, warnings: list[str]) -> Foil:
    kind = round(curve.number("xseccurve/type", _FOUR_DIGIT))
    sign = -1 if parm(curve, "invert", 0) else 1
    if kind in (_FILE, _CST):
        name = curve.words("fileairfoil/airfoilname") or "a CST airfoil"
        if not (sides := _file_sides(curve) if kind == _FILE else _cst_sides(curve)):
            return name
        lower, upper = sorted((sign * side for side in sides), key=np.mean)
        return Drawn(name, tuple(upper.tolist()), tuple(lower.tolist()))
    if kind != _FOUR_DIGIT and kind not in _NEAR_FOUR_DIGIT:
        warnings.append("A wing's section that is no airfoil is taken as a flat plate.")
        return "flat-plate"
    camber, crest = parm(curve, "camber", 0), parm(curve, "camberloc", 0.5)
    if kind in _NEAR_FOUR_DIGIT:
        series = _NEAR_FOUR_DIGIT[kind]
        warnings.append(
            f"A {series} airfoil is taken as the NACA four-digit one of its camber and thickness."
        )
        per_lift = FIVE_DIGIT_CAMBER if "five" in series else SIX_SERIES_CAMBER
        camber = camber or per_lift * parm(curve, "idealcl", 0)
    return FourDigit(sign * camber, crest, parm(curve, "thickchord", 0.1))


def _file_sides(curve: Element) -> list[Floats] | None:
    """Its thickness may have been changed since it was read, about the same camber line."""
    sides = []
    for tag in ("upperpnts", "lowerpnts"):
        values = curve.first(f"fileairfoil/{tag}").numbers()
        x, y, _ = values[: len(values) // 3 * 3].reshape(-1, 3).T
        if len(np.unique(x)) < 3 or np.ptp(x) < 1e-6:
            return None
        sides.append(resampled((x - x.min()) / np.ptp(x), y / np.ptp(x)))
    line, half = (sides[0] + sides[1]) / 2, (sides[0] - sides[1]) / 2
    if (base := parm(curve, "basethickchord", 0)) > 1e-6:
        half *= parm(curve, "thickchord", base) / base
    return [line - line[0] + half, line - line[0] - half]


def _cst_sides(curve: Element) -> list[Floats]:
    """Kulfan's class and shape functions, for a round nose and a sharp tail."""
    sides, x = [], STATIONS
    for side, prefix in (("up", "au"), ("low", "al")):
        degree = min(max(round(parm(curve, f"{side}degree", 0)), 0), _MOST_DEGREE)
        terms = [
            parm(curve, f"{prefix}_{i}", 0) * math.comb(degree, i) * x**i * (1 - x) ** (degree - i)
            for i in range(degree + 1)
        ]
        sides.append(np.sqrt(x) * (1 - x) * np.sum(terms, axis=0))
    return sides


def _flaps(geom: Geom, wing: Wing, groups: Groups, warnings: list[str]) -> Iterator[Flap]:
    """U gives an equal share to each panel, and to the cap at each end that has one."""
    inner_cap, outer_cap = (bool(geom.parm(f"capu{end}option", 1)) for end in ("min", "max"))
    knots = (np.arange(len(wing.noses)) + inner_cap) / (len(wing.lengths) + inner_cap + outer_cap)
    for index, each in enumerate(geom.element.every("geom/subsurfaces/subsurface")):
        name = each.words("parmcontainer/name")
        if index == _MOST_CONTROLS:
            raise geom.element.error(f"has more than {_MOST_CONTROLS} sub-surfaces, the limit.")
        if each.number("subsurfaceinfo/type", 0) != _CONTROL or parm(each, "le_flag", 0):
            warnings.append(
                f"The sub-surface {name!r} is dropped: it is no control on a trailing edge."
            )
            continue
        ends = ("start", "end")
        span = np.interp([parm(each, f"u{end}") for end in ends], knots, wing.stations)
        if parm(each, "etaflag", 0):
            span = np.array([parm(each, f"eta{end}") for end in ends]).clip(0, 1)
        given = ("start", "start") if parm(each, "se_const_flag", 0) else ends
        chords = np.array([parm(each, f"length_c_{end}", 0.25) for end in given])
        if not parm(each, "abs_rel_flag", 1):
            whole = np.interp(span, wing.stations, wing.chords).clip(1e-9)
            chords = np.array([parm(each, f"length_{end}") for end in given]) / whole
        (start, first), (stop, last) = sorted(zip(span.tolist(), chords.clip(0.02, 1).tolist()))
        channels = groups.get(each.words("parmcontainer/id"), ())
        if parm(each, "surf_type", 2) == _UPPER_SKIN and not channels_named(name):
            channels = channels or ("airbrake",)
        yield Flap(name, (start, stop), (first, last), channels)


def grouped_channels(settings: Element) -> Groups:
    """Those that VSPAERO's groups suggest, by their names or their gains."""
    found: Groups = {}
    for group in settings.every("control_surface_group"):
        name = group.words("parmcontainer/name")
        named = channels_named(name) or (("flaps",) if FLAP.search(name.lower()) else ())
        for member in group.every("control_surface")[:_MOST_CONTROLS]:
            own_id = member.words("ssid")
            right, left = (parm(group, f"surf_{own_id.lower()}_{copy}_gain", 0) for copy in (0, 1))
            # A mirrored hinge runs the other way, so equal gains move the two oppositely.
            channels = named or (("roll",) if right * left > 0 else ())
            found[own_id] = tuple(dict.fromkeys(found.get(own_id, ()) + channels))
    return found
