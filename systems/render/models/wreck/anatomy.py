"""What the builder drew of one aircraft, from which its wreck is worked out.

Pieces are counted from the aircraft's first, and meshes are in its axes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import esper

from components.aero.surface import Panel
from components.base.component import Component
from components.base.math.vectors import FORWARD, Vec, dot
from components.structure.hull import Hull
from components.structure.joint import Joint, Material
from components.structure.part import Part
from components.weapons.store import Store
from systems.render.mesh import Mesh, joined
from systems.render.models.wreck.crumple import Nose
from systems.render.models.wreck.geometry import beyond
from systems.render.models.wreck.wounds import Wound


class Section(NamedTuple):
    span: tuple[float, float]
    piece: int


class Shell(NamedTuple):
    """A closed mesh."""

    piece: int
    mesh: Mesh
    hinge: int | None = None
    """Which of the aircraft's `surfaces` it moves with."""


class Footing(NamedTuple):
    """Where a leg, a motor or a boom leaves its parent."""

    point_m: Vec
    way: Vec
    radius_m: float


@dataclass(eq=False)
class Member:
    """One part. Places along it are in the terms of its sections' spans."""

    part: Part
    material: Material
    sections: list[Section]
    """Its root is the first, which for a hull need not be its nose."""
    panel: Panel | None
    hull: Hull | None
    """Only if it has no panel."""
    is_let_go: bool
    """It is made to come off, as a store is."""
    components: list[Component]
    shells: list[Shell] = field(default_factory=list)
    """A hull's skin is the first."""
    loft: Callable[[Sequence[float]], Mesh] | None = None
    """That skin again, in its own axes, with more rings."""
    footing: Footing | None = None
    trim: list[Mesh] = field(default_factory=list)
    """Small things on a hull, each of which stays whole on one of its sections."""
    is_skinned: bool = False
    """A builder's own mesh stands for its shape, and brings its `wounds` and its `nose`."""
    wounds: list[Wound] = field(default_factory=list)
    nose: Nose | None = None

    @classmethod
    def of(cls, entity: int, material: Material, sections: list[Section]) -> "Member":
        panel, joint = esper.try_component(entity, Panel), esper.try_component(entity, Joint)
        components: tuple[object, ...] = esper.components_for_entity(entity)
        return cls(
            esper.component_for_entity(entity, Part),
            material,
            sections,
            panel,
            None if panel else esper.try_component(entity, Hull),
            is_let_go=esper.has_component(entity, Store) or bool(joint and joint.drops_in_the_air),
            components=[each for each in components if isinstance(each, Component)],
        )

    @property
    def design(self) -> object:
        """Equal for the same part of two aircraft that are alike."""
        return replace(self.part, slot=0), self.material, self.sections, self.components

    @property
    def pieces(self) -> tuple[int, ...]:
        return tuple(section.piece for section in self.sections)

    @property
    def length_m(self) -> float:
        return self.panel.span_m if self.panel else self.hull.size_m[0] if self.hull else 1.0

    @property
    def axis(self) -> Vec:
        """The way in which places along it rise."""
        return self.part.axes @ (self.panel.outward if self.panel else -FORWARD)

    @property
    def fixed(self) -> list[Mesh]:
        """Its shells that don't move, or all of them if all do."""
        still = [shell.mesh for shell in self.shells if shell.hinge is None]
        return still or [shell.mesh for shell in self.shells]

    def point_m(self, at: float) -> Vec:
        """On the line through its origin."""
        return self.part.origin_m + self.axis * ((at - (0 if self.panel else 0.5)) * self.length_m)

    def along(self, point_m: Vec) -> float:
        return dot(point_m - self.point_m(0), self.axis) / self.length_m

    def piece_at(self, at: float) -> int:
        return min(self.sections, key=lambda each: max(each.span[0] - at, at - each.span[1])).piece

    @cached_property
    def skin(self) -> Mesh:
        return self.lofted(()) if self.hull else joined(self.fixed)

    def lofted(self, rings: Sequence[float]) -> Mesh:
        """A hull's skin, with a ring at each cut and at each of those places."""
        assert self.loft
        skin = self.loft([*rings, *(section.span[0] for section in self.sections)])
        return skin.placed(self.part.origin_m, self.part.axes)

    def within(self, span: tuple[float, float], mesh: Mesh) -> Mesh:
        for at, side in zip(span, (1, -1)):
            if 0 < at < 1:
                mesh = beyond(mesh, self.point_m(at), self.axis * side)
        return mesh
