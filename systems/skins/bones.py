"""The parts that a skin is fitted to and cut up for, as far as their shapes go."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from components.aero.surface import Panel
from components.base.math.vectors import FORWARD
from components.base.tables import Floats
from components.gear.wheel import Wheel
from components.propulsion.propeller import Propeller
from components.propulsion.rotor import Rotor
from components.structure.hull import Hull
from components.structure.part import Part
from systems.skins.facets import Numbers

type Span = tuple[float, float]

_ALONG, _ROUND = 24, 12
_SQUARE = math.cos(math.radians(12))
_STEEP = 0.85  # the sine of a fin's dihedral, at least


@dataclass(frozen=True)
class Bone:
    part: Part
    panel: Panel | None
    hull: Hull | None
    """Only if it has no panel."""
    disc_m: float
    """The radius of its propeller or its rotor, or 0."""
    wheel_m: float
    spans: tuple[Span, ...]
    """Of the sections that it can break into, in order along it."""

    @classmethod
    def of(cls, part: Part, components: Iterable[object], spans: Iterable[Span] = ()) -> "Bone":
        """It is the same in whichever slot."""
        own = list(components)

        def first[C](kind: type[C]) -> C | None:
            return next((each for each in own if isinstance(each, kind)), None)

        panel, wheel, disc = first(Panel), first(Wheel), first(Propeller) or first(Rotor)
        return cls(
            replace(part, slot=0),
            panel,
            None if panel else first(Hull),
            disc.radius_m if disc else 0.0,
            wheel.radius_m if wheel else 0.0,
            tuple(sorted(spans)) or ((0.0, 1.0),),
        )

    @property
    def index(self) -> int:
        return self.part.index

    @property
    def origin_m(self) -> Floats:
        return np.array(self.part.origin_m)

    @property
    def ahead(self) -> Floats:
        return np.array(self.part.axes @ FORWARD)

    @property
    def shaft(self) -> Floats:
        """The way of its thrust as a mesh would have it, with no down or side thrust."""
        ahead = self.ahead
        return ahead.round() if abs(ahead).max() > _SQUARE else ahead

    @property
    def outward(self) -> Floats:
        """The aircraft's axis that its panel runs most nearly along, as a wing's or a fin's."""
        assert self.panel
        _, right, down = self.part.axes @ self.panel.outward
        if abs(down) > _STEEP:
            return np.array([0.0, 0.0, math.copysign(1, down)])
        return np.array([0.0, math.copysign(1, right), 0.0])

    @property
    def is_wing(self) -> bool:
        return self.panel is not None and bool(self.outward[1])

    @property
    def area_m2(self) -> float:
        """Roughly, of all that the air touches."""
        if self.panel:
            return 2 * self.panel.area_m2()
        length_m, width_m, height_m = self.hull.size_m if self.hull else (0, 0, 0)
        return 1.3 * (length_m * (width_m + height_m) + width_m * height_m)

    def panel_point_m(self, span: float, chord: float) -> Floats:
        assert self.panel
        return np.array(self.part.place(self.panel.point(span, chord)))

    @cached_property
    def points_m(self) -> Floats:
        """All over its shape, or only its origin if it has none."""
        steps = np.linspace(0, 1, _ALONG).tolist()
        if panel := self.panel:
            edges_m = np.array([[panel.point(span, chord) for chord in (0, 1)] for span in steps])
            chords = np.linspace(0, 1, _ROUND)[:, None, None]
            own_m = edges_m[:, 0] + (edges_m[:, 1] - edges_m[:, 0]) * chords
        elif hull := self.hull:
            turns_rad = np.linspace(0, math.tau, _ROUND, endpoint=False).tolist()
            ring = [(math.cos(turn_rad), math.sin(turn_rad)) for turn_rad in turns_rad]
            stations = map(hull.station_at, steps)
            own_m = np.array([[hull.point(each, *at) for at in ring] for each in stations])
        else:
            own_m = np.zeros(3)
        return np.asarray(own_m.reshape(-1, 3) @ np.array(self.part.axes).T + self.origin_m)


def size_of_m(bones: Sequence[Bone]) -> float:
    points_m = np.concatenate([bone.points_m for bone in bones])
    return max(float(np.ptp(points_m, axis=0).max()), 0.01)


def is_winged(bones: Sequence[Bone]) -> bool:
    """Its wings are wider than any rotor, as a helicopter's tailplane is not."""
    tips_m = (abs(bone.points_m[:, 1]).max() for bone in bones if bone.is_wing)
    return bool(max(tips_m, default=0.0) > max(bone.disc_m for bone in bones))


def main_bone(bones: Sequence[Bone]) -> Bone:
    """The largest hull, or else the first part."""
    hulls = (bone for bone in bones if bone.hull)
    return max(hulls, key=lambda bone: bone.area_m2, default=bones[0])


def nearest(bones: Sequence[Bone], points_m: Floats) -> Numbers:
    """The index of the part that is closest to each point."""
    owners = np.concatenate([np.full(len(bone.points_m), bone.index) for bone in bones])
    tree = KDTree(np.concatenate([bone.points_m for bone in bones]))
    return np.asarray(owners[tree.query(points_m)[1]])
