"""Wings and tails, in their own axes, cut into what is fixed and what is hinged."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from components.aero.hinged import Control, Slat, Spanned
from components.aero.surface import Panel
from components.base.math.scalars import clamp
from components.base.math.vectors import Vec
from components.base.tables import Floats
from systems.render.mesh import Mesh, cap, joined, tube
from systems.render.models import profiles
from systems.render.models.livery import FOAM, Livery
from systems.render.models.profiles import Profile

_THINNEST = 0.035  # of the chord; a thinner plate would vanish edge on
_SPOILER_CHORD = 0.35
_GAP = 0.012  # of the chord, at each end of a control surface
STEP = 1e-4  # the least width of anything, so that it still has a normal
_HAIR = 1e-9
_BANDS = ((0.74, 0.77), (0.8, 1.0))  # of the span, in the accent colour


class Flap(NamedTuple):
    control: int
    mesh: Mesh
    hinge_m: tuple[Vec, Vec]
    opening: Vec
    """The way that a positive angle takes its trailing edge."""
    slide_m: tuple[Vec, Vec] | None = None
    """How far each end of its hinge moves for each radian of a positive angle."""
    rest_rad: float = 0.0
    """Its angle if no servo moves it."""
    carrier: int | None = None
    """The all-moving control that it is mounted on."""


@dataclass(frozen=True)
class PanelShape:
    panel: Panel
    livery: Livery
    has_free_tip: bool
    """No other panel continues it, so its tip is rounded and painted."""

    def fixed(self, start: float, stop: float) -> Iterator[Mesh]:
        """What does not move, between two fractions of the span."""
        for bay in self.bays(start, stop):
            control = self.control_in(bay)
            if control and self.moves_whole(control):
                continue
            yield self.skin(bay, partial(self._main_profile, control, self._slat_in(bay)))
            if control and control.fowler:
                yield self.skin(bay, partial(self._shroud_profile, control))

    def bays(self, start: float, stop: float) -> list[tuple[float, float]]:
        """Cut at each end of a control or a slat."""
        devices = (*self.panel.controls, *self.panel.slats)
        edges = {at for device in devices for at in device.span if start < at < stop}
        return list(pairwise(sorted({start, stop, *edges}))) if stop > start else []

    def control_in(self, bay: tuple[float, float]) -> Control | None:
        """One that takes a part of the section, as a split flap doesn't."""
        return next((c for c in self.panel.controls if _covers(c, bay) and not c.split), None)

    def _slat_in(self, bay: tuple[float, float]) -> Slat | None:
        return next((slat for slat in self.panel.slats if _covers(slat, bay)), None)

    def within(self, device: Spanned, start: float, stop: float) -> tuple[float, float]:
        """Its span less a gap at each end. That runs backwards if none of it is there."""
        gap = min(_GAP * self.panel.chord_m(0.5) / self.panel.span_m, 0.004)
        return max(device.span[0] + gap, start), min(device.span[1] - gap, stop)

    def moves_whole(self, control: Control) -> bool:
        spans = np.linspace(*control.span, 9).tolist()
        return all(self.panel.moving_share(control, span) >= 1 - _GAP for span in spans)

    def has_slot(self, control: Control) -> bool:
        return (control.slotted or control.fowler) and not self.moves_whole(control)

    def hinge_at(self, control: Control, span: float) -> float:
        """As a fraction of the chord."""
        return clamp(1 - self.panel.moving_share(control, span), STEP, 1 - STEP)

    def slat_chord(self, slat: Slat, control: Control | None, span: float) -> float:
        """It gives way to a control so wide that the two would overlap."""
        return min(slat.chord, 0.9 * self._main_chord(control, span))

    def _main_chord(self, control: Control | None, span: float) -> float:
        return self.hinge_at(control, span) if control and not self.moves_whole(control) else 1.0

    def _main_profile(self, control: Control | None, slat: Slat | None, span: float) -> Profile:
        """What lies between the slat and the hinge."""
        back = self._main_chord(control, span)
        if slat:
            return profiles.behind_slat(self.slat_chord(slat, control, span), back)
        return profiles.solid(0.0, back)

    def _shroud_profile(self, control: Control, span: float) -> Profile:
        return profiles.shroud(self.hinge_at(control, span))

    def _plain_profile(self, control: Control, span: float) -> Profile:
        return profiles.solid(self.hinge_at(control, span), 1.0, 3)

    def flaps(self, start: float, stop: float) -> Iterator[Flap]:
        """The controls that only turn."""
        for index, control in enumerate(self.panel.controls):
            spans = self.within(control, start, stop)
            if spans[1] <= spans[0] or self.has_slot(control):
                continue
            if control.split:
                yield self._split_flap(index, spans, 1 - control.chord)
                continue
            if self.moves_whole(control):
                mesh = joined(
                    self.skin(bay, partial(self._main_profile, None, self._slat_in(bay)))
                    for bay in self.bays(*spans)
                )
            else:
                mesh = self.skin(spans, partial(self._plain_profile, control), is_flap=True)
            yield Flap(index, mesh, self._hinge_m(control), -self.panel.upward)

    def _split_flap(self, index: int, spans: tuple[float, float], front: float) -> Flap:
        """A thin plate that lies under the lower skin."""
        outline = ((1, 0.003), (front, 0.003), (front, 0.0), (1, 0.0), (1, 0.003))
        rings_m = np.array([[self.skin_m(span, x, z, -1) for x, z in outline] for span in spans])
        hinge_m = self.skin_m(spans[0], front, 0, -1), self.skin_m(spans[1], front, 0, -1)
        return Flap(index, tube(rings_m, self.livery.bottom), hinge_m, -self.panel.upward)

    def spoilers(self, start: float, stop: float) -> Iterator[Flap]:
        """Thin plates that lie on the upper skin, hinged at their front."""
        for index, spoiler in enumerate(self.panel.spoilers, len(self.panel.controls)):
            spans = max(spoiler.span[0], start), min(spoiler.span[1], stop)
            if spans[1] > spans[0]:
                front, back = _SPOILER_CHORD, _SPOILER_CHORD + spoiler.chord
                outline = ((back, 0.004), (front, 0.006), (front, 0.0), (back, 0.0), (back, 0.004))
                rings_m = np.array([[self.skin_m(span, *at) for at in outline] for span in spans])
                hinge_m = self.skin_m(spans[0], front, 0), self.skin_m(spans[1], front, 0)
                yield Flap(index, tube(rings_m, self.livery.accent), hinge_m, self.panel.upward)

    def skin_m(self, span: float, chord: float, above: float = 0, side: float = 1) -> Vec:
        """`side` is 1 for the upper skin, -1 for the lower, and 0 for the camber line."""
        height = self._camber(chord) + side * (float(self._half_thickness(np.array(chord))) + above)
        return self.panel.point(span, chord) + self.panel.normal(span) * (
            height * self.panel.chord_m(span)
        )

    def _half_thickness(self, steps: Floats) -> Floats:
        """The four-digit NACA curve, which is near enough to any model's section."""
        curve: Floats = 1.4845 * np.sqrt(steps) + np.polyval(
            [-0.5075, 1.4215, -1.758, -0.63, 0], steps
        )
        return curve * max(self.panel.airfoil.thickness, _THINNEST)

    def _hinge_m(self, control: Control) -> tuple[Vec, Vec]:
        if self.panel.hinge_m:
            return self.panel.hinge_point(control, 0), self.panel.hinge_point(control, 1)
        chord = 0.25 if control.chord >= 1 - _GAP else 1 - control.chord
        inner_m, outer_m = (
            self.panel.point(span, chord)
            + self.panel.normal(span) * (self._camber(chord) * self.panel.chord_m(span))
            for span in control.span
        )
        return inner_m, outer_m

    def _camber[T: (float, Floats)](self, chord: T) -> T:
        return 4 * self.panel.airfoil.camber * chord * (1 - chord)

    @property
    def _tip(self) -> float:
        """The fraction of the span over which a free tip is rounded off."""
        return min(0.2 * self.panel.tip_chord_m / self.panel.span_m, 0.2) + 1e-6

    def skin(
        self,
        spans: tuple[float, float],
        profile_at: Callable[[float], Profile],
        is_flap: bool = False,
    ) -> Mesh:
        """`profile_at` is given a fraction of the span."""
        cuts = [*np.ravel(_BANDS), *(1 - self._tip * np.array([1, 0.6, 0.3, 0.1]))]
        cuts += [rib.out + side * STEP for rib in self.panel.ribs_m for side in (-1, 1)]
        at = np.array(sorted({*spans, *(cut for cut in cuts if spans[0] < cut < spans[1])}))
        # An outline may have a step at either end.
        inside = np.clip(at, spans[0] + _HAIR, spans[1] - _HAIR).tolist()
        rings_m = np.array([self._ring_m(span, profile_at(span)) for span in inside])
        cells = self._paint((at[1:] + at[:-1]) / 2, rings_m.shape[1] - 1, is_flap)
        outward = self.panel.outward
        tip = FOAM if spans[1] < 0.99 else self.livery.accent
        ends = cap(rings_m[0], -outward, FOAM), cap(rings_m[-1], outward, tip)
        return joined([tube(rings_m, cells), *ends])

    def _ring_m(self, span: float, profile: Profile) -> Floats:
        """Forward along the top, back along the bottom, and up to the start."""
        panel, steps = self.panel, profile.steps
        is_rounded = self.has_free_tip and not panel.ribs_m
        into_tip = max(span - 1 + self._tip, 0) / self._tip if is_rounded else 0.0
        fullness = np.sqrt(max(1 - into_tip**2, 0.02))
        half = self._half_thickness(steps) * fullness
        # Each end is doubled, a hair apart, so that its edge is shaded sharp.
        top = np.column_stack([steps, self._camber(steps) + half * profile.top])[::-1]
        bottom = np.column_stack([steps, self._camber(steps) + half * profile.bottom])
        top, bottom = (_creased(side) for side in (top, bottom))
        chord, height = np.vstack([top, bottom, top[:1]]).T
        chord = chord + (1 - fullness) * 0.2 * (1 - chord) ** 3
        offsets = np.outer(height, panel.normal(span)) - np.outer(chord, panel.forward(span))
        return np.asarray(offsets * panel.chord_m(span) + panel.point(span, 0))

    def _paint(self, at: Floats, around: int, is_flap: bool) -> Floats:
        cells = np.empty((len(at), around, 4))
        cells[:, : around // 2] = self.livery.accent if is_flap else self.livery.top
        cells[:, around // 2 :] = self.livery.bottom
        if self._is_upright and is_flap:
            cells[:] = self.livery.accent
        for start, stop in _BANDS if self.has_free_tip else ():
            is_band = (at > start) & (at < stop)
            cells[is_band, : around // 2] = self.livery.accent
            cells[is_band, around // 2 :] = (
                self.livery.accent if self._is_upright else self.livery.top
            )
        return cells

    @property
    def _is_upright(self) -> bool:
        return is_upright(self.panel)


def is_upright(panel: Panel) -> bool:
    return abs(panel.outward.z) > 0.9


def _covers(device: Spanned, bay: tuple[float, float]) -> bool:
    return device.span[0] < (bay[0] + bay[1]) / 2 < device.span[1]


def _creased(line: Floats) -> Floats:
    first, last = line[0] + 0.02 * (line[1] - line[0]), line[-1] + 0.02 * (line[-2] - line[-1])
    return np.vstack([line[0], first, line[1:-1], last, line[-1]])
