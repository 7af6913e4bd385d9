"""Gives AVL's controls to the sticks.

AVL knows only a control's name and how it moves the surfaces. The name decides where it is plain,
and otherwise the place does.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace

from aircraft.importing.airframe.panels import LoosePanel, hinge_point
from aircraft.importing.airframe.roles import (
    ALL_MOVING_TRAVEL_DEG,
    FLAP,
    STICKS,
    TRAVEL_DEG,
    Stretch,
    channels_named,
    place_of,
)
from aircraft.importing.avl.hinges import XFLR5_FLAP
from aircraft.importing.result import Json
from components.base.math.scalars import clamp
from components.base.math.vectors import Vec, cross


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
        return channels_named(name)

    @property
    def is_flap(self) -> bool:
        return bool(FLAP.search(self.name.partition(" ")[0]))


def with_controls(stretches: list[Stretch], cg_m: Vec, warnings: list[str]) -> list[LoosePanel]:
    controls = _controls(stretches)
    _give_channels(controls, any(place_of(each, stretches).endswith("tail") for each in stretches))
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
    if idle := [stick for stick in STICKS if not any(stick in c.channels for c in controls)]:
        warnings.append(
            f"No control works {' or '.join(idle)}. For one, put CONTROL on two neighbouring "
            "sections, or add it in the hangar."
        )
    return [_hinged(stretch, dict(mixes[id(stretch)])) for stretch in stretches]


def _controls(stretches: list[Stretch]) -> list[_Control]:
    controls = []
    for name in dict.fromkeys(name for stretch in stretches for name in stretch.gains):
        own = [stretch for stretch in stretches if name in stretch.gains]
        most = max(own, key=lambda stretch: abs(stretch.gains[name]) * stretch.area_m2)
        controls.append(_Control(name, own, place_of(most, stretches)))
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
        cross(stretch.middle_m - cg_m, control.force(stretch))[STICKS.index(channel)]
        if channel in STICKS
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
        surface["hinge"] = [hinge_point(surface, span, at) for span, at in enumerate(hinges)]
    return replace(panel, surface=surface)
