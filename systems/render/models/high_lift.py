"""Slats, slotted flaps and Fowler flaps, which slide as they turn."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from components.aero.hinged import Control, Slat
from components.aero.surface import Panel
from components.base.math.scalars import lerp
from components.base.math.vectors import Vec
from systems.render.models import profiles
from systems.render.models.panels import STEP, Flap, PanelShape

type Spans = tuple[float, float]

# In the device's own chords: a slotted flap's for each radian, and the others' at full travel.
_SLOTTED_AFT, _SLOTTED_DROP = 0.3, 0.08
_FOWLER_DROP = 0.12
_SLAT_REACH, _SLAT_DROP = 0.7, 0.1
_KINK = 0.04  # of the chord; an edge that strays further from a line needs a second hinge


def slotted_flaps(shape: PanelShape, start: float, stop: float) -> Iterator[Flap]:
    panel = shape.panel
    for index, control in enumerate(panel.controls):
        if not shape.has_slot(control):
            continue
        for spans in _straight_runs(panel, shape.within(control, start, stop)):
            mesh = shape.skin(spans, partial(_flap_profile, shape, control), is_flap=True)
            hinge_m, slide_m = zip(*(_flap_track(shape, control, span) for span in _ends(spans)))
            yield Flap(index, mesh, hinge_m, -panel.upward, slide_m)


def slats(shape: PanelShape, start: float, stop: float) -> Iterator[Flap]:
    """Each turns about its own trailing edge."""
    panel = shape.panel
    for index, slat in enumerate(panel.slats, len(panel.hinged)):
        for bay in shape.bays(*shape.within(slat, start, stop)):
            control = shape.control_in(bay)
            is_carried = control is not None and shape.moves_whole(control)
            for spans in _straight_runs(panel, bay):
                mesh = shape.skin(spans, partial(_slat_profile, shape, slat, control), is_flap=True)
                hinge_m, slide_m = zip(*(_slat_track(shape, slat, span) for span in _ends(spans)))
                yield Flap(
                    index,
                    mesh,
                    hinge_m,
                    panel.upward,
                    slide_m,
                    rest_rad=0.0 if slat.mix else math.radians(slat.travel_deg),
                    carrier=panel.controls.index(control) if is_carried else None,
                )


def _flap_profile(shape: PanelShape, control: Control, span: float) -> profiles.Profile:
    return profiles.slotted_flap(shape.hinge_at(control, span), control.fowler)


def _slat_profile(
    shape: PanelShape, slat: Slat, control: Control | None, span: float
) -> profiles.Profile:
    return profiles.slat(shape.slat_chord(slat, control, span))


def _flap_track(shape: PanelShape, control: Control, span: float) -> tuple[Vec, Vec]:
    """Where its nose is, and how that moves for each radian."""
    panel, front = shape.panel, shape.hinge_at(control, span)
    nose_m = shape.skin_m(span, front, side=0)
    aft_m = panel.point(span, 1) - nose_m
    down_m = panel.normal(span) * ((front - 1) * panel.chord_m(span))
    if control.fowler:
        return nose_m, (aft_m + down_m * _FOWLER_DROP) / math.radians(max(control.travel_deg, 1))
    return nose_m, aft_m * _SLOTTED_AFT + down_m * _SLOTTED_DROP


def _slat_track(shape: PanelShape, slat: Slat, span: float) -> tuple[Vec, Vec]:
    """Where its trailing edge is, and how that moves for each radian."""
    panel = shape.panel
    way = panel.forward(span) * _SLAT_REACH - panel.normal(span) * _SLAT_DROP
    slide_m = way * (slat.chord * panel.chord_m(span) / math.radians(slat.travel_deg))
    return shape.skin_m(span, slat.chord), slide_m


def _ends(spans: Spans) -> Spans:
    """Just inside, since an outline may have a step at either."""
    return lerp(*spans, STEP), lerp(*spans, 1 - STEP)


def _straight_runs(panel: Panel, spans: Spans) -> Iterator[Spans]:
    """Split at an outline's sharper corners, round which nothing rigid could turn."""
    if spans[1] - spans[0] < STEP:
        return
    ends = _ends(spans)
    fronts_m = [panel.setback_m(span) for span in ends]
    backs_m = [panel.setback_m(span) + panel.chord_m(span) for span in ends]
    strays_m = (
        (abs(edge_m - float(np.interp(rib.out, ends, line_m))), rib.out)
        for rib in panel.ribs_m
        if ends[0] < rib.out < ends[1]
        for edge_m, line_m in ((rib.front, fronts_m), (rib.back, backs_m))
    )
    stray_m, corner = max(strays_m, default=(0.0, 0.0))
    if stray_m <= _KINK * max(map(panel.chord_m, ends)):
        yield spans
        return
    for run in pairwise((spans[0], corner, spans[1])):
        yield from _straight_runs(panel, run)
