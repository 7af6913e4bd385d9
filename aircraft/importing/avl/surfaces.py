"""AVL's surfaces as panels, with each of its controls given to a stick."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aircraft.importing.avl.geometry import Geometry, Section, Shape
from aircraft.importing.coordinates import airfoil_of, naca_profile, read_profile
from aircraft.importing.panels import LoosePanel
from aircraft.importing.result import Json
from aircraft.importing.source import Source
from components.base.scalars import clamp
from components.base.vectors import FORWARD, ZERO, Vec, across, cross, dot, norm, unit

_STICKS = ("roll", "pitch", "yaw")
# By what is in a control's name. Any other goes to the axis that it turns most.
_CHANNELS = {
    r"flaperon|(?<!t)ail|roll": "roll",
    r"flap|camber": "flaps",
    r"spoil|brake|crow": "airbrake",
    r"elev(?!on)|pitch": "pitch",
    r"rud(?!dervat)|yaw": "yaw",
}
TRAVEL_DEG, ALL_MOVING_TRAVEL_DEG = 20.0, 12.0


class Stretch(NamedTuple):
    """A panel whose controls have no channels yet."""

    panel: LoosePanel
    gains: dict[str, float]
    """For each of AVL's controls, toward the side that lifts."""
    hinges: tuple[float, float] | None


def in_body_m(at: Vec, unit_m: float) -> Vec:
    return Vec(-at.x, at.y, -at.z) * unit_m


class Surfaces:
    def __init__(self, source: Source, unit_m: float, warnings: list[str]) -> None:
        self._source, self._unit_m, self._warnings = source, unit_m, warnings
        self._airfoils: dict[object, Json | None] = {None: None}

    def panels(self, geometry: Geometry, cg_m: Vec) -> list[LoosePanel]:
        stretches = [
            stretch
            for shape in geometry.shapes
            if not shape.is_body
            for stretch in self._stretches(shape, geometry)
        ]
        channels = self._channels(stretches, cg_m)
        return [_with_control(stretch, channels) for stretch in stretches]

    def _stretches(self, shape: Shape, geometry: Geometry) -> Iterator[Stretch]:
        """From the section nearest the fuselage outward, so that each root holds its panel."""
        if len(shape.sections) < 2:
            raise self._source.error(f"the surface {shape.name!r} needs two sections or more.")
        noses = [shape.place(section.nose) for section in shape.sections]
        hub = min(range(len(noses)), key=lambda i: (round(abs(noses[i].y), 6), abs(noses[i].z)))
        pairs = [*pairwise(range(hub, len(noses))), *pairwise(range(hub, -1, -1))]
        for number, (root, tip) in enumerate(pairs, 1):
            if not norm(across(noses[tip] - noses[root], FORWARD)) * self._unit_m > 1e-4:
                continue  # a step in the chord
            name = f"{shape.name} {number}" if len(pairs) > 1 else shape.name
            panel = self._panel(name, shape, root, tip)
            yield self._hinged(panel, shape, root, tip, is_twin=False)
            twin_y = 0.0 if geometry.is_half and abs(panel.middle_y_m) > 1e-6 else shape.twin_y
            if twin_y is not None:
                gains, hinges = self._hinged(panel, shape, root, tip, is_twin=True)[1:]
                twin = panel.reflected()
                shift_m = Vec(0.0, 2 * twin_y * self._unit_m, 0.0)
                yield Stretch(replace(twin, root_m=twin.root_m + shift_m), gains, hinges)

    def _panel(self, name: str, shape: Shape, root: int, tip: int) -> LoosePanel:
        inner, outer = shape.sections[root], shape.sections[tip]
        root_m, tip_m = (in_body_m(shape.place(s.nose), self._unit_m) for s in (inner, outer))
        span_m = norm(across(tip_m - root_m, FORWARD))
        outward = unit(across(tip_m - root_m, FORWARD))
        # The order of its sections says which side is up.
        lifting = cross(outward, FORWARD) * (1.0 if tip > root else -1.0)
        if lifting.z > 0.7:
            self._warnings.append(
                f"The sections of {shape.name!r} run from right to left, so as in AVL its camber "
                "and incidence act downward."
            )
        sweep_deg = math.degrees(math.atan2(root_m.x - tip_m.x, span_m))
        if abs(sweep_deg) > 80:
            self._warnings.append(f"The sweep of {name!r} is limited to 80°.")
        if None not in (inner.airfoil, outer.airfoil) and inner.airfoil != outer.airfoil:
            self._warnings.append("Airfoils are not blended: a panel has that of its root.")
        flat = {
            "thickness": 0.04,
            "lift_slope_per_rad": math.pi * (inner.slope_factor + outer.slope_factor),
            "zero_lift_deg": 0.0,
            "stall_deg": 12.0,
            "cd0": 0.012,
        }
        airfoil = self._airfoil(inner) or self._airfoil(outer)
        if not airfoil:
            self._warnings.append("Flat sections are guessed to stall at 12°, with a cd0 of 0.012.")
        surface = {
            "span_m": span_m,
            "root_chord_m": max(inner.chord * shape.scale.x * self._unit_m, 1e-4),
            "tip_chord_m": outer.chord * shape.scale.x * self._unit_m,
            "sweep_deg": clamp(sweep_deg, -80, 80),
            "incidence_deg": shape.incidence_deg + inner.incidence_deg,
            "twist_deg": outer.incidence_deg - inner.incidence_deg,
            "controls": None,
            "airfoil": airfoil or flat,
        }
        return LoosePanel(name, root_m, outward, lifting, surface)

    def _airfoil(self, section: Section) -> Json | None:
        given, source = section.airfoil, self._source
        key = given[0].number + 0.5 if isinstance(given, tuple) and given else given
        if key not in self._airfoils:
            profile = None
            if isinstance(given, tuple):
                profile = read_profile(source, given)
            elif isinstance(given, int) and 0 <= given <= 9999:
                profile = naca_profile(given) if given else None
            elif isinstance(given, str) and (path := source.beside(given)):
                source = Source(path)
                profile = read_profile(source, source.lines)
            else:
                self._warnings.append(f"The airfoil {given!r} is not found, so it is flat.")
            self._airfoils[key] = profile and airfoil_of(profile, source, self._warnings)
        return self._airfoils[key]

    def _hinged(
        self, panel: LoosePanel, shape: Shape, root: int, tip: int, is_twin: bool
    ) -> Stretch:
        """A control acts between two sections that both name it."""
        gains, hinges = {}, None
        at_tip = {hinge.name: hinge for hinge in shape.sections[tip].hinges}
        for hinge in shape.sections[root].hinges:
            if not (outer := at_tip.get(hinge.name)):
                continue
            if min(hinge.at, outer.at) < 0:
                self._warnings.append(f"The leading-edge control {hinge.name!r} is dropped.")
                continue
            turn = dot(in_body_m(hinge.axis, 1.0), cross(FORWARD, panel.lifting))
            sign = (-1.0 if turn < 0 else 1.0) * (hinge.twin_sign if is_twin else 1.0)
            gains[hinge.name] = sign * (hinge.gain + outer.gain) / 2
            if hinges and hinges != (hinge.at, outer.at):
                self._warnings.append(f"The controls of {panel.name!r} share the first's hinge.")
            hinges = hinges or (hinge.at, outer.at)
        return Stretch(panel, gains, hinges)

    def _channels(self, stretches: list[Stretch], cg_m: Vec) -> dict[str, tuple[str, float]]:
        """Each control's channel, and the factor that makes a full stick turn it the right way."""
        forces: defaultdict[str, Vec] = defaultdict(lambda: ZERO)
        moments: defaultdict[str, Vec] = defaultdict(lambda: ZERO)
        largest: defaultdict[str, float] = defaultdict(float)
        for panel, gains, _ in stretches:
            span_m, chord_m = panel.surface["span_m"], panel.surface["root_chord_m"]
            aft_m = math.tan(math.radians(panel.surface["sweep_deg"])) * span_m / 2 + chord_m / 2
            arm_m = panel.root_m + panel.outward * (span_m / 2) - FORWARD * aft_m - cg_m
            for name, gain in gains.items():
                force = panel.lifting * (gain * span_m * chord_m)
                forces[name] += force
                moments[name] += cross(arm_m, force)
                largest[name] = max(largest[name], abs(gain))
        channels = {}
        for name, moment in moments.items():
            channel = _named_channel(name) or _STICKS[int(np.abs(moment).argmax())]
            effect = moment[_STICKS.index(channel)] if channel in _STICKS else -forces[name].z
            sign = 1.0 if channel == "airbrake" else math.copysign(1, effect)
            channels[name] = channel, sign / (largest[name] or 1.0)
        if channels:
            listed = ", ".join(f"{name} to {channel}" for name, (channel, _) in channels.items())
            self._warnings.append(
                f"Controls are given to channels: {listed}. Their travel is guessed as "
                f"{TRAVEL_DEG:g}°, or {ALL_MOVING_TRAVEL_DEG:g}° if all-moving."
            )
        return channels


def _named_channel(name: str) -> str | None:
    return next(
        (channel for pattern, channel in _CHANNELS.items() if re.search(pattern, name)), None
    )


def _with_control(stretch: Stretch, channels: dict[str, tuple[str, float]]) -> LoosePanel:
    panel, gains, hinges = stretch
    if not hinges or min(hinges) >= 1:
        return panel
    mix: defaultdict[str, float] = defaultdict(float)
    for name, gain in gains.items():
        channel, factor = channels[name]
        mix[channel] += gain * factor
    chord = clamp(1 - sum(hinges) / 2, 0.02, 1)
    travel_deg = ALL_MOVING_TRAVEL_DEG if chord == 1 else TRAVEL_DEG
    surface: Json = panel.surface | {
        "controls": [{"mix": dict(mix), "chord": chord, "travel_deg": travel_deg}]
    }
    if hinges[0] != hinges[1]:
        setback_m = math.tan(math.radians(surface["sweep_deg"])) * surface["span_m"]
        at_tip = (setback_m + hinges[1] * surface["tip_chord_m"]) / surface["root_chord_m"]
        surface["hinge"] = [[0, hinges[0]], [1, at_tip]]
    return replace(panel, surface=surface)
