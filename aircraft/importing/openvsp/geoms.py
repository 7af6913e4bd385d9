"""OpenVSP's parts, which it calls geoms, and where each lies with its copies."""

from functools import cached_property

import numpy as np

from aircraft.importing.design.model import MOST_PARTS, reflection, transform
from aircraft.importing.xml_tree import Element
from components.base.tables import Floats

_MOST_GENERATIONS = 50
_MOST_ROUND = 64
_RELATIVE, _TO_PARENT = 1, 1
_PLANES = {1: 2, 2: 1, 4: 0}  # the flags of XY, XZ and YZ, and the axis that each turns round
_AXES = {8: 0, 16: 1, 32: 2}
_SHOWN_SET = 1


def parm(holder: Element, name: str, default: float | None = None) -> float:
    """Each lies in a group of its holder's container, and groups have been renamed over time."""
    return holder.number(f"parmcontainer/*/{name}", default)


def triple(holder: Element, pattern: str) -> Floats:
    """`pattern` has {} for each of x, y and z."""
    return np.array([parm(holder, pattern.format(axis), 0) for axis in "xyz"])


class Geom:
    def __init__(self, element: Element, family: dict[str, "Geom"]) -> None:
        self.element, self._family = element, family
        self.id = element.words("parmcontainer/id")
        # A scripted one has its script's name, or "Custom".
        self.script = element.words("customgeom/scriptfilemodule").lower()
        self.kind = self.script or element.words("geombase/typename").lower()
        self.name = element.words("parmcontainer/name") or self.kind or "part"
        sets = element.first("geom/set_list").numbers()
        self.is_hidden = len(sets) > _SHOWN_SET and not sets[_SHOWN_SET]

    def parm(self, name: str, default: float | None = None) -> float:
        return parm(self.element, name, default)

    @cached_property
    def _lineage(self) -> list["Geom"]:
        """Itself, its parent, and so on."""
        line = [self]
        while parent := self._family.get(line[-1].element.words("geombase/parentid")):
            line.append(parent)
            if len(line) > _MOST_GENERATIONS:
                raise self.element.error(
                    f"has more than {_MOST_GENERATIONS} ancestors, or is its own. Attach it afresh."
                )
        return line

    @cached_property
    def _pivot(self) -> Floats:
        """What it turns about, along its length or its root chord."""
        sections = self.element.every("winggeom/xsecsurf/xsec")
        length = parm(sections[1], "root_chord", 0) if sections[1:] else self.parm("length", 0)
        length = length or 2 * self.parm("a_radius", 0)
        return np.array([self.parm("origin", 0) * length, 0, 0])

    def _own(self, infix: str) -> Floats:
        shift = triple(self.element, f"{{}}{infix}_location") + self._pivot
        return transform(shift, triple(self.element, f"{{}}{infix}_rotation")) @ transform(
            -self._pivot
        )

    @cached_property
    def _mount(self) -> Floats | None:
        """What it is attached to. None if that is a place on a surface, or a hinge."""
        parent = self._lineage[1] if self._lineage[1:] else None
        flags = (self.parm("trans_attach_flag", 0), self.parm("rots_attach_flag", 0))
        if not parent or (flags == (0, 0) and parent.kind != "hinge"):
            return np.eye(4)
        return parent.matrix if flags == (_TO_PARENT,) * 2 and parent.kind != "hinge" else None

    @cached_property
    def matrix(self) -> Floats:
        """The file has its place both in the model and on its parent. A script may have changed
        only the one that it is set by, so that is preferred."""
        is_relative = self.parm("abs_or_relitive_flag", 0) == _RELATIVE
        if self._mount is not None and (is_relative or self._pivot.any()):
            return self._mount @ self._own("_rel")
        return self._own("")

    @cached_property
    def copies(self) -> list[Floats]:
        """The matrix of each, beginning with its own."""
        generation, about = round(self.parm("sym_ancestor", 1)) - 1, np.eye(4)
        if 0 <= generation < len(self._lineage):
            ancestor = self._lineage[generation]
            about = ancestor.matrix
            if self.parm("sym_ancestor_origin_flag", 1):
                about = about @ np.linalg.inv(ancestor._own("_rel"))
                about = about if ancestor._mount is None else ancestor._mount
        flags = round(self.parm("sym_planar_flag", 0)) | round(self.parm("sym_axial_flag", 0))
        found = [np.linalg.inv(about) @ self.matrix]
        for axis in (axis for flag, axis in _PLANES.items() if flags & flag):
            found += [reflection(axis) @ each for each in found]
        for axis in [axis for flag, axis in _AXES.items() if flags & flag][:1]:
            count = min(max(round(self.parm("sym_rot_n", 2)), 1), _MOST_ROUND)
            turns = (transform(0, np.eye(3)[axis] * 360 * step / count) for step in range(count))
            found = [turn @ each for turn in turns for each in found]
        return [about @ each for each in found]


def geoms_of(root: Element) -> list[Geom]:
    family: dict[str, Geom] = {}
    elements = root.every("vehicle/geom")
    geoms = [Geom(element, family) for element in elements[: MOST_PARTS + 1]]
    family |= {geom.id: geom for geom in geoms if geom.id}
    if sum(len(geom.copies) for geom in geoms) > MOST_PARTS:
        raise root.source.error(
            f"has more than {MOST_PARTS} parts, the limit, counting their copies. Remove some."
        )
    return geoms


def sections_of(geom: Geom, most: int) -> list[Element]:
    sections = geom.element.every("*/xsecsurf/xsec")
    if not 2 <= len(sections) <= most:
        raise geom.element.error(f"has {len(sections)} sections, and should have 2 to {most}.")
    return sections
