"""Gives AVL's controls to the sticks.

AVL knows only a control's name and how it moves the surfaces. The name decides where it is plain,
and otherwise the place does.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from aircraft.importing.avl.hinges import XFLR5_FLAP
from aircraft.importing.panels import LoosePanel
from aircraft.importing.result import Json
from components.base.math.scalars import clamp
from components.base.math.vectors import FORWARD, Vec, cross

TRAVEL_DEG, ALL_MOVING_TRAVEL_DEG = 20.0, 12.0
_STICKS = ("roll", "pitch", "yaw")
# A second channel is the one that it works when its halves move the other way.
_NAMES = {
    r"(?<!cont)roll": ("roll",),
    r"pitch": ("pitch",),
    r"yaw": ("yaw",),
    r"flaperon": ("flaps", "roll"),
    r"elevon|taileron": ("pitch", "roll"),
    r"rudd?er_?vat|v_?tail": ("pitch", "yaw"),
    r"spoil|brake|crow": ("airbrake",),
    r"(?<!t)(?<!tr)ail": ("roll",),
    r"elev": ("pitch",),
    r"rud": ("yaw",),
}
_FLAP = re.compile(r"flap|camber")
_FIN, _V_TAIL = math.sin(math.radians(65)), math.sin(math.radians(20))


class Stretch(NamedTuple):
    """A panel whose controls have no channels yet."""

    panel: LoosePanel
    gains: dict[str, float]
    """For each of AVL's controls, toward the side that lifts."""
    hinges: tuple[float, float] | None
    whole_m2: float = 0.0
    """The area of the SURFACE that it is part of."""

    @property
    def chord_m(self) -> float:
        return float(self.panel.surface["root_chord_m"] + self.panel.surface["tip_chord_m"]) / 2

    @property
    def area_m2(self) -> float:
        return float(self.chord_m * self.panel.surface["span_m"])

    @property
    def middle_m(self) -> Vec:
        panel, half_m = self.panel, self.panel.surface["span_m"] / 2
        aft_m = math.tan(math.radians(panel.surface["sweep_deg"])) * half_m + self.chord_m / 2
        middle_m: Vec = panel.root_m + panel.outward * half_m - FORWARD * aft_m
        return middle_m

    @property
    def tilt(self) -> float:
        """0 if it is level, and 1 if upright."""
        return abs(self.panel.lifting.y)

    def is_tail_of(self, wing: "Stretch") -> bool:
        """Or its canard: it is the narrower, and lies well behind it or ahead."""
        apart_m = self.middle_m - wing.middle_m
        reach_m = (self.panel.surface["span_m"] + wing.panel.surface["span_m"]) / 2
        return (
            wing.tilt < _FIN
            and wing.whole_m2 > self.whole_m2
            and wing.chord_m > self.chord_m
            and abs(apart_m.y) < 0.9 * reach_m
            and abs(apart_m.x) > 0.75 * wing.chord_m + 0.5 * self.chord_m
        )


@dataclass
class _Control:
    name: str
    stretches: list[Stretch]
    place: str
    """Where most of it is: wing, tail, v-tail or fin."""
    channels: list[str] = field(default_factory=list)

    def force(self, stretch: Stretch) -> Vec:
        force: Vec = stretch.panel.lifting * (stretch.gains[self.name] * stretch.area_m2)
        return force

    @property
    def halves(self) -> str:
        """How its left and right move: alike, opposed, or single if it has only one."""
        ups = [(each.middle_m.y, -self.force(each).z) for each in self.stretches]
        left, right = (sum(up for y_m, up in ups if side * y_m > 1e-6) for side in (-1, 1))
        return "alike" if left * right > 0 else "opposed" if left * right else "single"

    @property
    def named(self) -> tuple[str, ...]:
        name = "" if XFLR5_FLAP.search(self.name) else self.name.partition(" ")[0]
        return next((jobs for pattern, jobs in _NAMES.items() if re.search(pattern, name)), ())

    @property
    def is_flap(self) -> bool:
        return bool(_FLAP.search(self.name.partition(" ")[0]))


def with_controls(stretches: list[Stretch], cg_m: Vec, warnings: list[str]) -> list[LoosePanel]:
    controls = _controls(stretches)
    _give_channels(controls, any(_place(each, stretches).endswith("tail") for each in stretches))
    mixes: defaultdict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for control in controls:
        for channel in control.channels:
            for stretch, gain in zip(control.stretches, _gains(control, channel, cg_m, warnings)):
                mixes[id(stretch)][channel] += gain
    if controls:
        listed = ", ".join(f"{each.name} to {' and '.join(each.channels)}" for each in controls)
        warnings.append(
            f"Controls are given to channels: {listed}. For another channel, name the control "
            f"after it. Travel is guessed as {TRAVEL_DEG:g}°, or {ALL_MOVING_TRAVEL_DEG:g}° if "
            "all-moving."
        )
    if idle := [stick for stick in _STICKS if not any(stick in c.channels for c in controls)]:
        warnings.append(
            f"No control works {' or '.join(idle)}. For one, put CONTROL on two neighbouring "
            "sections, or add it in the hangar."
        )
    return [_hinged(stretch, dict(mixes[id(stretch)])) for stretch in stretches]


def _place(stretch: Stretch, stretches: list[Stretch]) -> str:
    if stretch.tilt > _FIN:
        return "fin"
    if not any(map(stretch.is_tail_of, stretches)):
        return "wing"
    return "v-tail" if stretch.tilt > _V_TAIL else "tail"


def _controls(stretches: list[Stretch]) -> list[_Control]:
    controls = []
    for name in dict.fromkeys(name for stretch in stretches for name in stretch.gains):
        own = [stretch for stretch in stretches if name in stretch.gains]
        most = max(own, key=lambda stretch: abs(stretch.gains[name]) * stretch.area_m2)
        controls.append(_Control(name, own, _place(most, stretches)))
    return controls


def _give_channels(controls: list[_Control], has_tail: bool) -> None:
    """Each gets its main job. Then a stick that has nothing goes to those which could serve it."""
    named = {control.named[0] for control in controls if len(control.named) == 1}
    spare: defaultdict[str, list[_Control]] = defaultdict(list)
    for control in controls:
        jobs = control.named or _jobs_by_place(control, has_tail, named)
        jobs = jobs[::-1] if control.halves == "opposed" else jobs
        control.channels = list(jobs if control.halves == "single" else jobs[:1])
        for job in jobs[len(control.channels) :]:
            spare[job].append(control)
    for channel, able in spare.items():
        if not any(channel in control.channels for control in controls):
            for control in able:
                control.channels.append(channel)
    # A file that gives no direction to its halves leaves an aileron looking like a flap.
    nameless = [c for c in controls if c.channels == ["flaps"] and not c.is_flap]
    if nameless and not any("roll" in control.channels for control in controls):
        outermost = max(nameless, key=lambda c: max(abs(s.middle_m.y) for s in c.stretches))
        outermost.channels = ["roll"]


def _jobs_by_place(control: _Control, has_tail: bool, named: set[str]) -> tuple[str, ...]:
    is_opposed = control.halves == "opposed"
    if control.place == "fin":
        return ("yaw",)
    if control.is_flap and "pitch" in named and control.halves == "alike":
        return ("flaps",)
    if control.place == "v-tail":
        return ("pitch", "yaw")
    if control.place == "tail":
        # XFLR5 opposes the halves of every hinge, an elevator's too.
        return ("roll",) if is_opposed and "pitch" in named else ("pitch",)
    if control.is_flap and (not is_opposed or "roll" in named):
        return ("flaps",)
    if not has_tail:
        return ("pitch", "roll")
    return ("flaps",) if control.halves == "alike" else ("roll",)


def _gains(control: _Control, channel: str, cg_m: Vec, warnings: list[str]) -> list[float]:
    """For each of its stretches, so that a full stick turns it fully, and the right way."""
    gains = [stretch.gains[control.name] for stretch in control.stretches]
    scale = 1 / max(map(abs, gains))
    if channel == "airbrake":
        return [gain * scale for gain in gains]
    effects = [
        cross(stretch.middle_m - cg_m, control.force(stretch))[_STICKS.index(channel)]
        if channel in _STICKS
        else -control.force(stretch).z
        for stretch in control.stretches
    ]
    sides = [-1 if stretch.middle_m.y < -1e-6 else 1 for stretch in control.stretches]
    turned = [side * effect for side, effect in zip(sides, effects)]
    if abs(sum(turned)) > 2 * abs(sum(effects)) and {-1, 1} <= set(sides):
        gains, effects = [side * gain for side, gain in zip(sides, gains)], turned
        if len(control.channels) == 1:
            warnings.append(
                f"The halves of {control.name!r} would cancel in {channel}, so one is reversed. "
                "Check its SgnDup."
            )
    return [gain * math.copysign(scale, sum(effects)) for gain in gains]


def _hinged(stretch: Stretch, mix: dict[str, float]) -> LoosePanel:
    panel, hinges = stretch.panel, stretch.hinges
    if not hinges:
        return panel
    chord = clamp(1 - sum(hinges) / 2, 0.02, 1)
    travel_deg = ALL_MOVING_TRAVEL_DEG if chord == 1 else TRAVEL_DEG
    surface: Json = panel.surface | {
        "controls": [{"mix": mix, "chord": chord, "travel_deg": travel_deg}]
    }
    if hinges[0] != hinges[1]:
        setback_m = math.tan(math.radians(surface["sweep_deg"])) * surface["span_m"]
        at_tip = (setback_m + hinges[1] * surface["tip_chord_m"]) / surface["root_chord_m"]
        surface["hinge"] = [[0, hinges[0]], [1, at_tip]]
    return replace(panel, surface=surface)
