"""Wings and tails, in their own axes, cut into what is fixed and what is hinged."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from components.aero.hinged import Control
from components.aero.surface import Panel
from components.base.math.vectors import Vec
from components.base.tables import Floats
from systems.render.mesh import Mesh, cap, joined, tube
from systems.render.models.livery import FOAM, Livery

_CHORD_POINTS = 8
_THINNEST = 0.035  # of the chord; a thinner plate would vanish edge on
_SPOILER_CHORD = 0.35
_GAP = 0.012  # of the chord, at each end of a control surface
_STEP = 1e-4  # the least width of anything, so that it still has a normal
_BANDS = ((0.74, 0.77), (0.8, 1.0))  # of the span, in the accent colour


class Flap(NamedTuple):
    control: int
    mesh: Mesh
    hinge_m: tuple[Vec, Vec]
    opening: Vec
    """The way that a positive angle takes its trailing edge."""


@dataclass(frozen=True)
class PanelShape:
    panel: Panel
    livery: Livery
    has_free_tip: bool
    """No other panel continues it, so its tip is rounded and painted."""

    def fixed(self, start: float, stop: float) -> Iterator[Mesh]:
        """What does not move, between two fractions of the span."""
        edges = {at for control in self.panel.controls for at in control.span if start < at < stop}
        for inner, outer in pairwise(sorted({start, stop, *edges})):
            middle = (inner + outer) / 2
            plain = (c for c in self.panel.controls if not c.split)
            control = next((c for c in plain if c.span[0] < middle < c.span[1]), None)
            if not (control and self._moves_whole(control)):
                yield self._skin((inner, outer), control, is_moving=False)

    def _moves_whole(self, control: Control) -> bool:
        spans = np.linspace(*control.span, 9).tolist()
        return all(self.panel.moving_share(control, span) >= 1 - _GAP for span in spans)

    def flaps(self, start: float, stop: float) -> Iterator[Flap]:
        for index, control in enumerate(self.panel.controls):
            gap = min(_GAP * self.panel.chord_m(0.5) / self.panel.span_m, 0.004)
            inner, outer = max(control.span[0] + gap, start), min(control.span[1] - gap, stop)
            if outer > inner and control.split:
                yield self._split_flap(index, (inner, outer), 1 - control.chord)
            elif outer > inner:
                mesh = self._skin((inner, outer), control, is_moving=True)
                yield Flap(index, mesh, self._hinge_m(control), -self.panel.upward)

    def _split_flap(self, index: int, spans: tuple[float, float], front: float) -> Flap:
        """A thin plate that lies under the lower skin."""
        outline = ((1, 0.003), (front, 0.003), (front, 0.0), (1, 0.0), (1, 0.003))
        rings_m = np.array([[self._skin_m(span, x, z, -1) for x, z in outline] for span in spans])
        hinge_m = self._skin_m(spans[0], front, 0, -1), self._skin_m(spans[1], front, 0, -1)
        return Flap(index, tube(rings_m, self.livery.bottom), hinge_m, -self.panel.upward)

    def spoilers(self, start: float, stop: float) -> Iterator[Flap]:
        """Thin plates that lie on the upper skin, hinged at their front."""
        for index, spoiler in enumerate(self.panel.spoilers, len(self.panel.controls)):
            spans = max(spoiler.span[0], start), min(spoiler.span[1], stop)
            if spans[1] > spans[0]:
                front, back = _SPOILER_CHORD, _SPOILER_CHORD + spoiler.chord
                outline = ((back, 0.004), (front, 0.006), (front, 0.0), (back, 0.0), (back, 0.004))
                rings_m = np.array([[self._skin_m(span, *at) for at in outline] for span in spans])
                hinge_m = self._skin_m(spans[0], front, 0), self._skin_m(spans[1], front, 0)
                yield Flap(index, tube(rings_m, self.livery.accent), hinge_m, self.panel.upward)

    def _skin_m(self, span: float, chord: float, above: float, side: float = 1) -> Vec:
        """`side` is 1 for the upper skin, and -1 for the lower."""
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

    def _skin(self, spans: tuple[float, float], control: Control | None, is_moving: bool) -> Mesh:
        """What lies ahead of a control's hinge, or behind it."""
        is_flap = is_moving and control is not None and not self._moves_whole(control)
        cuts = [*np.ravel(_BANDS), *(1 - self._tip * np.array([1, 0.6, 0.3, 0.1]))]
        cuts += [rib.out + side * _STEP for rib in self.panel.ribs_m for side in (-1, 1)]
        at = np.array(sorted({*spans, *(cut for cut in cuts if spans[0] < cut < spans[1])}))

        def ring_m(span: float) -> Floats:
            hinge = 1 - self.panel.moving_share(control, span) if control else 1.0
            front, back = (min(hinge, 1 - _STEP), 1.0) if is_moving else (0.0, max(hinge, _STEP))
            # Points crowd toward the leading edge, where the section curves most.
            steps = np.linspace(front**0.5, back**0.5, 3 if is_flap else _CHORD_POINTS) ** 2
            return self._ring_m(span, steps)

        rings_m = np.array([ring_m(span) for span in at.tolist()])
        cells = self._paint((at[1:] + at[:-1]) / 2, rings_m.shape[1] - 1, is_flap)
        outward = self.panel.outward
        tip = FOAM if spans[1] < 0.99 else self.livery.accent
        ends = cap(rings_m[0], -outward, FOAM), cap(rings_m[-1], outward, tip)
        return joined([tube(rings_m, cells), *ends])

    def _ring_m(self, span: float, steps: Floats) -> Floats:
        """Forward along the top, back along the bottom, and up to the start."""
        panel = self.panel
        is_rounded = self.has_free_tip and not panel.ribs_m
        into_tip = max(span - 1 + self._tip, 0) / self._tip if is_rounded else 0.0
        fullness = np.sqrt(max(1 - into_tip**2, 0.02))
        half = self._half_thickness(steps) * fullness
        # Each end is doubled, a hair apart, so that its edge is shaded sharp.
        top = np.column_stack([steps, self._camber(steps) + half])[::-1]
        bottom = np.column_stack([steps, self._camber(steps) - half])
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


def _creased(line: Floats) -> Floats:
    first, last = line[0] + 0.02 * (line[1] - line[0]), line[-1] + 0.02 * (line[-2] - line[-1])
    return np.vstack([line[0], first, line[1:-1], last, line[-1]])
